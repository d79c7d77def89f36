/* Gradient noise on a warped grid. In the coarser octaves, a patch of neighboring samples lies in
   no more lattice cells than a vector has lanes. Each lane then hashes one of those cells, once for
   the patch, and the samples pick their gradients from the lanes. */
#ifndef CPU_SHORTCUTS_WARPED_H
#define CPU_SHORTCUTS_WARPED_H

#include "cpu/shortcuts/strip.h"
#include "kernels/warp.h"

/* Lets the compiler interleave the chains of operations of four rows. */
#define FOUR_ROWS_AT_ONCE _Pragma("GCC unroll 4")

/* A strip of PATCH_ROWS, and the bounds of its displacement along each axis. The planner has
   checked that positions ascend. */
typedef struct WarpedPatch {
    CellStrip strip;
    Streams streams;
    Plane warp;
    float least[2], most[2];
} WarpedPatch;

KERNEL Pair displacement_of(const WarpedPatch *patch, int row) {
    return load_displacement(strip_row(patch->strip, row), patch->warp, FIELD_WARPED);
}

KERNEL WarpedPatch measure_patch(CellStrip strip, Streams streams, Plane warp) {
    WarpedPatch patch = {strip, streams, .warp = warp};
    Pair least = displacement_of(&patch, 0), most = least;
    for (int row = 1; row < PATCH_ROWS; row++) {
        Pair d = displacement_of(&patch, row);
        least = (Pair){minimum(least.x, d.x), minimum(least.y, d.y)};
        most = (Pair){maximum(most.x, d.x), maximum(most.y, d.y)};
    }
    patch.least[AXIS_X] = least_lane(without_junk(strip, least.x));
    patch.least[AXIS_Y] = least_lane(without_junk(strip, least.y));
    patch.most[AXIS_X] = most_lane(without_junk(strip, most.x));
    patch.most[AXIS_Y] = most_lane(without_junk(strip, most.y));
    return patch;
}

/* A place that has moved by under FARTHEST_MOVE cells is rounded by far less than MOVE_MARGIN, in
   `locate` and here. Adding the first also makes truncation round down. */
#define FARTHEST_MOVE 4096
#define MOVE_MARGIN 0x1p-8f

typedef struct CellRun {
    uint first, count;
} CellRun;

/* Cells that hold every sample of the patch along one axis. */
KERNEL CellRun cells_under(const WarpedPatch *patch, int stream, int axis) {
    CellStrip strip = patch->strip;
    Site at = strip.top;
    int first = axis == AXIS_X ? stream + STREAM_HEADER + first_column(at)
                               : first_row_cell(strip, patch->streams, stream);
    int last = first + (axis == AXIS_X ? strip.columns : PATCH_ROWS) - 1;
    int to_fraction = axis == AXIS_X ? patch->streams.columns : patch->streams.rows;
    float frequency = table_float(at, stream + STREAM_FREQUENCY + axis);
    float low = table_float(at, first + to_fraction) + patch->least[axis] * frequency;
    float high = table_float(at, last + to_fraction) + patch->most[axis] * frequency;
    if (!(low > 1 - FARTHEST_MOVE && high < FARTHEST_MOVE)) return (CellRun){0, UINT32_MAX};
    uint from = table_uint(at, first) + (uint)(int)(low + (FARTHEST_MOVE - MOVE_MARGIN));
    uint to = table_uint(at, last) + (uint)(int)(high + (FARTHEST_MOVE + MOVE_MARGIN));
    return (CellRun){from - FARTHEST_MOVE, to - from + 1u};
}

/* The hashes of cell (x, y) are in lane x + (y << shift), mod LANES. */
typedef struct HashedCells {
    Corners corners;
    uint shift;
    bool single; /* the patch lies in one cell, and every lane has that one */
} HashedCells;

/* False if the patch may lie in too many cells. */
KERNEL bool hash_cells(const WarpedPatch *patch, int octave, HashedCells *cells) {
    int stream = stream_of(patch->streams, octave);
    CellRun x = cells_under(patch, stream, AXIS_X), y = cells_under(patch, stream, AXIS_Y);
    if (x.count > LANES) return false;
    uint shift = 31u - (uint)__builtin_clz(2u * x.count - 1u); /* the logarithm, rounded up */
    if (y.count > (uint)LANES >> shift) return false;
    cells->shift = shift;
    cells->single = x.count + y.count == 2u;
    Word order = lane_numbers() - (x.first + (y.first << shift));
    order &= cells->single ? 0u : LANES - 1u;
    cells->corners =
        hash_corners(patch->strip.top, stream, x.first + (order & ((1u << shift) - 1u)),
                     y.first + (order >> shift), 0);
    return true;
}

/* Where a row of the patch lies in one octave. */
typedef struct PickedPlace {
    Word lane;
    Real u, v, u_fade;
} PickedPlace;

KERNEL void place_row(const WarpedPatch *patch, int stream, int row, uint shift, bool single,
                      PickedPlace *place) {
    Site at = strip_row(patch->strip, row);
    Pair d = displacement_of(patch, row);
    Coordinate x = locate(at, patch->streams, stream, AXIS_X, d.x, FIELD_WARPED);
    Coordinate y = locate(at, patch->streams, stream, AXIS_Y, d.y, FIELD_WARPED);
    if (!single) place->lane = x.cell + (y.cell << splat_word(shift));
    place->u = x.fraction;
    place->v = y.fraction;
    place->u_fade = fade(x.fraction);
}

/* The line of one side of each sample's cell, v south of that side. */
KERNEL Real picked_line(CellSide side, const PickedPlace *place, bool single, Real v) {
    if (!single) {
        side = (CellSide){pick(side.west_x, place->lane), pick(side.east_x, place->lane),
                          pick(side.west_y, place->lane), pick(side.rise_y, place->lane)};
    }
    Line line = gradient_line(side, place->u, place->u_fade);
    return line.a + line.b * v;
}

/* Adds one octave to the sums of each of so many channels. It takes three short loops, since a core
   looks too few instructions ahead to overlap the turns of one long one. */
KERNEL void add_picked_octave(const WarpedPatch *patch, int octave, HashedCells cells, bool single,
                              int mode, const RowSums *sums, int channels) {
    int stream = stream_of(patch->streams, octave);
    PickedPlace places[PATCH_ROWS];
    FOUR_ROWS_AT_ONCE
    for (int row = 0; row < PATCH_ROWS; row++)
        place_row(patch, stream, row, cells.shift, single, &places[row]);

    CellSide north[2], south[2];
    UNROLL
    for (int channel = 0; channel < channels; channel++) {
        north[channel] = cell_side_of(cells.corners.north_west, cells.corners.north_east);
        south[channel] = cell_side_of(cells.corners.south_west, cells.corners.south_east);
        cells.corners = second_channel(cells.corners);
    }
    Real upper[2][PATCH_ROWS], lower[2][PATCH_ROWS];
    FOUR_ROWS_AT_ONCE
    for (int row = 0; row < PATCH_ROWS; row++) {
        const PickedPlace *place = &places[row];
        UNROLL
        for (int channel = 0; channel < channels; channel++) {
            upper[channel][row] = picked_line(north[channel], place, single, place->v);
            lower[channel][row] = picked_line(south[channel], place, single, place->v - 1.0f);
        }
    }

    OctaveTerm terms[2];
    UNROLL
    for (int channel = 0; channel < channels; channel++)
        terms[channel] = octave_term(patch->strip.top, patch->streams, octave, mode, sums[channel]);
    FOUR_ROWS_AT_ONCE
    for (int row = 0; row < PATCH_ROWS; row++) {
        Real v_fade = fade(places[row].v);
        UNROLL
        for (int channel = 0; channel < channels; channel++) {
            Real noise = lerp(upper[channel][row], lower[channel][row], v_fade);
            add_to_row(terms[channel], row, noise);
        }
    }
}

/* The same for an octave that is too fine to pick from, as the kernels do it. */
KERNEL void add_hashed_octave(const WarpedPatch *patch, int octave, int mode, const RowSums *sums,
                              int channels) {
    OctaveTerm terms[2];
    UNROLL
    for (int channel = 0; channel < channels; channel++)
        terms[channel] = octave_term(patch->strip.top, patch->streams, octave, mode, sums[channel]);
    Octave found[PATCH_ROWS];
    for (int row = 0; row < PATCH_ROWS; row++) {
        found[row] = find_octave(strip_row(patch->strip, row), patch->streams, octave,
                                 displacement_of(patch, row), FIELD_WARPED);
    }
    for (int row = 0; row < PATCH_ROWS; row++) {
        Corners corners = found[row].corners;
        UNROLL
        for (int channel = 0; channel < channels; channel++, corners = second_channel(corners)) {
            Dual noise = gradient_noise(corners, found[row].x.fraction, found[row].y.fraction);
            add_to_row(terms[channel], row, noise.value);
        }
    }
}

KERNEL void sum_patch(const WarpedPatch *patch, int octaves, int mode, const RowSums *sums,
                      int channels) {
    enum { MOST_PICKED = 12 };
    HashedCells cells[MOST_PICKED];
    int picked = 0;
    while (picked < octaves && picked < MOST_PICKED && hash_cells(patch, picked, &cells[picked]))
        picked++;
    for (int octave = 0; octave < octaves; octave++) {
        if (octave >= picked) {
            add_hashed_octave(patch, octave, mode, sums, channels);
        } else if (cells[octave].single) {
            add_picked_octave(patch, octave, cells[octave], true, mode, sums, channels);
        } else {
            add_picked_octave(patch, octave, cells[octave], false, mode, sums, channels);
        }
    }
}

KERNEL void warped_noise_shortcut(CellStrip strip, NoisePass pass, Variant variant) {
    variant = (Variant){FIELD_WARPED, variant.count, NOISE_GRADIENT, .fractal = variant.fractal};
    if (strip.rows < PATCH_ROWS) {
        for (int row = 0; row < strip.rows; row++) noise_pass(strip_row(strip, row), pass, variant);
        return;
    }
    WarpedPatch patch = measure_patch(strip, pass.streams, pass.warp);
    /* The result's rows lie far apart, where the processor does not foresee them. */
    for (int row = 0; row < PATCH_ROWS; row++)
        __builtin_prefetch(cell_address(strip.top, pass.result, 0, row), 1);
    Real values[PATCH_ROWS], weights[PATCH_ROWS];
    RowSums sums = {(LooseWord *)values, 1, weights};
    if (variant.fractal == FRACTAL_FBM) {
        sum_patch(&patch, variant.count, FRACTAL_FBM, &sums, 1);
    } else {
        sum_patch(&patch, variant.count, variant.fractal, &sums, 1);
    }
    for (int row = 0; row < PATCH_ROWS; row++)
        store(strip_row(strip, row), pass.result, row_sum(sums, row).value);
}

KERNEL void warped_level_shortcut(CellStrip strip, WarpPass pass, Variant variant) {
    variant.flags = FIELD_WARPED | (variant.flags & FIELD_BASED);
    if (strip.rows < PATCH_ROWS) {
        for (int row = 0; row < strip.rows; row++) warp_pass(strip_row(strip, row), pass, variant);
        return;
    }
    WarpedPatch patch = measure_patch(strip, pass.streams, pass.warp);
    Real x[PATCH_ROWS], y[PATCH_ROWS];
    const RowSums q[2] = {{(LooseWord *)x, 1, NULL}, {(LooseWord *)y, 1, NULL}};
    sum_patch(&patch, variant.count, FRACTAL_FBM, q, 2);
    for (int row = 0; row < PATCH_ROWS; row++) {
        store_level(strip_row(strip, row), pass, row_sum(q[AXIS_X], row), row_sum(q[AXIS_Y], row),
                    variant.flags);
    }
}

#endif
