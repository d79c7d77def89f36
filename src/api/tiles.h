/* A region of samples as a job: its tiles, and the plan of each. */
#ifndef API_TILES_H
#define API_TILES_H

#include "api/context.h"
#include "plan/erosion/held.h"

/* The ground of a region with room for MAX_SHADE_HALO samples around it. Of those it holds as many
   as shading reaches, which is why `shade-reach` is part of the shape. */
struct rw_surface {
    uint64_t shape;
    rw_region region;
    size_t stride, depth; /* floats from row to row, and from channel to channel */
    int32_t channels;     /* the height, and then the traces */
    Store *store;         /* on a GPU, which then holds the values in their place */
    float values[];
};

/* The index into `values` of a sample's height. */
size_t surface_index(const rw_surface *surface, int64_t column, int64_t row);

/* What to compute over a region: outputs, from fresh ground or from a `kept` surface; or else the
   ground alone, into `keep`. */
typedef struct Tiles {
    const Settings *settings;
    rw_region region;
    const rw_output *outputs; /* their row_bytes are not 0 */
    size_t output_count;
    const rw_surface *kept;
    rw_surface *keep;
    bool stored;                     /* it all stays on the GPU: in the store of `keep`, or */
    const StorePlace *places;        /* at a place for each output, which then has no `samples` */
    uint32_t width, height, columns; /* of the tiles; set by tiles_job */
    Settings own;                    /* likewise: the settings, with the context's atlas */
} Tiles;

/* Whether each tile has a halo of ground to erode, which only large ones repay. */
static inline bool tiles_erode(const Tiles *tiles) {
    return is_eroded(tiles->settings) && !tiles->kept && !holds_finest_level(tiles->settings);
}

/* The job refers to `tiles`, and they are of a size for the CPU or the reference. */
Job tiles_job(const rw_context *context, Tiles *tiles);

rw_region tile_region(const Tiles *tiles, size_t tile);

/* Plans any part of the region, as the job does each tile. */
void plan_rectangle(Plan *plan, const Tiles *tiles, rw_region tile);

/* Where an output holds the first sample of a tile. */
void *tile_samples(const Tiles *tiles, rw_region tile, const rw_output *output);

/* Samples a side of an eroded tile. */
uint32_t eroded_tile_side(const Settings *settings, bool for_gpu);

/* The most samples a side of a tile that measures allow; infinite if they ask for no limit. */
double measured_tile_side(const Settings *settings);

/* Estimated seconds on one CPU thread for the height of one sample. */
double sample_work(const Settings *settings);

#endif
