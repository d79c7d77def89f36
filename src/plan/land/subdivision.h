/* Plans midpoint displacement and diamond-square. */
#ifndef PLAN_LAND_SUBDIVISION_H
#define PLAN_LAND_SUBDIVISION_H

#include "plan/grid.h"

/* It takes and gives what the fields of source.h do. */
Plane plan_subdivision(Plan *plan, const Land *land, Grid grid, Plane warp, int flags);

#endif
