#include "api/gpu/start.h"

#include "api/gpu/checks.h"
#include "api/gpu/tasks.h"
#include "api/startup.h"
#include "base/error.h"
#include "base/float_mode.h"

#include <stdio.h>

/* About what it takes to load a driver, open a device and build the first pipelines. */
#define GPU_START_SECONDS 0.5

static bool is_demanded(const rw_context *context) {
    return context->options.backend == RW_BACKEND_VULKAN || context->options.device >= 0;
}

static bool wants_gpu(const rw_context *context) {
    const rw_context_options *options = &context->options;
    if (options->backend == RW_BACKEND_CPU || options->backend == RW_BACKEND_REFERENCE)
        return false;
    if (is_demanded(context)) return true;
    if (context->gpu && !gpu_describe(context->gpu->device).suits_auto) return false;
    return !(options->work > 0 && options->work / options->threads < GPU_START_SECONDS);
}

/* Under RW_BACKEND_AUTO the CPU takes some calls, so it keeps its place in the name. */
static void name_gpu(rw_context *context) {
    rw_context_info cpu = context->info;
    bool shared = context->options.backend == RW_BACKEND_AUTO;
    (void)snprintf(context->info.name, sizeof context->info.name, "vulkan (%s)%s%.40s",
                   gpu_describe(context->gpu->device).device.name, shared ? " and " : "",
                   shared ? cpu.name : "");
}

static rw_status start_gpu(rw_context *context, rw_error *error) {
    const rw_context_options *options = &context->options;
    rw_error cause;
    rw_status status = RW_OK;
    if (!context->gpu) {
        Gpu *device = NULL;
        status = gpu_create(options->device, !is_demanded(context), &device, &cause);
        if (status == RW_UNAVAILABLE && !is_demanded(context)) return RW_OK;
        if (status == RW_OK)
            status = accelerator_create(device, options->threads, &context->gpu, &cause);
    }
    if (status == RW_OK) {
        context->info.backend = RW_BACKEND_VULKAN;
        name_gpu(context);
        status = check_at_start(context, &cause);
    }
    if (status == RW_OK) {
        context_choose_gpu(context, false);
        return RW_OK;
    }
    if (is_demanded(context)) return fail(error, status, "%s", cause.message);
    context_give_notice(context, &cause, "using the CPU");
    context_use_cpu(context);
    return RW_OK;
}

rw_status create_context(const rw_context_options *options, Gpu *adopted, rw_context **created,
                         rw_error *error) {
    rw_context_options chosen = options ? *options : rw_context_defaults();
    if (adopted) chosen.device = -1;
    rw_context *context = NULL;
    FloatMode mode = float_mode_enter();
    rw_status status = create_host_context(&chosen, &context, error);
    if (status != RW_OK) {
        gpu_destroy(adopted);
    } else if (adopted) {
        uint32_t threads = chosen.backend == RW_BACKEND_CPU ? 1 : context->options.threads;
        status = accelerator_create(adopted, threads, &context->gpu, error);
        if (status == RW_OK) context->gpu->adopted = true;
    }
    if (status == RW_OK && wants_gpu(context)) status = start_gpu(context, error);
    float_mode_leave(mode);
    if (status == RW_OK) {
        *created = context;
    } else {
        rw_context_destroy(context);
    }
    return status;
}

rw_status rw_context_create(const rw_context_options *options, rw_context **created,
                            rw_error *error) {
    return create_context(options, NULL, created, error);
}
