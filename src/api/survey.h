/* Measures the ground for what follows it: `fit`, `sea-share`, the levels of pads and the beds of
   roads. That is done once for a recipe and its clones, on the CPU, whose bits every back end
   shares. */
#ifndef API_SURVEY_H
#define API_SURVEY_H

#include "api/context.h"

/* Checks a recipe and gives its settings, with all that is measured. `context` may be NULL. */
rw_status surveyed_settings(rw_context *context, const rw_recipe *recipe, Settings *settings,
                            rw_error *error);

/* The same, and refuses a region that cannot be rendered. */
rw_status settings_for_region(rw_context *context, const rw_recipe *recipe, rw_region region,
                              Settings *settings, rw_error *error);

/* Whether they would measure nothing. */
bool is_surveyed(const rw_recipe *recipe);

#endif
