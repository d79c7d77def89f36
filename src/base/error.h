#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "ridgewarp.h"

/* Fills `error`, which may be NULL, and returns `status`. */
rw_status fail(rw_error *error, rw_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

rw_status fail_no_memory(rw_error *error);
rw_status fail_cancelled(rw_error *error);

#endif
