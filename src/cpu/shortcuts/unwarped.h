/* Noise on an unwarped grid. Going down a strip, all that depends on the column and the lattice row
   alone is worked out when the lattice row changes: the hashes, and most of the arithmetic. */
#ifndef CPU_SHORTCUTS_UNWARPED_H
#define CPU_SHORTCUTS_UNWARPED_H

#include "cpu/shortcuts/strip.h"
#include "kernels/warp.h"

/* One octave's place on a strip: the hash shares of the lattice columns before, at and after each
   sample's, and the sample's fraction. */
typedef struct StripColumns {
    Word before, here, after;
    Real u;
} StripColumns;

typedef struct SimplexCorner {
    Real gx, gy, dx;
} SimplexCorner;

/* What one lattice row gives the samples near it. Each noise fills only its own part. */
typedef struct LatticeRow {
    Line gradient[2]; /* a warp has two channels */
    Real value;
    SimplexCorner near, far;
    Real feature_dx[3], feature_y[3];
} LatticeRow;

KERNEL SimplexCorner simplex_corner_of(Word hash, Real dx) {
    return (SimplexCorner){gradient_x(hash), gradient_y(hash), dx};
}

/* The two corners that the row can have in a triangle of simplex_noise. */
KERNEL void fill_simplex_row(LatticeRow *row, StripColumns x, Word line, bool odd) {
    Mask western = less(x.u, splat(0.5f));
    if (odd) {
        row->near = simplex_corner_of(hash_point(x.here, line), x.u - 0.5f);
        row->far = simplex_corner_of(hash_point(select_word(western, x.before, x.after), line),
                                     select(western, x.u + 0.5f, x.u - 1.5f));
    } else {
        row->near = simplex_corner_of(hash_point(select_word(western, x.here, x.after), line),
                                      select(western, x.u, x.u - 1.0f));
        row->far = simplex_corner_of(hash_point(select_word(western, x.after, x.here), line),
                                     select(western, x.u - 1.0f, x.u));
    }
}

KERNEL void fill_cellular_row(LatticeRow *row, StripColumns x, Word line) {
    const Word columns[3] = {x.before, x.here, x.after};
    Real u = x.u + 1.0f;
    UNROLL
    for (int i = 0; i < 3; i++, u -= 1.0f) {
        Word hash = hash_point_fully(columns[i], line);
        row->feature_dx[i] = u - feature_offset(hash >> 20u);
        row->feature_y[i] = feature_offset(hash >> 8u);
    }
}

/* Lattice row cell + step. */
KERNEL LatticeRow lattice_row(Site at, int stream, StripColumns x, uint cell, int step,
                              Variant variant) {
    Word line = lattice_line(at, stream, AXIS_Y, splat_word(cell), step, variant.flags);
    Word west = hash_point(x.here, line), east = hash_point(x.after, line);
    LatticeRow row = {0};
    if (variant.noise == NOISE_GRADIENT) {
        row.gradient[0] = gradient_line(cell_side_of(west, east), x.u, fade(x.u));
        row.gradient[1] = gradient_line(cell_side_of(west << 4u, east << 4u), x.u, fade(x.u));
    }
    if (variant.noise == NOISE_VALUE)
        row.value = lerp(lattice_value(west), lattice_value(east), fade(x.u));
    if (variant.noise == NOISE_SIMPLEX) fill_simplex_row(&row, x, line, (cell + (uint)step) & 1u);
    if (variant.noise == NOISE_CELLULAR) fill_cellular_row(&row, x, line);
    return row;
}

/* How far a row of the grid is south of the two lattice rows, and the weight of the second. */
typedef struct RowPlace {
    float from_north, from_south, fade;
} RowPlace;

KERNEL Real gradient_between(Line north, Line south, RowPlace y) {
    return lerp(north.a + north.b * y.from_north, south.a + south.b * y.from_south, splat(y.fade));
}

KERNEL Real bump_of(SimplexCorner corner, Real rows) {
    return simplex_bump(corner.gx, corner.gy, corner.dx, rows).value;
}

KERNEL Real simplex_between(LatticeRow even, LatticeRow odd, Real u, Real from_even,
                            Real from_odd) {
    Mask pointed = is_pointed(u, from_even);
    SimplexCorner third = {select(pointed, odd.far.gx, even.far.gx),
                           select(pointed, odd.far.gy, even.far.gy),
                           select(pointed, odd.far.dx, even.far.dx)};
    return (bump_of(even.near, from_even) + bump_of(odd.near, from_odd) +
            bump_of(third, select(pointed, from_odd, from_even))) *
           8.0f;
}

/* The least squared distance to a row's three points, from v rows south of its north side. */
KERNEL Real nearest_in_row(LatticeRow row, Real v) {
    Real squares[3];
    UNROLL
    for (int i = 0; i < 3; i++) {
        Real dy = v - row.feature_y[i];
        squares[i] = row.feature_dx[i] * row.feature_dx[i] + dy * dy;
    }
    return minimum(minimum(squares[0], squares[1]), squares[2]);
}

/* The lattice rows around the rows of the grid that lie in one cell. Only cellular noise reads the
   one `beyond` the north row. */
typedef struct LatticeBand {
    LatticeRow beyond, north, south;
    uint cell;
} LatticeBand;

KERNEL Real cellular_within(const LatticeBand *band, Real from_north) {
    Real v = from_north + 1.0f;
    Real least = minimum(minimum(splat(FARTHEST_FEATURE), nearest_in_row(band->beyond, v)),
                         minimum(nearest_in_row(band->north, v - 1.0f),
                                 nearest_in_row(band->south, v - 1.0f - 1.0f)));
    return feature_distance(dual_level(least)).value;
}

KERNEL Real noise_within(const LatticeBand *band, Real u, RowPlace y, int noise, int channel) {
    if (noise == NOISE_VALUE) return lerp(band->north.value, band->south.value, splat(y.fade));
    if (noise == NOISE_CELLULAR) return cellular_within(band, splat(y.from_north));
    if (noise == NOISE_GRADIENT)
        return gradient_between(band->north.gradient[channel], band->south.gradient[channel], y);
    return band->cell & 1u ? simplex_between(band->south, band->north, u, splat(y.from_south),
                                             splat(y.from_north))
                           : simplex_between(band->north, band->south, u, splat(y.from_north),
                                             splat(y.from_south));
}

/* Adds one octave to the sums of each of so many channels. */
KERNEL void add_unwarped_octave(CellStrip strip, Streams streams, int row_weights, int octave,
                                Variant variant, const RowSums *sums, int channels) {
    Site at = strip.top;
    int stream = stream_of(streams, octave);
    Coordinate place = locate(at, streams, stream, AXIS_X, splat(0.0f), 0);
    StripColumns x = {lattice_line(at, stream, AXIS_X, place.cell, -1, variant.flags),
                      lattice_line(at, stream, AXIS_X, place.cell, 0, variant.flags),
                      lattice_line(at, stream, AXIS_X, place.cell, 1, variant.flags),
                      place.fraction};
    OctaveTerm terms[2];
    UNROLL
    for (int channel = 0; channel < channels; channel++)
        terms[channel] = octave_term(at, streams, octave, variant.fractal, sums[channel]);
    int cells = first_row_cell(strip, streams, stream);
    int weights = row_weights + 2 * octave * streams.rows + at.y;
    LatticeBand band = {0};
    for (int row = 0; row < strip.rows;) {
        uint cell = table_uint(at, cells + row);
        bool follows = row > 0 && cell == band.cell + 1u;
        band.beyond = follows ? band.north : lattice_row(at, stream, x, cell, -1, variant);
        band.north = follows ? band.south : lattice_row(at, stream, x, cell, 0, variant);
        band.south = lattice_row(at, stream, x, cell, 1, variant);
        band.cell = cell;
        do {
            RowPlace y = {table_float(at, cells + streams.rows + row),
                          table_float(at, weights + row),
                          table_float(at, weights + streams.rows + row)};
            UNROLL
            for (int channel = 0; channel < channels; channel++) {
                add_to_row(terms[channel], row,
                           noise_within(&band, x.u, y, variant.noise, channel));
            }
        } while (++row < strip.rows && table_uint(at, cells + row) == cell);
    }
}

KERNEL void unwarped_fractal(CellStrip strip, UnwarpedNoise shortcut, Variant variant, int mode) {
    variant.fractal = mode;
    Real weights[STRIP_ROWS];
    RowSums sums = sums_in(strip, shortcut.pass.result, weights);
    for (int octave = 0; octave < variant.count; octave++) {
        add_unwarped_octave(strip, shortcut.pass.streams, shortcut.row_weights, octave, variant,
                            &sums, 1);
    }
}

/* Each call is a copy of the code, in which the noise is a constant, and so is fBm. */
KERNEL void unwarped_fractal_of(int noise, CellStrip strip, UnwarpedNoise shortcut,
                                Variant variant) {
    variant.noise = noise;
    if (variant.fractal == FRACTAL_FBM) {
        unwarped_fractal(strip, shortcut, variant, FRACTAL_FBM);
    } else {
        unwarped_fractal(strip, shortcut, variant, variant.fractal);
    }
}

KERNEL void unwarped_noise_shortcut(CellStrip strip, UnwarpedNoise shortcut, Variant variant) {
    switch (variant.noise) {
    case NOISE_SIMPLEX: unwarped_fractal_of(NOISE_SIMPLEX, strip, shortcut, variant); break;
    case NOISE_VALUE: unwarped_fractal_of(NOISE_VALUE, strip, shortcut, variant); break;
    case NOISE_CELLULAR: unwarped_fractal_of(NOISE_CELLULAR, strip, shortcut, variant); break;
    default: unwarped_fractal_of(NOISE_GRADIENT, strip, shortcut, variant);
    }
}

KERNEL void unwarped_level_shortcut(CellStrip strip, UnwarpedLevel shortcut, Variant variant) {
    variant = (Variant){variant.flags & FIELD_WRAPPED, variant.count, .noise = NOISE_GRADIENT,
                        .fractal = FRACTAL_FBM};
    const RowSums q[2] = {sums_in(strip, channel(shortcut.pass.result, WARP_X), NULL),
                          sums_in(strip, channel(shortcut.pass.result, WARP_Y), NULL)};
    for (int octave = 0; octave < variant.count; octave++) {
        add_unwarped_octave(strip, shortcut.pass.streams, shortcut.row_weights, octave, variant, q,
                            2);
    }
    for (int row = 0; row < strip.rows; row++) {
        store_level(strip_row(strip, row), shortcut.pass, row_sum(q[AXIS_X], row),
                    row_sum(q[AXIS_Y], row), 0);
    }
}

#endif
