/* A value carried with its two partial derivatives. Where nothing stores the derivatives, the
   compiler drops their arithmetic. */
#ifndef KERNELS_DUAL_H
#define KERNELS_DUAL_H

#include "kernels/math.h"

STRUCT(Dual) {
    Real value;
    Real dx;
    Real dy;
};

KERNEL Dual dual(Real value, Real dx, Real dy) {
    Dual result;
    result.value = value;
    result.dx = dx;
    result.dy = dy;
    return result;
}

/* With no slope. */
KERNEL Dual dual_level(Real value) {
    return dual(value, splat(0.0f), splat(0.0f));
}

KERNEL Dual dual_constant(float value) {
    return dual_level(splat(value));
}

KERNEL Dual dual_tidy(Dual a) {
    return dual(tidy(a.value), tidy(a.dx), tidy(a.dy));
}

/* The chain rule: `value` and `slope` are f and f' at a.value. */
KERNEL Dual dual_through(Dual a, Real value, Real slope) {
    return dual(value, slope * a.dx, slope * a.dy);
}

KERNEL Dual dual_add(Dual a, Dual b) {
    return dual(a.value + b.value, a.dx + b.dx, a.dy + b.dy);
}

KERNEL Dual dual_subtract(Dual a, Dual b) {
    return dual(a.value - b.value, a.dx - b.dx, a.dy - b.dy);
}

KERNEL Dual dual_multiply(Dual a, Dual b) {
    return dual(a.value * b.value, a.dx * b.value + a.value * b.dx,
                a.dy * b.value + a.value * b.dy);
}

KERNEL Dual dual_scale(Dual a, float factor) {
    return dual(a.value * factor, a.dx * factor, a.dy * factor);
}

KERNEL Dual dual_offset(Dual a, float offset) {
    return dual(a.value + offset, a.dx, a.dy);
}

KERNEL Dual dual_absolute(Dual a) {
    Real direction = select(less(a.value, splat(0.0f)), splat(-1.0f), splat(1.0f));
    return dual_through(a, absolute(a.value), direction);
}

KERNEL Dual dual_select(Mask mask, Dual a, Dual b) {
    return dual(select(mask, a.value, b.value), select(mask, a.dx, b.dx), select(mask, a.dy, b.dy));
}

/* Of two equal values, these give the first. */
KERNEL Dual dual_minimum(Dual a, Dual b) {
    return dual_select(less(b.value, a.value), b, a);
}

KERNEL Dual dual_maximum(Dual a, Dual b) {
    return dual_select(less(a.value, b.value), b, a);
}

KERNEL Dual dual_limit(Dual a, float low, float high) {
    Mask outside = either(less(a.value, splat(low)), less(splat(high), a.value));
    return dual_through(a, limit(a.value, low, high), select(outside, splat(0.0f), splat(1.0f)));
}

/* For t from 0 to 1. */
KERNEL Dual dual_ease(Dual t) {
    return dual_through(t, ease(t.value), t.value * (1.0f - t.value) * 6.0f);
}

/* In a plane, the derivatives are the two channels after the value, when they are there at all. */
KERNEL Dual load_dual(Site at, Plane plane, bool derivatives) {
    if (!derivatives) return dual_level(load(at, plane));
    return dual(load(at, plane), load(at, channel(plane, 1)), load(at, channel(plane, 2)));
}

KERNEL void store_dual(Site at, Plane plane, Dual a, bool derivatives) {
    store(at, plane, a.value);
    if (!derivatives) return;
    store(at, channel(plane, 1), a.dx);
    store(at, channel(plane, 2), a.dy);
}

#endif
