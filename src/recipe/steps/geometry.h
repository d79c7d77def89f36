/* The keys that give a step its outline. A step has one form, so the later of two wins. */
#ifndef RECIPE_STEPS_GEOMETRY_H
#define RECIPE_STEPS_GEOMETRY_H

#include "recipe/steps/kind.h"
#include "recipe/values/points.h"

// clang-format off
#define PLACE(name) LINEAR(name, -2e9, 2e9, -20000, 20000)
#define LENGTH(name) RATIOS(name, 1e-3, 1e9, 1, 20000)
#define MARGIN LINEAR(NULL, 0, 1e7, 0, 4000)
#define FORM .is_form = true, .optional = true, .allows_auto = true

#define RECTANGLE_ROW(words) \
    {KEY("rectangle", "none", words), OF_STEP(outline.rectangle), FORM, \
     REAL("m", PLACE("X"), PLACE("Y"), LENGTH("WIDTH"), LENGTH("HEIGHT"))}
#define ROTATION_ROW(words) \
    {KEY("rotation", "0", words), OF_STEP(outline.rotation), \
     REAL("degrees", LINEAR(NULL, -360, 360, -180, 180))}
#define LINE_ROW \
    {KEY("line", "none", "A smooth curve through the points X,Y X,Y ..."), TEXT(read_line), FORM}
#define AREA_ROWS \
    {KEY("circle", "none", "A disk."), OF_STEP(outline.circle), FORM, \
     REAL("m", PLACE("X"), PLACE("Y"), LENGTH("RADIUS"))}, \
    RECTANGLE_ROW("A rectangle, from its northwest corner."), \
    {KEY("polygon", "none", "The corners X,Y X,Y X,Y ..., in order."), TEXT(read_polygon), FORM}
#define FORM_ROWS \
    AREA_ROWS, \
    LINE_ROW, \
    {KEY("width", "0", "Of a line."), OF_STEP(outline.width), .step_uses = is_line, \
     .advise = advise_interval, REAL("m", MARGIN)}
#define FEATHER_ROW(standard, words) \
    {KEY("feather", standard, "Distance outside the edge over which the weight falls to 0" words), \
     OF_STEP(outline.feather), .allows_auto = sizeof(standard) > sizeof "0", \
     .advise = advise_interval, REAL("m", MARGIN)}
#define SOFT_FEATHER_ROW FEATHER_ROW("auto", "; by default a quarter of the step's breadth.")
#define ROUGHEN_ROW \
    {KEY("roughen", "0", "How far noise may move the edge."), OF_STEP(outline.roughen), \
     .advise = advise_interval, REAL("m", MARGIN)}
// clang-format on

bool is_line(const Step *step);

/* Works out the outline, and narrows the step's support to it. */
void resolve_outline(Step *step, const Section *section, const World *world);

/* The box of the geometry before it is turned, as X, Y, width and height. */
void outline_frame(const Outline *outline, double frame[4]);

/* The first allows a step to have none, and the last is for one whose only form is a line. */
rw_status check_any_outline(const Step *step, const World *world, rw_error *error);
rw_status check_outline(const Step *step, const World *world, rw_error *error);
rw_status check_line(const Step *step, const World *world, rw_error *error);

#endif
