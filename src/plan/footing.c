#include "plan/footing.h"

#include "plan/ground.h"
#include "plan/water/water.h"

enum { HEIGHT, DEPTH, DENSITY, CHANNELS };

static bool is_avoided(const Settings *settings, size_t step, size_t other) {
    return !settings->steps[step].scatter.on_roads && settings->steps[other].type == STEP_ROAD;
}

Plane plan_footings(Cells cells, const Settings *settings, size_t step) {
    Plan *plan = cells.plan;
    Grid grid = cells.grid;
    Sweep sweep = ground_begin(cells, settings);
    for (size_t other = 0; other < settings->step_count; other++) {
        if (other == step || is_avoided(settings, step, other))
            sweep_want(&sweep, other, whole_window(grid));
    }
    Ground ground = ground_finish(&sweep, is_drained(settings));
    Plane result = plan_plane(plan, grid.width, grid.height, CHANNELS);
    Plane density = plane_channel(result, DENSITY);
    plan_fill(cells, plane_channel(result, HEIGHT), plane_operand(ground.height));
    plan_water_depth(plan, grid.width, grid.height, ground, is_drained(settings),
                     plane_channel(result, DEPTH));
    plan_fill(cells, density, sweep_field(&sweep, step, 0, 0));
    for (size_t other = 0; other < settings->step_count; other++) {
        Operand road = sweep_field(&sweep, other, 0, 0);
        if (is_avoided(settings, step, other) && road.varies)
            plan_change(cells, density, OPERATION_SUBTRACT, road);
    }
    return result;
}
