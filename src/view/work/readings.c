#include "view/work/readings.h"

#include "os/clock.h"
#include "view/model/framing.h"

#include <math.h>

/* Samples along the longer side of the grid that estimates are read from. */
#define ESTIMATE_SIDE 96

#define PROGRESS_SECONDS 0.5

typedef struct ReadingsJob {
    WorkerJob job;
    bool exact;
} ReadingsJob;

typedef struct Measuring {
    BackgroundWorker *worker;
    double reported; /* when */
} Measuring;

static void post_readings(BackgroundWorker *worker, Readings readings) {
    Readings *copy = allocate(sizeof *copy);
    *copy = readings;
    worker_post(worker, &copy->result);
}

static bool report_progress(double fraction, void *user) {
    Measuring *measuring = user;
    if (clock_seconds() > measuring->reported + PROGRESS_SECONDS) {
        measuring->reported = clock_seconds();
        post_readings(measuring->worker, (Readings){.progress = fraction});
    }
    return !worker_is_outdated(measuring->worker);
}

static rw_status estimate(rw_context *context, const rw_recipe *recipe, Readings *readings,
                          rw_error *error) {
    GroundRectangle image = image_ground(recipe);
    double columns = ceil(ESTIMATE_SIDE * fmin(image.width / image.height, 1));
    Sampling sampling;
    rw_status status = sample_ground(recipe, image, (uint32_t)columns, RW_SKETCH, &sampling, error);
    sampling.region.height = (uint32_t)fmin(sampling.region.height, ESTIMATE_SIDE);
    bool eroded = erosion_levels(recipe) >= 0;
    readings->certainty = eroded ? READINGS_OF_WARP : READINGS_ESTIMATED;
    if (status == RW_OK)
        status = rw_measure(context, sampling.recipe, sampling.region, RW_LAYER_GRAY,
                            &readings->stats, error);
    rw_recipe_destroy(sampling.recipe);

    /* The coarse grid may pass a limit that the image does not; the exact readings will follow. */
    return status == RW_INVALID ? RW_CANCELLED : status;
}

static rw_status run_readings(BackgroundWorker *worker, rw_context *context, const WorkerJob *job,
                              void *state, rw_error *error) {
    (void)state;
    Readings readings = {.certainty = READINGS_EXACT};
    rw_status status;
    if (((const ReadingsJob *)job)->exact) {
        Measuring measuring = {worker, clock_seconds()};
        rw_context_set_progress(context, report_progress, &measuring);
        status = rw_measure(context, job->recipe, rw_recipe_region(job->recipe), RW_LAYER_GRAY,
                            &readings.stats, error);
        rw_context_set_progress(context, NULL, NULL);
    } else {
        status = estimate(context, job->recipe, &readings, error);
    }
    if (status == RW_OK) post_readings(worker, readings);
    return status;
}

/* The fingerprint needs every height on the host, so a device would have to send them all back. */
BackgroundWorker *readings_start(rw_context_options options) {
    if (options.backend != RW_BACKEND_REFERENCE) options.backend = RW_BACKEND_CPU;
    return worker_start(options, run_readings, NULL);
}

void readings_submit(BackgroundWorker *worker, uint64_t ticket, const rw_recipe *recipe,
                     bool exact) {
    ReadingsJob *job = allocate(sizeof *job);
    *job = (ReadingsJob){{.recipe = recipe_copy(recipe), .ticket = ticket}, exact};
    worker_submit(worker, &job->job);
}

typedef struct ProbeJob {
    WorkerJob job;
    rw_point point;
} ProbeJob;

static rw_status run_probe(BackgroundWorker *worker, rw_context *context, const WorkerJob *job,
                           void *state, rw_error *error) {
    (void)state;
    rw_point point = ((const ProbeJob *)job)->point;
    rw_trace trace;
    rw_status status = rw_probe(context, job->recipe, point, &trace, error);
    if (status != RW_OK) return status;
    ProbeResult *probe = allocate(sizeof *probe);
    *probe =
        (ProbeResult){.point = point, .scale = recipe_number(job->recipe, "scale"), .trace = trace};
    worker_post(worker, &probe->result);
    return RW_OK;
}

BackgroundWorker *probe_start(void) {
    return worker_start(one_thread_options(), run_probe, NULL);
}

void probe_submit(BackgroundWorker *worker, uint64_t ticket, const rw_recipe *recipe,
                  rw_point point) {
    ProbeJob *job = allocate(sizeof *job);
    *job = (ProbeJob){{.recipe = recipe_copy(recipe), .ticket = ticket}, point};
    worker_submit(worker, &job->job);
}
