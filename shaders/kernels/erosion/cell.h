/* What the erosion passes know of a cell: its neighbors, its slope and its hash. */
#ifndef KERNELS_EROSION_CELL_H
#define KERNELS_EROSION_CELL_H

#include "kernels/erosion/rates.h"

#define DIAGONAL 1.41421356f

/* Neighbors 0 to 7 run clockwise from the east, so the odd ones are corners. */
KERNEL Real neighbor(Site at, Plane plane, int index) {
    int dx = index == 2 || index == 6 ? 0 : (index > 2 && index < 6 ? -1 : 1);
    int dy = index == 0 || index == 4 ? 0 : (index < 4 ? 1 : -1);
    return load_near(at, plane, dx, dy);
}

STRUCT(Downhill) {
    Real lowest; /* of the neighbors */
    Real slope;
};

/* The slope counts downhill neighbors only, so a crest is as steep as its flanks. Taking the
   mean of an upright and a diagonal cross treats the two directions alike. */
KERNEL Downhill downhill(Site at, Plane heights) {
    Real height = load(at, heights);
    Real lower[4];
    Real squares[4];
    UNROLL
    for (int line = 0; line < 4; line++) {
        lower[line] = minimum(neighbor(at, heights, line), neighbor(at, heights, line + 4));
        Real drop = maximum(height - lower[line], splat(1e-12f));
        squares[line] = drop * drop;
    }
    Real square = (squares[0] + squares[2]) * 0.5f + (squares[1] + squares[3]) * 0.25f;
    Real guess = rough_inverse_root(square);
    Real slope = square * guess;
    Downhill result;
    result.lowest = minimum(minimum(lower[0], lower[1]), minimum(lower[2], lower[3]));
    result.slope = slope * (1.5f - 0.5f * slope * guess);
    return result;
}

/* Streams end at the sea, and its floor lies still. */
KERNEL Mask is_stirred(Site at, StencilPass pass, int flags) {
    return less_equal(pass.sea - rate(at, pass.rates, RATE_DEPTH, flags),
                      load(at, channel(pass.rock, ROCK_ANCHOR)));
}

/* Raises a height that lies below all its neighbors until it spills over, or by `depth`. */
KERNEL Real fill_pit(Real height, Real lowest, Real spill, Real depth) {
    return select(less(height, lowest), minimum(lowest + spill, height + depth), height);
}

KERNEL Word column_entry(Site at, AxisTables tables, int table) {
    return column_word(at, tables.columns + table * tables.size);
}

KERNEL Word row_entry(Site at, AxisTables tables, int table) {
    return row_word(at, tables.rows + table * tables.size);
}

KERNEL Word cell_hash(Site at, AxisTables tables) {
    Word hash =
        hash_point_fully(column_entry(at, tables, AXIS_LINE), row_entry(at, tables, AXIS_LINE));
    return hash ^ (hash >> 16u);
}

/* The low 16 bits, as a number from -1 up to 1. */
KERNEL Real signed_share(Word hash) {
    return to_real(hash & 0xffffu) * 3.0517578125e-5f - 1.0f;
}

#endif
