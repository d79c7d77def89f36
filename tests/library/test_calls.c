/* The library's calls agree with each other, and keep the promises of ridgewarp.h. */
#include "support/support.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum { POINTS = 61 };

static void a_query_has_the_bits_of_a_render(void **state) {
    for (uint64_t seed = 400; seed < 480; seed++) {
        rw_recipe *recipe = random_recipe(seed, seed % 8 == 0);
        rw_region region = {-50, -20, 120, 70};
        float *heights = render_data(*state, recipe, region, RW_LAYER_HEIGHT);
        rw_point origin = {recipe_number(recipe, "origin", 0), recipe_number(recipe, "origin", 1)};
        double spacing = recipe_number(recipe, "spacing", 0);
        Random random = {seed};
        rw_point points[POINTS];
        float expected[POINTS];
        for (size_t i = 0; i < POINTS; i++) {
            int32_t column = (int32_t)random_below(&random, region.width);
            int32_t row = (int32_t)random_below(&random, region.height);
            points[i] = (rw_point){origin.x + (region.x + column) * spacing,
                                   origin.y + (region.y + row) * spacing};
            expected[i] = heights[row * (int32_t)region.width + column];
        }
        rw_sample samples[POINTS];
        sample_points(*state, recipe, points, POINTS, samples);
        for (size_t i = 0; i < POINTS; i++) {
            if (samples[i].height == expected[i]) continue;
            show_recipe(recipe);
            fail_test("at %.17g,%.17g the query gives %.9g and the render %.9g", points[i].x,
                      points[i].y, samples[i].height, expected[i]);
        }
        rw_trace trace = probe_point(*state, recipe, points[7].x, points[7].y);
        assert_memory_equal(&trace.sample, &samples[7], sizeof(rw_sample));
        free(heights);
        rw_recipe_destroy(recipe);
    }
}

static void a_kept_surface_shades_to_the_bits_of_a_render(void **state) {
    for (uint64_t seed = 500; seed < 524; seed++) {
        rw_recipe *recipe = random_recipe(seed, seed % 8 == 0);
        rw_region region = {-7, 11, seed % 2 ? 270 : 19, seed % 2 ? 13 : 261};
        rw_context *maker = make_cpu_context(RW_SIMD_AUTO, 1);
        rw_surface *surface = NULL;
        rw_error error;
        assert_ok(rw_surface_create(maker, recipe, region, &surface, &error), &error);
        rw_context_destroy(maker);
        Frame shaded = frame_allocate(region);
        for (int look = 0; look < 2; look++) {
            Frame expected = render_frame(*state, recipe, region);
            assert_ok(rw_surface_render(*state, surface, recipe, shaded.outputs,
                                        shaded.output_count, &error),
                      &error);
            if (!frame_matches(&shaded, &expected)) {
                show_recipe(recipe);
                fail();
            }
            frame_release(&expected);
            change_recipe(recipe, "ramp=alien light=10,70 look=natural contours=25 range=-9,99");
        }
        change_recipe(recipe, "base=1234");
        assert_int_equal(rw_surface_render(*state, surface, recipe, shaded.outputs, 1, &error),
                         RW_INVALID);
        frame_release(&shaded);
        rw_surface_destroy(surface);
        rw_recipe_destroy(recipe);
    }
}

/* ---- Progress ---- */

typedef struct Watcher {
    int calls, cancel_at;
    double latest;
    bool orderly;
} Watcher;

static bool watch(double fraction, void *user) {
    Watcher *watcher = user;
    watcher->orderly &= fraction >= watcher->latest && fraction <= 1;
    watcher->latest = fraction;
    return ++watcher->calls != watcher->cancel_at;
}

enum { CALL_RENDER, CALL_SURFACE, CALL_MEASURE, CALL_QUERY, CALL_COUNT };

static rw_status long_call(rw_context *context, const rw_recipe *recipe, int call) {
    rw_region region = {0, 0, 1100, 600};
    size_t count = (size_t)region.width * region.height;
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, allocate(count, sizeof(float)), 0};
    rw_point *points = allocate(count / 3, sizeof *points);
    rw_surface *surface = NULL;
    rw_stats stats;
    rw_status status = RW_OK;
    switch (call) {
    case CALL_RENDER: status = rw_render(context, recipe, region, &output, 1, NULL); break;
    case CALL_SURFACE: status = rw_surface_create(context, recipe, region, &surface, NULL); break;
    case CALL_MEASURE:
        status = rw_measure(context, recipe, region, RW_LAYER_GRAY, &stats, NULL);
        break;
    default: status = rw_query(context, recipe, points, count / 3, output.samples, NULL);
    }
    rw_surface_destroy(surface);
    free(points);
    free(output.samples);
    return status;
}

static void progress_rises_and_can_cancel(void **state) {
    rw_recipe *recipe = make_recipe("octaves=2 warp=0.5");
    rw_region region = {0, 0, 300, 20};
    Frame expected = render_frame(*state, recipe, region);
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        rw_context *context = make_cpu_context(RW_SIMD_AUTO, threads);
        for (int call = 0; call < CALL_COUNT; call++) {
            Watcher watcher = {.cancel_at = 1, .orderly = true};
            rw_context_set_progress(context, watch, &watcher);
            assert_int_equal(long_call(context, recipe, call), RW_CANCELLED);
            assert_int_equal(watcher.calls, 1);
            watcher = (Watcher){.orderly = true};
            assert_int_equal(long_call(context, recipe, call), RW_OK);
            assert_true(watcher.orderly && watcher.calls > 0);
            if (threads == 1) assert_true(watcher.calls > 1 && watcher.latest > 0.5);
            rw_context_set_progress(context, NULL, NULL);
        }
        Frame frame = render_frame(context, recipe, region);
        assert_true(frame_matches(&frame, &expected));
        frame_release(&frame);
        rw_context_destroy(context);
    }
    frame_release(&expected);
    rw_recipe_destroy(recipe);
}

/* ---- The host's floating-point mode ---- */

#ifdef __x86_64__
static const uint64_t flush_bits = 0x8040; /* flush to zero, denormals are zero */

static uint64_t read_control(void) {
    return _mm_getcsr() & ~0x3fu;
}

static void write_control(uint64_t control) {
    _mm_setcsr((unsigned)control);
}
#else
static const uint64_t flush_bits = 1u << 24;

static uint64_t read_control(void) {
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

static void write_control(uint64_t control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control));
}
#endif

typedef struct Outcome {
    Frame frame;
    rw_stats stats;
    rw_sample sample;
    double numbers[4];
    uint64_t identity;
} Outcome;

/* Everything happens in the host's mode: parsing, the start of the threads, and the work. */
static Outcome outcome_of(const char *words, rw_backend backend) {
    rw_recipe *recipe = make_recipe("size=70x50 extent=1000.1 origin=0.1,-7e5 gain=0.47 %s", words);
    rw_context *context = make_context(backend);
    rw_region region = {0, 0, backend == RW_BACKEND_CPU ? 530 : 9, 7};
    rw_trace trace = probe_point(context, recipe, 10.1, -699999.7);
    Outcome outcome = {
        render_frame(context, recipe, region),
        measure_region(context, recipe, region),
        trace.sample,
        {trace.end[0], trace.end[1], trace.slope, recipe_number(recipe, "spacing", 0)},
        rw_recipe_identity(recipe)};
    rw_context_destroy(context);
    rw_recipe_destroy(recipe);
    return outcome;
}

static void the_hosts_rounding_and_flushing_change_nothing(void **state) {
    (void)state;
    static const char *const recipes[] = {
        "warp=0.7 warp-levels=2 contours=33.3 light=20.2,41 island=0.3 ramp=@sample",
        "source=file input=@survey detail=3.3 mask=@sketch terraces=7.7 material=@sample",
        "gain=1e-9 octaves=9 height=1e-36 fractal=hybrid", "erosion=0.7 erosion-levels=2"};
    static const int roundings[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    uint64_t usual = read_control();
    /* The reference sits out the last recipe, where it is slow. */
    for (size_t i = 0; i < 2 * COUNT_OF(recipes) - 1; i++) {
        rw_backend backend = i % 2 ? RW_BACKEND_REFERENCE : RW_BACKEND_CPU;
        Outcome expected = outcome_of(recipes[i / 2], backend);
        for (size_t k = 0; k < COUNT_OF(roundings); k++) {
            if (k >= 2) write_control(usual | flush_bits);
            assert_int_equal(fesetround(roundings[k]), 0);
            uint64_t changed = read_control();
            Outcome outcome = outcome_of(recipes[i / 2], backend);
            bool kept = read_control() == changed && fegetround() == roundings[k];
            assert_int_equal(fesetround(FE_TONEAREST), 0);
            write_control(usual);
            assert_true(kept);
            assert_true(frame_matches(&outcome.frame, &expected.frame));
            assert_memory_equal(&outcome.stats, &expected.stats, sizeof outcome.stats);
            assert_memory_equal(&outcome.sample, &expected.sample, sizeof outcome.sample);
            assert_memory_equal(outcome.numbers, expected.numbers, sizeof outcome.numbers);
            assert_true(outcome.identity == expected.identity);
            frame_release(&outcome.frame);
        }
        frame_release(&expected.frame);
    }
}

static void bad_arguments_are_refused(void **state) {
    rw_recipe *recipe = make_recipe("seed=1");
    float samples[64];
    rw_stats stats;
    rw_sample sample;
    rw_trace trace;
    const rw_output good = {RW_LAYER_HEIGHT, RW_DATA, samples, 0};
    const rw_output bad[] = {{RW_LAYER_COUNT, RW_DATA, samples, 0},
                             {RW_LAYER_TERRAIN, RW_DATA, samples, 0},
                             {RW_LAYER_HEIGHT, RW_DATA, samples, 8}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(rw_render(*state, recipe, (rw_region){0, 0, 4, 4}, &bad[i], 1, NULL),
                         RW_INVALID);
    }
    const rw_region regions[] = {
        {INT32_MAX - 1, 0, 4, 4}, {0, INT32_MAX - 1, 4, 4}, {0, 0, UINT32_MAX, 1}, {0, 0, 0, 4}};
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        assert_int_equal(rw_render(*state, recipe, regions[i], &good, 1, NULL), RW_INVALID);
        assert_int_equal(rw_measure(*state, recipe, regions[i], RW_LAYER_GRAY, &stats, NULL),
                         RW_INVALID);
    }
    const rw_point points[] = {{NAN, 0}, {0, NAN}, {0, INFINITY}, {-1e300, 0}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        assert_int_equal(rw_query(*state, recipe, &points[i], 1, &sample, NULL), RW_INVALID);
        assert_int_equal(rw_probe(*state, recipe, points[i], &trace, NULL), RW_INVALID);
    }
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_has_the_bits_of_a_render),
        cmocka_unit_test(a_kept_surface_shades_to_the_bits_of_a_render),
        cmocka_unit_test(progress_rises_and_can_cancel),
        cmocka_unit_test(the_hosts_rounding_and_flushing_change_nothing),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
