#include "os/error.h"

#include <errno.h>
#include <string.h>

rw_status fail_errno(rw_error *error, rw_status status, const char *verb, const char *path) {
    const char *cause = errno == ETXTBSY
                            ? "another program has it open; close it there, and try again"
                            : strerror(errno);
    return fail(error, status, "cannot %s %s: %s", verb, path, cause);
}
