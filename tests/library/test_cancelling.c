/* A job can be stopped at any point. The tests count chances to cancel, and time nothing. */
#include "cpu/cpu.h"
#include "support/support.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct Watcher {
    int calls, cancel_at;
    double latest;
} Watcher;

static bool watch(double fraction, void *user) {
    Watcher *watcher = user;
    watcher->latest = fraction;
    return ++watcher->calls != watcher->cancel_at;
}

enum { CALL_RENDER, CALL_QUERY, CALL_PROBE, CALL_MEASURE, CALL_COUNT };

static rw_status one_tile(rw_context *context, const rw_recipe *recipe, int call) {
    rw_region region = {0, 0, 2, 2};
    float heights[4];
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, heights, 0};
    rw_point point = {5, 5};
    rw_trace trace;
    rw_stats stats;
    switch (call) {
    case CALL_RENDER: return rw_render(context, recipe, region, &output, 1, NULL);
    case CALL_QUERY: return rw_query(context, recipe, &point, 1, &trace.sample, NULL);
    case CALL_PROBE: return rw_probe(context, recipe, point, &trace, NULL);
    default: return rw_measure(context, recipe, region, RW_LAYER_GRAY, &stats, NULL);
    }
}

static void stops_within_a_tile(rw_backend backend) {
    rw_context *context = make_context(backend);
    rw_recipe *recipe = make_recipe("size=2 spacing=1 erosion=1 erosion-levels=11");
    for (int call = 0; call < CALL_COUNT; call++) {
        Watcher watcher = {.cancel_at = 1};
        rw_context_set_progress(context, watch, &watcher);
        assert_int_equal(one_tile(context, recipe, call), RW_CANCELLED);
        assert_int_equal(watcher.calls, 1);
        assert_near(watcher.latest, 0, 0);
    }

    /* Being watched changes no bit, nor does a job that was cut short. */
    change_recipe(recipe, "erosion-levels=0 octaves=2");
    Watcher watcher = {0};
    rw_context_set_progress(context, watch, &watcher);
    float *heights = render_heights(context, recipe);
    rw_context *other = make_context(RW_BACKEND_CPU);
    float *expected = render_heights(other, recipe);
    assert_memory_equal(heights, expected, 4 * sizeof *heights);
    free(heights);
    free(expected);
    rw_recipe_destroy(recipe);
    rw_context_destroy(other);
    rw_context_destroy(context);
}

static void the_cpu_stops_within_a_tile(void **state) {
    (void)state;
    stops_within_a_tile(RW_BACKEND_CPU);
}

static void the_reference_stops_within_a_tile(void **state) {
    (void)state;
    stops_within_a_tile(RW_BACKEND_REFERENCE);
}

static void vulkan_stops_within_a_tile(void **state) {
    (void)state;
    stops_within_a_tile(RW_BACKEND_VULKAN);
}

/* Two tiles: the caller's ends as soon as the other has begun, and that one lasts until the caller
   has reported more often than its own tile explains. */
typedef struct Standoff {
    pthread_t caller;
    atomic_bool begun, released;
    int calls;
} Standoff;

static void plan_standoff(const Job *job, size_t tile, Plan *plan) {
    (void)tile;
    Standoff *standoff = job->user;
    bool is_caller = pthread_equal(pthread_self(), standoff->caller);
    if (!is_caller) standoff->begun = true;
    while (!(is_caller ? standoff->begun : standoff->released)) sched_yield();
    (void)plan_plane(plan, 1, 1, 1);
}

static bool release_at_third_call(double fraction, void *user) {
    (void)fraction;
    Standoff *standoff = user;
    standoff->released = ++standoff->calls == 3;
    return !standoff->released;
}

static void a_caller_without_tiles_still_listens(void **state) {
    (void)state;
    Cpu *cpu = NULL;
    assert_int_equal(cpu_create(best_simd(), 2, &cpu, NULL), RW_OK);
    Standoff standoff = {.caller = pthread_self()};
    Job job = {.tile_count = 2,
               .plan_tile = plan_standoff,
               .progress = release_at_third_call,
               .user = &standoff};
    assert_int_equal(cpu_run(cpu, &job, NULL), RW_CANCELLED);
    assert_int_equal(standoff.calls, 3);
    cpu_destroy(cpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_stops_within_a_tile),
        cmocka_unit_test(the_reference_stops_within_a_tile),
        cmocka_unit_test(vulkan_stops_within_a_tile),
        cmocka_unit_test(a_caller_without_tiles_still_listens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
