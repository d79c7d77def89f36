/* Inputs and masks at other sizes than their own. tests/files/test_models.py compares
   with GDAL. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 97, HEIGHT = 65, COUNT = WIDTH * HEIGHT, CELL = 10 };

typedef double Formula(double x, double y);

static float *tabulate(Formula *formula) {
    float *samples = allocate(COUNT, sizeof *samples);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) samples[y * WIDTH + x] = (float)formula(x, y);
    }
    return samples;
}

/* A model in meters, whose file states that step. */
static rw_recipe *model(Formula *formula, double step, const char *words) {
    rw_recipe *recipe = make_recipe("source=file %s", words);
    rw_raster raster = {tabulate(formula), WIDTH, HEIGHT, true, CELL};
    rw_error error;
    assert_ok(rw_recipe_adopt_raster(recipe, "input", "model", &raster, step, free, &error),
              &error);
    return recipe;
}

static double plane(double x, double y) {
    return 100 + 3 * x + 2 * y;
}

static double rough(double x, double y) {
    Random random = {(uint64_t)(x + y * WIDTH)};
    return random_below(&random, 3) == 0 ? 0 : random_between(&random, 0, 900);
}

static double gentle(double x, double y) {
    return 20 + x / 9 + 2 * sin(y / 14 + x / 40);
}

static double rounded(double x, double y) {
    return round(gentle(x, y));
}

/* A sea, a beach that climbs to a plateau, and a cliff down to a bench. */
static double coast(double x, double y) {
    return x >= 80 ? 3 : round(fmin(fmax((x + y / 8 - 20) / 4, 0), 8));
}

static void an_image_at_its_own_size_returns_its_samples(void **state) {
    static const char *const ways[] = {"", "seamless=true", "extent=777.7 origin=1e5,-3.3"};
    for (size_t i = 0; i < 2 * COUNT_OF(ways); i++) {
        Formula *formula = i % 2 ? rough : rounded;
        rw_recipe *recipe = model(formula, 1, ways[i / 2]);
        float *samples = tabulate(formula), *heights = render_heights(*state, recipe);
        assert_memory_equal(heights, samples, COUNT * sizeof *samples);
        free(samples);
        free(heights);
        rw_recipe_destroy(recipe);
    }
}

static void a_plane_stays_one_up_to_every_edge_at_any_size(void **state) {
    static const int sizes[] = {2, 5, 12, 31, 50, 96, 98, 291, 400};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        rw_recipe *recipe = model(plane, 0, "");
        change_recipe(recipe, "size=%d", sizes[i]);
        rw_region region = rw_recipe_region(recipe);
        float *heights = render_heights(*state, recipe);
        double cells = (double)WIDTH / sizes[i];
        for (uint32_t y = 0; y < region.height; y++) {
            for (uint32_t x = 0; x < region.width; x++)
                assert_near(heights[y * region.width + x], plane(x * cells, y * cells), 2e-4);
        }
        free(heights);
        rw_recipe_destroy(recipe);
    }
}

static void heights_stay_between_the_four_samples_around_them(void **state) {
    rw_recipe *recipe = model(rough, 0, "spacing=2");
    float *heights = render_heights(*state, recipe);
    for (int y = 0; y < 5 * (HEIGHT - 1); y++) {
        for (int x = 0; x < 5 * (WIDTH - 1); x++) {
            double low = INFINITY, high = -INFINITY;
            for (int corner = 0; corner < 4; corner++) {
                int column = x / 5 + corner % 2, row = y / 5 + corner / 2;
                low = fmin(low, (float)rough(column, row));
                high = fmax(high, (float)rough(column, row));
            }
            assert_between(heights[y * 5 * WIDTH + x], low, high);
        }
    }
    free(heights);
    rw_recipe_destroy(recipe);
}

/* At the model's own samples, as an enlarged image sees them. */
static float *smoothed(rw_context *context, Formula *formula, const char *words) {
    rw_recipe *recipe = model(formula, 1, words);
    change_recipe(recipe, "resample-width=1");
    float *heights = render_heights(context, recipe);
    rw_recipe_destroy(recipe);
    return heights;
}

static void terraces_become_the_slope_that_was_rounded(void **state) {
    float *heights = smoothed(*state, rounded, "");
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const float *here = &heights[y * WIDTH + x];
            assert_near(*here, rounded(x, y), 0.5);
            if (x < 16 || y < 12 || x >= WIDTH - 16 || y >= HEIGHT - 12) continue;
            assert_near(*here, gentle(x, y), 0.15);
            assert_near(here[1] - *here, gentle(x + 1, y) - gentle(x, y), 0.06);
        }
    }
    free(heights);
    heights = smoothed(*state, rounded, "resample-levels=keep");
    float *samples = tabulate(rounded);
    assert_memory_equal(heights, samples, COUNT * sizeof *samples);
    free(samples);
    free(heights);
}

static void seas_plateaus_and_cliffs_keep_their_levels(void **state) {
    float *heights = smoothed(*state, coast, "");
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float height = heights[y * WIDTH + x];
            if (coast(x, y) == 0 || x >= 66) assert_true(height == coast(x, y));
            if (x >= 28 && x < 40) assert_true(height > heights[y * WIDTH + x - 1] + 0.15);
        }
    }
    free(heights);
}

static double waves(double x, double y) {
    return 50 + 4 * sin(2 * acos(-1) * x / WIDTH) + 3 * sin(2 * acos(-1) * y / HEIGHT);
}

static double rounded_waves(double x, double y) {
    return round(waves(x, y));
}

/* The waves are steepest at the seam. */
static void filters_reach_across_a_seam(void **state) {
    float *heights = smoothed(*state, rounded_waves, "seamless=true");
    for (int y = 0; y < 4; y++) {
        for (int x = WIDTH - 4; x < WIDTH; x++)
            assert_near(heights[y * WIDTH + x], waves(x, y), 0.12);
    }
    free(heights);
    rw_recipe *recipe = model(waves, 0, "seamless=true resample-width=70");
    heights = render_heights(*state, recipe);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) assert_near(heights[y * WIDTH + x], waves(x, y), 0.3);
    }
    free(heights);
    rw_recipe_destroy(recipe);
}

/* Slopes have kinks where the monotone limit sets in, so a few differences straddle one. */
static void gradients_are_those_of_the_heights(void **state) {
    static const char *const ways[] = {"spacing=3", "spacing=25", "spacing=90 mask=@painting",
                                       "seamless=true resample-width=40", "warp=0.3 scale=300"};
    const double step = 0.02;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        rw_recipe *recipe = model(rough, 0, ways[i]);
        Random random = {i};
        int misses = 0;
        for (int trial = 0; trial < 500; trial++) {
            double x = random_between(&random, -25, WIDTH * CELL + 25);
            double y = random_between(&random, -25, HEIGHT * CELL + 25);
            rw_point points[] = {
                {x, y}, {x - step, y}, {x + step, y}, {x, y - step}, {x, y + step}};
            rw_sample at[5];
            sample_points(*state, recipe, points, 5, at);
            double east = (at[2].height - at[1].height) / (2 * step);
            double south = (at[4].height - at[3].height) / (2 * step);
            misses += hypot(at[0].gradient[0] - east, at[0].gradient[1] - south) >
                      0.01 + 0.005 * hypot(east, south);
        }
        assert_between(misses, 0, 10);
        rw_recipe_destroy(recipe);
    }
}

static void a_stated_width_makes_the_terrain_the_same_at_any_size(void **state) {
    rw_point point = {333.3, 222.2};
    rw_sample at[3];
    rw_recipe *recipe = model(rough, 0, "");
    static const char *const ways[] = {"spacing=55", "spacing=2 resample-width=55",
                                       "resample-width=auto"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        change_recipe(recipe, "%s", ways[i]);
        sample_points(*state, recipe, &point, 1, &at[i]);
    }
    assert_memory_equal(&at[0], &at[1], sizeof *at);
    assert_true(at[0].height != at[2].height);
    rw_recipe_destroy(recipe);
}

static void the_step_counts_for_a_recipe_but_not_for_its_attachment(void **state) {
    (void)state;
    rw_recipe *stepped = model(rounded, 1, "spacing=2"), *plain = model(rounded, 0, "spacing=2");
    assert_true(rw_recipe_attachment_identity(stepped, "input") ==
                rw_recipe_attachment_identity(plain, "input"));
    assert_true(rw_recipe_shape_identity(stepped) != rw_recipe_shape_identity(plain));
    change_recipe(stepped, "resampling=catmull-rom");
    change_recipe(plain, "resampling=catmull-rom");
    assert_true(rw_recipe_identity(stepped) == rw_recipe_identity(plain));
    rw_recipe_destroy(stepped);
    rw_recipe_destroy(plain);
}

/* Copies are made in blocks of 1024 samples, as windows come to need them. */
static rw_recipe *long_model(bool tall, const char *words) {
    enum { LONG = 4500, SHORT = 12 };
    float *samples = allocate((size_t)LONG * SHORT, sizeof *samples);
    for (int along = 0; along < LONG; along++) {
        for (int across = 0; across < SHORT; across++)
            samples[tall ? along * SHORT + across : across * LONG + along] =
                roundf(100 + (float)along / 40);
    }
    rw_recipe *recipe = make_recipe("source=file %s", words);
    rw_raster raster = {samples, tall ? SHORT : LONG, tall ? LONG : SHORT, true, CELL};
    assert_int_equal(rw_recipe_adopt_raster(recipe, "input", "a", &raster, 1, free, NULL), RW_OK);
    return recipe;
}

static void windows_of_a_large_image_are_those_of_the_whole(void **state) {
    static const char *const ways[] = {"resample-width=1", "resample-width=40",
                                       "resample-width=1 warp=1 scale=9000"};
    for (size_t i = 0; i < 2 * COUNT_OF(ways); i++) {
        bool tall = i % 2;
        rw_recipe *recipe = long_model(tall, ways[i / 2]);
        float *whole = render_heights(*state, recipe);
        rw_region image = rw_recipe_region(recipe);
        size_t next = tall ? image.width : 1;
        for (size_t at = 200; i < 2 && at < 4300; at++)
            assert_near(whole[(at + 1) * next] - whole[at * next], 1.0 / 40, 0.004);
        rw_recipe_destroy(recipe);
        static const int32_t places[] = {1023, 1024, 2046, 2049, 3500, 4499};
        for (size_t k = 0; k < COUNT_OF(places); k++) {
            recipe = long_model(tall, ways[i / 2]);
            rw_region window = {tall ? 0 : places[k], tall ? places[k] : 0, 1, 1};
            float *part = render_data(*state, recipe, window, RW_LAYER_HEIGHT);
            assert_true(*part == whole[(size_t)places[k] * next]);
            free(part);
            rw_recipe_destroy(recipe);
        }
        free(whole);
    }
}

static int released;

static void count_release(void *samples) {
    released++;
    free(samples);
}

static void adopted_samples_are_released_once_whatever_happens(void **state) {
    (void)state;
    rw_recipe *recipe = make_recipe("source=file"), *clone;
    static const char *const keys[] = {"ramp", "mask", "input", "input"};
    for (int i = 0; i < 4; i++) {
        rw_raster raster = {tabulate(plane), WIDTH, HEIGHT, true, CELL};
        rw_status status = rw_recipe_adopt_raster(recipe, keys[i], "model", &raster,
                                                  i == 2 ? NAN : 0, count_release, NULL);
        assert_int_equal(status, i < 3 ? RW_INVALID : RW_OK);
    }
    assert_int_equal(rw_recipe_clone(recipe, &clone, NULL), RW_OK);
    rw_recipe_destroy(recipe);
    assert_int_equal(released, 3);
    rw_recipe_destroy(clone);
    assert_int_equal(released, 4);
}

static void the_smallest_images_agree_with_the_reference(void **state) {
    static const char *const ways[] = {"resample-width=0", "resample-width=3000",
                                       "resample-width=1e6"};
    rw_context *reference = make_context(RW_BACKEND_REFERENCE);
    float samples[25];
    for (int i = 0; i < 25; i++) samples[i] = (float)(100 + i * i % 3) / 255;
    for (uint32_t trial = 0; trial < 25 * 6; trial++) {
        rw_recipe *recipe = make_recipe("source=file size=9x9 warp=0.5 %s seamless=%d",
                                        ways[trial / 25 % 3], trial >= 25 * 3);
        rw_raster raster = {samples, 1 + trial % 5, 1 + trial / 5 % 5, false, 0};
        assert_int_equal(rw_recipe_attach_raster(recipe, "input", "a", &raster, NULL), RW_OK);
        float *fast = render_heights(*state, recipe), *slow = render_heights(reference, recipe);
        assert_memory_equal(fast, slow, 81 * sizeof *fast);
        free(fast);
        free(slow);
        rw_recipe_destroy(recipe);
    }
    rw_context_destroy(reference);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_at_its_own_size_returns_its_samples),
        cmocka_unit_test(a_plane_stays_one_up_to_every_edge_at_any_size),
        cmocka_unit_test(heights_stay_between_the_four_samples_around_them),
        cmocka_unit_test(terraces_become_the_slope_that_was_rounded),
        cmocka_unit_test(seas_plateaus_and_cliffs_keep_their_levels),
        cmocka_unit_test(filters_reach_across_a_seam),
        cmocka_unit_test(gradients_are_those_of_the_heights),
        cmocka_unit_test(a_stated_width_makes_the_terrain_the_same_at_any_size),
        cmocka_unit_test(the_step_counts_for_a_recipe_but_not_for_its_attachment),
        cmocka_unit_test(windows_of_a_large_image_are_those_of_the_whole),
        cmocka_unit_test(adopted_samples_are_released_once_whatever_happens),
        cmocka_unit_test(the_smallest_images_agree_with_the_reference),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
