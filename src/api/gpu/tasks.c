#include "api/gpu/tasks.h"

#include "base/error.h"

static rw_status run_gpu_job(rw_context *context, const Job *job, rw_error *error) {
    return run_gpu_task(context, (GpuTask){.job = job}, error);
}

void context_choose_gpu(rw_context *context, bool suits) {
    bool chosen = suits || context->options.backend == RW_BACKEND_VULKAN;
    context->run_on_gpu = chosen && context->info.backend == RW_BACKEND_VULKAN ? run_gpu_job : NULL;
}

rw_status run_gpu_task(rw_context *context, GpuTask task, rw_error *error) {
    task.crew = context->gpu->crew;
    rw_error cause;
    rw_status status =
        context_outcome(context, gpu_run_task(context->gpu->device, &task, &cause), &cause);
    GpuInfo gpu = gpu_describe(context->gpu->device);
    context->info.kernel_seconds = gpu.kernel_seconds;
    context->info.transfer_seconds = gpu.transfer_seconds;
    if (status == RW_OK) return RW_OK;
    if (status != RW_CANCELLED && context->options.backend == RW_BACKEND_AUTO) {
        context_give_notice(context, &cause, "going on with the CPU, which gives the same samples");
        context->run_on_gpu = NULL;
        if (gpu.failed) context_use_cpu(context);
    }
    return fail(error, status, "%s", cause.message);
}
