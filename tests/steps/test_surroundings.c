/* What formulas know of the finished ground. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HILLS "extent=1920 size=120 scale=900 height=500 octaves=5 base=60 "
#define ERODED "erosion=0.7 erosion-scale=128 erosion-levels=2 "
#define EVERY_MEASURE "slope+northness*9+curvature*999+flow+wear-deposit+water+min(shore,99)"
#define TOWN "town.type=pad town.circle=700,800,150 "

static float *formula_over(rw_context *context, rw_recipe *recipe, const char *value,
                           rw_region region) {
    change_recipe(recipe, "f.type=formula f.value=%s", value);
    rw_layer layer = (rw_layer)(RW_LAYER_FIRST_STEP + rw_recipe_step_count(recipe) - 1);
    return render_data(context, recipe, region, layer);
}

static float *formula_image(rw_context *context, rw_recipe *recipe, const char *value) {
    return formula_over(context, recipe, value, rw_recipe_region(recipe));
}

static void relief_is_that_of_the_heights_a_fixed_distance_away(void **state) {
    rw_recipe *recipe = make_recipe(HILLS ERODED TOWN "measure-distance=32");
    float *slope = formula_image(*state, recipe, "slope");
    float *north = formula_image(*state, recipe, "northness");
    float *bend = formula_image(*state, recipe, "curvature");
    float *h = render_heights(*state, recipe);
    for (int y = 2; y < 118; y += 2) {
        for (int i = y * 120 + 2; i < y * 120 + 118; i += 2) {
            double east = (h[i + 2] - h[i - 2]) / 64.0, south = (h[i + 240] - h[i - 240]) / 64.0;
            double around = (double)h[i + 2] + h[i - 2] + h[i + 240] + h[i - 240];
            assert_near(slope[i], atan(hypot(east, south)) * 180 / M_PI, 1e-3);
            assert_near(north[i], south / sqrt(1 + east * east + south * south), 1e-5);
            assert_near(bend[i], (4.0 * h[i] - around) / (32 * 32), 1e-6);
        }
    }
    assert_true(slope[50 * 120 + 44] == 0 && deviation_of(slope, (size_t)120 * 120) > 3);
    free(slope), free(north), free(bend), free(h);
    rw_recipe_destroy(recipe);
}

static void traces_are_their_layers(void **state) {
    rw_recipe *recipe = make_recipe(HILLS ERODED "fit=0,900");
    for (rw_layer layer = RW_LAYER_FLOW; layer <= RW_LAYER_DEPOSIT; layer++) {
        float *read = formula_image(*state, recipe, rw_layer_describe(layer)->name);
        float *shown = render_data(*state, recipe, rw_recipe_region(recipe), layer);
        assert_memory_equal(read, shown, sizeof(float[120][120]));
        assert_true(deviation_of(read, (size_t)120 * 120) > 0);
        free(read), free(shown);
    }
    rw_recipe_destroy(recipe);
}

static void shore_is_the_way_to_a_round_pond(void **state) {
    rw_recipe *recipe =
        make_recipe(HILLS "base=900 measure-distance=10 pond.type=pad pond.level=-7 "
                          "pond.circle=903,1001,300 pond.feather=0");
    float *depth = formula_image(*state, recipe, "water");
    float *shore = formula_image(*state, recipe, "shore");
    for (int i = 0; i < 120 * 120; i++) {
        int column = i % 120, row = i / 120;
        double way = hypot(column * 16 - 903, row * 16 - 1001) - 300;
        if (way < -0.1) assert_true(shore[i] == 0 && depth[i] == 7);
        if (way > 0.1 && way < 140) assert_between(shore[i], way - 0.2, way + 10);
        if (way > 151) assert_true(shore[i] == 1e9f && depth[i] == 0);
    }
    free(depth), free(shore);
    rw_recipe_destroy(recipe);
}

static void measures_do_not_move_with_size_or_region(void **state) {
    static const char *const worlds[] = {"", ERODED, ERODED "seamless=true origin=-200,1890"};
    for (size_t world = 0; world < COUNT_OF(worlds); world++) {
        rw_recipe *fine = make_recipe(HILLS TOWN "%s size=480", worlds[world]);
        rw_recipe *coarse = make_recipe(HILLS TOWN "%s size=30", worlds[world]);
        float *many = formula_image(*state, fine, EVERY_MEASURE);
        float *few = formula_image(*state, coarse, EVERY_MEASURE);
        float *part = formula_over(*state, fine, EVERY_MEASURE, (rw_region){37, 3, 21, 50});
        for (size_t i = 0; i < (size_t)30 * 30; i++)
            assert_true(few[i] == many[i / 30 * 16 * 480 + i % 30 * 16]);
        for (size_t y = 0; y < 50; y++)
            assert_memory_equal(part + y * 21, many + (y + 3) * 480 + 37, sizeof(float[21]));
        free(many), free(few), free(part);
        rw_recipe_destroy(fine);
        rw_recipe_destroy(coarse);
    }
}

/* One tile of the coarse image spans more ground than is eroded at once. */
static void nodes_are_shared_among_blocks_of_erosion(void **state) {
    (void)state;
    const char *words = HILLS ERODED "drainage=local erosion-levels=5 extent=4096 shade-reach=16 "
                                     "measure-distance=16";
    rw_context *single = make_cpu_context(RW_SIMD_AUTO, 1);
    rw_recipe *fine = make_recipe("%s size=384", words), *coarse = make_recipe("%s size=96", words);
    float *many = formula_over(single, fine, EVERY_MEASURE, (rw_region){0, 0, 384, 9});
    float *few = formula_over(single, coarse, EVERY_MEASURE, (rw_region){0, 0, 96, 3});
    for (size_t i = 0; i < (size_t)96 * 3; i++)
        assert_true(few[i] == many[i / 96 * 4 * 384 + i % 96 * 4]);
    free(many), free(few);
    rw_recipe_destroy(fine);
    rw_recipe_destroy(coarse);
    rw_context_destroy(single);
}

static void expect_the_reference(rw_context *cpu, rw_recipe *recipe, const char *value) {
    rw_context *reference = make_context(RW_BACKEND_REFERENCE);
    rw_region region = {-9, -4, 23, 11};
    float *ours = formula_over(cpu, recipe, value, region);
    float *defined = formula_over(reference, recipe, value, region);
    assert_memory_equal(ours, defined, sizeof(float[23][11]));
    free(ours), free(defined);
    rw_context_destroy(reference);
}

static void measures_and_programs_equal_the_reference(void **state) {
    rw_recipe *recipe =
        make_recipe(HILLS ERODED "erosion-levels=0 measure-distance=13 base=-60 size=120x77");
    expect_the_reference(*state, recipe, EVERY_MEASURE);
    change_recipe(recipe, "seamless=true");
    expect_the_reference(*state, recipe, EVERY_MEASURE);
    change_recipe(recipe, "erosion=0");
    expect_the_reference(*state, recipe, "mix(abs(height*2),3-slope,clamp(northness))*flow+wear-1");
    expect_the_reference(*state, recipe, "below(2*slope,height/9,abs(-4))+clamp(slope,height,20)");
    expect_the_reference(*state, recipe, "1-(2-(3-(4-(5-(6-(7-(8-(9-slope*height))))))))");
    rw_recipe_destroy(recipe);
}

static void the_finished_ground_cannot_shape_itself(void **state) {
    (void)state;
    static const char text[] = "version = 2\n[steep]\ntype = formula\nvalue = slope\n"
                               "[scree]\ntype = land\nstage = after\nwhere = 2 * steep\n";
    rw_recipe *recipe = make_recipe("seed=1");
    rw_error error;
    assert_int_equal(rw_recipe_parse(recipe, text, strlen(text), "a.ini", &error), RW_INVALID);
    assert_says(error.message, "a.ini:8:13: steep is known only of the finished");
    change_recipe(recipe, "scree.type=land scree.where=flow");
    assert_int_equal(rw_recipe_check(recipe, &error), RW_INVALID);
    rw_recipe_destroy(recipe);

    recipe = make_recipe("size=4096 extent=1e6 f.type=formula f.value=shore");
    assert_int_equal(rw_recipe_check(recipe, &error), RW_INVALID);
    assert_says(error.message, "use at least 31");
    change_recipe(recipe, "measure-distance=31");
    assert_ok(rw_recipe_check(recipe, &error), &error);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relief_is_that_of_the_heights_a_fixed_distance_away),
        cmocka_unit_test(traces_are_their_layers),
        cmocka_unit_test(shore_is_the_way_to_a_round_pond),
        cmocka_unit_test(measures_do_not_move_with_size_or_region),
        cmocka_unit_test(nodes_are_shared_among_blocks_of_erosion),
        cmocka_unit_test(measures_and_programs_equal_the_reference),
        cmocka_unit_test(the_finished_ground_cannot_shape_itself),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
