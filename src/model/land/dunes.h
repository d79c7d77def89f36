/* The numbers of dunes, for the reference and the planner. */
#ifndef MODEL_LAND_DUNES_H
#define MODEL_LAND_DUNES_H

#include "kernels/landform/dune_numbers.h"
#include "model/land/lattice.h"

typedef struct DuneWave {
    float turns[2];        /* across a cell, in x and y */
    float phases[3][3][2]; /* cosine and sine, by row and column of the cells around */
} DuneWave;

/* Level 0 has the largest dunes. See the DUNE_ words for the members. */
typedef struct DuneLevel {
    double frequencies[DUNE_STREAMS]; /* cells in `scale`, from lattice level * DUNE_STREAMS on */
    float height, slip, back_rate, sway, tilt, swell, wiggle, sand;
    DuneWave along, across;
} DuneLevel;

DuneLevel dune_level(const World *world, const Land *land, int32_t level);

enum { BARCHAN_LATTICE = MAX_DUNE_LEVELS * DUNE_STREAMS };

static inline bool has_barchans(const Land *land) {
    return land->dunes.cover < 1;
}

double barchan_frequency(const Land *land);
BarchanForm barchan_form(const World *world, const Land *land);

void dunes_facts(const World *world, const Land *land, LandFacts *facts);

#endif
