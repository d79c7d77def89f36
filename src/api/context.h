/* What the calls that compute share: the context's back ends, and how a job is given to them. */
#ifndef API_CONTEXT_H
#define API_CONTEXT_H

#include "api/drainage.h"
#include "api/gpu/accelerator.h"
#include "base/shelf.h"
#include "cpu/cpu.h"
#include "model/settings.h"

struct rw_context {
    rw_context_options options; /* with the instruction set and thread count worked out */
    rw_context_info info;
    Cpu *cpu;         /* NULL for the reference */
    Accelerator *gpu; /* NULL when there is none, or no longer */
    /* Set while jobs go to the GPU; see api/gpu/tasks.h. */
    rw_status (*run_on_gpu)(rw_context *context, const Job *job, rw_error *error);
    Drainage *drainage;
    Shelf *ground; /* the cache of eroded blocks */
    rw_progress progress;
    void *user;
};

static inline bool context_uses_gpu(const rw_context *context) {
    return context->run_on_gpu != NULL;
}

/* Gives up computing on the GPU, if there is one, and says why to whoever asks. */
void context_use_cpu(rw_context *context);
void context_give_notice(rw_context *context, const rw_error *cause, const char *consequence);

/* A job with the context's progress callback. The settings get the context's atlas. */
Job context_job(const rw_context *context, Settings *settings);

/* What a job that ended with `status` should report, since a solve cannot say why it failed. */
rw_status context_outcome(const rw_context *context, rw_status status, rw_error *error);

/* Runs a job on the GPU if this call uses that, else on the CPU. Under RW_BACKEND_AUTO, a job that
   the GPU fails is done again on the CPU. */
rw_status context_run(rw_context *context, const Job *job, rw_error *error);

#endif
