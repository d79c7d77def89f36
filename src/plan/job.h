/* The work of one library call, cut into independent tiles. A back end plans and runs the tiles in
   any order, on any threads, and knows nothing else about terrain. */
#ifndef PLAN_JOB_H
#define PLAN_JOB_H

#include "plan/plan.h"

typedef struct Job Job;

struct Job {
    const World *world;
    size_t tile_count;
    void (*plan_tile)(const Job *job, size_t tile, Plan *plan);
    const void *subject; /* what plan_tile works from */
    rw_progress progress;
    void *user;
    double before, after; /* the shares of the call that other jobs take */
};

/* Replaces the plan with that of one tile. Several threads may plan tiles of one job at once. */
rw_status job_plan(const Job *job, size_t tile, bool for_gpu, Plan *plan, rw_error *error);

/* Tells the caller how far the job is, and returns RW_CANCELLED if it wants no more. Only the
   thread that entered the library may call this. A back end does so after each tile, and often
   enough within a long one that a job stops in a fraction of a second. */
rw_status job_report(const Job *job, size_t tiles_done, rw_error *error);

#endif
