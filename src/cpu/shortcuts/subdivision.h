/* Midpoint displacement and diamond-square as whole lattices, one refined from the other. The sums
   are those of kernels/subdivide.h. */
#ifndef CPU_SHORTCUTS_SUBDIVISION_H
#define CPU_SHORTCUTS_SUBDIVISION_H

#include "cpu/shortcuts/strip.h"
#include "kernels/subdivide.h"

/* The random offset of the point where the cell's column in one table meets its row in another. */
KERNEL Real offset_on(Site at, int level, int columns, int rows) {
    return random_offset(at, level, column_word(at, columns) * axis_multiplier(AXIS_X),
                         splat_word(table_uint(at, rows + at.y) * axis_multiplier(AXIS_Y)));
}

KERNEL void seed_lattice_shortcut(CellStrip strip, SeedLattice pass, Variant variant) {
    for (int row = 0; row < strip.rows; row++) {
        Site at = strip_row(strip, row);
        store(at, pass.result, offset_on(at, pass.level, pass.lines.columns, pass.lines.rows));
    }
}

KERNEL void refine_centers_shortcut(CellStrip strip, Refinement pass, Variant variant) {
    for (int row = 0; row < strip.rows; row++) {
        Site at = strip_row(strip, row);
        Real mean =
            mean_of_pairs(load(at, pass.coarse), load_near(at, pass.coarse, 1, 1),
                          load_near(at, pass.coarse, 1, 0), load_near(at, pass.coarse, 0, 1));
        store(at, pass.centers, mean + offset_on(at, pass.level, pass.odd.columns, pass.odd.rows));
    }
}

/* Stores the lanes of `even` and `odd` by turns, in row 0 or 1 of the cell's 2 x 2 points. */
KERNEL void store_by_turns(Site at, Plane fine, int row, Real even, Real odd) {
    Mask is_even = word_equal(lane_numbers() & 1u, splat_word(0u));
    at.x = 2 * at.x;
    at.y = 2 * at.y + row;
    UNROLL
    for (uint half = 0; half < 2; half++, at.x += LANES) {
        Word lane = (lane_numbers() + half * LANES) >> 1u;
        store(at, fine, select(is_even, pick(even, lane), pick(odd, lane)));
    }
}

/* The mean for the middle of the cell's side from its north-west corner to the one at (dx, dy). */
KERNEL Real side_mean(Site at, Refinement pass, int dx, int dy) {
    Real corner = load(at, pass.coarse), other = load_near(at, pass.coarse, dx, dy);
    if (!pass.diamonds) return (corner + other) * 0.5f;
    return mean_of_pairs(corner, other, load(at, pass.centers),
                         load_near(at, pass.centers, -dy, -dx));
}

KERNEL void refine_sides_shortcut(CellStrip strip, Refinement pass, Variant variant) {
    for (int row = 0; row < strip.rows; row++) {
        Site at = strip_row(strip, row);
        Real corner = load(at, pass.coarse), center = load(at, pass.centers);
        Real north =
            side_mean(at, pass, 1, 0) + offset_on(at, pass.level, pass.odd.columns, pass.even.rows);
        Real west =
            side_mean(at, pass, 0, 1) + offset_on(at, pass.level, pass.even.columns, pass.odd.rows);
        store_by_turns(at, pass.fine, 0, corner, north);
        store_by_turns(at, pass.fine, 1, west, center);
    }
}

/* One row of a plane, interpolated at x, whose cells lie from `first` to `last`. A gather would
   take several times as long as picking from those few vectors. */
KERNEL Real row_between(Site at, Plane points, uint row, Coordinate x, uint first, uint last) {
    Real west = splat(0.0f), east = west;
    at.y = (int)row;
    for (at.x = (ptrdiff_t)first; at.x <= (ptrdiff_t)last; at.x += LANES) {
        Word lane = x.cell - (uint)at.x;
        Mask here = word_less(lane, splat_word(LANES));
        west = select(here, pick(load(at, points), lane), west);
        east = select(here, pick(load_near(at, points, 1, 0), lane), east);
    }
    return lerp(west, east, x.fraction);
}

KERNEL void sample_lattice_shortcut(CellStrip strip, SampleLattice pass, Variant variant) {
    Site top = strip.top;
    Coordinate x = locate(top, pass.places, pass.places.first, AXIS_X, splat(0.0f), 0);
    Real columns = without_junk(strip, to_real(x.cell));
    uint first = (uint)least_lane(columns), last = (uint)most_lane(columns);
    int cells = first_row_cell(strip, pass.places, pass.places.first);
    Real north = splat(0.0f), south = north;
    for (int row = 0; row < strip.rows; row++) {
        uint cell = table_uint(top, cells + row);
        uint advance = row > 0 ? cell - table_uint(top, cells + row - 1) : 2u;
        if (advance > 0) {
            north = advance == 1u ? south : row_between(top, pass.points, cell, x, first, last);
            south = row_between(top, pass.points, cell + 1u, x, first, last);
        }
        Real v = splat(table_float(top, cells + pass.places.rows + row));
        store(strip_row(strip, row), pass.result, lerp(north, south, v));
    }
}

#endif
