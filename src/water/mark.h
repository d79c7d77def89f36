/* What the strokes of a drawing do to a row of points. ref/water/mark.c is the definition. */
#ifndef WATER_MARK_H
#define WATER_MARK_H

#include "water/tally.h"

/* A height moves that share of the way to the ground. */
typedef struct WaterMark {
    double share, ground;
    float depth; /* of the water over that, or the flow on a valley floor */
    float cover; /* the share of a picture's sample that is water */
} WaterMark;

/* A drawing, with its strokes sorted into bins, and the row that was marked last. */
typedef struct Marker {
    const Drawing *drawing;
    double bins_per_cell[2];
    int32_t bins[2];
    int32_t *starts;     /* of each bin's entries, and the end of the last */
    TallyEntry *entries; /* in the order of the strokes within a bin */
    double *crossings;   /* room for where a shore crosses a row */
    TallyRow row;
} Marker;

/* For about so many rows of `count` points at rising `x`, within the drawing's box. With no `x`,
   each row is one point, which marker_move places. False when memory runs out. The caller frees the
   marker in either case. */
bool marker_init(Marker *marker, const Drawing *drawing, const double *x, int32_t count,
                 int32_t rows);
void marker_free(Marker *marker);

void marker_move(Marker *marker, double x);

/* Marks the row at `y`, moved by at most SLOPE_STEP along each axis. */
void mark_row(Marker *marker, double y, rw_point nudge);

/* The first point from this one on that may have a mark; it can be past the last. */
int32_t next_marked(const Marker *marker, int32_t point);

WaterMark mark_of_point(const Marker *marker, int32_t point);

#endif
