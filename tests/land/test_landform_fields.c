/* What every landform owes as a source: true bounds, a true gradient, and no steps. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

static const char *const landforms[] = {
    "source=volcano",
    "source=volcano volcano-crater=0.6 volcano-crater-depth=1 volcano-gullies=1 volcano-vents=12",
    "source=volcano volcano-crater=0.01 volcano-crater-depth=0 volcano-gullies=0",
    "source=crater",
    "source=crater crater-collapse=0.3 crater-age=1",
    "source=craters scale=500 crater-sizes=3 crater-density=1",
    "source=craters scale=500 crater-sizes=1 crater-density=1 crater-collapse=0",
    "source=dunes scale=900 dune-sinuosity=1 dune-levels=2 dune-wind=40",
    "source=dunes scale=900 dune-cover=0.4 dune-levels=1"};

static const char *const places[] = {"seed=5", "origin=1e9,-1e9 warp=0.2 detail=10 octaves=2",
                                     "seamless=true size=96x64 warp=0.2"};

static rw_recipe *placed_landform(size_t index) {
    return make_recipe("size=96 extent=4096 height=100 base=-30 %s %s",
                       landforms[index / COUNT_OF(places)], places[index % COUNT_OF(places)]);
}

enum { CASES = COUNT_OF(landforms) * COUNT_OF(places), POINTS = 2000 };

/* Heights are held to the bounds, so ground that passed them would lie level on one. */
static void only_bare_ground_touches_the_default_range(void **state) {
    for (size_t index = 0; index < CASES; index++) {
        rw_recipe *recipe = placed_landform(index);
        rw_region region = rw_recipe_region(recipe);
        float *heights = render_heights(*state, recipe);
        double low = recipe_number(recipe, "range", 0), high = recipe_number(recipe, "range", 1);
        for (size_t at = 0; at < (size_t)region.width * region.height; at++) {
            if (heights[at] != -30) assert_between(heights[at], low + 1e-6, high - 1e-6);
        }
        free(heights);
        rw_recipe_destroy(recipe);
    }
}

/* Now and then a pair of points straddles a brink, where the gradient jumps. */
static void the_gradient_matches_differences(void **state) {
    for (size_t index = 0; index < CASES; index++) {
        rw_recipe *recipe = placed_landform(index);
        /* Small beside the finest relief, and large beside the rounding of positions. */
        double step = rw_recipe_uses(recipe, "frame") ? 0.03125 : 0.125;
        Random random = {index};
        static rw_point points[POINTS][5];
        static rw_sample samples[POINTS][5];
        for (size_t i = 0; i < POINTS; i++) {
            double x = recipe_number(recipe, "origin", 0) + random_below(&random, 4096);
            double y = recipe_number(recipe, "origin", 1) + random_below(&random, 4096);
            for (int k = 0; k < 5; k++) {
                points[i][k] =
                    (rw_point){x + step * ((k == 1) - (k == 2)), y + step * ((k == 3) - (k == 4))};
            }
        }
        sample_points(*state, recipe, (const rw_point *)points, (size_t)5 * POINTS,
                      (rw_sample *)samples);
        int wrong = 0, sloping = 0;
        for (size_t i = 0; i < POINTS; i++) {
            const rw_sample *at = samples[i];
            double east = (at[1].height - at[2].height) / (2 * step);
            double south = (at[3].height - at[4].height) / (2 * step);
            double slope = hypot(east, south);
            wrong += hypot(at->gradient[0] - east, at->gradient[1] - south) > 0.001 + 0.01 * slope;
            sloping += slope > 0.005;
        }
        assert_between(sloping, POINTS * 0.15, POINTS);
        assert_between(wrong, 0, POINTS * 0.005);
        rw_recipe_destroy(recipe);
    }
}

/* Along a slanting line that crosses many cells, and the seam. A slip face of 8 cm may hide
   between two points. */
static void no_step_is_larger_than_the_gradient_explains(void **state) {
    enum { STEPS = 96000 };
    static rw_point points[STEPS];
    static rw_sample samples[STEPS];
    for (size_t index = 0; index < CASES; index++) {
        rw_recipe *recipe = placed_landform(index);
        rw_point start = {recipe_number(recipe, "origin", 0) - 1900,
                          recipe_number(recipe, "origin", 1) - 950};
        for (int i = 0; i < STEPS; i++)
            points[i] = (rw_point){start.x + 0.1 * i, start.y + 0.075 * i};
        sample_points(*state, recipe, points, STEPS, samples);
        for (int i = 1; i < STEPS; i++) {
            const float *before = samples[i - 1].gradient, *after = samples[i].gradient;
            double steepest = fmaxf(hypotf(before[0], before[1]), hypotf(after[0], after[1]));
            assert_near(samples[i].height, samples[i - 1].height, 0.15 * steepest + 0.085);
        }
        rw_recipe_destroy(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_bare_ground_touches_the_default_range),
        cmocka_unit_test(the_gradient_matches_differences),
        cmocka_unit_test(no_step_is_larger_than_the_gradient_explains),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
