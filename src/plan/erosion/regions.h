/* Blends the rates of erosion over a grid, as the lands are laid on it. */
#ifndef PLAN_EROSION_REGIONS_H
#define PLAN_EROSION_REGIONS_H

#include "model/erosion/regions.h"
#include "plan/steps/sweep.h"

/* The rates of one level over a grid. Only those in which its lands differ have planes. */
typedef struct Regions {
    ErosionRates base;
    Rates rates;
    Plane planes; /* only from plan_whole_regions */
    int flags;    /* for the passes that read them */
    bool layered; /* some land has caprock */
    bool bedded;  /* and strata that dip or are uneven */
    int32_t level;
    Operand exposure; /* of samples: 0 on ground that no land erodes, and 1 on the rest */
} Regions;

/* These run the stage before erosion, of a sweep that is prepared.
   The first is for the cells of a level, and the second for the samples that erosion is read at. */
Regions plan_level_regions(Sweep *sweep, int32_t level);
Regions plan_sample_regions(Sweep *sweep);

/* As the first, for the coarsest level, but with planes that cover the grid. */
Regions plan_whole_regions(Sweep *sweep);

/* The same rates, with cell (x, y) as their (0, 0). */
static inline Rates rates_at(Rates rates, int32_t x, int32_t y) {
    return (Rates){rates.table, rates.rows + RATE_ROW_WORDS * y, rates.column + x, rates.depth};
}

#endif
