/* The rates of the lands that share one run of erosion. */
#ifndef MODEL_EROSION_REGIONS_H
#define MODEL_EROSION_REGIONS_H

#include "model/erosion/rates.h"
#include "model/settings.h"

/* The level whose cells are nearest to those that the land would start with alone. */
int32_t land_first_level(const Erosion *base, const Erosion *own);

/* `step` is NULL for the base land. Where a land shelters its ground, it has its `idle` rates. Only
   the blended rates of a step count. */
ErosionRates land_rates(const Settings *settings, const Step *step, int32_t level, bool idle);

/* Fills in what the erosion of the base needs to know of all lands. */
void gather_erosion(Settings *settings);

#endif
