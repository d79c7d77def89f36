/* The geometry of a step: a weight that is 1 inside, and falls to 0 over `feather` outside. */
#ifndef MODEL_STEPS_OUTLINE_H
#define MODEL_STEPS_OUTLINE_H

#include "model/land/land.h"
#include "model/steps/polyline.h"

/* A circle is a line of no length, and a rectangle is a polygon. */
typedef struct Outline {
    double circle[3], rectangle[4];
    double width, rotation, feather, roughen;

    Polyline line; /* of no points, when the step has no geometry */
    bool closed;
    double radius; /* from the line to the edge */
    Land rough;    /* whose warp moves the edge */
} Outline;

static inline bool has_outline(const Outline *outline) {
    return outline->line.count > 0;
}

/* The middle point of a line, and of any other form the center of its box. */
rw_point outline_center(const Outline *outline);

/* From the edge before it is roughened, and at most 0 inside. INFINITY may stand for more than
   `limit`. */
double outline_distance(const Outline *outline, rw_point point, double limit);

/* A hard edge is this many meters wide. */
#define LEAST_FEATHER 1e-4

/* The constants that the weight is computed from. */
typedef struct OutlineRates {
    float radius, per_feather;
    float farthest; /* the square of a distance at which the weight is surely 0 */
    float roughen, per_scale;
} OutlineRates;

static inline double outline_farthest(const Outline *outline) {
    return 1.001 * (outline->radius + fmax(outline->feather, LEAST_FEATHER));
}

static inline OutlineRates outline_rates(const Outline *outline) {
    double farthest = outline_farthest(outline);
    return (OutlineRates){(float)outline->radius,
                          (float)(1 / fmax(outline->feather, LEAST_FEATHER)),
                          (float)(farthest * farthest), (float)outline->roughen,
                          outline->roughen > 0 ? (float)(1 / outline->rough.scale) : 0};
}

#endif
