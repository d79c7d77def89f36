/* Plans what drainage does to the levels of erosion and to the finished ground. Whatever provinces
   that needs are solved meanwhile, on the planning thread. */
#ifndef PLAN_WATER_WATER_H
#define PLAN_WATER_WATER_H

#include "model/water/rates.h"
#include "plan/erosion/cells.h"
#include "plan/grid.h"
#include "plan/traces.h"

/* Puts the solved ground into the coarsest level, just refined, whose planes hold those cells. */
void plan_seeding(Plan *plan, const Settings *settings, const CellLine lines[2], ErodedLevel level);

/* The valley floors under a finer level. */
typedef struct Guide {
    bool present;
    MarkTables marks;
    int32_t width, height;
    float sea, silt;
} Guide;

Guide plan_guide(Plan *plan, const Settings *settings, int32_t level, const CellLine lines[2]);

/* Sets the level back to them, but for `margin` cells along each side. With none used up yet, it
   also keeps streams from cutting them. */
void plan_guiding(Plan *plan, Guide guide, ErodedLevel level, int32_t margin);

/* Carves rivers and lakes into the ground, in place. `gradient` and `traces` say what it holds. */
void plan_carving(Plan *plan, const Settings *settings, Grid grid, Ground ground, bool gradient,
                  bool traces);

/* Fades a coast's change of the ground to 0 toward rivers and lakes, in place. Their beds are cut
   afterward at the levels that they had before, and would otherwise be trenches. */
void plan_sparing_valleys(Plan *plan, const Settings *settings, Grid grid, Plane change,
                          bool gradient);

/* Stores the depth of the sea, and with `fresh` that of rivers and lakes, from the traces. */
void plan_water_depth(Plan *plan, int32_t width, int32_t height, Ground ground, bool fresh,
                      Plane result);

#endif
