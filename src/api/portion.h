/* Reports the progress of a call that is made of many jobs, each of which counts from 0 to 1. */
#ifndef API_PORTION_H
#define API_PORTION_H

#include "api/context.h"

typedef struct Portion {
    double done, share; /* of the whole call: before the next job, and in it */
    rw_context *context;
    rw_progress progress; /* the context's own */
    void *user;
} Portion;

/* As a callback, for that fraction of the next job. */
static inline bool report_portion(double fraction, void *user) {
    const Portion *portion = user;
    return !portion->progress ||
           portion->progress(fmin(portion->done + fraction * portion->share, 1), portion->user);
}

/* The context refers to `portion` until portion_end. */
static inline void portion_begin(Portion *portion, rw_context *context) {
    *portion = (Portion){0, 0, context, context->progress, context->user};
    if (portion->progress) rw_context_set_progress(context, report_portion, portion);
}

/* Of a call that has gone well, the callback hears last that all is done. */
static inline rw_status portion_end(const Portion *portion, rw_status status, rw_error *error) {
    rw_context_set_progress(portion->context, portion->progress, portion->user);
    Job all = {.tile_count = 1, .progress = portion->progress, .user = portion->user};
    return status == RW_OK ? job_report(&all, 1, error) : status;
}

#endif
