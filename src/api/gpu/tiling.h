/* A region on the GPU: whether it is worth going there, and in tiles of what size. */
#ifndef API_GPU_TILING_H
#define API_GPU_TILING_H

#include "api/tiles.h"

/* Whether the context would give these tiles to its GPU. */
bool suits_gpu(const rw_context *context, const Tiles *tiles);

/* Renders there, and sets `status`. False leaves it all to the CPU: the tiles do not suit the GPU,
   or that has failed under RW_BACKEND_AUTO. */
bool render_on_gpu(rw_context *context, Tiles tiles, rw_status *status, rw_error *error);

/* The job of tiles_job, in tiles for the context's GPU. */
Job gpu_tiles_job(const rw_context *context, Tiles *tiles);

#endif
