/* The Vulkan back end: runs the plans of a job on one device. */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "gpu/task.h"

typedef struct Gpu Gpu;

/* Opens device `index` of rw_devices, or the best one for -1. With `unasked`, only one that suits
   RW_BACKEND_AUTO is opened. Fails with RW_UNAVAILABLE when there is no such device. */
rw_status gpu_create(int32_t index, bool unasked, Gpu **gpu, rw_error *error);
void gpu_destroy(Gpu *gpu);

/* After RW_FAILED any of the job's results may be wrong. RW_UNAVAILABLE says that the task has met
   kernels that it does not trust; it may then be run again, and goes on from there. */
rw_status gpu_run_task(Gpu *gpu, GpuTask *task, rw_error *error);

/* The same for a job alone: on this thread, in whole tiles, with any kernel. */
rw_status gpu_run(Gpu *gpu, const Job *job, rw_error *error);

typedef struct GpuInfo {
    rw_device device;
    size_t arena_words; /* the most that a plan may take */
    bool suits_auto;    /* a GPU with a conformant driver */
    bool failed;        /* it was lost or ran out of memory, and runs no more jobs */
    double kernel_seconds, transfer_seconds;
} GpuInfo;

GpuInfo gpu_describe(const Gpu *gpu);

#endif
