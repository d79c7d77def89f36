/* Running a library that follows whatever paths and addresses it finds inside a file. */
#ifndef OS_CONFINE_H
#define OS_CONFINE_H

#include <stdbool.h>

typedef enum Confinement {
    CONFINED_QUIETLY,
    CONFINED_FROM_NETWORK,  /* the work asked for a network socket */
    CONFINEMENT_UNAVAILABLE /* the work did not run; see errno */
} Confinement;

/* False on a system that has no way to do it, where no library is loaded either. */
bool system_can_confine(void);

/* Loads a library for confined work, and finds a name in it. Each gives NULL on failure. */
void *library_load(const char *name);
void *library_find(void *library, const char *name);

/* Runs `work` on a thread of its own, and waits for it. The kernel denies that thread, and any that
   it starts, every socket, every other program and standard input. Where the kernel lets the
   caller judge its calls (Linux 5.7), it also opens only regular files and folders, for reading.
   This restrains a library that works as designed; it does not contain a hijacked one. */
Confinement run_confined(void (*work)(void *), void *user);

#endif
