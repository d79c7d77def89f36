/* Levels of detail are the same world. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

#define VALLEYS                                                                                    \
    "size=128 spacing=16 scale=2000 octaves=7 base=500 height=900 erosion=0.7 erosion-scale=128 "  \
    "erosion-levels=3 "

static rw_recipe *at_detail(const rw_recipe *original, rw_detail detail) {
    rw_recipe *recipe = NULL;
    rw_error error;
    assert_ok(rw_recipe_at_detail(original, detail, &recipe, &error), &error);
    return recipe;
}

static rw_recipe *at_level(const rw_recipe *original, int32_t level) {
    return at_detail(original, rw_recipe_detail(original, level));
}

/* The root mean square of a recipe's heights less those of the original at the same places. */
static double departure(rw_context *context, const rw_recipe *original, const rw_recipe *recipe,
                        uint32_t step) {
    rw_region whole = rw_recipe_region(original);
    rw_region region = {0, 0, whole.width / step, whole.height / step};
    float *fine = render_heights(context, original);
    float *coarse = render_data(context, recipe, region, RW_LAYER_HEIGHT);
    double sum = 0;
    for (size_t y = 0; y < region.height; y++) {
        for (size_t x = 0; x < region.width; x++) {
            double gap = coarse[y * region.width + x] - fine[y * step * whole.width + x * step];
            sum += gap * gap;
        }
    }
    free(fine);
    free(coarse);
    return sqrt(sum / region.width / region.height);
}

static void details_with_the_same_erosion_share_their_heights(void **state) {
    static const char *const worlds[] = {
        VALLEYS "island=0.4 fit=-100,900 [town] type=pad circle=900,900,200",
        VALLEYS "seamless=true size=128x96",
        VALLEYS "source=file input=@sketch mask=@sketch detail=30",
        "size=64 origin=1e6,-300 island=0.5 warp=0.4"};
    for (size_t index = 0; index < COUNT_OF(worlds); index++) {
        rw_recipe *original = make_recipe("%s", worlds[index]);
        for (int32_t level = 0; level <= 2; level++) {
            rw_detail detail = rw_recipe_detail(original, level);
            detail.finest = 0;
            rw_recipe *recipe = at_detail(original, detail);
            assert_true(departure(*state, original, recipe, 1U << level) == 0);
            rw_recipe_destroy(recipe);
        }
        rw_recipe_destroy(original);
    }
}

static void each_level_leaves_out_one_of_erosion_and_stays_near(void **state) {
    rw_recipe *original = make_recipe(VALLEYS), *uneroded = make_recipe(VALLEYS "erosion=0");
    double erosion = departure(*state, original, uneroded, 1), before = 0;
    for (int32_t level = 1; level <= 3; level++) {
        rw_recipe *recipe = at_level(original, level);
        assert_true(recipe_number(recipe, "erosion-levels", 0) == 3 - level);
        assert_true(recipe_number(recipe, "spacing", 0) == 16 << level);
        double gap = departure(*state, original, recipe, 1U << level);
        assert_between(gap, before + 0.1, erosion);
        before = gap;
        rw_recipe_destroy(recipe);
    }
    rw_recipe *farthest = at_level(original, 5), *nearer = at_level(original, -2);
    assert_true(departure(*state, uneroded, farthest, 32) == 0);
    assert_true(departure(*state, nearer, original, 4) == 0);
    rw_recipe_destroy(farthest);
    rw_recipe_destroy(nearer);
    rw_recipe_destroy(uneroded);
    rw_recipe_destroy(original);
}

static void what_is_surveyed_stays_and_is_not_surveyed_again(void **state) {
    (void)state;
    rw_recipe *original = make_recipe(VALLEYS "sea-share=0.2 [town] type=pad circle=900,900,200");
    double town = recipe_number(original, "town.level", 0);
    for (int32_t level = -1; level <= 6; level++) {
        rw_detail detail = rw_recipe_detail(original, level);
        detail.origin = (rw_point){-5000, 70};
        rw_recipe *recipe = at_detail(original, detail);
        assert_false(rw_recipe_awaits_survey(recipe, "town.level"));
        assert_true(recipe_number(recipe, "town.level", 0) == town);
        rw_recipe_destroy(recipe);
    }
    rw_recipe_destroy(original);
}

static void a_sketch_erodes_nothing_and_leaves_the_surveys_of_others_alone(void **state) {
    static const char works[] = "octaves=2 sea-share=0.2 [town] type=pad circle=900,900,200";
    rw_recipe *original = make_recipe(VALLEYS "%s", works),
              *twin = make_recipe(VALLEYS "%s", works);
    rw_recipe *uneroded = make_recipe(VALLEYS "erosion=0 %s", works);
    rw_recipe *sketch = at_detail(original, (rw_detail){.spacing = 16, .finest = RW_SKETCH});
    uint64_t cells = rw_context_cache(*state, RW_CACHE_GROUND).cells;
    assert_true(departure(*state, uneroded, sketch, 1) == 0);
    assert_true(rw_context_cache(*state, RW_CACHE_GROUND).cells == cells);
    assert_true(departure(*state, twin, original, 1) == 0);
    assert_true(rw_recipe_erosion_identity(sketch) == rw_recipe_erosion_identity(original));
    rw_recipe_destroy(sketch);
    rw_recipe_destroy(uneroded);
    rw_recipe_destroy(twin);
    rw_recipe_destroy(original);
}

/* A drawn river needs erosion, but a view too far for that is no fault of the recipe. */
static void drawn_water_allows_any_detail(void **state) {
    rw_recipe *original = make_recipe(VALLEYS "[brook] type=river line=100,100;1500,1200");
    rw_recipe *far = at_level(original, 6);
    rw_recipe *uneroded = make_recipe(VALLEYS "erosion=0");
    assert_true(departure(*state, uneroded, far, 64) == 0);
    rw_recipe_destroy(uneroded);
    rw_recipe_destroy(far);
    rw_recipe_destroy(original);
}

static void a_detail_is_a_recipe_that_can_be_saved(void **state) {
    rw_recipe *original = make_recipe(VALLEYS "[town] type=pad circle=900,900,200");
    rw_recipe *far = at_level(original, 2), *loaded = reprint_recipe(far);
    assert_true(rw_recipe_identity(loaded) == rw_recipe_identity(far));
    assert_true(departure(*state, far, loaded, 1) == 0);
    rw_recipe_destroy(loaded);
    rw_recipe_destroy(far);
    rw_recipe_destroy(original);
}

static void an_impossible_detail_is_refused(void **state) {
    (void)state;
    rw_recipe *original = make_recipe(VALLEYS), *recipe;
    const rw_detail details[] = {{.spacing = 0},
                                 {.spacing = NAN},
                                 {.spacing = 1, .finest = -1},
                                 {{INFINITY, 0}, .spacing = 1},
                                 rw_recipe_detail(original, 40),
                                 rw_recipe_detail(original, INT32_MIN)};
    for (size_t index = 0; index < COUNT_OF(details); index++) {
        assert_int_equal(rw_recipe_at_detail(original, details[index], &recipe, NULL), RW_INVALID);
        assert_null(recipe);
    }
    rw_recipe_destroy(original);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(details_with_the_same_erosion_share_their_heights),
        cmocka_unit_test(each_level_leaves_out_one_of_erosion_and_stays_near),
        cmocka_unit_test(what_is_surveyed_stays_and_is_not_surveyed_again),
        cmocka_unit_test(a_sketch_erodes_nothing_and_leaves_the_surveys_of_others_alone),
        cmocka_unit_test(drawn_water_allows_any_detail),
        cmocka_unit_test(a_detail_is_a_recipe_that_can_be_saved),
        cmocka_unit_test(an_impossible_detail_is_refused),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
