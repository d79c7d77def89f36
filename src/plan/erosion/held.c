#include "plan/erosion/held.h"

#include "base/integers.h"

#include <stdlib.h>
#include <string.h>

/* The channels that each use imports, in an order in which one plane can stand for the three of an
   ErodedLevel: each of those starts at a channel, and overlaps the others where it is not read. */
typedef struct HeldLayout {
    int32_t count, kept[KEPT_CHANNELS];
    int32_t source, state, rock;
} HeldLayout;

static const HeldLayout layouts[] = {
    [AS_PARENT] = {5,
                   {KEPT_HEIGHT, KEPT_HARDNESS, KEPT_SEDIMENT, KEPT_FLOW, KEPT_SOURCE},
                   .source = 4,
                   .rock = 1},
    [AS_FINEST] = {4, {KEPT_FILLED_HEIGHT, KEPT_SOURCE, KEPT_SEDIMENT, KEPT_STREAMS}, .source = 1}};

_Static_assert(STATE_HEIGHT == 0 && STATE_SEDIMENT == 2, "the layouts follow a state's channels");
_Static_assert(ROCK_HARDNESS == 0 && ROCK_FLOW == 2 && ROCK_STREAMS == 3, "and the rock's");

/* Cells on their way from blocks into a plan's tables. */
typedef struct Transfer {
    Plan *plan;
    const HeldGround *held;
    const HeldLayout *layout;
    ErosionAxis axes[2];
    int32_t width, height;
    ImportPass pass;
    size_t arena_mark, table_mark;
} Transfer;

int compare_blocks(const void *first, const void *second) {
    const HeldBlock *a = first, *b = second;
    if (a->row != b->row) return a->row > b->row ? 1 : -1;
    return (a->column > b->column) - (a->column < b->column);
}

HeldBlock *find_block(const HeldGround *held, int64_t column, int64_t row) {
    HeldBlock wanted = {column, row, NULL};
    return bsearch(&wanted, held->blocks, held->count, sizeof wanted, compare_blocks);
}

BlockPlace block_place(ErosionAxis lattice, int64_t cell) {
    int64_t period = lattice.period;
    cell += BLOCK_LEAD;
    if (period > 0) cell = modulo(cell, period);
    int32_t offset = (int32_t)((uint64_t)cell % BLOCK_SIDE), left = BLOCK_SIDE - offset;
    if (period > 0 && period - cell < left) left = (int32_t)(period - cell);
    return (BlockPlace){(cell - offset) / BLOCK_SIDE, offset, left};
}

static Transfer begin_transfer(Plan *plan, const Settings *settings, HeldUse use, int32_t width,
                               int32_t height) {
    const HeldGround *held = settings->erosion.held;
    Transfer transfer = {plan,
                         held,
                         &layouts[use],
                         .width = width,
                         .height = height,
                         .arena_mark = plan_mark(plan),
                         .table_mark = plan->table_words};
    for (int axis = 0; axis < 2; axis++)
        transfer.axes[axis] = erosion_axis(&settings->world, &settings->erosion, held->level, axis);
    int32_t channels = transfer.layout->count;
    Plane plane = plan_plane(plan, width, height, channels);
    transfer.pass =
        (ImportPass){plan_table(plan, (size_t)plane.depth * (size_t)channels), plane.stride, plane};
    return transfer;
}

static void copy_rectangle(const Transfer *transfer, const GroundBlock *block,
                           const BlockPlace from[2], int32_t to, const int32_t count[2]) {
    Plane plane = transfer->pass.result;
    for (int32_t channel = 0; channel < transfer->layout->count; channel++) {
        uint32_t *row = transfer->plan->tables + to + (ptrdiff_t)channel * plane.depth;
        for (int32_t y = 0; y < count[1]; y++, row += plane.stride) {
            const float *cells =
                &block->cells[transfer->layout->kept[channel]][from[1].offset + y][from[0].offset];
            /* A constant size makes the copy of a patch's row one instruction. */
            if (count[0] == PATCH_SIDE) {
                memcpy(row, cells, PATCH_SIDE * sizeof *row);
            } else {
                memcpy(row, cells, (size_t)count[0] * sizeof *row);
            }
        }
    }
}

/* The first of the cells goes to column `left` of the plane. */
static bool copy_cells(const Transfer *transfer, const CellLine lines[2], int32_t left) {
    BlockPlace from[2];
    int32_t count[2];
    for (int32_t y = 0; y < lines[1].count; y += count[1]) {
        from[1] = block_place(transfer->axes[1], lines[1].cells[y]);
        count[1] = unbroken_cells(lines[1], y, from[1].left);
        for (int32_t x = 0; x < lines[0].count; x += count[0]) {
            from[0] = block_place(transfer->axes[0], lines[0].cells[x]);
            count[0] = unbroken_cells(lines[0], x, from[0].left);
            const HeldBlock *held = find_block(transfer->held, from[0].block, from[1].block);
            if (!held) return false;
            copy_rectangle(transfer, held->block, from,
                           transfer->pass.table + y * transfer->pass.stride + left + x, count);
        }
    }
    return true;
}

static bool end_transfer(const Transfer *transfer, bool whole, ErodedLevel *level) {
    Plan *plan = transfer->plan;
    if (!whole) {
        plan_release(plan, transfer->arena_mark);
        plan->table_words = transfer->table_mark;
        return false;
    }
    const HeldLayout *layout = transfer->layout;
    Plane plane = transfer->pass.result;
    plan_import_pass(plan, (Variant){0}, transfer->width, transfer->height * layout->count,
                     transfer->pass);
    *level = (ErodedLevel){plane_channel(plane, layout->source),
                           plane_channel(plane, layout->state), plane_channel(plane, layout->rock)};
    return true;
}

bool plan_held_level(Plan *plan, const Settings *settings, HeldUse use, const CellLine lines[2],
                     ErodedLevel *level) {
    Transfer transfer = begin_transfer(plan, settings, use, lines[0].count, lines[1].count);
    return end_transfer(&transfer, plan->status == RW_OK && copy_cells(&transfer, lines, 0), level);
}

bool plan_held_patches(Plan *plan, const Settings *settings, const CellLine corners[2],
                       ErodedLevel *level) {
    int32_t count = corners[0].count;
    Transfer transfer = begin_transfer(plan, settings, AS_FINEST, count * PATCH_SIDE, PATCH_SIDE);
    bool whole = plan->status == RW_OK;
    for (int32_t patch = 0; whole && patch < count; patch++) {
        int64_t cells[2][PATCH_SIDE];
        for (int32_t i = 0; i < PATCH_SIDE; i++) {
            cells[0][i] = corners[0].cells[patch] + i;
            cells[1][i] = corners[1].cells[patch] + i;
        }
        const CellLine lines[] = {{cells[0], PATCH_SIDE}, {cells[1], PATCH_SIDE}};
        whole = copy_cells(&transfer, lines, patch * PATCH_SIDE);
    }
    return end_transfer(&transfer, whole, level);
}
