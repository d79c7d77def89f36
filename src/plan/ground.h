/* Plans the ground of a grid: the base land, the steps before erosion, erosion, those after it,
   and last the beds of rivers and lakes, so that nothing dams them. */
#ifndef PLAN_GROUND_H
#define PLAN_GROUND_H

#include "plan/erosion/erosion.h"
#include "plan/land/warp.h"
#include "plan/steps/sweep.h"

/* Begins a sweep for ground_finish. */
Sweep ground_begin(Cells cells, const Settings *settings);

/* Takes a sweep that has begun, and has been told which fields are wanted, to its end. */
Ground ground_finish(Sweep *sweep, bool traces);

/* Whether a field reads the ground on its way from erosion to the finish, or at the nodes. */
bool outgrows_kept_ground(const Settings *settings);

/* Goes only as far as the wanted fields need. `kept` is the finished ground of the grid, with its
   traces, if they need that. */
void ground_finish_fields(Sweep *sweep, Ground kept);

/* Both steps, for a grid that needs nothing else. */
Ground plan_ground(Cells cells, const Settings *settings, bool traces);

#endif
