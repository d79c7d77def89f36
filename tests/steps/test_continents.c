/* The step `continents`, the provinces that follow it, and the preset that is built on it. */
#include "support/waters.h"

#include "recipe/settings.h"
#include "water/divide.h"

#include <math.h>
#include <stdlib.h>

#define MASSES " [masses] type=continents scale=10000 "
#define DRAINED "erosion=0.5 erosion-levels=0 drainage=world "

static float *field_of(rw_context *context, const rw_recipe *recipe) {
    return render_data(context, recipe, rw_recipe_region(recipe), RW_LAYER_FIRST_STEP);
}

static bool same_province(ProvinceName a, ProvinceName b) {
    return a.column == b.column && a.row == b.row;
}

static void the_share_of_land_is_the_one_asked_for(void **state) {
    static const struct {
        double share;
        const char *keys;
    } cases[] = {{0.02, ""}, {0.12, "gain=0.8"}, {0.3, ""}, {0.45, "octaves=2"}, {0.7, "gain=0.3"}};
    enum { SIDE = 300 };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        rw_recipe *recipe = make_recipe("seed=%zu size=%d spacing=1937" MASSES "share=%g %s",
                                        40 + index, SIDE, cases[index].share, cases[index].keys);
        float *field = field_of(*state, recipe);
        double land = 0;
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            assert_between(field[cell], 0, 1);
            land += field[cell] > 0.5f;
        }
        assert_near(land / (SIDE * SIDE), cases[index].share, 0.015);
        free(field);
        rw_recipe_destroy(recipe);
    }
}

static void the_origin_is_land_on_every_seed(void **state) {
    for (int seed = 0; seed < 200; seed++) {
        rw_recipe *recipe =
            make_recipe("seed=%d size=1 extent=25000 seamless=%s" MASSES "share=0.02", seed,
                        seed % 2 ? "true" : "false");
        float *field = field_of(*state, recipe);
        assert_true(field[0] > 0.5f);
        free(field);
        rw_recipe_destroy(recipe);
    }
}

/* A sample is a cell of drainage here, and the masses are no whole number of them apart. */
static void even_the_most_land_stays_clear_of_the_borders_of_provinces(void **state) {
    enum { SIDE = 800 };
    static const int64_t firsts[] = {-SIDE / 2, 30000000, -30000000};
    for (size_t index = 0; index < COUNT_OF(firsts); index++) {
        int64_t first = firsts[index];
        rw_recipe *recipe = make_recipe(
            DRAINED "erosion-scale=33 seed=%zu size=%d spacing=33 origin=%.0f,%.0f" MASSES
                    "share=0.7",
            index, SIDE, 33.0 * (double)first, 33.0 * (double)first);
        assert_near(recipe_number(recipe, "province", 0), 10000, 0);
        WaterRates rates = water_rates(recipe_settings(recipe));
        float *field = field_of(*state, recipe);
        int borders = 0, dry = 0;
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            int64_t x = first + cell % SIDE, y = first + cell / SIDE;
            ProvinceName own = nearest_province(&rates, x, y);
            if (same_province(own, nearest_province(&rates, x + 1, y)) &&
                same_province(own, nearest_province(&rates, x, y + 1)))
                continue;
            borders++;
            dry += field[cell] >= 0.5f;
        }
        assert_true(borders > 3 * SIDE);
        assert_int_equal(dry, 0);
        free(field);
        rw_recipe_destroy(recipe);
    }
}

static void the_box_of_a_province_holds_all_cells_that_are_nearest_to_it(void **state) {
    (void)state;
    rw_recipe *recipe = make_recipe(DRAINED "erosion-scale=153" MASSES);
    WaterRates rates = water_rates(recipe_settings(recipe));
    for (int64_t index = 0; index < 200; index++) {
        ProvinceName name = {index % 20 - 10, index / 20 - 5};
        CellBox box = province_box(&rates, name);
        for (int32_t y = 0; y < box.count[1]; y++) {
            int32_t step = y == 0 || y == box.count[1] - 1 ? 1 : box.count[0] - 1;
            for (int32_t x = 0; x < box.count[0]; x += step) {
                assert_false(same_province(
                    name, nearest_province(&rates, box.first[0] + x, box.first[1] + y)));
            }
        }
    }
    rw_recipe_destroy(recipe);
}

static void the_gradient_is_the_slope_of_the_field(void **state) {
    enum { POINTS = 400 };
    const double half_step = 2;
    rw_recipe *recipe = make_recipe("height=0" MASSES "octaves=3 share=0.5 "
                                    "[ground] type=land where=masses base=1000 height=0");
    Random random = {5};
    int sloping = 0, kinked = 0;
    for (int index = 0; index < POINTS; index++) {
        double far = index % 2 ? 9e8 : 0;
        double x = far + random_between(&random, -3e4, 3e4), y = random_between(&random, -3e4, 3e4);
        rw_point points[] = {
            {x, y}, {x - half_step, y}, {x + half_step, y}, {x, y - half_step}, {x, y + half_step}};
        rw_sample at[COUNT_OF(points)];
        sample_points(*state, recipe, points, COUNT_OF(points), at);
        double east = (at[2].height - at[1].height) / (2 * half_step);
        double south = (at[4].height - at[3].height) / (2 * half_step);
        sloping += hypot(east, south) > 0.05;
        kinked += hypot(east - at[0].gradient[0], south - at[0].gradient[1]) > 0.005;
    }
    assert_true(sloping > POINTS / 2);
    assert_between(kinked, 0, 4); /* the field bends at the coast */
    rw_recipe_destroy(recipe);
}

/* A province without a sea would keep a lake. */
static void all_rivers_of_the_preset_reach_the_sea(void **state) {
    rw_recipe *recipe = make_recipe("preset=continent seed=21 lakes=0 size=256 erosion-scale=1024 "
                                    "extent=262144 origin=9e8,-9e8");
    rw_waters *waters = waters_of(*state, recipe);
    size_t ends[RW_END_EDGE + 1] = {0};
    for (size_t index = 0; index < waters->river_count; index++) ends[waters->rivers[index].end]++;
    assert_int_equal(waters->lake_count, 0);
    assert_int_equal(ends[RW_END_LAKE], 0);
    assert_true(ends[RW_END_SEA] > 20);
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_share_of_land_is_the_one_asked_for),
        cmocka_unit_test(the_origin_is_land_on_every_seed),
        cmocka_unit_test(even_the_most_land_stays_clear_of_the_borders_of_provinces),
        cmocka_unit_test(the_box_of_a_province_holds_all_cells_that_are_nearest_to_it),
        cmocka_unit_test(the_gradient_is_the_slope_of_the_field),
        cmocka_unit_test(all_rivers_of_the_preset_reach_the_sea),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
