/* Refuses settings that are each allowed but together lie past what the arithmetic can do. */
#ifndef RECIPE_LIMITS_H
#define RECIPE_LIMITS_H

#include "model/settings.h"

rw_status check_limits(const Settings *settings, rw_error *error);
rw_status check_land(const World *world, const Land *land, rw_error *error);

/* Refuses `source = file` without an input. */
rw_status check_input(const Land *land, rw_error *error);

/* Whether a point this many meters from the world's origin, along one axis, can be placed. */
rw_status check_reach(const Settings *settings, double meters, rw_error *error);

rw_status check_region(const Settings *settings, rw_region region, rw_error *error);

#endif
