/* The parts of a solve of which the reference has its own text. */
#ifndef WATER_SOLVER_H
#define WATER_SOLVER_H

#include "water/divide.h"

/* They may be called on any thread, and return false when memory runs out. */
typedef struct Solver {
    /* Gives each cell of the box its uneroded height. Unless `rates` is NULL, it also fills
       BEDROCK_RATES planes there, `depth` floats apart. */
    bool (*survey)(const Settings *settings, CellBox box, float *heights, float *rates,
                   size_t depth);
    /* Fills in the owner of each cell of the box, from the heights of its deciding_box. */
    bool (*divide)(const WaterRates *rates, ProvinceName name, CellBox box, const float *heights,
                   uint8_t *owners);
    /* Sets `order`, `count` and each plot's `toward` from the heights. */
    bool (*route)(Catchment *land);
    /* Sets each plot's `area`, `wear` and `cap`. */
    void (*gather)(Catchment *land);
    /* Sets each plot's `bed`, which never lies below that of its receiver, and moves its height
       that share of the way there. */
    void (*cut)(Catchment *land, float share);
    /* Turns plots into PLOT_LAKE, and lists the lowest cell of each lake in `mouths`, a pile of
       int32_t. The beds must be gathered and cut again afterward. */
    bool (*drown)(Catchment *land, Pile *mouths);

    /* Asked often; once it says no, whatever was being solved fails. */
    bool (*go_on)(void *user);
    void *user;
} Solver;

#endif
