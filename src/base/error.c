#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

rw_status fail(rw_error *error, rw_status status, const char *format, ...) {
    if (!error) return status;
    char message[sizeof error->message]; /* an argument may be the present message */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* A quoted value may hold control characters; the message stays one line. */
    for (char *letter = message; *letter; letter++) {
        if ((unsigned char)*letter < ' ') *letter = '?';
    }
    memcpy(error->message, message, strlen(message) + 1);
    error->status = status;
    return status;
}

rw_status fail_no_memory(rw_error *error) {
    return fail(error, RW_NO_MEMORY, "out of memory");
}

rw_status fail_cancelled(rw_error *error) {
    return fail(error, RW_CANCELLED, "cancelled");
}
