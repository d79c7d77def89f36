/* Ridge, mask, island, terraces, bump and input, against formulas worked out here in double. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 64, COUNT = WIDTH * HEIGHT, SPACING = 20 };

typedef struct Pair {
    rw_recipe *recipe;
    float *before, *after;
} Pair;

/* The heights of one landscape, without and with a change. */
static Pair render_pair(rw_context *context, const char *common, const char *change) {
    Pair pair = {make_recipe("size=%dx%d spacing=%d origin=-300,500 scale=600 warp=0.3 %s", WIDTH,
                             HEIGHT, SPACING, common),
                 NULL, NULL};
    pair.before = render_heights(context, pair.recipe);
    change_recipe(pair.recipe, "%s", change);
    pair.after = render_heights(context, pair.recipe);
    return pair;
}

static void release_pair(Pair *pair) {
    rw_recipe_destroy(pair->recipe);
    free(pair->before);
    free(pair->after);
}

static void attach(rw_recipe *recipe, const char *key, rw_raster raster) {
    rw_error error;
    assert_ok(rw_recipe_attach_raster(recipe, key, "test", &raster, &error), &error);
}

static void the_ridge_acts_once_on_the_sum_before_base_and_height(void **state) {
    static const char *const sources[] = {"height=1", "height=1 source=diamond-square"};
    for (int i = 0; i < 4; i++) {
        Pair pair = render_pair(*state, sources[i / 2],
                                i % 2 ? "ridge=squared base=-70 height=450"
                                      : "ridge=abs base=-70 height=450");
        for (size_t at = 0; at < COUNT; at++) {
            assert_near(pair.after[at], -70 + 450 * pow(1 - fabsf(pair.before[at]), 1 + i % 2),
                        1e-3);
        }
        release_pair(&pair);
    }
}

static void a_mask_scales_the_relief_above_base(void **state) {
    float *mask = allocate(COUNT, sizeof *mask);
    Random random = {1};
    for (size_t at = 0; at < COUNT; at++) mask[at] = (float)random_below(&random, 5) / 4;
    Pair pair = render_pair(*state, "base=120", "");
    attach(pair.recipe, "mask", (rw_raster){mask, WIDTH, HEIGHT, false, 0});
    float *masked = render_heights(*state, pair.recipe);
    for (size_t at = 0; at < COUNT; at++) {
        assert_near(masked[at], 120 + (pair.before[at] - 120.0) * mask[at], 1e-3);
        if (mask[at] == 0) assert_true(masked[at] == 120);
    }
    free(masked);
    free(mask);
    release_pair(&pair);
}

static void a_faded_island_sinks_toward_the_ellipse_in_its_frame(void **state) {
    for (int tenths = 5; tenths <= 10; tenths += 5) {
        Pair pair = render_pair(*state, "base=900 sea-level=30 island-depth=80 island-mode=fade",
                                tenths == 10 ? "island=1" : "island=0.5");
        size_t between = 0;
        for (int at = 0; at < COUNT; at++) {
            int row = at / WIDTH;
            double radius = hypot(2.0 * (at % WIDTH) / WIDTH - 1, 2.0 * row / HEIGHT - 1);
            double kept = (pair.after[at] + 50.0) / (pair.before[at] + 50.0);
            double least = 1 - tenths / 10.0;
            assert_between(kept, least - 1e-5, 1 + 1e-5);
            if (radius >= 1.02) assert_near(kept, least, 1e-5);
            if (radius < 0.05) assert_near(kept, 1, 0.01);
            between += kept > least + 0.05 && kept < 0.95;
        }
        assert_true(between > COUNT / 10);
        release_pair(&pair);
    }
}

static double quintic(double t) {
    return 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
}

static void terraces_pull_heights_toward_whole_steps(void **state) {
    static const char *const changes[] = {"terraces=60 terrace-sharpness=0",
                                          "terraces=60 terrace-sharpness=0.5",
                                          "terraces=60 terrace-sharpness=1"};
    for (int halves = 0; halves <= 2; halves++) {
        Pair pair = render_pair(*state, "base=-20", changes[halves]);
        size_t on_treads = 0;
        for (size_t at = 0; at < COUNT; at++) {
            double tread = floor(pair.before[at] / 60.0);
            double sharp = 60 * (tread + quintic(quintic(pair.before[at] / 60.0 - tread)));
            assert_near(pair.after[at], pair.before[at] + (sharp - pair.before[at]) * halves / 2,
                        2e-3);
            on_treads += fabs(remainder(pair.after[at], 60)) < 1;
        }
        assert_true(halves == 2 ? on_treads > COUNT / 2 : on_treads < COUNT / 8);
        release_pair(&pair);
    }
}

static void a_bump_moves_points_along_its_radius(void **state) {
    for (int sign = -1; sign <= 1; sign += 2) {
        double strength = 0.7 * sign;
        rw_recipe *recipe = make_recipe("size=%dx%d spacing=%d scale=600 bump=900,610,500,%g",
                                        WIDTH, HEIGHT, SPACING, strength);
        float *moved = render_data(*state, recipe, rw_recipe_region(recipe), RW_LAYER_DISPLACEMENT);
        float *detj = render_data(*state, recipe, rw_recipe_region(recipe), RW_LAYER_DETJ);
        for (int at = 0; at < COUNT; at++) {
            int row = at / WIDTH;
            double x = at % WIDTH * SPACING - 900.0;
            double y = row * SPACING - 610.0;
            double square = (x * x + y * y) / (500 * 500);
            double inside = fmax(1 - square, 0);
            /* r goes to r * around, so an area grows by around * d(r * around)/dr. */
            double around = 1 - strength * inside * inside;
            double outward = around + 4 * strength * inside * square;
            assert_near(moved[2 * at], (around - 1) * x / 600, 1e-6);
            assert_near(moved[2 * at + 1], (around - 1) * y / 600, 1e-6);
            assert_near(detj[at], around * outward, 1e-5);
        }
        free(moved);
        free(detj);
        rw_recipe_destroy(recipe);
    }
}

static void an_input_returns_its_own_heights_at_its_own_size(void **state) {
    float *samples = allocate(COUNT, sizeof *samples);
    Random random = {2};
    for (size_t at = 0; at < COUNT; at++) samples[at] = (float)random_between(&random, -400, 8800);
    static const double spacings[] = {0, 30, 0.1, 92.66};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        rw_recipe *recipe = make_recipe("source=file");
        attach(recipe, "input", (rw_raster){samples, WIDTH - 3, HEIGHT - 5, true, spacings[i]});
        assert_int_equal(rw_recipe_region(recipe).width, WIDTH - 3);
        assert_int_equal(rw_recipe_region(recipe).height, HEIGHT - 5);
        float *heights = render_heights(*state, recipe);
        assert_memory_equal(heights, samples, sizeof *samples * (WIDTH - 3) * (HEIGHT - 5));
        free(heights);
        rw_recipe_destroy(recipe);
    }
    free(samples);
}

static double tilted_bowl(double x, double y) {
    return 100 + 30 * x + 20 * y + 0.5 * x * x - 0.25 * x * y;
}

static void an_enlarged_input_follows_a_quadratic_exactly(void **state) {
    float samples[16 * 12];
    for (int y = 0; y < 12; y++) {
        for (int x = 0; x < 16; x++) samples[y * 16 + x] = (float)tilted_bowl(x, y);
    }
    rw_recipe *recipe = make_recipe("source=file size=80");
    attach(recipe, "input", (rw_raster){samples, 16, 12, true, 10});
    float *heights = render_heights(*state, recipe);
    for (int y = 5; y <= 50; y++) {
        for (int x = 5; x <= 70; x++) {
            assert_near(heights[y * 80 + x], tilted_bowl(x / 5.0, y / 5.0), 1e-3);
        }
    }
    free(heights);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ridge_acts_once_on_the_sum_before_base_and_height),
        cmocka_unit_test(a_mask_scales_the_relief_above_base),
        cmocka_unit_test(a_faded_island_sinks_toward_the_ellipse_in_its_frame),
        cmocka_unit_test(terraces_pull_heights_toward_whole_steps),
        cmocka_unit_test(a_bump_moves_points_along_its_radius),
        cmocka_unit_test(an_input_returns_its_own_heights_at_its_own_size),
        cmocka_unit_test(an_enlarged_input_follows_a_quadratic_exactly),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
