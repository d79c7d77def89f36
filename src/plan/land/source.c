#include "plan/land/source.h"

#include "plan/land/routes.h"
#include "plan/land/subdivision.h"
#include "plan/streams.h"

Plane plan_noise(Plan *plan, const Land *land, Grid grid, Plane warp, const Octaves *octaves,
                 Variant variant) {
    NoisePass pass = {.warp = warp, .result = plan_dual(plan, grid, variant.flags)};
    pass.streams =
        plan_streams(plan, grid, land->scale, octaves->lattices, variant.count, CELLS_KEYED);
    if (shares_lattice_rows(plan, variant.flags)) {
        UnwarpedNoise shortcut = {pass, plan_row_weights(plan, pass.streams, variant.count)};
        plan_unwarped_noise_pass(plan, variant, grid.width, grid.height, shortcut);
    } else if (shares_lattice_cells(plan, grid, octaves, variant)) {
        plan_warped_noise_pass(plan, variant, grid.width, grid.height, pass);
    } else {
        plan_noise_pass(plan, variant, grid.width, grid.height, pass);
    }
    return pass.result;
}

Plane plan_fractal(Plan *plan, const Land *land, Grid grid, Plane warp, int flags) {
    if (is_subdivision(land)) return plan_subdivision(plan, land, grid, warp, flags);
    Octaves octaves = source_octaves(plan->world, land);
    Variant variant = {flags, octaves.count, .noise = land->noise, .fractal = land->fractal};
    return plan_noise(plan, land, grid, warp, &octaves, variant);
}
