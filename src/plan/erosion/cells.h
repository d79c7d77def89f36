/* The cells of an erosion level that a plan holds along one axis. Cells that no sample depends on
   are left out, and the rest stand side by side in the planes. A step reads wrong neighbors across
   such a cut, but that spoils only the halo that it uses up there, as at a plane's side. */
#ifndef PLAN_EROSION_CELLS_H
#define PLAN_EROSION_CELLS_H

#include "plan/plan.h"

/* Indices on the lattice, in rising order. With `seamless` they may lie in any period. The line is
   empty when the plan has failed. */
typedef struct CellLine {
    const int64_t *cells;
    int32_t count;
} CellLine;

/* Each cell from `before` cells before one of the line's to `after` cells after it, once. */
CellLine plan_cells_around(Plan *plan, CellLine line, int32_t before, int32_t after);

/* The same around all cells from the least of the line's to the greatest, in whatever order. */
CellLine plan_cells_across(Plan *plan, CellLine line, int32_t before, int32_t after);

/* The cells of both, once. */
CellLine plan_cells_united(Plan *plan, CellLine a, CellLine b);

/* The cells of the next coarser level in which the line's lie. They may repeat. */
CellLine plan_parent_cells(Plan *plan, CellLine line);
int64_t parent_cell(int64_t cell);

/* How many cells from index `first` on have no gap between them, up to `most`. */
int32_t unbroken_cells(CellLine line, int32_t first, int32_t most);

/* Where a cell of the line stands in it. */
int32_t cell_index(CellLine line, int64_t cell);

#endif
