#include "api/batches.h"

#include "api/cache/demand.h"
#include "api/reference.h"
#include "base/error.h"
#include "model/erosion/cost.h"
#include "model/steps/measure.h"
#include "plan/footing.h"
#include "plan/ground.h"
#include "plan/water/water.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A batch is one tile. With erosion or measures it is larger, to repay the ground under it. */
enum { BATCH = 2048, BLOCK_BATCH = 65536 };

#define SAMPLES_A_POINT 10.0 /* of a region, that cost as much */

typedef struct SortedPoint {
    rw_point point;  /* wrapped */
    double block[2]; /* then, the square of ground that it lies in */
    size_t index;    /* in the caller's array */
} SortedPoint;

typedef struct Batches {
    const Settings *settings;
    Question question;
    SortedPoint *entries;
    size_t *starts;     /* of each batch, and the end of the last */
    rw_sample *samples; /* in the order of the entries */
} Batches;

static int by_block(const void *first, const void *second) {
    const double *a = ((const SortedPoint *)first)->block,
                 *b = ((const SortedPoint *)second)->block;
    int axis = a[1] != b[1];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

/* Returns the number of batches. */
static size_t fill_batches(const Settings *settings, bool for_gpu, const rw_point *points,
                           size_t count, const Batches *batches) {
    double block = is_eroded(settings) ? erosion_tile_meters(settings, for_gpu) : INFINITY;
    if (batches->question.topic == ASK_FOOTING && node_margin(measures_in_use(settings)) > 0)
        block = fmin(block, measured_tile_meters(settings));
    bool blocked = block < INFINITY;
    SortedPoint *entries = batches->entries;
    bool sorted = true;
    for (size_t i = 0; i < count; i++) {
        rw_point point = {point_position(&settings->world, 0, points[i].x),
                          point_position(&settings->world, 1, points[i].y)};
        entries[i] = (SortedPoint){.point = point, .index = i};
        if (!blocked) continue;
        entries[i].block[0] = floor(point.x / block);
        entries[i].block[1] = floor(point.y / block);
        sorted = sorted && (i == 0 || by_block(&entries[i - 1], &entries[i]) <= 0);
    }
    if (!sorted) qsort(entries, count, sizeof *entries, by_block);
    size_t last = 0;
    batches->starts[0] = 0;
    for (size_t i = 1; i < count; i++) {
        bool full = i - batches->starts[last] == (blocked ? BLOCK_BATCH : BATCH);
        if (full || by_block(&entries[i - 1], &entries[i]) != 0) batches->starts[++last] = i;
    }
    batches->starts[++last] = count;
    return last;
}

static Plane plan_answers(Plan *plan, Grid grid, const Settings *settings, Question question) {
    if (question.topic == ASK_FOOTING)
        return plan_footings((Cells){plan, grid, false}, settings, question.step);
    bool water = question.topic == ASK_WATER, fresh = water && is_drained(settings);
    Ground ground = plan_ground((Cells){plan, grid, true}, settings, fresh);
    if (water)
        plan_water_depth(plan, grid.width, 1, ground, fresh, plane_channel(ground.height, 1));
    return ground.height;
}

static void plan_batch(const Job *job, size_t batch, Plan *plan) {
    const Batches *batches = job->subject;
    size_t start = batches->starts[batch], count = batches->starts[batch + 1] - start;
    double *meters = plan_scratch(plan, 2 * count * sizeof *meters);
    if (!meters) return;
    for (size_t i = 0; i < count; i++) {
        meters[i] = batches->entries[start + i].point.x;
        meters[count + i] = batches->entries[start + i].point.y;
    }
    Grid grid = {(int32_t)count, 1, meters, meters + count, .scattered = true};
    Plane answers = plan_answers(plan, grid, batches->settings, batches->question);
    plan_result(plan, (Result){answers, grid.width, 1, 3, sizeof(float), batches->samples + start,
                               count * sizeof(rw_sample)});
}

static rw_status reference_batches(const Job *job, const Batches *batches, rw_error *error) {
    rw_status status = RW_OK;
    for (size_t batch = 0; status == RW_OK && batch < job->tile_count; batch++) {
        size_t start = batches->starts[batch], count = batches->starts[batch + 1] - start;
        rw_point *points = malloc(count * sizeof *points);
        if (!points) return fail_no_memory(error);
        for (size_t i = 0; i < count; i++) points[i] = batches->entries[start + i].point;
        status = reference_query(job, batch, batches->settings, batches->question, points, count,
                                 batches->samples + start, error);
        free(points);
    }
    return status;
}

/* A batch asks for all the ground between its points if it measures that, or if they would leave
   hardly a block out. Otherwise each point asks for its own. Returns the number of boxes. */
static size_t list_ground(const Batches *batches, size_t batch_count, Box *boxes) {
    const Settings *settings = batches->settings;
    double reach = batches->question.topic == ASK_FOOTING ? measuring_reach(settings) : 0;
    double block = BLOCK_SIDE * finest_cell_meters(settings);
    size_t count = 0;
    for (const size_t *start = batches->starts; start < batches->starts + batch_count; start++) {
        size_t points = start[1] - start[0];
        Box all = NOWHERE;
        for (size_t i = 0; i < points; i++) {
            boxes[count + i] = box_including(NOWHERE, batches->entries[*start + i].point);
            all = box_union(all, boxes[count + i]);
        }
        double blocks = (box_side(all, 0) / block + 1) * (box_side(all, 1) / block + 1);
        bool together = reach > 0 || (double)points >= blocks;
        if (together) boxes[count] = box_grown(all, reach);
        count += together ? 1 : points;
    }
    return count;
}

static rw_status hold_batches(rw_context *context, Settings *settings, const Batches *batches,
                              size_t batch_count, HeldGround *held, rw_error *error) {
    if (!is_eroded(settings)) return RW_OK;
    size_t count = batches->starts[batch_count];
    Box *boxes = malloc(count * sizeof *boxes);
    if (!boxes) return fail_no_memory(error);
    GroundDemand demand = {boxes, list_ground(batches, batch_count, boxes),
                           SAMPLES_A_POINT * (double)count, settings->erosion.levels};
    rw_status status = hold_ground(context, settings, demand, held, error);
    free(boxes);
    return status;
}

static rw_status run_batches(rw_context *context, Settings *settings, const Batches *batches,
                             size_t batch_count, rw_error *error) {
    HeldGround held = {0};
    rw_status status = hold_batches(context, settings, batches, batch_count, &held, error);
    if (status == RW_OK) {
        Job job = context_job(context, settings);
        job.tile_count = batch_count;
        job.plan_tile = plan_batch;
        job.subject = batches;
        status = context->info.backend == RW_BACKEND_REFERENCE
                     ? context_outcome(context, reference_batches(&job, batches, error), error)
                     : context_run(context, &job, error);
    }
    release_ground(&held);
    settings->erosion.held = NULL;
    return status;
}

static rw_status query(rw_context *context, Settings own, Question question, const rw_point *points,
                       size_t count, void *answers, rw_error *error) {
    const Settings *settings = &own;
    Batches batches = {settings, question, calloc(count, sizeof(SortedPoint)),
                       calloc(count + 1, sizeof(size_t)), calloc(count, sizeof(rw_sample))};
    rw_status status;
    if (batches.entries && batches.starts && batches.samples) {
        size_t batch_count =
            fill_batches(settings, context_uses_gpu(context), points, count, &batches);
        status = run_batches(context, &own, &batches, batch_count, error);
        for (size_t i = 0; i < count; i++)
            memcpy((rw_sample *)answers + batches.entries[i].index, &batches.samples[i],
                   sizeof(rw_sample));
    } else {
        status = fail_no_memory(error);
    }
    free(batches.entries);
    free(batches.starts);
    free(batches.samples);
    return status;
}

rw_status query_points(rw_context *context, const Settings *settings, const rw_point *points,
                       size_t count, rw_sample *samples, rw_error *error) {
    return query(context, *settings, (Question){.topic = ASK_SLOPE}, points, count, samples, error);
}

rw_status query_depths(rw_context *context, const Settings *settings, const rw_point *points,
                       size_t count, rw_sample *samples, rw_error *error) {
    return query(context, *settings, (Question){.topic = ASK_WATER}, points, count, samples, error);
}

_Static_assert(sizeof(Footing) == sizeof(rw_sample), "each answer is three floats");

rw_status query_footings(rw_context *context, const Settings *settings, size_t step,
                         const rw_point *points, size_t count, Footing *footings, rw_error *error) {
    return query(context, *settings, (Question){ASK_FOOTING, step}, points, count, footings, error);
}
