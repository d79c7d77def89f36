/* The core of the solve of a province, as the members of a Solver. solve_province has their
   order. */
#ifndef REF_WATER_SOLVE_H
#define REF_WATER_SOLVE_H

#include "water/solver.h"

bool ref_survey(const Settings *settings, CellBox box, float *heights, float *rates, size_t depth);
bool ref_divide(const WaterRates *rates, ProvinceName name, CellBox box, const float *heights,
                uint8_t *owners);
bool ref_route(Catchment *land);
void ref_gather(Catchment *land);
void ref_cut(Catchment *land, float share);
bool ref_drown(Catchment *land, Pile *mouths);

#endif
