/* The pieces of shader code that a device is checked for, one by one. */
#ifndef GPU_KERNEL_SET_H
#define GPU_KERNEL_SET_H

#include "plan/plan.h"

/* A kernel is a PassId, or one of these: much code that only some variants of a pass have. */
enum {
    KERNEL_SIMPLEX = PASS_COUNT,
    KERNEL_VALUE,
    KERNEL_CELLULAR,
    KERNEL_MULTIFRACTAL,
    KERNEL_ISLAND,
    KERNEL_TERRACES,
    KERNEL_LIT_MATERIAL,
    KERNEL_COUNT
};

typedef struct KernelSet {
    bool has[KERNEL_COUNT];
} KernelSet;

static inline void add_kernels(KernelSet *kernels, PassId id, Variant variant) {
    bool *has = kernels->has, shapes = id == PASS_shape;
    has[id] = true;
    has[KERNEL_SIMPLEX] |= variant.noise == NOISE_SIMPLEX;
    has[KERNEL_VALUE] |= variant.noise == NOISE_VALUE;
    has[KERNEL_CELLULAR] |= variant.noise == NOISE_CELLULAR;
    has[KERNEL_MULTIFRACTAL] |= variant.fractal != FRACTAL_FBM;
    has[KERNEL_ISLAND] |= shapes && variant.flags & (SHAPE_FADE | SHAPE_SHARE);
    has[KERNEL_TERRACES] |= shapes && variant.flags & (SHAPE_TERRACES | SHAPE_STRATA);
    has[KERNEL_LIT_MATERIAL] |= variant.light != LIGHT_MATTE;
}

static inline const char *kernel_name(int kernel) {
#define PASS_NAME(name, Arguments) #name,
    static const char *const names[KERNEL_COUNT] = {ALL_PASSES(PASS_NAME) "simplex",
                                                    "value",
                                                    "cellular",
                                                    "multifractal",
                                                    "island",
                                                    "terraces",
                                                    "lit material"};
#undef PASS_NAME
    return names[kernel];
}

#endif
