/* The part of a context that needs no device. */
#ifndef API_STARTUP_H
#define API_STARTUP_H

#include "api/context.h"

/* A context on the CPU, or the reference, whatever device the options ask for. */
rw_status create_host_context(const rw_context_options *options, rw_context **created,
                              rw_error *error);

#endif
