/* A context on the caller's device, which renders into the caller's buffer. */
#include "vulkan/game.h"

#include <stdlib.h>
#include <string.h>

#define RECIPE "spacing=97 octaves=3 warp=0.9 ridge=squared look=plain"

enum { BUFFER_BYTES = 1 << 20, LAYERS = 3, GAP = 3, BLANK = 0xa5 };

/* Two tiles wide. */
static const rw_region strip = {-7, 11, 4201, 5};

/* The validation layer joins those that are asked for. */
static Game *begin_game(int layers, size_t buffer_bytes) {
    static Game game;
    use_stack(LAVAPIPE, WITH_VALIDATION | layers);
    game_open(&game, buffer_bytes);
    return &game;
}

static void end_game(Game *game, rw_context *context, rw_recipe *recipe) {
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
    game_close(game);
    assert_validation_silent();
}

/* Samples of 4, 1 and 12 bytes. The second has gaps, and starts at an odd byte. */
static void lay_out(const Game *game, rw_region region, rw_vulkan_output outputs[LAYERS]) {
    static const rw_layer layers[] = {RW_LAYER_HEIGHT, RW_LAYER_HILLSHADE, RW_LAYER_NORMAL};
    VkDeviceSize offset = 0;
    for (size_t i = 0; i < LAYERS; i++) {
        rw_encoding encoding = i == 1 ? RW_PICTURE : RW_DATA;
        size_t tight = region.width * rw_sample_bytes(layers[i], encoding), gap = i == 1 ? GAP : 0;
        VkDeviceSize size = (tight + gap) * region.height - gap;
        outputs[i] = (rw_vulkan_output){layers[i], encoding, game->buffer.handle,
                                        offset,    size,     gap ? tight + gap : 0};
        offset += size + GAP;
    }
}

static void assert_buffer_holds(const Game *game, const rw_recipe *recipe, rw_region region) {
    rw_vulkan_output outputs[LAYERS];
    lay_out(game, region, outputs);
    uint8_t *expected = memset(allocate(game->buffer.size, 1), BLANK, game->buffer.size);
    rw_context *cpu = make_context(RW_BACKEND_CPU);
    for (const rw_vulkan_output *output = outputs; output < outputs + LAYERS; output++) {
        uint8_t *samples = render_layer(cpu, recipe, region, output->layer, output->encoding);
        size_t tight = region.width * rw_sample_bytes(output->layer, output->encoding);
        for (size_t row = 0; row < region.height; row++) {
            memcpy(expected + output->offset +
                       row * (output->row_bytes ? output->row_bytes : tight),
                   samples + row * tight, tight);
        }
        free(samples);
    }
    assert_int_equal(memcmp(game->buffer.mapped, expected, game->buffer.size), 0);
    rw_context_destroy(cpu);
    free(expected);
}

/* The fill before has no barrier of the game's after it. Returns what it took. */
static rw_vulkan_counts assert_renders(Game *game, rw_context *context, const rw_recipe *recipe,
                                       rw_region region, const rw_vulkan_surface *surface) {
    rw_vulkan_output outputs[LAYERS];
    lay_out(game, region, outputs);
    rw_vulkan_counts before = rw_vulkan_count(context);
    game_fill(game, BLANK);
    rw_error error;
    assert_ok(surface ? rw_vulkan_surface_render(context, surface, recipe, outputs, LAYERS, &error)
                      : rw_vulkan_render(context, recipe, region, outputs, LAYERS, &error),
              &error);
    assert_buffer_holds(game, recipe, region);
    rw_vulkan_counts after = rw_vulkan_count(context);
    return (rw_vulkan_counts){.dispatches = after.dispatches - before.dispatches,
                              .bytes_uploaded = after.bytes_uploaded - before.bytes_uploaded,
                              .bytes_read_back = after.bytes_read_back - before.bytes_read_back};
}

static void samples_reach_the_buffer_and_are_not_read_back(void **state) {
    (void)state;
    Game *game = begin_game(WITH_CARD, BUFFER_BYTES);
    rw_context *context = game_context(game, RW_BACKEND_VULKAN, 2);
    rw_recipe *recipe = make_recipe(RECIPE);
    (void)assert_renders(game, context, recipe, strip, NULL);
    rw_vulkan_counts counts = assert_renders(game, context, recipe, strip, NULL);
    assert_true(counts.dispatches > 0);
    assert_int_equal(counts.bytes_read_back, 0);
    assert_int_equal(game->locks, rw_vulkan_count(context).submissions);
    assert_int_equal(the_card()->copy_engine_submissions, 0);
    assert_int_equal(the_card()->idle_waits, 0);
    end_game(game, context, recipe);
}

static void what_the_host_computes_is_uploaded(void **state) {
    (void)state;
    static const rw_backend backends[] = {RW_BACKEND_AUTO, RW_BACKEND_CPU, RW_BACKEND_REFERENCE};
    Game *game = begin_game(0, BUFFER_BYTES);
    rw_recipe *recipe = make_recipe(RECIPE);
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        rw_context *context = game_context(game, backends[i], 2);
        rw_vulkan_surface *surface = NULL;
        rw_error error;
        assert_ok(rw_vulkan_surface_create(context, recipe, strip, &surface, &error), &error);
        (void)assert_renders(game, context, recipe, strip, NULL);
        (void)assert_renders(game, context, recipe, strip, surface);
        assert_int_equal(rw_vulkan_count(context).dispatches, 0);
        rw_vulkan_surface_destroy(surface);
        rw_context_destroy(context);
    }
    end_game(game, NULL, recipe);
}

static void a_surface_is_shaded_where_it_lies(void **state) {
    (void)state;
    Game *game = begin_game(WITH_CARD, BUFFER_BYTES);
    rw_context *context = game_context(game, RW_BACKEND_VULKAN, 2);
    rw_recipe *recipe = make_recipe(RECIPE);
    rw_region region = {-7, 11, 150, 130};
    (void)assert_renders(game, context, recipe, region, NULL);
    rw_vulkan_counts fresh = assert_renders(game, context, recipe, region, NULL);
    uint64_t read_back = rw_vulkan_count(context).bytes_read_back;
    rw_vulkan_surface *surface = NULL;
    rw_error error;
    assert_ok(rw_vulkan_surface_create(context, recipe, region, &surface, &error), &error);
    change_recipe(recipe, "light=10,20");
    rw_vulkan_counts kept = assert_renders(game, context, recipe, region, surface);
    assert_true(kept.dispatches > 0 && kept.dispatches < fresh.dispatches);
    assert_true(kept.bytes_uploaded < (uint64_t)region.width * region.height);
    assert_int_equal(rw_vulkan_count(context).bytes_read_back, read_back);
    rw_vulkan_surface_destroy(surface);
    end_game(game, context, recipe);
}

/* The cache is filled for the first, and passed by for the second. */
static void erosion_reads_nothing_back_either(void **state) {
    (void)state;
    Game *game = begin_game(WITH_CARD, BUFFER_BYTES);
    rw_context *context = game_context(game, RW_BACKEND_VULKAN, 2);
    rw_recipe *recipe =
        make_recipe(RECIPE " erosion=0.8 erosion-scale=48 erosion-levels=1 drainage=local");
    (void)assert_renders(game, context, recipe, (rw_region){900, 900, 9, 9}, NULL);
    size_t cached = rw_context_cache(context, RW_CACHE_GROUND).bytes;
    assert_int_equal(
        assert_renders(game, context, recipe, (rw_region){0, 0, 9, 9}, NULL).bytes_read_back, 0);
    assert_true(rw_context_cache(context, RW_CACHE_GROUND).bytes > cached);
    cached = rw_context_cache(context, RW_CACHE_GROUND).bytes;
    assert_int_equal(
        assert_renders(game, context, recipe, (rw_region){0, 0, 100, 100}, NULL).bytes_read_back,
        0);
    assert_int_equal(rw_context_cache(context, RW_CACHE_GROUND).bytes, cached);
    end_game(game, context, recipe);
}

static void alpine_at_4096_takes_few_dispatches_on_the_least_card(void **state) {
    (void)state;
    enum { SIDE = 4096, BYTES = SIDE * SIDE * 4, MOST_DISPATCHES = 2000 };
    Game *game = begin_game(WITH_CARD, BYTES);
    rw_context *context = game_context(game, RW_BACKEND_VULKAN, 8);
    make_idle(context);
    rw_recipe *recipe = make_recipe("preset=alpine size=%d", SIDE);
    rw_region whole = rw_recipe_region(recipe);
    rw_vulkan_output output = {RW_LAYER_HEIGHT, RW_DATA, game->buffer.handle, .size = BYTES};
    rw_error error;
    assert_ok(rw_vulkan_render(context, recipe, whole, &output, 1, &error), &error);
    assert_int_equal(rw_vulkan_count(context).dispatches, the_card()->dispatches);
    assert_int_equal(rw_vulkan_count(context).barriers, the_card()->barriers);
    assert_in_range(the_card()->dispatches, 1, MOST_DISPATCHES);
    the_card()->dispatches = 0;
    free(render_heights(context, recipe));
    assert_in_range(the_card()->dispatches, 1, MOST_DISPATCHES);
    end_game(game, context, recipe);
}

/* Its surface is lost with the GPU's work, and the device still takes uploads. */
static void auto_goes_on_with_the_cpu_when_the_device_is_full(void **state) {
    (void)state;
    rw_region region = {0, 0, 240, 240};
    Game *game = begin_game(WITH_CARD, BUFFER_BYTES);
    rw_context *context = game_context(game, RW_BACKEND_AUTO, 1);
    rw_recipe *recipe = make_recipe(RECIPE " octaves=16 warp-levels=2");
    rw_vulkan_surface *surface = NULL;
    rw_error error;
    uint32_t dispatches = the_card()->dispatches;
    assert_ok(rw_vulkan_surface_create(context, recipe, region, &surface, &error), &error);
    assert_true(the_card()->dispatches > dispatches);
    the_card()->failing_allocation = the_card()->allocations + 1;
    the_card()->failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    (void)assert_renders(game, context, recipe, region, surface);
    assert_int_equal(rw_context_describe(context).backend, RW_BACKEND_CPU);
    assert_non_null(strstr(rw_context_describe(context).notice, "out of device memory"));
    rw_vulkan_surface_destroy(surface);
    end_game(game, context, recipe);
}

/* Returns false once the call to fail lies past the last. */
static bool fail_one_call(Game *game, const rw_recipe *recipe, uint32_t call) {
    the_card()->failing_call = the_card()->calls + call;
    the_card()->failure = VK_ERROR_OUT_OF_HOST_MEMORY;
    rw_context_options options = {RW_BACKEND_CPU, .threads = 1};
    rw_vulkan_output outputs[LAYERS];
    lay_out(game, strip, outputs);
    memset(game->buffer.mapped, BLANK, game->buffer.size);
    rw_context *context = NULL;
    rw_status status = rw_vulkan_context_create(&game->lent, &options, &context, NULL);
    if (status == RW_OK) status = rw_vulkan_render(context, recipe, strip, outputs, LAYERS, NULL);
    if (status == RW_OK) assert_buffer_holds(game, recipe, strip);
    if (status != RW_OK) assert_int_equal(status, RW_NO_MEMORY);
    rw_context_destroy(context);
    return the_card()->calls >= the_card()->failing_call;
}

static void any_failed_call_leaves_the_device_as_it_was(void **state) {
    (void)state;
    Game *game = begin_game(WITH_CARD, BUFFER_BYTES);
    rw_recipe *recipe = make_recipe(RECIPE);
    uint32_t call = 1;
    while (fail_one_call(game, recipe, call)) call++;
    assert_true(call > 10);
    the_card()->failing_call = 0;
    end_game(game, NULL, recipe);
}

static void assert_refused(rw_status status, const rw_error *error, const char *phrase) {
    assert_int_equal(status, RW_INVALID);
    assert_says(error->message, phrase);
}

static void mistakes_are_refused_by_name(void **state) {
    (void)state;
    Game game;
    use_stack(LAVAPIPE, WITH_CARD);
    game_open(&game, BUFFER_BYTES);
    rw_context *context = NULL;
    rw_error error;
    rw_vulkan_device wrong[] = {game.lent, game.lent, game.lent, game.lent};
    wrong[0].queue = VK_NULL_HANDLE;
    wrong[1].unlock_queue = NULL;
    wrong[2].queue_family = 1;
    wrong[3].queue_family = 99;
    const char *phrases[] = {"all four handles", "or neither", "family 1 that", "family 99 that"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(rw_vulkan_context_create(&wrong[i], NULL, &context, &error), &error,
                       phrases[i]);

    context = game_context(&game, RW_BACKEND_CPU, 1);
    rw_context *plain = make_context(RW_BACKEND_CPU);
    rw_recipe *recipe = make_recipe(RECIPE);
    rw_vulkan_output outputs[LAYERS];
    lay_out(&game, strip, outputs);
    assert_refused(rw_vulkan_render(plain, recipe, strip, outputs, 1, &error), &error,
                   "rw_vulkan_context_create");
    assert_refused(rw_vulkan_render(context, recipe, strip, outputs, 0, &error), &error, "1 to 32");
    outputs[1].size--;
    assert_refused(rw_vulkan_render(context, recipe, strip, outputs, 2, &error), &error,
                   "hillshade has a size of 21016 bytes, and needs 21017");
    outputs[0].buffer = VK_NULL_HANDLE;
    assert_refused(rw_vulkan_render(context, recipe, strip, outputs, 1, &error), &error,
                   "no buffer");

    rw_vulkan_surface *surface = NULL;
    assert_ok(rw_vulkan_surface_create(context, recipe, strip, &surface, &error), &error);
    assert_refused(rw_vulkan_surface_render(plain, surface, recipe, outputs + 2, 1, &error), &error,
                   "another context");
    change_recipe(recipe, "seed=99");
    assert_refused(rw_vulkan_surface_render(context, surface, recipe, outputs + 2, 1, &error),
                   &error, "another shape");
    rw_vulkan_surface_destroy(surface);
    rw_recipe_destroy(recipe);
    rw_context_destroy(plain);
    rw_context_destroy(context);
    game_close(&game);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_reach_the_buffer_and_are_not_read_back),
        cmocka_unit_test(what_the_host_computes_is_uploaded),
        cmocka_unit_test(a_surface_is_shaded_where_it_lies),
        cmocka_unit_test(erosion_reads_nothing_back_either),
        cmocka_unit_test(alpine_at_4096_takes_few_dispatches_on_the_least_card),
        cmocka_unit_test(auto_goes_on_with_the_cpu_when_the_device_is_full),
        cmocka_unit_test(any_failed_call_leaves_the_device_as_it_was),
        cmocka_unit_test(mistakes_are_refused_by_name),
    };
    if (count > 1) cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
