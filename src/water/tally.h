/* Sums the strokes of a drawing over a row of points, several points at a time. Each sum takes its
   strokes in their order, so it has the bits that ref/water/mark.c gives. */
#ifndef WATER_TALLY_H
#define WATER_TALLY_H

#include "water/strokes.h"

enum { TALLY_LANES = 8 };

/* Consecutive points of a row. Only `x` is set until the tally is begun. */
typedef struct MarkTally {
    double x[TALLY_LANES];
    double weight[TALLY_LANES], level[TALLY_LANES], rise[TALLY_LANES];
    double share[TALLY_LANES], dryness[TALLY_LANES], depth[TALLY_LANES], cover[TALLY_LANES];
    double lake[TALLY_LANES];  /* the number of the lake around the point, or NO_LAKE */
    double shore[TALLY_LANES]; /* the squared distance to its shore */
} MarkTally;

typedef struct TallyRow {
    MarkTally *tallies; /* from west to east */
    bool *begun;
    int32_t count;
    double y;
    double nudge; /* that is added to each x */
} TallyRow;

void begin_tally(const TallyRow *row, int32_t index);

/* A stroke, and the first tally that it can reach. */
typedef struct TallyEntry {
    int32_t stroke, first;
} TallyEntry;

void tally_strokes(const Drawing *drawing, const TallyEntry *entries, int32_t count,
                   const TallyRow *row);

#endif
