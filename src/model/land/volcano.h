/* A volcano's numbers, for the reference and the planner. */
#ifndef MODEL_LAND_VOLCANO_H
#define MODEL_LAND_VOLCANO_H

#include "kernels/landform/volcano_numbers.h"
#include "model/land/lattice.h"

VolcanoForm volcano_form(const Land *land);

/* A cinder cone. Lengths are in half-frames from the center; `height` is a share of the land's. */
typedef struct Vent {
    float x, y, inverse_radius, height;
} Vent;

Vent volcano_vent(const World *world, const Land *land, int32_t index);

void volcano_facts(const World *world, const Land *land, LandFacts *facts);

#endif
