/* Arithmetic that every device rounds alike, and short forms of the prelude's reads. */
#ifndef KERNELS_MATH_H
#define KERNELS_MATH_H

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares k
#define EACH_VECTOR(k) for (int k = 0; k < vectors_abreast(at); k++)

KERNEL bool has(int flags, int flag) {
    return (flags & flag) != 0;
}

KERNEL Real limit(Real x, float low, float high) {
    return minimum(maximum(x, splat(low)), splat(high));
}

KERNEL Real lerp(Real from, Real to, Real share) {
    return from + share * (to - from);
}

/* 3t^2 - 2t^3, for t from 0 to 1. */
KERNEL Real ease(Real t) {
    return t * t * (3.0f - 2.0f * t);
}

/* Guesses from the bits alone: 1 / x within 6%, and 1 / sqrt(x) and sqrt(x) within 5%. */
KERNEL Real rough_reciprocal(Real x) {
    return from_bits(0x7ef311c7u - bits_of(x));
}

KERNEL Real rough_inverse_root(Real x) {
    return from_bits(0x5f375a86u - (bits_of(x) >> 1u));
}

KERNEL Real rough_root(Real x) {
    return from_bits((bits_of(x) >> 1u) + 0x1fbd1df5u);
}

/* 1 / x within 1.5 ULP, for x from 1e-30 to 1e30, by Newton's method. */
KERNEL Real reciprocal(Real x) {
    Real y = rough_reciprocal(x);
    y = y * (2.0f - x * y);
    y = y * (2.0f - x * y);
    return y + y * (1.0f - x * y);
}

/* 1 / sqrt(x) likewise. */
KERNEL Real inverse_root(Real x) {
    Real half_x = 0.5f * x;
    Real y = rough_inverse_root(x);
    y = y * (1.5f - half_x * y * y);
    y = y * (1.5f - half_x * y * y);
    return y + y * (0.5f - half_x * y * y);
}

/* sqrt(x), for x from 0 to 1e30. */
KERNEL Real root(Real x) {
    return x * inverse_root(maximum(x, splat(1e-30f)));
}

/* 1 / sqrt(x) within 0.07%, which is enough for light, in a third of the time. One step with
   Kadlec's constants ("Improving the fast inverse square root"). */
KERNEL Real light_inverse_root(Real x) {
    Real y = from_bits(0x5f1ffff9u - (bits_of(x) >> 1u));
    return y * 0.703952253f * (2.38924456f - x * y * y);
}

KERNEL Real light_root(Real x) {
    return x * light_inverse_root(maximum(x, splat(1e-30f)));
}

/* Turns everything below 2^-60 into +0. That hides the two things Vulkan leaves to the driver:
   the sign of zero, and whether denormals are flushed. */
KERNEL Real tidy(Real x) {
    Word bits = bits_of(x);
    Mask tiny = word_less(bits & 0x7fffffffu, splat_word(0x21800000u));
    return from_bits(select_word(tiny, splat_word(0u), bits));
}

KERNEL Plane channel(Plane plane, int index) {
    plane.offset += index * plane.depth;
    return plane;
}

KERNEL Real load(Site at, Plane plane) {
    return load_near(at, plane, 0, 0);
}

KERNEL Real column_real(Site at, int table) {
    return from_bits(column_word(at, table));
}

KERNEL Real row_real(Site at, int table) {
    return splat(table_float(at, table + at.y));
}

KERNEL Word row_word(Site at, int table) {
    return splat_word(table_uint(at, table + at.y));
}

#endif
