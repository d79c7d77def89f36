/* Simplex, value and cellular noise. Like gradient noise, each stays within +-sqrt(1/2). */
#ifndef KERNELS_NOISE_FAMILY_H
#define KERNELS_NOISE_FAMILY_H

#include "kernels/gradient_noise.h"

/* One corner's bump, with the gradient (gx, gy). (dx, rows) leads from the corner to the point, and
   rows are sqrt(3/4) apart. */
KERNEL Dual simplex_bump(Real gx, Real gy, Real dx, Real rows) {
    Real dy = rows * 0.8660254f;
    Real t = maximum(0.75f - (dx * dx + dy * dy), splat(0.0f));
    Real along = gx * dx + gy * dy;
    Real t2 = t * t;
    Real t4 = t2 * t2;
    Real pull = t2 * t * along * 8.0f;
    return dual(t4 * along, t4 * gx - pull * dx, (t4 * gy - pull * dy) * 0.8660254f);
}

KERNEL Dual simplex_corner(Word hash, Real dx, Real rows) {
    return simplex_bump(gradient_x(hash), gradient_y(hash), dx, rows);
}

/* Whether the point's triangle has one corner in the even row and two in the odd. */
KERNEL Mask is_pointed(Real u, Real from_even) {
    return less(minimum(u, 1.0f - u), 0.5f * absolute(from_even));
}

/* Odd lattice rows are shifted east by half a cell, which repeats after any whole number of cells
   and any even number of rows. A point lies between an even row and an odd one. */
KERNEL Dual simplex_noise(Site at, int stream, Coordinate x, Coordinate y, int flags) {
    Mask even_is_north = word_equal(y.cell & 1u, splat_word(0u));
    Word north = lattice_line(at, stream, AXIS_Y, y.cell, 0, flags);
    Word south = lattice_line(at, stream, AXIS_Y, y.cell, 1, flags);
    Word even = select_word(even_is_north, north, south);
    Word odd = select_word(even_is_north, south, north);
    Real from_even = select(even_is_north, y.fraction, y.fraction - 1.0f);
    Real from_odd = select(even_is_north, y.fraction - 1.0f, y.fraction);

    /* The triangle has the nearest point of each row, and a third in one of them. */
    Real u = x.fraction;
    Mask western = less(u, splat(0.5f));
    Mask pointed = is_pointed(u, from_even);
    Word before = lattice_line(at, stream, AXIS_X, x.cell, -1, flags);
    Word here = lattice_line(at, stream, AXIS_X, x.cell, 0, flags);
    Word after = lattice_line(at, stream, AXIS_X, x.cell, 1, flags);
    Word near_even = hash_point(select_word(western, here, after), even);
    Word far_even = hash_point(select_word(western, after, here), even);
    Word far_odd = hash_point(select_word(western, before, after), odd);
    Real far_dx =
        select(pointed, select(western, u + 0.5f, u - 1.5f), select(western, u - 1.0f, u));

    Dual sum = dual_add(simplex_corner(near_even, select(western, u, u - 1.0f), from_even),
                        simplex_corner(hash_point(here, odd), u - 0.5f, from_odd));
    sum = dual_add(sum, simplex_corner(select_word(pointed, far_odd, far_even), far_dx,
                                       select(pointed, from_odd, from_even)));
    return dual_scale(sum, 8.0f);
}

/* From -0.6 to 0.6, by the top 16 bits. */
KERNEL Real lattice_value(Word hash) {
    return (to_real(hash >> 16u) - 32767.5f) * 1.8310547e-5f;
}

KERNEL Dual value_noise(Corners corners, Real u, Real v) {
    Real north_west = lattice_value(corners.north_west);
    Real south_west = lattice_value(corners.south_west);
    Real north_rise = lattice_value(corners.north_east) - north_west;
    Real south_rise = lattice_value(corners.south_east) - south_west;
    Real upper = north_west + fade(u) * north_rise;
    Real lower = south_west + fade(u) * south_rise;
    return dual(lerp(upper, lower, fade(v)), fade_slope(u) * lerp(north_rise, south_rise, fade(v)),
                fade_slope(v) * (lower - upper));
}

/* From 0.05 to 0.95, by 12 bits. */
KERNEL Real feature_offset(Word bits) {
    return to_real(bits & 0xfffu) * 2.1978022e-4f + 0.05f;
}

/* `nearest` holds the squared distance to the nearest point, and the way from there. */
KERNEL Dual feature_distance(Dual nearest) {
    Real inverse = inverse_root(maximum(nearest.value, splat(1e-30f)));
    return dual_through(nearest, nearest.value * inverse - 0.42f, inverse);
}

/* Cellular noise counts no squared distance as larger than this. */
#define FARTHEST_FEATURE 1.25f

/* The distance to the nearest of one point a cell (Worley, "A Cellular Texture Basis Function"). */
KERNEL Dual cellular_noise(Site at, int stream, Coordinate x, Coordinate y, int flags) {
    Dual nearest = dual_constant(FARTHEST_FEATURE);
    Real v = y.fraction + 1.0f;
    for (int j = -1; j <= 1; j++) {
        Word row = lattice_line(at, stream, AXIS_Y, y.cell, j, flags);
        Real u = x.fraction + 1.0f;
        for (int i = -1; i <= 1; i++) {
            Word hash = hash_point_fully(lattice_line(at, stream, AXIS_X, x.cell, i, flags), row);
            Real dx = u - feature_offset(hash >> 20u);
            Real dy = v - feature_offset(hash >> 8u);
            Real square = dx * dx + dy * dy;
            Mask nearer = less(square, nearest.value);
            nearest = dual(select(nearer, square, nearest.value), select(nearer, dx, nearest.dx),
                           select(nearer, dy, nearest.dy));
            u = u - 1.0f;
        }
        v = v - 1.0f;
    }
    return feature_distance(nearest);
}

#endif
