/* The steps `river` and `lake`, against their own geometry and the heights that come out. */
#include "support/waters.h"

#include <math.h>
#include <stdlib.h>

#define LAND                                                                                       \
    "size=256 extent=6144 scale=2000 base=420 height=500 erosion=0.5 erosion-scale=192 "           \
    "erosion-levels=2 drainage=frame lakes=0 "
#define SEA " [sea] type=land rectangle=-3000,5600,12000,4000 feather=900 base=-60 height=1 "

static const rw_point LINE[] = {
    {1000, 700}, {2400, 1500}, {3000, 2800}, {4400, 3600}, {4200, 5000}};
#define FORWARD "[stream] type=river width=20 line=1000,700;2400,1500;3000,2800;4400,3600;4200,5900"
#define BACKWARD                                                                                   \
    "[stream] type=river width=20 line=4200,5900;4400,3600;3000,2800;2400,1500;1000,700"

static const rw_river_point *nearest_point(const rw_waters *waters, rw_point place,
                                           const rw_river **river) {
    const rw_river_point *nearest = NULL;
    double least = INFINITY;
    for (const rw_river *each = waters->rivers; each < waters->rivers + waters->river_count;
         each++) {
        for (const rw_river_point *point = each->points; point < each->points + each->point_count;
             point++) {
            double distance = hypot(point->x - place.x, point->y - place.y);
            if (distance >= least) continue;
            least = distance;
            nearest = point;
            *river = each;
        }
    }
    if (!nearest) fail_test("there is no river");
    return nearest;
}

static void a_river_follows_its_line_downhill_whichever_way_it_is_drawn(void **state) {
    for (int seed = 1; seed <= 6; seed++) {
        rw_recipe *recipe =
            make_recipe(LAND "seed=%d" SEA "%s", seed, seed % 2 ? FORWARD : BACKWARD);
        rw_waters *waters = waters_of(*state, recipe);
        const rw_river *river = NULL;
        rw_river_point before = {.level = INFINITY};
        for (size_t i = 1; i + 1 < COUNT_OF(LINE); i++) {
            const rw_river_point *point = nearest_point(waters, LINE[i], &river);
            assert_between(hypot(point->x - LINE[i].x, point->y - LINE[i].y), 0, 60);
            assert_true(point->level < before.level && point->area > before.area &&
                        point->width > 16);
            rw_water_sample *water = water_at(*state, recipe, &(rw_point){point->x, point->y}, 1);
            assert_true(water->depth > 0);
            free(water);
            before = *point;
        }
        assert_int_equal(river->end, RW_END_SEA);
        assert_true(before.area > 2); /* its own cells are under 1 km2, so the land drains to it */
        rw_waters_destroy(waters);
        rw_recipe_destroy(recipe);
    }
}

static void a_river_that_stops_on_land_goes_on_to_an_outlet(void **state) {
    rw_recipe *recipe =
        make_recipe(LAND "rivers=0" SEA "[stream] type=river line=1000,700;2400,1500;3000,2800");
    rw_waters *waters = waters_of(*state, recipe);
    const rw_river *river = NULL;
    (void)nearest_point(waters, LINE[1], &river);
    assert_true(river->end == RW_END_SEA || river->end == RW_END_EDGE);
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

static void a_lake_fills_its_outline_at_its_level_and_holds(void **state) {
    enum { SPOKES = 48 };
    for (int seed = 1; seed <= 4; seed++) {
        rw_recipe *recipe =
            make_recipe(LAND "seed=%d" SEA "%s [mere] type=lake circle=3000,2800,%d level=300",
                        seed, seed % 2 ? FORWARD : "", seed < 4 ? 500 : 70);
        double radius = recipe_number(recipe, "mere.circle", 2);
        rw_point inside[SPOKES], outside[SPOKES];
        for (int i = 0; i < SPOKES; i++) {
            double x = cos(2 * M_PI * i / SPOKES), y = sin(2 * M_PI * i / SPOKES);
            inside[i] = (rw_point){3000 + (radius - 5) * x, 2800 + (radius - 5) * y};
            outside[i] = (rw_point){3000 + (radius + 3) * x, 2800 + (radius + 3) * y};
        }
        rw_water_sample *water = water_at(*state, recipe, inside, SPOKES);
        rw_sample ground[SPOKES];
        sample_points(*state, recipe, outside, SPOKES, ground);
        int low = 0;
        for (int i = 0; i < SPOKES; i++) {
            assert_near(water[i].level, 300, 0.01);
            low += ground[i].height < 300;
        }
        assert_between(low, 0, seed < 4 ? 3 : 8); /* the beds of its rivers */
        free(water);
        rw_recipe_destroy(recipe);
    }
}

/* Its arms are narrower than a cell of drainage. */
static void no_river_crosses_a_lake_at_another_level(void **state) {
    size_t within = 0, astray = 0;
    for (int seed = 1; seed <= 6; seed++) {
        rw_recipe *recipe = make_recipe(LAND "seed=%d rivers=1" SEA "[mere] type=lake "
                                             "polygon=1300,2950;2800,2850;2950,1500;3100,"
                                             "2850;4700,2950;3100,3100;2950,4300;2800,3100",
                                        seed);
        rw_waters *waters = waters_of(*state, recipe);
        assert_int_equal(waters->lake_count, 1);
        const rw_river_point *last = mouth_of(&waters->rivers[waters->river_count - 1]);
        for (const rw_river_point *point = waters->rivers->points; point <= last; point++) {
            if (!lies_in(waters->lakes, point->x, point->y)) continue;
            within++;
            astray += fabsf(point->level - waters->lakes->level) > 0.5f;
        }
        rw_waters_destroy(waters);
        rw_recipe_destroy(recipe);
    }
    assert_true(within > 50);
    assert_int_equal(astray, 0);
}

static void water_that_cannot_drain_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"erosion=0 [w] type=lake circle=900,900,90", "set erosion"},
        {"erosion-stream=0 [w] type=lake circle=900,900,90", "erosion-stream"},
        {"drainage=world [w] type=lake circle=900,900,90", "drainage = frame"},
        {"drainage=local [w] type=lake circle=900,900,90", "drainage = frame"},
        {"drainage=auto extent=1e6 [w] type=lake circle=900,900,90", "erosion-scale"},
        {"[w] type=lake circle=-9000,900,90", "frame"},
        {"[w] type=river line=0,0;1e9,0", "frame"},
        {"[w] type=river", "line"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rw_recipe *recipe = make_recipe(LAND "%s", cases[i][0]);
        rw_error error;
        assert_int_equal(rw_recipe_check(recipe, &error), RW_INVALID);
        assert_says(error.message, cases[i][1]);
        rw_recipe_destroy(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_river_follows_its_line_downhill_whichever_way_it_is_drawn),
        cmocka_unit_test(a_river_that_stops_on_land_goes_on_to_an_outlet),
        cmocka_unit_test(a_lake_fills_its_outline_at_its_level_and_holds),
        cmocka_unit_test(no_river_crosses_a_lake_at_another_level),
        cmocka_unit_test(water_that_cannot_drain_is_refused)};
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
