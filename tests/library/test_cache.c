/* The caches save work, and change no bit. */
#include "support/support.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MIB ((size_t)1 << 20)
#define VALLEYS                                                                                    \
    "size=96 spacing=16 scale=1500 octaves=4 base=300 height=700 erosion=0.7 erosion-scale=64 "    \
    "erosion-levels=2 province=4096 "
#define WORKS                                                                                      \
    "[belt] type=noise scale=900 octaves=2 [mesa] type=land circle=300,300,250 where=belt "        \
    "terraces=60 octaves=2 [town] type=pad circle=900,900,120 [way] type=road "                    \
    "line=0,1200;900,900 [heap] type=land stage=after blend=add circle=1200,300,99 octaves=1 "     \
    "[turf] type=material [scree] type=material where=above(slope,25,5) [pines] type=scatter "     \
    "distance=60 where=below(slope,35,5) "

static rw_context *with_budget(uint32_t threads, size_t budget) {
    rw_context *context = make_cpu_context(RW_SIMD_AUTO, threads);
    rw_context_set_cache(context, RW_CACHE_GROUND, budget);
    return context;
}

static uint64_t cells_computed(const rw_context *context) {
    return rw_context_cache(context, RW_CACHE_GROUND).cells +
           rw_context_cache(context, RW_CACHE_PROVINCES).cells;
}

/* ---- Calls, each summed up in one number ---- */

static void absorb(uint64_t *digest, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        *digest = (*digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
}

static bool absorb_instances(const rw_instance *instances, size_t count, void *user) {
    for (size_t i = 0; i < count; i++) {
        absorb(user, &instances[i].id, sizeof instances->id);
        absorb(user, &instances[i].height, sizeof instances->height);
    }
    return true;
}

typedef enum CallKind { RENDER, SHADE, QUERY, QUERY_WATER, PROBE, SCATTER, CALL_KINDS } CallKind;

enum { MOST_SIDE = 70, MOST_POINTS = 12 };

typedef struct Call {
    CallKind kind;
    const rw_recipe *recipe;
    rw_region region;
    rw_point points[MOST_POINTS];
    size_t point_count;
} Call;

static rw_status render_call(rw_context *context, const Call *call, uint64_t *digest) {
    static const rw_layer layers[] = {RW_LAYER_HEIGHT, RW_LAYER_FLOW, RW_LAYER_DEPOSIT,
                                      RW_LAYER_TERRAIN};
    size_t bytes = (size_t)4 * call->region.width * call->region.height;
    uint32_t samples[COUNT_OF(layers)][MOST_SIDE * MOST_SIDE];
    rw_output outputs[COUNT_OF(layers)];
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        rw_encoding encoding = layers[i] == RW_LAYER_TERRAIN ? RW_PICTURE : RW_DATA;
        outputs[i] = (rw_output){layers[i], encoding, samples[i], 0};
    }
    rw_surface *surface = NULL;
    rw_status status =
        call->kind == RENDER
            ? rw_render(context, call->recipe, call->region, outputs, COUNT_OF(layers), NULL)
            : rw_surface_create(context, call->recipe, call->region, &surface, NULL);
    if (surface)
        status = rw_surface_render(context, surface, call->recipe, outputs, COUNT_OF(layers), NULL);
    rw_surface_destroy(surface);
    for (size_t i = 0; status == RW_OK && i < COUNT_OF(layers); i++)
        absorb(digest, samples[i], bytes);
    return status;
}

/* 0 if the call fails. Any thread may make one. */
static uint64_t make_call(rw_context *context, const Call *call) {
    uint64_t digest = 1;
    rw_sample samples[MOST_POINTS] = {{0}};
    rw_water_sample waters[MOST_POINTS] = {{0}};
    rw_trace trace = {0};
    const rw_recipe *recipe = call->recipe;
    rw_status status;
    switch (call->kind) {
    case QUERY:
        status = rw_query(context, recipe, call->points, call->point_count, samples, NULL);
        break;
    case QUERY_WATER:
        status = rw_query_water(context, recipe, call->points, call->point_count, waters, NULL);
        break;
    case PROBE: status = rw_probe(context, recipe, call->points[0], &trace, NULL); break;
    case SCATTER:
        status =
            rw_scatter(context, recipe, "pines", call->region, absorb_instances, &digest, NULL);
        break;
    default: status = render_call(context, call, &digest);
    }
    absorb(&digest, samples, sizeof samples);
    absorb(&digest, waters, sizeof waters);
    absorb(&digest, &trace.sample, sizeof trace.sample);
    return status == RW_OK ? digest : 0;
}

/* Within about a kilometer of the first sample, so that calls meet the ground of earlier ones. */
static Call random_call(Random *random, const rw_recipe *recipe) {
    double spacing = recipe_number(recipe, "spacing", 0);
    uint32_t reach = 1 + (uint32_t)(1000 / spacing), side = reach < MOST_SIDE ? reach : MOST_SIDE;
    Call call = {(CallKind)random_below(random, CALL_KINDS), recipe,
                 .point_count = 1 + random_below(random, MOST_POINTS)};
    call.region.x = (int32_t)random_below(random, 2 * reach) - (int32_t)reach;
    call.region.y = (int32_t)random_below(random, 2 * reach) - (int32_t)reach;
    call.region.width = 1 + random_below(random, side);
    call.region.height = 1 + random_below(random, side);
    double spread = random_below(random, 2) ? 40 : 1500;
    for (size_t i = 0; i < call.point_count; i++) {
        call.points[i].x = call.region.x * spacing + random_between(random, 0, spread);
        call.points[i].y = call.region.y * spacing + random_between(random, 0, spread);
    }
    return call;
}

/* ---- Random sequences ---- */

/* Some are upstream of erosion, and some are not. */
static const char *const edits[] = {"seed=2",
                                    "seed=1",
                                    "erosion=0.4",
                                    "erosion-levels=1",
                                    "erosion-levels=3",
                                    "erosion-levels=2",
                                    "erosion-glacial=0.8",
                                    "erosion-finest=64",
                                    "erosion-finest=0",
                                    "sea-level=150",
                                    "rivers=0.9",
                                    "drainage=local",
                                    "drainage=frame",
                                    "sea-rise=40",
                                    "origin=-333,71",
                                    "spacing=5",
                                    "spacing=16",
                                    "spacing=700",
                                    "ramp=desert",
                                    "belt.scale=500",
                                    "mesa.erosion-scale=16",
                                    "mesa.stage=after",
                                    "mesa.stage=before",
                                    "town.circle=700,800,150",
                                    "heap.height=50",
                                    "heap.stage=before",
                                    "scree.where=above(flow,0.4,0.1)",
                                    "mesa.mask=@sketch",
                                    "erosion-base=bounds"};

enum { CALLS = 16 };

typedef struct Sequence {
    rw_recipe *recipes[CALLS];
    Call calls[CALLS];
    uint64_t digests[CALLS]; /* with no cache */
} Sequence;

static Sequence *create_sequence(uint64_t seed, const char *base) {
    Sequence *sequence = allocate(1, sizeof *sequence);
    Random random = {seed};
    rw_recipe *recipe = make_recipe("%s frame=0,0,1536,1536 " WORKS, base);
    bool seamless = recipe_number(recipe, "seamless", 0) != 0;
    if (seamless) change_recipe(recipe, "frame=auto");
    for (size_t index = 0; index < CALLS; index++) {
        const char *edit = edits[random_below(&random, COUNT_OF(edits))];
        bool moves_period = seamless && strncmp(edit, "spacing", strlen("spacing")) == 0;
        if (index % 2 == 1 && !moves_period) change_recipe(recipe, "%s", edit);
        rw_error error;
        assert_ok(rw_recipe_clone(recipe, &sequence->recipes[index], &error), &error);
        assert_ok(rw_recipe_check(recipe, &error), &error);
        sequence->calls[index] = random_call(&random, sequence->recipes[index]);

        /* Nothing is shared with this twin: no context, and no survey. */
        char text[16384];
        Call alone = sequence->calls[index];
        rw_recipe *twin = make_recipe(" ");
        assert_true(rw_recipe_print(recipe, text, sizeof text) < sizeof text);
        assert_ok(rw_recipe_parse(twin, text, strlen(text), "twin", &error), &error);
        if (rw_recipe_awaits(twin, "mesa.mask")) change_recipe(twin, "mesa.mask=@sketch");
        rw_context *context = with_budget(1, 0);
        alone.recipe = twin;
        sequence->digests[index] = make_call(context, &alone);
        assert_true(sequence->digests[index] != 0);
        assert_int_equal(rw_context_cache(context, RW_CACHE_GROUND).bytes, 0);
        rw_context_destroy(context);
        rw_recipe_destroy(twin);
    }
    rw_recipe_destroy(recipe);
    return sequence;
}

static void destroy_sequence(Sequence *sequence) {
    for (size_t index = 0; index < CALLS; index++) rw_recipe_destroy(sequence->recipes[index]);
    free(sequence);
}

typedef struct Player {
    pthread_t thread;
    const Sequence *sequence;
    rw_context *context;
    bool impatient; /* it first cancels each call, at a later report each time */
    size_t reports_left;
    size_t first_wrong; /* or CALLS */
} Player;

static bool count_down(double fraction, void *user) {
    (void)fraction;
    Player *player = user;
    return player->reports_left > 0 && player->reports_left--;
}

static void *play(void *argument) {
    Player *player = argument;
    for (player->first_wrong = 0; player->first_wrong < CALLS; player->first_wrong++) {
        const Call *call = &player->sequence->calls[player->first_wrong];
        if (player->impatient) {
            player->reports_left = player->first_wrong;
            rw_context_set_progress(player->context, count_down, player);
            (void)make_call(player->context, call);
            rw_context_set_progress(player->context, NULL, NULL);
        }
        if (make_call(player->context, call) != player->sequence->digests[player->first_wrong])
            break;
    }
    return NULL;
}

/* The last two share their caches. */
static void play_with_each_budget(uint64_t seed, const char *base) {
    Sequence *sequence = create_sequence(seed, base);
    Player players[] = {{.context = with_budget(2, MIB / 2)},
                        {.context = with_budget(3, 64 * MIB)},
                        {.context = with_budget(1, 0), .impatient = true}};
    rw_error error;
    assert_ok(rw_context_share_caches(players[2].context, players[1].context, &error), &error);
    for (Player *player = players; player < players + COUNT_OF(players); player++) {
        player->sequence = sequence;
        assert_int_equal(pthread_create(&player->thread, NULL, play, player), 0);
    }
    for (size_t i = 0; i < COUNT_OF(players); i++)
        assert_int_equal(pthread_join(players[i].thread, NULL), 0);
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        if (players[i].first_wrong < CALLS) {
            show_recipe(sequence->recipes[players[i].first_wrong]);
            fail_test("seed %d, player %zu: call %zu differs", (int)seed, i,
                      players[i].first_wrong);
        }
        rw_cache_info info = rw_context_cache(players[i].context, RW_CACHE_GROUND);
        assert_true(info.hits > 0 && info.bytes > 0 && info.bytes <= info.budget);
        rw_context_destroy(players[i].context);
    }
    destroy_sequence(sequence);
}

/* RIDGEWARP_CACHE_ROUNDS asks for a longer search. */
static uint64_t rounds(void) {
    const char *asked = getenv("RIDGEWARP_CACHE_ROUNDS");
    return asked ? strtoull(asked, NULL, 10) : 1;
}

static void random_calls_give_the_same_bits_with_any_cache(void **state) {
    (void)state;
    for (uint64_t round = 0; round < rounds(); round++) {
        play_with_each_budget(2 * round + 1, VALLEYS);
        play_with_each_budget(2 * round + 2, VALLEYS "seamless=true size=84x60");
    }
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
    for (uint64_t seed = 0; seed < STACKS * rounds(); seed++) {
        Random random = {seed};
        rw_recipe *recipe = random_stack(seed, true);
        for (int change = 0; change < CHANGES; change++) {
            rw_recipe *changed = NULL;
            assert_int_equal(rw_recipe_clone(recipe, &changed, NULL), RW_OK);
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

/* ---- What is eroded again ---- */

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
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_VULKAN;
    rw_context *vulkan = NULL, *cpu = with_budget(1, 0);
    if (rw_context_create(&options, &vulkan, NULL) == RW_OK) {
        rw_recipe *recipe = make_recipe(VALLEYS "[town] type=pad circle=300,300,120");
        Call call = {RENDER, recipe, {0, 0, 40, 40}, {{10, 10}, {300, 200}}, 2};
        assert_true(make_call(vulkan, &call) == make_call(cpu, &call));
        uint64_t cells = cells_computed(vulkan);
        change_recipe(recipe, "town.circle=200,350,150");
        for (call.kind = RENDER; call.kind <= QUERY; call.kind++)
            assert_true(make_call(vulkan, &call) == make_call(cpu, &call));
        assert_true(cells > 0 && cells_computed(vulkan) == cells);
        rw_recipe_destroy(recipe);
    }
    rw_context_destroy(cpu);
    if (!vulkan) skip();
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

/* An argument picks tests by a pattern, since all would take minutes under ThreadSanitizer. */
int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_give_the_same_bits_with_any_cache),
        cmocka_unit_test(no_change_to_any_recipe_finds_stale_ground),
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
