/* Arithmetic on fields: the terms of formulas, and the blending of lands. */
#ifndef KERNELS_STEPS_OPERATE_H
#define KERNELS_STEPS_OPERATE_H

#include "kernels/lattice.h"
#include "kernels/step_passes.h"

KERNEL Dual load_operand(Site at, Operand operand, bool derivatives) {
    if (operand.varies == 0) return dual_constant(operand.number);
    return load_dual(at, operand.plane, derivatives);
}

/* Keeps numbers where their products neither overflow nor turn denormal. */
KERNEL Real tame_value(Real x) {
    return tidy(limit(x, -1e15f, 1e15f));
}

KERNEL Dual tame(Dual a) {
    return dual(tame_value(a.value), tame_value(a.dx), tame_value(a.dy));
}

KERNEL Mask is_number(Real x, float number) {
    return word_equal(bits_of(x), bits_of(splat(number)));
}

#define LEAST_SOFTNESS 1e-6f

STRUCT(Softness) {
    Real width;
    Real rate;
};

KERNEL Softness softness_of(Real given) {
    Softness softness;
    softness.width = maximum(given, splat(LEAST_SOFTNESS));
    softness.rate = reciprocal(softness.width);
    return softness;
}

/* From -1 to 1 as `gap` goes from -softness to softness. */
KERNEL Real gap_ratio(Real gap, Softness softness) {
    return minimum(maximum(gap, -softness.width), softness.width) * softness.rate;
}

KERNEL Real ratio_share(Real ratio) {
    return limit(ratio * 0.5f + 0.5f, 0.0f, 1.0f);
}

/* Eases from exactly 0 to exactly 1 over that span. */
KERNEL Real eased_value(Real gap, Softness softness) {
    Real eased = ease(ratio_share(gap_ratio(gap, softness)));
    eased = select(less(gap, softness.width), eased, splat(1.0f));
    return select(less(-softness.width, gap), eased, splat(0.0f));
}

KERNEL Dual eased_gap(Dual gap, Dual given_softness) {
    Softness softness = softness_of(given_softness.value);
    Dual width = dual_maximum(given_softness, dual_constant(LEAST_SOFTNESS));
    Real ratio = gap_ratio(gap.value, softness);
    Real t = ratio_share(ratio);
    Real slope = t * (1.0f - t) * 3.0f * softness.rate;
    Real value = eased_value(gap.value, softness);
    Mask within = both(less(-softness.width, gap.value), less(gap.value, softness.width));
    return dual_select(
        within,
        dual(value, slope * (gap.dx - ratio * width.dx), slope * (gap.dy - ratio * width.dy)),
        dual_level(value));
}

KERNEL Dual operate(int operation, Dual a, Dual b, Dual c) {
    if (operation == OPERATION_MIX) {
        return dual_select(is_number(c.value, 1.0f), b,
                           dual_add(a, dual_multiply(c, dual_subtract(b, a))));
    }
    if (operation == OPERATION_ADD) return dual_add(a, b);
    if (operation == OPERATION_SUBTRACT) return dual_subtract(a, b);
    if (operation == OPERATION_MULTIPLY) return dual_multiply(a, b);
    if (operation == OPERATION_CLAMP) return dual_minimum(dual_maximum(a, b), c);
    if (operation == OPERATION_MIN) return dual_minimum(a, b);
    if (operation == OPERATION_MAX) return dual_maximum(a, b);
    if (operation == OPERATION_ABOVE) return eased_gap(dual_subtract(a, b), c);
    if (operation == OPERATION_BELOW) return eased_gap(dual_subtract(b, a), c);
    return operation == OPERATION_ABS ? dual_absolute(a) : a;
}

KERNEL void operate_pass(Site at, OperatePass pass, Variant variant) {
    bool derivatives = has(variant.flags, FIELD_DERIVATIVES);
    Dual a = load_operand(at, pass.a, derivatives);
    Dual b = tame(load_operand(at, pass.b, derivatives));
    Dual c = tame(load_operand(at, pass.c, derivatives));
    Dual result = tame(operate(pass.operation, tame(a), b, c));
    /* Where a step has no weight it changes no bit. */
    if (pass.operation == OPERATION_MIX) result = dual_select(is_number(c.value, 0.0f), a, result);
    store_dual(at, pass.result, result, derivatives);
}

#endif
