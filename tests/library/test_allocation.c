/* Fails the Nth allocation, for every N of a small job. The linker sends the library's calls to the
   C library through the wrappers below (see allocation.cmake). */
#include "support/support.h"

#include "cli/brief_recipe.h"
#include "ridgewarp_game.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static atomic_long requests, failing_request, live_blocks;

static bool refuses(void) {
    return ++requests == failing_request;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

#define WRAPPED(type, name, parameters)                                                            \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

WRAPPED(void *, malloc, (size_t size)) {
    return refuses() ? NULL : counted(__real_malloc(size));
}

WRAPPED(void *, calloc, (size_t count, size_t size)) {
    return refuses() ? NULL : counted(__real_calloc(count, size));
}

WRAPPED(void *, aligned_alloc, (size_t alignment, size_t size)) {
    return refuses() ? NULL : counted(__real_aligned_alloc(alignment, size));
}

WRAPPED(void *, realloc, (void *block, size_t size)) {
    if (refuses()) return NULL;
    return block ? __real_realloc(block, size) : counted(__real_realloc(NULL, size));
}

WRAPPED(void, free, (void *block)) {
    live_blocks -= block != NULL;
    __real_free(block);
}

WRAPPED(int, pthread_create,
        (pthread_t * thread, const pthread_attr_t *attributes, void *(*run)(void *), void *user)) {
    return refuses() ? EAGAIN : __real_pthread_create(thread, attributes, run, user);
}

enum { MAX_SAMPLES = 300 * 3 };

typedef struct Results {
    float heights[MAX_SAMPLES];
    uint8_t terrain[MAX_SAMPLES][4], shaded[MAX_SAMPLES][4];
    rw_sample samples[3];
    rw_stats stats;
    rw_hit hit;
    rw_bounds bounds;
} Results;

typedef rw_status (*Calls)(rw_context *context, const rw_recipe *recipe, Results *results,
                           rw_error *error);

static rw_status render_once(rw_context *context, const rw_recipe *recipe, Results *results,
                             rw_error *error) {
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, results->heights, 0};
    return rw_render(context, recipe, rw_recipe_region(recipe), &output, 1, error);
}

static rw_status make_every_call(rw_context *context, const rw_recipe *recipe, Results *results,
                                 rw_error *error) {
    rw_region region = rw_recipe_region(recipe);
    rw_output outputs[] = {{RW_LAYER_HEIGHT, RW_DATA, results->heights, 0},
                           {RW_LAYER_TERRAIN, RW_PICTURE, results->terrain, 0},
                           {RW_LAYER_TERRAIN, RW_PICTURE, results->shaded, 0}};
    const rw_point points[] = {{1, 2}, {-30, 40}};
    rw_surface *surface = NULL;
    rw_trace trace = {0};
    rw_status status = rw_render(context, recipe, region, outputs, 2, error);
    if (status == RW_OK) status = rw_surface_create(context, recipe, region, &surface, error);
    if (status == RW_OK)
        status = rw_surface_render(context, surface, recipe, outputs + 2, 1, error);
    if (status == RW_OK) status = rw_query(context, recipe, points, 2, results->samples, error);
    if (status == RW_OK) status = rw_probe(context, recipe, points[1], &trace, error);
    results->samples[2] = trace.sample;
    rw_surface_destroy(surface);
    if (status != RW_OK) return status;
    return rw_measure(context, recipe, region, RW_LAYER_GRAY, &results->stats, error);
}

static rw_status cast_and_bound(rw_context *context, const rw_recipe *recipe, Results *results,
                                rw_error *error) {
    rw_ray ray = {{0, 0, 400}, {900, 200, -900}, true};
    rw_status status = rw_raycast(context, recipe, &ray, 1, &results->hit, error);
    if (status != RW_OK) return status;
    return rw_height_bounds(context, recipe, rw_recipe_region(recipe), 2, &results->bounds, error);
}

static rw_status render_in_background(rw_context *context, const rw_recipe *recipe,
                                      Results *results, rw_error *error) {
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, results->heights, 0};
    rw_queue *queue = NULL;
    rw_request *request = NULL;
    rw_status status = rw_queue_create(context, &queue, error);
    if (status == RW_OK) {
        status = rw_queue_render(queue, recipe, rw_recipe_region(recipe), &output, 1, 0, &request,
                                 error);
    }
    if (status == RW_OK) status = rw_request_wait(request, error);
    rw_queue_destroy(queue);
    rw_request_destroy(request);
    return status;
}

/* After a failure it makes the calls again, which shows that the context and its caches are still
 * good; the reference would take too long to erode. */
static rw_status run_job(const rw_context_options *options, const char *words, Calls calls,
                         Results *results, rw_error *error) {
    rw_recipe *recipe = NULL;
    rw_context *context = NULL;
    rw_status status = brief_recipe_create(words, &recipe, error);
    if (status == RW_OK) status = rw_context_create(options, &context, error);
    bool started = status == RW_OK;
    if (started) status = calls(context, recipe, results, error);
    if (started && status != RW_OK &&
        (options->backend != RW_BACKEND_REFERENCE || recipe_number(recipe, "erosion", 0) == 0)) {
        rw_error again;
        status = calls(context, recipe, results, &again);
        assert_ok(status, &again);
    }
    rw_context_destroy(context);
    rw_recipe_destroy(recipe);
    return status;
}

static void fail_each_allocation(rw_backend backend, uint32_t threads, const char *words,
                                 Calls calls) {
    rw_context_options options = rw_context_defaults();
    options.backend = backend;
    options.threads = threads;
    static Results expected, results;
    rw_error error;
    memset(&expected, 0, sizeof expected);
    failing_request = 0;
    assert_ok(run_job(&options, words, calls, &expected, &error), &error);
    long refusals = 0;
    do {
        failing_request++;
        requests = live_blocks = 0;
        memset(&results, 0, sizeof results);
        error = (rw_error){0};
        if (run_job(&options, words, calls, &results, &error) == RW_OK) {
            assert_memory_equal(&results, &expected, sizeof results);
        }
        if (error.status != RW_OK) {
            assert_int_equal(error.status, RW_NO_MEMORY);
            assert_true(error.message[0] != '\0');
            refusals++;
        }
        if (live_blocks != 0) {
            fail_test("failing request %ld leaks %ld blocks", (long)failing_request,
                      (long)live_blocks);
        }
    } while (requests >= failing_request);
    print_message("%ld of %ld failed requests gave an error\n", refusals,
                  (long)failing_request - 1);
    /* A thread that does not start only leaves more to the others. */
    assert_true(refusals > 3 && (threads > 1 || refusals == failing_request - 1));
    failing_request = 0;
}

#define ATTACHED                                                                                   \
    "preset=lesson source=file input=@sketch detail=0.1 mask=@sketch ramp=@sample "                \
    "material=@sample "
#define ERODED "size=3x2 spacing=10 octaves=1 erosion=1 erosion-levels=0 drainage=frame rivers=1"
#define STEPS                                                                                      \
    "size=3x2 spacing=10 octaves=1 [a] type=shape polygon=0,0;30,0;0,30 roughen=4 [b] type=image " \
    "file=@sketch [c] type=land octaves=1 where=a*b ramp=@sample [d] type=pad circle=0,0,9 "       \
    "[e] type=road line=0,0;20,10;40,0"

static void the_cpu_reports_each_failure_and_leaks_nothing(void **state) {
    (void)state;
    fail_each_allocation(RW_BACKEND_CPU, 1, ATTACHED "size=300x3", make_every_call);
    fail_each_allocation(RW_BACKEND_CPU, 3, ATTACHED "size=300x3", make_every_call);
    fail_each_allocation(RW_BACKEND_CPU, 1, ERODED " erosion-levels=1", make_every_call);
    fail_each_allocation(RW_BACKEND_CPU, 1, STEPS, make_every_call);
}

static void the_calls_for_games_report_each_failure_and_leak_nothing(void **state) {
    (void)state;
    const char *words = "source=noise size=300x3 spacing=2 octaves=3";
    fail_each_allocation(RW_BACKEND_CPU, 1, words, cast_and_bound);
    fail_each_allocation(RW_BACKEND_CPU, 1, words, render_in_background);
}

static void the_reference_reports_each_failure_and_leaks_nothing(void **state) {
    (void)state;
    fail_each_allocation(RW_BACKEND_REFERENCE, 1, ATTACHED "size=3x2", make_every_call);
    fail_each_allocation(RW_BACKEND_REFERENCE, 1, ERODED, render_once);
}

/* Parsing has allocations of its own, and a failure must leave the recipe as it was. */
static void parsing_steps_reports_each_failure_and_leaks_nothing(void **state) {
    (void)state;
    static const char text[] = "version=2\n[a]\ntype=shape\nline=0,0\n9,9\nwidth=3\n"
                               "[b]\ntype=land\npreset=mesa\nwhere=a\n";
    failing_request = 0;
    rw_recipe *recipe = make_recipe("[old] type=noise");
    long blocks = live_blocks;
    rw_error error;
    for (failing_request = 1;; failing_request++) {
        requests = 0;
        if (rw_recipe_parse(recipe, text, strlen(text), "text", &error) == RW_OK) break;
        assert_int_equal(error.status, RW_NO_MEMORY);
        assert_int_equal(rw_recipe_step_count(recipe), 1);
        assert_int_equal(live_blocks, blocks);
    }
    assert_true(requests < failing_request && rw_recipe_step_count(recipe) == 3);
    failing_request = 0;
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_reports_each_failure_and_leaks_nothing),
        cmocka_unit_test(the_calls_for_games_report_each_failure_and_leak_nothing),
        cmocka_unit_test(the_reference_reports_each_failure_and_leaks_nothing),
        cmocka_unit_test(parsing_steps_reports_each_failure_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
