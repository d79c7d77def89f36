/* The calls that render regions, directly or through a kept surface. */
#ifndef API_RENDER_H
#define API_RENDER_H

#include "api/tiles.h"

/* Renders with whichever back end suits, or with none but the host's. They check nothing. */
rw_status run_tiles(rw_context *context, Tiles tiles, rw_error *error);
rw_status run_tiles_on_host(rw_context *context, Tiles *tiles, rw_error *error);

/* Copies the outputs with their row_bytes filled in. */
rw_status check_outputs(const Tiles *tiles, rw_output checked[RW_MAX_OUTPUTS], rw_error *error);

rw_status check_shape(const rw_surface *surface, const rw_recipe *recipe, rw_error *error);

/* A surface that is yet to be filled, by the tiles that follow. Its values may be left out. */
rw_status allocate_surface(const rw_recipe *recipe, const Settings *settings, rw_region region,
                           bool with_values, rw_surface **allocated, rw_error *error);
Tiles keeping_tiles(const Settings *settings, rw_surface *surface);

#endif
