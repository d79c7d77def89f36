#include "plan/land/routes.h"

/* Along each axis of the coarsest octave. */
enum { FEWEST_SAMPLES_A_CELL = 16 };

bool shares_lattice_rows(const Plan *plan, int flags) {
    return !plan->for_gpu &&
           !(flags & (FIELD_WARPED | FIELD_DERIVATIVES | FIELD_SCATTERED | FIELD_TURNED));
}

static bool ascends_in_steps_within(const double *meters, int32_t count, double most) {
    bool within = true;
    for (int32_t i = 1; i < count; i++) {
        double step = meters[i] - meters[i - 1];
        within &= (step >= 0) & (step <= most);
    }
    return within;
}

bool shares_lattice_cells(const Plan *plan, Grid grid, const Octaves *octaves, Variant variant) {
    if (plan->for_gpu || plan->status != RW_OK || grid.height < PATCH_ROWS) return false;
    if ((variant.flags & ~FIELD_BASED) != FIELD_WARPED || variant.noise != NOISE_GRADIENT)
        return false;
    const Lattice *coarsest = octaves->lattices;
    return ascends_in_steps_within(grid.x, grid.width,
                                   cell_side(coarsest, 0) / FEWEST_SAMPLES_A_CELL) &&
           ascends_in_steps_within(grid.y, grid.height,
                                   cell_side(coarsest, 1) / FEWEST_SAMPLES_A_CELL);
}
