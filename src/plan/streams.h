/* Writes the tables that place a grid on lattices: a cell (mod 2^32) and a 24-bit fraction for each
   column and row. Floats never hold a whole position, so terrain is as fine 1e9 m out as at 0.
   A turned coordinate is the sum of a column's part and a row's part, each of that form. */
#ifndef PLAN_STREAMS_H
#define PLAN_STREAMS_H

#include "model/land/lattice.h"
#include "plan/grid.h"

typedef enum CellForm {
    CELLS_KEYED, /* ready to hash: the key is added, unless the lattice wraps */
    CELLS_PLAIN,
    CELLS_SIGNED /* for an image: far cells are held at +-2^30 rather than wrapped round */
} CellForm;

/* `scale` is the meters in a unit of displacement, and of the derivatives. */
Streams plan_streams(Plan *plan, Grid grid, double scale, const Lattice *lattices, int32_t count,
                     CellForm form);

/* The table `row_weights` of shortcuts.h, for the first `count` streams. */
int32_t plan_row_weights(Plan *plan, Streams streams, int32_t count);

#endif
