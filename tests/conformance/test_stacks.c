/* What must hold of any stack of steps, on more samples than the reference has time for. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STACKS = SANITIZED ? 10 : 40 };

/* Four tiles meet among the steps. */
static const rw_region whole = {-240, -240, 320, 320}, near = {-20, -20, 80, 80};

static rw_recipe *stack(uint64_t seed) {
    return random_stack(3000 + seed, seed % 5 == 4);
}

static void expect(bool holds, const rw_recipe *recipe, const char *claim) {
    if (holds) return;
    show_recipe(recipe);
    fail_test("not so: %s", claim);
}

static bool has_heights(rw_context *context, const rw_recipe *recipe, const float *expected) {
    float *heights = render_data(context, recipe, near, RW_LAYER_HEIGHT);
    bool same = memcmp((const char *)heights, (const char *)expected,
                       sizeof(float) * near.width * near.height) == 0;
    free(heights);
    return same;
}

static void every_type_of_step_is_drawn(void **state) {
    (void)state;
    uint64_t drawn = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        rw_recipe *recipe = random_stack(seed, seed % 2 == 0);
        for (size_t step = 0; step < rw_recipe_step_count(recipe); step++) {
            for (size_t type = 0; rw_step_type_at(type); type++) {
                if (strcmp(rw_step_type_at(type)->name, rw_recipe_step_at(recipe, step).type) == 0)
                    drawn |= (uint64_t)1 << type;
            }
        }
        rw_recipe_destroy(recipe);
    }
    for (size_t type = 0; rw_step_type_at(type); type++) {
        if (!(drawn >> type & 1))
            fail_test("add %s to tests/support/random_steps.c", rw_step_type_at(type)->name);
    }
}

static void any_window_matches_the_whole(void **state) {
    for (uint64_t seed = 0; seed < STACKS; seed++) {
        rw_recipe *recipe = stack(seed);
        Frame expected = frame_of_steps(recipe, whole);
        frame_fill(*state, recipe, &expected);
        Random random = {seed};
        for (int window = 0; window < 4; window++) {
            rw_region region = {0};
            region.x = (int32_t)random_below(&random, 100) - 60;
            region.y = (int32_t)random_below(&random, 100) - 60;
            region.width = 1 + random_below(&random, 40);
            region.height = 1 + random_below(&random, 40);
            Frame frame = frame_of_steps(recipe, region);
            frame_fill(*state, recipe, &frame);
            expect(frame_matches(&frame, &expected), recipe, "a window matches");
            frame_release(&frame);
        }
        frame_release(&expected);
        rw_recipe_destroy(recipe);
    }
}

static void queries_match_and_heights_stay_in_the_default_range(void **state) {
    size_t count = (size_t)near.width * near.height;
    rw_point *points = allocate(count, sizeof *points);
    rw_sample *samples = allocate(count, sizeof *samples);
    for (uint64_t seed = 0; seed < STACKS; seed++) {
        rw_recipe *recipe = stack(seed);
        change_recipe(recipe, "range=auto");
        rw_point origin = {recipe_number(recipe, "origin", 0), recipe_number(recipe, "origin", 1)};
        double spacing = recipe_number(recipe, "spacing", 0);
        for (size_t i = 0; i < count; i++) {
            int64_t column = near.x + (int64_t)(i % near.width);
            int64_t row = near.y + (int64_t)(i / near.width);
            points[i] =
                (rw_point){origin.x + (double)column * spacing, origin.y + (double)row * spacing};
        }
        sample_points(*state, recipe, points, count, samples);
        float *heights = render_data(*state, recipe, near, RW_LAYER_HEIGHT);
        double low = recipe_number(recipe, "range", 0), high = recipe_number(recipe, "range", 1);
        for (size_t i = 0; i < count; i++) {
            expect(samples[i].height == heights[i], recipe, "a query matches");
            expect(heights[i] >= low && heights[i] <= high, recipe, "the range holds");
        }
        free(heights);
        rw_recipe_destroy(recipe);
    }
    free(points);
    free(samples);
}

/* A difference lies among the gradients along it, also over a crease. */
static bool is_among(const rw_sample samples[3], size_t axis, double reach) {
    double difference = ((double)samples[2].height - samples[0].height) / (2 * reach);
    double least = INFINITY, most = -INFINITY;
    for (int side = 0; side < 3; side++) {
        least = fmin(least, samples[side].gradient[axis]);
        most = fmax(most, samples[side].gradient[axis]);
    }
    double slack = 0.01 + 0.01 * fabs(difference);
    return difference >= least - slack && difference <= most + slack;
}

enum { GRADIENT_POINTS = 300 };

/* Clears `missed` where the gradient matches a difference over this share of the spacing. */
static void try_differences(rw_context *context, const rw_recipe *recipe, Random random,
                            double share, bool *missed) {
    double spacing = recipe_number(recipe, "spacing", 0), reach = share * spacing;
    rw_point origin = {recipe_number(recipe, "origin", 0), recipe_number(recipe, "origin", 1)};
    rw_point points[GRADIENT_POINTS][3];
    rw_sample samples[GRADIENT_POINTS][3];
    for (size_t i = 0; i < GRADIENT_POINTS; i++) {
        double x = origin.x + spacing * random_between(&random, -20, 50);
        double y = origin.y + spacing * random_between(&random, -20, 50);
        for (int side = -1; side <= 1; side++) {
            points[i][side + 1] =
                i % 2 ? (rw_point){x, y + side * reach} : (rw_point){x + side * reach, y};
        }
    }
    sample_points(context, recipe, (rw_point *)points, 3 * (size_t)GRADIENT_POINTS,
                  (rw_sample *)samples);
    for (size_t i = 0; i < GRADIENT_POINTS; i++) missed[i] &= !is_among(samples[i], i % 2, reach);
}

/* Rounding, which `fit` can magnify to millimeters, spoils a few of the short differences, and fine
   detail a few of the long ones. Only a point on a hard edge may miss both. */
static void gradients_match_differences(void **state) {
    size_t misses = 0;
    for (uint64_t seed = 0; seed < STACKS; seed++) {
        rw_recipe *recipe = stack(seed);
        /* A warp can fold the base land into detail that no difference follows. */
        change_recipe(recipe, "warp=0");
        bool missed[GRADIENT_POINTS];
        for (size_t i = 0; i < GRADIENT_POINTS; i++) missed[i] = true;
        try_differences(*state, recipe, (Random){seed}, 1.0 / 256, missed);
        try_differences(*state, recipe, (Random){seed}, 1.0 / 32, missed);
        for (size_t i = 0; i < GRADIENT_POINTS; i++) misses += missed[i];
        expect(misses <= 3, recipe, "gradients match");
        rw_recipe_destroy(recipe);
    }
    print_message("%zu of %d points miss\n", misses, STACKS * GRADIENT_POINTS);
}

/* Each lies far to the east, or has no weight anywhere. */
static void add_idle_step(rw_recipe *recipe, uint32_t kind) {
    double x = recipe_number(recipe, "origin", 0) + 1e7, y = recipe_number(recipe, "origin", 1);
    if (recipe_number(recipe, "seamless", 0) != 0) kind %= 2;
    if (kind == 0) change_recipe(recipe, "[idle] type=land where=0 base=-9000 height=30000");
    if (kind == 1) change_recipe(recipe, "[idle] type=land where=above(height,1e6,5) blend=add");
    if (kind == 2) change_recipe(recipe, "[idle] type=pad circle=%f,%f,300 level=-4000", x, y);
    if (kind == 3) change_recipe(recipe, "[idle] type=road line=%f,%f;%f,%f", x, y, x + 90, y);
    if (kind == 4)
        change_recipe(recipe, "[idle] type=land source=volcano height=9000 circle=%f,%f,900", x, y);
}

static void a_step_without_weight_changes_no_bit_wherever_it_stands(void **state) {
    for (uint64_t seed = 0; seed < STACKS; seed++) {
        rw_recipe *recipe = stack(seed);
        float *expected = render_data(*state, recipe, near, RW_LAYER_HEIGHT);
        Random random = {seed};
        add_idle_step(recipe, random_below(&random, 5));
        size_t place = random_below(&random, (uint32_t)rw_recipe_step_count(recipe));
        rw_error error;
        assert_ok(rw_recipe_move_step(recipe, "idle", place, &error), &error);
        expect(has_heights(*state, recipe, expected), recipe, "the heights are as before");
        free(expected);
        rw_recipe_destroy(recipe);
    }
}

/* Kept surfaces and shared surveys rest on this. */
static void one_shape_identity_has_one_ground(void **state) {
    static const char *const changes[] = {"sea-level=777", "frame=5,6,700,800", "light=10,10",
                                          "resample-width=333", "display-range=1,2 snow-line=3"};
    for (uint64_t seed = 0; seed < STACKS; seed++) {
        rw_recipe *recipe = stack(seed);
        float *expected = render_data(*state, recipe, near, RW_LAYER_HEIGHT);
        for (size_t change = 0; change < COUNT_OF(changes); change++) {
            rw_recipe *changed = stack(seed);
            change_recipe(changed, "%s", changes[change]);
            if (rw_recipe_shape_identity(changed) == rw_recipe_shape_identity(recipe))
                expect(has_heights(*state, changed, expected), recipe, changes[change]);
            rw_recipe_destroy(changed);
        }
        free(expected);
        rw_recipe_destroy(recipe);
    }
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_of_step_is_drawn),
        cmocka_unit_test(any_window_matches_the_whole),
        cmocka_unit_test(queries_match_and_heights_stay_in_the_default_range),
        cmocka_unit_test(gradients_match_differences),
        cmocka_unit_test(a_step_without_weight_changes_no_bit_wherever_it_stands),
        cmocka_unit_test(one_shape_identity_has_one_ground),
    };
    if (count > 1) cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
