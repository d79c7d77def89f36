/* Domain warping (Quilez, "Domain warping"), one level a pass, and the bump that precedes it. */
#ifndef KERNELS_WARP_H
#define KERNELS_WARP_H

#include "kernels/gradient_noise.h"

/* Turns derivatives at the warped position into derivatives at the original one. */
KERNEL Dual through_warp(Site at, Plane warp, Dual a, int flags) {
    if (!has(flags, FIELD_WARPED) || !has(flags, FIELD_DERIVATIVES)) return a;
    Real x_by_x = 1.0f + load_aligned(at, channel(warp, WARP_X_BY_X));
    Real x_by_y = load_aligned(at, channel(warp, WARP_X_BY_Y));
    Real y_by_x = load_aligned(at, channel(warp, WARP_Y_BY_X));
    Real y_by_y = 1.0f + load_aligned(at, channel(warp, WARP_Y_BY_Y));
    return dual(a.value, a.dx * x_by_x + a.dy * y_by_x, a.dx * x_by_y + a.dy * y_by_y);
}

KERNEL Dual load_warp(Site at, Plane warp, int axis, int flags) {
    Dual part = dual_level(load_aligned(at, channel(warp, axis)));
    if (!has(flags, FIELD_DERIVATIVES)) return part;
    part.dx = load_aligned(at, channel(warp, WARP_X_BY_X + 2 * axis));
    part.dy = load_aligned(at, channel(warp, WARP_X_BY_Y + 2 * axis));
    return part;
}

KERNEL void store_warp(Site at, Plane warp, int axis, Dual part, int flags) {
    store(at, channel(warp, axis), part.value);
    if (!has(flags, FIELD_DERIVATIVES)) return;
    store(at, channel(warp, WARP_X_BY_X + 2 * axis), part.dx);
    store(at, channel(warp, WARP_X_BY_Y + 2 * axis), part.dy);
}

/* Ends a level, whose own field is (qx, qy). */
KERNEL void store_level(Site at, WarpPass pass, Dual qx, Dual qy, int flags) {
    if (has(flags, FIELD_TRACED)) {
        store(at, channel(pass.trace, WARP_X), tidy(qx.value));
        store(at, channel(pass.trace, WARP_Y), tidy(qy.value));
    }

    Dual moved_x = dual_scale(through_warp(at, pass.warp, qx, flags), pass.strength);
    Dual moved_y = dual_scale(through_warp(at, pass.warp, qy, flags), pass.strength);
    if (has(flags, FIELD_BASED)) {
        moved_x = dual_add(load_warp(at, pass.base, AXIS_X, flags), moved_x);
        moved_y = dual_add(load_warp(at, pass.base, AXIS_Y, flags), moved_y);
    }
    store_warp(at, pass.result, AXIS_X, moved_x, flags);
    store_warp(at, pass.result, AXIS_Y, moved_y, flags);
}

KERNEL void warp_pass(Site at, WarpPass pass, Variant variant) {
    int flags = variant.flags;
    Pair displacement = load_displacement(at, pass.warp, flags);
    Dual qx = dual_constant(0.0f);
    Dual qy = dual_constant(0.0f);
    int stream = pass.streams.first;
    for (int start = 0; start < variant.count; start += OCTAVE_BATCH) {
        Octave octaves[OCTAVE_BATCH];
        int count = variant.count - start < OCTAVE_BATCH ? variant.count - start : OCTAVE_BATCH;
        for (int i = 0; i < count; i++) {
            octaves[i] = find_octave(at, pass.streams, start + i, displacement, flags);
        }
        for (int i = 0; i < count; i++) {
            float amplitude = table_float(at, stream + STREAM_AMPLITUDE);
            Real u = octaves[i].x.fraction;
            Real v = octaves[i].y.fraction;
            Dual first = gradient_noise(octaves[i].corners, u, v);
            Dual second = gradient_noise(second_channel(octaves[i].corners), u, v);
            qx = dual_add(qx, dual_scale(per_scale(at, stream, first), amplitude));
            qy = dual_add(qy, dual_scale(per_scale(at, stream, second), amplitude));
            stream += pass.streams.size;
        }
    }
    store_level(at, pass, qx, qy, flags);
}

/* D = -strength * (1 - r^2)^2 * (p - center) within the radius: a positive strength magnifies. */
KERNEL void bump_pass(Site at, BumpPass pass, Variant variant) {
    Real x = column_real(at, pass.columns);
    Real y = from_bits(y_word(at, pass.rows, variant.flags));
    if (has(variant.flags, FIELD_TURNED)) {
        Pair own = turned(x, y, pass.cosine, -pass.sine);
        x = tidy(own.x);
        y = tidy(own.y);
    }
    Real inside = maximum(1.0f - (x * x + y * y), splat(0.0f));
    Real pull = -(inside * inside * pass.strength);
    Real bend = inside * pass.strength * 4.0f;
    Real shear = bend * x * y;
    store_warp(at, pass.result, AXIS_X, dual(pull * x * pass.radius, pull + bend * x * x, shear),
               variant.flags);
    store_warp(at, pass.result, AXIS_Y, dual(pull * y * pass.radius, shear, pull + bend * y * y),
               variant.flags);
}

/* Writes a displacement in the world's axes. Its Jacobian is only copied, since all that reads it
   from here is det J, which turning does not change. */
KERNEL void unturn_pass(Site at, UnturnPass pass, Variant variant) {
    Dual x = load_warp(at, pass.warp, AXIS_X, variant.flags);
    Dual y = load_warp(at, pass.warp, AXIS_Y, variant.flags);
    Pair world = turned(x.value, y.value, pass.cosine, pass.sine);
    store_warp(at, pass.result, AXIS_X, dual(world.x, x.dx, x.dy), variant.flags);
    store_warp(at, pass.result, AXIS_Y, dual(world.y, y.dx, y.dy), variant.flags);
}

#endif
