/* The kernels in 8 lanes. */
#include "cpu/kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define KERNELS avx2_kernels
#define LANES 8
#include "cpu/lanes.h"
#include "cpu/vector_masks.h"

KERNEL Real minimum(Real a, Real b) {
    return _mm256_min_ps(a, b);
}

KERNEL Real maximum(Real a, Real b) {
    return _mm256_max_ps(a, b);
}

KERNEL Real floor_of(Real x) {
    return _mm256_floor_ps(x);
}

KERNEL Word to_word(Real x) {
    return (Word)_mm256_cvttps_epi32(x);
}

KERNEL Real choose(Mask mask, Real if_true, Real if_false) {
    return _mm256_blendv_ps(if_false, if_true, (Real)mask);
}

KERNEL bool some_lane(Mask mask) {
    return _mm256_movemask_ps((Real)mask) != 0;
}

KERNEL Word word_minimum(Word a, Word b) {
    return (Word)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

KERNEL Word gather_words(const uint32_t *words, Word index) {
    return (Word)_mm256_i32gather_epi32((const int *)words, (__m256i)index, 4);
}

KERNEL Real load_runs(const uint32_t *words, const uint32_t *firsts) {
    const float *floats = (const float *)words;
    return _mm256_loadu2_m128(floats + firsts[4], floats + firsts[0]);
}

KERNEL Real zip_low(Real a, Real b) {
    return _mm256_unpacklo_ps(a, b);
}

KERNEL Real zip_high(Real a, Real b) {
    return _mm256_unpackhi_ps(a, b);
}

KERNEL Real pick(Real choices, Word lane) {
    return _mm256_permutevar8x32_ps(choices, (__m256i)lane);
}

#define PRELUDE_HAS_GRADIENTS

/* A permute reads three bits of the index; the fourth reverses the vector. */
KERNEL Real gradient_x(Word hash) {
    Real x = {COSINE_1, COSINE_3, COSINE_5, COSINE_7, -COSINE_1, -COSINE_3, -COSINE_5, -COSINE_7};
    return (Real)((Word)_mm256_permutevar8x32_ps(x, (__m256i)(hash >> 28u)) ^ (hash & 0x80000000u));
}

KERNEL Real gradient_y(Word hash) {
    Real y = {COSINE_7, COSINE_5, COSINE_3, COSINE_1, COSINE_7, COSINE_5, COSINE_3, COSINE_1};
    return (Real)((Word)_mm256_permutevar_ps(y, (__m256i)(hash >> 28u)) ^ (hash & 0x80000000u));
}

#include "cpu/runners.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
