/* A value with its partial derivatives, and the rules of differentiation. */
#ifndef REF_DUAL_H
#define REF_DUAL_H

#include "ref/exact.h"

typedef struct RefDual {
    float value, dx, dy;
} RefDual;

static inline RefDual ref_tidied(RefDual a) {
    return (RefDual){ref_tidy(a.value), ref_tidy(a.dx), ref_tidy(a.dy)};
}

/* f(a), given f and f' at a.value. */
static inline RefDual ref_chain(RefDual a, float value, float slope) {
    return (RefDual){value, slope * a.dx, slope * a.dy};
}

static inline RefDual ref_sum(RefDual a, RefDual b) {
    return (RefDual){a.value + b.value, a.dx + b.dx, a.dy + b.dy};
}

static inline RefDual ref_difference(RefDual a, RefDual b) {
    return (RefDual){a.value - b.value, a.dx - b.dx, a.dy - b.dy};
}

static inline RefDual ref_product(RefDual a, RefDual b) {
    return (RefDual){a.value * b.value, a.dx * b.value + a.value * b.dx,
                     a.dy * b.value + a.value * b.dy};
}

static inline RefDual ref_times(RefDual a, float factor) {
    return ref_chain(a, a.value * factor, factor);
}

static inline RefDual ref_plus(RefDual a, float offset) {
    return ref_chain(a, a.value + offset, 1);
}

static inline RefDual ref_magnitude(RefDual a) {
    return a.value < 0 ? ref_times(a, -1) : a;
}

/* Of two equal values, these give the first. */
static inline RefDual ref_lesser(RefDual a, RefDual b) {
    return b.value < a.value ? b : a;
}

static inline RefDual ref_greater(RefDual a, RefDual b) {
    return b.value > a.value ? b : a;
}

static inline RefDual ref_within(RefDual a, float low, float high) {
    if (a.value < low) return (RefDual){low, 0, 0};
    if (a.value > high) return (RefDual){high, 0, 0};
    return a;
}

/* The cubic that starts at `from` and rises so far, with these slopes at its ends; its slope at t
   is in dx. */
static inline RefDual ref_hermite(float from, float rise, float start, float end, float t) {
    float third = start + end - 2 * rise, second = rise - start - third;
    return (RefDual){.value = from + t * (start + t * (second + t * third)),
                     .dx = start + t * (second * 2 + t * third * 3)};
}

/* The cubic from p[1] to p[2] whose slopes there are the central differences. */
static inline RefDual ref_catmull_rom(const float p[4], float t) {
    return ref_hermite(p[1], p[2] - p[1], (p[2] - p[0]) * 0.5f, (p[3] - p[1]) * 0.5f, t);
}

/* A curve from p[1] to p[2], with its slope in dx. */
typedef RefDual (*RefCurve)(const float p[4], float t);

/* The surface through four rows of four values, at (u, v) in the square between the middle ones. */
static inline RefDual ref_bicubic(RefCurve curve, const float taps[16], float u, float v) {
    float values[4], slopes[4];
    for (int j = 0; j < 4; j++, taps += 4) {
        RefDual along = curve(taps, u);
        values[j] = along.value;
        slopes[j] = along.dx;
    }
    RefDual down = curve(values, v);
    return (RefDual){down.value, curve(slopes, v).value, down.dx};
}

#endif
