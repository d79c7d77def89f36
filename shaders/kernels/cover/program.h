/* A formula in one pass, with the bits that a pass for each operation gives. */
#ifndef KERNELS_COVER_PROGRAM_H
#define KERNELS_COVER_PROGRAM_H

#include "kernels/cover/listed.h"
#include "kernels/cover_passes.h"
#include "kernels/steps/operate.h"

KERNEL Real operate_on_three(int operation, Real a, Real b, Real c) {
    if (operation == OPERATION_CLAMP) return minimum(maximum(a, b), c);
    return tame_value(operate(OPERATION_MIX, dual_level(a), dual_level(b), dual_level(c)).value);
}

/* Whatever the number of vectors at hand, so that they stay in registers. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares k
#define EACH_SLOT(k) UNROLL for (int k = 0; k < ABREAST; k++)

KERNEL Real load_slot(Site at, Plane plane, int slot) {
    return load(beside(at, slot < vectors_abreast(at) ? slot : 0), plane);
}

KERNEL void program_pass(Site at, ProgramPass pass, Variant variant) {
    Real stack[PROGRAM_STACK * ABREAST];
    Real top[ABREAST];
    Real value[ABREAST];
    int depth = 0;
    EACH_SLOT(k) top[k] = splat(0.0f);
    for (int word = pass.first; word < pass.end; word += INSTRUCTION_WORDS) {
        int source = table_int(at, word + INSTRUCTION_SOURCE);
        EACH_SLOT(k) value[k] = splat(table_float(at, word + INSTRUCTION_NUMBER));
        if (source == FROM_STACK) {
            depth -= ABREAST;
            EACH_SLOT(k) value[k] = top[k];
            EACH_SLOT(k) top[k] = stack[depth + k];
        } else if (source == FROM_PLANE) {
            Plane plane = listed_plane(at, word + INSTRUCTION_OFFSET);
            EACH_SLOT(k) value[k] = load_slot(at, plane, k);
        } else if (source == FROM_PRODUCT) {
            Plane plane = listed_plane(at, word + INSTRUCTION_OFFSET);
            EACH_SLOT(k) value[k] = tame_value(load_slot(at, plane, k) * value[k]);
        }
        int operation = table_int(at, word + INSTRUCTION_OPERATION);
        if (operation == OPERATION_COPY) {
            EACH_SLOT(k) stack[depth + k] = top[k];
            EACH_SLOT(k) top[k] = value[k];
            depth += ABREAST;
        } else if (operation == OPERATION_ADD) {
            EACH_SLOT(k) top[k] = tame_value(top[k] + value[k]);
        } else if (operation == OPERATION_MULTIPLY) {
            EACH_SLOT(k) top[k] = tame_value(top[k] * value[k]);
        } else if (operation == OPERATION_SUBTRACT) {
            EACH_SLOT(k) top[k] = tame_value(top[k] - value[k]);
        } else if (operation == OPERATION_MIN) {
            EACH_SLOT(k) top[k] = minimum(top[k], value[k]);
        } else if (operation == OPERATION_MAX) {
            EACH_SLOT(k) top[k] = maximum(top[k], value[k]);
        } else if (operation == OPERATION_ABOVE || operation == OPERATION_BELOW) {
            float side = operation == OPERATION_ABOVE ? 1.0f : -1.0f;
            Softness softness = softness_of(value[0]);
            EACH_SLOT(k) {
                if (k > 0 && source != FROM_NUMBER) softness = softness_of(value[k]);
                top[k] = tidy(eased_value(top[k] * side, softness));
            }
        } else if (operation == OPERATION_ABS) {
            EACH_SLOT(k) top[k] = absolute(top[k]);
        } else {
            depth -= ABREAST;
            EACH_SLOT(k) top[k] = operate_on_three(operation, stack[depth + k], top[k], value[k]);
        }
    }
    EACH_SLOT(k)
        if (k < vectors_abreast(at)) store(beside(at, k), pass.result, tidy(top[k]));
}

#endif
