#include "view/work/worker.h"

#define GLFW_INCLUDE_NONE
#include "os/threads/threads.h"

#include <GLFW/glfw3.h>
#include <stdlib.h>

struct BackgroundWorker {
    Thread thread;
    rw_context_options options;
    WorkerRun run;
    void *state;
    const WorkerJob *running;

    Mutex lock; /* guards the rest */
    Condition called;
    WorkerJob *waiting;
    WorkerResult *results;
    bool stopping;
};

/* Enough for the eroded ground of a whole view, so that an edit after erosion finds it there. */
#define GROUND_CACHE_BYTES ((size_t)512 << 20)

static rw_vulkan_device shared_device;
static rw_context *cache_keeper;

void workers_begin(rw_vulkan_device device) {
    rw_context_options options = one_thread_options();
    shared_device = device;
    (void)rw_context_create(&options, &cache_keeper, NULL);
    rw_context_set_cache(present(cache_keeper), RW_CACHE_GROUND, GROUND_CACHE_BYTES);
}

void workers_end(void) {
    rw_context_destroy(cache_keeper);
    cache_keeper = NULL;
}

uint64_t workers_eroded_cells(void) {
    return rw_context_cache(cache_keeper, RW_CACHE_GROUND).cells;
}

WorkerReport worker_report(const rw_context *context) {
    return (WorkerReport){rw_context_describe(context), rw_vulkan_count(context).bytes_read_back};
}

static rw_status create_context(const BackgroundWorker *worker, rw_context **context,
                                rw_error *error) {
    rw_status status = rw_vulkan_context_create(&shared_device, &worker->options, context, error);
    /* The reference and an inexact device keep caches of their own. */
    if (status == RW_OK) (void)rw_context_share_caches(*context, cache_keeper, NULL);
    return status;
}

static void job_destroy(WorkerJob *job) {
    if (!job) return;
    if (job->release) job->release(job);
    rw_recipe_destroy(job->recipe);
    free(job);
}

static WorkerJob *await_job(BackgroundWorker *worker) {
    mutex_lock(&worker->lock);
    while (!worker->waiting && !worker->stopping) condition_wait(&worker->called, &worker->lock);
    WorkerJob *job = NULL;
    if (!worker->stopping) {
        job = worker->waiting;
        worker->waiting = NULL;
    }
    mutex_unlock(&worker->lock);
    return job;
}

static void *work(void *argument) {
    BackgroundWorker *worker = argument;
    rw_context *context = NULL;
    for (WorkerJob *job; (job = await_job(worker)); job_destroy(job)) {
        if (!job->recipe) continue;
        worker->running = job;
        rw_error error;
        rw_status status = context ? RW_OK : create_context(worker, &context, &error);
        if (status == RW_OK) status = worker->run(worker, context, job, worker->state, &error);
        if (status == RW_OK || status == RW_CANCELLED) continue;
        WorkerResult *failure = allocate(sizeof *failure);
        failure->error = error;
        worker_post(worker, failure);
    }
    rw_context_destroy(context);
    return NULL;
}

BackgroundWorker *worker_start(rw_context_options options, WorkerRun run, void *state) {
    BackgroundWorker *worker = allocate(sizeof *worker);
    *worker = (BackgroundWorker){.options = options, .run = run, .state = state};
    mutex_init(&worker->lock);
    condition_init(&worker->called);
    return present(thread_start(&worker->thread, work, worker) ? worker : NULL);
}

void worker_stop(BackgroundWorker *worker) {
    if (!worker) return;
    mutex_lock(&worker->lock);
    worker->stopping = true;
    condition_wake_one(&worker->called);
    mutex_unlock(&worker->lock);
    thread_join(worker->thread);
    for (WorkerResult *result; (result = worker_take(worker));) free(result);
    job_destroy(worker->waiting);
    condition_destroy(&worker->called);
    mutex_destroy(&worker->lock);
    free(worker);
}

bool worker_submit(BackgroundWorker *worker, WorkerJob *job) {
    mutex_lock(&worker->lock);
    WorkerJob *replaced = worker->waiting;
    worker->waiting = job;
    condition_wake_one(&worker->called);
    mutex_unlock(&worker->lock);
    bool dropped = replaced && replaced->recipe;
    job_destroy(replaced);
    return dropped;
}

bool worker_cancel(BackgroundWorker *worker) {
    return worker_submit(worker, allocate(sizeof(WorkerJob)));
}

WorkerResult *worker_take(BackgroundWorker *worker) {
    mutex_lock(&worker->lock);
    WorkerResult *result = worker->results;
    if (result) worker->results = result->next;
    mutex_unlock(&worker->lock);
    return result;
}

bool worker_is_outdated(BackgroundWorker *worker) {
    mutex_lock(&worker->lock);
    bool outdated = worker->stopping || worker->waiting;
    mutex_unlock(&worker->lock);
    return outdated;
}

bool worker_has_moved_on(BackgroundWorker *worker) {
    mutex_lock(&worker->lock);
    const WorkerJob *next = worker->waiting;
    bool moved_on = worker->stopping || (next && next->subject != worker->running->subject);
    mutex_unlock(&worker->lock);
    return moved_on;
}

void worker_post(BackgroundWorker *worker, WorkerResult *result) {
    result->ticket = worker->running->ticket;
    mutex_lock(&worker->lock);
    WorkerResult **last = &worker->results;
    while (*last) last = &(*last)->next;
    *last = result;
    mutex_unlock(&worker->lock);
    glfwPostEmptyEvent();
}
