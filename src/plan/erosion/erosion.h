/* Plans the erosion levels under a grid. */
#ifndef PLAN_EROSION_EROSION_H
#define PLAN_EROSION_EROSION_H

#include "plan/erosion/regions.h"
#include "plan/traces.h"

/* The cubic reads this many cells before a place and after it. */
enum { CUBIC_BEFORE = 1, CUBIC_AFTER = 2 };

/* A grid that the eroded ground is read at. */
typedef struct Eroded {
    Cells cells;
    bool traces;
    Ground ground; /* its height is that of the lands at first, and is then replaced */
    Regions regions;
    bool bare; /* it has no height at first, since it lies on the finest cells */
} Eroded;

/* Whether each position is just that of a finest cell. */
bool lies_on_finest_cells(const Settings *settings, Grid grid);

/* The cost follows the ground that the grid's positions depend on, or for scattered ones the ground
   that they span. `beside` may be NULL, or a grid over about the same ground that is not scattered;
   one erosion then serves both. */
void plan_erosion(const Settings *settings, Eroded *eroded, Eroded *beside);

/* Cells a side that one tile should span: enough to repay its halos, yet within the arena limit of
   a GPU (128 MiB), or a few MiB for the CPU. */
int32_t erosion_tile_cells(const Settings *settings, bool for_gpu);
double erosion_tile_meters(const Settings *settings, bool for_gpu);

/* The same for a grid of samples, which may skip ground. */
double erosion_tile_samples(const Settings *settings, bool for_gpu);

#endif
