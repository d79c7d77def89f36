/* Which way the land drains. */
#include "support/waters.h"

#include <math.h>
#include <stdlib.h>

/* Floods the image from its water and its edge, by plain relaxation. */
static double ponded_share(rw_context *context, const rw_recipe *recipe) {
    enum { SIDE = 192, COUNT = SIDE * SIDE };
    float *heights = render_heights(context, recipe);
    float *spill = render_data(context, recipe, rw_recipe_region(recipe), RW_LAYER_WATER);
    for (int i = 0; i < COUNT; i++) {
        bool outlet = spill[i] > 0 || i < SIDE || i >= COUNT - SIDE || (i + 1) % SIDE < 2;
        spill[i] = outlet ? heights[i] : INFINITY;
    }
    for (int sweep = 0, changes = 1; changes > 0; sweep++) {
        changes = 0;
        for (int n = 0; n < COUNT; n++) {
            int i = sweep % 2 ? COUNT - 1 - n : n;
            for (int k = 0; k < 9 && spill[i] > heights[i]; k++) {
                float level = fmaxf(spill[i + (k / 3 - 1) * SIDE + k % 3 - 1], heights[i]);
                changes += level < spill[i];
                spill[i] = fminf(spill[i], level);
            }
        }
    }
    int ponded = 0;
    for (int i = 0; i < COUNT; i++) ponded += spill[i] > heights[i] + 10;
    free(heights);
    free(spill);
    return (double)ponded / COUNT;
}

static void the_land_drains_where_local_erosion_ponds(void **state) {
    rw_recipe *recipe = make_recipe(WORLD WIDE "base=900");
    assert_between(ponded_share(*state, recipe), 0, 0.005);
    change_recipe(recipe, "drainage=local");
    assert_between(ponded_share(*state, recipe), 0.05, 1);
    rw_recipe_destroy(recipe);
}

enum { RASTER_SIDE = 128 };

static void attach_input(rw_recipe *recipe, double (*height)(double x, double y), double spacing) {
    static float samples[RASTER_SIDE][RASTER_SIDE];
    for (int y = 0; y < RASTER_SIDE; y++) {
        for (int x = 0; x < RASTER_SIDE; x++)
            samples[y][x] = (float)height((double)x / RASTER_SIDE, (double)y / RASTER_SIDE);
    }
    rw_raster raster = {samples[0], RASTER_SIDE, RASTER_SIDE, spacing > 0, spacing};
    assert_int_equal(rw_recipe_attach_raster(recipe, "input", "made", &raster, NULL), RW_OK);
}

/* A range from west to east, between a high plain and a low one. */
static double painted_range(double x, double y) {
    return 0.35 - 0.3 * y + 0.02 * sin(20 * x) + 0.6 * exp(-80 * (y - 0.5) * (y - 0.5));
}

static void a_painted_range_stays_a_watershed(void **state) {
    rw_recipe *recipe = make_recipe("source=file extent=8192 height=1500 erosion=0.8 rivers=1");
    attach_input(recipe, painted_range, 0);
    rw_waters *waters = waters_of(*state, recipe);
    size_t sides[2] = {0, 0};
    for (const rw_river *river = waters->rivers; river < waters->rivers + waters->river_count;
         river++) {
        double from = river->points->y / 8192, to = mouth_of(river)->y / 8192;
        assert_false(fmin(from, to) < 0.42 && fmax(from, to) > 0.55);
        sides[to > 0.5]++;
    }
    assert_true(sides[0] > 3 && sides[1] > 3);
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

static double valley_line(double y) {
    return 0.5 + 0.15 * sin(9 * y);
}

static double surveyed_valley(double x, double y) {
    return 900 - 200 * y + 1200 * fabs(x - valley_line(y));
}

static void an_elevation_model_keeps_its_valley(void **state) {
    const double side = 30 * RASTER_SIDE;
    rw_recipe *recipe = make_recipe("source=file erosion=0.5 lakes=0");
    attach_input(recipe, surveyed_valley, 30);
    rw_waters *waters = waters_of(*state, recipe);
    const rw_river *largest = waters->rivers;
    for (const rw_river *river = largest; river < waters->rivers + waters->river_count; river++) {
        if (mouth_of(river)->area > mouth_of(largest)->area) largest = river;
    }
    assert_between(mouth_of(largest)->area, 0.6 * side * side / 1e6, 1.2 * side * side / 1e6);
    for (const rw_river_point *point = largest->points; point <= mouth_of(largest); point++) {
        if (point->area < 4) continue;
        assert_near(point->x, side * valley_line(point->y / side), 120);
        assert_near(point->level, 900 - 200 * point->y / side, 40);
    }
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

static void a_crater_is_neither_breached_nor_filled(void **state) {
    rw_recipe *recipe =
        make_recipe("source=volcano size=64 extent=9000 height=1400 volcano-crater=0.2 "
                    "erosion=0.5 erosion-scale=128 erosion-levels=1 rivers=1");
    rw_region middle = {29, 29, 7, 7};
    float *drained = render_data(*state, recipe, middle, RW_LAYER_HEIGHT);
    change_recipe(recipe, "erosion=0");
    float *uneroded = render_data(*state, recipe, middle, RW_LAYER_HEIGHT);
    for (int i = 0; i < 7 * 7; i++) assert_near(drained[i], uneroded[i], 2);
    free(drained);
    free(uneroded);
    rw_recipe_destroy(recipe);
}

/* The share of the samples far under the sea whose flow is that of a brook. */
static double submarine_streams(rw_context *context, const rw_recipe *recipe) {
    enum { COUNT = 128 * 128 };
    float *heights = render_heights(context, recipe);
    float *flows = render_data(context, recipe, rw_recipe_region(recipe), RW_LAYER_FLOW);
    int deep = 0, running = 0;
    for (int i = 0; i < COUNT; i++) {
        deep += heights[i] < -100;
        running += heights[i] < -100 && flows[i] > 0.1f;
    }
    assert_true(deep > COUNT / 10);
    free(heights);
    free(flows);
    return (double)running / deep;
}

static void streams_end_at_the_sea(void **state) {
    rw_recipe *recipe = make_recipe("size=128 spacing=32 scale=3000 base=0 height=900 erosion=0.7 "
                                    "erosion-scale=128 erosion-levels=2 drainage=frame");
    assert_between(submarine_streams(*state, recipe), 0, 0.001);
    change_recipe(recipe, "drainage=local");
    assert_between(submarine_streams(*state, recipe), 0.3, 1);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_land_drains_where_local_erosion_ponds),
        cmocka_unit_test(streams_end_at_the_sea),
        cmocka_unit_test(a_painted_range_stays_a_watershed),
        cmocka_unit_test(an_elevation_model_keeps_its_valley),
        cmocka_unit_test(a_crater_is_neither_breached_nor_filled),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
