/* A river where the designer draws it. src/water/drawn/ gives it to the drainage. */
#include "plan/steps/fields.h"
#include "recipe/steps/water/drawn.h"

// clang-format off
static const Parameter rows[] = {
    LINE_ROW,
    {KEY("width", "10", "Its least width; it grows wider with the land that it drains."),
     OF_STEP(outline.width), REAL("m", RATIOS(NULL, 0.01, 1e5, 2, 200))},
    {KEY("level", "auto", "Height of the water at its source; by default it follows the land."),
     OF_STEP(level), .allows_auto = true, REAL("m", ALTITUDE(NULL))},
    SOFT_FEATHER_ROW,
};
// clang-format on

const StepKind river_step = {
    .row = {"river", "A river along a line, from its higher end on to the sea."},
    .type = STEP_RIVER,
    .keys = KEY_GROUP(rows),
    .resolve = resolve_drawn_water,
    .bound = bound_drawn_water,
    .check = check_line,
    .planner = {.field = plan_step_outline},
};
