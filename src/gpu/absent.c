/* Stands in for the Vulkan back end in a build without it. */
#include "base/error.h"
#include "gpu/gpu.h"

static rw_status no_vulkan(rw_error *error) {
    return fail(error, RW_UNAVAILABLE,
                "this build has no Vulkan back end; configure it with -DRIDGEWARP_VULKAN=ON");
}

rw_status rw_devices(rw_device *devices, size_t capacity, size_t *count, rw_error *error) {
    (void)devices, (void)capacity;
    *count = 0;
    return no_vulkan(error);
}

rw_status gpu_create(int32_t index, bool unasked, Gpu **gpu, rw_error *error) {
    (void)index, (void)unasked;
    *gpu = NULL;
    return no_vulkan(error);
}

void gpu_destroy(Gpu *gpu) {
    (void)gpu;
}

rw_status gpu_run(Gpu *gpu, const Job *job, rw_error *error) {
    (void)gpu, (void)job;
    return no_vulkan(error);
}

rw_status gpu_run_task(Gpu *gpu, GpuTask *task, rw_error *error) {
    return gpu_run(gpu, task->job, error);
}

GpuInfo gpu_describe(const Gpu *gpu) {
    (void)gpu;
    return (GpuInfo){0};
}
