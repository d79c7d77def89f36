/* A ground cover, painted over the materials before it. */
#include "base/error.h"
#include "plan/steps/fields.h"
#include "recipe/steps/kind.h"
#include "recipe/values/formula.h"

static bool has_color(const Step *step) {
    return step->finish.own_color;
}

static bool lacks_color(const Step *step) {
    return !step->finish.own_color;
}

// clang-format off
static const Parameter rows[] = {
    {KEY("where", "1", "How much of the materials before it this one covers, as a formula; it is "
                       "held from 0 to 1. The first material lies everywhere."),
     TEXT(read_formula), .allows_auto = true},
    {KEY("color", "auto", "Its color; by default the one that the ramp has for what it is like."),
     OF_STEP(finish.color), .allows_auto = true,
     INTEGER("", BYTE("RED"), BYTE("GREEN"), BYTE("BLUE"))},
    {KEY("like", "soil", "The part of the ramp's scenery whose colors it takes."),
     OF_STEP(finish.like), .step_uses = lacks_color,
     CHOICE("soil", "woods", "rock", "scree", "stream", "snow")},
    {KEY("mottle", "0.15", "How much lighter and darker patches vary its color."),
     OF_STEP(finish.mottle), .step_uses = has_color, REAL("", WHOLE(0, 1))},
    {KEY("opacity", "1", "How well its color hides those under it. No weight depends on this."),
     OF_STEP(finish.opacity), REAL("", WHOLE(0, 1))},
};
// clang-format on

static void resolve(Step *step, const Section *section, const Settings *settings) {
    step->finish.own_color = !is_auto(section, "color");
    step->material = settings->material_count;
    if (step->ready < STAGE_COVER) step->ready = STAGE_COVER;
}

static rw_status check(const Step *step, const World *world, rw_error *error) {
    (void)world;
    if (step->material == RW_MAX_MATERIALS)
        return fail(error, RW_INVALID, "a recipe may have at most %d materials", RW_MAX_MATERIALS);
    if (step->material > 0 || lies_everywhere(step)) return RW_OK;
    return fail(error, RW_INVALID,
                "the first material lies everywhere, under the others, so it takes no where; add "
                "one without where before it");
}

static void plan_cover(StepSite site, Plane result) {
    if (!lies_everywhere(site.step)) plan_step_where(site, result);
}

const StepKind material_step = {
    .row = {"material", "A ground cover, painted over the materials before it."},
    .type = STEP_MATERIAL,
    .keys = KEY_GROUP(rows),
    .resolve = resolve,
    .check = check,
    .planner = {.field = plan_cover},
};
