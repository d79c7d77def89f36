#include "plan/steps/fields.h"

#include "plan/land/heights.h"
#include "plan/steps/coats.h"
#include "plan/steps/formula.h"
#include "plan/steps/segments.h"

/* A material counts by what the materials so far have left of it. */
static Operand field_of(StepSite site, size_t index) {
    const Step *steps = site.sweep->settings->steps;
    GridWindow window = site.window;
    if (steps[index].type != STEP_MATERIAL)
        return sweep_field(site.sweep, index, window.x, window.y);
    Coats coats = swept_coats(site.sweep, index, (size_t)(site.step - steps), window.x, window.y);
    return plane_operand(plan_shares(site.cells.plan, window.width, window.height, &coats,
                                     (Shares){steps[index].material, 0}));
}

static Operand operand_of(StepSite site, int32_t index) {
    const Formula *formula = &site.step->formula;
    switch (formula->terms[index].kind) {
    case TERM_STEP: return field_of(site, (size_t)formula->steps[index]);
    case TERM_HEIGHT: return plane_operand(site.ground);
    case TERM_MEASURE: {
        Operand measure = site.sweep->measures[formula->terms[index].name];
        measure.plane = plane_at(measure.plane, site.window.x, site.window.y);
        return measure;
    }
    default: return number_operand(formula->terms[index].number);
    }
}

static void plan_terms(StepSite site, bool saturated, Plane result) {
    Operand values[MAX_FORMULA_TERMS];
    for (int32_t index = 0; index < site.step->formula.count; index++)
        values[index] = operand_of(site, index);
    plan_formula(site.cells, &site.step->formula, values, saturated, result);
}

void plan_step_formula(StepSite site, Plane result) {
    plan_terms(site, false, result);
}

void plan_step_where(StepSite site, Plane result) {
    if (site.step->formula.count > 0) {
        plan_terms(site, true, result);
    } else {
        plan_fill(site.cells, result, number_operand(1));
    }
}

void plan_step_outline(StepSite site, Plane result) {
    const Outline *outline = &site.step->outline;
    Plan *plan = site.cells.plan;
    Grid grid = site.cells.grid;
    Warp warp = outline->roughen > 0 ? plan_warp(plan, &outline->rough, grid, site.cells.gradient)
                                     : (Warp){.present = false};
    int flags = field_flags(plan, grid, warp.present, site.cells.gradient) & ~FIELD_WRAPPED;
    Variant variant = {.flags = flags | (outline->closed ? OUTLINE_CLOSED : 0)};
    OutlineRates rates = outline_rates(outline);
    Strips strips = plan_strips(plan, grid, &outline->line,
                                (SegmentUse){outline->roughen, outline->closed, NULL});
    for (Strip strip; next_strip(&strips, &strip);) {
        plan_outline_pass(plan, variant, strip.width, grid.height,
                          (OutlinePass){.segments = strip.segments,
                                        .warp = plane_at(warp.plane, strip.x, 0),
                                        .roughen = rates.roughen,
                                        .per_scale = rates.per_scale,
                                        .radius = rates.radius,
                                        .per_feather = rates.per_feather,
                                        .farthest = rates.farthest,
                                        .result = plane_at(result, strip.x, 0)});
    }
}

void plan_within_outline(StepSite site, Plane plane) {
    if (!has_outline(&site.step->outline)) return;
    Plane weight = field_plane(site.cells);
    plan_step_outline(site, weight);
    plan_change(site.cells, plane, OPERATION_MULTIPLY, plane_operand(weight));
}

void plan_step_weight(StepSite site, Plane result) {
    plan_step_where(site, result);
    plan_within_outline(site, result);
}

Plane plan_step_land(StepSite site) {
    Plan *plan = site.cells.plan;
    const Land *land = &site.step->land;
    Grid grid = site.cells.grid;
    Warp warp = plan_warp(plan, land, grid, site.cells.gradient);
    return plan_heights(plan, land, grid, warp, site.cells.gradient, NULL);
}

void plan_step_picture(StepSite site, Plane result) {
    plan_operation(site.cells, OPERATION_CLAMP, plane_operand(plan_step_land(site)),
                   number_operand(0), number_operand(1), result);
    plan_within_outline(site, result);
}
