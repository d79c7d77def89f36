/* Running a call's jobs on the GPU, and what follows when that fails. */
#ifndef API_GPU_TASKS_H
#define API_GPU_TASKS_H

#include "api/context.h"

/* Says whether the jobs from now on suit the GPU. Under RW_BACKEND_VULKAN they go there anyway. */
void context_choose_gpu(rw_context *context, bool suits);

/* Checks each kernel before its first use. If the task fails under RW_BACKEND_AUTO, the context
   gives a notice and no longer uses the GPU for this call, which should then go on with the CPU. */
rw_status run_gpu_task(rw_context *context, GpuTask task, rw_error *error);

#endif
