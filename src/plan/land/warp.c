#include "plan/land/warp.h"

#include "plan/land/routes.h"
#include "plan/streams.h"

static Plane plan_warp_storage(Plan *plan, Grid grid, bool jacobian) {
    return plan_plane(plan, grid.width, grid.height, jacobian ? WARP_Y_BY_Y + 1 : WARP_Y + 1);
}

/* Without a bump, this writes zeros. */
static Plane plan_bump(Plan *plan, const Land *land, Grid grid, bool jacobian) {
    BumpPass pass = {.cosine = kernel_constant(land->turn.cosine),
                     .sine = kernel_constant(land->turn.sine),
                     .result = plan_warp_storage(plan, grid, jacobian)};
    double radius = has_bump(land) ? land->bump[2] : 1;
    pass.columns = plan_offsets(plan, grid, 0, land->bump[0], radius);
    pass.rows = plan_offsets(plan, grid, 1, land->bump[1], radius);
    if (has_bump(land)) {
        pass.radius = kernel_constant(radius / land->scale);
        pass.strength = kernel_constant(land->bump[3]);
    }
    Variant variant = {.flags = field_flags(plan, grid, false, jacobian) & ~FIELD_WRAPPED};
    plan_bump_pass(plan, variant, grid.width, grid.height, pass);
    return pass.result;
}

/* `pass` comes with its result and trace planes. */
static Warp plan_warp_level(Plan *plan, const Land *land, Grid grid, int32_t level, Warp bump,
                            Warp before, WarpPass pass, int extra_flags) {
    Warp base = land->warp_mode == WARP_CHAIN ? before : bump;
    Octaves octaves = warp_octaves(plan->world, land, level);
    Variant variant = {.flags = field_flags(plan, grid, before.present, false) | extra_flags |
                                (base.present ? FIELD_BASED : 0),
                       .count = octaves.count};
    pass.streams =
        plan_streams(plan, grid, land->scale, octaves.lattices, octaves.count, CELLS_KEYED);
    pass.warp = before.plane;
    pass.base = base.plane;
    pass.strength = kernel_constant(land->warp);
    if (shares_lattice_rows(plan, variant.flags)) {
        UnwarpedLevel shortcut = {pass, plan_row_weights(plan, pass.streams, variant.count)};
        plan_unwarped_level_pass(plan, variant, grid.width, grid.height, shortcut);
    } else if (shares_lattice_cells(plan, grid, &octaves, variant)) {
        plan_warped_level_pass(plan, variant, grid.width, grid.height, pass);
    } else {
        plan_warp_pass(plan, variant, grid.width, grid.height, pass);
    }
    return (Warp){pass.result, true, extra_flags & FIELD_DERIVATIVES};
}

static Warp plan_levels(Plan *plan, const Land *land, Grid grid, bool jacobian) {
    Warp bump = {.present = has_bump(land), .jacobian = jacobian};
    if (bump.present) bump.plane = plan_bump(plan, land, grid, jacobian);
    if (!has_warp(land)) return bump;
    WarpPass pass = {.result = plan_warp_storage(plan, grid, jacobian)};
    Warp warp = bump;
    for (int32_t level = 0; level < land->warp_levels; level++) {
        warp = plan_warp_level(plan, land, grid, level, bump, warp, pass,
                               jacobian ? FIELD_DERIVATIVES : 0);
    }
    return warp;
}

Warp plan_warp(Plan *plan, const Land *land, Grid grid, bool jacobian) {
    const World *world = plan->world;
    Warp warp = plan_levels(plan, land, enter_land(plan, land, grid), jacobian);
    plan->world = world;
    return warp;
}

Plane plan_warp_plane(Plan *plan, const Land *land, Grid grid, Warp warp) {
    if (!warp.present) return plan_bump(plan, land, grid, true);
    if (!is_turned(land)) return warp.plane;
    UnturnPass pass = {warp.plane, kernel_constant(land->turn.cosine),
                       kernel_constant(land->turn.sine),
                       plan_warp_storage(plan, grid, warp.jacobian)};
    plan_unturn_pass(plan, (Variant){.flags = warp.jacobian ? FIELD_DERIVATIVES : 0}, grid.width,
                     grid.height, pass);
    return pass.result;
}

WarpTrace plan_warp_trace(Plan *plan, const Land *land, Grid grid) {
    const World *world = plan->world;
    grid = enter_land(plan, land, grid);
    WarpTrace trace = {.bump = plan_bump(plan, land, grid, true)};
    Warp bump = {trace.bump, true, true};
    trace.warp = bump;
    for (int32_t level = 0; level < land->warp_levels; level++) {
        trace.fields[level] = plan_warp_storage(plan, grid, false);
        trace.totals[level] = plan_warp_storage(plan, grid, true);
        WarpPass pass = {.result = trace.totals[level], .trace = trace.fields[level]};
        trace.warp = plan_warp_level(plan, land, grid, level, bump, trace.warp, pass,
                                     FIELD_DERIVATIVES | FIELD_TRACED);
    }
    plan->world = world;
    return trace;
}
