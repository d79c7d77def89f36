/* A device is checked for each kernel before it is used for it, and `auto` uses it only where it
   pays. The tests share one context, since its pipelines take long to build. */
#include "api/gpu/check_list.h"
#include "api/gpu/checks.h"
#include "gpu/pipelines.h"
#include "vulkan/stack.h"

#include <stdlib.h>
#include <string.h>

enum { NO_KERNEL = -1 };

static int victim = NO_KERNEL;
static Pipelines spoiled;
static const Device *spoiled_device;

VkResult __real_pipeline_for(const Device *device, Pipelines *pipelines, int shader, Form form,
                             Variant variant, VkPipeline *pipeline);
VkResult __wrap_pipeline_for(const Device *device, Pipelines *pipelines, int shader, Form form,
                             Variant variant, VkPipeline *pipeline);

/* A pass that has the victim gets a pipeline of its own, from a module that the card has spoiled.
 */
VkResult __wrap_pipeline_for(const Device *device, Pipelines *pipelines, int shader, Form form,
                             Variant variant, VkPipeline *pipeline) {
    KernelSet used = {{false}};
    if (shader != SHADER_PACK) add_kernels(&used, (PassId)shader, variant);
    the_card()->spoiling = victim != NO_KERNEL && used.has[victim];
    if (the_card()->spoiling) {
        if (!spoiled_device) VULKAN_TRY(pipelines_create(spoiled_device = device, &spoiled));
        pipelines = &spoiled;
    }
    return __real_pipeline_for(device, pipelines, shader, form, variant, pipeline);
}

const KernelCheck *__real_kernel_check_at(size_t index);
const KernelCheck *__wrap_kernel_check_at(size_t index);

static size_t listed_checks = SIZE_MAX;

const KernelCheck *__wrap_kernel_check_at(size_t index) {
    return index < listed_checks ? __real_kernel_check_at(index) : NULL;
}

static int open_card(void **state) {
    use_stack(LAVAPIPE, WITH_CARD);
    rw_context_options options = rw_context_defaults();
    options.threads = 1;
    return rw_context_create(&options, (rw_context **)state, NULL) != RW_OK;
}

static int close_card(void **state) {
    if (spoiled_device) pipelines_free(spoiled_device, &spoiled);
    rw_context_destroy(*state);
    return 0;
}

/* As if it were new, on a card that gets one kernel wrong. */
static rw_context *renewed(void **state, rw_backend backend, int wrong_kernel) {
    rw_context *context = *state;
    assert_int_equal(rw_context_describe(context).backend, RW_BACKEND_VULKAN);
    context->options.backend = backend;
    context->options.allow_inexact = false;
    context->info.notice[0] = '\0';
    context->run_on_gpu = NULL;
    context->gpu->trusted = context->gpu->wrong = (KernelSet){{false}};
    victim = wrong_kernel;
    return context;
}

static rw_status check_one(rw_context *context, int kernel, rw_error *error) {
    GpuTask task = {.job = NULL};
    task.wanted.has[kernel] = true;
    return check_wanted(context, &task, error);
}

static void every_kernel_has_a_check_that_a_sound_device_passes(void **state) {
    rw_context *context = renewed(state, RW_BACKEND_AUTO, NO_KERNEL);
    int failures = 0;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        rw_error error;
        if (check_one(context, kernel, &error) == RW_OK) continue;
        print_error("%s: %s\n", kernel_name(kernel), error.message);
        failures++;
    }
    assert_int_equal(failures, 0);
}

static void each_check_notices_the_last_bit_of_each_of_its_kernels(void **state) {
    int failures = 0;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        rw_context *context = renewed(state, RW_BACKEND_AUTO, kernel);
        if (check_one(context, kernel, NULL) == RW_UNAVAILABLE && context->gpu->wrong.has[kernel])
            continue;
        print_error("no check notices a mistake in %s\n", kernel_name(kernel));
        failures++;
    }
    assert_int_equal(failures, 0);
}

static void a_kernel_without_a_check_is_refused(void **state) {
    rw_error error;
    listed_checks = 1;
    rw_status status = check_one(renewed(state, RW_BACKEND_AUTO, NO_KERNEL), PASS_cut, &error);
    listed_checks = SIZE_MAX;
    assert_int_equal(status, RW_UNAVAILABLE);
    assert_says(error.message, "the kernel cut has no check");
}

/* Large enough that one thread of the CPU would take longer. */
static const rw_region large = {0, 0, 640, 512};

/* Returns the dispatches that it took. */
static uint32_t render_as_the_cpu(rw_context *context, const char *words, rw_region region,
                                  bool equal) {
    rw_recipe *recipe = make_recipe("octaves=3 %s", words);
    rw_context *cpu = make_context(RW_BACKEND_CPU);
    uint32_t before = the_card()->dispatches;
    float *given = render_data(context, recipe, region, RW_LAYER_HEIGHT);
    float *known = render_data(cpu, recipe, region, RW_LAYER_HEIGHT);
    assert_int_equal(memcmp(given, known, sizeof(float) * region.width * region.height) == 0,
                     equal);
    free(known);
    free(given);
    rw_context_destroy(cpu);
    rw_recipe_destroy(recipe);
    return the_card()->dispatches - before;
}

static void auto_keeps_a_device_for_all_but_the_kernel_that_it_gets_wrong(void **state) {
    rw_context *context = renewed(state, RW_BACKEND_AUTO, KERNEL_CELLULAR);
    assert_true(render_as_the_cpu(context, "noise=cellular", large, true) > 0); /* of the checks */
    assert_non_null(strstr(rw_context_describe(context).notice, "failed the cellular noise check"));
    assert_int_equal(render_as_the_cpu(context, "noise=cellular", large, true), 0);
    assert_true(render_as_the_cpu(context, "noise=gradient", large, true) > 0);
}

static void vulkan_refuses_that_kernel_unless_it_may_be_inexact(void **state) {
    rw_context *context = renewed(state, RW_BACKEND_VULKAN, KERNEL_CELLULAR);
    rw_recipe *recipe = make_recipe("octaves=3 noise=cellular");
    float height;
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, &height, 0};
    rw_error error;
    assert_int_equal(rw_render(context, recipe, (rw_region){0, 0, 1, 1}, &output, 1, &error),
                     RW_UNAVAILABLE);
    assert_says(error.message, "Test card failed the cellular noise check");
    rw_sample sample;
    assert_int_equal(rw_query(context, recipe, &(rw_point){0, 0}, 1, &sample, NULL),
                     RW_UNAVAILABLE);
    rw_recipe_destroy(recipe);

    context->options.allow_inexact = true;
    (void)render_as_the_cpu(context, "noise=cellular", (rw_region){0, 0, 9, 9}, false);
    assert_non_null(strstr(rw_context_describe(context).notice, "may differ"));
}

/* The step lies in the last of three tiles. */
static void a_kernel_that_comes_late_is_checked_once_and_the_job_goes_on(void **state) {
    rw_context *context = renewed(state, RW_BACKEND_VULKAN, NO_KERNEL);
    const char *words = "spacing=1 [a] type=pad level=5 circle=9000,0,50";
    rw_region strip = {0, 0, 9600, 2};
    (void)render_as_the_cpu(context, "", strip, true);
    assert_false(context->gpu->trusted.has[PASS_outline]);
    uint32_t first = render_as_the_cpu(context, words, strip, true);
    assert_true(context->gpu->trusted.has[PASS_outline]);
    uint32_t second = render_as_the_cpu(context, words, strip, true),
             before = the_card()->dispatches;
    context->gpu->trusted.has[PASS_outline] = false;
    assert_int_equal(check_one(context, PASS_outline, NULL), RW_OK);
    assert_int_equal(first, second + the_card()->dispatches - before);
}

static void auto_leaves_points_and_small_or_cheap_jobs_to_the_cpu(void **state) {
    rw_context *context = renewed(state, RW_BACKEND_AUTO, NO_KERNEL);
    const char *eroded = "erosion=0.5 erosion-levels=1 drainage=local";
    assert_true(render_as_the_cpu(context, "", large, true) > 0);
    assert_int_equal(render_as_the_cpu(context, "", (rw_region){0, 0, 65, 65}, true), 0);
    assert_int_equal(render_as_the_cpu(context, eroded, (rw_region){0, 0, 65, 65}, true), 0);
    context->options.threads = 16; /* as far as the choice goes */
    assert_int_equal(render_as_the_cpu(context, "", large, true), 0);
    context->options.threads = 1;

    enum { POINTS = 65536 };
    rw_point *points = allocate(POINTS, sizeof *points);
    rw_sample *samples = allocate(POINTS, sizeof *samples);
    rw_recipe *recipe = make_recipe("octaves=3");
    uint32_t submissions = the_card()->submissions;
    sample_points(context, recipe, points, POINTS, samples);
    (void)probe_point(context, recipe, 5, 7);
    assert_int_equal(the_card()->submissions, submissions);
    rw_recipe_destroy(recipe);
    free(samples);
    free(points);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_has_a_check_that_a_sound_device_passes),
        cmocka_unit_test(each_check_notices_the_last_bit_of_each_of_its_kernels),
        cmocka_unit_test(a_kernel_without_a_check_is_refused),
        cmocka_unit_test(auto_keeps_a_device_for_all_but_the_kernel_that_it_gets_wrong),
        cmocka_unit_test(vulkan_refuses_that_kernel_unless_it_may_be_inexact),
        cmocka_unit_test(a_kernel_that_comes_late_is_checked_once_and_the_job_goes_on),
        cmocka_unit_test(auto_leaves_points_and_small_or_cheap_jobs_to_the_cpu),
    };
    if (count > 1) cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, open_card, close_card);
}
