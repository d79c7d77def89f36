/* The functions that landforms are drawn with, on values with derivatives. */
#ifndef KERNELS_LANDFORM_CURVES_H
#define KERNELS_LANDFORM_CURVES_H

#include "kernels/dual.h"

/* a * factor + offset */
KERNEL Dual dual_line(Dual a, float factor, float offset) {
    return dual_offset(dual_scale(a, factor), offset);
}

/* These two take a number that varies from cell to cell only in steps. */
KERNEL Dual dual_times(Dual a, Real factor) {
    return dual_through(a, a.value * factor, factor);
}

KERNEL Dual dual_plus(Dual a, Real offset) {
    return dual(a.value + offset, a.dx, a.dy);
}

/* a + b * factor */
KERNEL Dual dual_add_scaled(Dual a, Dual b, float factor) {
    return dual_add(a, dual_scale(b, factor));
}

KERNEL Dual dual_square(Dual a) {
    return dual_through(a, a.value * a.value, a.value + a.value);
}

KERNEL Dual dual_positive(Dual a) {
    return dual_maximum(a, dual_constant(0.0f));
}

KERNEL Dual dual_fraction(Dual a) {
    return dual_plus(a, -floor_of(a.value));
}

/* From 0 to 1 as a does, and level beyond. */
KERNEL Dual dual_onset(Dual a) {
    return dual_ease(dual(limit(a.value, 0.0f, 1.0f), a.dx, a.dy));
}

/* a / (a + half_way), for a from 0 up. */
KERNEL Dual dual_saturating(Dual a, float half_way) {
    Real inverse = reciprocal(a.value + half_way);
    return dual_through(a, a.value * inverse, inverse * inverse * half_way);
}

/* These three take a from 0 up, and are rounded off at 0. */
KERNEL Dual dual_reciprocal(Dual a) {
    Real inverse = reciprocal(a.value + 1e-10f);
    return dual_through(a, inverse, -(inverse * inverse));
}

KERNEL Dual dual_root(Dual a) {
    Real square = a.value + 1e-10f;
    Real inverse = inverse_root(square);
    return dual_through(a, square * inverse, inverse * 0.5f);
}

KERNEL Dual dual_inverse_root(Dual a) {
    Real inverse = inverse_root(a.value + 1e-10f);
    return dual_through(a, inverse, inverse * inverse * inverse * -0.5f);
}

/* The lesser, with the corner rounded where they are within `width` (Quilez, "Smooth minimum"). */
KERNEL Dual dual_smooth_minimum(Dual a, Dual b, Real width) {
    Dual gap = dual_absolute(dual_add_scaled(a, b, -1.0f));
    Dual near = dual_positive(dual_offset(dual_times(gap, -reciprocal(width)), 1.0f));
    return dual_add(dual_minimum(a, b), dual_times(dual_square(near), width * -0.25f));
}

STRUCT(DualPair) {
    Dual x;
    Dual y;
};

KERNEL DualPair dual_pair(Dual x, Dual y) {
    DualPair pair;
    pair.x = x;
    pair.y = y;
    return pair;
}

KERNEL Dual squared_length(DualPair a) {
    return dual_add(dual_square(a.x), dual_square(a.y));
}

KERNEL Dual dual_dot(DualPair a, float x, float y) {
    return dual_add_scaled(dual_scale(a.x, x), a.y, y);
}

/* The angle from the x axis, in turns. The polynomial is the arc tangent within 3e-6 turns, and
   ends on an eighth, so that the octants meet. */
KERNEL Dual dual_angle(DualPair a) {
    Real across = absolute(a.x.value);
    Real down = absolute(a.y.value);
    Real t = minimum(across, down) * reciprocal(maximum(across, down) + 1e-10f);
    Real s = t * t;
    Real turns = t * (0.15913362f +
                      s * (-0.0525688f + s * (0.02867033f + s * (-0.01354934f + s * 0.00331419f))));
    turns = select(less(across, down), 0.25f - turns, turns);
    turns = select(less(a.x.value, splat(0.0f)), 0.5f - turns, turns);
    turns = select(less(a.y.value, splat(0.0f)), -turns, turns);
    Real rate = reciprocal(squared_length(a).value + 1e-10f) * 0.15915494f;
    return dual(turns, (a.x.value * a.y.dx - a.y.value * a.x.dx) * rate,
                (a.x.value * a.y.dy - a.y.value * a.x.dy) * rate);
}

#endif
