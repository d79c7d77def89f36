/* A bed that is level across and keeps a grade, with cuttings and embankments. */
#include "plan/steps/fields.h"
#include "plan/steps/segments.h"
#include "recipe/steps/geometry.h"

// clang-format off
static const Parameter rows[] = {
    LINE_ROW,
    {KEY("width", "8", "Of the bed."), OF_STEP(outline.width), REAL("m", RATIOS(NULL, 0.01, 1e4, 2, 60))},
    {KEY("grade", "0.08", "The most that it rises in a meter."),
     OF_STEP(bed.grade), REAL("", LINEAR(NULL, 0, 0.5, 0, 0.3))},
    {KEY("bank-angle", "34", "Of its cuttings and embankments."),
     OF_STEP(bed.bank_angle), REAL("degrees", LINEAR(NULL, 20, 80, 20, 70))},
    SOFT_FEATHER_ROW,
};
// clang-format on

static void resolve(Step *step, const Section *section, const Settings *settings) {
    resolve_outline(step, section, &settings->world);
    step->needs_survey = true;
    step->bed.half_width = step->outline.width / 2;
}

static Interval bound(const Step *step, const World *world, Interval under) {
    (void)step;
    return interval_including(under, fmax(under.high, world->sea_level + CAUSEWAY));
}

static Operand plan_firm_pads(StepSite site) {
    const Settings *settings = site.sweep->settings;
    Operand pads = number_operand(0);
    Box extent = grid_box(site.cells.grid);
    for (const Step *pad = settings->steps; pad < settings->steps + settings->step_count; pad++) {
        if (!pad->firm || !boxes_meet(pad->support, extent)) continue;
        GridWindow window = window_over(site.cells.grid, pad->support);
        if (window_is_empty(window)) continue;
        if (!pads.varies) {
            pads = plane_operand(field_plane(site.cells));
            plan_fill(site.cells, pads.plane, number_operand(0));
        }
        StepSite there = {site.cells, .step = pad};
        there.cells.grid = grid_within(site.cells.grid, window);
        size_t mark = plan_mark(site.cells.plan);
        Plane weight = field_plane(there.cells);
        plan_step_outline(there, weight);
        plan_change(there.cells, plane_at(pads.plane, window.x, window.y), OPERATION_MAX,
                    plane_operand(weight));
        plan_release(site.cells.plan, mark);
    }
    return pads;
}

static void plan_building(StepSite site, Operand weight) {
    (void)weight;
    const Bed *bed = &site.step->bed;
    Plan *plan = site.cells.plan;
    BedRates rates = bed_rates(bed);
    Variant variant = {.flags = field_flags(plan, site.cells.grid, false, site.cells.gradient) &
                                ~FIELD_WRAPPED};
    Operand pads = plan_firm_pads(site);
    Strips strips = plan_strips(plan, site.cells.grid, &bed->line, (SegmentUse){.bed = bed});
    for (Strip strip; next_strip(&strips, &strip);) {
        if (strip.empty) continue;
        Operand spared = {plane_at(pads.plane, strip.x, 0), .varies = pads.varies};
        plan_road_pass(plan, variant, strip.width, site.cells.grid.height,
                       (RoadPass){strip.segments, rates.half_width, rates.bank, rates.per_fade,
                                  rates.near, rates.far, rates.loss, spared,
                                  plane_at(site.ground, strip.x, 0)});
    }
}

const StepKind road_step = {
    .row = {"road", "A bed that is level across and keeps a grade, with cuttings and embankments."},
    .type = STEP_ROAD,
    .late_stage = STAGE_ROADS,
    .keys = KEY_GROUP(rows),
    .resolve = resolve,
    .bound = bound,
    .check = check_line,
    .planner = {.field = plan_step_outline, .act = plan_building, .weightless = true},
};
