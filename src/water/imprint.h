/* The marks of water over a grid, as the tables that the kernels read. */
#ifndef WATER_IMPRINT_H
#define WATER_IMPRINT_H

#include "base/shelf.h"
#include "kernels/water_passes.h"
#include "water/strokes.h"

/* As in a Grid, there is one row when `scattered`, and then a y for each x. */
typedef struct CoarseGrid {
    int32_t width, height;
    const CoarsePlace *x, *y;
    bool scattered;
} CoarseGrid;

/* Laid out as MarkTables describes. */
typedef struct Imprint {
    int32_t channels; /* the first so many, from MARK_SHARE on */
    int32_t stride;
    int32_t *runs;
    Pile values; /* of floats; the first run is blank */
} Imprint;

/* A few points or a small grid keep their drawings on the shelf, unless that is NULL. False when
   memory runs out. The caller frees the imprint in either case. */
bool imprint_water(const Settings *settings, Shelf *shelf, Pen pen, CoarseGrid grid,
                   int32_t channels, Imprint *imprint);
void imprint_free(Imprint *imprint);

#endif
