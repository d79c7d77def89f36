/* Lakes. Each is a stretch of valley that is deepened to the level of the cell where its water
   leaves, as a glacier would, so it needs no dam. A sink gets one too, which has no outflow. */
#ifndef WATER_LAKES_H
#define WATER_LAKES_H

#include "water/catchment.h"

enum { SMALLEST_LAKE = 4, LARGEST_LAKE = 1500 }; /* cells */

/* A lake with no outflow covers this share of the land that feeds it, and another at most that. */
#define SINK_SHARE 0.008f
#define LAKE_SHARE 0.1f

/* In typical slopes: the highest ground that a lake with an outflow may drown, and how much higher
   ground counts for each cell that it lies from the outflow, which keeps lakes compact. */
#define DROWNING 0.6f
#define REMOTENESS 0.06f

/* A Solver's `drown`. ref/water/lakes.c is the definition. */
bool place_lakes(Catchment *land, Pile *mouths);

#endif
