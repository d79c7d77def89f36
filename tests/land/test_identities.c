/* What the mathematics says must hold, whatever the hash. The reference and the kernels could share
   a mistake; these claims do not depend on either. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

#define DEGREES (180 / M_PI)

static const rw_region patch = {-40, -30, 128, 96};
enum { PATCH_SAMPLES = 128 * 96 };

static void zero_warp_restores_the_field_bit_for_bit(void **state) {
    rw_recipe *recipe = make_recipe("preset=lesson warp-levels=0");
    Frame unwarped = render_frame(*state, recipe, patch);
    for (int levels = 1; levels <= RW_MAX_WARP_LEVELS; levels++) {
        /* 1e-30 is too small to move a point, but runs the warp's kernels. */
        change_recipe(recipe, "warp=1e-30 warp-levels=%d", levels);
        float *heights = render_data(*state, recipe, patch, RW_LAYER_HEIGHT);
        change_recipe(recipe, "warp=0 warp-mode=%s", levels % 2 ? "chain" : "nested");
        Frame frame = render_frame(*state, recipe, patch);
        assert_true(frame_matches(&frame, &unwarped));
        float *still = render_data(*state, recipe, patch, RW_LAYER_HEIGHT);
        float *displacement = render_data(*state, recipe, patch, RW_LAYER_DISPLACEMENT);
        float *detj = render_data(*state, recipe, patch, RW_LAYER_DETJ);
        for (size_t i = 0; i < PATCH_SAMPLES; i++) {
            assert_true(displacement[2 * i] == 0 && displacement[2 * i + 1] == 0 && detj[i] == 1);
            assert_near(heights[i], still[i], 1e-9);
        }
        free(heights);
        free(still);
        free(displacement);
        free(detj);
        frame_release(&frame);
    }
    frame_release(&unwarped);
    rw_recipe_destroy(recipe);
}

static void one_level_displaces_in_proportion_to_warp(void **state) {
    static const double strengths[] = {0.2, 0.4, 0.6, 0.8, 1.0, 1.5};
    for (int levels = 1; levels <= 3; levels++) {
        double least = INFINITY;
        double most = 0;
        for (size_t i = 0; i < COUNT_OF(strengths); i++) {
            rw_recipe *recipe = make_recipe("preset=lesson size=192x120 warp=%g warp-levels=%d",
                                            strengths[i], levels);
            double ratio = measure_image(*state, recipe).displacement_mean / strengths[i];
            least = fmin(least, ratio);
            most = fmax(most, ratio);
            rw_recipe_destroy(recipe);
        }
        double drift = most / least - 1;
        print_message("%d levels: displacement over warp drifts by %.2g\n", levels, drift);
        assert_between(drift, levels == 1 ? 0 : 1e-4, levels == 1 ? 1e-6 : 0.15);
    }
}

static void a_chain_ends_at_the_sum_of_its_displacements(void **state) {
    rw_recipe *recipe = make_recipe("scale=500 spacing=37 warp=0.8 warp-levels=3");
    float *layer = render_data(*state, recipe, (rw_region){-20, 5, 40, 1}, RW_LAYER_DISPLACEMENT);
    for (int column = 0; column < 40; column++) {
        double position[2] = {(column - 20) * 37.0, 5 * 37.0};
        rw_trace trace = probe_point(*state, recipe, position[0], position[1]);
        assert_int_equal(trace.level_count, 3);
        for (int axis = 0; axis < 2; axis++) {
            double end = position[axis] / 500;
            assert_near(trace.start[axis], end, 1e-12);
            for (int level = 0; level < 3; level++) {
                end += 0.8 * trace.displacements[level][axis];
                assert_near(trace.path[level][axis], end, 1e-6);
            }
            assert_near(trace.end[axis], end, 1e-6);
            assert_near(layer[2 * column + axis], end - trace.start[axis], 1e-6);
        }
    }
    free(layer);
    rw_recipe_destroy(recipe);
}

static void a_warped_height_is_the_plain_height_at_the_end_of_the_path(void **state) {
    static const char *const variants[] = {"warp-mode=chain",
                                           "warp-mode=nested",
                                           "noise=simplex",
                                           "noise=value",
                                           "noise=cellular",
                                           "source=diamond-square",
                                           "source=midpoint",
                                           "bump=300,0,900,0.7",
                                           "source=file input=@sketch extent=2000 detail=90",
                                           "seamless=true size=100x70 extent=1300"};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        rw_recipe *warped =
            make_recipe("scale=500 octaves=4 warp=0.8 warp-levels=3 %s", variants[i]);
        rw_recipe *plain = make_recipe("scale=500 octaves=4 %s bump=0,0,0,0", variants[i]);
        for (int step = 0; step < 30; step++) {
            rw_trace trace = probe_point(*state, warped, 53.0 * step - 200, 29.0 * step);
            rw_trace there = probe_point(*state, plain, trace.end[0] * 500, trace.end[1] * 500);
            assert_near(trace.sample.height, there.sample.height, 0.01);
        }
        rw_recipe_destroy(warped);
        rw_recipe_destroy(plain);
    }
}

static void nested_levels_each_move_on_from_the_start(void **state) {
    rw_recipe *recipe = make_recipe("preset=lesson warp-levels=3 warp-mode=nested");
    rw_trace trace = probe_point(*state, recipe, 1.3, -2.6);
    for (int axis = 0; axis < 2; axis++) {
        for (int level = 0; level < 3; level++) {
            assert_near(trace.path[level][axis],
                        trace.start[axis] + 0.6 * trace.displacements[level][axis], 1e-6);
        }
        assert_near(trace.end[axis], trace.path[2][axis], 1e-6);
    }
    rw_recipe_destroy(recipe);
}

/* The mean difference between det J and the area of a mapped triangle with legs of `side`. */
static double area_error(rw_context *context, rw_recipe *recipe, double side) {
    change_recipe(recipe, "origin=%.17g,0", side);
    float *east = render_data(context, recipe, patch, RW_LAYER_DISPLACEMENT);
    change_recipe(recipe, "origin=0,%.17g", side);
    float *south = render_data(context, recipe, patch, RW_LAYER_DISPLACEMENT);
    change_recipe(recipe, "origin=0,0");
    float *here = render_data(context, recipe, patch, RW_LAYER_DISPLACEMENT);
    float *detj = render_data(context, recipe, patch, RW_LAYER_DETJ);
    double sum = 0;
    for (size_t x = 0, y = 1; x < 2 * PATCH_SAMPLES; x += 2, y += 2) {
        double area = (side + east[x] - here[x]) * (side + south[y] - here[y]) -
                      ((double)east[y] - here[y]) * ((double)south[x] - here[x]);
        sum += fabs(area / (side * side) - detj[x / 2]);
    }
    free(east);
    free(south);
    free(here);
    free(detj);
    return sum / PATCH_SAMPLES;
}

static void both_routes_to_det_j_agree(void **state) {
    static const char *const variants[] = {"warp=0.6",
                                           "warp=1 warp-levels=3",
                                           "warp=1.5",
                                           "warp=1 warp-levels=3 warp-mode=nested",
                                           "warp=0.5 warp-levels=2 bump=1,0.5,1.5,1.2",
                                           "warp=1 seamless=true extent=7.3"};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        rw_recipe *recipe = make_recipe("preset=lesson %s", variants[i]);
        rw_stats stats = measure_image(*state, recipe);
        print_message("%s: medians differ by %.5f, folded shares by %.3f points\n", variants[i],
                      stats.detj_area_median - stats.detj_median,
                      stats.fold_area_percent - stats.fold_percent);
        assert_near(stats.detj_area_median, stats.detj_median, 0.005);
        assert_near(stats.fold_area_percent, stats.fold_percent, 1);
        double coarser = area_error(*state, recipe, 0x1p-7);
        for (int power = 8; power <= 11; power++) {
            double finer = area_error(*state, recipe, ldexp(1, -power));
            assert_between(finer / coarser, 0, 0.53);
            coarser = finer;
        }
        rw_recipe_destroy(recipe);
    }
}

static void the_ridge_derivative_jumps_by_0_2_and_4(void **state) {
    rw_recipe *recipe = make_recipe("preset=lesson height=1 octaves=2");
    double below = 0;
    double above = 0;
    while (probe_point(*state, recipe, below, 0.3).sample.height > -0.01) below += 0.05;
    while (probe_point(*state, recipe, above, 0.3).sample.height < 0.01) above += 0.05;
    while (fabs(above - below) > 1e-5) {
        double middle = (above + below) / 2;
        *(probe_point(*state, recipe, middle, 0.3).sample.height < 0 ? &below : &above) = middle;
    }
    double step = 2 * (above - below);
    double rate = probe_point(*state, recipe, above, 0.3).sample.gradient[0];
    static const char *const ridges[] = {"off", "abs", "squared"};
    for (int i = 0; i < 3; i++) {
        change_recipe(recipe, "ridge=%s", ridges[i]);
        double before = probe_point(*state, recipe, below - step, 0.3).sample.gradient[0];
        double after = probe_point(*state, recipe, above + step, 0.3).sample.gradient[0];
        assert_near((before - after) / rate, 2.0 * i, 0.01);
    }
    rw_recipe_destroy(recipe);
}

static void the_look_changes_no_reading_of_the_shape(void **state) {
    static const char *const changes[] = {
        "ramp=alien",  "ramp=@sample", "material=copper",   "material=@sample",
        "light=80,15", "contours=30",  "normal-green=down", "sea-level=90",
        "look=plain",  "snow-line=10", "range=0,1",         "display-range=-5,5"};
    for (int eroded = 0; eroded <= 1; eroded++) {
        /* Streams that end in the sea would follow its level. */
        rw_recipe *recipe = make_recipe(
            "size=64 warp=1 warp-levels=2 erosion=%d erosion-levels=1 erosion-base=bounds", eroded);
        rw_stats first = measure_image(*state, recipe);
        assert_true(first.fold_percent > 0);
        size_t recolored = 0;
        for (size_t i = 0; i < RW_LAYER_COUNT; i++) {
            if (i < COUNT_OF(changes)) change_recipe(recipe, "%s", changes[i]);
            rw_stats stats;
            rw_error error;
            assert_ok(
                rw_measure(*state, recipe, rw_recipe_region(recipe), (rw_layer)i, &stats, &error),
                &error);
            assert_true(stats.fingerprint == first.fingerprint);
            assert_true(stats.slope_median == first.slope_median);
            assert_true(stats.detj_median == first.detj_median);
            assert_true(stats.fold_percent == first.fold_percent);
            recolored += stats.luminance_quantiles[1] != first.luminance_quantiles[1];
        }
        assert_true(recolored > RW_LAYER_COUNT / 2);
        rw_recipe_destroy(recipe);
    }
}

static void slope_is_the_angle_of_the_normal(void **state) {
    rw_recipe *recipe = make_recipe("preset=lesson height=2 warp-levels=3");
    for (int degree = 0; degree < 360; degree++) {
        rw_trace trace =
            probe_point(*state, recipe, 3 * cos(degree / DEGREES), 3 * sin(degree / DEGREES));
        double east = -trace.sample.gradient[0];
        double north = trace.sample.gradient[1];
        double up = 1 / sqrt(east * east + north * north + 1);
        assert_near(trace.slope, atan2(hypot(east * up, north * up), up) * DEGREES, 0.001);
    }

    /* The layers do the same with central differences. */
    rw_region rim = {patch.x - 1, patch.y - 1, patch.width + 2, patch.height + 2};
    float *heights = render_data(*state, recipe, rim, RW_LAYER_HEIGHT);
    float *normals = render_data(*state, recipe, patch, RW_LAYER_NORMAL);
    float *slopes = render_data(*state, recipe, patch, RW_LAYER_SLOPE);
    double run = 2 * recipe_number(recipe, "spacing", 0);
    for (size_t i = 0; i < PATCH_SAMPLES; i++) {
        const float *middle = heights + (i / patch.width + 1) * rim.width + i % patch.width + 1;
        double dx = ((double)middle[1] - middle[-1]) / run;
        double dy = ((double)middle[rim.width] - *(middle - rim.width)) / run;
        double up = 1 / sqrt(dx * dx + dy * dy + 1);
        const float *normal = normals + 3 * i;
        double east = normal[0];
        double north = normal[1];
        assert_near(east, -dx * up, 1e-5);
        assert_near(north, dy * up, 1e-5);
        assert_near(normal[2], up, 1e-5);
        assert_near(slopes[i], atan2(hypot(east, north), normal[2]) * DEGREES, 0.001);
    }
    free(heights);
    free(normals);
    free(slopes);
    rw_recipe_destroy(recipe);
}

/* The error that a share of the points stay within, over the typical size of the gradient. */
static double gradient_error(rw_context *context, const rw_recipe *recipe, double share) {
    enum { COUNT = 400 };
    const double step = 0.125;
    rw_point points[COUNT][5];
    rw_sample samples[COUNT][5];
    Random random = {8};
    for (size_t i = 0; i < COUNT; i++) {
        double x = random_between(&random, 0, 1000);
        double y = random_between(&random, 0, 800);
        for (int k = 0; k < 5; k++) {
            points[i][k] =
                (rw_point){x + step * ((k == 1) - (k == 2)), y + step * ((k == 3) - (k == 4))};
        }
    }
    rw_error error;
    assert_ok(
        rw_query(context, recipe, (rw_point *)points, 5 * COUNT, (rw_sample *)samples, &error),
        &error);
    float errors[COUNT];
    float sizes[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const rw_sample *around = samples[i];
        double dx = ((double)around[1].height - around[2].height) / (2 * step);
        double dy = ((double)around[3].height - around[4].height) / (2 * step);
        errors[i] = (float)hypot(dx - around[0].gradient[0], dy - around[0].gradient[1]);
        sizes[i] = (float)hypot(dx, dy);
    }
    return quantile_of(errors, COUNT, share) / mean_of(sizes, COUNT);
}

static void the_analytic_gradient_matches_finite_differences(void **state) {
    static const char *const smooth[] = {
        "warp-mode=chain",
        "warp-mode=nested",
        "noise=simplex",
        "noise=value",
        "fractal=hetero",
        "bump=500,400,450,0.9",
        "terraces=150",
        "seamless=true extent=1100",
        "rotation=37 stretch=3 bump=500,400,450,0.9",
        "seamless=true extent=1100 rotation=90 stretch=2",
        "terraces=150 terrace-dip=20 terrace-direction=200 terrace-unevenness=0.5 rotation=-70"};
    static const char *const creased[] = {"ridge=abs",
                                          "ridge=squared",
                                          "noise=cellular",
                                          "fractal=billow",
                                          "fractal=ridged",
                                          "fractal=hybrid",
                                          "source=midpoint",
                                          "source=diamond-square",
                                          "mask=@sketch",
                                          "island=0.8 island-mode=fade",
                                          "island=0.4 rotation=20 frame=-300,-1500,4000,3000",
                                          "source=file input=@sketch mask=@sketch rotation=125",
                                          "source=file input=@sketch detail=100",
                                          "source=file input=@survey",
                                          "noise=simplex seamless=true",
                                          "source=midpoint seamless=true",
                                          "erosion=1 erosion-levels=2",
                                          "erosion=1 erosion-levels=2 seamless=true terraces=150"};
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(smooth) + COUNT_OF(creased); i++) {
        bool has_creases = i >= COUNT_OF(smooth);
        const char *variant = has_creases ? creased[i - COUNT_OF(smooth)] : smooth[i];
        rw_recipe *recipe = make_recipe(
            "size=100x80 extent=1000 scale=400 octaves=3 warp=0.6 warp-levels=3 %s", variant);
        double error = gradient_error(*state, recipe, has_creases ? 0.95 : 1);
        if (!(error < 0.01)) fail_test("%s: the gradient is off by %g of its size", variant, error);
        worst = fmax(worst, error);
        rw_recipe_destroy(recipe);
    }
    print_message("the gradient is within %.2g of its size\n", worst);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_warp_restores_the_field_bit_for_bit),
        cmocka_unit_test(one_level_displaces_in_proportion_to_warp),
        cmocka_unit_test(a_chain_ends_at_the_sum_of_its_displacements),
        cmocka_unit_test(a_warped_height_is_the_plain_height_at_the_end_of_the_path),
        cmocka_unit_test(nested_levels_each_move_on_from_the_start),
        cmocka_unit_test(both_routes_to_det_j_agree),
        cmocka_unit_test(the_ridge_derivative_jumps_by_0_2_and_4),
        cmocka_unit_test(the_look_changes_no_reading_of_the_shape),
        cmocka_unit_test(slope_is_the_angle_of_the_normal),
        cmocka_unit_test(the_analytic_gradient_matches_finite_differences),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
