#include "os/error.h"

#include <errno.h>
#include <string.h>

rw_status fail_errno(rw_error *error, rw_status status, const char *verb, const char *path) {
    return fail(error, status, "cannot %s %s: %s", verb, path, strerror(errno));
}
