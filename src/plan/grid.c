#include "plan/grid.h"

#include "model/land/lattice.h"
#include "model/land/placement.h"

#include <math.h>

static const double *plan_positions(Plan *plan, int axis, int64_t first, int32_t count,
                                    int32_t step) {
    double *positions = plan_scratch(plan, (size_t)count * sizeof *positions);
    if (!positions) return NULL;
    const World *world = plan->world;
    if (world->seamless) {
        for (int64_t i = 0; i < count; i++)
            positions[i] = sample_position(world, axis, first + i * step);
        return positions;
    }
    /* The same sum, with no call for each. */
    double origin = world->origin[axis], spacing = world->spacing;
    for (int64_t i = 0; i < count; i++)
        positions[i] = origin + (double)(first + i * step) * spacing;
    return positions;
}

Grid plan_sample_grid(Plan *plan, int64_t x, int64_t y, int32_t width, int32_t height,
                      int32_t step) {
    Grid grid = {.width = width, .height = height};
    grid.x = plan_positions(plan, 0, x, width, step);
    grid.y = plan_positions(plan, 1, y, height, step);
    return grid;
}

static const double *plan_stamp_positions(Plan *plan, const Land *land, int axis,
                                          const double *wrapped, int32_t count) {
    double *positions = plan_scratch(plan, (size_t)count * sizeof *positions);
    for (int32_t i = 0; positions && i < count; i++) {
        positions[i] = stamp_position(plan->world, land, axis, wrapped[i]);
    }
    return positions;
}

Grid enter_land(Plan *plan, const Land *land, Grid grid) {
    grid.turn = is_turned(land) ? &land->turn : NULL;
    World *own = land->stamped ? plan_scratch(plan, sizeof *own) : NULL;
    if (!own) return grid;
    grid.x = plan_stamp_positions(plan, land, 0, grid.x, grid.width);
    grid.y = plan_stamp_positions(plan, land, 1, grid.y, grid_rows(grid));
    *own = land_world(plan->world, land);
    plan->world = own;
    return grid;
}

int32_t grid_rows(Grid grid) {
    return grid.scattered ? grid.width : grid.height;
}

int field_flags(const Plan *plan, Grid grid, bool warped, bool derivatives) {
    return (warped ? FIELD_WARPED : 0) | (derivatives ? FIELD_DERIVATIVES : 0) |
           (plan->world->seamless ? FIELD_WRAPPED : 0) | (grid.scattered ? FIELD_SCATTERED : 0) |
           (grid.turn ? FIELD_TURNED : 0);
}

int32_t plan_offsets(Plan *plan, Grid grid, int axis, double center, double radius) {
    int32_t count = axis == 0 ? grid.width : grid_rows(grid);
    int32_t table = plan_table(plan, (size_t)count);
    if (plan->status != RW_OK) return table;
    const double *meters = axis == 0 ? grid.x : grid.y;
    double period = plan->world->span[axis];
    center = wrap_position(plan->world, axis, center);
    for (int32_t i = 0; i < count; i++) {
        double offset = meters[i] - center;
        if (plan->world->seamless && fabs(offset) > period / 2) offset -= copysign(period, offset);
        plan_put_float(plan, table + i, kernel_constant(fmax(-2, fmin(offset / radius, 2))));
    }
    return table;
}

Plane plan_dual(Plan *plan, Grid grid, int flags) {
    return plan_plane(plan, grid.width, grid.height, flags & FIELD_DERIVATIVES ? 3 : 1);
}
