/* What can be proved of a land between a few values of its source. */
#ifndef MODEL_LAND_SAG_H
#define MODEL_LAND_SAG_H

#include "model/land/land.h"
#include "model/world.h"

/* Whether the land is a smooth source, whose value at a point alone decides the height there. */
bool has_known_sag(const World *world, const Land *land);

/* The most by which that source passes the range of its values at the corners of a square, within
   the square. `side` is in meters, and no corner lies further than `reach` meters from 0,0. */
double source_sag(const World *world, const Land *land, double side, double reach);

/* Holds every height that comes of such values of the source, with its rounding. */
Interval source_heights(const World *world, const Land *land, Interval values);

#endif
