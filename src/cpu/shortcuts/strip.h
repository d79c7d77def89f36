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
    return dual_level(from_bits(sums.sums[row * sums.stride]));
}

KERNEL bool is_weighted(int mode) {
    return mode == FRACTAL_RIDGED || mode == FRACTAL_HYBRID;
}

/* One octave's way into the sums. */
typedef struct OctaveTerm {
    int octave, mode;
    float amplitude;
    const LooseWord *before; /* in the first octave, one vector of zeros for every row */
    ptrdiff_t before_stride;
    RowSums sums;
} OctaveTerm;

KERNEL OctaveTerm octave_term(Site at, Streams streams, int octave, int mode, RowSums sums) {
    static const Word zeros;
    float amplitude = table_float(at, stream_of(streams, octave) + STREAM_AMPLITUDE);
    if (octave == 0) return (OctaveTerm){octave, mode, amplitude, &zeros, 0, sums};
    return (OctaveTerm){octave, mode, amplitude, sums.sums, sums.stride, sums};
}

KERNEL void add_to_row(OctaveTerm term, int row, Real noise) {
    Fractal fractal = empty_fractal();
    fractal.sum = dual_level(from_bits(term.before[row * term.before_stride]));
    if (is_weighted(term.mode) && term.octave > 0) fractal.weight.value = term.sums.weights[row];
    fractal = add_octave(fractal, dual_level(noise), term.amplitude, term.octave, term.mode);
    term.sums.sums[row * term.sums.stride] = bits_of(fractal.sum.value);
    if (is_weighted(term.mode)) term.sums.weights[row] = fractal.weight.value;
}

#endif
