/* Lakes, judged through the public calls alone. */
#include "support/waters.h"

#include <math.h>
#include <stdlib.h>

/* Just inside its shore there is water at its level. Just outside there is a river, or ground that
   is no lower. */
static void lakes_are_level_and_do_not_leak(void **state) {
    rw_recipe *recipe = make_recipe(WORLD WIDE);
    rw_waters *waters = waters_of(*state, recipe);
    assert_true(waters->lake_count >= 5);
    for (const rw_lake *lake = waters->lakes; lake < waters->lakes + waters->lake_count; lake++) {
        size_t count = 2 * lake->point_count;
        rw_point *points = allocate(count, sizeof *points);
        for (size_t i = 0; i < count; i++) {
            rw_point a = lake->shore[i / 2], b = lake->shore[(i / 2 + 1) % lake->point_count];
            double left = (i % 2 ? 0.2 : -0.2) / hypot(b.x - a.x, b.y - a.y);
            points[i] = (rw_point){(a.x + b.x) / 2 + left * (b.y - a.y),
                                   (a.y + b.y) / 2 - left * (b.x - a.x)};
        }
        rw_water_sample *samples = water_at(*state, recipe, points, count);
        rw_sample *ground = allocate(count, sizeof *ground);
        sample_points(*state, recipe, points, count, ground);
        size_t inside = 0;
        for (size_t i = 0; i < count; i++) {
            bool in_lake = lies_in(lake, points[i].x, points[i].y);
            inside += in_lake && i % 2;
            if (in_lake) assert_near(samples[i].level, lake->level, 1e-4);
            if (!in_lake && samples[i].depth == 0)
                assert_between(ground[i].height - lake->level, -1e-3, 1e3);
        }
        assert_between((double)inside / (double)lake->point_count, 0.95, 1);
        free(ground);
        free(samples);
        free(points);
    }
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

/* Its middle is dry, and just left of its shore, which runs clockwise, is the lake. */
static void check_island(rw_context *context, const rw_recipe *recipe, const rw_lake *lake,
                         rw_island island) {
    size_t count = island.point_count;
    rw_point *points = allocate(count + 1, sizeof *points), *middle = &points[count];
    *middle = (rw_point){0, 0};
    for (size_t i = 0; i < count; i++) {
        rw_point a = island.shore[i], b = island.shore[(i + 1) % count];
        double left = 0.05 / hypot(b.x - a.x, b.y - a.y);
        points[i] =
            (rw_point){(a.x + b.x) / 2 + left * (b.y - a.y), (a.y + b.y) / 2 - left * (b.x - a.x)};
        *middle = (rw_point){middle->x + a.x / (double)count, middle->y + a.y / (double)count};
        assert_true(lies_in(lake, a.x, a.y));
    }
    rw_water_sample *samples = water_at(context, recipe, points, count + 1);
    for (size_t i = 0; i < count; i++) {
        assert_true(samples[i].depth > 0);
        assert_near(samples[i].level, lake->level, 1e-3);
    }
    rw_sample top;
    sample_points(context, recipe, middle, 1, &top);
    assert_true(samples[count].depth == 0 && top.height > lake->level);
    free(samples);
    free(points);
}

static void islands_stand_dry_in_their_lakes(void **state) {
    rw_recipe *recipe =
        make_recipe("seed=2 base=2000 scale=4000 octaves=4 erosion=0.5 erosion-scale=128 "
                    "erosion-levels=2 drainage=world size=64 extent=6000 origin=1000,11500");
    rw_waters *waters = waters_of(*state, recipe);
    size_t islands = 0;
    for (const rw_lake *lake = waters->lakes; lake < waters->lakes + waters->lake_count; lake++) {
        for (size_t i = 0; i < lake->island_count; i++, islands++)
            check_island(*state, recipe, lake, lake->islands[i]);
    }
    assert_true(islands >= 3);
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

static void a_desert_has_no_water(void **state) {
    rw_recipe *recipe = make_recipe(WORLD WIDE "rivers=0 lakes=0 sea-level=-2000");
    rw_waters *waters = waters_of(*state, recipe);
    assert_int_equal(waters->river_count + waters->lake_count, 0);
    float *depths = render_data(*state, recipe, rw_recipe_region(recipe), RW_LAYER_WATER);
    assert_true(mean_of(depths, (size_t)192 * 192) == 0);
    free(depths);
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lakes_are_level_and_do_not_leak),
        cmocka_unit_test(islands_stand_dry_in_their_lakes),
        cmocka_unit_test(a_desert_has_no_water),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
