/* Straight segments in the world, as the floats that kernels and the reference measure from.
   Those are offsets from the line's own center, so a shape is as exact 1e9 m out as at 0. */
#ifndef MODEL_STEPS_POLYLINE_H
#define MODEL_STEPS_POLYLINE_H

#include "model/box.h"
#include "model/world.h"

enum { MAX_SEGMENTS = 1 << 18 };

typedef struct Polyline {
    const rw_point *points; /* NULL for the few `corners` */
    rw_point corners[5];
    int32_t count;

    /* Set by polyline_place. */
    Box box;
    double center[2];     /* of the box; wrapped, when seamless */
    double reach;         /* nothing farther from the line feels it */
    int32_t first_lap[2]; /* when seamless, the line is repeated in these periods */
    int32_t laps[2];
} Polyline;

static inline rw_point polyline_point(const Polyline *line, int32_t index) {
    return (line->points ? line->points : line->corners)[index];
}

void polyline_place(const World *world, Polyline *line, double reach);

/* Where the line is felt. When seamless, that is a part of the first period. */
Box polyline_support(const World *world, const Polyline *line);

/* How far rounding can move a point of the line, or one within its reach. */
double polyline_slack(const Polyline *line);

/* A position along an axis, as an offset from the center. */
float polyline_offset(const Polyline *line, int axis, double meters);

typedef struct Segment {
    float x, y;        /* its start */
    float end_y;       /* exactly the next one's y */
    float east, south; /* the unit vector along it */
    float length;
    int32_t first_point;
} Segment;

/* The segments of each lap follow one another. */
int32_t polyline_segments(const Polyline *line);
Segment polyline_segment(const World *world, const Polyline *line, int32_t index);

/* The rise in a meter along it, given a height for each point of the line. */
float segment_grade(Segment segment, const float *levels);

/* Not hypot, which rounds differently from one C library to the next. */
static inline double distance_between(rw_point a, rw_point b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

#endif
