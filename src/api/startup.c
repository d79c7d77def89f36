#include "api/startup.h"

#include "api/reference.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "cpu/pool.h"
#include "os/processors.h"

#include <stdlib.h>

/* All levels under an image of 1024 by 1024 finest cells fit. */
#define GROUND_BUDGET ((size_t)64 << 20)

const char *rw_version(void) {
    return RW_VERSION;
}

rw_context_options rw_context_defaults(void) {
    return (rw_context_options){.backend = RW_BACKEND_AUTO, .device = -1, .simd = RW_SIMD_AUTO};
}

static rw_status check_options(const rw_context_options *options, rw_error *error) {
    if (!rw_backend_name(options->backend) || !rw_simd_name(options->simd)) {
        return fail(error, RW_INVALID, "no such back end or instruction set");
    }
    if (options->threads > RW_MAX_THREADS) {
        return fail(error, RW_INVALID, "threads is %u; use at most %d", (unsigned)options->threads,
                    RW_MAX_THREADS);
    }
    if (!rw_simd_available(options->simd)) {
        return fail(error, RW_UNAVAILABLE, "this processor has no %s; its widest is %s",
                    rw_simd_name(options->simd), rw_simd_name(best_simd()));
    }
    return RW_OK;
}

static rw_status start(rw_context *context, rw_error *error) {
    rw_context_options *options = &context->options;
    bool reference = options->backend == RW_BACKEND_REFERENCE;
    context->drainage = drainage_create(reference ? reference_solver() : fast_solver());
    context->ground = shelf_create(GROUND_BUDGET);
    if (!context->drainage || !context->ground) return fail_no_memory(error);
    if (reference) {
        context->info = (rw_context_info){.backend = RW_BACKEND_REFERENCE, .name = "reference"};
        return RW_OK;
    }
    if (options->simd == RW_SIMD_AUTO) options->simd = best_simd();
    if (options->threads == 0) options->threads = processor_count();
    rw_status status = cpu_create(options->simd, options->threads, &context->cpu, error);
    context_use_cpu(context);
    return status;
}

rw_status create_host_context(const rw_context_options *options, rw_context **created,
                              rw_error *error) {
    rw_status status = check_options(options, error);
    if (status != RW_OK) return status;
    rw_context *context = calloc(1, sizeof *context);
    if (!context) return fail_no_memory(error);
    context->options = *options;
    FloatMode mode = float_mode_enter();
    status = start(context, error);
    float_mode_leave(mode);
    if (status == RW_OK) {
        *created = context;
    } else {
        rw_context_destroy(context);
    }
    return status;
}

void rw_context_destroy(rw_context *context) {
    if (!context) return;
    accelerator_destroy(context->gpu);
    cpu_destroy(context->cpu);
    drainage_destroy(context->drainage);
    shelf_release(context->ground);
    free(context);
}

rw_context_info rw_context_describe(const rw_context *context) {
    return context->info;
}

void rw_context_set_progress(rw_context *context, rw_progress progress, void *user) {
    context->progress = progress;
    context->user = user;
}
