/* The points of scatter steps. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HILLS "erosion=0 size=64 extent=640 scale=300 octaves=3 height=60 base=10 "
#define PINES "pines.type=scatter pines.distance=7 "

typedef struct Harvest {
    rw_instance *items;
    size_t count;
} Harvest;

static bool gather(const rw_instance *instances, size_t count, void *user) {
    Harvest *harvest = user;
    rw_instance *items = realloc(harvest->items, (harvest->count + count) * sizeof *items);
    if (!items) return false;
    memcpy(items + harvest->count, instances, count * sizeof *items);
    *harvest = (Harvest){items, harvest->count + count};
    return true;
}

static void reap_more(rw_context *context, const rw_recipe *recipe, rw_region region,
                      Harvest *harvest) {
    rw_error error;
    assert_ok(rw_scatter(context, recipe, "pines", region, gather, harvest, &error), &error);
}

/* Of the whole image. It destroys the recipe. */
static Harvest reap(rw_context *context, rw_recipe *recipe) {
    Harvest harvest = {0};
    reap_more(context, recipe, rw_recipe_region(recipe), &harvest);
    rw_recipe_destroy(recipe);
    return harvest;
}

static bool same_harvests(Harvest first, Harvest second) {
    bool same = first.count == second.count;
    for (size_t i = 0; same && i < first.count; i++) {
        const rw_instance *a = &first.items[i], *b = &second.items[i];
        same = a->x == b->x && a->y == b->y && a->id == b->id && a->height == b->height &&
               a->yaw == b->yaw && a->size == b->size;
    }
    return same;
}

static int by_place(const void *first, const void *second) {
    const rw_instance *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static Harvest sorted(Harvest harvest) {
    if (harvest.count == 0) fail_test("there are no points");
    qsort(harvest.items, harvest.count, sizeof *harvest.items, by_place);
    return harvest;
}

static double least_distance(Harvest harvest) {
    sorted(harvest);
    double least = INFINITY;
    for (const rw_instance *a = harvest.items, *end = a + harvest.count; a < end; a++) {
        for (const rw_instance *b = a + 1; b < end && b->x - a->x < least; b++)
            least = fmin(least, hypot(b->x - a->x, b->y - a->y));
    }
    return least;
}

static const char *const worlds[] = {"", "origin=1e9,-1e9", "seamless=true",
                                     "seamless=true extent=333.3337 origin=-1e9,1e9",
                                     "erosion=0.7 erosion-scale=64 erosion-levels=1"};

static void every_back_end_gives_the_reference_s_points(void **state) {
    static const char *const rules[] = {"1", "above(height,0,300)", "below(slope,25,20)",
                                        "0.5+0.5*northness-flow", "below(shore,100,90)+0.3"};
    rw_context *reference = make_context(RW_BACKEND_REFERENCE),
               *vulkan = make_context(RW_BACKEND_VULKAN);
    size_t total = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        /* The reference would take half a minute to erode a stack for its points. */
        rw_recipe *recipe = seed == 3 ? random_recipe(20, true) : random_stack(seed + 7000, false);
        Random random = {seed};
        double spacing = recipe_number(recipe, "spacing", 0);
        rw_region whole = rw_recipe_region(recipe), region = {-9, -5, 19, 11};
        double widest = fmin(1.5, fmin(whole.width, whole.height) / 3.1);
        change_recipe(
            recipe,
            "pines.type=scatter pines.distance=%g pines.where=%s pines.in-water=%s pines.seed=%u",
            spacing * widest * random_between(&random, 0.5, 1), rules[seed % COUNT_OF(rules)],
            seed % 2 ? "true" : "false", random_below(&random, 100));
        Harvest expected = {0};
        reap_more(reference, recipe, region, &expected);
        total += expected.count;
        for (int device = 0; device <= (seed == 2); device++) {
            Harvest found = {0};
            reap_more(device ? vulkan : *state, recipe, region, &found);
            if (!same_harvests(found, expected)) show_recipe(recipe);
            assert_true(same_harvests(found, expected));
            free(found.items);
        }
        free(expected.items);
        rw_recipe_destroy(recipe);
    }
    assert_true(total > 200);
    rw_context_destroy(reference);
    rw_context_destroy(vulkan);
}

static void each_point_is_in_one_tile_at_any_size(void **state) {
    for (size_t k = 0; k < COUNT_OF(worlds); k++) {
        rw_recipe *recipe = make_recipe(HILLS PINES "pines.where=below(slope,20,15) %s", worlds[k]);
        Harvest whole = {0}, tiled = {0};
        reap_more(*state, recipe, rw_recipe_region(recipe), &whole);
        const rw_region tiles[] = {{0, 0, 23, 64}, {23, 0, 41, 1}, {23, 1, 41, 63}};
        for (size_t i = 0; i < COUNT_OF(tiles); i++) reap_more(*state, recipe, tiles[i], &tiled);
        change_recipe(recipe, "size=1000");
        Harvest finer = reap(*state, recipe);
        assert_true(same_harvests(whole, finer));
        assert_true(same_harvests(sorted(whole), sorted(tiled)));
        free(whole.items);
        free(tiled.items);
        free(finer.items);
    }
}

static void no_two_points_are_closer_than_the_distance(void **state) {
    for (size_t k = 0; k + 1 < COUNT_OF(worlds); k++) {
        rw_recipe *recipe = make_recipe(HILLS PINES "pines.in-water=true %s", worlds[k]);
        rw_region region = {-70, -70, 150, 150};
        Harvest harvest = {0};
        reap_more(*state, recipe, region, &harvest);
        assert_between(least_distance(harvest), 7, 7.01);
        assert_near((double)harvest.count / rw_scatter_places(recipe, "pines", region), 1, 0.04);
        free(harvest.items);
        rw_recipe_destroy(recipe);
    }
}

static void a_seamless_world_repeats_its_points(void **state) {
    rw_recipe *recipe = make_recipe(HILLS PINES "seamless=true extent=333.3337");
    Harvest copy = {0};
    reap_more(*state, recipe, (rw_region){-64, 128, 64, 64}, &copy);
    Harvest first = sorted(reap(*state, recipe));
    assert_int_equal(sorted(copy).count, first.count);
    for (size_t i = 0; i < first.count; i++) {
        assert_near(copy.items[i].x, first.items[i].x - 333.3337, 1e-9);
        assert_near(copy.items[i].y, first.items[i].y + 2 * 333.3337, 1e-9);
        assert_true(copy.items[i].id == first.items[i].id &&
                    copy.items[i].height == first.items[i].height);
    }
    free(first.items);
    free(copy.items);
}

static void points_stand_on_the_final_ground_and_off_water_and_roads(void **state) {
    rw_recipe *recipe = make_recipe(HILLS PINES "erosion=0.7 erosion-scale=32 erosion-levels=1 "
                                                "lane.type=road lane.width=30");
    rw_error error;
    assert_ok(rw_recipe_set(recipe, "lane.line", "0,300 640,300", &error), &error);
    for (int allowed = 0; allowed < 2; allowed++) {
        Harvest harvest = {0};
        reap_more(*state, recipe, rw_recipe_region(recipe), &harvest);
        rw_point *points = allocate(harvest.count, sizeof *points);
        rw_sample *ground = allocate(harvest.count, sizeof *ground);
        rw_water_sample *water = allocate(harvest.count, sizeof *water);
        for (size_t i = 0; i < harvest.count; i++)
            points[i] = (rw_point){harvest.items[i].x, harvest.items[i].y};
        sample_points(*state, recipe, points, harvest.count, ground);
        assert_ok(rw_query_water(*state, recipe, points, harvest.count, water, &error), &error);
        size_t wet = 0, paved = 0;
        for (size_t i = 0; i < harvest.count; i++) {
            assert_true(harvest.items[i].height == ground[i].height);
            wet += water[i].depth > 0;
            paved += fabs(points[i].y - 300) <= 15;
        }
        assert_true(harvest.count > 500 && (wet > 0) == allowed && (paved > 0) == allowed);
        change_recipe(recipe, "pines.in-water=true pines.on-roads=true");
        free(points);
        free(ground);
        free(water);
        free(harvest.items);
    }
    rw_recipe_destroy(recipe);
}

static void where_keeps_that_share_of_the_same_points(void **state) {
    Harvest all = sorted(reap(*state, make_recipe(HILLS PINES "base=500 pines.distance=2")));
    Harvest some =
        reap(*state, make_recipe(HILLS PINES "base=500 pines.distance=2 pines.where=0.3"));
    assert_near((double)some.count / (double)all.count, 0.3, 0.01);
    double yaw = 0, size = 0;
    for (const rw_instance *each = some.items; each < some.items + some.count; each++) {
        const rw_instance *same = bsearch(each, all.items, all.count, sizeof *each, by_place);
        assert_true(same && same->id == each->id && same->yaw == each->yaw);
        assert_true(each->yaw >= 0 && each->yaw < 360 && each->size >= 0.8f && each->size <= 1.2f);
        yaw += each->yaw / (double)some.count;
        size += each->size / (double)some.count;
    }
    assert_near(yaw, 180, 4);
    assert_near(size, 1, 0.005);
    free(all.items);
    free(some.items);
}

static void a_material_s_weight_is_a_density(void **state) {
    Harvest direct = reap(*state, make_recipe(HILLS PINES "pines.where=above(height,20,0)"));
    Harvest painted = reap(
        *state,
        make_recipe(HILLS "[grass] type=material [rock] type=material where=below(height,20,0) "
                          "[pines] type=scatter distance=7 where=grass"));
    assert_true(direct.count > 100 && same_harvests(direct, painted));
    free(direct.items);
    free(painted.items);
}

static void a_scatter_step_is_no_part_of_the_shape(void **state) {
    (void)state;
    rw_recipe *bare = make_recipe(HILLS),
              *wooded = make_recipe(HILLS PINES "pines.where=below(slope,20,5)");
    assert_true(rw_recipe_shape_identity(bare) == rw_recipe_shape_identity(wooded));
    assert_true(rw_recipe_identity(bare) != rw_recipe_identity(wooded));
    rw_recipe_destroy(bare);
    rw_recipe_destroy(wooded);
}

static bool decline(const rw_instance *instances, size_t count, void *calls) {
    (void)instances, (void)count;
    ++*(int *)calls;
    return false;
}

static void bad_requests_are_refused_and_a_receiver_may_cancel(void **state) {
    rw_recipe *recipe = make_recipe(HILLS PINES "town.type=pad town.circle=9,9,9");
    rw_region whole = rw_recipe_region(recipe), vast = {0, 0, 100000, 100000};
    int calls = 0;
    assert_int_equal(rw_scatter(*state, recipe, "town", whole, decline, &calls, NULL), RW_INVALID);
    assert_int_equal(rw_scatter(*state, recipe, "oaks", whole, decline, &calls, NULL), RW_INVALID);
    assert_int_equal(rw_scatter(*state, recipe, "pines", vast, decline, &calls, NULL), RW_INVALID);
    assert_int_equal(rw_scatter(*state, recipe, "pines", whole, decline, &calls, NULL),
                     RW_CANCELLED);
    assert_int_equal(calls, 1);
    change_recipe(recipe, "pines.circle=100,100,50");
    assert_true(rw_scatter_places(recipe, "pines", vast) < 500);
    change_recipe(recipe, "pines.where=look_hollow");
    assert_int_equal(rw_recipe_check(recipe, NULL), RW_INVALID);
    change_recipe(recipe, "pines.where=1 seamless=true pines.distance=300");
    assert_int_equal(rw_recipe_check(recipe, NULL), RW_INVALID);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_back_end_gives_the_reference_s_points),
        cmocka_unit_test(each_point_is_in_one_tile_at_any_size),
        cmocka_unit_test(no_two_points_are_closer_than_the_distance),
        cmocka_unit_test(a_seamless_world_repeats_its_points),
        cmocka_unit_test(points_stand_on_the_final_ground_and_off_water_and_roads),
        cmocka_unit_test(where_keeps_that_share_of_the_same_points),
        cmocka_unit_test(a_material_s_weight_is_a_density),
        cmocka_unit_test(a_scatter_step_is_no_part_of_the_shape),
        cmocka_unit_test(bad_requests_are_refused_and_a_receiver_may_cancel),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
