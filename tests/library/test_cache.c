/* The caches save work, and change no bit. */
#include "support/calls.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t cells_computed(const rw_context *context) {
    return rw_context_cache(context, RW_CACHE_GROUND).cells +
           rw_context_cache(context, RW_CACHE_PROVINCES).cells;
}

/* Sets any key that has an effect, of the base or of a step, or else removes a step. */
static void change_anything(Random *random, rw_recipe *recipe) {
    rw_step step = rw_recipe_step_at(
        recipe, random_below(random, 2 * (uint32_t)rw_recipe_step_count(recipe) + 1));
    if (step.name && random_below(random, 6) == 0) {
        (void)rw_recipe_remove_step(recipe, step.name, NULL);
        return;
    }
    for (int attempt = 0; attempt < 500; attempt++) {
        size_t index = random_below(random, 128);
        const rw_parameter *row =
            step.name ? rw_step_parameter_at(step.type, index) : rw_parameter_at(index);
        if (!row || row->type >= RW_PARAMETER_FILE) continue;
        char key[128];
        (void)snprintf(key, sizeof key, "%s%s%s", step.name ? step.name : "", step.name ? "." : "",
                       row->key);
        if (!rw_recipe_uses(recipe, key) || rw_recipe_awaits_survey(recipe, key)) continue;
        double numbers[RW_MAX_COMPONENTS];
        size_t count = rw_recipe_numbers(recipe, key, numbers);
        for (size_t i = 0; i < count; i++) {
            numbers[i] = row->type == RW_PARAMETER_REAL ? numbers[i] * 0.9 + 0.05
                                                        : numbers[i] + (numbers[i] > 0 ? -1 : 1);
        }
        bool chosen = row->type == RW_PARAMETER_CHOICE;
        if (count == 0 || (chosen && !row->choices[(size_t)numbers[0]])) continue;
        rw_status status = chosen
                               ? rw_recipe_set(recipe, key, row->choices[(size_t)numbers[0]], NULL)
                               : rw_recipe_set_numbers(recipe, key, numbers, count, NULL);
        if (status == RW_OK) return;
    }
}

/* A key or a step that the caches' identities missed would leave stale ground here. */
static void no_change_to_any_recipe_finds_stale_ground(void **state) {
    (void)state;
    enum { STACKS = 4, CHANGES = 6 };
    rw_context *context = with_budget(1, 64 * MIB);
    for (uint64_t seed = 0; seed < STACKS * search_rounds(); seed++) {
        Random random = {seed};
        rw_recipe *recipe = random_stack(seed, true);
        for (int change = 0; change < CHANGES; change++) {
            rw_recipe *changed = clone_recipe(recipe);
            change_anything(&random, changed);
            bool valid = rw_recipe_check(changed, NULL) == RW_OK;
            rw_recipe_destroy(valid ? recipe : changed);
            if (!valid) continue;
            Call call = {RENDER, recipe = changed, .region = {0, 0, 12, 12}};
            rw_context *bare = with_budget(1, 0);
            uint64_t digest = make_call(context, &call);
            if (digest == 0 || digest != make_call(bare, &call)) {
                show_recipe(recipe);
                fail_test("seed %d differs after change %d", (int)seed, change);
            }
            rw_context_destroy(bare);
        }
        rw_recipe_destroy(recipe);
    }
    rw_context_destroy(context);
}

static void call_everything(rw_context *context, const rw_recipe *recipe) {
    double spacing = recipe_number(recipe, "spacing", 0);
    int32_t west = (int32_t)(-recipe_number(recipe, "origin", 0) / spacing);
    Call call = {.recipe = recipe, {west, 0, 64, 64}, {{10, 10}, {300, 200}}, 2};
    for (call.kind = 0; call.kind < CALL_KINDS; call.kind++) assert_true(make_call(context, &call));
}

static void only_what_is_upstream_erodes_again(void **state) {
    (void)state;
    static const char *const downstream[] = {
        "ramp=desert light=10,60",
        "scree.where=above(slope,12,5)",
        "turf.color=200,0,0",
        "pines.distance=45",
        "town.circle=880,870,150",
        "way.line=0,1150;880,870",
        "way.width=20",
        "heap.height=77",
        "[yard] type=pad circle=500,500,40",
        "[paint] type=image file=@sketch rectangle=0,0,500,500",
        "origin=160,0",
        "size=300",
        "spacing=8",
        "erosion-finest=32",
        "erosion-finest=0",
        "erosion-levels=1"};
    static const char *const upstream[] = {"seed=5",         "erosion-angle=30",
                                           "belt.octaves=1", "mesa.circle=300,300,260",
                                           "rivers=0.8",     "sea-level=9"};
    rw_context *context = with_budget(2, 64 * MIB);
    rw_recipe *recipe = make_recipe(VALLEYS WORKS);
    free(render_data(context, recipe, (rw_region){-128, -128, 320, 320}, RW_LAYER_HEIGHT));
    uint64_t cells = cells_computed(context), identity = rw_recipe_erosion_identity(recipe);
    for (size_t index = 0; index < COUNT_OF(downstream); index++) {
        change_recipe(recipe, "%s", downstream[index]);
        call_everything(context, recipe);
        if (cells_computed(context) != cells) fail_test("%s eroded again", downstream[index]);
        assert_true(rw_recipe_erosion_identity(recipe) == identity);
    }
    for (size_t index = 0; index < COUNT_OF(upstream); index++) {
        change_recipe(recipe, "%s", upstream[index]);
        (void)probe_point(context, recipe, 10, 10);
        if (cells_computed(context) == cells) fail_test("%s eroded nothing", upstream[index]);
        assert_true(rw_recipe_erosion_identity(recipe) != identity);
        identity = rw_recipe_erosion_identity(recipe);
        cells = cells_computed(context);
    }
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
}

/* Both have the same provinces, as streams end at the land's bounds, but other rivers in meters. */
static void another_fit_draws_its_own_rivers(void **state) {
    (void)state;
    rw_context *context = with_budget(2, 64 * MIB), *bare = with_budget(2, 0);
    for (int top = 300; top <= 900; top += 600) {
        rw_recipe *recipe = make_recipe(
            VALLEYS "octaves=2 size=32 erosion-levels=0 erosion-base=bounds rivers=1 fit=10,%d",
            top);
        for (int32_t part = 0; part < 16; part++) {
            Call call = {RENDER, recipe, .region = {part % 4 * 8, part / 4 * 8, 4, 4}};
            assert_true(make_call(context, &call) == make_call(bare, &call));
        }
        rw_recipe_destroy(recipe);
    }
    rw_context_destroy(bare);
    rw_context_destroy(context);
}

static void a_pad_that_moves_does_not_survey_the_fit_again(void **state) {
    (void)state;
    rw_context *context = with_budget(2, 0);
    rw_recipe *recipe = make_recipe(VALLEYS "octaves=2 size=1000 drainage=local erosion-levels=0 "
                                            "sea-share=0.2 [town] type=pad circle=900,900,120");
    (void)probe_point(context, recipe, 900, 900);
    uint64_t first = cells_computed(context);
    change_recipe(recipe, "town.circle=800,900,120");
    (void)probe_point(context, recipe, 900, 900);
    assert_in_range(cells_computed(context) - first, 1, first / 2);
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
}

static void vulkan_fills_and_reads_the_same_cache(void **state) {
    (void)state;
    rw_context *vulkan = make_context(RW_BACKEND_VULKAN), *cpu = with_budget(1, 0);
    rw_recipe *recipe = make_recipe(VALLEYS "[town] type=pad circle=300,300,120");
    Call call = {RENDER, recipe, {0, 0, 40, 40}, {{10, 10}, {300, 200}}, 2};
    assert_true(make_call(vulkan, &call) == make_call(cpu, &call));
    uint64_t cells = cells_computed(vulkan);
    change_recipe(recipe, "town.circle=200,350,150");
    for (call.kind = RENDER; call.kind <= QUERY; call.kind++)
        assert_true(make_call(vulkan, &call) == make_call(cpu, &call));
    assert_true(cells > 0 && cells_computed(vulkan) == cells);
    rw_recipe_destroy(recipe);
    rw_context_destroy(cpu);
    rw_context_destroy(vulkan);
}

/* The finest level of the image would take 14 MiB. */
static void a_call_too_large_for_the_budget_starts_from_a_coarser_level(void **state) {
    (void)state;
    rw_context *context = with_budget(2, 16 * MIB), *bare = with_budget(2, 0);
    rw_recipe *recipe = make_recipe(VALLEYS "size=700 drainage=local");
    rw_recipe *far = make_recipe(VALLEYS "drainage=local spacing=64 erosion-finest=64");
    free(render_data(context, far, (rw_region){-50, -50, 275, 275}, RW_LAYER_HEIGHT));
    rw_cache_info before = rw_context_cache(context, RW_CACHE_GROUND);
    float *heights = render_heights(context, recipe), *expected = render_heights(bare, recipe);
    assert_memory_equal(heights, expected, sizeof(float[700][700]));
    assert_int_equal(rw_context_cache(context, RW_CACHE_GROUND).bytes, before.bytes);
    assert_true(cells_computed(context) - before.cells < cells_computed(bare));
    rw_context_set_cache(context, RW_CACHE_GROUND, 0);
    assert_int_equal(rw_context_cache(context, RW_CACHE_GROUND).bytes, 0);
    free(heights);
    free(expected);
    rw_recipe_destroy(far);
    rw_recipe_destroy(recipe);
    rw_context_destroy(bare);
    rw_context_destroy(context);
}

static void what_was_used_longest_ago_goes_first(void **state) {
    (void)state;
    rw_context *context = with_budget(1, 2 * MIB);
    rw_recipe *recipe = make_recipe(VALLEYS "drainage=local erosion-levels=1");
    (void)probe_point(context, recipe, 500, 500);
    (void)probe_point(context, recipe, -9000, 500);
    for (int step = 1; step <= 12; step++) {
        (void)probe_point(context, recipe, step * 9000, 500);
        uint64_t cells = cells_computed(context);
        (void)probe_point(context, recipe, 500, 500);
        assert_true(cells_computed(context) == cells);
    }
    uint64_t cells = cells_computed(context);
    (void)probe_point(context, recipe, -9000, 500);
    assert_true(cells_computed(context) > cells);
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
}

static void shared_caches_outlive_their_first_context(void **state) {
    (void)state;
    rw_context *first = with_budget(1, 9 * MIB);
    rw_context *second = with_budget(1, 0);
    rw_context *reference = make_context(RW_BACKEND_REFERENCE);
    rw_recipe *recipe = make_recipe(VALLEYS);
    rw_error error;
    assert_int_equal(rw_context_share_caches(reference, first, &error), RW_INVALID);
    assert_int_equal(rw_context_share_caches(first, reference, &error), RW_INVALID);
    assert_ok(rw_context_share_caches(first, first, &error), &error);
    assert_ok(rw_context_share_caches(second, first, &error), &error);
    (void)probe_point(first, recipe, 500, 500);
    uint64_t cells = cells_computed(first);
    rw_context_destroy(first);
    (void)probe_point(second, recipe, 501, 500);
    assert_true(cells > 0 && cells_computed(second) == cells);
    assert_int_equal(rw_context_cache(second, RW_CACHE_GROUND).budget, 9 * MIB);
    rw_recipe_destroy(recipe);
    rw_context_destroy(reference);
    rw_context_destroy(second);
}

static bool expect_rising(double fraction, void *user) {
    double *last = user;
    assert_between(fraction, *last, 1);
    *last = fraction;
    return true;
}

static void progress_rises_through_all_levels(void **state) {
    (void)state;
    rw_context *context = with_budget(2, 64 * MIB);
    rw_recipe *recipe = make_recipe(VALLEYS "size=300");
    double last = 0;
    rw_context_set_progress(context, expect_rising, &last);
    free(render_heights(context, recipe));
    assert_true(last == 1);
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
}

/* Their grids are tall enough for many passes to be under way at once, as small recipes' are not.
 */
static void presets_with_regions_give_the_same_from_whole_blocks(void **state) {
    (void)state;
    static const char *const presets[] = {"fjord", "foothills", "continent"};
    for (size_t index = 0; index < COUNT_OF(presets); index++) {
        rw_recipe *recipe = make_recipe("preset=%s drainage=local", presets[index]);
        Call call = {RENDER, recipe, .region = {464, 488, 48, 32}};
        rw_context *cached = with_budget(1, 64 * MIB), *bare = with_budget(1, 0);
        assert_int_equal(make_call(cached, &call), make_call(bare, &call));
        rw_context_destroy(cached);
        rw_context_destroy(bare);
        rw_recipe_destroy(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_change_to_any_recipe_finds_stale_ground),
        cmocka_unit_test(presets_with_regions_give_the_same_from_whole_blocks),
        cmocka_unit_test(only_what_is_upstream_erodes_again),
        cmocka_unit_test(another_fit_draws_its_own_rivers),
        cmocka_unit_test(a_pad_that_moves_does_not_survey_the_fit_again),
        cmocka_unit_test(vulkan_fills_and_reads_the_same_cache),
        cmocka_unit_test(a_call_too_large_for_the_budget_starts_from_a_coarser_level),
        cmocka_unit_test(what_was_used_longest_ago_goes_first),
        cmocka_unit_test(shared_caches_outlive_their_first_context),
        cmocka_unit_test(progress_rises_through_all_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
