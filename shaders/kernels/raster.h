/* Sampling of an attached image. Unfiltered, it returns its own values at its own samples. */
#ifndef KERNELS_RASTER_H
#define KERNELS_RASTER_H

#include "kernels/lattice.h"

/* Where a position lies among the four samples around it, along one axis. */
STRUCT(RasterPlace) {
    Word cell;   /* the second of the four */
    Real t;      /* 0 at that one, and 1 at the third */
    Real beyond; /* cells by which the position lies past the image's first or last sample */
    Mask first;  /* the cell is the image's first */
    Mask last;
    Mask level; /* the position is so far out that the ground has leveled off */
};

/* Past its edge an image repeats when seamless, and otherwise continues its last sample. */
KERNEL Word raster_index(Word cell, int step, uint size, int flags) {
    Word index = cell + as_uint(step);
    if (has(flags, FIELD_WRAPPED)) return wrap_near(index, size);
    Mask negative = word_less(splat_word(0x7fffffffu), index);
    return select_word(negative, splat_word(0u), word_minimum(index, splat_word(size - 1u)));
}

KERNEL Real raster_sample(Site at, RasterPass pass, Word column, Word row) {
    return from_bits(asset_gather(at, pass.asset, row * pass.across.size + column));
}

/* The cubic that rises from b with these slopes at its ends; its slope at t is in dx. Working in
   differences keeps level ground level. */
KERNEL Dual hermite(Real b, Real rise, Real start, Real end, Real t) {
    Real cubic = (start + end) - (rise + rise);
    Real square = (rise - start) - cubic;
    return dual(b + t * (start + t * (square + t * cubic)),
                start + t * (square * 2.0f + t * cubic * 3.0f), splat(0.0f));
}

KERNEL Dual catmull_rom(Real a, Real b, Real c, Real d, Real t) {
    return hermite(b, c - b, (c - a) * 0.5f, (d - b) * 0.5f, t);
}

KERNEL Dual sample_catmull_rom(Site at, RasterPass pass, Coordinate x, Coordinate y, int flags) {
    Dual rows[4];
    UNROLL
    for (int j = 0; j < 4; j++) {
        Word row = raster_index(y.cell, j - 1, pass.down.size, flags);
        Real taps[4];
        UNROLL
        for (int i = 0; i < 4; i++) {
            taps[i] =
                raster_sample(at, pass, raster_index(x.cell, i - 1, pass.across.size, flags), row);
        }
        rows[j] = catmull_rom(taps[0], taps[1], taps[2], taps[3], x.fraction);
    }
    Dual down = catmull_rom(rows[0].value, rows[1].value, rows[2].value, rows[3].value, y.fraction);
    Dual across = catmull_rom(rows[0].dx, rows[1].dx, rows[2].dx, rows[3].dx, y.fraction);
    return dual(down.value, across.value, down.dx);
}

KERNEL RasterPlace raster_place(Coordinate position, RasterAxis axis, int flags) {
    uint cells = axis.size > 1u ? axis.size - 1u : 1u;
    bool wraps = has(flags, FIELD_WRAPPED);
    RasterPlace place;
    place.cell = wraps ? position.cell : raster_index(position.cell, 0, cells, flags);

    /* Far cells are first held near, where a float counts them exactly. */
    Word near =
        raster_index(position.cell, RASTER_MARGIN, axis.size + 2u * as_uint(RASTER_MARGIN), 0);
    Real offset = to_real(near - as_uint(RASTER_MARGIN) - place.cell) + position.fraction;
    place.t = limit(offset, 0.0f, 1.0f);
    place.beyond = limit(offset - place.t, -axis.reach, axis.reach);
    place.level = less(splat(axis.reach), absolute(offset - place.t));
    place.first = word_equal(place.cell, splat_word(wraps ? axis.size : 0u));
    place.last = word_equal(place.cell, splat_word(wraps ? axis.size : cells - 1u));
    return place;
}

/* Holds a slope to three times the lesser of two rises, and to 0 where they part. A cubic with such
   slopes is monotone (Fritsch and Carlson; Hyman). */
KERNEL Dual monotone_slope(Dual slope, Dual one, Dual other) {
    Dual least = dual_scale(dual_minimum(dual_maximum(one, other), dual_constant(0.0f)), 3.0f);
    Dual most = dual_scale(dual_maximum(dual_minimum(one, other), dual_constant(0.0f)), 3.0f);
    return dual_minimum(dual_maximum(slope, least), most);
}

KERNEL Dual rise_between(Dual from, Dual to) {
    return dual(to.value - from.value, to.dx - from.dx, splat(0.0f));
}

/* The monotone curve from b to c, which goes on straight past the image's ends. The samples' own
   derivatives, in dx, are carried through, and dy is the slope along the curve. */
KERNEL Dual monotone(Dual a, Dual b, Dual c, Dual d, RasterPlace place) {
    Dual rise = rise_between(b, c);
    Dual before = dual_select(place.first, rise, rise_between(a, b));
    Dual after = dual_select(place.last, rise, rise_between(c, d));
    Dual start = monotone_slope(dual_scale(dual_add(before, rise), 0.5f), rise,
                                dual_select(place.first, after, before));
    Dual end = monotone_slope(dual_scale(dual_add(rise, after), 0.5f), rise,
                              dual_select(place.last, before, after));
    Dual curve = hermite(b.value, rise.value, start.value, end.value, place.t);
    Real carried = hermite(b.dx, rise.dx, start.dx, end.dx, place.t).value;

    /* Rounding must neither pass the two samples nor miss the last. */
    Real between =
        minimum(maximum(curve.value, minimum(b.value, c.value)), maximum(b.value, c.value));
    Mask inside = less(place.t, splat(1.0f));
    Dual onward = dual_select(inside, start, end);
    return dual(select(inside, between, c.value) + place.beyond * onward.value,
                carried + place.beyond * onward.dx, select(place.level, splat(0.0f), curve.dx));
}

/* The monotone surface through four rows of four samples. */
KERNEL Dual monotone_patch(Real taps[16], RasterPlace x, RasterPlace y) {
    Dual rows[4];
    UNROLL
    for (int j = 0; j < 4; j++) {
        Dual row = monotone(dual_level(taps[4 * j]), dual_level(taps[4 * j + 1]),
                            dual_level(taps[4 * j + 2]), dual_level(taps[4 * j + 3]), x);
        rows[j] = dual(row.value, row.dy, splat(0.0f));
    }
    return monotone(rows[0], rows[1], rows[2], rows[3], y);
}

KERNEL Dual sample_monotone(Site at, RasterPass pass, RasterPlace x, RasterPlace y, int flags) {
    Real taps[16];
    UNROLL
    for (int k = 0; k < 16; k++) {
        taps[k] =
            raster_sample(at, pass, raster_index(x.cell, (k & 3) - 1, pass.across.size, flags),
                          raster_index(y.cell, (k >> 2) - 1, pass.down.size, flags));
    }
    return monotone_patch(taps, x, y);
}

/* The weight of the pair of samples so far either side of one. A pair that does not fit in the
   image is left out whole, since half of it would level the slope at the edge. */
KERNEL Real pair_weight(float weight, uint apart, Word index, uint size, int flags) {
    if (has(flags, FIELD_WRAPPED)) return splat(weight);
    return select(word_less(index - apart, splat_word(size - 2u * apart)), splat(weight),
                  splat(0.0f));
}

KERNEL Real tent(Real a, Real b, Real c, Real d, Real e, Word index, RasterAxis axis, int flags) {
    return c + (pair_weight(axis.near, 1u, index, axis.size, flags) * ((b - c) + (d - c)) +
                pair_weight(axis.far, 2u, index, axis.size, flags) * ((a - c) + (e - c)));
}

/* The same surface, through samples that are each the mean of five by five under a tent. */
KERNEL Dual sample_tent(Site at, RasterPass pass, RasterPlace x, RasterPlace y, int flags) {
    /* Going outward a step at a time wraps rightly round even the smallest image. */
    Word columns[8];
    Word rows[8];
    columns[3] = x.cell;
    rows[3] = y.cell;
    UNROLL
    for (int k = 1; k <= 4; k++) {
        columns[3 + k] = raster_index(columns[2 + k], 1, pass.across.size, flags);
        rows[3 + k] = raster_index(rows[2 + k], 1, pass.down.size, flags);
    }
    UNROLL
    for (int k = 2; k >= 0; k--) {
        columns[k] = raster_index(columns[k + 1], -1, pass.across.size, flags);
        rows[k] = raster_index(rows[k + 1], -1, pass.down.size, flags);
    }
    Real means[32];
    UNROLL
    for (int j = 0; j < 8; j++) {
        Real line[8];
        UNROLL
        for (int i = 0; i < 8; i++) line[i] = raster_sample(at, pass, columns[i], rows[j]);
        UNROLL
        for (int i = 0; i < 4; i++) {
            means[4 * j + i] = tent(line[i], line[i + 1], line[i + 2], line[i + 3], line[i + 4],
                                    columns[i + 2], pass.across, flags);
        }
    }
    Real taps[16];
    UNROLL
    for (int k = 0; k < 16; k++) {
        taps[k] = tent(means[k], means[k + 4], means[k + 8], means[k + 12], means[k + 16],
                       rows[(k >> 2) + 2], pass.down, flags);
    }
    return monotone_patch(taps, x, y);
}

KERNEL Dual sample_raster(Site at, RasterPass pass, Coordinate x, Coordinate y, Variant variant) {
    int flags = variant.flags;
    if (variant.product == RASTER_CATMULL_ROM) return sample_catmull_rom(at, pass, x, y, flags);
    RasterPlace across = raster_place(x, pass.across, flags);
    RasterPlace down = raster_place(y, pass.down, flags);
    if (variant.product == RASTER_TENT) return sample_tent(at, pass, across, down, flags);
    return sample_monotone(at, pass, across, down, flags);
}

KERNEL void raster_pass(Site at, RasterPass pass, Variant variant) {
    int flags = variant.flags;
    int stream = pass.streams.first;
    Pair displacement = load_displacement(at, pass.warp, flags);
    Coordinate x = locate(at, pass.streams, stream, AXIS_X, displacement.x, flags);
    Coordinate y = locate(at, pass.streams, stream, AXIS_Y, displacement.y, flags);
    Dual value = per_scale(at, stream, sample_raster(at, pass, x, y, variant));
    store_dual(at, pass.result, dual_limit(value, pass.low, pass.high),
               has(flags, FIELD_DERIVATIVES));
}

#endif
