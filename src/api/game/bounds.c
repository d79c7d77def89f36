/* The lowest and highest sample of a region, by branch and bound. A sparse render of a smooth
   source bounds each block of samples, and only blocks that might matter are rendered in full. */
#include "ridgewarp_game.h"

#include "api/portion.h"
#include "api/render.h"
#include "api/survey.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/integers.h"
#include "model/land/facts.h"
#include "model/land/sag.h"

#include <stdlib.h>

/* A region is taken in parts, and a part in blocks. Both share their edges with their neighbors. */
enum { PART_CELLS = 1024, BLOCK_CELLS = 64, PART_BLOCKS = PART_CELLS / BLOCK_CELLS };

/* Below this the sparse render saves too little. */
enum { LEAST_STRIDE = 4 };

/* In a region of so many blocks, bounds that are this share of its relief too wide still rule out
   most of them. */
enum { MANY_BLOCKS = 16 };
#define USEFUL_SAG 0.08

#define NO_HEIGHTS ((Interval){INFINITY, -INFINITY})

typedef struct BoundsSearch {
    rw_context *context;
    const Settings *settings;
    double tolerance;
    uint32_t stride;  /* of the sparse render, in samples; 0 for none */
    double sag;       /* of the source between its samples */
    double rounding;  /* by which one of those differs from the full render's */
    float *values;    /* room for any one render */
    Interval reached; /* some sample is at least this low, and some at least this high */
    Interval bounds;  /* of all samples so far */
} BoundsSearch;

static Interval hull(Interval a, Interval b) {
    return (Interval){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

/* Several running extremes, so that no comparison waits for the one before. */
static Interval extremes(const float *values, size_t width, size_t height, size_t stride) {
    enum { WAYS = 4 };
    float lows[WAYS], highs[WAYS];
    for (size_t way = 0; way < WAYS; way++) lows[way] = highs[way] = values[0];
    for (const float *row = values; height-- > 0; row += stride) {
        for (size_t x = 0; x < width; x += WAYS) {
#pragma GCC unroll 4
            for (size_t way = 0; way < WAYS; way++) {
                float value = row[x + WAYS <= width || x + way < width ? x + way : x];
                lows[way] = lows[way] < value ? lows[way] : value;
                highs[way] = highs[way] > value ? highs[way] : value;
            }
        }
    }
    Interval all = NO_HEIGHTS;
    for (size_t way = 0; way < WAYS; way++) all = hull(all, (Interval){lows[way], highs[way]});
    return all;
}

/* How many pieces of so many cells cover a row of samples. */
static uint32_t piece_count(uint32_t samples, uint32_t cells) {
    return samples < 2 ? 1 : (samples - 2) / cells + 1;
}

static rw_region piece_of(rw_region region, uint32_t cells, uint64_t index) {
    uint32_t columns = piece_count(region.width, cells);
    uint32_t left = (uint32_t)(index % columns) * cells, top = (uint32_t)(index / columns) * cells;
    return (rw_region){region.x + (int32_t)left, region.y + (int32_t)top,
                       at_most(region.width - left, cells + 1),
                       at_most(region.height - top, cells + 1)};
}

static uint64_t pieces_in(rw_region region, uint32_t cells) {
    return (uint64_t)piece_count(region.width, cells) * piece_count(region.height, cells);
}

static rw_status render_values(const BoundsSearch *search, const Settings *settings,
                               rw_region region, rw_error *error) {
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, search->values, region.width * sizeof(float)};
    return run_tiles(search->context, (Tiles){settings, region, &output, .output_count = 1}, error);
}

static rw_status search_fully(BoundsSearch *search, rw_region region, rw_error *error) {
    rw_status status = render_values(search, search->settings, region, error);
    if (status != RW_OK) return status;
    size_t count = (size_t)region.width * region.height;
    Interval exact = extremes(search->values, count, 1, count);
    search->reached = hull(search->reached, exact);
    search->bounds = hull(search->bounds, exact);
    return RW_OK;
}

/* ---- The sparse render ---- */

/* Enough to enclose a row of samples. The last may lie past it. */
static uint32_t sparse_count(uint32_t samples, uint32_t stride) {
    return (samples + stride - 2) / stride + 1;
}

static void choose_stride(BoundsSearch *search, rw_region region) {
    const Settings *settings = search->settings;
    const World *world = &settings->world;
    const Land *land = &settings->land;
    if (!has_known_sag(world, land) || is_eroded(settings) || has_shaping_steps(settings) ||
        has_fit(&settings->fit) || land->height == 0)
        return;
    double side = fmax(region.width, region.height) * world->spacing;
    double reach = fabs(world->origin[0]) + fabs(world->origin[1]) + 2 * side +
                   (fabs((double)region.x) + fabs((double)region.y) + BLOCK_CELLS) * world->spacing;
    double allowed = (search->tolerance - land->terraces) / fabs(land->height);
    if (pieces_in(region, BLOCK_CELLS) >= MANY_BLOCKS)
        allowed = fmax(allowed, USEFUL_SAG * fmin(side / land->scale, 1));
    for (uint32_t stride = LEAST_STRIDE; stride <= BLOCK_CELLS; stride *= 2) {
        double sag = source_sag(world, land, stride * world->spacing, reach);
        if (!(sag <= allowed)) return;
        search->stride = stride;
        search->sag = sag;
        search->rounding = source_sag(world, land, 0, reach);
    }
}

/* Gives the bounds of a block, and notes what its samples must reach. */
static Interval bound_block(BoundsSearch *search, rw_region part, rw_region block) {
    const World *world = &search->settings->world;
    const Land *land = &search->settings->land;
    uint32_t stride = search->stride, row = sparse_count(part.width, stride);
    const float *first = search->values + (size_t)((uint32_t)(block.y - part.y) / stride) * row +
                         (uint32_t)(block.x - part.x) / stride;
    uint32_t columns = sparse_count(block.width, stride), rows = sparse_count(block.height, stride);
    Interval around = extremes(first, columns, rows, row), within = around;
    bool overhangs[] = {(block.width - 1) % stride != 0, (block.height - 1) % stride != 0};
    if (overhangs[0] || overhangs[1])
        within = extremes(first, columns - overhangs[0], rows - overhangs[1], row);

    Interval rounding = {-search->rounding, search->rounding};
    for (int end = 0; end < 2; end++) {
        double value = end == 0 ? within.low : within.high;
        Interval sample =
            source_heights(world, land, interval_sum((Interval){value, value}, rounding));
        search->reached = hull(search->reached, (Interval){sample.high, sample.low});
    }
    Interval bounds =
        source_heights(world, land, interval_sum(around, (Interval){-search->sag, search->sag}));
    return (Interval){float_at_most(bounds.low), float_at_least(bounds.high)};
}

static rw_status bound_blocks(BoundsSearch *search, rw_region part, Interval *blocks,
                              rw_error *error) {
    const Settings *settings = search->settings;
    Settings source = {.world = settings->world,
                       .land = bare_source(&settings->world, &settings->land)};
    source.world.origin[0] = sample_position(&settings->world, 0, part.x);
    source.world.origin[1] = sample_position(&settings->world, 1, part.y);
    source.world.spacing *= search->stride;
    rw_region sparse = {0, 0, sparse_count(part.width, search->stride),
                        sparse_count(part.height, search->stride)};
    rw_status status = render_values(search, &source, sparse, error);
    for (uint64_t index = 0; status == RW_OK && index < pieces_in(part, BLOCK_CELLS); index++)
        blocks[index] = bound_block(search, part, piece_of(part, BLOCK_CELLS, index));
    return status;
}

/* The block whose bounds pass furthest what is reached, or `count` if all are within tolerance. */
static size_t loosest_block(const BoundsSearch *search, const Interval *blocks, size_t count) {
    size_t loosest = count;
    double most = search->tolerance;
    for (size_t index = 0; index < count; index++) {
        double below = search->reached.low - blocks[index].low;
        double above = blocks[index].high - search->reached.high;
        if (below <= most && above <= most) continue;
        most = fmax(below, above);
        loosest = index;
    }
    return loosest;
}

static rw_status search_sparsely(BoundsSearch *search, rw_region part, rw_error *error) {
    Interval blocks[PART_BLOCKS * PART_BLOCKS];
    size_t count = (size_t)pieces_in(part, BLOCK_CELLS), index;
    rw_status status = bound_blocks(search, part, blocks, error);
    while (status == RW_OK && (index = loosest_block(search, blocks, count)) < count) {
        status = search_fully(search, piece_of(part, BLOCK_CELLS, index), error);
        blocks[index] = NO_HEIGHTS;
    }
    for (index = 0; status == RW_OK && index < count; index++)
        search->bounds = hull(search->bounds, blocks[index]);
    return status;
}

/* ---- The whole region ---- */

static size_t most_values(const BoundsSearch *search, rw_region part) {
    if (search->stride == 0) return (size_t)part.width * part.height;
    size_t sparse = (size_t)sparse_count(part.width, search->stride) *
                    sparse_count(part.height, search->stride);
    size_t block = (BLOCK_CELLS + 1) * (BLOCK_CELLS + 1);
    return sparse > block ? sparse : block;
}

static rw_status search_region(BoundsSearch *search, rw_region region, rw_error *error) {
    choose_stride(search, region);
    search->values = malloc(most_values(search, piece_of(region, PART_CELLS, 0)) * sizeof(float));
    if (!search->values) return fail_no_memory(error);
    Portion portion;
    portion_begin(&portion, search->context);
    rw_status status = RW_OK;
    uint64_t parts = pieces_in(region, PART_CELLS);
    for (uint64_t index = 0; status == RW_OK && index < parts; index++) {
        rw_region part = piece_of(region, PART_CELLS, index);
        portion.done = (double)index / (double)parts;
        status = search->stride > 0 ? search_sparsely(search, part, error)
                                    : search_fully(search, part, error);
    }
    free(search->values);
    return portion_end(&portion, status, error);
}

rw_status rw_height_bounds(rw_context *context, const rw_recipe *recipe, rw_region region,
                           double tolerance, rw_bounds *bounds, rw_error *error) {
    if (isnan(tolerance) || tolerance < 0)
        return fail(error, RW_INVALID, "a tolerance must be 0 or more meters");
    FloatMode mode = float_mode_enter();
    Settings settings;
    BoundsSearch search = {context, &settings, tolerance, .reached = NO_HEIGHTS,
                           .bounds = NO_HEIGHTS};
    rw_status status = settings_for_region(context, recipe, region, &settings, error);
    if (status == RW_OK) status = search_region(&search, region, error);
    if (status == RW_OK) *bounds = (rw_bounds){(float)search.bounds.low, (float)search.bounds.high};
    float_mode_leave(mode);
    return status;
}
