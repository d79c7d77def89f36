/* The eroded ground that renders and queries read, which they hold before their own job is made. */
#ifndef API_CACHE_DEMAND_H
#define API_CACHE_DEMAND_H

#include "api/cache/ground.h"
#include "api/tiles.h"

/* As hold_ground. The tiles get settings of their own, so they may not be moved afterward. */
rw_status hold_tiles(rw_context *context, Tiles *tiles, HeldGround *held, rw_error *error);

/* Meters around a position in which formulas measure the ground. */
double measuring_reach(const Settings *settings);

#endif
