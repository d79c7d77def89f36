/* Windows cannot keep one thread of a process off the network, so such work never runs. */
#include "os/confine.h"

#include <errno.h>
#include <stddef.h>

bool system_can_confine(void) {
    return false;
}

void *library_load(const char *name) {
    (void)name;
    return NULL;
}

void *library_find(void *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}

Confinement run_confined(void (*work)(void *), void *user) {
    (void)work, (void)user;
    errno = ENOSYS;
    return CONFINEMENT_UNAVAILABLE;
}
