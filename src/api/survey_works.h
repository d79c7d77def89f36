/* Finds the levels of pads and the beds of roads, from the ground that they are built on. */
#ifndef API_SURVEY_WORKS_H
#define API_SURVEY_WORKS_H

#include "api/context.h"
#include "recipe/section.h"

/* `steps` are those of the settings. */
rw_status survey_pads(rw_context *context, const Settings *settings, Step *steps, rw_error *error);

/* Cuts all roads into stations, which `points` has room for. The steps keep them. */
void place_stations(const Settings *settings, Step *steps, rw_point *points);

/* The ground under those, once the pads are known. */
rw_status survey_stations(rw_context *context, const Settings *settings, const rw_point *points,
                          size_t count, float *grounds, rw_error *error);

/* Gives each station a level, which the steps keep. It refuses a road that cannot join its pads. */
rw_status level_roads(const Section *sections, const Settings *settings, Step *steps,
                      const float *grounds, float *levels, rw_error *error);

#endif
