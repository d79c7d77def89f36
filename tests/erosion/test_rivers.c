/* Rivers, judged through the public calls alone. */
#include "support/waters.h"

#include <math.h>
#include <stdlib.h>

static bool meets_a_river(const rw_waters *waters, const rw_river *own, rw_river_point end) {
    for (const rw_river *river = waters->rivers; river < waters->rivers + waters->river_count;
         river++) {
        for (size_t i = 0; river != own && i < river->point_count; i++) {
            rw_river_point point = river->points[i];
            if (hypot(point.x - end.x, point.y - end.y) < 0.01 && point.level == end.level)
                return true;
        }
    }
    return false;
}

static bool meets_a_lake(const rw_waters *waters, rw_river_point mouth) {
    for (const rw_lake *lake = waters->lakes; lake < waters->lakes + waters->lake_count; lake++) {
        if (lies_in(lake, mouth.x, mouth.y) && lake->level == mouth.level) return true;
    }
    return false;
}

static bool meets_the_edge(const rw_recipe *recipe, rw_river_point mouth) {
    bool meets = false;
    for (size_t axis = 0; axis < 2; axis++) {
        double way = (axis ? mouth.y : mouth.x) - recipe_number(recipe, "origin", axis);
        double side = recipe_number(recipe, "size", axis) * recipe_number(recipe, "spacing", 0);
        meets |= fabs(way) < 1e-3 || fabs(way - side) < 1e-3;
    }
    return meets;
}

static void rivers_never_rise_and_end_where_they_say(void **state) {
    size_t ends[RW_END_EDGE + 1] = {0};
    for (size_t index = 0; index < COUNT_OF(terrains); index++) {
        rw_recipe *recipe = make_recipe("%s", terrains[index]);
        rw_waters *waters = waters_of(*state, recipe);
        assert_true(waters->river_count > 10);
        for (const rw_river *river = waters->rivers; river < waters->rivers + waters->river_count;
             river++) {
            for (size_t i = 1; i < river->point_count; i++) {
                assert_true(river->points[i].level <= river->points[i - 1].level);
            }
            rw_river_point mouth = *mouth_of(river);
            ends[river->end]++;
            if (river->end == RW_END_RIVER) assert_true(meets_a_river(waters, river, mouth));
            if (river->end == RW_END_LAKE) assert_true(meets_a_lake(waters, mouth));
            if (river->end == RW_END_EDGE) assert_true(meets_the_edge(recipe, mouth));
            if (river->end == RW_END_SEA)
                assert_true(mouth.level == (float)recipe_number(recipe, "sea-level", 0));
        }
        rw_waters_destroy(waters);
        rw_recipe_destroy(recipe);
    }
    for (size_t end = 0; end < COUNT_OF(ends); end++) assert_true(ends[end] > 10);
}

static void there_is_water_all_along_each_line(void **state) {
    for (size_t index = 0; index < COUNT_OF(terrains); index++) {
        rw_recipe *recipe = make_recipe("%s", terrains[index]);
        rw_waters *waters = waters_of(*state, recipe);
        const rw_river_point *first = waters->rivers->points;
        size_t count = (size_t)(mouth_of(&waters->rivers[waters->river_count - 1]) - first),
               strays = 0;
        rw_point *points = allocate(count, sizeof *points);
        for (size_t i = 0; i < count; i++) points[i] = (rw_point){first[i].x, first[i].y};
        rw_water_sample *samples = water_at(*state, recipe, points, count);
        for (size_t i = 0; i < count; i++) {
            assert_true(samples[i].depth > 0);
            strays += fabsf(samples[i].level - first[i].level) > 0.5f;
        }
        assert_between((double)strays / (double)count, 0, 0.005);
        free(samples);
        free(points);
        rw_waters_destroy(waters);
        rw_recipe_destroy(recipe);
    }
}

/* The surface blends the pieces of the lines, so it can waver where two channels touch. */
static void the_surface_falls_between_the_points_too(void **state) {
    enum { PARTS = 4 };
    rw_recipe *recipe = make_recipe(WORLD WIDE "base=900");
    rw_waters *waters = waters_of(*state, recipe);
    assert_true(waters->river_count >= 20);
    size_t all = 0, risen = 0;
    for (const rw_river *river = waters->rivers; river < waters->rivers + 20; river++) {
        size_t count = (river->point_count - 1) * PARTS;
        rw_point *points = allocate(count, sizeof *points);
        for (size_t i = 0; i < count; i++) {
            const rw_river_point *from = &river->points[i / PARTS];
            double t = (double)(i % PARTS) / PARTS;
            points[i] = (rw_point){from->x + t * (from[1].x - from->x),
                                   from->y + t * (from[1].y - from->y)};
        }
        rw_water_sample *samples = water_at(*state, recipe, points, count);
        float lowest = INFINITY;
        for (size_t i = 0; i < count; i++, all++) {
            risen += samples[i].level > lowest + 0.01f;
            lowest = fminf(lowest, samples[i].level);
        }
        free(samples);
        free(points);
    }
    assert_between((double)risen / (double)all, 0, 0.01);
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

/* Water may stand above the dry ground next to it only by what it falls over one sample. */
static void check_banks(rw_context *context, rw_recipe *recipe, const rw_river *river) {
    rw_river_point around = mouth_of(river)[-5];
    double steepest = 0;
    for (const rw_river_point *point = mouth_of(river) - 16; point < mouth_of(river); point++) {
        steepest = fmax(steepest, (point->level - point[1].level) /
                                      hypot(point[1].x - point->x, point[1].y - point->y));
    }
    enum { SIDE = 128 };
    change_recipe(recipe, "size=%d extent=%d origin=%.0f,%.0f", SIDE, SIDE, around.x - SIDE / 2.0,
                  around.y - SIDE / 2.0);
    float *heights = render_heights(context, recipe);
    float *depths = render_data(context, recipe, rw_recipe_region(recipe), RW_LAYER_WATER);
    assert_true(depths[SIDE / 2 * SIDE + SIDE / 2] > 0);
    float overflow = 0, fall = 0;
    for (int cell = SIDE; cell < SIDE * SIDE - SIDE; cell++) {
        const int steps[] = {-SIDE, SIDE, cell % SIDE ? -1 : 1, (cell + 1) % SIDE ? 1 : -1};
        for (size_t k = 0; depths[cell] > 0 && k < COUNT_OF(steps); k++) {
            int next = cell + steps[k];
            float *most = depths[next] > 0 ? &fall : &overflow;
            *most = fmaxf(*most, heights[cell] + depths[cell] - (heights[next] + depths[next]));
        }
    }
    assert_between(fall, 0, 0.5 + 2 * steepest);
    assert_between(overflow, 0, fall + 1e-3);
    free(heights);
    free(depths);
}

static void water_stays_within_its_banks_where_rivers_end(void **state) {
    size_t checked[RW_END_EDGE + 1] = {0};
    for (int base = 200; base < 600; base += 360) {
        rw_recipe *recipe = make_recipe(WORLD WIDE "base=%d", base);
        rw_waters *waters = waters_of(*state, recipe);
        for (size_t index = 0; index < waters->river_count; index++) {
            const rw_river *river = &waters->rivers[index];
            if (river->point_count > 16 && checked[river->end]++ < 12)
                check_banks(*state, recipe, river);
        }
        rw_waters_destroy(waters);
        rw_recipe_destroy(recipe);
    }
    for (size_t end = 0; end < COUNT_OF(checked); end++) assert_true(checked[end] >= 8);
}

static void rivers_do_not_move_with_the_size_or_the_levels(void **state) {
    static const char *const recipes[] = {
        WORLD WIDE,
        "source=file input=@sketch height=900 erosion=0.6 drainage=frame extent=8192 rivers=0.8"};
    for (size_t index = 0; index < COUNT_OF(recipes); index++) {
        rw_recipe *recipe = make_recipe("%s size=16x16", recipes[index]);
        rw_waters *coarse = waters_of(*state, recipe);
        change_recipe(recipe, "size=2048x2048 erosion-levels=6");
        rw_context *cold = make_context(RW_BACKEND_CPU);
        rw_waters *fine = waters_of(cold, recipe);
        assert_true(coarse->river_count > 5);
        assert_int_equal(coarse->river_count, fine->river_count);
        for (size_t i = 0; i < coarse->river_count; i++) {
            const rw_river *a = &coarse->rivers[i], *b = &fine->rivers[i];
            assert_int_equal(a->point_count, b->point_count);
            for (size_t k = 0; k < a->point_count; k++) {
                assert_true(a->points[k].x == b->points[k].x && a->points[k].y == b->points[k].y);
                assert_true(a->points[k].width == b->points[k].width &&
                            a->points[k].level == b->points[k].level);
            }
        }
        rw_waters_destroy(coarse);
        rw_waters_destroy(fine);
        rw_context_destroy(cold);
        rw_recipe_destroy(recipe);
    }
}

/* Length grows with a power of the area (Hack, 1957), over the rivers that lie whole in the image.
 */
static void basins_follow_hacks_law(void **state) {
    rw_recipe *recipe =
        make_recipe("preset=alpine drainage=world extent=131072 erosion-levels=0 lakes=0 rivers=1");
    rw_waters *waters = waters_of(*state, recipe);
    double count = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (const rw_river *river = waters->rivers; river < waters->rivers + waters->river_count;
         river++) {
        if (river->points->area > 3 || mouth_of(river)->area < 20) continue;
        /* A channel's head lies about the root of its area below the divide. */
        double length = 1500 * sqrt((double)river->points->area);
        for (const rw_river_point *point = river->points; point < mouth_of(river); point++) {
            length += hypot(point[1].x - point->x, point[1].y - point->y);
        }
        double area = log((double)mouth_of(river)->area);
        count++;
        x += area;
        y += log(length);
        xx += area * area;
        xy += area * log(length);
    }
    assert_true(count > 50);
    double exponent = (count * xy - x * y) / (count * xx - x * x);
    print_message("Hack's exponent is %.3f over %.0f rivers\n", exponent, count);
    assert_between(exponent, 0.5, 0.65);
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

static void the_gradient_follows_the_beds(void **state) {
    rw_recipe *recipe = make_recipe(WORLD "size=64 extent=8192 river-width=4");
    rw_waters *waters = waters_of(*state, recipe);
    enum { COUNT = 600 };
    rw_point points[COUNT];
    rw_sample samples[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        rw_river_point point = waters->rivers->points[i / 3];
        points[i] = (rw_point){
            point.x + point.width * (double)(i / 3 % 9) * 0.2 + (double)(i % 3) * 0.1, point.y};
    }
    sample_points(*state, recipe, points, COUNT, samples);
    size_t close = 0;
    for (size_t i = 1; i < COUNT; i += 3) {
        close += fabs((samples[i + 1].height - samples[i - 1].height) / 0.2 -
                      samples[i].gradient[0]) < 0.005;
    }
    assert_between((double)close, 0.95 * COUNT / 3, COUNT);
    rw_waters_destroy(waters);
    rw_recipe_destroy(recipe);
}

/* The lines that start on another, but not where it ends, and that end in the sea. */
static size_t count_forks(const rw_waters *waters) {
    size_t forks = 0;
    for (const rw_river *river = waters->rivers; river < waters->rivers + waters->river_count;
         river++) {
        forks += river->end == RW_END_SEA && meets_a_river(waters, river, river->points[0]);
    }
    return forks;
}

static void deltas_build_land_and_fork_across_it(void **state) {
    size_t forks[2], land[2] = {0, 0};
    for (int deltas = 0; deltas < 2; deltas++) {
        rw_recipe *recipe = make_recipe(DELTAS "deltas=%d", deltas);
        rw_waters *waters = waters_of(*state, recipe);
        float *heights = render_heights(*state, recipe);
        forks[deltas] = count_forks(waters);
        for (int i = 0; i < 96 * 96; i++) land[deltas] += heights[i] > 0;
        free(heights);
        rw_waters_destroy(waters);
        rw_recipe_destroy(recipe);
    }
    assert_int_equal(forks[0], 0);
    assert_true(forks[1] >= 2);
    assert_in_range(land[1] - land[0], 14, 400); /* two deltas, of 7 to 200 cells */
}

/* Cliffs lift low ground by up to 25 m, but not that on either side of a river. */
static void cliffs_leave_a_river_its_valley(void **state) {
    rw_recipe *plain = make_recipe(DELTAS), *cliffs = make_recipe(DELTAS "[c] type=coast beach=0");
    float *before = render_heights(*state, plain), *after = render_heights(*state, cliffs);
    size_t lifted = 0, count = 0;
    for (int i = 0; i < 96 * 96; i++) lifted += after[i] > before[i] + 15;
    assert_true(lifted > 50);

    enum { MOST = 400 };
    rw_point banks[MOST];
    rw_waters *waters = waters_of(*state, plain);
    const rw_river_point *last = mouth_of(&waters->rivers[waters->river_count - 1]);
    for (const rw_river_point *at = waters->rivers->points; at < last && count < MOST; at += 5) {
        if (at->level > 2 && at->level < 20)
            banks[count++] = (rw_point){at->x + 2 * at->width, at->y};
    }
    assert_true(count > 100);
    rw_sample low[MOST], high[MOST];
    sample_points(*state, plain, banks, count, low);
    sample_points(*state, cliffs, banks, count, high);
    for (size_t i = 0; i < count; i++) assert_near(high[i].height, low[i].height, 6);
    free(before);
    free(after);
    rw_waters_destroy(waters);
    rw_recipe_destroy(plain);
    rw_recipe_destroy(cliffs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rivers_never_rise_and_end_where_they_say),
        cmocka_unit_test(there_is_water_all_along_each_line),
        cmocka_unit_test(the_surface_falls_between_the_points_too),
        cmocka_unit_test(water_stays_within_its_banks_where_rivers_end),
        cmocka_unit_test(rivers_do_not_move_with_the_size_or_the_levels),
        cmocka_unit_test(basins_follow_hacks_law),
        cmocka_unit_test(the_gradient_follows_the_beds),
        cmocka_unit_test(deltas_build_land_and_fork_across_it),
        cmocka_unit_test(cliffs_leave_a_river_its_valley),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
