/* Solved provinces give the same samples in any window, in any order and after a stop. */
#include "support/waters.h"

#include <stdlib.h>

static void windows_equal_the_whole_with_a_cold_or_a_warm_cache(void **state) {
    for (size_t index = 0; index < COUNT_OF(terrains); index++) {
        rw_recipe *recipe = make_recipe("%s", terrains[index]);
        Frame whole = render_frame(*state, recipe, (rw_region){-20, -20, 150, 130});
        rw_context *cold = make_cpu_context(RW_SIMD_AUTO, 3);
        const rw_region windows[] = {
            {70, 60, 60, 50}, {-20, 31, 150, 3}, {-9, -20, 41, 67}, {70, 60, 1, 1}};
        for (size_t i = 0; i < COUNT_OF(windows); i++) {
            Frame part = render_frame(cold, recipe, windows[i]);
            assert_true(frame_matches(&part, &whole));
            frame_release(&part);
        }
        rw_context_destroy(cold);
        frame_release(&whole);
        rw_recipe_destroy(recipe);
    }
}

/* Each change would go unseen if the cache took the recipe for the one before. */
static void a_warm_cache_follows_the_recipe(void **state) {
    static const char *const changes[] = {"seed=9",         "rivers=0.9",    "sea-level=400",
                                          "drainage=frame", "origin=3000,0", "seamless=true",
                                          "extent=7000"};
    rw_recipe *recipe = make_recipe(WORLD "size=64 extent=8192");
    free(render_heights(*state, recipe));
    for (size_t index = 0; index < COUNT_OF(changes); index++) {
        change_recipe(recipe, "%s", changes[index]);
        rw_context *cold = make_context(RW_BACKEND_CPU);
        float *first = render_heights(cold, recipe), *again = render_heights(*state, recipe);
        assert_memory_equal(first, again, sizeof(float[64][64]));
        free(first);
        free(again);
        rw_context_destroy(cold);
    }
    rw_recipe_destroy(recipe);
}

static void sea_flat_and_tiny_frames_equal_the_reference(void **state) {
    static const char *const changes[] = {"base=-5000",
                                          "height=1e-3",
                                          "height=1e-3 base=0",
                                          "extent=1",
                                          "extent=200 seamless=true",
                                          "extent=600 seamless=true",
                                          "size=6x12 extent=280 seamless=true base=1100",
                                          "size=12x6 extent=560 seamless=true base=1100",
                                          "extent=1600 seamless=true height=1e-3"};
    rw_context *reference = make_context(RW_BACKEND_REFERENCE);
    for (size_t index = 0; index < 2 * COUNT_OF(changes); index++) {
        rw_recipe *recipe =
            make_recipe(WORLD "size=6 extent=1500 erosion-levels=0 rivers=1 drainage=%s %s",
                        index % 2 ? "frame" : "world", changes[index / 2]);
        Frame fast = render_frame(*state, recipe, rw_recipe_region(recipe));
        Frame plain = render_frame(reference, recipe, rw_recipe_region(recipe));
        assert_true(frame_matches(&fast, &plain));
        assert_between(measure_image(*state, recipe).height_max, -6000, 2000);
        frame_release(&fast);
        frame_release(&plain);
        rw_recipe_destroy(recipe);
    }
    rw_context_destroy(reference);
}

static bool stop_at_the_third(double fraction, void *calls) {
    assert_true(fraction == 0);
    return ++*(int *)calls < 3;
}

static void a_solve_can_be_cancelled_and_done_again(void **state) {
    rw_recipe *recipe = make_recipe(WORLD "size=16 extent=2048 seed=77");
    float *expected = render_heights(*state, recipe), heights[16 * 16];
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, heights, 0};
    const rw_backend backends[] = {RW_BACKEND_CPU, RW_BACKEND_REFERENCE};
    for (size_t index = 0; index < COUNT_OF(backends); index++) {
        rw_context *context = make_context(backends[index]);
        rw_waters *waters;
        int calls = 0;
        rw_context_set_progress(context, stop_at_the_third, &calls);
        assert_int_equal(rw_waters_create(context, recipe, rw_recipe_region(recipe), &waters, NULL),
                         RW_CANCELLED);
        assert_int_equal(rw_render(context, recipe, rw_recipe_region(recipe), &output, 1, NULL),
                         RW_CANCELLED);
        assert_int_equal(calls, 4);
        rw_context_set_progress(context, NULL, NULL);
        assert_int_equal(rw_render(context, recipe, rw_recipe_region(recipe), &output, 1, NULL),
                         RW_OK);
        assert_memory_equal(heights, expected, sizeof heights);
        rw_context_destroy(context);
    }
    free(expected);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_equal_the_whole_with_a_cold_or_a_warm_cache),
        cmocka_unit_test(a_warm_cache_follows_the_recipe),
        cmocka_unit_test(sea_flat_and_tiny_frames_equal_the_reference),
        cmocka_unit_test(a_solve_can_be_cancelled_and_done_again),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
