/* Wraps every kernel in its loops, for an including file that has defined KERNELS and the
   operations that differ by instruction set. */
#ifndef CPU_RUNNERS_H
#define CPU_RUNNERS_H

#include "cpu/prelude.h"

/* Every pass takes a variant, and some have no use for it. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "cpu/shortcuts/subdivision.h"
#include "cpu/shortcuts/unwarped.h"
#include "cpu/shortcuts/warped.h"
#include "kernels/cover.h"
#include "kernels/erosion.h"
#include "kernels/field.h"
#include "kernels/landform.h"
#include "kernels/shade.h"
#include "kernels/step.h"
#include "kernels/water.h"
#pragma GCC diagnostic pop

#define IS_ABREAST(name) id == PASS_##name ||

KERNEL int32_t cells_a_call(PassId id) {
    return ABREAST_PASSES(IS_ABREAST) false ? ABREAST * LANES : LANES;
}

/* Only passes that take long, and whose junk cannot spread to other cells. A warp's could, through
   a shortcut, but those are not for turned lands. */
KERNEL bool is_shut(PassId id, const Pass *pass, Site at, int32_t end) {
    bool gated = id == PASS_noise || id == PASS_unwarped_noise || id == PASS_warped_noise ||
                 (id == PASS_warp && has(pass->variant.flags, FIELD_TURNED));
    if (!gated || !pass->gate.present) return false;
    for (; at.y < end; at.y++) {
        if (some_lane(invert(is_number(load(at, pass->gate.plane), pass->gate.shut)))) return false;
    }
    return true;
}

#define LOOP(name, Arguments)                                                                      \
    KERNEL void loop_##name(const Memory *memory, const Pass *pass, Variant variant,               \
                            int32_t first, int32_t end) {                                          \
        Arguments arguments;                                                                       \
        __builtin_memcpy(&arguments, pass->arguments, sizeof arguments);                           \
        const int32_t width = pass->width, cells = cells_a_call(PASS_##name);                      \
        for (Site at = {.memory = *memory, .y = first}; at.y < end; at.y++) {                      \
            for (at.x = 0; at.x < width; at.x += cells) {                                          \
                at.vectors =                                                                       \
                    (int)(width - at.x < cells ? width - at.x + LANES - 1 : cells) / LANES;        \
                if (!is_shut(PASS_##name, pass, at, at.y + 1))                                     \
                    name##_pass(at, arguments, variant);                                           \
            }                                                                                      \
        }                                                                                          \
    }
ALL_PASSES(LOOP)

KERNEL int pin_field(int value, int pattern) {
    return pattern == 0 ? value : pattern < 0 ? value & pattern : pattern - IS(0);
}

/* The same variant if it fits the pattern, with what the pattern fixes as constants. */
KERNEL Variant pin(Variant variant, Variant pattern) {
    return (Variant){
        pin_field(variant.flags, pattern.flags),    pin_field(variant.count, pattern.count),
        pin_field(variant.noise, pattern.noise),    pin_field(variant.fractal, pattern.fractal),
        pin_field(variant.ridge, pattern.ridge),    pin_field(variant.light, pattern.light),
        pin_field(variant.product, pattern.product)};
}

KERNEL bool fits(Variant variant, Variant pattern) {
    Variant pinned = pin(variant, pattern);
    return __builtin_memcmp(&variant, &pinned, sizeof variant) == 0;
}

#ifndef COMPILED_HOT
#define COMPILED_HOT ALL_HOT
#endif

/* Each copy is a function of its own, or they would compete for registers. */
#define HOT_RUNNER(label, name, ...)                                                               \
    static void run_hot_##label(const Memory *memory, const Pass *pass, int32_t first,             \
                                int32_t end) {                                                     \
        loop_##name(memory, pass, pin(pass->variant, (Variant){__VA_ARGS__}), first, end);         \
    }
COMPILED_HOT(HOT_RUNNER)

#define RUNNER(name, Arguments)                                                                    \
    static void run_##name(const Memory *memory, const Pass *pass, int32_t first, int32_t end) {   \
        loop_##name(memory, pass, pass->variant, first, end);                                      \
    }
ALL_PASSES(RUNNER)

#define SHORTCUT_RUNNER(name, Arguments)                                                           \
    static void run_##name(const Memory *memory, const Pass *pass, int32_t first, int32_t end) {   \
        Arguments arguments;                                                                       \
        __builtin_memcpy(&arguments, pass->arguments, sizeof arguments);                           \
        const int32_t rows = strip_rows(PASS_##name);                                              \
        for (Site at = {.memory = *memory, .y = first}; at.y < end; at.y += rows) {                \
            for (at.x = 0; at.x < pass->width; at.x += LANES) {                                    \
                int32_t last = at.y + rows < end ? at.y + rows : end;                              \
                if (is_shut(PASS_##name, pass, at, last)) continue;                                \
                name##_shortcut(strip_at(at, pass->width, last), arguments, pass->variant);        \
            }                                                                                      \
        }                                                                                          \
    }
SHORTCUTS(SHORTCUT_RUNNER)

#define TRY_HOT(label, name, ...)                                                                  \
    if (pass->id == PASS_##name && fits(pass->variant, (Variant){__VA_ARGS__})) {                  \
        return run_hot_##label;                                                                    \
    }
#define RUNNER_NAME(name, Arguments) [PASS_##name] = run_##name,

static RowRunner find_runner(const Pass *pass) {
    static const RowRunner general[] = {ALL_PASSES(RUNNER_NAME) SHORTCUTS(RUNNER_NAME)};
    if (pass->id > PASS_COUNT) return general[pass->id];
    COMPILED_HOT(TRY_HOT)
    return general[pass->id];
}

typedef uint16_t Halves __attribute__((vector_size(2 * LANES)));
typedef uint8_t Bytes __attribute__((vector_size(LANES)));

KERNEL void narrow_row(uint8_t *to, const uint32_t *from, size_t width, size_t bytes) {
    for (size_t x = 0; x < width; x += LANES) {
        Word words = *(const LooseWord *)(from + x);
        Halves halves = __builtin_convertvector(words, Halves);
        Bytes quarters = __builtin_convertvector(words, Bytes);
        const void *cut = bytes == 4   ? (const void *)&words
                          : bytes == 2 ? (const void *)&halves
                                       : (const void *)&quarters;
        if (x + LANES <= width) {
            __builtin_memcpy(to + x * bytes, cut, LANES * bytes);
        } else {
            __builtin_memcpy(to + x * bytes, cut, (width - x) * bytes);
        }
    }
}

/* The caller's rows lie far apart, where the processor does not foresee them. */
enum { PREFETCH_ROWS = 4 };

static void copy_out(const Memory *memory, const Result *result, int32_t first, int32_t end) {
    size_t width = (size_t)result->width, channels = (size_t)result->channels;
    for (ptrdiff_t y = first; y < end; y++) {
        const uint32_t *from = memory->arena + result->plane.offset + y * result->plane.stride;
        uint8_t *to = (uint8_t *)result->destination + (size_t)y * result->row_bytes;
        if (y + PREFETCH_ROWS < result->height) {
            const uint8_t *later = to + PREFETCH_ROWS * result->row_bytes;
            for (size_t byte = 0; byte < width * channels * (size_t)result->bytes; byte += 64)
                __builtin_prefetch(later + byte, 1);
        }
        if (channels > 1) {
            for (size_t c = 0; c < channels; c++, from += result->plane.depth) {
                for (size_t x = 0; x < width; x++) {
                    __builtin_memcpy(to + 4 * (x * channels + c), from + x, 4);
                }
            }
        } else if (result->bytes == 4) {
            narrow_row(to, from, width, 4);
        } else if (result->bytes == 2) {
            narrow_row(to, from, width, 2);
        } else {
            narrow_row(to, from, width, 1);
        }
    }
}

const Kernels KERNELS = {find_runner, copy_out};

#endif
