/* One run of a task: each thread of its crew plans tiles, launches them and lands them. */
#ifndef GPU_RUN_H
#define GPU_RUN_H

#include "gpu/task.h"
#include "gpu/workshop.h"

/* As gpu_run_task. It sets `failure` if a Vulkan call failed, and flights may then be under way. */
rw_status run_task(Workshop *workshop, Flight flights[MAX_CREW], GpuTask *task, VkResult *failure,
                   rw_error *error);

#endif
