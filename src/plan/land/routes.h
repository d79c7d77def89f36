/* When a field pass can take one of the CPU's shortcuts, and gains by it. */
#ifndef PLAN_LAND_ROUTES_H
#define PLAN_LAND_ROUTES_H

#include "model/land/lattice.h"
#include "plan/grid.h"

/* Whether every sample of a row of the grid lies on one row of each lattice, and likewise for
   columns. The unwarped shortcuts need that. */
bool shares_lattice_rows(const Plan *plan, int flags);

/* Whether warped neighbors are likely to lie in the same few cells of the coarsest octave. */
bool shares_lattice_cells(const Plan *plan, Grid grid, const Octaves *octaves, Variant variant);

#endif
