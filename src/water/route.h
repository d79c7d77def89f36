/* Finds where the water of each cell goes. ref/water/route.c is the definition. */
#ifndef WATER_ROUTE_H
#define WATER_ROUTE_H

#include "water/catchment.h"

/* A Solver's `route`. */
bool route_water(Catchment *land);

/* Puts each cell after its receiver again, once some have new ones. False when memory runs out. */
bool restore_order(Catchment *land);

#endif
