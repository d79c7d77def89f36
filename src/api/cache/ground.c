#include "api/cache/ground.h"

#include "api/cache/blocks.h"
#include "base/error.h"
#include "model/erosion/cost.h"
#include "plan/erosion/erosion.h"
#include "plan/erosion/level.h"

#include <stdlib.h>
#include <string.h>

/* Shares of the budget. The first leaves the rest to the coarser levels. A call too large for that
   is mostly an offline render, which gains from the coarse levels but never comes back for more. */
#define FINEST_SHARE (2.0 / 3)
#define OVERSIZED_SHARE 0.25

/* Whole blocks reach further at each coarser level, which pays when the next call is near. On the
   CPU, so many missing blocks rather erode their own parents, unless most of those are at hand; and
   a call that is too large keeps a coarse level only if so many of its tiles share that. */
enum { MANY_BLOCKS = 128, MANY_TILES = 16 };

/* An image of two tiles a side reaches into a block or two more, and should not be cut in three. */
enum { SPARE_BLOCKS = 2 };

/* For reports of progress: how many positions cost as much as a cell, and the share of a level's
   work that goes to its parents. Shares are whole 256ths, so that their sums are exact. */
#define POSITIONS_A_CELL 8.0
#define PARENTS_SHARE 0.375

typedef struct Filler {
    rw_context *context;
    const Settings *settings;
    Job job; /* with the part of the call that this level and its parents take */
    rw_error *error;
} Filler;

/* The missing blocks of one level. */
typedef struct BlockBatch {
    Settings settings; /* holding their parents */
    int32_t level;
    Tract *rectangles; /* of blocks */
    float **planes;    /* of each rectangle */
    size_t count;
} BlockBatch;

void release_ground(HeldGround *held) {
    for (size_t index = 0; index < held->count; index++)
        shelf_return(held->shelf, (ShelfItem *)held->blocks[index].block);
    free(held->blocks);
    *held = (HeldGround){.shelf = held->shelf};
}

static Tract cells_of(Tract blocks) {
    for (int axis = 0; axis < 2; axis++) {
        blocks.first[axis] = blocks.first[axis] * BLOCK_SIDE - BLOCK_LEAD;
        blocks.last[axis] = (blocks.last[axis] + 1) * BLOCK_SIDE - BLOCK_LEAD - 1;
    }
    return blocks;
}

static void move_to_parents(const Settings *settings, int32_t level, Tract *cells, size_t count) {
    int32_t halo = kept_level_halo(settings, level);
    for (Tract *tract = cells; tract < cells + count; tract++) {
        for (int axis = 0; axis < 2; axis++) {
            tract->first[axis] = parent_cell(tract->first[axis] - halo) - PARENT_BEFORE;
            tract->last[axis] = parent_cell(tract->last[axis] + halo) + PARENT_AFTER;
        }
    }
}

static size_t count_missing(const HeldGround *held) {
    size_t missing = 0;
    for (size_t index = 0; index < held->count; index++) missing += !held->blocks[index].block;
    return missing;
}

/* Borrows what the shelf has of a level, or leaves `held` empty if the cells need more room. */
static rw_status borrow_level(const Filler *filler, int32_t level, const Tract *cells, size_t count,
                              double room, HeldGround *held) {
    const Settings *settings = filler->settings;
    const ErosionAxis axes[] = {erosion_axis(&settings->world, &settings->erosion, level, 0),
                                erosion_axis(&settings->world, &settings->erosion, level, 1)};
    release_ground(held);
    held->level = level;
    if (!list_blocks(axes, cells, count, (size_t)(room / sizeof(GroundBlock)), held))
        return fail_no_memory(filler->error);
    uint64_t identity = level_identity(settings, level);
    for (HeldBlock *at = held->blocks; at < held->blocks + held->count; at++)
        at->block =
            (GroundBlock *)shelf_borrow(held->shelf, (ShelfKey){identity, at->column, at->row});
    return RW_OK;
}

/* The same for the finest level from `level` on that has room, and with `thrifty` is mostly on the
   shelf. It changes `cells`. */
static rw_status borrow_finest(const Filler *filler, int32_t level, Tract *cells, size_t count,
                               double room, bool thrifty, HeldGround *held) {
    rw_status status = RW_OK;
    thrifty &= !context_uses_gpu(filler->context);
    for (; status == RW_OK && held->count == 0 && level >= 0; level--) {
        status = borrow_level(filler, level, cells, count, room, held);
        if (thrifty && count_missing(held) > held->count / 4) release_ground(held);
        move_to_parents(filler->settings, level, cells, count);
    }
    return status;
}

static void plan_blocks(const Job *job, size_t index, Plan *plan) {
    const BlockBatch *batch = job->subject;
    Tract cells = cells_of(batch->rectangles[index]);
    int32_t width = (int32_t)tract_side(cells, 0), height = (int32_t)tract_side(cells, 1);
    CellLine lines[] = {plan_cells_around(plan, (CellLine){&cells.first[0], 1}, 0, width - 1),
                        plan_cells_around(plan, (CellLine){&cells.first[1], 1}, 0, height - 1)};
    Plane planes[KEPT_CHANNELS];
    plan_kept_level(plan, &batch->settings, batch->level, lines, planes);
    for (size_t channel = 0; channel < KEPT_CHANNELS; channel++) {
        plan_result(plan, (Result){planes[channel], width, height, 1, sizeof(float),
                                   batch->planes[index] + channel * (size_t)width * (size_t)height,
                                   (size_t)width * sizeof(float)});
    }
}

static void destroy_block(ShelfItem *item) {
    free(item);
}

/* Cuts a rectangle's planes into blocks, which go on the shelf and are held. */
static bool shelve_rectangle(Tract blocks, const float *planes, uint64_t identity,
                             HeldGround *held) {
    size_t columns = (size_t)tract_side(blocks, 0), rows = (size_t)tract_side(blocks, 1);
    size_t width = columns * BLOCK_SIDE, height = rows * BLOCK_SIDE;
    for (size_t index = 0; index < columns * rows; index++) {
        GroundBlock *block = malloc(sizeof *block);
        if (!block) return false;
        size_t column = index % columns, row = index / columns;
        for (size_t channel = 0; channel < KEPT_CHANNELS; channel++) {
            const float *first =
                planes + (channel * height + row * BLOCK_SIDE) * width + column * BLOCK_SIDE;
            for (size_t y = 0; y < BLOCK_SIDE; y++)
                memcpy(block->cells[channel][y], first + y * width, sizeof(float[BLOCK_SIDE]));
        }
        ShelfKey key = {identity, blocks.first[0] + (int64_t)column,
                        blocks.first[1] + (int64_t)row};
        block->item = (ShelfItem){key, sizeof *block, .destroy = destroy_block};
        HeldBlock *listed = find_block(held, key.column, key.row);
        listed->block = (GroundBlock *)shelf_add(held->shelf, &block->item);
        if (!listed->block) return false;
    }
    return true;
}

static rw_status erode_batch(Filler filler, BlockBatch *batch, HeldGround *held) {
    if (batch->count == 0) return RW_OK;
    batch->planes = calloc(batch->count, sizeof *batch->planes);
    bool room = batch->planes;
    for (size_t index = 0; room && index < batch->count; index++) {
        Tract cells = cells_of(batch->rectangles[index]);
        size_t area = (size_t)(tract_side(cells, 0) * tract_side(cells, 1));
        batch->planes[index] = malloc(area * sizeof(float[KEPT_CHANNELS]));
        room = batch->planes[index];
    }
    filler.job.tile_count = batch->count;
    filler.job.plan_tile = plan_blocks;
    filler.job.subject = batch;
    rw_status status = room ? context_run(filler.context, &filler.job, filler.error)
                            : fail_no_memory(filler.error);
    uint64_t identity = level_identity(filler.settings, batch->level);
    for (size_t index = 0; batch->planes && index < batch->count; index++) {
        if (status == RW_OK &&
            !shelve_rectangle(batch->rectangles[index], batch->planes[index], identity, held))
            status = fail_no_memory(filler.error);
        free(batch->planes[index]);
    }
    free(batch->planes);
    return status;
}

static Grouping grouping_of(const Filler *filler) {
    bool for_gpu = context_uses_gpu(filler->context);
    double cells = erosion_tile_cells(filler->settings, for_gpu) *
                   (for_gpu ? filler->context->gpu->roominess : 1);
    return (Grouping){(int64_t)cells / BLOCK_SIDE + SPARE_BLOCKS,
                      for_gpu ? 1 : filler->context->options.threads};
}

/* Erodes the blocks that `held` lacks. `room` is for them, and for all that they are made from.
   NOLINTNEXTLINE(misc-no-recursion): once for each level */
static rw_status fill_level(Filler filler, double room, HeldGround *held) {
    size_t missing = count_missing(held);
    if (missing == 0) return RW_OK;
    Tract *tracts = calloc(2 * missing, sizeof *tracts);
    if (!tracts) return fail_no_memory(filler.error);
    HeldGround parents = {.shelf = held->shelf};
    BlockBatch batch = {*filler.settings, held->level, tracts,
                        .count = group_missing_blocks(held, grouping_of(&filler), tracts)};
    batch.settings.erosion.held = &parents;
    Tract *cells = tracts + missing;
    for (size_t index = 0; index < batch.count; index++) cells[index] = cells_of(tracts[index]);
    move_to_parents(filler.settings, held->level, cells, batch.count);

    Filler earlier = filler;
    filler.job.before += PARENTS_SHARE * (1 - filler.job.after - filler.job.before);
    earlier.job.after = 1 - filler.job.before;
    room -= (double)(held->count * sizeof(GroundBlock));
    rw_status status = borrow_finest(&filler, held->level - 1, cells, batch.count, room,
                                     missing >= MANY_BLOCKS, &parents);
    if (status == RW_OK) status = fill_level(earlier, room, &parents);
    if (status == RW_OK) status = erode_batch(filler, &batch, held);
    release_ground(&parents);
    free(tracts);
    return status;
}

/* A cell more on each side allows for rounding. */
static Tract finest_cells(const ErosionAxis axes[2], Box box) {
    Tract cells;
    for (int axis = 0; axis < 2; axis++) {
        cells.first[axis] = (int64_t)floor(box.low[axis] / axes[axis].cell) - CUBIC_BEFORE - 1;
        cells.last[axis] = (int64_t)floor(box.high[axis] / axes[axis].cell) + CUBIC_AFTER + 1;
    }
    return cells;
}

static double count_tiles(const Settings *settings, GroundDemand demand) {
    double side = erosion_tile_meters(settings, false), tiles = 0;
    for (const Box *box = demand.boxes; box < demand.boxes + demand.count; box++)
        tiles += box_side(*box, 0) / side * (box_side(*box, 1) / side);
    return tiles;
}

/* Sets `room` to what the level that it borrows may take, with its parents. */
static rw_status borrow_demand(const Filler *filler, GroundDemand demand, double *room,
                               HeldGround *held) {
    const Settings *settings = filler->settings;
    Tract *cells = calloc(demand.count, sizeof *cells);
    if (!cells) return fail_no_memory(filler->error);
    const ErosionAxis axes[] = {finest_axis(settings, 0), finest_axis(settings, 1)};
    for (size_t index = 0; index < demand.count; index++)
        cells[index] = finest_cells(axes, demand.boxes[index]);
    int32_t level = settings->erosion.levels;
    for (; level > demand.level; level--) move_to_parents(settings, level, cells, demand.count);
    rw_status status = borrow_level(filler, level, cells, demand.count, FINEST_SHARE * *room, held);
    if (status == RW_OK && held->count == 0) {
        bool few = count_tiles(settings, demand) < MANY_TILES;
        if (!few && !context_uses_gpu(filler->context)) *room *= OVERSIZED_SHARE;
        move_to_parents(settings, level, cells, demand.count);
        status =
            borrow_finest(filler, level - 1, cells, demand.count, FINEST_SHARE * *room, few, held);
    }
    free(cells);
    return status;
}

rw_status hold_ground(rw_context *context, Settings *settings, GroundDemand demand,
                      HeldGround *held, rw_error *error) {
    *held = (HeldGround){.shelf = context->ground};
    settings->erosion.held = held;
    double room = (double)shelf_budget(context->ground);
    if (demand.level < 0 || room < sizeof(GroundBlock) ||
        context->info.backend == RW_BACKEND_REFERENCE) {
        return RW_OK;
    }
    Filler filler = {context, settings, context_job(context, settings), error};
    rw_status status = borrow_demand(&filler, demand, &room, held);
    double work = (double)count_missing(held) * BLOCK_SIDE * BLOCK_SIDE * POSITIONS_A_CELL;
    if (status != RW_OK || work == 0) return status;
    /* Each level that is left to the call's own job has four times the cells of the one before. */
    double finer = ldexp(work, 2 * (settings->erosion.levels - held->level)) - work;
    held->done = floor(255 * work / (work + finer + demand.positions)) / 256;
    filler.job.after = 1 - held->done;
    return fill_level(filler, room, held);
}
