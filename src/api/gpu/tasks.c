#include "api/gpu/tasks.h"

#include "api/gpu/checks.h"
#include "base/error.h"

static rw_status run_gpu_job(rw_context *context, const Job *job, rw_error *error) {
    return run_gpu_task(context, (GpuTask){.job = job}, error);
}

void context_choose_gpu(rw_context *context, bool suits) {
    bool chosen = suits || context->options.backend == RW_BACKEND_VULKAN;
    context->run_on_gpu = chosen && context->info.backend == RW_BACKEND_VULKAN ? run_gpu_job : NULL;
}

static rw_status run_checked(rw_context *context, GpuTask *task, rw_error *error) {
    for (;;) {
        rw_status status = gpu_run_task(context->gpu->device, task, error);
        if (status != RW_UNAVAILABLE) return context_outcome(context, status, error);
        status = check_wanted(context, task, error);
        if (status != RW_OK) return status;
    }
}

rw_status run_gpu_task(rw_context *context, GpuTask task, rw_error *error) {
    task.crew = context->gpu->crew;
    task.trusted = &context->gpu->trusted;
    rw_error cause;
    rw_status status = run_checked(context, &task, &cause);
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
