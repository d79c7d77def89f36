/* The `lesson` preset against the figures of a published lesson on domain warping. That lesson's
   hash is unknown, so each figure has a band, which applies to the mean of seeds 1 to 8. */
#include "support/support.h"

#include <math.h>

enum { SEEDS = 8 };

static rw_stats mean_readings(rw_context *context, double warp, int levels) {
    rw_stats mean = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        rw_recipe *recipe =
            make_recipe("preset=lesson seed=%d warp=%g warp-levels=%d", seed, warp, levels);
        rw_stats stats = measure_image(context, recipe);
        mean.displacement_mean += stats.displacement_mean / SEEDS;
        mean.fold_percent += stats.fold_percent / SEEDS;
        mean.detj_median += stats.detj_median / SEEDS;
        mean.detj_min += stats.detj_min / SEEDS;
        mean.near_zero_percent += stats.near_zero_percent / SEEDS;
        rw_recipe_destroy(recipe);
    }
    print_message("warp %.1f, %d levels: displacement/warp %.4f, folded %.2f%%, det J median %.3f "
                  "and least %.1f, near zero %.1f%%\n",
                  warp, levels, mean.displacement_mean / warp, mean.fold_percent, mean.detj_median,
                  mean.detj_min, mean.near_zero_percent);
    return mean;
}

static void a_moderate_warp_is_within_the_bands(void **state) {
    static const double displacements[] = {0.2137, 0.3067, 0.3718};
    static const double folds[] = {0.56, 1.47, 2.10};
    double fewer_levels = 0;
    for (int i = 0; i < 3; i++) {
        rw_stats mean = mean_readings(*state, 0.6, i + 1);
        assert_near(mean.displacement_mean / 0.6, displacements[i], 0.12 * displacements[i]);
        assert_near(mean.fold_percent, folds[i], 0.5 * folds[i]);
        assert_true(mean.fold_percent > fewer_levels);
        fewer_levels = mean.fold_percent;
        if (i == 0) assert_near(mean.near_zero_percent, 32.2, 0.2 * 32.2);
    }
}

static void a_strong_warp_is_within_the_bands(void **state) {
    static const double folds[] = {13.16, 24.48, 32.57};
    for (int i = 0; i < 3; i++) {
        rw_stats mean = mean_readings(*state, 1, i + 1);
        assert_near(mean.fold_percent, folds[i], 0.2 * folds[i]);
        if (i == 0) assert_near(mean.detj_median, 0.842, 0.1);
        if (i == 2) assert_near(mean.detj_median, 0.163, 0.1);
    }
    double median = mean_readings(*state, 1.5, 1).detj_median;
    assert_near(median, 0.729, 0.1);
}

static void the_tangent_of_the_slope_scales_with_the_height(void **state) {
    rw_recipe *recipe = make_recipe("preset=lesson");
    double gentle = measure_image(*state, recipe).slope_median;
    change_recipe(recipe, "height=2");
    double steep = measure_image(*state, recipe).slope_median;
    print_message("median slope %.1f degrees at height 0.18, %.1f at 2\n", gentle, steep);
    assert_near(tan(steep * M_PI / 180) / tan(gentle * M_PI / 180), 2 / 0.18, 0.01);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moderate_warp_is_within_the_bands),
        cmocka_unit_test(a_strong_warp_is_within_the_bands),
        cmocka_unit_test(the_tangent_of_the_slope_scales_with_the_height),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
