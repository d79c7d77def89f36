#include "api/gpu/checks.h"

#include "api/gpu/check_list.h"
#include "api/startup.h"
#include "api/survey.h"
#include "api/tiles.h"
#include "base/error.h"
#include "plan/look/shade.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLE_WORDS = 4, INPUT_SIDE = 11 };

typedef uint32_t Answer[MAX_CHECK_LAYERS][CHECK_SIDE][CHECK_SIDE * MOST_SAMPLE_WORDS];

/* One check under way. It has a context of its own, whose caches can neither answer in the device's
   place nor keep what that got wrong. */
typedef struct CheckRun {
    const KernelCheck *check;
    Gpu *device;
    rw_context *host;
    rw_recipe *recipe;
    rw_surface *surface;
    Settings settings;
    Answer known, given;
} CheckRun;

/* From 0 to 1, with no pattern that would hide a wrong index. */
static void make_up(float *values, size_t count) {
    for (size_t i = 0; i < count; i++) values[i] = (float)(i * i % 101) / 101;
}

static rw_status attach_input(rw_recipe *recipe, rw_error *error) {
    float samples[INPUT_SIDE * INPUT_SIDE];
    make_up(samples, sizeof samples / sizeof *samples);
    rw_raster raster = {samples, INPUT_SIDE, INPUT_SIDE, false, 0};
    return rw_recipe_attach_raster(recipe, "input", "made-up", &raster, error);
}

static rw_status make_recipe(CheckRun *trial, rw_error *error) {
    const char *text = trial->check->recipe;
    rw_status status = rw_recipe_create(&trial->recipe, error);
    if (status == RW_OK)
        status = rw_recipe_parse(trial->recipe, text, strlen(text), "check", error);
    if (status != RW_OK || !rw_recipe_awaits(trial->recipe, "input")) return status;
    return attach_input(trial->recipe, error);
}

static rw_status make_surface(CheckRun *trial, rw_error *error) {
    size_t stride = CHECK_SIDE + 2 * MAX_SHADE_HALO, depth = stride * stride;
    trial->surface = malloc(sizeof *trial->surface + depth * sizeof(float));
    if (!trial->surface) return fail_no_memory(error);
    *trial->surface = (rw_surface){
        .region = rw_recipe_region(trial->recipe), .stride = stride, .depth = depth, .channels = 1};
    make_up(trial->surface->values, depth);
    return RW_OK;
}

static rw_status compute(CheckRun *trial, bool on_gpu, Answer answer, rw_error *error) {
    rw_output outputs[MAX_CHECK_LAYERS];
    size_t count = 0;
    for (; count < MAX_CHECK_LAYERS && trial->check->layers[count].name; count++) {
        CheckLayer layer = trial->check->layers[count];
        outputs[count] = (rw_output){0, layer.encoding, answer[count], sizeof answer[0][0]};
        rw_status status =
            rw_recipe_find_layer(trial->recipe, layer.name, &outputs[count].layer, error);
        if (status != RW_OK) return status;
    }
    Tiles tiles = {&trial->settings, rw_recipe_region(trial->recipe), outputs, count,
                   .kept = trial->surface};
    Job job = tiles_job(trial->host, &tiles);
    rw_status status =
        on_gpu ? gpu_run(trial->device, &job, error) : cpu_run(trial->host->cpu, &job, error);
    return context_outcome(trial->host, status, error);
}

/* The task's caller hears that it has come no further. */
static bool report_waiting(double fraction, void *user) {
    (void)fraction;
    const GpuTask *task = user;
    return job_report(task->job, task->first_tile, NULL) == RW_OK;
}

static rw_status run_check(const rw_context *context, const KernelCheck *check, GpuTask task,
                           bool *passed, rw_error *error) {
    CheckRun *trial = calloc(1, sizeof *trial);
    if (!trial) return fail_no_memory(error);
    trial->check = check;
    trial->device = context->gpu->device;
    rw_context_options options = {RW_BACKEND_CPU, .threads = 1, .simd = context->options.simd};
    rw_status status = create_host_context(&options, &trial->host, error);
    if (status == RW_OK && task.job && task.job->progress)
        rw_context_set_progress(trial->host, report_waiting, &task);
    if (status == RW_OK) status = make_recipe(trial, error);
    if (status == RW_OK)
        status = surveyed_settings(trial->host, trial->recipe, &trial->settings, error);
    if (status == RW_OK && check->kept) status = make_surface(trial, error);
    if (status == RW_OK) status = compute(trial, true, trial->given, error);
    if (status == RW_OK) status = compute(trial, false, trial->known, error);
    *passed = memcmp(trial->known, trial->given, sizeof(Answer)) == 0;
    free(trial->surface);
    rw_recipe_destroy(trial->recipe);
    rw_context_destroy(trial->host);
    free(trial);
    return status;
}

static void join(KernelSet *kernels, const KernelSet *more) {
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) kernels->has[kernel] |= more->has[kernel];
}

static const KernelCheck *check_for(int kernel) {
    size_t index = 0;
    while (kernel_check_at(index) && !kernel_check_at(index)->kernels.has[kernel]) index++;
    return kernel_check_at(index);
}

static rw_status check_kernel(rw_context *context, int kernel, GpuTask task, rw_error *error) {
    Accelerator *gpu = context->gpu;
    const KernelCheck *check = check_for(kernel);
    if (!check) {
        return fail(error, RW_UNAVAILABLE, "the kernel %s has no check in src/api/gpu/check_list.c",
                    kernel_name(kernel));
    }
    bool passed = false;
    if (!gpu->wrong.has[kernel]) {
        rw_status status = run_check(context, check, task, &passed, error);
        if (status != RW_OK) return status;
    }
    if (!passed) {
        join(&gpu->wrong, &check->kernels);
        rw_error cause;
        (void)fail(&cause, RW_UNAVAILABLE,
                   "%s failed the %s check: its arithmetic differs from the CPU's",
                   gpu_describe(gpu->device).device.name, check->subject);
        if (!context->options.allow_inexact) return fail(error, cause.status, "%s", cause.message);
        context_give_notice(context, &cause, "its samples may differ from every other device's");
    }
    join(&gpu->trusted, &check->kernels);
    return RW_OK;
}

rw_status check_at_start(rw_context *context, rw_error *error) {
    return check_kernel(context, PASS_shape, (GpuTask){.job = NULL}, error);
}

rw_status check_wanted(rw_context *context, const GpuTask *task, rw_error *error) {
    rw_status status = RW_OK;
    for (int kernel = 0; status == RW_OK && kernel < KERNEL_COUNT; kernel++) {
        if (task->wanted.has[kernel] && !context->gpu->trusted.has[kernel])
            status = check_kernel(context, kernel, *task, error);
    }
    return status;
}
