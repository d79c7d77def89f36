/* The kernels in 16 lanes, with comparisons in mask registers. */
#include "cpu/kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,avx512bw,avx512vl"))),        \
                             apply_to = function)
#else
#pragma GCC target("avx512f,avx512dq,avx512bw,avx512vl")
#endif

/* With 32 registers it pays to interleave independent chains of operations, which GCC does on x86
   only when asked. Older versions may drop options of the command line here. */
#if __GNUC__ >= 12 && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#pragma GCC optimize("schedule-insns", "sched-pressure", "fp-contract=off", "no-tree-vectorize")
#endif

#define KERNELS avx512_kernels
#define LANES 16
#include "cpu/lanes.h"

typedef __mmask16 Mask;

KERNEL Real minimum(Real a, Real b) {
    return _mm512_min_ps(a, b);
}

KERNEL Real maximum(Real a, Real b) {
    return _mm512_max_ps(a, b);
}

KERNEL Real floor_of(Real x) {
    return _mm512_floor_ps(x);
}

KERNEL Word to_word(Real x) {
    return (Word)_mm512_cvttps_epi32(x);
}

KERNEL Mask less(Real a, Real b) {
    return _mm512_cmplt_ps_mask(a, b);
}

KERNEL Mask less_equal(Real a, Real b) {
    return _mm512_cmple_ps_mask(a, b);
}

KERNEL Mask word_less(Word a, Word b) {
    return _mm512_cmplt_epu32_mask((__m512i)a, (__m512i)b);
}

KERNEL Mask word_equal(Word a, Word b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

KERNEL Real choose(Mask mask, Real if_true, Real if_false) {
    return _mm512_mask_blend_ps(mask, if_false, if_true);
}

KERNEL bool some_lane(Mask mask) {
    return mask != 0;
}

KERNEL Word word_minimum(Word a, Word b) {
    return (Word)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

/* Unoptimized, GCC's header makes this a macro that converts its mask implicitly. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
KERNEL Word gather_words(const uint32_t *words, Word index) {
    return (Word)_mm512_i32gather_epi32((__m512i)index, words, 4);
}
#pragma GCC diagnostic pop

KERNEL Real load_runs(const uint32_t *words, const uint32_t *firsts) {
    const float *floats = (const float *)words;
    __m512 runs = _mm512_castps128_ps512(_mm_loadu_ps(floats + firsts[0]));
    runs = _mm512_insertf32x4(runs, _mm_loadu_ps(floats + firsts[4]), 1);
    runs = _mm512_insertf32x4(runs, _mm_loadu_ps(floats + firsts[8]), 2);
    return _mm512_insertf32x4(runs, _mm_loadu_ps(floats + firsts[12]), 3);
}

KERNEL Real zip_low(Real a, Real b) {
    return _mm512_unpacklo_ps(a, b);
}

KERNEL Real zip_high(Real a, Real b) {
    return _mm512_unpackhi_ps(a, b);
}

KERNEL Real pick(Real choices, Word lane) {
    return _mm512_permutexvar_ps((__m512i)lane, choices);
}

#define PRELUDE_HAS_GRADIENTS
#define FALLING(sign) sign COSINE_1, sign COSINE_3, sign COSINE_5, sign COSINE_7
#define RISING(sign) sign COSINE_7, sign COSINE_5, sign COSINE_3, sign COSINE_1

KERNEL Real gradient_x(Word hash) {
    return _mm512_permutexvar_ps((__m512i)(hash >> 28u),
                                 (Real){FALLING(+), FALLING(-), FALLING(-), FALLING(+)});
}

KERNEL Real gradient_y(Word hash) {
    return _mm512_permutexvar_ps((__m512i)(hash >> 28u),
                                 (Real){RISING(+), RISING(+), RISING(-), RISING(-)});
}

#include "cpu/runners.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
