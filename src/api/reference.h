/* The reference back end: all that calls ref/. It uses no plan. */
#ifndef API_REFERENCE_H
#define API_REFERENCE_H

#include "api/tiles.h"
#include "kernels/field_passes.h"

/* Renders a piece at a time, so that memory stays small. */
rw_status reference_render(const Job *job, const Tiles *tiles, rw_error *error);

Solver reference_solver(void);

/* What follows a point's height: its gradient, the depth of water, or the rest of a Footing. */
typedef struct Question {
    enum { ASK_SLOPE, ASK_WATER, ASK_FOOTING } topic;
    size_t step; /* whose footing */
} Question;

size_t reference_darts(const Scatter *scatter, DartCells cells, Dart *darts);

/* One tile of a job, whose points have been wrapped. */
rw_status reference_query(const Job *job, size_t tile, const Settings *settings, Question question,
                          const rw_point *points, size_t count, rw_sample *samples,
                          rw_error *error);

enum { WARP_CHANNELS = WARP_Y_BY_Y + 1 };

/* The displacements of one point, in the channels WARP_X and so on. */
typedef struct WarpStages {
    float bump[WARP_CHANNELS];
    float fields[RW_MAX_WARP_LEVELS][WARP_CHANNELS];
    float totals[RW_MAX_WARP_LEVELS][WARP_CHANNELS];
} WarpStages;

void reference_warp(const World *world, const Land *land, rw_point point, WarpStages *stages);

#endif
