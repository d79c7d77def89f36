/* Work in the background, and the pool under it. Besides checking order and bits, this gives
   ThreadSanitizer something to watch. */
#include "support/support.h"

#include "cpu/pool.h"
#include "os/threads/threads.h"
#include "ridgewarp_game.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static rw_queue *open_queue(rw_context *context) {
    rw_queue *queue = NULL;
    rw_error error;
    assert_ok(rw_queue_create(context, &queue, &error), &error);
    return queue;
}

static rw_request *ask(rw_queue *queue, rw_task task, void *user, double priority) {
    rw_request *request = NULL;
    rw_error error;
    assert_ok(rw_queue_task(queue, task, user, priority, &request, &error), &error);
    return request;
}

static void doze(long microseconds) {
    nanosleep(&(struct timespec){0, 1000 * microseconds}, NULL);
}

static void await_state(const rw_request *request, rw_request_state state) {
    while (rw_request_poll(request) != state) doze(50);
}

/* Only cancelling ends this. */
static rw_status query_for_ever(rw_context *context, void *recipe, rw_error *error) {
    rw_status status = RW_OK;
    for (rw_sample sample; status == RW_OK; doze(50))
        status = rw_query(context, recipe, &(rw_point){1, 2}, 1, &sample, error);
    return status;
}

static rw_request *hold_up(rw_queue *queue, rw_recipe *recipe) {
    rw_request *request = ask(queue, query_for_ever, recipe, 0);
    await_state(request, RW_REQUEST_RUNNING);
    return request;
}

typedef struct Ticket {
    rw_request *request;
    double priority;
    bool cancelled;
    int *clock, turn; /* 0 until it is called */
} Ticket;

static rw_status take_turn(rw_context *context, void *user, rw_error *error) {
    (void)context;
    (void)error;
    Ticket *ticket = user;
    ticket->turn = ++*ticket->clock;
    return RW_OK;
}

static void requests_run_by_priority_and_then_by_age(void **state) {
    enum { TICKETS = 300 };
    rw_recipe *recipe = make_recipe("source=noise");
    rw_queue *queue = open_queue(*state);
    rw_request *hold = hold_up(queue, recipe);
    Ticket tickets[TICKETS];
    Random random = {3};
    int clock = 0;
    for (uint32_t i = 0; i < TICKETS; i++) {
        tickets[i] = (Ticket){.priority = random_below(&random, 20), .clock = &clock};
        tickets[i].request = ask(queue, take_turn, &tickets[i], tickets[i].priority);
        Ticket *earlier = &tickets[random_below(&random, i + 1)];
        earlier->priority = random_below(&random, 20);
        rw_request_set_priority(earlier->request, earlier->priority);
        rw_request_set_priority(earlier->request, NAN);
        earlier = &tickets[random_below(&random, i + 1)];
        if (i % 3 == 0) rw_request_cancel(earlier->request);
        earlier->cancelled |= i % 3 == 0;
        assert_int_equal(rw_request_poll(earlier->request),
                         earlier->cancelled ? RW_REQUEST_ENDED : RW_REQUEST_WAITING);
    }
    rw_request_destroy(hold);
    for (Ticket *ticket = tickets; ticket < tickets + TICKETS; ticket++)
        await_state(ticket->request, RW_REQUEST_ENDED);
    for (Ticket *ticket = tickets; ticket < tickets + TICKETS; ticket++) {
        assert_int_equal(rw_request_wait(ticket->request, NULL),
                         ticket->cancelled ? RW_CANCELLED : RW_OK);
        assert_int_equal(ticket->turn == 0, ticket->cancelled);
        for (const Ticket *older = tickets; older < ticket; older++) {
            if (older->cancelled || ticket->cancelled) continue;
            assert_int_equal(older->turn < ticket->turn, older->priority >= ticket->priority);
        }
        rw_request_destroy(ticket->request);
    }
    rw_queue_destroy(queue);
    rw_recipe_destroy(recipe);
}

static bool count_report(double fraction, void *user) {
    (void)fraction;
    ++*(int *)user;
    return true;
}

static void destroying_a_queue_ends_its_requests_and_gives_the_context_back(void **state) {
    rw_recipe *recipe = make_recipe("source=noise size=8");
    int reports = 0, clock = 0;
    rw_context_set_progress(*state, count_report, &reports);
    rw_queue *queue = open_queue(*state);
    Ticket ticket = {.clock = &clock};
    rw_request *requests[2] = {hold_up(queue, recipe)};
    requests[1] = ask(queue, take_turn, &ticket, 0);
    rw_queue_destroy(queue);
    for (size_t i = 0; i < 2; i++) {
        rw_error error;
        assert_int_equal(rw_request_poll(requests[i]), RW_REQUEST_ENDED);
        rw_request_set_priority(requests[i], 1);
        assert_int_equal(rw_request_wait(requests[i], &error), RW_CANCELLED);
        assert_string_equal(error.message, "cancelled");
        rw_request_destroy(requests[i]);
    }
    assert_true(reports == 0 && clock == 0);
    free(render_heights(*state, recipe));
    assert_true(reports > 0);
    rw_context_set_progress(*state, NULL, NULL);
    rw_recipe_destroy(recipe);
}

static rw_status fail_mutely(rw_context *context, void *user, rw_error *error) {
    (void)context;
    (void)user;
    (void)error;
    return RW_FAILED;
}

static void assert_fails(rw_request *request, rw_status status, const char *words) {
    rw_error error;
    assert_int_equal(rw_request_wait(request, &error), status);
    assert_int_equal(error.status, status);
    assert_says(error.message, words);
    rw_request_destroy(request);
}

static void a_fault_is_the_result_of_its_request_alone(void **state) {
    rw_recipe *recipe = make_recipe("source=noise");
    rw_queue *queue = open_queue(*state);
    float height;
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, &height, 0};
    const rw_region one = {0, 0, 1, 1};
    rw_request *request = NULL;
    assert_int_equal(rw_queue_render(queue, recipe, one, &output, 1, NAN, &request, NULL),
                     RW_INVALID);
    assert_null(request);
    assert_false(rw_queue_render(queue, recipe, (rw_region){0}, &output, 1, 0, &request, NULL));
    assert_fails(request, RW_INVALID, "region");
    assert_false(rw_queue_render(queue, recipe, one, &output, SIZE_MAX, 0, &request, NULL));
    assert_fails(request, RW_INVALID, "outputs");
    assert_fails(ask(queue, fail_mutely, NULL, 0), RW_FAILED, "task");
    assert_false(rw_queue_render(queue, recipe, one, &output, 1, 0, &request, NULL));
    assert_int_equal(rw_request_wait(request, NULL), RW_OK);
    rw_request_destroy(request);
    rw_queue_destroy(queue);
    rw_recipe_destroy(recipe);
}

enum { CHUNK = 65, CHUNKS = 4, TURNS = 120 };

typedef struct Player {
    Thread thread;
    Random random;
    rw_queue *queue;
    const rw_recipe *recipe;
    const float *expected; /* the chunks, one under another */
    int done, wrong;
    rw_request *requests[CHUNKS];
    float heights[CHUNKS][CHUNK * CHUNK];
} Player;

static void collect(Player *player, uint32_t chunk) {
    rw_status status = rw_request_wait(player->requests[chunk], NULL);
    const void *expected = player->expected + chunk * CHUNK * CHUNK, *got = player->heights[chunk];
    player->done += status == RW_OK;
    player->wrong += status == RW_OK ? memcmp(got, expected, sizeof *player->heights) != 0
                                     : status != RW_CANCELLED;
}

static void *play(void *argument) {
    Player *player = argument;
    for (int turn = 0; turn < TURNS; turn++) {
        uint32_t chunk = random_below(&player->random, CHUNKS);
        uint32_t move = random_below(&player->random, 5);
        rw_request **request = &player->requests[chunk];
        if (!*request) {
            memset(player->heights[chunk], 0, sizeof *player->heights);
            rw_output output = {RW_LAYER_HEIGHT, RW_DATA, player->heights[chunk], 0};
            rw_region region = {0, (int32_t)chunk * CHUNK, CHUNK, CHUNK};
            player->wrong += rw_queue_render(player->queue, player->recipe, region, &output, 1,
                                             move, request, NULL) != RW_OK;
        } else if (move == 0) {
            rw_request_cancel(*request);
        } else if (move == 1) {
            rw_request_set_priority(*request, turn % 7);
        } else {
            if (move > 2 || rw_request_poll(*request) == RW_REQUEST_ENDED) collect(player, chunk);
            rw_request_destroy(*request);
            *request = NULL;
        }
    }
    for (int chunk = 0; chunk < CHUNKS; chunk++) rw_request_destroy(player->requests[chunk]);
    return NULL;
}

static void share_a_queue(rw_context *plain, const char *words) {
    enum { PLAYERS = 3 };
    rw_recipe *recipe = make_recipe("%s", words), *twin = make_recipe("%s", words);
    float *expected =
        render_data(plain, twin, (rw_region){0, 0, CHUNK, CHUNKS * CHUNK}, RW_LAYER_HEIGHT);
    rw_context *context = make_cpu_context(RW_SIMD_AUTO, 3);
    rw_queue *queue = open_queue(context);
    Player *players = allocate(PLAYERS, sizeof *players);
    for (uint64_t i = 0; i < PLAYERS; i++) {
        players[i] = (Player){.random = {i}, queue, recipe, expected};
        assert_true(thread_start(&players[i].thread, play, &players[i]));
    }
    for (int i = 0; i < PLAYERS; i++) thread_join(players[i].thread);
    for (int i = 0; i < PLAYERS; i++) assert_true(players[i].wrong == 0 && players[i].done > 5);
    rw_queue_destroy(queue);
    rw_context_destroy(context);
    free(players);
    free(expected);
    rw_recipe_destroy(twin);
    rw_recipe_destroy(recipe);
}

static void threads_that_share_a_queue_get_the_bits_of_a_render(void **state) {
    share_a_queue(*state, "source=noise warp=0.5");
    share_a_queue(*state, "source=noise size=64 spacing=8 octaves=3 erosion=1 erosion-scale=64 "
                          "erosion-levels=1 drainage=frame");
}

typedef struct Meetup {
    atomic_uint arrivals;
    uint32_t wanted;
    int visits[4]; /* plain, so that a worker that outstays the run is a race */
} Meetup;

/* Nobody leaves before all have come, so a lost wake-up hangs. */
static void meet(void *shared, uint32_t worker) {
    Meetup *meetup = shared;
    meetup->arrivals++;
    while (meetup->arrivals < meetup->wanted) doze(1);
    meetup->visits[worker]++;
}

static void stay_idle(void *shared, uint32_t worker) {
    (void)shared;
    (void)worker;
}

static void the_pool_brings_as_many_workers_as_are_wanted(void **state) {
    (void)state;
    Pool *pool = NULL;
    assert_int_equal(pool_create(4, &pool, NULL), RW_OK);
    Random random = {4};
    for (int run = 0; run < 300; run++) {
        Meetup meetup = {.wanted = 1 + random_below(&random, 4)};
        pool_run(pool, meetup.wanted, meet, stay_idle, &meetup);
        const int *visits = meetup.visits;
        assert_int_equal(visits[0], 1);
        assert_int_equal(visits[1] + visits[2] + visits[3], meetup.wanted - 1);
        if (run % 2) doze(random_below(&random, 100));
    }
    pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(requests_run_by_priority_and_then_by_age),
        cmocka_unit_test(destroying_a_queue_ends_its_requests_and_gives_the_context_back),
        cmocka_unit_test(a_fault_is_the_result_of_its_request_alone),
        cmocka_unit_test(threads_that_share_a_queue_get_the_bits_of_a_render),
        cmocka_unit_test(the_pool_brings_as_many_workers_as_are_wanted),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
