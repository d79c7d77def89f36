/* Rotation, stretch, islands and strata, against what their names promise. */
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double RADIANS = M_PI / 180;

static rw_point turned_about(rw_point point, rw_point center, double degrees) {
    double x = point.x - center.x, y = point.y - center.y;
    double cosine = cos(degrees * RADIANS), sine = sin(degrees * RADIANS);
    return (rw_point){center.x + cosine * x - sine * y, center.y + sine * x + cosine * y};
}

static void expect_turned(rw_context *context, const char *words, rw_point center, rw_point near) {
    static const double angles[] = {30, 90, -143.5, 180};
    rw_recipe *plain = make_recipe("frame=-700,300,3000,2000 scale=900 octaves=4 %s", words);
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        rw_recipe *turned = make_recipe(
            "frame=-700,300,3000,2000 scale=900 octaves=4 %s rotation=%g", words, angles[i]);
        for (int trial = 0; trial < 40; trial++) {
            rw_point point = {near.x + random_between(&random, -1700, 1700), 0};
            point.y = near.y + random_between(&random, -1700, 1700);
            rw_point moved = turned_about(point, center, angles[i]);
            rw_trace before = probe_point(context, plain, point.x, point.y);
            rw_trace after = probe_point(context, turned, moved.x, moved.y);
            assert_near(after.sample.height, before.sample.height, 0.02);
            assert_near(after.detj, before.detj, 1e-3);
            rw_point shift = {before.end[0] - before.start[0], before.end[1] - before.start[1]};
            shift = turned_about(shift, (rw_point){0, 0}, angles[i]);
            assert_near(after.end[0] - after.start[0], shift.x, 1e-5);
            assert_near(after.end[1] - after.start[1], shift.y, 1e-5);
        }
        rw_recipe_destroy(turned);
    }
    rw_recipe_destroy(plain);
}

static void noise_turns_about_the_origin_also_far_from_it(void **state) {
    rw_point origin = {0, 0};
    expect_turned(*state, "warp=0.5 warp-levels=2 stretch=3", origin, origin);
    expect_turned(*state, "source=diamond-square bump=0,0,1500,0.7", origin, origin);
    expect_turned(*state, "source=dunes height=50", origin, origin);
    expect_turned(*state, "noise=simplex warp=0.5", origin, (rw_point){1e9, -1e9});
    expect_turned(*state, "terraces=80 terrace-dip=10 terrace-unevenness=0.5", origin,
                  (rw_point){1e9, -1e9});
}

static void what_lies_over_the_frame_turns_about_its_center(void **state) {
    rw_point center = {800, 1300};
    expect_turned(*state, "source=file input=@sketch mask=@sketch", center, center);
    expect_turned(*state, "source=volcano height=300", center, center);
    expect_turned(*state, "height=0 base=400 island=0.5", center, center);
}

static void the_displacement_layer_is_in_the_worlds_axes(void **state) {
    rw_recipe *recipe = make_recipe("spacing=100 warp=0.8 rotation=50 bump=0,0,2000,1");
    float *shift = render_data(*state, recipe, (rw_region){3, 4, 1, 1}, RW_LAYER_DISPLACEMENT);
    rw_trace trace = probe_point(*state, recipe, 300, 400);
    for (int axis = 0; axis < 2; axis++)
        assert_near(shift[axis], trace.end[axis] - trace.start[axis], 1e-6);
    free(shift);
    rw_recipe_destroy(recipe);
}

static void stretch_lengthens_the_first_octave_northward(void **state) {
    rw_recipe *plain = make_recipe("octaves=1"), *stretched = make_recipe("octaves=1 stretch=2.5");
    for (int i = 0; i < 20; i++) {
        assert_near(probe_point(*state, stretched, 310 * i, 2.5 * 470 * i).sample.height,
                    probe_point(*state, plain, 310 * i, 470 * i).sample.height, 1e-3);
    }
    rw_recipe_destroy(plain);
    rw_recipe_destroy(stretched);
}

static void a_turned_island_tiles_where_its_frame_fits(void **state) {
    static const char *const words = "size=64 extent=4000 island=0.5 warp=0.4 rotation=33";
    rw_recipe *alone = make_recipe("%s frame=2500,2500,2600,2000", words);
    rw_recipe *tiled = make_recipe("%s frame=2500,2500,2600,2000 seamless=true", words);
    float *expected = render_data(*state, alone, (rw_region){29, 24, 64, 64}, RW_LAYER_HEIGHT);
    float *found =
        render_data(*state, tiled, (rw_region){29 - 64, 24 + 128, 64, 64}, RW_LAYER_HEIGHT);
    assert_true(deviation_of(expected, (size_t)64 * 64) > 20);
    assert_memory_equal(found, expected, (size_t)64 * 64 * sizeof *found);
    free(expected);
    free(found);
    rw_recipe_destroy(alone);
    rw_recipe_destroy(tiled);
}

static void a_step_turns_as_the_base_land_does(void **state) {
    for (int seamless = 0; seamless < 2; seamless++) {
        char text[512];
        int length = snprintf(text, sizeof text,
                              "version = 2\nheight = 0\nextent = 6000\nseamless = "
                              "%d\n[stamp]\ntype = land\nsource = volcano\n"
                              "rectangle = 4000,-500,3000,2000\nfeather = 10\n",
                              seamless);
        rw_recipe *recipe = make_recipe("seed=1");
        rw_error error;
        assert_ok(rw_recipe_parse(recipe, text, (size_t)length, "stamp", &error), &error);
        rw_point center = {5500, 500}, point = {6100, 300}, moved = turned_about(point, center, 70);
        double before = probe_point(*state, recipe, point.x, point.y).sample.height;
        assert_ok(rw_recipe_set(recipe, "stamp.rotation", "70", &error), &error);
        assert_true(before > 50);
        assert_near(probe_point(*state, recipe, moved.x - 6000 * seamless, moved.y).sample.height,
                    before, 0.02);
        rw_recipe_destroy(recipe);
    }
}

static void what_cannot_tile_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"rotation=30", "multiple of 90"},
                                           {"rotation=30 island=0.5", "multiple of 90"},
                                           {"rotation=90 size=64x32 mask=@sketch", "0 or 180"},
                                           {"terraces=500 terrace-dip=1", "terrace-dip"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rw_recipe *recipe = make_recipe("seamless=true %s", cases[i][0]);
        rw_error error;
        assert_int_equal(rw_recipe_check(recipe, &error), RW_INVALID);
        assert_says(error.message, cases[i][1]);
        rw_recipe_destroy(recipe);
    }
}

static void island_is_the_share_of_sea_at_any_base_and_height(void **state) {
    static const char *const lands[] = {"base=0", "base=-3000 height=50", "base=4000 sea-level=700",
                                        "height=0", "fractal=ridged size=160x70 rotation=180"};
    static const double shares[] = {0.1, 0.3, 0.5, 0.7, 0.9, 1};
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(lands) * COUNT_OF(shares); i++) {
        double share = shares[i % COUNT_OF(shares)];
        rw_recipe *recipe =
            make_recipe("size=128 seed=%zu island=%g %s", i, share, lands[i / COUNT_OF(shares)]);
        rw_region region = rw_recipe_region(recipe);
        float *heights = render_heights(*state, recipe);
        double sea = recipe_number(recipe, "sea-level", 0), wet = 0;
        size_t count = (size_t)region.width * region.height;
        for (size_t at = 0; at < count; at++) wet += heights[at] <= sea;
        for (size_t at = 0; at < region.width; at++) assert_near(heights[at], sea - 100, 1e-3);
        worst = fmax(worst, fabs(wet / (double)count - share));
        free(heights);
        rw_recipe_destroy(recipe);
    }
    print_message("the share of sea is within %.3f\n", worst);
    assert_between(worst, 0, 0.02);
}

static void seeds_give_islands_of_other_shapes(void **state) {
    enum { SEEDS = 6, COUNT = 64 * 64 };
    float *heights[SEEDS];
    for (int seed = 0; seed < SEEDS; seed++) {
        rw_recipe *recipe = make_recipe("size=64 island=0.6 seed=%d", seed);
        heights[seed] = render_heights(*state, recipe);
        for (int other = 0; other < seed; other++) {
            int differing = 0;
            for (int at = 0; at < COUNT; at++)
                differing += (heights[seed][at] > 0) != (heights[other][at] > 0);
            assert_true(differing > COUNT / 10);
        }
        rw_recipe_destroy(recipe);
    }
    for (int seed = 0; seed < SEEDS; seed++) free(heights[seed]);
}

/* Level ground crosses tilted beds, so it becomes a sawtooth whose long sides are the treads. */
static void treads_dip_by_the_stated_angle_and_direction(void **state) {
    rw_recipe *recipe =
        make_recipe("height=0 terraces=40 terrace-sharpness=1 terrace-dip=12 terrace-direction=60");
    double slope = tan(12 * RADIANS), east = sin(60 * RADIANS), south = -cos(60 * RADIANS);
    static const double beds[] = {0, 3, -7, 5e6};
    for (size_t i = 0; i < COUNT_OF(beds); i++) {
        double way = beds[i] * 40 / slope + 5;
        rw_sample tread = probe_point(*state, recipe, way * east, way * south).sample;
        assert_near(tread.height, -5 * slope, 0.01);
        assert_near(tread.gradient[0], -slope * east, 1e-3);
        assert_near(tread.gradient[1], -slope * south, 1e-3);
    }
    rw_recipe_destroy(recipe);
}

static void uneven_beds_have_level_treads_at_uneven_heights(void **state) {
    rw_recipe *recipe =
        make_recipe("height=0 terraces=100 terrace-sharpness=1 terrace-unevenness=1");
    double before = -INFINITY, tread = NAN, thinnest = INFINITY, thickest = 0;
    for (int base = -800; base <= 800; base++) {
        change_recipe(recipe, "base=%d", base);
        double height = probe_point(*state, recipe, 0, 0).sample.height;
        assert_true(height > before - 1e-3);
        bool level = height - before < 0.01;
        if (level && height - tread > 5) {
            thinnest = fmin(thinnest, height - tread);
            thickest = fmax(thickest, height - tread);
        }
        if (level) tread = height;
        before = height;
    }
    assert_between(thinnest, 10, 70);
    assert_between(thickest, 130, 190);
    rw_recipe_destroy(recipe);
}

static void caprock_follows_tilted_beds(void **state) {
    enum { SIDE = 192, SPACING = 16, STEP = 120 };
    rw_recipe *recipe = make_recipe(
        "size=%d spacing=%d scale=3000 height=1200 base=900 octaves=5 terraces=%d terrace-dip=10 "
        "erosion=1 erosion-scale=128 erosion-levels=3",
        SIDE, SPACING, STEP);
    float *heights = render_heights(*state, recipe);
    float *slopes = render_data(*state, recipe, rw_recipe_region(recipe), RW_LAYER_SLOPE);
    /* How closely the cliffs gather at one place in the level beds, and in the tilted ones. */
    double gathered[2];
    for (int tilted = 0; tilted < 2; tilted++) {
        double sums[2] = {0}, count = 0;
        for (int at = 0; at < SIDE * SIDE; at++) {
            if (slopes[at] < 45) continue;
            double beds = (heights[at] + tilted * tan(10 * RADIANS) * SPACING * (at % SIDE)) / STEP;
            sums[0] += cos(2 * M_PI * beds);
            sums[1] += sin(2 * M_PI * beds);
            count++;
        }
        assert_true(count > 200);
        gathered[tilted] = hypot(sums[0], sums[1]) / count;
    }
    print_message("cliffs gather by %.2f in tilted beds, %.2f in level ones\n", gathered[1],
                  gathered[0]);
    assert_true(gathered[1] > 0.2 && gathered[0] < 0.15);
    free(heights);
    free(slopes);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_turns_about_the_origin_also_far_from_it),
        cmocka_unit_test(what_lies_over_the_frame_turns_about_its_center),
        cmocka_unit_test(the_displacement_layer_is_in_the_worlds_axes),
        cmocka_unit_test(stretch_lengthens_the_first_octave_northward),
        cmocka_unit_test(a_turned_island_tiles_where_its_frame_fits),
        cmocka_unit_test(a_step_turns_as_the_base_land_does),
        cmocka_unit_test(what_cannot_tile_is_refused),
        cmocka_unit_test(island_is_the_share_of_sea_at_any_base_and_height),
        cmocka_unit_test(seeds_give_islands_of_other_shapes),
        cmocka_unit_test(treads_dip_by_the_stated_angle_and_direction),
        cmocka_unit_test(uneven_beds_have_level_treads_at_uneven_heights),
        cmocka_unit_test(caprock_follows_tilted_beds),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
