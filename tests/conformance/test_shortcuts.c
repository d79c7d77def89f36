/* The CPU's shortcuts give the reference's bits. They need larger and finer grids than the other
   conformance tests can afford with every layer, so these check heights alone, and count the
   recipes whose plan really takes each one. */
#include "plan/ground.h"
#include "recipe/settings.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RECIPES = 60 };

#define ONE_OF(random, ...)                                                                        \
    ((const char *[]){__VA_ARGS__})[random_below(random, COUNT_OF(((const char *[]){__VA_ARGS__})))]

/* Changes a recipe whose `scale` is 256 m, and whose samples are `spacing` apart. */
typedef void (*Feature)(rw_recipe *recipe, Random *random, double spacing);

static void noise(rw_recipe *recipe, Random *random, double spacing) {
    (void)spacing;
    change_recipe(recipe, "noise=%s fractal=%s octaves=%u lacunarity=%s",
                  ONE_OF(random, "gradient", "simplex", "value", "cellular"),
                  ONE_OF(random, "fbm", "fbm", "billow", "ridged", "hybrid", "hetero"),
                  1 + random_below(random, 8), ONE_OF(random, "2", "2", "1.5", "2.37", "4"));
}

static void warped_noise(rw_recipe *recipe, Random *random, double spacing) {
    noise(recipe, random, spacing);
    change_recipe(recipe, "noise=gradient warp=%g warp-levels=%u warp-octaves=%u warp-mode=%s",
                  random_between(random, 0.05, 2), 1 + random_below(random, 3),
                  1 + random_below(random, 4), ONE_OF(random, "chain", "nested"));
    if (random_below(random, 4) > 0) return;
    change_recipe(recipe, "bump=%.17g,%.17g,%g,1.5", recipe_number(recipe, "origin", 0),
                  recipe_number(recipe, "origin", 1), 60 * spacing);
}

/* The last lattice is from 8 times as coarse as the samples to 6 times as fine. */
static void subdivision(rw_recipe *recipe, Random *random, double spacing) {
    double levels = log2(256 / spacing) + random_between(random, -3, 2.5);
    change_recipe(recipe, "source=%s octaves=%.0f roughness=0.8",
                  ONE_OF(random, "diamond-square", "midpoint"), fmax(levels, 1));
}

static rw_recipe *random_land(Random *random, Feature feature) {
    /* A power of two puts samples exactly on lattice lines. */
    double exponent = random_between(random, -3, 5);
    double spacing = exp2(random_below(random, 3) == 0 ? round(exponent) : exponent);
    rw_recipe *recipe = make_recipe(
        "seed=%u scale=256 spacing=%.17g size=%ux%u origin=%s seamless=%s stretch=%s",
        random_below(random, 1000), spacing, 20 + random_below(random, 90),
        20 + random_below(random, 90), ONE_OF(random, "0,0", "-77.7,3000", "1e9,-1e9", "-1e9,3e8"),
        ONE_OF(random, "false", "false", "true"), ONE_OF(random, "1", "1", "3.5"));
    feature(recipe, random, spacing);
    return recipe;
}

/* Sides around those of a patch and a strip. */
static rw_region random_window(Random *random) {
    static const uint32_t widths[] = {1, 7, 16, 17, 33, 50}, heights[] = {16, 17, 31, 48, 65, 130};
    return (rw_region){(int32_t)random_below(random, 200) - 100,
                       (int32_t)random_below(random, 200) - 100,
                       widths[random_below(random, COUNT_OF(widths))],
                       heights[random_below(random, COUNT_OF(heights))]};
}

static Plan plan_region(const rw_recipe *recipe, rw_region region, bool for_gpu) {
    const Settings *settings = recipe_settings(recipe);
    Plan plan = {0};
    plan_begin(&plan, &settings->world, for_gpu);
    Grid grid = plan_sample_grid(&plan, region.x, region.y, (int32_t)region.width,
                                 (int32_t)region.height, 1);
    (void)plan_ground((Cells){&plan, grid, false}, settings, false);
    assert_int_equal(plan.status, RW_OK);
    return plan;
}

static bool takes(const rw_recipe *recipe, rw_region region, PassId shortcut, bool for_gpu) {
    Plan plan = plan_region(recipe, region, for_gpu);
    bool taken = false;
    for (size_t i = 0; i < plan.pass_count; i++) taken |= plan.passes[i].id == shortcut;
    plan_free(&plan);
    return taken;
}

static void check_heights(const rw_recipe *recipe, rw_region region) {
    rw_context *reference = make_context(RW_BACKEND_REFERENCE);
    void *expected = render_data(reference, recipe, region, RW_LAYER_HEIGHT);
    for (rw_simd simd = RW_SIMD_AUTO + 1; rw_simd_name(simd); simd++) {
        if (!rw_simd_available(simd)) continue;
        rw_context *context = make_cpu_context(simd, 1);
        void *heights = render_data(context, recipe, region, RW_LAYER_HEIGHT);
        if (memcmp(heights, expected, sizeof(float) * region.width * region.height) != 0) {
            show_recipe(recipe);
            fail_test("%s differs from the reference in %d,%d,%u,%u", rw_simd_name(simd), region.x,
                      region.y, region.width, region.height);
        }
        free(heights);
        rw_context_destroy(context);
    }
    free(expected);
    rw_context_destroy(reference);
}

/* Checks recipes that take the shortcut. SHORTCUTS=COUNT in the environment asks for more. */
static void check_shortcut(Feature feature, PassId shortcut) {
    const char *asked = getenv("SHORTCUTS");
    uint64_t wanted = asked ? strtoull(asked, NULL, 10) : RECIPES, checked = 0;
    Random random = {shortcut - PASS_COUNT};
    for (uint64_t tries = 0; checked < wanted; tries++) {
        assert_true(tries < 10 * wanted);
        rw_recipe *recipe = random_land(&random, feature);
        rw_region region = random_window(&random);
        if (rw_recipe_check(recipe, NULL) == RW_OK && takes(recipe, region, shortcut, false)) {
            assert_false(takes(recipe, region, shortcut, true));
            check_heights(recipe, region);
            checked++;
        }
        rw_recipe_destroy(recipe);
    }
}

static void unwarped_noise_matches(void **state) {
    (void)state;
    check_shortcut(noise, PASS_unwarped_noise);
}

static void first_warp_levels_match(void **state) {
    (void)state;
    check_shortcut(warped_noise, PASS_unwarped_level);
}

static void warped_noise_matches(void **state) {
    (void)state;
    check_shortcut(warped_noise, PASS_warped_noise);
}

static void later_warp_levels_match(void **state) {
    (void)state;
    check_shortcut(warped_noise, PASS_warped_level);
}

static void whole_lattices_match(void **state) {
    (void)state;
    check_shortcut(subdivision, PASS_sample_lattice);
}

/* Its positions drop back at the seam, although its lattices do not wrap. */
static void a_stamp_across_the_seam_matches(void **state) {
    (void)state;
    static const char *const lands[] = {"noise=value", "warp=0.5 warp-levels=2",
                                        "source=diamond-square octaves=7"};
    for (size_t i = 0; i < COUNT_OF(lands); i++) {
        rw_recipe *recipe = make_recipe("seamless=true size=64 spacing=2 scale=256 octaves=4 "
                                        "frame=10,10,100,100 island=0.9 %s",
                                        lands[i]);
        assert_true(recipe_settings(recipe)->land.stamped);
        check_heights(recipe, (rw_region){-27, -23, 70, 70});
        rw_recipe_destroy(recipe);
    }
}

/* The patches are wide enough to hide whole vectors and strips of either land. */
static void the_noise_of_hidden_lands_is_not_missed(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 6; round++) {
        rw_recipe *recipe = random_land(&random, round % 2 ? warped_noise : noise);
        bool turned = round % 3 == 0;
        change_recipe(recipe,
                      "seamless=false rotation=%d [patches] type=noise octaves=1 scale=%.17g "
                      "[over] type=land where=above(patches,0.5,0.05) warp=0.4 rotation=%d",
                      turned * 25, 90 * recipe_number(recipe, "spacing", 0), !turned * 70);
        rw_region region = {-40, -50, 100, 130};
        Plan plan = plan_region(recipe, region, false);
        bool shut_by[2] = {false, false};
        for (const Pass *pass = plan.passes; pass < plan.passes + plan.pass_count; pass++)
            shut_by[pass->gate.shut == 1] |= pass->gate.present;
        assert_true(shut_by[0] && shut_by[1]);
        plan_free(&plan);
        check_heights(recipe, region);
        rw_recipe_destroy(recipe);
    }
}

static void samples_on_erosions_cells_take_their_lands_from_them(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        bool taken;
    } cases[] = {
        {"", true},
        {"seamless=true", true},
        {"origin=1e9,-1e9 spacing=64 [a] type=land where=0.5 height=90 [b] type=pad "
         "circle=1e9,-1e9,300 level=9",
         true},
        {"origin=1e-9,0", false},
        {"spacing=48", false},
        {"[a] type=land blend=keep erosion=0 circle=0,0,300", false},
        {"[a] type=land where=above(height,0,50) height=90", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rw_recipe *recipe = make_recipe("size=32 spacing=32 scale=900 erosion=0.8 erosion-scale=64 "
                                        "erosion-levels=1 drainage=local %s",
                                        cases[i].keys);
        rw_region region = {-9, -5, 37, 21};
        Plan plan = plan_region(recipe, region, false);
        bool taken = false;
        for (const Pass *pass = plan.passes; pass < plan.passes + plan.pass_count; pass++)
            taken |= pass->id == PASS_resample && pass->variant.flags & EROSION_SAME_SOURCE;
        assert_int_equal(taken, cases[i].taken);
        plan_free(&plan);
        check_heights(recipe, region);
        rw_recipe_destroy(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unwarped_noise_matches),
        cmocka_unit_test(first_warp_levels_match),
        cmocka_unit_test(warped_noise_matches),
        cmocka_unit_test(later_warp_levels_match),
        cmocka_unit_test(whole_lattices_match),
        cmocka_unit_test(a_stamp_across_the_seam_matches),
        cmocka_unit_test(the_noise_of_hidden_lands_is_not_missed),
        cmocka_unit_test(samples_on_erosions_cells_take_their_lands_from_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
