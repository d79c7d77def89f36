#include "api/survey_fit.h"

#include "api/batches.h"
#include "base/error.h"

#include <stdlib.h>

/* Samples a side of the grid over the frame. */
enum { SIDE = 512, COUNT = SIDE * SIDE };

/* Erosion is measured down to cells of this share of the frame. Finer ones hardly move a summit. */
#define FINEST_SHARE (1.0 / 2048)

/* Keeps the ground of a nearly flat frame within what floats hold. */
#define MOST_GAIN 1e6

/* Of the relief: how far a sea lies below all land, or above it, for a share of 0 or 1. */
#define CLEARANCE 0.01

static int by_height(const void *first, const void *second) {
    float a = ((const rw_sample *)first)->height, b = ((const rw_sample *)second)->height;
    return (a > b) - (a < b);
}

/* The samples are sorted. Water reaches up to and includes the result. */
static double level_of_share(const rw_sample *samples, double share) {
    size_t under = (size_t)floor(share * COUNT + 0.5);
    double lowest = samples[0].height, highest = samples[COUNT - 1].height;
    if (under == 0) return lowest - CLEARANCE * fmax(highest - lowest, 1);
    return under == COUNT ? highest + CLEARANCE * (highest - lowest)
                          : ((double)samples[under - 1].height + samples[under].height) / 2;
}

/* Returns where the sea lies among the samples as they are. */
static double find_map(rw_sample *samples, double sea_level, Fit *fit) {
    qsort(samples, COUNT, sizeof *samples, by_height);
    double lowest = samples[0].height, relief = samples[COUNT - 1].height - lowest;
    double shore = level_of_share(samples, fit->sea_share);
    bool stretches = fit->scales && relief > 0;
    fit->gain = stretches
                    ? (float)fmax(fmin((fit->heights[1] - fit->heights[0]) / relief, MOST_GAIN),
                                  1 / MOST_GAIN)
                    : 1;
    fit->offset = (float)(fit->scales ? fit->heights[0] - fit->gain * lowest : sea_level - shore);
    fit->sea_level = fit->scales && fit->floods ? fit->gain * shore + fit->offset : sea_level;
    return (fit->sea_level - fit->offset) / fit->gain;
}

/* Erosion must know the sea, so the ground is measured first without it and then with it. */
static rw_status measure(rw_context *context, Settings ground, rw_point *points, rw_sample *samples,
                         Fit *fit, rw_error *error) {
    const double *frame = ground.world.frame;
    for (size_t index = 0; index < COUNT; index++) {
        size_t column = index % SIDE, row = index / SIDE;
        points[index] = (rw_point){frame[0] + (double)column * (frame[2] / SIDE),
                                   frame[1] + (double)row * (frame[3] / SIDE)};
    }
    Settings uneroded = ground;
    uneroded.erosion.runs = false;
    rw_status status = query_points(context, &uneroded, points, COUNT, samples, error);
    if (status != RW_OK) return status;
    fit->shore = find_map(samples, ground.world.sea_level, fit);
    if (!is_eroded(&ground)) return RW_OK;
    if (ground.erosion.base == BASE_SEA)
        ground.erosion.base_level = fit->shore - ground.erosion.sea_rise;
    status = query_points(context, &ground, points, COUNT, samples, error);
    if (status == RW_OK) (void)find_map(samples, ground.world.sea_level, fit);
    return status;
}

rw_status survey_fit(rw_context *context, const Settings *settings, Fit *fit, rw_error *error) {
    const double *frame = settings->world.frame;
    Settings ground = ground_to_survey(settings, FINEST_SHARE * sqrt(frame[2] * frame[3]));
    ground.built = 0;
    ground.uncarved = true; /* beds are cut in final meters, which are not yet known */
    rw_point *points = malloc(COUNT * sizeof *points);
    rw_sample *samples = malloc(COUNT * sizeof *samples);
    rw_status status = points && samples ? measure(context, ground, points, samples, fit, error)
                                         : fail_no_memory(error);
    fit->surveyed = status == RW_OK;
    free(points);
    free(samples);
    return status;
}
