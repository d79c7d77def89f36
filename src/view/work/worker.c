#include "view/work/worker.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <pthread.h>
#include <stdlib.h>

struct BackgroundWorker {
    pthread_t thread;
    rw_context_options options;
    WorkerRun run;
    void *state;
    const WorkerJob *running;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t called;
    WorkerJob *waiting;
    WorkerResult *results;
    bool stopping;
};

/* Enough for the eroded ground of a whole view, so that an edit after erosion finds it there. */
#define GROUND_CACHE_BYTES ((size_t)512 << 20)

static rw_vulkan_device shared_device;
static rw_context *cache_keeper;

void workers_begin(rw_vulkan_device device) {
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_CPU;
    options.threads = 1;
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
    pthread_mutex_lock(&worker->lock);
    while (!worker->waiting && !worker->stopping) pthread_cond_wait(&worker->called, &worker->lock);
    WorkerJob *job = NULL;
    if (!worker->stopping) {
        job = worker->waiting;
        worker->waiting = NULL;
    }
    pthread_mutex_unlock(&worker->lock);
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
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->called, NULL);
    return present(pthread_create(&worker->thread, NULL, work, worker) == 0 ? worker : NULL);
}

void worker_stop(BackgroundWorker *worker) {
    if (!worker) return;
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_signal(&worker->called);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
    for (WorkerResult *result; (result = worker_take(worker));) free(result);
    job_destroy(worker->waiting);
    pthread_cond_destroy(&worker->called);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

bool worker_submit(BackgroundWorker *worker, WorkerJob *job) {
    pthread_mutex_lock(&worker->lock);
    WorkerJob *replaced = worker->waiting;
    worker->waiting = job;
    pthread_cond_signal(&worker->called);
    pthread_mutex_unlock(&worker->lock);
    bool dropped = replaced && replaced->recipe;
    job_destroy(replaced);
    return dropped;
}

bool worker_cancel(BackgroundWorker *worker) {
    return worker_submit(worker, allocate(sizeof(WorkerJob)));
}

WorkerResult *worker_take(BackgroundWorker *worker) {
    pthread_mutex_lock(&worker->lock);
    WorkerResult *result = worker->results;
    if (result) worker->results = result->next;
    pthread_mutex_unlock(&worker->lock);
    return result;
}

bool worker_is_outdated(BackgroundWorker *worker) {
    pthread_mutex_lock(&worker->lock);
    bool outdated = worker->stopping || worker->waiting;
    pthread_mutex_unlock(&worker->lock);
    return outdated;
}

bool worker_has_moved_on(BackgroundWorker *worker) {
    pthread_mutex_lock(&worker->lock);
    const WorkerJob *next = worker->waiting;
    bool moved_on = worker->stopping || (next && next->subject != worker->running->subject);
    pthread_mutex_unlock(&worker->lock);
    return moved_on;
}

void worker_post(BackgroundWorker *worker, WorkerResult *result) {
    result->ticket = worker->running->ticket;
    pthread_mutex_lock(&worker->lock);
    WorkerResult **last = &worker->results;
    while (*last) last = &(*last)->next;
    *last = result;
    pthread_mutex_unlock(&worker->lock);
    glfwPostEmptyEvent();
}
