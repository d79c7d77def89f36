/* Beaches and sea cliffs: the ground near the sea's level is flattened or lifted, and the shoreline
   stays where it is. */
#include "plan/steps/fields.h"
#include "plan/water/water.h"
#include "recipe/steps/own_land.h"
#include "recipe/values/formula.h"

// clang-format off
static const Parameter rows[] = {
    {KEY("where", "1", "The weight, as a formula; it is held from 0 to 1."),
     TEXT(read_formula), .allows_auto = true},
    {KEY("beach", "4", "Ground within about this height of the sea is flattened; 0 for no beaches."),
     OF_STEP(coast.beach), .advise = advise_interval, REAL("m", LINEAR(NULL, 0, 1e5, 0, 40))},
    {KEY("cliffs", "25", "Height of the cliffs; 0 for none. Gentle land gets a bluff instead."),
     OF_STEP(coast.cliffs), .advise = advise_interval, REAL("m", LINEAR(NULL, 0, 1e5, 0, 200))},
    {KEY("scale", "1500", "With both, about how far it is from one stretch of cliffs to the next."),
     OF_STEP(land.scale), REAL("m", RATIOS(NULL, 1e-3, 1e7, 100, 20000))},
    SEED_ROW,
};
// clang-format on

static void resolve(Step *step, const Section *section, const Settings *settings) {
    (void)section;
    step->effect = step->support;
    step->land.octaves = 3;
    step->land.height = 1;
    resolve_own_land(step, &settings->world);
}

static Interval bound(const Step *step, const World *world, Interval under) {
    double reach = fmin(under.high + step->coast.cliffs,
                        world->sea_level + 2 * CLIFF_FADE * step->coast.cliffs);
    return interval_including(interval_including(under, fmax(reach, under.high)),
                              fmin(under.low, world->sea_level));
}

static Plane plan_eased(Cells cells, int operation, Operand value, double edge, double softness) {
    Plane result = field_plane(cells);
    plan_operation(cells, operation, value, number_operand(edge), number_operand(softness), result);
    return result;
}

static Plane plan_beach(Cells cells, Operand above, double beach) {
    Plane size = field_plane(cells);
    plan_operation(cells, OPERATION_ABS, above, above, above, size);
    Plane change = plan_eased(cells, OPERATION_BELOW, plane_operand(size), beach, beach);
    plan_change(cells, change, OPERATION_MULTIPLY, above);
    plan_change(cells, change, OPERATION_MULTIPLY,
                number_operand(beach > 0 ? -BEACH_FLATTENING : 0));
    return change;
}

static Plane plan_cliffs(Cells cells, Operand above, double cliffs) {
    Plane change =
        plan_eased(cells, OPERATION_ABOVE, above, CLIFF_FOOT * cliffs, CLIFF_FOOT * cliffs);
    Plane fading =
        plan_eased(cells, OPERATION_BELOW, above, CLIFF_FADE * cliffs, CLIFF_FADE * cliffs);
    plan_change(cells, change, OPERATION_MULTIPLY, plane_operand(fading));
    plan_change(cells, change, OPERATION_MULTIPLY, number_operand(cliffs));
    return change;
}

static void plan_coast(StepSite site, Operand weight) {
    Cells cells = site.cells;
    const Coast *coast = &site.step->coast;
    Plane above = field_plane(cells);
    plan_operation(cells, OPERATION_SUBTRACT, plane_operand(site.ground),
                   number_operand(cells.plan->world->sea_level), weight, above);
    Operand share = number_operand(coast->cliffs > 0);
    if (coast->beach > 0 && coast->cliffs > 0) {
        share = plane_operand(plan_eased(cells, OPERATION_ABOVE,
                                         plane_operand(plan_step_land(site)), 0, COAST_BLEND));
    }
    Plane change = plan_beach(cells, plane_operand(above), coast->beach);
    plan_mix(cells, change, plane_operand(plan_cliffs(cells, plane_operand(above), coast->cliffs)),
             share);
    if (is_drained(site.sweep->settings))
        plan_sparing_valleys(cells.plan, site.sweep->settings, cells.grid, change, cells.gradient);
    plan_change(cells, change, OPERATION_ADD, plane_operand(site.ground));
    plan_mix(cells, site.ground, plane_operand(change), weight);
}

const StepKind coast_step = {
    .row = {"coast", "Beaches and sea cliffs, made after erosion."},
    .type = STEP_COAST,
    .late_stage = STAGE_AFTER,
    .keys = KEY_GROUP(rows),
    .resolve = resolve,
    .bound = bound,
    .check = check_own_land,
    .planner = {.field = plan_step_weight, .act = plan_coast},
};
