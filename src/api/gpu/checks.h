/* The known-answer check that a device passes before it is trusted. The CPU supplies the answer. */
#ifndef API_GPU_CHECKS_H
#define API_GPU_CHECKS_H

#include "api/context.h"

/* Whether the context's GPU gives the CPU's bits for a recipe that uses every kind of operation.
   RW_UNAVAILABLE says that it does not. */
rw_status check_at_start(rw_context *context, rw_error *error);

#endif
