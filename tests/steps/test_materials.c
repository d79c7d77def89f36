/* Materials: their weights, their colors, and the built-in ones. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 96, SAMPLES = SIDE * SIDE };

#define HILLS "extent=1920 size=96 scale=900 height=700 octaves=5 base=100 "
#define ERODED "erosion=0.7 erosion-scale=128 erosion-levels=1 "
#define DESERT "[desert] type=land circle=500,500,300 feather=400 ramp=desert height=300 "
#define GRASS "[grass] type=material color=96,128,64 mottle=0 "
#define ROCK "[rock] type=material where=above(slope,30,8) color=120,112,104 mottle=0 "
#define SNOW "[snow] type=material where=above(height,200,90) color=250,250,255 mottle=0 "

static rw_layer layer_named(const rw_recipe *recipe, const char *name) {
    rw_layer layer;
    rw_error error;
    assert_ok(rw_recipe_find_layer(recipe, name, &layer, &error), &error);
    return layer;
}

static float *data_of(rw_context *context, const rw_recipe *recipe, const char *name) {
    return render_data(context, recipe, rw_recipe_region(recipe), layer_named(recipe, name));
}

static uint8_t *picture_of(rw_context *context, const rw_recipe *recipe, const char *name) {
    return render_layer(context, recipe, rw_recipe_region(recipe), layer_named(recipe, name),
                        RW_PICTURE);
}

static double eased(double value, double edge, double softness) {
    double t = fmin(fmax((value - edge) / softness / 2 + 0.5, 0), 1);
    return t * t * (3 - 2 * t);
}

static void each_is_painted_over_those_before_it(void **state) {
    rw_recipe *recipe = make_recipe(
        HILLS "sea-level=-9000 [tilt] type=formula value=slope " GRASS ROCK
              "[midway] type=formula value=grass " SNOW "[last] type=formula value=grass");
    const char *names[] = {"grass", "rock", "snow", "midway", "last", "tilt", "height"};
    float *data[COUNT_OF(names)];
    for (size_t k = 0; k < COUNT_OF(names); k++) data[k] = data_of(*state, recipe, names[k]);
    uint8_t *albedo = picture_of(*state, recipe, "albedo");
    for (size_t i = 0; i < SAMPLES; i++) {
        double steep = eased(data[5][i], 30, 8), snow = eased(data[6][i], 200, 90);
        double grass = (1 - steep) * (1 - snow), rock = steep * (1 - snow);
        const double expected[] = {grass, rock, snow, 1 - steep, grass};
        for (size_t k = 0; k < COUNT_OF(expected); k++) assert_near(data[k][i], expected[k], 2e-6);
        assert_near(albedo[4 * i], 96 * grass + 120 * rock + 250 * snow, 0.501);
        assert_near(albedo[4 * i + 2], 64 * grass + 104 * rock + 255 * snow, 0.501);
    }
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        assert_true(deviation_of(data[k], SAMPLES) > 0.1);
        free(data[k]);
    }
    free(albedo);
    rw_recipe_destroy(recipe);
}

static void the_weights_of_32_sum_to_1_and_to_255(void **state) {
    rw_recipe *recipe = make_recipe(HILLS GRASS);
    for (int k = 1; k < RW_MAX_MATERIALS; k++)
        change_recipe(recipe, "[m%d] type=material where=above(slope,%d,15)*0.13", k, k);
    assert_int_equal(rw_recipe_material_count(recipe), RW_MAX_MATERIALS);
    assert_null(rw_recipe_material_name(recipe, RW_MAX_MATERIALS));
    double *weights = allocate(SAMPLES, sizeof *weights);
    int *bytes = allocate(SAMPLES, sizeof *bytes);
    for (size_t k = 0; k < RW_MAX_MATERIALS; k++) {
        const char *name = rw_recipe_material_name(recipe, k);
        float *data = data_of(*state, recipe, name);
        uint8_t *alone = picture_of(*state, recipe, name);
        uint8_t *group = render_layer(*state, recipe, rw_recipe_region(recipe),
                                      (rw_layer)(RW_LAYER_FIRST_SPLAT + k / 4), RW_PICTURE);
        for (size_t i = 0; i < SAMPLES; i++) {
            weights[i] += data[i];
            bytes[i] += alone[i];
            assert_true(group[4 * i + k % 4] == alone[i] &&
                        fabsf(alone[i] - data[i] * 255) < 1.001f);
        }
        free(data), free(alone), free(group);
    }
    for (size_t i = 0; i < SAMPLES; i++)
        assert_true(bytes[i] == 255 && fabs(weights[i] - 1) < 1e-6);
    free(weights), free(bytes);
    rw_error error;
    change_recipe(recipe, "[more] type=material");
    assert_int_equal(rw_recipe_check(recipe, &error), RW_INVALID);
    assert_says(error.message, "at most 32 materials");
    rw_recipe_destroy(recipe);
}

static void weights_are_the_same_at_any_size(void **state) {
    const char *words = ERODED "drainage=frame " GRASS ROCK SNOW
                               "[sand] type=material where=below(shore,25,10)+flow";
    rw_recipe *fine = make_recipe(HILLS "size=384 %s", words);
    rw_recipe *coarse = make_recipe(HILLS "%s", words);
    uint8_t *many = picture_of(*state, fine, "splat"), *few = picture_of(*state, coarse, "splat");
    for (size_t i = 0; i < SAMPLES; i++)
        assert_memory_equal(few + 4 * i, many + 16 * (i / SIDE * 384 + i % SIDE), 4);
    free(many), free(few);
    rw_recipe_destroy(fine);
    rw_recipe_destroy(coarse);
}

static void water_in_a_formula_is_the_layer(void **state) {
    rw_recipe *recipe = make_recipe(HILLS ERODED "drainage=frame [wet] type=formula value=water");
    float *read = data_of(*state, recipe, "wet"), *shown = data_of(*state, recipe, "water");
    float *heights = render_heights(*state, recipe);
    assert_memory_equal(read, shown, sizeof(float[SAMPLES]));
    size_t fresh = 0;
    for (size_t i = 0; i < SAMPLES; i++) fresh += heights[i] > 0 && read[i] > 0;
    assert_true(fresh > 0);
    free(read), free(shown), free(heights);
    rw_recipe_destroy(recipe);
}

static void the_printed_rules_give_the_same_pictures(void **state) {
    static const char *const worlds[][2] = {
        {"", ""}, {ERODED, ""}, {ERODED, DESERT}, {"ramp=moon", DESERT}, {"ramp=@sample", ""}};
    for (size_t world = 0; world < COUNT_OF(worlds); world++) {
        rw_recipe *plain = make_recipe(HILLS "%s %s", worlds[world][0], worlds[world][1]);
        rw_recipe *ruled = make_recipe(HILLS "%s %s", worlds[world][0], worlds[world][1]);
        rw_error error;
        assert_string_equal(rw_recipe_material_name(plain, 2), "sand");
        assert_ok(rw_recipe_add_materials(ruled, &error), &error);
        assert_int_equal(rw_recipe_material_count(ruled), 8);
        for (int lit = 0; lit < 2; lit++) {
            uint8_t *before = picture_of(*state, plain, lit ? "terrain" : "albedo");
            uint8_t *after = picture_of(*state, ruled, lit ? "terrain" : "albedo");
            assert_memory_equal(before, after, sizeof(uint8_t[SAMPLES][4]));
            free(before), free(after);
        }
        assert_int_equal(rw_recipe_add_materials(ruled, &error), RW_INVALID);
        rw_recipe_destroy(plain);
        rw_recipe_destroy(ruled);
    }
    rw_recipe *clashing = make_recipe("[rock] type=noise");
    assert_int_equal(rw_recipe_add_materials(clashing, NULL), RW_INVALID);
    assert_int_equal(rw_recipe_step_count(clashing), 1);
    rw_recipe_destroy(clashing);
}

static void albedo_has_no_light_and_the_colors_of_lands(void **state) {
    rw_recipe *recipe = make_recipe(HILLS "base=900 " DESERT "base=900");
    uint8_t *first = picture_of(*state, recipe, "albedo");
    change_recipe(recipe, "light=90,10 material=jade contours=20");
    uint8_t *second = picture_of(*state, recipe, "albedo");
    assert_memory_equal(first, second, sizeof(uint8_t[SAMPLES][4]));
    const uint8_t *desert = first + (ptrdiff_t)4 * (25 * SIDE + 25);
    assert_true(desert[0] > desert[1] + 20 && desert[1] > desert[2] + 20);
    free(first), free(second);
    rw_recipe_destroy(recipe);
}

/* Lowland 30 m above the sea is not a beach, however high the mountains that the ramp spans. */
static void beaches_do_not_grow_with_the_mountains(void **state) {
    rw_recipe *recipe = make_recipe(HILLS "base=30 height=5 display-range=-100,4000");
    uint8_t *splat = picture_of(*state, recipe, "splat");
    uint8_t *albedo = picture_of(*state, recipe, "albedo");
    for (size_t i = 0; i < SAMPLES; i++)
        assert_true(splat[4 * i + 1] == 255 && albedo[4 * i + 2] < 100);
    free(splat), free(albedo);
    rw_recipe_destroy(recipe);
}

static void a_kept_surface_takes_other_materials(void **state) {
    static const char *const rules[] = {"flow*2+wear/50", "above(slope,30,8)", "look_hollow*patch"};
    rw_recipe *recipe = make_recipe(HILLS ERODED);
    rw_region region = rw_recipe_region(recipe);
    rw_surface *surface;
    rw_error error;
    assert_ok(rw_surface_create(*state, recipe, region, &surface, &error), &error);
    change_recipe(recipe, "[patch] type=noise " GRASS ROCK);
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++) {
        uint64_t before = rw_recipe_identity(recipe);
        change_recipe(recipe, "rock.where=%s", rules[rule]);
        assert_true(rw_recipe_identity(recipe) != before);
        Frame fresh = render_frame(*state, recipe, region), kept = frame_allocate(region);
        assert_ok(
            rw_surface_render(*state, surface, recipe, kept.outputs, kept.output_count, &error),
            &error);
        assert_true(frame_matches(&kept, &fresh));
        frame_release(&fresh);
        frame_release(&kept);
    }
    change_recipe(recipe, "[hill] type=land where=patch");
    uint64_t shape = rw_recipe_shape_identity(recipe);
    change_recipe(recipe, "patch.scale=77");
    assert_true(rw_recipe_shape_identity(recipe) != shape);
    rw_surface_destroy(surface);
    rw_recipe_destroy(recipe);
}

static void expect_refusal(const char *words, const char *cause) {
    rw_recipe *recipe = make_recipe("%s", words);
    rw_error error;
    assert_int_equal(rw_recipe_check(recipe, &error), RW_INVALID);
    assert_says(error.message, cause);
    rw_recipe_destroy(recipe);
}

static void what_cannot_work_is_refused(void **state) {
    (void)state;
    expect_refusal(ROCK, "the first material lies everywhere");
    expect_refusal(GRASS "[dune] type=land stage=after where=grass", "cannot shape the ground");
    expect_refusal(GRASS "[scree] type=material where=slop", "did you mean slope?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_painted_over_those_before_it),
        cmocka_unit_test(the_weights_of_32_sum_to_1_and_to_255),
        cmocka_unit_test(weights_are_the_same_at_any_size),
        cmocka_unit_test(water_in_a_formula_is_the_layer),
        cmocka_unit_test(the_printed_rules_give_the_same_pictures),
        cmocka_unit_test(albedo_has_no_light_and_the_colors_of_lands),
        cmocka_unit_test(beaches_do_not_grow_with_the_mountains),
        cmocka_unit_test(a_kept_surface_takes_other_materials),
        cmocka_unit_test(what_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
