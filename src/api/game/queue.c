/* Requests, and the thread that runs them. A request that has ended never touches its queue again,
   so it may outlive it. */
#include "ridgewarp_game.h"

#include "api/context.h"
#include "base/error.h"
#include "os/threads/threads.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

struct rw_request {
    rw_queue *queue;
    rw_task task;
    void *user;
    _Atomic rw_request_state state; /* changes under the queue's lock */
    atomic_bool cancelled;
    rw_error result;

    double priority; /* these three are under the lock too */
    uint64_t number;
    size_t place;

    const rw_recipe *recipe; /* the rest is of a render */
    rw_region region;
    size_t output_count;
    rw_output outputs[];
};

struct rw_queue {
    rw_context *context;
    rw_progress progress; /* the context's own, to give back */
    void *user;
    Thread thread;

    Mutex lock;
    Condition offered, ended;
    rw_request **waiting; /* a binary heap, with the next request first */
    size_t count, capacity;
    uint64_t numbers;
    atomic_bool closing;
};

/* ---- The heap, under the lock ---- */

static bool precedes(const rw_request *a, const rw_request *b) {
    return a->priority != b->priority ? a->priority > b->priority : a->number < b->number;
}

static void put(rw_queue *queue, size_t place, rw_request *request) {
    queue->waiting[place] = request;
    request->place = place;
}

/* Fills a gap with a request, which moves up or down to where it belongs. */
static void settle(rw_queue *queue, size_t gap, rw_request *request) {
    rw_request **heap = queue->waiting;
    for (; gap > 0 && precedes(request, heap[(gap - 1) / 2]); gap = (gap - 1) / 2)
        put(queue, gap, heap[(gap - 1) / 2]);
    for (size_t child; (child = 2 * gap + 1) < queue->count; gap = child) {
        if (child + 1 < queue->count && precedes(heap[child + 1], heap[child])) child++;
        if (!precedes(heap[child], request)) break;
        put(queue, gap, heap[child]);
    }
    put(queue, gap, request);
}

static void withdraw(rw_queue *queue, const rw_request *request) {
    rw_request *last = queue->waiting[--queue->count];
    if (last != request) settle(queue, request->place, last);
}

static bool make_room(rw_queue *queue) {
    if (queue->count < queue->capacity) return true;
    size_t capacity = queue->capacity > 0 ? 2 * queue->capacity : FIRST_CAPACITY;
    rw_request **larger = realloc(queue->waiting, capacity * sizeof(rw_request *));
    if (!larger) return false;
    queue->waiting = larger;
    queue->capacity = capacity;
    return true;
}

/* From here on the request's owner may free it. */
static void end_request(rw_queue *queue, rw_request *request) {
    request->state = RW_REQUEST_ENDED;
    condition_wake_all(&queue->ended);
}

static void end_waiting(rw_queue *queue, rw_request *request) {
    withdraw(queue, request);
    (void)fail_cancelled(&request->result);
    end_request(queue, request);
}

/* ---- The queue's thread ---- */

static bool is_wanted(double fraction, void *user) {
    (void)fraction;
    const rw_request *request = user;
    return !request->cancelled && !request->queue->closing;
}

static void run_request(rw_context *context, rw_request *request) {
    rw_context_set_progress(context, is_wanted, request);
    rw_error *result = &request->result;
    result->status = request->task(context, request->user, result);
    if (result->status != RW_OK && result->message[0] == '\0')
        (void)fail(result, result->status, "a task failed, and gave no message");
}

static void *serve_requests(void *argument) {
    rw_queue *queue = argument;
    mutex_lock(&queue->lock);
    while (!queue->closing) {
        if (queue->count == 0) {
            condition_wait(&queue->offered, &queue->lock);
            continue;
        }
        rw_request *request = queue->waiting[0];
        withdraw(queue, request);
        request->state = RW_REQUEST_RUNNING;
        mutex_unlock(&queue->lock);
        run_request(queue->context, request);
        mutex_lock(&queue->lock);
        end_request(queue, request);
    }
    while (queue->count > 0) end_waiting(queue, queue->waiting[queue->count - 1]);
    mutex_unlock(&queue->lock);
    return NULL;
}

/* ---- Queues ---- */

static void free_queue(rw_queue *queue) {
    condition_destroy(&queue->ended);
    condition_destroy(&queue->offered);
    mutex_destroy(&queue->lock);
    free(queue->waiting);
    free(queue);
}

rw_status rw_queue_create(rw_context *context, rw_queue **created, rw_error *error) {
    rw_queue *queue = malloc(sizeof *queue);
    if (!queue) return fail_no_memory(error);
    *queue = (rw_queue){.context = context, .progress = context->progress, .user = context->user};
    mutex_init(&queue->lock);
    condition_init(&queue->offered);
    condition_init(&queue->ended);
    if (!thread_start(&queue->thread, serve_requests, queue)) {
        free_queue(queue);
        return fail(error, RW_NO_MEMORY, "cannot start a thread for the queue");
    }
    *created = queue;
    return RW_OK;
}

void rw_queue_destroy(rw_queue *queue) {
    if (!queue) return;
    mutex_lock(&queue->lock);
    queue->closing = true;
    condition_wake_one(&queue->offered);
    mutex_unlock(&queue->lock);
    thread_join(queue->thread);
    rw_context_set_progress(queue->context, queue->progress, queue->user);
    free_queue(queue);
}

/* It takes over the request. The caller's handle is set before the task can start, which may so
   read it. */
static rw_status submit(rw_queue *queue, rw_request *request, double priority, rw_request **handle,
                        rw_error *error) {
    if (isnan(priority)) {
        free(request);
        return fail(error, RW_INVALID, "a request's priority is not a number");
    }
    request->queue = queue;
    request->priority = priority;
    mutex_lock(&queue->lock);
    bool room = make_room(queue);
    if (room) {
        *handle = request;
        request->number = queue->numbers++;
        settle(queue, queue->count++, request);
    }
    mutex_unlock(&queue->lock);
    if (!room) {
        free(request);
        return fail_no_memory(error);
    }
    condition_wake_one(&queue->offered);
    return RW_OK;
}

rw_status rw_queue_task(rw_queue *queue, rw_task task, void *user, double priority,
                        rw_request **handle, rw_error *error) {
    rw_request *request = calloc(1, sizeof *request);
    if (!request) return fail_no_memory(error);
    request->task = task;
    request->user = user;
    return submit(queue, request, priority, handle, error);
}

static rw_status render_request(rw_context *context, void *user, rw_error *error) {
    const rw_request *request = user;
    return rw_render(context, request->recipe, request->region, request->outputs,
                     request->output_count, error);
}

rw_status rw_queue_render(rw_queue *queue, const rw_recipe *recipe, rw_region region,
                          const rw_output *outputs, size_t output_count, double priority,
                          rw_request **handle, rw_error *error) {
    /* rw_render refuses too many outputs before it reads any. */
    size_t bytes = output_count <= RW_MAX_OUTPUTS ? output_count * sizeof *outputs : 0;
    rw_request *request = calloc(1, sizeof *request + bytes);
    if (!request) return fail_no_memory(error);
    request->task = render_request;
    request->user = request;
    request->recipe = recipe;
    request->region = region;
    request->output_count = output_count;
    if (bytes > 0) memcpy(request->outputs, outputs, bytes);
    return submit(queue, request, priority, handle, error);
}

/* ---- Requests ---- */

rw_request_state rw_request_poll(const rw_request *request) {
    return request->state;
}

void rw_request_set_priority(rw_request *request, double priority) {
    if (request->state != RW_REQUEST_WAITING || isnan(priority)) return;
    rw_queue *queue = request->queue;
    mutex_lock(&queue->lock);
    if (request->state == RW_REQUEST_WAITING) {
        request->priority = priority;
        settle(queue, request->place, request);
    }
    mutex_unlock(&queue->lock);
}

rw_status rw_request_wait(rw_request *request, rw_error *error) {
    rw_request_set_priority(request, INFINITY);
    if (request->state != RW_REQUEST_ENDED) {
        rw_queue *queue = request->queue;
        mutex_lock(&queue->lock);
        while (request->state != RW_REQUEST_ENDED) condition_wait(&queue->ended, &queue->lock);
        mutex_unlock(&queue->lock);
    }
    if (error && request->result.status != RW_OK) *error = request->result;
    return request->result.status;
}

void rw_request_cancel(rw_request *request) {
    request->cancelled = true;
    if (request->state != RW_REQUEST_WAITING) return;
    rw_queue *queue = request->queue;
    mutex_lock(&queue->lock);
    if (request->state == RW_REQUEST_WAITING) end_waiting(queue, request);
    mutex_unlock(&queue->lock);
}

void rw_request_destroy(rw_request *request) {
    if (!request) return;
    rw_request_cancel(request);
    (void)rw_request_wait(request, NULL);
    free(request);
}
