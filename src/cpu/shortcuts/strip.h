/* What the shortcuts (see plan/shortcuts.h) share. They are vector C over the prelude and the
   kernels, and never GLSL, so they may use pointers, carry values from row to row, and move them
   between lanes: pick(choices, lane) gives each lane that of `choices` at `lane` mod LANES. */
#ifndef CPU_SHORTCUTS_STRIP_H
#define CPU_SHORTCUTS_STRIP_H

#include "cpu/prelude.h"
#include "kernels/fractal.h"

/* The cells of a pass from `top` down. Lanes past `columns` compute junk. */
typedef struct CellStrip {
    Site top;
    int columns, rows;
} CellStrip;

KERNEL CellStrip strip_at(Site top, int width, int end_row) {
    int columns = width - first_column(top);
    return (CellStrip){top, columns < LANES ? columns : LANES, end_row - top.y};
}

KERNEL Site strip_row(CellStrip strip, int row) {
    strip.top.y += row;
    return strip.top;
}

KERNEL Word lane_numbers(void) {
    return column_of((Site){.x = 0});
}

/* With the last lane that counts in place of the junk ones. */
KERNEL Real without_junk(CellStrip strip, Real x) {
    return pick(x, word_minimum(lane_numbers(), splat_word((uint)strip.columns - 1u)));
}

KERNEL float least_lane(Real x) {
    UNROLL
    for (uint apart = LANES / 2; apart > 0; apart /= 2)
        x = minimum(x, pick(x, lane_numbers() ^ apart));
    return x[0];
}

KERNEL float most_lane(Real x) {
    return -least_lane(-x);
}

/* The table index of the cell that the strip's first row has in a stream. Its fraction is
   `streams.rows` further. */
KERNEL int first_row_cell(CellStrip strip, Streams streams, int stream) {
    return stream + STREAM_HEADER + 2 * streams.columns + strip.top.y;
}

KERNEL Dual value_alone(Real value) {
    return dual(value, splat(0.0f), splat(0.0f));
}

/* The fractal of each row of a strip, over the octaves so far. Only some modes have weights. */
typedef struct RowSums {
    LooseWord *sums;
    ptrdiff_t stride; /* in vectors */
    Real *weights;
} RowSums;

/* Kept in the strip's own cells of a plane. */
KERNEL RowSums sums_in(CellStrip strip, Plane plane, Real *weights) {
    return (RowSums){(LooseWord *)cell_address(strip.top, plane, 0, 0), plane.stride / LANES,
                     weights};
}

KERNEL Dual row_sum(RowSums sums, int row) {
    return value_alone(from_bits(sums.sums[row * sums.stride]));
}

KERNEL bool is_weighted(int mode) {
    return mode == FRACTAL_RIDGED || mode == FRACTAL_HYBRID;
}

KERNEL void keep_row(RowSums sums, int row, Fractal fractal, int mode) {
    sums.sums[row * sums.stride] = bits_of(fractal.sum.value);
    if (is_weighted(mode)) sums.weights[row] = fractal.weight.value;
}

KERNEL void clear_sums(RowSums sums, int rows, int mode) {
    Fractal empty = empty_fractal();
    empty.sum.value = from_bits(settled(bits_of(empty.sum.value))); /* or GCC calls memset */
    for (int row = 0; row < rows; row++) keep_row(sums, row, empty, mode);
}

KERNEL void add_to_row(RowSums sums, int row, Real noise, float amplitude, int octave, int mode) {
    Fractal fractal = empty_fractal();
    fractal.sum = row_sum(sums, row);
    if (is_weighted(mode)) fractal.weight.value = sums.weights[row];
    keep_row(sums, row, add_octave(fractal, value_alone(noise), amplitude, octave, mode), mode);
}

#endif
