/* How much work erosion is. */
#ifndef MODEL_EROSION_COST_H
#define MODEL_EROSION_COST_H

#include "model/erosion/rates.h"
#include "model/settings.h"

ErosionAxis finest_axis(const Settings *settings, int axis);

/* The shorter side of a finest cell. */
double finest_cell_meters(const Settings *settings);

/* Positions `gap` finest cells apart need as many cells, over all levels, as if they were this far
   apart and no ground between them were skipped. It is at most `gap`. */
double erosion_stride(const Settings *settings, double gap);

/* The same for the image's samples. */
double sample_stride(const Settings *settings);

/* The finest level in which the image's samples skip no ground, or -1. */
int32_t finest_unbroken_level(const Settings *settings);

/* Cells of the finest level under the image. */
double erosion_cells(const Settings *settings);

/* Estimated seconds on one CPU thread for a sample. */
double erosion_work(const Settings *settings);

/* With the level whose cells are nearest to the spacing as its finest. */
Erosion erosion_at_spacing(Erosion erosion, double spacing);

/* Refuses erosion that would need absurdly many cells. */
rw_status check_erosion(const Settings *settings, rw_error *error);

#endif
