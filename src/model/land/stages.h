/* The stages of a land, in their order. Each brings the facts up to date with what it does. */
#ifndef MODEL_LAND_STAGES_H
#define MODEL_LAND_STAGES_H

#include "model/land/lattice.h"

/* Of reading an image at one point, in the unit of LandFacts.work. */
enum { IMAGE_WORK = 20 };

/* A source states its values, which are about -1 to 1. */
void noise_facts(const World *world, const Land *land, LandFacts *facts);
void subdivision_facts(const World *world, const Land *land, LandFacts *facts);

/* From here on, bounds are meters. */
void relief_facts(const Land *land, LandFacts *facts);
void input_facts(const World *world, const Land *land, LandFacts *facts);
void shape_facts(const World *world, const Land *land, LandFacts *facts);
void island_facts(const World *world, const Land *land, LandFacts *facts); /* within shape_facts */
void warp_facts(const World *world, const Land *land, LandFacts *facts);

#endif
