/* A thread with its own context that always works on the newest job, and sleeps without one. */
#ifndef VIEW_WORK_WORKER_H
#define VIEW_WORK_WORKER_H

#include "ridgewarp_vulkan.h"
#include "view/model/base.h"

/* Each kind of job or result is one allocation that begins with one of these. */
typedef struct WorkerJob {
    rw_recipe *recipe; /* owned; NULL for a job that only cancels the one before */
    uint64_t ticket;   /* the sender's number for it */
    uint64_t subject;  /* jobs with one subject can use each other's unfinished work */
    void (*release)(struct WorkerJob *job); /* frees what else it owns; may be NULL */
} WorkerJob;

typedef struct WorkerResult {
    struct WorkerResult *next;
    uint64_t ticket;
    rw_error error; /* unless its status is RW_OK, nothing follows this header */
} WorkerResult;

typedef struct BackgroundWorker BackgroundWorker;

/* A failure other than RW_CANCELLED is posted as a result. */
typedef rw_status (*WorkerRun)(BackgroundWorker *worker, rw_context *context, const WorkerJob *job,
                               void *state, rw_error *error);

/* Between these two calls, all workers compute on this device or on the CPU, and share their
   caches. Every worker must start after the first, and stop before the second. */
void workers_begin(rw_vulkan_device device);
void workers_end(void);

/* Of erosion, by all workers so far. */
uint64_t workers_eroded_cells(void);

typedef struct WorkerReport {
    rw_context_info device;
    uint64_t bytes_read_back; /* from the device, over the context's life */
} WorkerReport;

WorkerReport worker_report(const rw_context *context);

/* The context is made on the thread, for its first job. */
BackgroundWorker *worker_start(rw_context_options options, WorkerRun run, void *state);

/* Cancels, joins and frees. Stopping NULL does nothing. */
void worker_stop(BackgroundWorker *worker);

/* Takes the job. Both say whether they dropped a job that had not started, and so posts nothing. */
bool worker_submit(BackgroundWorker *worker, WorkerJob *job);
bool worker_cancel(BackgroundWorker *worker);

/* The oldest result, to free, or NULL. */
WorkerResult *worker_take(BackgroundWorker *worker);

/* For the running job: whether a newer one waits, and whether that has another subject. */
bool worker_is_outdated(BackgroundWorker *worker);
bool worker_has_moved_on(BackgroundWorker *worker);

/* Hands a result to the window, and wakes it. */
void worker_post(BackgroundWorker *worker, WorkerResult *result);

#endif
