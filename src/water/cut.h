/* Lowers and raises a routed province until every cell drains. */
#ifndef WATER_CUT_H
#define WATER_CUT_H

#include "water/catchment.h"

#define NO_RAIN 0x1p-20f   /* cells; not 0, since areas divide */
#define STEEPEST_FAN 0.1f  /* as a gradient */
#define PLAIN_WIDTHS 24.0f /* across a flood plain with its meanders, at a `flooding` of 1 */

/* In head slopes: how much a cut lessens with each cell from its stream. */
#define VALLEY_SIDE 1.4f

/* A Solver's `gather` and `cut`. ref/water/cut.c is the definition. */
void gather_water(Catchment *land);
void cut_beds(Catchment *land, float share);

/* Where a stream has built its bed above the land, buries the land around it under a cone. */
void spread_fans(Catchment *land);

/* Evens out the cut between the streams of weakly eroded land, where it would show the lattice. */
void soften_sides(Catchment *land);

/* Turns one of each two ways that cross between four cells into the other. False when memory runs
   out. */
bool uncross_ways(Catchment *land);

/* Sets each plot's `from`, and hands `dry` upstream. */
void trace_stems(Catchment *land);

#endif
