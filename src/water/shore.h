/* Draws the shore around the cells of a lake. */
#ifndef WATER_SHORE_H
#define WATER_SHORE_H

#include "water/catchment.h"
#include "water/network.h"

/* Adds the lake whose lowest cell is `mouth`, with its islands. False when memory runs out. */
bool trace_lake(const Catchment *land, int32_t mouth, Network *network);

#endif
