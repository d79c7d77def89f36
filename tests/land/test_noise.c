/* The noises keep their bounds and show no pattern, and the fractals sum them as defined. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

static const char *const noises[] = {"gradient", "simplex", "value", "cellular"};
static const char *const fractals[] = {"fbm", "billow", "ridged", "hybrid", "hetero"};

static void find_extremes(const float *values, size_t count, double extremes[2]) {
    extremes[0] = INFINITY;
    extremes[1] = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) fail_test("sample %zu is not finite", i);
        if (values[i] < extremes[0]) extremes[0] = values[i];
        if (values[i] > extremes[1]) extremes[1] = values[i];
    }
}

/* Heights are clamped to the default range, so one that touches it has been cut off. */
static void expect_inside_range(rw_context *context, const rw_recipe *recipe, double extremes[2]) {
    rw_region image = rw_recipe_region(recipe);
    float *heights = render_heights(context, recipe);
    find_extremes(heights, (size_t)image.width * image.height, extremes);
    free(heights);
    float low = nextafterf((float)recipe_number(recipe, "range", 0), INFINITY);
    float high = nextafterf((float)recipe_number(recipe, "range", 1), -INFINITY);
    if (extremes[0] > low && extremes[1] < high) return;
    show_recipe(recipe);
    fail_test("heights from %.9g to %.9g touch %g to %g", extremes[0], extremes[1], low, high);
}

/* With independent unit gradients, each corner adds its weight squared times half its squared
   distance to the variance. That integral over a cell separates by axis. */
static double gradient_deviation(void) {
    enum { STEPS = 1000 };
    double weights = 0;
    double moments = 0;
    for (int i = 0; i < STEPS; i++) {
        double u = (i + 0.5) / STEPS;
        double weight = 1 - (6 * pow(u, 5) - 15 * pow(u, 4) + 10 * pow(u, 3));
        weights += weight * weight / STEPS;
        moments += weight * weight * u * u / STEPS;
    }
    return sqrt(4 * weights * moments);
}

static void one_octave_stays_within_its_bounds(void **state) {
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        rw_recipe *recipe =
            make_recipe("noise=%s octaves=1 scale=1 height=1 size=2048 spacing=0.2173", noises[i]);
        double extremes[2];
        expect_inside_range(*state, recipe, extremes);
        change_recipe(recipe, "size=512 spacing=1.2173");
        float *heights = render_heights(*state, recipe);
        double deviation = deviation_of(heights, 512 * 512);
        print_message("%s: from %.4f to %.4f, deviation %.3f\n", noises[i], extremes[0],
                      extremes[1], deviation);
        assert_between(extremes[0], -0.7072, -0.4);
        assert_between(extremes[1], 0.4, 0.7072);
        assert_near(mean_of(heights, 512 * 512), 0, 0.02);
        assert_near(deviation, gradient_deviation(), i == 0 ? 0.002 : 0.08);
        free(heights);
        rw_recipe_destroy(recipe);
    }
}

static void no_fractal_touches_its_range(void **state) {
    static const char *const shapes[] = {
        "octaves=2 gain=1 lacunarity=1.5", "octaves=8", "octaves=3 gain=0.1 lacunarity=4 warp=1",
        "octaves=1 ridge=abs", "octaves=2 ridge=squared island=0.6 island-mode=fade"};
    double extremes[2];
    for (size_t i = 0; i < COUNT_OF(noises) * COUNT_OF(fractals); i++) {
        for (size_t k = 0; k < COUNT_OF(shapes); k++) {
            /* The odd base keeps a bound that a fractal really reaches off the rounded range. */
            rw_recipe *recipe = make_recipe("noise=%s fractal=%s %s size=200 spacing=911 base=0.37",
                                            noises[i % COUNT_OF(noises)],
                                            fractals[i / COUNT_OF(noises)], shapes[k]);
            expect_inside_range(*state, recipe, extremes);
            rw_recipe_destroy(recipe);
        }
    }
    for (int i = 0; i < 18; i++) {
        rw_recipe *recipe =
            make_recipe("source=%s roughness=%g octaves=%d ridge=%s size=200 spacing=512 base=0.37",
                        i % 2 ? "midpoint" : "diamond-square", i / 2 % 3 * 0.5, i < 6 ? 1 : 6,
                        i < 12 ? "off" : "squared");
        expect_inside_range(*state, recipe, extremes);
        rw_recipe_destroy(recipe);
    }
}

static void adding_an_octave_leaves_the_others_alone(void **state) {
    enum { COUNT = 256 * 256 };
    const double gain = 0.6;
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        rw_recipe *recipe = make_recipe(
            "noise=%s gain=%g lacunarity=3 scale=1 height=1 size=256 spacing=0.1 octaves=1",
            noises[i], gain);
        float *first = render_heights(*state, recipe);
        change_recipe(recipe, "octaves=2");
        float *second = render_heights(*state, recipe);
        for (size_t at = 0; at < COUNT; at++) {
            second[at] = (float)((second[at] * (1 + gain) - first[at]) / gain);
        }
        /* What was added is one more octave: as strong, unrelated, and three times as fine. */
        assert_near(deviation_of(second, COUNT) / deviation_of(first, COUNT), 1, 0.08);
        assert_near(correlation_of(first, second, COUNT), 0, 0.04);
        assert_near(correlation_of(second, second + 1, COUNT - 1),
                    correlation_of(first, first + 3, COUNT - 3), 0.06);
        free(first);
        free(second);
        rw_recipe_destroy(recipe);
    }
}

/* One sample a lattice cell shows the hash itself. A weak one repeats along some direction. */
static void lattice_points_are_uncorrelated_at_every_short_distance(void **state) {
    enum { SIDE = 256, REACH = 12, COUNT = SIDE * (SIDE - REACH - 1) };
    static const char *const sources[] = {"noise=value", "noise=gradient", "source=midpoint"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        rw_recipe *recipe = make_recipe("%s octaves=1 scale=1 spacing=1 size=%d", sources[i], SIDE);
        float *heights = render_heights(*state, recipe);
        double worst = 0;
        for (int y = 0; y <= REACH; y++) {
            for (int x = y ? -REACH : 1; x <= REACH; x++) {
                if (y <= 1 && abs(x) <= 1) continue; /* these share a corner */
                worst = fmax(worst, fabs(correlation_of(heights, heights + y * SIDE + x, COUNT)));
            }
        }
        print_message("%s: cells correlate by at most %.3f\n", sources[i], worst);
        assert_between(worst, 0, 0.03);
        free(heights);
        rw_recipe_destroy(recipe);
    }
}

static void the_two_displacement_channels_are_unrelated(void **state) {
    enum { COUNT = 256 * 256 };
    rw_recipe *recipe = make_recipe("warp=1 warp-octaves=1 scale=1 spacing=1.37 size=256");
    float *both = render_data(*state, recipe, rw_recipe_region(recipe), RW_LAYER_DISPLACEMENT);
    float *x = allocate(2 * COUNT, sizeof *x);
    float *y = x + COUNT;
    for (size_t at = 0; at < COUNT; at++) {
        x[at] = both[2 * at];
        y[at] = both[2 * at + 1];
    }
    assert_near(correlation_of(x, y, COUNT), 0, 0.02);
    assert_near(deviation_of(x, COUNT), gradient_deviation(), 0.003);
    assert_near(deviation_of(y, COUNT), gradient_deviation(), 0.003);
    free(x);
    free(both);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_octave_stays_within_its_bounds),
        cmocka_unit_test(no_fractal_touches_its_range),
        cmocka_unit_test(adding_an_octave_leaves_the_others_alone),
        cmocka_unit_test(lattice_points_are_uncorrelated_at_every_short_distance),
        cmocka_unit_test(the_two_displacement_channels_are_unrelated),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
