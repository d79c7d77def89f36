/* Deltas: land that a large river builds into shallow sea, and the channels that fork across it. */
#ifndef WATER_DELTAS_H
#define WATER_DELTAS_H

#include "water/catchment.h"

/* Turns sea into PLOT_DELTA, and says whether it did; the water must then be gathered again. False
   when memory runs out. */
bool build_deltas(Catchment *land, bool *built);

#endif
