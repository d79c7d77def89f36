/* A sample depends on its position alone, and no position or seed is special. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

static const char *const sources[] = {"noise=gradient", "noise=simplex",   "noise=value",
                                      "noise=cellular", "source=midpoint", "source=diamond-square"};

static void expect_match(const rw_recipe *recipe, Frame *part, const Frame *whole) {
    if (!frame_matches(part, whole)) {
        show_recipe(recipe);
        fail();
    }
    frame_release(part);
}

static void any_window_equals_that_part_of_the_whole(void **state) {
    for (uint64_t seed = 100; seed < 130; seed++) {
        rw_recipe *recipe = random_recipe(seed, seed % 10 == 0);
        Random random = {seed};
        rw_region region = {-31, -17, seed % 2 ? 290 : 70, seed % 2 ? 60 : 275};
        Frame whole = render_frame(*state, recipe, region);
        for (int attempt = 0; attempt < 4; attempt++) {
            rw_region window = region;
            window.width = attempt == 0 ? 1 : 1 + random_below(&random, region.width);
            window.height = attempt <= 1 ? 1 : 1 + random_below(&random, region.height);
            window.x += (int32_t)random_below(&random, region.width - window.width + 1);
            window.y += (int32_t)random_below(&random, region.height - window.height + 1);
            Frame part = render_frame(*state, recipe, window);
            expect_match(recipe, &part, &whole);
        }
        frame_release(&whole);
        rw_recipe_destroy(recipe);
    }
}

static void a_layer_alone_equals_that_layer_among_all(void **state) {
    for (uint64_t seed = 200; seed < 220; seed++) {
        rw_recipe *recipe = random_recipe(seed, seed % 10 == 0);
        rw_region region = {-9, -5, 41, 23};
        Frame together = render_frame(*state, recipe, region);
        Frame apart = frame_allocate(region);
        for (size_t i = 0; i < apart.output_count; i++) {
            rw_error error;
            assert_ok(rw_render(*state, recipe, region, &apart.outputs[i], 1, &error), &error);
        }
        expect_match(recipe, &apart, &together);
        frame_release(&together);
        rw_recipe_destroy(recipe);
    }
}

static void equal_positions_give_equal_bits_at_any_origin_and_size(void **state) {
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        rw_recipe *recipe = make_recipe("%s warp=0.5 scale=700 size=64 spacing=12", sources[i]);
        float *coarse =
            render_data(*state, recipe, (rw_region){80000000, -7, 32, 32}, RW_LAYER_HEIGHT);
        change_recipe(recipe, "origin=960000000,-84 size=96 spacing=4");
        float *fine = render_heights(*state, recipe);
        for (size_t at = 0; at < 32 * 32; at++) {
            assert_memory_equal(&coarse[at], &fine[at / 32 * 3 * 96 + at % 32 * 3], sizeof(float));
        }
        free(coarse);
        free(fine);
        rw_recipe_destroy(recipe);
    }
}

typedef struct Texture {
    double step, bend;       /* root mean square of first and second differences along both axes */
    double repeated_percent; /* of samples that equal their neighbor */
} Texture;

static Texture texture_at(rw_context *context, const char *source, const char *origin) {
    enum { SIDE = 128, SEEDS = 24 };
    Texture sum = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        rw_recipe *recipe = make_recipe(
            "%s seed=%d origin=%s size=%d spacing=0.01 scale=1 octaves=4 height=1 warp=0.4", source,
            seed, origin, SIDE);
        float *heights = render_heights(context, recipe);
        for (size_t at = SIDE; at < SIDE * (SIDE - 1); at++) {
            for (size_t stride = at % SIDE % (SIDE - 1) ? 1 : SIDE; stride <= SIDE;
                 stride *= SIDE) {
                double ahead = (double)heights[at + stride] - heights[at];
                double behind = (double)heights[at] - heights[at - stride];
                sum.step += ahead * ahead;
                sum.bend += (ahead - behind) * (ahead - behind);
                sum.repeated_percent += ahead == 0;
            }
        }
        free(heights);
        rw_recipe_destroy(recipe);
    }
    double count = 2.0 * SEEDS * SIDE * (SIDE - 2);
    return (Texture){sqrt(sum.step / count), sqrt(sum.bend / count),
                     100 * sum.repeated_percent / count};
}

static void terrain_far_from_the_origin_is_as_fine_and_smooth(void **state) {
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        Texture near = texture_at(*state, sources[i], "0,0");
        Texture far = texture_at(*state, sources[i], "1e9,-1e9");
        print_message("%s at 1e9: steps %.3f and bends %.3f of those at 0; %.4f%% repeat\n",
                      sources[i], far.step / near.step, far.bend / near.bend, far.repeated_percent);
        assert_near(far.step / near.step, 1, 0.15);
        assert_near(far.bend / near.bend, 1, 0.15);
        assert_between(far.repeated_percent, 0, 0.01);
    }
}

static float *wide_field(rw_context *context, const char *source, uint32_t seed, double spacing) {
    rw_recipe *recipe =
        make_recipe("%s seed=%u size=128 scale=1 octaves=4 spacing=%g", source, seed, spacing);
    float *heights = render_heights(context, recipe);
    rw_recipe_destroy(recipe);
    return heights;
}

/* 16,384 nearly independent samples correlate by chance with a deviation of about 0.01. */
static void neighboring_seeds_are_uncorrelated_also_at_double_zoom(void **state) {
    static const uint32_t seeds[] = {0, 1, 2, 3, 255, 65535, 0x7fffffff, 0xfffffffe};
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(sources) * COUNT_OF(seeds); i++) {
        const char *source = sources[i / COUNT_OF(seeds)];
        uint32_t seed = seeds[i % COUNT_OF(seeds)];
        float *field = wide_field(*state, source, seed, 1.37);
        for (int zoom = -1; zoom <= 1; zoom++) {
            float *neighbor = wide_field(*state, source, seed + 1, ldexp(1.37, zoom));
            worst = fmax(worst, fabs(correlation_of(field, neighbor, 128 * 128)));
            free(neighbor);
        }
        free(field);
    }
    print_message("neighboring seeds correlate by at most %.3f\n", worst);
    assert_between(worst, 0, 0.045);
}

static void the_origin_varies_with_the_seed_as_any_point_does(void **state) {
    enum { SEEDS = 600 };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        /* A subdivision's lattice is anchored at the origin, so its peers are lattice points. */
        bool anchored = i >= 4;
        const rw_point points[] = {{0, 0}, {1, 1}, {anchored ? -7 : -7.37, anchored ? 12 : 12.71}};
        float heights[COUNT_OF(points)][SEEDS];
        rw_recipe *recipe = make_recipe("%s scale=1 extent=8 octaves=5 height=1", sources[i]);
        for (int seed = 0; seed < SEEDS; seed++) {
            change_recipe(recipe, "seed=%d", seed);
            rw_sample samples[COUNT_OF(points)];
            sample_points(*state, recipe, points, COUNT_OF(points), samples);
            for (size_t k = 0; k < COUNT_OF(points); k++) heights[k][seed] = samples[k].height;
        }
        double usual = deviation_of(heights[2], SEEDS);
        print_message("%s: the origin varies %.2f times as much as another point\n", sources[i],
                      deviation_of(heights[0], SEEDS) / usual);
        for (size_t k = 0; k < 2; k++) {
            assert_near(deviation_of(heights[k], SEEDS) / usual, 1, 0.15);
            assert_near(mean_of(heights[k], SEEDS), mean_of(heights[2], SEEDS), 0.2 * usual);
        }
        assert_near(correlation_of(heights[0], heights[0] + 1, SEEDS - 1), 0, 0.15);
        rw_recipe_destroy(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_window_equals_that_part_of_the_whole),
        cmocka_unit_test(a_layer_alone_equals_that_layer_among_all),
        cmocka_unit_test(equal_positions_give_equal_bits_at_any_origin_and_size),
        cmocka_unit_test(terrain_far_from_the_origin_is_as_fine_and_smooth),
        cmocka_unit_test(neighboring_seeds_are_uncorrelated_also_at_double_zoom),
        cmocka_unit_test(the_origin_varies_with_the_seed_as_any_point_does),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
