/* What all parts of a terrain share: the seed, the sea, and where the samples lie. */
#ifndef MODEL_WORLD_H
#define MODEL_WORLD_H

#include "model/resampling.h"

typedef struct World {
    uint32_t seed;
    uint32_t size[2];
    double spacing;
    double span[2]; /* meters across the image, which is the period when seamless */
    double origin[2];
    bool seamless;
    Resampling resampling;
    double frame[4]; /* X, Y, width and height in meters */
    double sea_level;
} World;

/* With `seamless`, the same place within the period that starts at 0; otherwise unchanged. */
double wrap_position(const World *world, int axis, double meters);

/* With `seamless`, the copy of a position that is nearest to `center`. */
double nearest_copy(const World *world, int axis, double meters, double center);

/* Where a column (axis 0) or row (axis 1) of the image lies. */
double sample_position(const World *world, int axis, int64_t index);

/* Where a point that a caller names lies: wrapped, and just where a sample does if it is that
   sample's origin + index * spacing. */
double point_position(const World *world, int axis, double meters);

#endif
