/* What drainage does to the levels of erosion and to the finished ground. All of these return
   false when memory runs out, or the watch says no. */
#ifndef REF_WATER_WATER_H
#define REF_WATER_WATER_H

#include "ref/erosion/grid.h"
#include "ref/ref.h"

/* Puts the solved ground into the coarsest level, which has just been started. */
bool ref_seed_level(const Settings *settings, RefLevel *level);

/* Finds the valley floors under a finer level that has just been started, and puts it on them. */
bool ref_guide_level(const Settings *settings, int32_t index, RefLevel *level, RefWatch watch);

/* Sets the `valley` of the ground at `count` points. */
bool ref_find_valleys(const Settings *settings, const rw_point *points, size_t count,
                      RefGround *ground, RefWatch watch);

/* Carves rivers and lakes into the ground at `count` points. */
bool ref_carve(const Settings *settings, const rw_point *points, size_t count, RefGround *ground,
               RefWatch watch);

#endif
