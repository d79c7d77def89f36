#include "plan/job.h"

#include "base/error.h"

rw_status job_plan(const Job *job, size_t tile, bool for_gpu, Plan *plan, rw_error *error) {
    plan_begin(plan, job->world, for_gpu);
    job->plan_tile(job, tile, plan);
    return plan->status == RW_OK ? RW_OK : fail_no_memory(error);
}

rw_status job_report(const Job *job, size_t tiles_done, rw_error *error) {
    if (!job->progress) return RW_OK;
    double done = (double)tiles_done / (double)job->tile_count;
    if (job->progress(job->before + done * (1 - job->after - job->before), job->user)) return RW_OK;
    return fail_cancelled(error);
}
