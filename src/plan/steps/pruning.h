/* Finds the segments of a line that can decide a cell of some box. Those that are dropped lose
   every comparison in the kernels by more than rounding can make up, so no bit depends on this. */
#ifndef PLAN_STEPS_PRUNING_H
#define PLAN_STEPS_PRUNING_H

#include "model/steps/bed.h"

/* What a pass does with its segments, besides finding the nearest. */
typedef struct SegmentUse {
    double wander;  /* how far it may move a point */
    bool closed;    /* it counts those that cross a ray to the east */
    const Bed *bed; /* it bounds a road's level by them; or NULL */
} SegmentUse;

typedef struct NearSegment {
    Segment segment;
    Box box;            /* of the positions that it matters to, as offsets from the line's center */
    float level, grade; /* of a road */
    int32_t record;     /* in the plan's tables, or -1 before a list names it */

    /* From the box that was last pruned for. */
    rw_point away;          /* from its nearest point to the box's center */
    double ceiling, bottom; /* the tightest that it can bound a road's level */
} NearSegment;

/* Copies to `kept` those of the `listed` indices into `near` that are needed, in their order, and
   returns how many. `box` is in offsets from the line's center. */
int32_t prune_segments(const Polyline *line, SegmentUse use, NearSegment *near, Box box,
                       const int32_t *listed, int32_t count, int32_t *kept);

#endif
