/* Passes that get no barrier between them do not depend on each other. A software driver runs them
   in order anyway, so here the CPU runs the GPU's plans with each wave backwards. */
#include "api/survey.h"
#include "api/tiles.h"
#include "gpu/waves.h"
#include "support/support.h"

typedef struct Reversal {
    Tiles tiles; /* first, since it is the job's subject too */
    size_t (*end_of)(const Plan *plan, size_t first);
    size_t passes, waves;
} Reversal;

static void plan_backwards(const Job *job, size_t tile, Plan *plan) {
    Reversal *reversal = (Reversal *)job->subject;
    plan->for_gpu = true;
    plan_rectangle(plan, &reversal->tiles, tile_region(&reversal->tiles, tile));
    for (size_t i = 0; i < plan->pass_count; i++) plan->passes[i].lag = 0;
    for (size_t first = 0, end = 0; first < plan->pass_count; first = end) {
        end = reversal->end_of(plan, first);
        for (size_t low = first, high = end - 1; low < high; low++, high--) {
            Pass pass = plan->passes[low];
            plan->passes[low] = plan->passes[high];
            plan->passes[high] = pass;
        }
        reversal->waves++;
    }
    reversal->passes += plan->pass_count;
}

/* A context of its own has no right samples left in its arena from before. */
static bool survives(Reversal *reversal, const rw_recipe *recipe, bool of_steps) {
    rw_region region = {-5, 3, 37, 21};
    rw_context *context = make_cpu_context(RW_SIMD_AUTO, 1), *plain = make_context(RW_BACKEND_CPU);
    Frame known = of_steps ? frame_of_steps(recipe, region) : frame_allocate(region);
    Frame given = of_steps ? frame_of_steps(recipe, region) : frame_allocate(region);
    frame_fill(plain, recipe, &known);
    Settings settings;
    rw_error error;
    assert_ok(surveyed_settings(plain, recipe, &settings, &error), &error);
    reversal->tiles = (Tiles){&settings, region, given.outputs, .output_count = given.output_count};
    Job job = tiles_job(context, &reversal->tiles);
    job.plan_tile = plan_backwards;
    assert_ok(cpu_run(context->cpu, &job, &error), &error);
    reversal->tiles.settings = NULL;
    bool same = frame_matches(&given, &known);
    frame_release(&given);
    frame_release(&known);
    rw_context_destroy(plain);
    rw_context_destroy(context);
    return same;
}

static void any_order_within_a_wave_gives_the_same_bits(void **state) {
    (void)state;
    Reversal reversal = {.end_of = wave_end};
    for (uint64_t seed = 0; seed < 60; seed++) {
        bool stacked = seed % 2, eroded = seed % 10 < 2;
        rw_recipe *recipe = stacked ? random_stack(seed, eroded) : random_recipe(seed, eroded);
        if (!survives(&reversal, recipe, false) ||
            (stacked && !survives(&reversal, recipe, true))) {
            show_recipe(recipe);
            fail_test("a wave has passes that depend on each other; see src/gpu/waves.c");
        }
        rw_recipe_destroy(recipe);
    }
    assert_true(reversal.waves < reversal.passes);
}

static size_t one_too_late(const Plan *plan, size_t first) {
    size_t end = wave_end(plan, first);
    return first == 0 && end < plan->pass_count ? end + 1 : end;
}

static void a_wave_that_is_too_long_shows(void **state) {
    (void)state;
    rw_recipe *recipe = make_recipe("octaves=3");
    assert_false(survives(&(Reversal){.end_of = one_too_late}, recipe, true));
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_order_within_a_wave_gives_the_same_bits),
        cmocka_unit_test(a_wave_that_is_too_long_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
