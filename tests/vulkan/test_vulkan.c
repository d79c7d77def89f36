/* The Vulkan back end while nothing goes wrong. */
#include "api/gpu/tiling.h"
#include "api/survey.h"
#include "gpu/flight.h"
#include "gpu/gpu.h"
#include "vulkan/pattern.h"
#include "vulkan/stack.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define EVERY_ASSET "source=file input=@sketch mask=@sketch material=@sample detail=60 octaves=3 "

static Gpu *open_gpu(const char *driver, int layers) {
    use_stack(driver, layers);
    Gpu *gpu = NULL;
    rw_error error;
    assert_ok(gpu_create(-1, false, &gpu, &error), &error);
    return gpu;
}

static void run_pattern(Gpu *gpu, Pattern pattern) {
    Job job = pattern_job(&pattern);
    rw_error error;
    assert_ok(gpu_run(gpu, &job, &error), &error);
    assert_true(pattern_arrived(&pattern));
}

static void assert_frame_equals_cpu(rw_context *context, const rw_recipe *recipe,
                                    rw_region region) {
    rw_context *cpu = make_context(RW_BACKEND_CPU);
    Frame expected = render_frame(cpu, recipe, region);
    Frame given = render_frame(context, recipe, region);
    assert_int_equal(rw_context_describe(context).backend, RW_BACKEND_VULKAN);
    assert_true(frame_matches(&given, &expected));
    frame_release(&given);
    frame_release(&expected);
    rw_context_destroy(cpu);
}

static void assert_layer_equals_cpu(rw_context *context, const rw_recipe *recipe, rw_region region,
                                    rw_layer layer, rw_encoding encoding) {
    rw_context *cpu = make_context(RW_BACKEND_CPU);
    void *expected = render_layer(cpu, recipe, region, layer, encoding);
    void *given = render_layer(context, recipe, region, layer, encoding);
    size_t bytes = (size_t)region.width * region.height * rw_sample_bytes(layer, encoding);
    assert_int_equal(memcmp(given, expected, bytes), 0);
    free(given);
    free(expected);
    rw_context_destroy(cpu);
}

static void validation_notices_a_missing_barrier(void **state) {
    (void)state;
    use_stack(LAVAPIPE, WITH_VALIDATION);
    Device device = {.counts = &(rw_vulkan_counts){0}};
    Commands commands = {0};
    Buffer buffer = {0};
    rw_error error;
    assert_ok(device_open(&device, -1, false, &error), &error);
    assert_int_equal(buffer_reserve(&device, &buffer, BUFFER_COMPUTE, 4), VK_SUCCESS);
    assert_int_equal(commands_create(&device, &commands, device.adapter.compute, device.compute),
                     VK_SUCCESS);
    assert_int_equal(commands_restart(&device, &commands), VK_SUCCESS);
    device.vkCmdFillBuffer(commands.open, buffer.handle, 0, 4, 1);
    device.vkCmdFillBuffer(commands.open, buffer.handle, 0, 4, 2);
    commands_free(&device, &commands);
    buffer_free(&device, &buffer);
    device_close(&device);
    assert_true(validation_said("Validation Error: [ SYNC-HAZARD-WRITE-AFTER-WRITE"));
}

void __real_commands_barrier(const Device *device, const Commands *commands,
                             VkPipelineStageFlags from, VkPipelineStageFlags to);
void __wrap_commands_barrier(const Device *device, const Commands *commands,
                             VkPipelineStageFlags from, VkPipelineStageFlags to);

static bool tiles_run_loose;

/* Two barriers stand between the kernels of one tile and those of the next: one from kernels to
   copies, and one back. They chain, so the race needs both gone. */
void __wrap_commands_barrier(const Device *device, const Commands *commands,
                             VkPipelineStageFlags from, VkPipelineStageFlags to) {
    VkPipelineStageFlags both =
        VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    if (!tiles_run_loose || (from | to) != both)
        __real_commands_barrier(device, commands, from, to);
}

static void validation_notices_a_race_between_tiles(void **state) {
    (void)state;
    Gpu *gpu = open_gpu(LAVAPIPE, WITH_VALIDATION | WITH_CARD);
    Pattern pattern = {4, 20, 9, .channels = 1, .bytes = 4};
    Job job = pattern_job(&pattern);
    tiles_run_loose = true;
    (void)gpu_run(gpu, &job, NULL);
    tiles_run_loose = false;
    gpu_destroy(gpu);
    free(pattern.samples);
    assert_true(validation_said("vkQueueSubmit(): WRITE_AFTER_READ hazard"));
}

static void a_discrete_card_matches_the_cpu_in_silence(void **state) {
    (void)state;
    use_stack(LAVAPIPE, WITH_VALIDATION | WITH_CARD);
    rw_context *context = make_context(RW_BACKEND_VULKAN);
    assert_non_null(strstr(rw_context_describe(context).name, "Test card"));
    rw_recipe *recipe = make_recipe(EVERY_ASSET "size=1100 erosion=0.8 erosion-levels=1");
    assert_frame_equals_cpu(context, recipe, (rw_region){-9, 5, 8400, 3});
    rw_context_info info = rw_context_describe(context);
    assert_true(info.kernel_seconds > info.transfer_seconds && info.transfer_seconds > 0);
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
    assert_validation_silent();

    const Card *card = the_card();
    assert_int_equal(card->allocated[MEMORY_WINDOW], 0);
    assert_true(card->allocated[MEMORY_LOCAL] > card->allocated[MEMORY_UNCACHED]);
    assert_true(card->allocated[MEMORY_CACHED] > 0);
    assert_true(card->copy_engine_submissions > 0);
    assert_true(card->modules > 0);
    assert_int_equal(card->modules_with_float_controls, card->modules);
}

/* SwiftShader has no control of rounding, so its modules must not ask for one. */
static void swiftshader_matches_the_cpu_in_silence(void **state) {
    (void)state;
    use_stack(NULL, WITH_VALIDATION);
    rw_context *context = make_context(RW_BACKEND_VULKAN);
    assert_non_null(strstr(rw_context_describe(context).name, "SwiftShader"));
    rw_recipe *recipe = make_recipe("source=diamond-square octaves=4 spacing=20 mask=@sketch");
    assert_layer_equals_cpu(context, recipe, (rw_region){-70, -3, 131, 19}, RW_LAYER_HEIGHT,
                            RW_PICTURE);
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
    assert_validation_silent();
}

/* Passes of this size run in the form of shaders/quad.glsl. */
static void large_passes_on_lavapipe_match_the_cpu_in_silence(void **state) {
    (void)state;
    use_stack(LAVAPIPE, WITH_VALIDATION);
    rw_context *context = make_context(RW_BACKEND_VULKAN);
    rw_recipe *recipe = make_recipe("size=400 octaves=3 warp=0.5 mask=@sketch look=plain");
    rw_region region = {-13, -7, 401, 331};
    assert_layer_equals_cpu(context, recipe, region, RW_LAYER_HEIGHT, RW_DATA);
    assert_layer_equals_cpu(context, recipe, region, RW_LAYER_TERRAIN, RW_PICTURE);
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
    assert_validation_silent();
}

static void results_of_every_shape_arrive_whole(void **state) {
    (void)state;
    static const int32_t shapes[][2] = {{1, 1}, {1, 2}, {1, 4}, {2, 4}, {3, 4}, {4, 4}};
    static const int32_t sizes[][2] = {{1, 1}, {3, 2}, {127, 3}, {129, 2}, {517, 2}, {1021, 520}};
    Gpu *gpu = open_gpu(LAVAPIPE, 0);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        for (size_t j = 0; j < COUNT_OF(sizes); j++) {
            run_pattern(gpu, (Pattern){4, sizes[j][0], sizes[j][1], .channels = shapes[i][0],
                                       .bytes = shapes[i][1]});
        }
    }
    gpu_destroy(gpu);
}

static void tiles_overlap_and_only_packed_bytes_come_back(void **state) {
    (void)state;
    Gpu *gpu = open_gpu(LAVAPIPE, WITH_VALIDATION | WITH_CARD);
    run_pattern(gpu, (Pattern){8, 256, 16, .channels = 1, .bytes = 1, .spare_words = 30000});
    const Card *card = the_card();
    assert_int_equal(card->most_under_way, 3);
    assert_int_equal(card->downloaded, 8 * (256 * 16 + sizeof(uint32_t)));
    assert_int_equal(card->pipelines, 2);
    uint32_t allocations = card->allocations;
    run_pattern(gpu, (Pattern){8, 200, 9, .channels = 1, .bytes = 1});
    assert_int_equal(card->pipelines, 2);
    assert_int_equal(card->allocations, allocations);
    assert_int_equal(card->unguarded, 0);
    gpu_destroy(gpu);
    assert_validation_silent();
}

static void costly_and_tall_passes_are_cut_into_bands(void **state) {
    (void)state;
    Gpu *gpu = open_gpu(LAVAPIPE, WITH_VALIDATION | WITH_CARD);
    run_pattern(gpu, (Pattern){1, 128, 100, .channels = 1, .bytes = 4, .count = (1 << 16) - 1});
    assert_int_equal(the_card()->submissions, 13 + 1); /* of 8 rows each, and the copy */
    run_pattern(gpu, (Pattern){1, 1, 65540, .channels = 1, .bytes = 4});
    gpu_destroy(gpu);
    assert_validation_silent();
}

static uint64_t bytes_uploaded(Gpu *gpu, const Image *input, const Image *material) {
    uint64_t before = the_card()->uploaded;
    run_pattern(gpu, (Pattern){4, 5, 2, .channels = 1, .bytes = 4,
                               .assets = {input, [ASSET_COUNT - 1] = material}});
    return the_card()->uploaded - before;
}

static void an_asset_is_uploaded_once(void **state) {
    (void)state;
    enum { LARGE = 2100 * 2100 * 4, SMALL = 64 * 64 * 4 };
    void *words = allocate(LARGE, 1);
    Image input = {words, 2100, 2100, .identity = 1}, clay = {words, 64, 64, .identity = 2};
    Image same_clay = clay, jade = {words, 64, 64, .identity = 3};
    Gpu *gpu = open_gpu(LAVAPIPE, WITH_VALIDATION | WITH_CARD);
    uint64_t tables = bytes_uploaded(gpu, NULL, NULL);
    assert_int_equal(bytes_uploaded(gpu, &input, &clay), tables + LARGE + SMALL);
    assert_int_equal(bytes_uploaded(gpu, NULL, &same_clay), tables);
    assert_int_equal(bytes_uploaded(gpu, &input, NULL), tables);
    assert_int_equal(bytes_uploaded(gpu, &input, &jade), tables + SMALL);
    gpu_destroy(gpu);
    assert_validation_silent();
    free(words);
}

static void attach_mask(rw_recipe *recipe, uint32_t side, uint64_t seed) {
    Random random = {seed};
    float *samples = allocate((size_t)side * side, sizeof *samples);
    for (size_t i = 0; i < (size_t)side * side; i++) {
        samples[i] = (float)random_between(&random, 0, 1);
    }
    rw_raster raster = {samples, side, side, false, 0};
    rw_error error;
    assert_ok(rw_recipe_attach_raster(recipe, "mask", "mask", &raster, &error), &error);
    free(samples);
}

/* The last is uploaded in pieces, and the window lies over its last rows. */
static void changed_assets_replace_the_old_ones(void **state) {
    (void)state;
    static const uint32_t sides[] = {40, 40, 300, 17, 2100};
    use_stack(LAVAPIPE, 0);
    rw_context *context = make_context(RW_BACKEND_VULKAN);
    rw_recipe *recipe = make_recipe(EVERY_ASSET "size=1100");
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        attach_mask(recipe, sides[i], i);
        assert_layer_equals_cpu(context, recipe, (rw_region){900, 1030, 50, 75}, RW_LAYER_TERRAIN,
                                RW_PICTURE);
    }
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
}

/* A tile that is too large is run in bands, but those are as wide as it is. */
static void assert_rows_fit(rw_context *context, rw_recipe *recipe) {
    Settings settings;
    rw_error error;
    assert_ok(surveyed_settings(NULL, recipe, &settings, &error), &error);
    /* A tile this large would solve hundreds of provinces, for the same passes. */
    if (settings.water.drainage == DRAINAGE_WORLD) change_recipe(recipe, "drainage=frame");
    assert_ok(surveyed_settings(context, recipe, &settings, &error), &error);
    Frame frame = frame_allocate((rw_region){0, 0, 1, 1});
    Tiles tiles = {
        .region = {0, 0, 8192, 8192}, .outputs = frame.outputs, .output_count = frame.output_count};
    tiles.settings = &settings;
    Job job = gpu_tiles_job(context, &tiles);
    Plan plan = {0};
    plan_begin(&plan, job.world, true);
    plan_rectangle(&plan, &tiles, (rw_region){0, 0, tiles.width, 1});
    assert_int_equal(plan.status, RW_OK);
    if (flight_largest_buffer(&plan) > 128 << 20) {
        show_recipe(recipe);
        fail_test("a row needs %zu MiB", (size_t)flight_largest_buffer(&plan) >> 20);
    }
    plan_free(&plan);
    frame_release(&frame);
    rw_recipe_destroy(recipe);
}

static void a_row_of_every_layer_fits_the_guaranteed_buffer(void **state) {
    (void)state;
    use_stack(LAVAPIPE, WITH_CARD);
    rw_context *context = make_context(RW_BACKEND_VULKAN);
    for (size_t i = 0; rw_preset_at(i); i++) {
        for (int size = 128; size <= 8192; size *= 4) {
            assert_rows_fit(context, make_recipe("preset=%s size=%d", rw_preset_at(i)->name, size));
        }
    }
    for (uint64_t seed = 0; seed < 60; seed++) {
        assert_rows_fit(context, random_recipe(seed, seed % 2));
    }
    rw_context_destroy(context);
}

static uint32_t rows_of_pattern(const Job *job, size_t tile) {
    (void)tile;
    return (uint32_t)((const Pattern *)job->subject)->height;
}

static _Atomic uint32_t bands_planned;

static void plan_counted_rows(const Job *job, size_t tile, uint32_t first, uint32_t count,
                              Plan *plan) {
    bands_planned++;
    plan_pattern_rows(job->subject, tile, (int32_t)first, (int32_t)count, plan);
}

/* Each row asks for 4 MiB, so that 31 fit. */
static void only_the_first_tile_that_is_too_large_is_planned_twice(void **state) {
    (void)state;
    Gpu *gpu = open_gpu(LAVAPIPE, WITH_VALIDATION | WITH_CARD);
    Pattern pattern = {5, 9, 70, .channels = 2, .bytes = 4, .spare_row_words = 1 << 20};
    Job job = pattern_job(&pattern);
    GpuTask task = {&job, .count_rows = rows_of_pattern, .plan_rows = plan_counted_rows};
    rw_error error;
    assert_ok(gpu_run_task(gpu, &task, &error), &error);
    assert_true(pattern_arrived(&pattern));
    assert_int_equal(bands_planned, 1 + 5 * 3);
    gpu_destroy(gpu);
    assert_validation_silent();
}

static pthread_barrier_t meeting;

/* No tile is planned until three others are being planned too. */
static void plan_in_company(const Job *job, size_t tile, uint32_t first, uint32_t count,
                            Plan *plan) {
    (void)pthread_barrier_wait(&meeting);
    plan_pattern_rows(job->subject, tile, (int32_t)first, (int32_t)count, plan);
}

static void a_crew_plans_and_delivers_side_by_side(void **state) {
    (void)state;
    enum { THREADS = 4 };
    Accelerator *gpu = NULL;
    rw_error error;
    assert_ok(
        accelerator_create(open_gpu(LAVAPIPE, WITH_VALIDATION | WITH_CARD), THREADS, &gpu, &error),
        &error);
    assert_int_equal(pthread_barrier_init(&meeting, NULL, THREADS), 0);
    Pattern pattern = {(size_t)8 * THREADS, 130,        40,
                       .channels = 1,       .bytes = 2, .spare_words = 9000};
    Job job = pattern_job(&pattern);
    GpuTask task = {&job, gpu->crew, rows_of_pattern, .plan_rows = plan_in_company};
    assert_ok(gpu_run_task(gpu->device, &task, &error), &error);
    assert_true(pattern_arrived(&pattern));
    assert_int_equal(pthread_barrier_destroy(&meeting), 0);
    accelerator_destroy(gpu);
    assert_validation_silent();
}

static bool stop_halfway(double fraction, void *user) {
    *(double *)user = fraction;
    return fraction < 0.5;
}

static void a_cancelled_job_leaves_the_device_ready(void **state) {
    (void)state;
    Gpu *gpu = open_gpu(LAVAPIPE, WITH_VALIDATION);
    Pattern pattern = {20, 30, 4, .channels = 1, .bytes = 4};
    Job job = pattern_job(&pattern);
    double reached = 0;
    job.progress = stop_halfway;
    job.user = &reached;
    assert_int_equal(gpu_run(gpu, &job, NULL), RW_CANCELLED);
    assert_near(reached, 0.5, 0);
    assert_false(pattern_arrived(&pattern));
    run_pattern(gpu, pattern);
    gpu_destroy(gpu);
    assert_validation_silent();
}

static void *open_run_and_close(void *job) {
    rw_status status = RW_OK;
    for (int round = 0; round < 3 && status == RW_OK; round++) {
        Gpu *gpu = NULL;
        status = gpu_create(-1, false, &gpu, NULL);
        if (status == RW_OK) status = gpu_run(gpu, job, NULL);
        gpu_destroy(gpu);
    }
    return status == RW_OK ? job : NULL;
}

static void devices_in_several_threads_are_independent(void **state) {
    (void)state;
    enum { THREADS = 4 };
    use_stack(LAVAPIPE, 0);
    Pattern patterns[THREADS];
    Job jobs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        patterns[i] = (Pattern){9, 50 + i, 7, .channels = 1, .bytes = 4};
        jobs[i] = pattern_job(&patterns[i]);
        assert_int_equal(pthread_create(&threads[i], NULL, open_run_and_close, &jobs[i]), 0);
    }
    void *outcomes[THREADS];
    for (int i = 0; i < THREADS; i++) assert_int_equal(pthread_join(threads[i], &outcomes[i]), 0);
    for (int i = 0; i < THREADS; i++) assert_true(outcomes[i] && pattern_arrived(&patterns[i]));
}

/* Calls through one shared table would reach the wrong driver here. */
static void two_drivers_work_side_by_side(void **state) {
    (void)state;
    Gpu *first = open_gpu(LAVAPIPE, 0), *second = open_gpu(NULL, 0);
    assert_string_not_equal(gpu_describe(first).device.name, gpu_describe(second).device.name);
    Pattern pattern = {4, 33, 5, .channels = 2, .bytes = 4};
    run_pattern(first, pattern);
    run_pattern(second, pattern);
    gpu_destroy(second);
    run_pattern(first, pattern);
    gpu_destroy(first);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(validation_notices_a_missing_barrier),
        cmocka_unit_test(a_discrete_card_matches_the_cpu_in_silence),
        cmocka_unit_test(swiftshader_matches_the_cpu_in_silence),
        cmocka_unit_test(large_passes_on_lavapipe_match_the_cpu_in_silence),
        cmocka_unit_test(results_of_every_shape_arrive_whole),
        cmocka_unit_test(tiles_overlap_and_only_packed_bytes_come_back),
        cmocka_unit_test(costly_and_tall_passes_are_cut_into_bands),
        cmocka_unit_test(an_asset_is_uploaded_once),
        cmocka_unit_test(changed_assets_replace_the_old_ones),
        cmocka_unit_test(a_row_of_every_layer_fits_the_guaranteed_buffer),
        cmocka_unit_test(only_the_first_tile_that_is_too_large_is_planned_twice),
        cmocka_unit_test(a_crew_plans_and_delivers_side_by_side),
        cmocka_unit_test(a_cancelled_job_leaves_the_device_ready),
        cmocka_unit_test(devices_in_several_threads_are_independent),
        cmocka_unit_test(two_drivers_work_side_by_side),
    };
    const struct CMUnitTest across_submissions[] = {
        cmocka_unit_test(validation_notices_a_race_between_tiles),
    };
    if (count > 1) cmocka_set_test_filter(words[1]);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (checks_submissions()) failures += cmocka_run_group_tests(across_submissions, NULL, NULL);
    return failures;
}
