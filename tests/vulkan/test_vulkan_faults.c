/* The Vulkan back end on a device that is missing, wrong, full or lost. */
#include "api/gpu/accelerator.h"
#include "vulkan/game.h"
#include "vulkan/pattern.h"
#include "vulkan/stack.h"

#include <stdlib.h>
#include <string.h>

/* Six tiles that are worth a GPU to one thread, with the pipelines of the start-up check. */
#define RECIPE "size=24000x12 spacing=97 octaves=3 warp=0.9 ridge=squared"
enum { SAMPLES = 24000 * 12 };

static bool heights_equal_cpu(rw_context *context, const rw_recipe *recipe) {
    rw_context *cpu = make_context(RW_BACKEND_CPU);
    void *expected = render_heights(cpu, recipe), *given = render_heights(context, recipe);
    bool equal = memcmp(expected, given, SAMPLES * sizeof(float)) == 0;
    free(given);
    free(expected);
    rw_context_destroy(cpu);
    return equal;
}

static rw_status try_context(rw_backend backend, bool allow_inexact, rw_context **context,
                             rw_error *error) {
    rw_context_options options = rw_context_defaults();
    options.backend = backend;
    options.threads = 1;
    options.allow_inexact = allow_inexact;
    return rw_context_create(&options, context, error);
}

static void a_software_driver_is_used_only_when_asked_for(void **state) {
    (void)state;
    use_stack(LAVAPIPE, 0);
    rw_device device;
    size_t count = 0;
    rw_error error;
    assert_ok(rw_devices(NULL, 0, &count, &error), &error);
    assert_int_equal(count, 1);
    assert_ok(rw_devices(&device, 1, &count, &error), &error);
    assert_false(device.hardware);
    assert_says(device.driver, "Mesa");

    rw_context *context = make_context(RW_BACKEND_AUTO);
    assert_int_equal(rw_context_describe(context).backend, RW_BACKEND_CPU);
    assert_string_equal(rw_context_describe(context).notice, "");
    rw_context_destroy(context);

    Gpu *gpu = NULL;
    assert_int_equal(gpu_create(1, false, &gpu, &error), RW_UNAVAILABLE);
    assert_says(error.message, "no Vulkan device 1");
}

static rw_backend backend_on_card(rw_backend backend, bool subset) {
    use_stack(LAVAPIPE, WITH_CARD);
    the_card()->subset = subset;
    rw_context *own = NULL;
    rw_error error;
    assert_ok(try_context(backend, false, &own, &error), &error);
    rw_context_info info = rw_context_describe(own);
    assert_string_equal(info.notice, "");
    rw_context_destroy(own);

    Game game;
    game_open(&game, 4);
    rw_context *lent = game_context(&game, backend, 1);
    assert_int_equal(rw_context_describe(lent).backend, info.backend);
    rw_context_destroy(lent);
    game_close(&game);
    return info.backend;
}

static void a_portability_subset_is_used_only_when_asked_for(void **state) {
    (void)state;
    assert_int_equal(backend_on_card(RW_BACKEND_AUTO, false), RW_BACKEND_VULKAN);
    assert_int_equal(backend_on_card(RW_BACKEND_AUTO, true), RW_BACKEND_CPU);
    assert_int_equal(backend_on_card(RW_BACKEND_VULKAN, true), RW_BACKEND_VULKAN);
}

static void an_inexact_device_is_used_only_when_allowed(void **state) {
    (void)state;
    use_stack(LAVAPIPE, WITH_CARD);
    the_card()->inexact = true;
    rw_recipe *recipe = make_recipe(RECIPE);
    rw_context *context = NULL;
    rw_error error;
    assert_int_equal(try_context(RW_BACKEND_VULKAN, false, &context, &error), RW_UNAVAILABLE);
    assert_says(error.message, "Test card failed the start-up check");

    assert_ok(try_context(RW_BACKEND_AUTO, false, &context, &error), &error);
    assert_int_equal(rw_context_describe(context).backend, RW_BACKEND_CPU);
    assert_says(rw_context_describe(context).notice, "start-up check");
    assert_true(heights_equal_cpu(context, recipe));
    rw_context_destroy(context);

    assert_ok(try_context(RW_BACKEND_VULKAN, true, &context, &error), &error);
    assert_int_equal(rw_context_describe(context).backend, RW_BACKEND_VULKAN);
    assert_says(rw_context_describe(context).notice, "may differ");
    assert_false(heights_equal_cpu(context, recipe));
    rw_context_destroy(context);
    rw_recipe_destroy(recipe);
}

typedef enum Fault { LOST, KERNELS_SKIPPED, COPY_SKIPPED, FULL, FAULT_COUNT } Fault;

/* Each strikes after the start-up check, with other tiles done and under way. */
static rw_context *doomed_context(rw_backend backend, Fault fault) {
    use_stack(LAVAPIPE, WITH_CARD);
    rw_context *context = NULL;
    rw_error error;
    assert_ok(try_context(backend, false, &context, &error), &error);
    assert_int_equal(rw_context_describe(context).backend, RW_BACKEND_VULKAN);
    Card *card = the_card();
    uint32_t kernels = card->submissions + 9; /* of the fifth tile; its copy comes next */
    if (fault == LOST) card->lost_submission = kernels;
    if (fault == KERNELS_SKIPPED) card->skipped_submission = kernels;
    if (fault == COPY_SKIPPED) card->skipped_submission = kernels + 1;
    if (fault == FULL) card->failing_allocation = card->allocations + 8;
    card->failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return context;
}

static const char *cause_of(Fault fault) {
    return fault == FULL ? "out of device memory" : "the device was lost";
}

static void auto_finishes_on_the_cpu_with_the_same_bits(void **state) {
    (void)state;
    rw_recipe *recipe = make_recipe(RECIPE);
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        rw_context *context = doomed_context(RW_BACKEND_AUTO, fault);
        assert_true(heights_equal_cpu(context, recipe));
        assert_int_equal(rw_context_describe(context).backend, RW_BACKEND_CPU);
        assert_says(rw_context_describe(context).notice, cause_of(fault));
        rw_context_destroy(context);
    }
    rw_recipe_destroy(recipe);
}

static void vulkan_ends_with_an_error(void **state) {
    (void)state;
    static float heights[SAMPLES];
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, heights, 0};
    rw_recipe *recipe = make_recipe(RECIPE);
    rw_region region = rw_recipe_region(recipe);
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        rw_context *context = doomed_context(RW_BACKEND_VULKAN, fault);
        rw_error error;
        assert_int_equal(rw_render(context, recipe, region, &output, 1, &error),
                         fault == FULL ? RW_NO_MEMORY : RW_FAILED);
        assert_says(error.message, cause_of(fault));
        assert_int_equal(rw_render(context, recipe, region, &output, 1, &error), RW_FAILED);
        rw_context_destroy(context);
    }
    rw_recipe_destroy(recipe);
}

/* Without validation, whose own wait for a fence can hang once another thread has lost the device.
 */
static void a_loss_stops_every_thread_of_a_crew(void **state) {
    (void)state;
    use_stack(LAVAPIPE, WITH_CARD);
    Gpu *device = NULL;
    Accelerator *gpu = NULL;
    rw_error error;
    assert_ok(gpu_create(-1, true, &device, &error), &error);
    assert_ok(accelerator_create(device, 4, &gpu, &error), &error);
    Pattern pattern = {32, 130, 40, .channels = 1, .bytes = 2};
    Job job = pattern_job(&pattern);
    the_card()->lost_submission = 21;
    assert_int_equal(gpu_run_task(device, &(GpuTask){&job, .crew = gpu->crew}, &error), RW_FAILED);
    assert_says(error.message, cause_of(LOST));
    assert_false(pattern_arrived(&pattern));
    accelerator_destroy(gpu);
}

static void a_buffer_past_the_limit_is_refused(void **state) {
    (void)state;
    use_stack(LAVAPIPE, WITH_VALIDATION | WITH_CARD);
    Gpu *gpu = NULL;
    rw_error error;
    assert_ok(gpu_create(-1, true, &gpu, &error), &error);
    Image huge = {.width = 8192, .height = 8192};
    Pattern pattern = {1, 5, 5, .channels = 1, .bytes = 4, .assets = {&huge}};
    Job job = pattern_job(&pattern);
    assert_int_equal(gpu_run(gpu, &job, &error), RW_NO_MEMORY);
    assert_says(error.message, "256 MiB, and Test card allows 128");
    free(pattern.samples);
    gpu_destroy(gpu);
    assert_validation_silent();
}

/* Returns false once the call to fail lies past the last. */
static bool fail_one_call(uint32_t call) {
    static const uint32_t words[4];
    Image image = {words, 2, 2, .identity = 1};
    use_stack(LAVAPIPE, WITH_VALIDATION | WITH_CARD);
    the_card()->failing_call = call;
    the_card()->failure = VK_ERROR_OUT_OF_HOST_MEMORY;
    Pattern pattern = {2, 9, 2, .channels = 1, .bytes = 4, .assets = {&image}};
    Job job = pattern_job(&pattern);
    Gpu *gpu = NULL;
    rw_status status = gpu_create(-1, true, &gpu, NULL);
    if (status == RW_OK) status = gpu_run(gpu, &job, NULL);
    gpu_destroy(gpu);
    bool arrived = pattern_arrived(&pattern), struck = the_card()->calls >= call;
    if (status != (struck ? RW_NO_MEMORY : RW_OK)) fail_test("call %u gave %d", call, status);
    assert_true(struck || arrived);
    /* The layer reports each object that outlives its device. The first call makes the instance. */
    if (call > 1) assert_validation_silent();
    return struck;
}

static void any_failed_call_gives_an_error_and_leaks_nothing(void **state) {
    (void)state;
    /* An open device keeps the driver loaded, which saves most of the time. */
    use_stack(LAVAPIPE, 0);
    Gpu *keeper = NULL;
    assert_int_equal(gpu_create(-1, false, &keeper, NULL), RW_OK);
    uint32_t call = 1;
    while (fail_one_call(call)) call++;
    assert_true(call > 50);
    gpu_destroy(keeper);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_software_driver_is_used_only_when_asked_for),
        cmocka_unit_test(a_portability_subset_is_used_only_when_asked_for),
        cmocka_unit_test(an_inexact_device_is_used_only_when_allowed),
        cmocka_unit_test(auto_finishes_on_the_cpu_with_the_same_bits),
        cmocka_unit_test(vulkan_ends_with_an_error),
        cmocka_unit_test(a_loss_stops_every_thread_of_a_crew),
        cmocka_unit_test(a_buffer_past_the_limit_is_refused),
        cmocka_unit_test(any_failed_call_gives_an_error_and_leaks_nothing),
    };
    if (count > 1) cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
