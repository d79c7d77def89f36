/* Bounds, against the samples of a render. */
#include "support/support.h"

#include "model/land/sag.h"
#include "recipe/settings.h"
#include "ridgewarp_game.h"

#include <math.h>
#include <stdlib.h>

static rw_bounds bounds_of(rw_context *context, const rw_recipe *recipe, rw_region region,
                           double tolerance) {
    rw_bounds bounds;
    rw_error error;
    assert_ok(rw_height_bounds(context, recipe, region, tolerance, &bounds, &error), &error);
    return bounds;
}

/* Returns how many of the answers were not the exact ones, and so cannot have come from a render.
 */
static int check_bounds(rw_context *context, const rw_recipe *recipe, rw_region region) {
    float *heights = render_data(context, recipe, region, RW_LAYER_HEIGHT);
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < (size_t)region.width * region.height; i++) {
        low = fmin(low, heights[i]);
        high = fmax(high, heights[i]);
    }
    free(heights);
    const double tolerances[] = {0, 0.02 * (high - low), 0.3 * (high - low), INFINITY};
    int inexact = 0;
    for (size_t i = 0; i < COUNT_OF(tolerances); i++) {
        rw_bounds bounds = bounds_of(context, recipe, region, tolerances[i]);
        assert_between(low - bounds.low, 0, tolerances[i]);
        assert_between(bounds.high - high, 0, tolerances[i]);
        inexact += bounds.low != low || bounds.high != high;
    }
    return inexact;
}

static rw_region random_region(Random *random, uint32_t most) {
    return (rw_region){(int32_t)random_below(random, 200) - 100,
                       (int32_t)random_below(random, 200) - 100, 1 + random_below(random, most),
                       1 + random_below(random, most)};
}

static void bounds_hold_every_sample_of_random_recipes(void **state) {
    Random random = {1};
    for (uint64_t seed = 0; seed < 80; seed++) {
        bool eroded = seed % 16 < 2;
        rw_recipe *recipe =
            seed % 4 == 1 ? random_stack(seed, eroded) : random_recipe(seed, eroded);
        (void)check_bounds(*state, recipe, random_region(&random, eroded ? 20 : 90));
        rw_recipe_destroy(recipe);
    }
}

static rw_recipe *smooth_recipe(Random *random) {
    static const char *const noises[] = {"gradient", "simplex", "value"};
    static const char *const ridges[] = {"off", "off", "abs", "squared"};
    uint32_t seed = random_below(random, 1000);
    rw_recipe *recipe = make_recipe(
        "source=noise seed=%u scale=1000 noise=%s ridge=%s warp-mode=%s origin=%g,-77.7", seed,
        noises[seed % 3], ridges[seed / 3 % 4], seed / 12 % 2 ? "chain" : "nested",
        seed % 5 ? 0.1 : 1e9);
    change_recipe(recipe, "spacing=%g", exp(random_between(random, -3, 1.5)));
    change_recipe(recipe, "octaves=%u", 1 + random_below(random, 9));
    change_recipe(recipe, "gain=%g", random_between(random, 0.2, 0.6));
    change_recipe(recipe, "base=%g", random_between(random, -9000, 9000));
    change_recipe(recipe, "warp-levels=%u", random_below(random, 3));
    change_recipe(recipe, "warp=%g", random_between(random, 0, 0.6));
    if (seed % 7 == 0) change_recipe(recipe, "stretch=3 rotation=%u", seed % 180);
    if (seed % 11 == 0) change_recipe(recipe, "terraces=3 terrace-dip=%u", seed % 2 * 4);
    return recipe;
}

static void smooth_noise_is_bounded_without_rendering_it(void **state) {
    enum { RECIPES = 150 };
    Random random = {2};
    int inexact = 0;
    for (int i = 0; i < RECIPES; i++) {
        rw_recipe *recipe = smooth_recipe(&random);
        rw_region region = random_region(&random, i % 2 ? 70 : 400);
        if (i % 30 == 0) region.width += 2048;
        inexact += check_bounds(*state, recipe, region);
        rw_recipe_destroy(recipe);
    }
    assert_in_range(inexact, 3 * RECIPES / 2, 3 * RECIPES);
}

/* The largest share of its proven sag by which a source departs from the blend of its corners. */
static double used_sag(rw_context *context, const char *words) {
    enum { SQUARES = 200, CELLS = 4, SIDE = SQUARES * CELLS + 1 };
    rw_recipe *recipe = make_recipe("source=noise scale=32 spacing=1 height=1 base=0 %s", words);
    const Settings *settings = recipe_settings(recipe);
    assert_true(has_known_sag(&settings->world, &settings->land));
    float *values = render_data(context, recipe, (rw_region){0, 0, SIDE, SIDE}, RW_LAYER_HEIGHT);
    double most = 0;
    for (int square = 0; square < SQUARES * SQUARES; square++) {
        const float *at = values + (square / SQUARES * SIDE + square % SQUARES) * CELLS;
        double blend = (at[0] + at[CELLS] + at[CELLS * SIDE] + at[CELLS * SIDE + CELLS]) / 4;
        most = fmax(most, fabs(at[CELLS / 2 * (SIDE + 1)] - blend));
    }
    double share = most / source_sag(&settings->world, &settings->land, CELLS, SIDE);
    free(values);
    rw_recipe_destroy(recipe);
    return share;
}

static void each_noise_bends_nearly_as_much_as_is_proved(void **state) {
    assert_between(used_sag(*state, "octaves=1 warp=0 noise=gradient"), 0.4, 1);
    assert_between(used_sag(*state, "octaves=1 warp=0 noise=simplex"), 0.4, 1);
    assert_between(used_sag(*state, "octaves=1 warp=0 noise=value"), 0.4, 1);
    assert_between(used_sag(*state, "octaves=1 warp=0.3 warp-octaves=1 warp-levels=1"), 0.15, 1);
}

static bool note_progress(double fraction, void *user) {
    double *last = user;
    assert_between(fraction, *last, 1);
    *last = fraction;
    return true;
}

static void the_reference_agrees_and_progress_only_rises(void **state) {
    rw_recipe *recipe = make_recipe("source=noise spacing=1 octaves=4 warp=0.3");
    rw_context *reference = make_context(RW_BACKEND_REFERENCE);
    double last = 0;
    rw_context_set_progress(reference, note_progress, &last);
    const rw_region region = {-5, 9, 2100, 9};
    rw_bounds fast = bounds_of(*state, recipe, region, 3);
    rw_bounds slow = bounds_of(reference, recipe, region, 3);
    assert_memory_equal(&fast, &slow, sizeof fast);
    assert_true(last == 1);

    assert_int_equal(rw_height_bounds(*state, recipe, region, -1, &fast, NULL), RW_INVALID);
    assert_int_equal(rw_height_bounds(*state, recipe, region, NAN, &fast, NULL), RW_INVALID);
    assert_int_equal(rw_height_bounds(*state, recipe, (rw_region){0}, 0, &fast, NULL), RW_INVALID);
    rw_context_destroy(reference);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_every_sample_of_random_recipes),
        cmocka_unit_test(smooth_noise_is_bounded_without_rendering_it),
        cmocka_unit_test(each_noise_bends_nearly_as_much_as_is_proved),
        cmocka_unit_test(the_reference_agrees_and_progress_only_rises),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
