/* The known-answer checks that a device passes before it is trusted with a kernel. The CPU supplies
   the answers. RW_UNAVAILABLE says that the device gave others, unless the context allows that. */
#ifndef API_GPU_CHECKS_H
#define API_GPU_CHECKS_H

#include "api/context.h"

/* Checks the kernels that nearly every recipe needs, which use every kind of operation. */
rw_status check_at_start(rw_context *context, rw_error *error);

/* Checks those that a task has stopped for, each only once. The task's caller may cancel it. */
rw_status check_wanted(rw_context *context, const GpuTask *task, rw_error *error);

#endif
