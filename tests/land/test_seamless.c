/* A seamless image repeats exactly, with no step where it meets itself. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

static const char *const variants[] = {
    "noise=gradient",
    "noise=simplex lacunarity=2.3",
    "noise=value fractal=billow",
    "noise=cellular",
    "fractal=ridged warp=0.9 warp-levels=3",
    "source=midpoint",
    "source=diamond-square warp=0.5",
    "bump=20,30,200,0.8",
    "island=0.5 base=300",
    "island=0.5 base=300 island-mode=fade rotation=180",
    "stretch=3 rotation=90 warp=0.5",
    "noise=simplex stretch=2 rotation=-90",
    "terraces=30 terrace-dip=25 terrace-direction=130 terrace-unevenness=0.8",
    "mask=@sketch terraces=40",
    "source=file input=@sketch detail=200 warp=0.3",
    "erosion=1 erosion-scale=100 erosion-levels=2",
    "erosion=1 erosion-scale=3000 erosion-levels=3 origin=1e9,-1e9",
};

static void expect_repeat(rw_context *context, const rw_recipe *recipe, rw_region region,
                          const Frame *first) {
    Frame next = render_frame(context, recipe, region);
    next.region = first->region;
    if (!frame_matches(&next, first)) {
        show_recipe(recipe);
        fail_test("the image at %d,%d is no repeat", region.x, region.y);
    }
    frame_release(&next);
}

static void expect_period(rw_context *context, const rw_recipe *recipe) {
    rw_region image = rw_recipe_region(recipe);
    static const int32_t laps[][2] = {{1, 0}, {0, 1}, {-1, -1}, {1000, -77}};
    Frame first = render_frame(context, recipe, (rw_region){-20, -15, 48, 40});
    for (size_t i = 0; i < COUNT_OF(laps); i++) {
        rw_region region = first.region;
        region.x += laps[i][0] * (int32_t)image.width;
        region.y += laps[i][1] * (int32_t)image.height;
        expect_repeat(context, recipe, region, &first);
    }
    frame_release(&first);
}

static void every_layer_repeats_bit_for_bit(void **state) {
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        rw_recipe *recipe = make_recipe(
            "seamless=true size=75x52 extent=1000.1 scale=310 contours=50 %s", variants[i]);
        expect_period(*state, recipe);
        rw_recipe_destroy(recipe);
    }
    int checked = 0;
    for (uint64_t seed = 300; checked < 15; seed++) {
        rw_recipe *recipe = random_recipe(seed, false);
        if (recipe_number(recipe, "seamless", 0) != 0) {
            expect_period(*state, recipe);
            checked++;
        }
        rw_recipe_destroy(recipe);
    }
}

static void moving_the_origin_by_a_period_changes_nothing(void **state) {
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        rw_recipe *recipe = make_recipe("seamless=true size=40x24 spacing=25 scale=310 %s "
                                        "origin=0,0",
                                        variants[i]);
        Frame first = render_frame(*state, recipe, rw_recipe_region(recipe));
        change_recipe(recipe, "origin=1000,-1200");
        expect_repeat(*state, recipe, first.region, &first);
        frame_release(&first);
        rw_recipe_destroy(recipe);
    }
}

/* The sum of the squared steps from one line of a square image to the next, which wraps. */
static double line_step(const float *heights, size_t side, size_t line, bool rows) {
    size_t along = rows ? 1 : side;
    size_t across = rows ? side : 1;
    double sum = 0;
    for (size_t i = 0; i < side; i++) {
        sum += pow(heights[i * along + (line + 1) % side * across] -
                       heights[i * along + line * across],
                   2);
    }
    return sum;
}

/* The root mean square step across the seams, over that across the roughest pair of lines inside.
 */
static double seam_ratio(rw_context *context, const char *variant, bool seamless) {
    enum { SIDE = 128, SEEDS = 3 };
    double steps[SIDE] = {0};
    for (int seed = 0; seed < SEEDS; seed++) {
        rw_recipe *recipe =
            make_recipe("size=%dx%d extent=1000 scale=310 octaves=4 seamless=%s seed=%d %s", SIDE,
                        SIDE, seamless ? "true" : "false", seed, variant);
        float *heights = render_heights(context, recipe);
        for (size_t line = 0; line < SIDE; line++) {
            steps[line] +=
                line_step(heights, SIDE, line, false) + line_step(heights, SIDE, line, true);
        }
        free(heights);
        rw_recipe_destroy(recipe);
    }
    double roughest = 0;
    for (size_t line = 0; line < SIDE - 1; line++) roughest = fmax(roughest, steps[line]);
    return sqrt(steps[SIDE - 1] / roughest);
}

static void the_step_across_the_seam_is_no_larger_than_elsewhere(void **state) {
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        double ratio = seam_ratio(*state, variants[i], true);
        if (!(ratio <= 1)) fail_test("%s: the seam is %.2f times as rough", variants[i], ratio);
        worst = fmax(worst, ratio);
    }
    double without = seam_ratio(*state, variants[0], false);
    print_message("the seam is at most %.2f of the roughest line; %.1f without seamless\n", worst,
                  without);
    assert_true(without > 3);
}

static void a_query_at_a_sample_gives_its_height(void **state) {
    static const char *const places[] = {"origin=1e6,0", "origin=-1e9,3e8", "origin=0,0"};
    enum { SIDE = 100 };
    rw_region region = {-30, 70, SIDE, SIDE};
    rw_point *points = allocate((size_t)SIDE * SIDE, sizeof *points);
    rw_sample *samples = allocate((size_t)SIDE * SIDE, sizeof *samples);
    for (size_t place = 0; place < COUNT_OF(places); place++) {
        rw_recipe *recipe =
            make_recipe("seamless=true size=100 extent=10.1 scale=5 %s", places[place]);
        double spacing = recipe_number(recipe, "spacing", 0);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int column = region.x + i % SIDE, row = region.y + i / SIDE;
            points[i] = (rw_point){recipe_number(recipe, "origin", 0) + column * spacing,
                                   recipe_number(recipe, "origin", 1) + row * spacing};
        }
        float *heights = render_data(*state, recipe, region, RW_LAYER_HEIGHT);
        assert_int_equal(rw_query(*state, recipe, points, (size_t)SIDE * SIDE, samples, NULL),
                         RW_OK);
        for (int i = 0; i < SIDE * SIDE; i++) assert_near(samples[i].height, heights[i], 0);
        free(heights);
        rw_recipe_destroy(recipe);
    }
    free(points);
    free(samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layer_repeats_bit_for_bit),
        cmocka_unit_test(moving_the_origin_by_a_period_changes_nothing),
        cmocka_unit_test(a_query_at_a_sample_gives_its_height),
        cmocka_unit_test(the_step_across_the_seam_is_no_larger_than_elsewhere),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
