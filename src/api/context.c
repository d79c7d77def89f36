#include "api/context.h"

#include "base/error.h"
#include "plan/erosion/held.h"

#include <stdio.h>

const char *rw_backend_name(rw_backend backend) {
    static const char *const names[] = {"auto", "vulkan", "cpu", "reference"};
    return (size_t)backend < sizeof names / sizeof *names ? names[backend] : NULL;
}

const char *rw_simd_name(rw_simd simd) {
    static const char *const names[] = {"auto", "avx512", "avx2", "sse2", "neon", "wasm"};
    return (size_t)simd < sizeof names / sizeof *names ? names[simd] : NULL;
}

void context_use_cpu(rw_context *context) {
    if (context->gpu && !context->gpu->adopted) {
        accelerator_destroy(context->gpu);
        context->gpu = NULL;
    }
    context->run_on_gpu = NULL;
    context->info.backend = RW_BACKEND_CPU;
    (void)snprintf(context->info.name, sizeof context->info.name, "cpu (%s, %u thread%s)",
                   rw_simd_name(context->options.simd), (unsigned)context->options.threads,
                   context->options.threads == 1 ? "" : "s");
}

void context_give_notice(rw_context *context, const rw_error *cause, const char *consequence) {
    (void)snprintf(context->info.notice, sizeof context->info.notice, "%s; %s", cause->message,
                   consequence);
}

Job context_job(const rw_context *context, Settings *settings) {
    Job job = {.world = &settings->world, .progress = context->progress, .user = context->user};
    if (settings->erosion.held) job.before = settings->erosion.held->done;
    drainage_attend(context->drainage, settings, &job);
    return job;
}

rw_status context_outcome(const rw_context *context, rw_status status, rw_error *error) {
    bool stopped = status == RW_NO_MEMORY && drainage_was_stopped(context->drainage);
    return stopped ? fail_cancelled(error) : status;
}

rw_status context_run(rw_context *context, const Job *job, rw_error *error) {
    if (context_uses_gpu(context)) {
        rw_error cause;
        rw_status status = context->run_on_gpu(context, job, &cause);
        if (status == RW_OK) return RW_OK;
        if (context_uses_gpu(context)) return fail(error, status, "%s", cause.message);
    }
    return context_outcome(context, cpu_run(context->cpu, job, error), error);
}
