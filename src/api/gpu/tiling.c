#include "api/gpu/tiling.h"

#include "api/cache/demand.h"
#include "api/gpu/tasks.h"
#include "base/integers.h"
#include "model/erosion/cost.h"
#include "model/steps/measure.h"
#include "plan/look/shade.h"

#include <math.h>

/* What a modest card is taken to do. None of these has been measured. */
#define GPU_CALL_SECONDS 0.5e-3  /* to record, submit and wait, however little is asked */
#define GPU_EROSION_SECONDS 5e-3 /* for the hundreds of dispatches of a pyramid, however small */
#define GPU_THREADS 100.0        /* of the CPU, to compute as fast */
#define BUS_BYTES_A_SECOND 6e9   /* to the caller's memory, or from it */

/* Seconds on one CPU thread for a sample's layers, besides its height. */
#define LAYER_SECONDS 2e-9
#define COVER_SECONDS 20e-9

enum {
    WIDEST_TILE = 4096,
    MOST_TILE_SAMPLES = 1 << 23,
    FEWEST_TILE_SAMPLES = 1 << 20,  /* enough work between barriers to fill a large card */
    SOFTWARE_TILE_SAMPLES = 1 << 19 /* such a driver gains nothing from more */
};

/* Fewer of erosion's finest cells than this are mostly halo, unless their neighbors are cached. */
enum { SMALL_CALL_CELLS = 384 * 384 };

/* About how many planes a tile takes; the pyramid's are of its finest cells, and are free again
   before the covers need theirs. A tile that takes more is run in bands. */
enum {
    LAND_PLANES = 4,
    EROSION_PLANES = 4,
    STEP_PLANES = 10,
    PYRAMID_PLANES = 28,
    COVER_PLANES = 27
};

static double output_bytes(const Tiles *tiles) {
    size_t bytes = tiles->keep ? (size_t)tiles->keep->channels * sizeof(float) : 0;
    for (size_t i = 0; i < tiles->output_count; i++)
        bytes += rw_sample_bytes(tiles->outputs[i].layer, tiles->outputs[i].encoding);
    return (double)bytes;
}

static bool has_covers(const Tiles *tiles) {
    ShadeNeeds needs = shade_needs(tiles->settings, tiles->outputs, tiles->output_count);
    return needs.habitat || needs.coats;
}

/* Samples cross the bus if the GPU computes them for the host, or the CPU for a store. */
static bool is_faster_on_gpu(const rw_context *context, const Tiles *tiles) {
    double samples = (double)tiles->region.width * tiles->region.height;
    double work = samples * ((tiles->kept ? 0 : sample_work(tiles->settings)) +
                             LAYER_SECONDS * (double)tiles->output_count +
                             (has_covers(tiles) ? COVER_SECONDS : 0));
    double crossing = samples * output_bytes(tiles) / BUS_BYTES_A_SECOND;
    double on_cpu = work / context->options.threads;
    double on_gpu =
        work / GPU_THREADS + (tiles_erode(tiles) ? GPU_EROSION_SECONDS : GPU_CALL_SECONDS);
    if (tiles->kept) on_gpu += samples * 4 * tiles->kept->channels / BUS_BYTES_A_SECOND;
    return tiles->stored ? on_gpu < on_cpu + crossing : on_gpu + crossing < on_cpu;
}

bool suits_gpu(const rw_context *context, const Tiles *tiles) {
    if (context->info.backend != RW_BACKEND_VULKAN) return false;
    return context->options.backend == RW_BACKEND_VULKAN || (tiles->kept && tiles->kept->store) ||
           is_faster_on_gpu(context, tiles);
}

static double planes_of(const Tiles *tiles) {
    const Settings *settings = tiles->settings;
    double stride = tiles_erode(tiles) ? fmin(sample_stride(settings), 1) : 0;
    return LAND_PLANES + (is_eroded(settings) ? EROSION_PLANES : 0) +
           (settings->step_count > 0 ? STEP_PLANES : 0) +
           fmax(PYRAMID_PLANES * stride * stride, has_covers(tiles) ? COVER_PLANES : 0);
}

/* A tile fills the arena at most, and the results of the crew's tiles take as much again. One that
   erodes is as large as can be, since each has a halo and a pyramid of dispatches. */
static double tile_sample_count(const Accelerator *gpu, const Tiles *tiles) {
    GpuInfo info = gpu_describe(gpu->device);
    double results = ceil(output_bytes(tiles) / 4);
    double words = fmax(planes_of(tiles) + results, results * gpu->crew.size);
    double most = fmin((double)info.arena_words / words, MOST_TILE_SAMPLES);
    if (tiles_erode(tiles)) return most;
    if (!info.device.hardware) return fmin(most, SOFTWARE_TILE_SAMPLES);
    double shared = (double)tiles->region.width * tiles->region.height / gpu->crew.size;
    return fmin(most, fmax(shared, FEWEST_TILE_SAMPLES));
}

static double longest_side(const Accelerator *gpu, const Tiles *tiles) {
    const Settings *settings = tiles->settings;
    double side = fmin(WIDEST_TILE, gpu->roominess * measured_tile_side(settings));
    if (!tiles_erode(tiles)) return side;
    return fmin(side, fmax(eroded_tile_side(settings, true), erosion_tile_samples(settings, true)));
}

Job gpu_tiles_job(const rw_context *context, Tiles *tiles) {
    Job job = tiles_job(context, tiles);
    double samples = tile_sample_count(context->gpu, tiles);
    double side = longest_side(context->gpu, tiles);
    uint32_t columns = pieces_over(tiles->region.width, (uint32_t)side);
    tiles->width = pieces_over(pieces_over(tiles->region.width, columns), MAX_LANES) * MAX_LANES;
    tiles->columns = pieces_over(tiles->region.width, tiles->width);
    double height = fmax(fmin(side, samples / tiles->width), 1);
    uint32_t rows = pieces_over(tiles->region.height, (uint32_t)height);
    tiles->height = pieces_over(tiles->region.height, rows);
    job.tile_count = (size_t)tiles->columns * pieces_over(tiles->region.height, tiles->height);
    return job;
}

static uint32_t count_rows(const Job *job, size_t tile) {
    return tile_region(job->subject, tile).height;
}

static void plan_rows(const Job *job, size_t tile, uint32_t first, uint32_t count, Plan *plan) {
    rw_region band = tile_region(job->subject, tile);
    band.y += (int32_t)first;
    band.height = count;
    plan_rectangle(plan, job->subject, band);
}

/* The cache of eroded ground is in host memory, so the GPU fills it only where it reads back
   anyway. Otherwise the CPU does so for a small call, and the tiles of a large one erode for
   themselves. */
static rw_status hold_for_gpu(rw_context *context, Tiles *tiles, HeldGround *held,
                              rw_error *error) {
    *held = (HeldGround){0};
    context_choose_gpu(context, true);
    if (!tiles->stored || !is_eroded(tiles->settings))
        return hold_tiles(context, tiles, held, error);
    double stride = sample_stride(tiles->settings);
    if (stride * stride * tiles->region.width * tiles->region.height > SMALL_CALL_CELLS)
        return RW_OK;
    context->run_on_gpu = NULL;
    rw_status status = hold_tiles(context, tiles, held, error);
    context_choose_gpu(context, true);
    return status;
}

bool render_on_gpu(rw_context *context, Tiles tiles, rw_status *status, rw_error *error) {
    if (!suits_gpu(context, &tiles)) return false;
    rw_error cause;
    HeldGround held;
    *status = hold_for_gpu(context, &tiles, &held, &cause);
    if (*status == RW_OK && context_uses_gpu(context)) {
        Job job = gpu_tiles_job(context, &tiles);
        *status = run_gpu_task(
            context, (GpuTask){&job, .count_rows = count_rows, .plan_rows = plan_rows}, &cause);
    }
    release_ground(&held);
    bool settled = context_uses_gpu(context);
    context_choose_gpu(context, false);
    if (settled && *status != RW_OK && error) *error = cause;
    return settled;
}
