/* The job that renders a batch of tiles into a buffer on the device. Each job that starts posts one
   result, and the next must wait until the window has emptied the buffer. */
#ifndef VIEW_WORK_TILER_H
#define VIEW_WORK_TILER_H

#include "view/model/outlook.h"
#include "view/work/props.h"
#include "view/work/worker.h"

/* Each order has a bay in the buffer, with room for these planes at four bytes a sample. Their rows
   have no gaps. shaders/view/unload.comp reads them. */
enum { PLANE_HEIGHTS, PLANE_COLORS, PLANE_NORMALS, PLANE_DEPTHS, PLANE_VALUES, PLANE_COUNT };
enum {
    PLANE_WORDS = (2 * TILE_CELLS + 1) * (2 * TILE_CELLS + 1),
    BAY_WORDS = PLANE_COUNT * PLANE_WORDS
};

typedef struct TileLook {
    rw_layer layer;
    rw_layer quantity; /* that the legend shows; RW_LAYER_COUNT for none */
    bool scenic;       /* the colors are the ground's own, and not a scale to be read */
    bool airless;      /* scenic, but with no sky, haze or water */
} TileLook;

TileLook tile_look(const rw_recipe *recipe, rw_layer layer);

/* A copy of the recipe without the light that the 3D view brings itself. */
rw_recipe *tile_recipe(const rw_recipe *recipe, TileLook look);

typedef struct TileRequest {
    TileGrid grid;
    TileLook look;
    TileOrders orders;
    bool first; /* of its terrain, so it is the draft that replaces all tiles */
    bool sketch;
    bool urgent; /* nothing of its terrain has been shown, so it is not given up at once */
} TileRequest;

typedef struct TileBatch {
    WorkerResult result;
    TileRequest request;            /* with only the orders that there was time for */
    TileProps props[MAX_ORDERS][4]; /* of each order's tiles, by row and column */
    bool too_fine;      /* the recipe cannot be sampled at the spacing of the next order */
    uint64_t generated; /* samples */
    double root_seconds;
    WorkerReport report;
} TileBatch;

/* `bays` must stay at its address, and be a buffer by the first job. */
BackgroundWorker *tiler_start(rw_context_options options, VkBuffer *bays);
void tiler_submit(BackgroundWorker *worker, uint64_t ticket, const rw_recipe *recipe,
                  const TileRequest *request);

#endif
