/* Random calls and edits give the same bits with no cache, a tiny one, and one that threads share.
   This also gives ThreadSanitizer the caches to watch. */
#include "support/calls.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* ThreadSanitizer has nothing to watch in calls that are made alone, and they would take it long.
 */
#ifdef __SANITIZE_THREAD__
enum { CALLS_ALONE = false };
#else
enum { CALLS_ALONE = true };
#endif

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
        sequence->recipes[index] = clone_recipe(recipe);
        sequence->calls[index] = random_call(&random, sequence->recipes[index]);
    }
    rw_recipe_destroy(recipe);
    return sequence;
}

static void destroy_sequence(Sequence *sequence) {
    for (size_t index = 0; index < CALLS; index++) rw_recipe_destroy(sequence->recipes[index]);
    free(sequence);
}

/* Nothing is shared with this twin of the call: no context, and no survey. */
static uint64_t call_alone(Call call) {
    rw_recipe *twin = reprint_recipe(call.recipe);
    if (rw_recipe_awaits(twin, "mesa.mask")) change_recipe(twin, "mesa.mask=@sketch");
    rw_context *context = with_budget(1, 0);
    call.recipe = twin;
    uint64_t digest = make_call(context, &call);
    assert_int_equal(rw_context_cache(context, RW_CACHE_GROUND).bytes, 0);
    rw_context_destroy(context);
    rw_recipe_destroy(twin);
    return digest;
}

typedef struct Player {
    pthread_t thread;
    const Sequence *sequence;
    rw_context *context;
    bool impatient; /* it first cancels each call, at a later report each time */
    size_t reports_left;
    uint64_t digests[CALLS];
} Player;

enum { PLAYERS = 3 };

static bool count_down(double fraction, void *user) {
    (void)fraction;
    Player *player = user;
    return player->reports_left > 0 && player->reports_left--;
}

static void *play(void *argument) {
    Player *player = argument;
    for (size_t index = 0; index < CALLS; index++) {
        const Call *call = &player->sequence->calls[index];
        if (player->impatient) {
            player->reports_left = index;
            rw_context_set_progress(player->context, count_down, player);
            (void)make_call(player->context, call);
            rw_context_set_progress(player->context, NULL, NULL);
        }
        player->digests[index] = make_call(player->context, call);
    }
    return NULL;
}

static void check_digests(const Player *players, const Sequence *sequence, uint64_t seed) {
    for (size_t index = 0; index < CALLS; index++) {
        uint64_t expected =
            CALLS_ALONE ? call_alone(sequence->calls[index]) : players->digests[index];
        for (size_t i = 0; i < PLAYERS; i++) {
            if (expected != 0 && players[i].digests[index] == expected) continue;
            show_recipe(sequence->recipes[index]);
            fail_test("seed %d, player %zu: call %zu fails or differs", (int)seed, i, index);
        }
    }
}

/* The last two share their caches. */
static void play_with_each_budget(uint64_t seed, const char *base) {
    Sequence *sequence = create_sequence(seed, base);
    Player players[PLAYERS] = {{.context = with_budget(2, MIB / 2)},
                               {.context = with_budget(3, 64 * MIB)},
                               {.context = with_budget(1, 0), .impatient = true}};
    rw_error error;
    assert_ok(rw_context_share_caches(players[2].context, players[1].context, &error), &error);
    for (Player *player = players; player < players + PLAYERS; player++) {
        player->sequence = sequence;
        assert_int_equal(pthread_create(&player->thread, NULL, play, player), 0);
    }
    for (size_t i = 0; i < PLAYERS; i++) assert_int_equal(pthread_join(players[i].thread, NULL), 0);
    check_digests(players, sequence, seed);
    for (size_t i = 0; i < PLAYERS; i++) {
        rw_cache_info info = rw_context_cache(players[i].context, RW_CACHE_GROUND);
        assert_true(info.hits > 0 && info.bytes > 0 && info.bytes <= info.budget);
        rw_context_destroy(players[i].context);
    }
    destroy_sequence(sequence);
}

static void random_calls_give_the_same_bits_with_any_cache(void **state) {
    (void)state;
    for (uint64_t round = 0; round < search_rounds(); round++) {
        play_with_each_budget(2 * round + 1, VALLEYS);
        play_with_each_budget(2 * round + 2, VALLEYS "seamless=true size=84x60");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_give_the_same_bits_with_any_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
