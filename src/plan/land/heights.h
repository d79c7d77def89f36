/* Plans the passes from positions to the heights of one land. */
#ifndef PLAN_LAND_HEIGHTS_H
#define PLAN_LAND_HEIGHTS_H

#include "model/land/strata.h"
#include "plan/land/warp.h"

/* Heights in meters; with `gradient`, two more channels hold their derivatives by x and y, and the
   warp must have its Jacobian. They go `into` a plane unless that is NULL. */
Plane plan_heights(Plan *plan, const Land *land, Grid grid, Warp warp, bool gradient,
                   const Plane *into);

/* A table of each column's (axis 0) or row's part of the strata's offset. */
int32_t plan_strata_offsets(Plan *plan, const Strata *strata, Grid grid, int axis);

#endif
