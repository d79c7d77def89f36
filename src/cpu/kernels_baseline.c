/* The kernels in 4 lanes: SSE2, NEON or WebAssembly's SIMD. */
#include "cpu/kernels.h"

#if defined(__wasm__)
#include <wasm_simd128.h>
#endif

#define KERNELS baseline_kernels
#define LANES 4
#include "cpu/lanes.h"
#include "cpu/vector_masks.h"

KERNEL Real choose(Mask mask, Real if_true, Real if_false) {
    return (Real)((mask & (Mask)if_true) | (~mask & (Mask)if_false));
}

KERNEL bool some_lane(Mask mask) {
#if defined(__wasm__)
    return wasm_v128_any_true((v128_t)mask);
#else
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

KERNEL Word word_minimum(Word a, Word b) {
    return (Word)choose(a < b, (Real)a, (Real)b);
}

KERNEL Word gather_words(const uint32_t *words, Word index) {
    return (Word){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
}

/* Wider vectors do these three within each group of four lanes, which starts a run of its own. */
KERNEL Real load_runs(const uint32_t *words, const uint32_t *firsts) {
    Real run;
    __builtin_memcpy(&run, words + firsts[0], sizeof run);
    return run;
}

KERNEL Real zip_low(Real a, Real b) {
    return (Real){a[0], b[0], a[1], b[1]};
}

KERNEL Real zip_high(Real a, Real b) {
    return (Real){a[2], b[2], a[3], b[3]};
}

#if defined(__wasm__)
/* The only permute is one of bytes. */
KERNEL Real pick(Real choices, Word lane) {
    v128_t first = (v128_t)(lane % LANES * 4u);
    v128_t spread =
        wasm_i8x16_shuffle(first, first, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
    return (Real)wasm_i8x16_swizzle((v128_t)choices, (v128_t)((Word)spread | 0x03020100u));
}
#else
KERNEL Real pick(Real choices, Word lane) {
    lane %= LANES;
    return (Real){choices[lane[0]], choices[lane[1]], choices[lane[2]], choices[lane[3]]};
}
#endif

#if defined(__x86_64__)
#include <emmintrin.h>

KERNEL Real minimum(Real a, Real b) {
    return _mm_min_ps(a, b);
}

KERNEL Real maximum(Real a, Real b) {
    return _mm_max_ps(a, b);
}

KERNEL Word to_word(Real x) {
    return (Word)_mm_cvttps_epi32(x);
}

/* SSE2 can only truncate, and only below 2^31; floats from 2^23 on are whole already. */
KERNEL Real floor_of(Real x) {
    Real truncated = _mm_cvtepi32_ps(_mm_cvttps_epi32(x));
    Real floored = truncated - (Real)((x < truncated) & 0x3f800000);
    return choose((Real)((Word)x & 0x7fffffffu) < 0x1p23f, floored, x);
}
#elif defined(__aarch64__)
#include <arm_neon.h>

KERNEL Real minimum(Real a, Real b) {
    return (Real)vminq_f32((float32x4_t)a, (float32x4_t)b);
}

KERNEL Real maximum(Real a, Real b) {
    return (Real)vmaxq_f32((float32x4_t)a, (float32x4_t)b);
}

KERNEL Word to_word(Real x) {
    return (Word)vcvtq_s32_f32((float32x4_t)x);
}

KERNEL Real floor_of(Real x) {
    return (Real)vrndmq_f32((float32x4_t)x);
}
#else
/* With the operands exchanged these two are SSE2's, and so one instruction there. */
KERNEL Real minimum(Real a, Real b) {
    return (Real)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

KERNEL Real maximum(Real a, Real b) {
    return (Real)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

KERNEL Word to_word(Real x) {
    return (Word)wasm_i32x4_trunc_sat_f32x4((v128_t)x);
}

KERNEL Real floor_of(Real x) {
    return (Real)wasm_f32x4_floor((v128_t)x);
}

#define PRELUDE_HAS_GRADIENTS

KERNEL Real gradient_x(Word hash) {
    Word size = (Word)pick((Real){COSINE_1, COSINE_3, COSINE_5, COSINE_7}, hash >> 28u);
    return (Real)(size ^ ((hash ^ (hash << 1u)) & 0x80000000u));
}

KERNEL Real gradient_y(Word hash) {
    Word size = (Word)pick((Real){COSINE_7, COSINE_5, COSINE_3, COSINE_1}, hash >> 28u);
    return (Real)(size ^ (hash & 0x80000000u));
}

/* A page downloads each copy of a pass, so it gets those that most recipes spend their time in. */
#define COMPILED_HOT(X) FIELD_HOT(X) EROSION_HOT(X) COVER_HOT(X) STEP_HOT(X)
#endif

#include "cpu/runners.h"
