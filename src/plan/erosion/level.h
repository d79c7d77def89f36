/* Plans the pyramid of erosion levels under some cells of the finest one. */
#ifndef PLAN_EROSION_LEVEL_H
#define PLAN_EROSION_LEVEL_H

#include "plan/erosion/held.h"

/* A cell reads its parent's cubic neighborhood, moved by less than one cell. */
enum { PARENT_BEFORE = 2, PARENT_AFTER = 3 };

/* `lines` come in as the cells wanted along x and y, and go out as those that the planes of the
   result hold, which include them. It starts from the level that is held, if there is one. */
ErodedLevel plan_erosion_levels(Plan *plan, const Settings *settings, CellLine lines[2]);

/* Gives the channels of a GroundBlock at just those cells of any level. */
void plan_kept_level(Plan *plan, const Settings *settings, int32_t index, const CellLine lines[2],
                     Plane planes[KEPT_CHANNELS]);

/* The cells along each side that its steps use up. */
int32_t kept_level_halo(const Settings *settings, int32_t index);

/* The hash of all that its cells follow from. */
uint64_t level_identity(const Settings *settings, int32_t index);

/* Reserves `count` tables for each axis, with room for `size` entries each. */
AxisTables plan_axis_tables(Plan *plan, int32_t count, int32_t size);

#endif
