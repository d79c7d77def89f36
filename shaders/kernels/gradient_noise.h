/* Gradient noise (Perlin, "Improving Noise"), as a blend in y of two lines a(x) + b(x) * v. On an
   unwarped grid a and b are the same for a whole lattice row, so the CPU can share them among its
   samples without changing a bit. */
#ifndef KERNELS_GRADIENT_NOISE_H
#define KERNELS_GRADIENT_NOISE_H

#include "kernels/lattice.h"

/* The top four bits of a hash choose among 16 unit vectors, at odd multiples of 11.25 degrees: two
   bits for the angle within a quadrant, one to mirror x, one to reverse. A prelude with a register
   permute supplies its own look-up. */
#ifndef PRELUDE_HAS_GRADIENTS
KERNEL Real gradient_size(Word hash, bool of_x) {
    Mask near_axis = word_equal((hash ^ (hash << 1u)) & 0x20000000u, splat_word(0u));
    Real larger = select(near_axis, splat(COSINE_1), splat(COSINE_3));
    Real smaller = select(near_axis, splat(COSINE_7), splat(COSINE_5));
    Mask along_x = word_equal(hash & 0x20000000u, splat_word(0u));
    return of_x ? select(along_x, larger, smaller) : select(along_x, smaller, larger);
}

KERNEL Real gradient_x(Word hash) {
    return from_bits(bits_of(gradient_size(hash, true)) ^ ((hash ^ (hash << 1u)) & 0x80000000u));
}

KERNEL Real gradient_y(Word hash) {
    return from_bits(bits_of(gradient_size(hash, false)) ^ (hash & 0x80000000u));
}
#endif

KERNEL Real fade(Real t) {
    return (t * t * t) * (t * (t * 6.0f - 15.0f) + 10.0f);
}

KERNEL Real fade_slope(Real t) {
    Real hump = t - t * t;
    return hump * hump * 30.0f;
}

STRUCT(Corners) {
    Word north_west;
    Word north_east;
    Word south_west;
    Word south_east;
};

KERNEL Corners hash_corners(Site at, int stream, Word x, Word y, int flags) {
    Word west = lattice_line(at, stream, AXIS_X, x, 0, flags);
    Word east = lattice_line(at, stream, AXIS_X, x, 1, flags);
    Word north = lattice_line(at, stream, AXIS_Y, y, 0, flags);
    Word south = lattice_line(at, stream, AXIS_Y, y, 1, flags);
    Corners corners;
    corners.north_west = hash_point(west, north);
    corners.north_east = hash_point(east, north);
    corners.south_west = hash_point(west, south);
    corners.south_east = hash_point(east, south);
    return corners;
}

/* A CPU core looks too few instructions ahead to overlap whole octaves, so its prelude has the
   corners of several octaves hashed before any is evaluated. A GPU has other invocations to run. */
#ifndef OCTAVE_BATCH
#define OCTAVE_BATCH 1
#endif

STRUCT(Octave) {
    Coordinate x;
    Coordinate y;
    Corners corners;
};

KERNEL Octave find_octave(Site at, Streams streams, int octave, Pair displacement, int flags) {
    int stream = stream_of(streams, octave);
    Octave found;
    found.x = locate(at, streams, stream, AXIS_X, displacement.x, flags);
    found.y = locate(at, streams, stream, AXIS_Y, displacement.y, flags);
    found.corners = hash_corners(at, stream, found.x.cell, found.y.cell, flags);
    return found;
}

/* The next four bits of the same hashes make a second, independent noise. */
KERNEL Corners second_channel(Corners corners) {
    corners.north_west = corners.north_west << 4u;
    corners.north_east = corners.north_east << 4u;
    corners.south_west = corners.south_west << 4u;
    corners.south_east = corners.south_east << 4u;
    return corners;
}

/* The gradients at the two ends of a cell's north or south side. */
STRUCT(CellSide) {
    Real west_x;
    Real east_x;
    Real west_y;
    Real rise_y; /* from west to east */
};

KERNEL CellSide cell_side_of(Word west, Word east) {
    CellSide side;
    side.west_x = gradient_x(west);
    side.east_x = gradient_x(east);
    side.west_y = gradient_y(west);
    side.rise_y = gradient_y(east) - side.west_y;
    return side;
}

STRUCT(Line) {
    Real a;
    Real b;
    Real a_slope;
    Real b_slope;
};

/* `s` is fade(u). */
KERNEL Line gradient_line(CellSide side, Real u, Real s) {
    Real su = s * u;
    Line line;
    line.a = side.west_x * (u - su) + side.east_x * (su - s);
    line.b = side.west_y + s * side.rise_y;

    Real s_slope = fade_slope(u);
    Real su_slope = s + s_slope * u;
    line.a_slope = side.west_x * (1.0f - su_slope) + side.east_x * (su_slope - s_slope);
    line.b_slope = s_slope * side.rise_y;
    return line;
}

KERNEL Dual blend_lines(Line north, Line south, Real v) {
    Real s = fade(v);
    Real from_south = v - 1.0f;
    Real upper = north.a + north.b * v;
    Real lower = south.a + south.b * from_south;
    Real dx =
        lerp(north.a_slope + north.b_slope * v, south.a_slope + south.b_slope * from_south, s);
    Real dy = lerp(north.b, south.b, s) + fade_slope(v) * (lower - upper);
    return dual(lerp(upper, lower, s), dx, dy);
}

KERNEL Dual gradient_noise(Corners corners, Real u, Real v) {
    Real s = fade(u);
    return blend_lines(gradient_line(cell_side_of(corners.north_west, corners.north_east), u, s),
                       gradient_line(cell_side_of(corners.south_west, corners.south_east), u, s),
                       v);
}

#endif
