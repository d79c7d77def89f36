/* A landform, laid over the ground by a weight. */
#include "base/error.h"
#include "plan/steps/fields.h"
#include "recipe/limits.h"
#include "recipe/resolve.h"
#include "recipe/steps/geometry.h"
#include "recipe/steps/own_land.h"
#include "recipe/steps/preset.h"
#include "recipe/values/formula.h"

// clang-format off
static const Parameter rows[] = {
    {KEY("preset", "none", "A preset to take the keys from that are not set here."),
     TEXT(read_preset_name), .optional = true, .allows_auto = true, .shapes = never},
    {KEY("where", "1", "The weight, as a formula; it is held from 0 to 1."), TEXT(read_formula), .allows_auto = true},
    {KEY("blend", "replace",
      "How it meets the ground so far; with keep, only its erosion and colors apply."),
     OF_STEP(blend), CHOICE("replace", "add", "max", "min", "keep")},
    {KEY("stage", "before", "Whether it is laid before erosion, or after it and stays as it is."),
     OF_STEP(stage), CHOICE("before", "after")},
    FORM_ROWS,
    ROTATION_ROW("Turns the land, and a rectangle, clockwise about their center."),
    SOFT_FEATHER_ROW,
    ROUGHEN_ROW,
    SEED_ROW,
};
// clang-format on

static bool borrows(const Parameter *parameter) {
    static const char *const colors[] = {"ramp", "snow-line", "display-range", NULL};
    static const char *const worldwide[] = {"erosion-base", "sea-rise", "erosion-finest", NULL};
    const char *key = parameter->row.key;
    if (is_among(key, colors)) return true;
    if (parameter->field == NO_FIELD)
        return !same_name(parameter->row.stage, "World") && !same_name(key, "reading");
    return IS_PART(parameter, land) || (IS_PART(parameter, erosion) && !is_among(key, worldwide));
}

static Interval blended(int32_t blend, Interval under, Interval own) {
    switch (blend) {
    case BLEND_REPLACE: return interval_union(under, own);
    case BLEND_ADD: return interval_sum(under, interval_including(own, 0));
    case BLEND_MAX: return interval_including(under, fmax(own.high, under.high));
    case BLEND_MIN: return interval_including(under, fmin(own.low, under.low));
    default: return under;
    }
}

static bool sets_key_of(const Section *section, const char *stage) {
    for (size_t index = 0; index < section->count; index++) {
        if (same_name(section->entries[index].parameter->row.stage, stage)) return true;
    }
    return false;
}

static bool covers_other_colors(const Step *step, const Settings *settings) {
    for (const Step *other = settings->steps; other < settings->steps + settings->step_count;
         other++) {
        if (other->sets_look && boxes_meet(other->support, step->support)) return true;
    }
    return false;
}

static void resolve_colors(Step *step, const Section *section, const Settings *settings) {
    Look *look = &step->look;
    Interval shown = {settings->look.display_range[0], settings->look.display_range[1]};
    look->auto_display = is_auto(section, "display-range");
    look->auto_snow = is_auto(section, "snow-line");
    if (look->auto_display)
        put_interval(look->display_range, blended(step->blend, shown, step->land.facts.typical));
    if (section_entry_named(section, "ramp")) place_ramp(look, section);
    step->sets_look = sets_key_of(section, "Look") ||
                      (step->blend == BLEND_REPLACE && covers_other_colors(step, settings));
}

/* A plain stamp erodes as the ground that it stands on does. */
static void resolve_rates(Step *step, const Section *section, const Settings *settings) {
    Land *land = &step->land;
    bool differs = step->blend == BLEND_REPLACE || sets_key_of(section, "Erosion") ||
                   land->terraces > 0 || has_shelter(land);
    step->sets_erosion = differs && step->stage == STAGE_BEFORE && !box_is_empty(step->effect);
    step->sets_levels = !is_auto(section, "erosion-levels");
    double under = settings->land.facts.steepness, *own = &land->facts.steepness;
    if (step->blend == BLEND_KEEP) *own = under;
    if (step->blend != BLEND_REPLACE) *own = fmax(*own, under);
}

static void resolve(Step *step, const Section *section, const Settings *settings) {
    place_land_files(&step->land, section);
    resolve_outline(step, section, &settings->world);
    resolve_own_land(step, &settings->world);
    step->effect = step->support;
    resolve_colors(step, section, settings);
    resolve_rates(step, section, settings);
}

static Interval bound(const Step *step, const World *world, Interval under) {
    (void)world;
    if (box_is_empty(step->effect)) return under;
    return blended(step->blend, under, step->land.facts.bounds);
}

static rw_status check(const Step *step, const World *world, rw_error *error) {
    rw_status status = check_input(&step->land, error);
    return status == RW_OK ? check_own_land(step, world, error) : status;
}

static void plan_laying(StepSite site, Operand weight) {
    static const int operations[] = {
        [BLEND_ADD] = OPERATION_ADD, [BLEND_MAX] = OPERATION_MAX, [BLEND_MIN] = OPERATION_MIN};
    int32_t blend = site.step->blend;
    if (blend == BLEND_KEEP || !weight.varies) return;
    site.cells.plan->gate = (Gate){true, weight.plane, .shut = 0};
    Plane heights = plan_step_land(site);
    site.cells.plan->gate.present = false;
    if (blend != BLEND_REPLACE)
        plan_change(site.cells, heights, operations[blend], plane_operand(site.ground));
    plan_mix(site.cells, site.ground, plane_operand(heights), weight);
}

const StepKind land_step = {
    .row = {"land", "A landform over a region, or placed as a stamp."},
    .type = STEP_LAND,
    .keys = KEY_GROUP(rows),
    .borrows = borrows,
    .resolve = resolve,
    .bound = bound,
    .check = check,
    .planner = {.field = plan_step_weight, .act = plan_laying},
};
