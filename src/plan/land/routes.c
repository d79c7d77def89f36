#include "plan/land/routes.h"

/* Along each axis of the coarsest octave. */
enum { FEWEST_SAMPLES_A_CELL = 32 };

bool shares_lattice_rows(const Plan *plan, int flags) {
    return !plan->for_gpu &&
           !(flags & (FIELD_WARPED | FIELD_DERIVATIVES | FIELD_SCATTERED | FIELD_TURNED));
}

/* Positions drop back at a seam, also those of a land that does not wrap itself. */
static bool ascends_finely(const double *meters, int32_t count, double cell) {
    for (int32_t i = 1; i < count; i++) {
        if (meters[i] < meters[i - 1]) return false;
    }
    return (meters[count - 1] - meters[0]) * FEWEST_SAMPLES_A_CELL <= (count - 1) * cell;
}

bool shares_lattice_cells(const Plan *plan, Grid grid, const Octaves *octaves, Variant variant) {
    if (plan->for_gpu || plan->status != RW_OK || grid.height < PATCH_ROWS) return false;
    if ((variant.flags & ~FIELD_BASED) != FIELD_WARPED || variant.noise != NOISE_GRADIENT)
        return false;
    const Lattice *coarsest = octaves->lattices;
    return ascends_finely(grid.x, grid.width, cell_side(coarsest, 0)) &&
           ascends_finely(grid.y, grid.height, cell_side(coarsest, 1));
}
