/* Creating a context, which chooses where the work runs. */
#ifndef API_GPU_START_H
#define API_GPU_START_H

#include "api/context.h"

/* As rw_context_create. A device that is given is the caller's, and is taken also on failure. */
rw_status create_context(const rw_context_options *options, Gpu *adopted, rw_context **created,
                         rw_error *error);

#endif
