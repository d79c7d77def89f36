#include "api/cache/blocks.h"

#include <stdlib.h>

/* Cutting a shorter side in two for a thread would add more halo than it is worth. */
enum { FEWEST_BLOCKS_TO_CUT = 4 };

static void drop_repeats(HeldGround *held) {
    if (held->count < 2) return;
    qsort(held->blocks, held->count, sizeof *held->blocks, compare_blocks);
    size_t kept = 1;
    for (size_t index = 1; index < held->count; index++) {
        if (compare_blocks(&held->blocks[kept - 1], &held->blocks[index]) != 0)
            held->blocks[kept++] = held->blocks[index];
    }
    held->count = kept;
}

static Tract within_one_period(const ErosionAxis axes[2], Tract cells) {
    for (int axis = 0; axis < 2; axis++) {
        if (axes[axis].period > 0 && tract_side(cells, axis) > axes[axis].period)
            cells.last[axis] = cells.first[axis] + axes[axis].period - 1;
    }
    return cells;
}

/* The ends of a side may each lie in one more block, and so may the seam. */
static double most_blocks_under(Tract cells) {
    int64_t columns = tract_side(cells, 0) / BLOCK_SIDE + 3;
    int64_t rows = tract_side(cells, 1) / BLOCK_SIDE + 3;
    return (double)columns * (double)rows;
}

/* False once more than `most` are different. The list has room for `capacity`. */
static bool add_blocks(const ErosionAxis axes[2], Tract cells, size_t most, size_t capacity,
                       HeldGround *held) {
    BlockPlace row, column;
    for (int64_t y = cells.first[1]; y <= cells.last[1]; y += row.left) {
        row = block_place(axes[1], y);
        for (int64_t x = cells.first[0]; x <= cells.last[0]; x += column.left) {
            column = block_place(axes[0], x);
            if (held->count == capacity) {
                drop_repeats(held);
                if (held->count > most) return false;
            }
            held->blocks[held->count++] = (HeldBlock){column.block, row.block, NULL};
        }
    }
    return true;
}

bool list_blocks(const ErosionAxis axes[2], const Tract *cells, size_t count, size_t most,
                 HeldGround *held) {
    double bound = 0;
    for (size_t index = 0; index < count; index++) {
        Tract tract = within_one_period(axes, cells[index]);
        double area = (double)tract_side(tract, 0) * (double)tract_side(tract, 1);
        if (area > (double)most * BLOCK_SIDE * BLOCK_SIDE) return true;
        bound += most_blocks_under(tract);
    }
    size_t capacity = (size_t)fmin(bound, 2 * (double)most) + 1;
    held->blocks = calloc(capacity, sizeof *held->blocks);
    if (!held->blocks) return false;
    bool fits = true;
    for (size_t index = 0; fits && index < count; index++)
        fits = add_blocks(axes, within_one_period(axes, cells[index]), most, capacity, held);
    drop_repeats(held);
    if (held->count > most) held->count = 0;
    return true;
}

static bool is_missing(const HeldGround *held, int64_t column, int64_t row) {
    const HeldBlock *listed = find_block(held, column, row);
    return listed && !listed->block;
}

/* Whether a row of missing blocks runs from just these two columns, and no further. */
static bool has_same_run(const HeldGround *held, int64_t row, int64_t west, int64_t east) {
    bool same = !is_missing(held, west - 1, row) && !is_missing(held, east + 1, row);
    for (int64_t column = west; same && column <= east; column++)
        same = is_missing(held, column, row);
    return same;
}

/* Cuts a rectangle into about equal ones, and returns their count. */
static size_t cut_evenly(Tract whole, const int64_t parts[2], Tract *pieces) {
    for (int64_t index = 0; index < parts[0] * parts[1]; index++) {
        const int64_t place[] = {index % parts[0], index / parts[0]};
        for (int axis = 0; axis < 2; axis++) {
            int64_t side = tract_side(whole, axis), first = whole.first[axis];
            pieces[index].first[axis] = first + side * place[axis] / parts[axis];
            pieces[index].last[axis] = first + side * (place[axis] + 1) / parts[axis] - 1;
        }
    }
    return (size_t)(parts[0] * parts[1]);
}

/* Each thread should have the same number of pieces, of a rectangle that is `share` of the work. */
static size_t cut_to_size(Tract whole, Grouping grouping, double share, Tract *pieces) {
    const int64_t sides[] = {tract_side(whole, 0), tract_side(whole, 1)};
    int64_t parts[] = {(sides[0] - 1) / grouping.longest + 1,
                       (sides[1] - 1) / grouping.longest + 1};
    while ((double)(parts[0] * parts[1]) + 0.5 < share * (double)grouping.wanted) {
        int axis = sides[1] * parts[0] > sides[0] * parts[1];
        if (sides[axis] < parts[axis] * FEWEST_BLOCKS_TO_CUT) break;
        parts[axis]++;
    }
    return cut_evenly(whole, parts, pieces);
}

/* Runs along rows, which take in the same runs below them. */
size_t group_missing_blocks(const HeldGround *held, Grouping grouping, Tract *rectangles) {
    size_t count = 0, missing = 0;
    for (size_t index = 0; index < held->count; index++) missing += !held->blocks[index].block;
    for (const HeldBlock *at = held->blocks; at < held->blocks + held->count; at++) {
        if (at->block || is_missing(held, at->column - 1, at->row)) continue;
        int64_t east = at->column, south = at->row;
        while (is_missing(held, east + 1, at->row)) east++;
        if (has_same_run(held, at->row - 1, at->column, east)) continue;
        while (has_same_run(held, south + 1, at->column, east)) south++;
        Tract whole = {{at->column, at->row}, {east, south}};
        double share = (double)(tract_side(whole, 0) * tract_side(whole, 1)) / (double)missing;
        count += cut_to_size(whole, grouping, share, rectangles + count);
    }
    return count;
}
