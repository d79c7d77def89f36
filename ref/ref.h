/* The definition of every sample: plain scalar C, one point at a time, with no planner and no code
   in common with the kernels. */
#ifndef REF_REF_H
#define REF_REF_H

#include "model/look/light.h"
#include "model/settings.h"
#include "ref/dual.h"

/* With `seamless`, the same place within the period that starts at 0. Every rw_point that the
   functions below take has been through it. */
rw_point ref_wrap(const World *world, rw_point point);

/* Where sample (column, row) lies. */
rw_point ref_position(const World *world, int64_t column, int64_t row);

typedef struct RefGround {
    RefDual height;
    float flow, wear, deposit;
    RefDual valley; /* the share of a coast's change that rivers and lakes take away */
    float unbuilt;  /* the height that the steps after erosion start from */
    float slope, northness, curvature, shore; /* from ref_measure */
    float depth, cover; /* of rivers and lakes: meters, and a share of the sample */
} RefGround;

/* Long work asks this now and then whether to go on. */
typedef struct RefWatch {
    bool (*go_on)(void *user);
    void *user;
} RefWatch;

/* The finished ground at `count` points. False when memory runs out, or the watch says no. */
bool ref_ground(const Settings *settings, const rw_point *points, size_t count, RefGround *ground,
                RefWatch watch);

/* The depth of the sea, a river or a lake. */
static inline float ref_water(const World *world, const RefGround *ground) {
    return ref_tidy(
        ref_max(look_threshold(world->sea_level) - ground->height.value, ground->depth));
}

/* Adds to that ground what formulas read from around each point. */
bool ref_measure(const Settings *settings, const rw_point *points, size_t count, RefGround *ground,
                 RefWatch watch);

/* The darts that stay in some cells, row by row, and their number. */
size_t ref_darts(const Scatter *scatter, DartCells cells, Dart *darts);

/* For a dart of that step, on ground that has been through ref_measure. */
Footing ref_footing(const Settings *settings, size_t step, rw_point point, const RefGround *ground);

/* How many samples around one a layer reads in each direction, or -1 if it reads no height. */
int32_t ref_shade_halo(const Settings *settings, rw_layer layer, rw_encoding encoding);

/* Fills an output, whose row_bytes is not 0. Sample (i, j) of the region has ground[j * stride +
   i], and the ground goes on for the layer's halo around it. False when memory runs out. */
bool ref_shade(const Settings *settings, rw_region region, const RefGround *ground,
               ptrdiff_t stride, const rw_output *output);

#endif
