/* Solves a province whole. The result is a pure function of the settings and its name. */
#ifndef WATER_PROVINCE_H
#define WATER_PROVINCE_H

#include "water/solver.h"

typedef struct Province {
    CellBox box;
    uint8_t *owners;   /* for each cell of the box */
    CoarseCell *cells; /* likewise; only its own are set */
    Network network;
} Province;

/* False when memory runs out or the solver says to stop. The caller frees it in either case. */
bool solve_province(const Settings *settings, const Solver *solver, ProvinceName name,
                    Province *province);
void province_free(Province *province);

size_t province_bytes(const Province *province);

#endif
