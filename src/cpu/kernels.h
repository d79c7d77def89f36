/* The kernels, compiled once for each instruction set. */
#ifndef CPU_KERNELS_H
#define CPU_KERNELS_H

#include "plan/plan.h"

typedef struct Memory {
    uint32_t *arena;
    const uint32_t *tables;
    const Image *const *assets;
    uint32_t arena_words, table_words;
} Memory;

/* Runs rows `first` up to `end` of a pass. */
typedef void (*RowRunner)(const Memory *memory, const Pass *pass, int32_t first, int32_t end);

/* A pass is best run on a multiple of so many rows. Any other range gives the same bits. */
static inline int32_t strip_rows(PassId id) {
    if (id == PASS_warped_noise || id == PASS_warped_level) return PATCH_ROWS;
    return id > PASS_COUNT ? STRIP_ROWS : 1;
}

typedef struct Kernels {
    RowRunner (*find_runner)(const Pass *pass);
    void (*copy_out)(const Memory *memory, const Result *result, int32_t first, int32_t end);
} Kernels;

#if defined(__x86_64__)
extern const Kernels avx512_kernels, avx2_kernels;
#endif

/* SSE2, NEON or WebAssembly's SIMD, which every processor of its kind has. */
extern const Kernels baseline_kernels;

#endif
