#include "model/world.h"

#include <math.h>

#include "base/integers.h"

double wrap_position(const World *world, int axis, double meters) {
    if (!world->seamless) return meters;
    double rest = fmod(meters, world->span[axis]);
    return rest < 0 ? rest + world->span[axis] : rest;
}

double nearest_copy(const World *world, int axis, double meters, double center) {
    if (!world->seamless) return meters;
    return meters - world->span[axis] * floor((meters - center) / world->span[axis] + 0.5);
}

double sample_position(const World *world, int axis, int64_t index) {
    if (!world->seamless) return world->origin[axis] + (double)index * world->spacing;
    /* Wrapping the index and the origin first keeps rounding from telling the periods apart. */
    double offset = (double)modulo(index, world->size[axis]) * world->spacing;
    return wrap_position(world, axis, wrap_position(world, axis, world->origin[axis]) + offset);
}

double point_position(const World *world, int axis, double meters) {
    if (!world->seamless) return meters;
    /* The caller's sum was rounded far from 0, and a sample's is rounded within the period. */
    double index = round((meters - world->origin[axis]) / world->spacing);
    bool on_sample = fabs(index) < 0x1p53 && world->origin[axis] + index * world->spacing == meters;
    return on_sample ? sample_position(world, axis, (int64_t)index)
                     : wrap_position(world, axis, meters);
}
