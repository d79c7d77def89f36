/* Diamond-square and midpoint displacement behave as their definitions say. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 129, CELL = 32, LEVELS = 5, SEEDS = 100 };

static const char *const methods[] = {"midpoint", "diamond-square"};

static float *subdivide(rw_context *context, const char *method, int seed, int levels,
                        double roughness) {
    rw_recipe *recipe =
        make_recipe("source=%s seed=%d octaves=%d roughness=%g size=%d scale=%d spacing=1 height=1",
                    method, seed, levels, roughness, SIDE, CELL);
    float *heights = render_heights(context, recipe);
    rw_recipe_destroy(recipe);
    return heights;
}

static void a_coarse_point_keeps_its_value_as_levels_are_added(void **state) {
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        float *finest = subdivide(*state, methods[m], 1, LEVELS, 0.6);
        for (int levels = 1; levels < LEVELS; levels++) {
            float *coarse = subdivide(*state, methods[m], 1, levels, 0.6);
            int step = CELL >> levels;
            int changed = 0;
            for (int at = 0; at < SIDE * SIDE; at++) {
                changed += coarse[at] != finest[at];
                if (at % SIDE % step || at / SIDE % step) continue;
                assert_memory_equal(&coarse[at], &finest[at], sizeof(float));
            }
            assert_true(changed > SIDE * SIDE / 2);
            free(coarse);
        }
        free(finest);
    }
}

/* What is left of a point once the mean of its parents is taken away. */
static double offset_of(const float *point, int x, int y, int step, bool diamonds) {
    int down = step * SIDE;
    double across = (double)point[-step] + point[step];
    double along = (double)point[-down] + point[down];
    if (x / step % 2 && y / step % 2) {
        return *point - ((double)point[-down - step] + point[-down + step] + point[down - step] +
                         point[down + step]) /
                            4;
    }
    if (diamonds) return *point - (across + along) / 4;
    return *point - (x / step % 2 ? across : along) / 2;
}

/* Under the other method's rule, or a wrong parent, the offsets would be larger and correlated. */
static void each_point_is_the_mean_of_its_parents_plus_an_offset(void **state) {
    const double roughness = 0.25;
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        float *heights = subdivide(*state, methods[m], 2, LEVELS, roughness);
        float *offsets = allocate(SIDE * SIDE, sizeof *offsets);
        for (int level = 3; level <= LEVELS; level++) {
            int step = CELL >> level;
            double amplitude = pow(roughness, level);
            size_t count = 0;
            for (int y = step; y < SIDE - 1; y += step) {
                for (int x = step; x < SIDE - 1; x += step) {
                    if (x / step % 2 == 0 && y / step % 2 == 0) continue;
                    double offset =
                        offset_of(heights + y * SIDE + x, x, y, step, m == 1) / amplitude;
                    assert_between(offset, -1.001, 1.001);
                    offsets[count++] = (float)offset;
                }
            }
            /* Four uniforms that together span -1 to 1. */
            assert_near(deviation_of(offsets, count), sqrt(1.0 / 12), 0.025);
            assert_near(mean_of(offsets, count), 0, 0.04);
            assert_near(correlation_of(offsets, offsets + 1, count - 1), 0, 0.12);
        }
        free(offsets);
        free(heights);
    }
}

/* Sums of squared second differences along x: across coarse lattice lines, and elsewhere. */
static void add_bends(const float *heights, double squares[2], double counts[2]) {
    for (int at = 0; at < SIDE * SIDE; at++) {
        if (at % SIDE == 0 || at % SIDE == SIDE - 1) continue;
        double bend = (double)heights[at - 1] - 2.0 * heights[at] + heights[at + 1];
        int elsewhere = at % SIDE % CELL != 0;
        squares[elsewhere] += bend * bend;
        counts[elsewhere]++;
    }
}

static void fine_detail_grows_with_roughness(void **state) {
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        double smoother = 0;
        for (int tenths = 3; tenths <= 9; tenths++) {
            float *heights = subdivide(*state, methods[m], 3, LEVELS, tenths / 10.0);
            double squares[2] = {0};
            double counts[2] = {0};
            add_bends(heights, squares, counts);
            assert_true(squares[1] > 1.2 * smoother);
            smoother = squares[1];
            free(heights);
        }
    }
}

static void midpoint_creases_more_than_diamond_square(void **state) {
    double ratios[2];
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        double squares[2] = {0};
        double counts[2] = {0};
        for (int seed = 0; seed < SEEDS; seed++) {
            float *heights = subdivide(*state, methods[m], seed, LEVELS, 0.5);
            add_bends(heights, squares, counts);
            free(heights);
        }
        ratios[m] = sqrt(squares[0] / counts[0] / (squares[1] / counts[1]));
        print_message("%s bends %.2f times as much across coarse lines\n", methods[m], ratios[m]);
    }
    assert_true(ratios[0] > ratios[1] + 0.1);
}

static void the_mean_is_flat_and_borders_are_like_lines_inside(void **state) {
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        float *means = allocate(SIDE * SIDE, sizeof *means);
        double border = 0;
        double inside = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            float *heights = subdivide(*state, methods[m], seed, LEVELS, 0.5);
            for (int at = 0; at < SIDE * SIDE; at++) means[at] += heights[at] / SEEDS;
            for (int line = 0; line < SIDE; line += CELL) {
                double squares = 0;
                for (int i = 0; i < SIDE; i++) {
                    squares += pow(heights[line * SIDE + i], 2) + pow(heights[i * SIDE + line], 2);
                }
                if (line == 0 || line == SIDE - 1) {
                    border += squares / 2;
                } else {
                    inside += squares / 3;
                }
            }
            free(heights);
        }
        double lowest = quantile_of(means, SIDE * SIDE, 0);
        double highest = means[SIDE * SIDE - 1];
        print_message(
            "%s: means from %.3f to %.3f; borders vary %.3f times as much as lines inside\n",
            methods[m], lowest, highest, sqrt(border / inside));
        /* The mean of 100 values with a deviation of 0.29 has a deviation of 0.029. */
        assert_between(lowest, -4 * 0.029, 0);
        assert_between(highest, 0, 4 * 0.029);
        assert_near(sqrt(border / inside), 1, 0.07);
        free(means);
    }
}

static void other_positions_interpolate_the_finest_lattice(void **state) {
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        float *heights = subdivide(*state, methods[m], 4, LEVELS - 2, 0.7);
        for (int y = 0; y < SIDE - 1; y++) {
            for (int x = 0; x < SIDE - 1; x++) {
                const float *corner = heights + y / 4 * 4 * SIDE + x / 4 * 4;
                double u = x % 4 / 4.0;
                double v = y % 4 / 4.0;
                double north = corner[0] * (1 - u) + corner[4] * u;
                double south = corner[4 * SIDE] * (1 - u) + corner[4 * SIDE + 4] * u;
                assert_near(heights[y * SIDE + x], north * (1 - v) + south * v, 1e-6);
            }
        }
        free(heights);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_coarse_point_keeps_its_value_as_levels_are_added),
        cmocka_unit_test(each_point_is_the_mean_of_its_parents_plus_an_offset),
        cmocka_unit_test(fine_detail_grows_with_roughness),
        cmocka_unit_test(midpoint_creases_more_than_diamond_square),
        cmocka_unit_test(the_mean_is_flat_and_borders_are_like_lines_inside),
        cmocka_unit_test(other_positions_interpolate_the_finest_lattice),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
