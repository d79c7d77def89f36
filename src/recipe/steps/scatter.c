/* Points for trees and rocks. The step's field is their density. */
#include "base/error.h"
#include "base/hash.h"
#include "plan/steps/fields.h"
#include "recipe/steps/geometry.h"
#include "recipe/values/formula.h"

/* Of a seamless period, so that no point competes with a copy of itself. */
enum { LEAST_CELLS = 3 };

static const char *advise_sizes(const double *numbers) {
    return numbers[0] <= numbers[1] ? NULL : "a MIN that is not above the MAX";
}

// clang-format off
#define SIZE(name) RATIOS(name, 1e-3, 1e4, 0.1, 10)
static const Parameter rows[] = {
    {KEY("where", "1", "The share of places that get a point, as a formula; it is held from 0 to 1."),
     TEXT(read_formula), .allows_auto = true},
    {KEY("distance", "10", "The least between two points."),
     OF_STEP(scatter.distance), REAL("m", RATIOS(NULL, 0.05, 1e5, 2, 500))},
    {KEY("size", "0.8,1.2", "Each point gets a size between these."),
     OF_STEP(scatter.size), .advise = advise_sizes, REAL("", SIZE("MIN"), SIZE("MAX"))},
    {KEY("in-water", "false", "Whether points may stand under water, on its bed."),
     OF_STEP(scatter.in_water), BOOLEAN},
    {KEY("on-roads", "false", "Whether points may stand on roads."),
     OF_STEP(scatter.on_roads), BOOLEAN},
    {KEY("color", "24,52,28", "Of its dots in the viewer."),
     OF_STEP(scatter.color), INTEGER("", BYTE("RED"), BYTE("GREEN"), BYTE("BLUE"))},
    FORM_ROWS,
    ROTATION_ROW("Turns a rectangle clockwise about its center."),
    SOFT_FEATHER_ROW,
    ROUGHEN_ROW,
    SEED_ROW,
};
// clang-format on

static void resolve(Step *step, const Section *section, const Settings *settings) {
    const World *world = &settings->world;
    resolve_outline(step, section, world);
    if (step->ready < STAGE_COVER) step->ready = STAGE_COVER;
    Scatter *scatter = &step->scatter;
    const uint32_t seeds[] = {world->seed, step->seed};
    scatter->salt = hash_bytes(seeds, sizeof seeds, step->name);
    scatter->gap = (int64_t)ceil(scatter->distance * MILLIMETERS);
    for (int axis = 0; axis < 2; axis++) scatter->axes[axis] = dart_axis(world, axis, scatter->gap);
}

static rw_status check(const Step *step, const World *world, rw_error *error) {
    const DartAxis *axes = step->scatter.axes;
    if (step->ready > STAGE_COVER) {
        return fail(error, RW_INVALID,
                    "where reads a look_ name, itself or through a step, and those change with "
                    "size; use slope, height, flow or a noise step");
    }
    if (world->seamless && (axes[0].count < LEAST_CELLS || axes[1].count < LEAST_CELLS)) {
        return fail(error, RW_INVALID,
                    "with seamless, distance may be at most a third of the image's shorter side");
    }
    return check_any_outline(step, world, error);
}

static void plan_density(StepSite site, Plane result) {
    plan_step_where(site, result);
    plan_within_outline(site, result);
}

const StepKind scatter_step = {
    .row = {"scatter", "Points for trees and rocks, no closer than a distance."},
    .type = STEP_SCATTER,
    .keys = KEY_GROUP(rows),
    .resolve = resolve,
    .check = check,
    .planner = {.field = plan_density},
};
