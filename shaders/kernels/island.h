/* The two ways in which land sinks into the sea toward the edges of its frame. */
#ifndef KERNELS_ISLAND_H
#define KERNELS_ISLAND_H

#include "kernels/lattice.h"

/* The offset from the frame's center along one of the land's axes, in half-frames. */
KERNEL Dual frame_offset(Site at, ShapePass pass, int axis, int flags) {
    Real east = column_real(at, pass.columns);
    Real south = from_bits(y_word(at, pass.rows, flags));
    Real offset = axis == AXIS_X ? east : south;
    if (has(flags, FIELD_TURNED)) {
        int weights = pass.constants + SHAPE_ISLAND_AXES + 2 * axis;
        offset = tidy(east * table_float(at, weights) + south * table_float(at, weights + 1));
    }
    Real rate = splat(table_float(at, pass.constants + SHAPE_ISLAND_RATE + axis));
    return axis == AXIS_X ? dual(offset, rate, splat(0.0f)) : dual(offset, splat(0.0f), rate);
}

/* Sinks the land to the sea floor toward the ellipse that fits the frame. The coast noise moves
   the shore in and out, but never past the ellipse. */
KERNEL Dual faded_island(Site at, ShapePass pass, Dual height, int flags) {
    Dual x = frame_offset(at, pass, AXIS_X, flags);
    Dual y = frame_offset(at, pass, AXIS_Y, flags);
    Dual square = dual_limit(dual_add(dual_multiply(x, x), dual_multiply(y, y)), 0.0f, 1.0f);
    Dual band = dual_through(square, square.value * (1.0f - square.value),
                             1.0f - (square.value + square.value));
    Dual coast = load_dual(at, pass.coast, has(flags, FIELD_DERIVATIVES));
    Dual push = dual_multiply(band, dual_offset(dual_scale(coast, 5.0f), 0.8f));
    Dual t = dual_limit(dual_add(square, push), 0.0f, 1.0f);
    Dual sunk = dual_ease(t);

    float strength = table_float(at, pass.constants + SHAPE_ISLAND_STRENGTH);
    float sea_floor = table_float(at, pass.constants + SHAPE_SEA_FLOOR);
    Dual kept = dual_offset(dual_scale(sunk, -strength), 1.0f);
    return dual_offset(dual_multiply(dual_offset(height, -sea_floor), kept), sea_floor);
}

/* 1 - x^2, and 0 outside the frame. */
KERNEL Dual arch(Dual x) {
    return dual_limit(dual_through(x, 1.0f - x.value * x.value, x.value * -2.0f), 0.0f, 2.0f);
}

/* See model/land/coast.h. */
KERNEL Dual inlandness(Site at, ShapePass pass, int flags) {
    Dual dome = dual_multiply(arch(frame_offset(at, pass, AXIS_X, flags)),
                              arch(frame_offset(at, pass, AXIS_Y, flags)));
    Dual noise = load_dual(at, pass.coast, has(flags, FIELD_DERIVATIVES));
    float sway = table_float(at, pass.constants + SHAPE_COAST_SWAY);
    Dual gain = dual_limit(dual_offset(dual_scale(noise, sway), 1.0f), 0.0f, 8.0f);
    Dual product = dual_multiply(dome, dual_multiply(gain, gain));
    return dual(tidy(product.value), product.dx, product.dy);
}

/* Unchanged above `least`; below, it levels out toward 0 and never gets there. */
KERNEL Dual leveled_out(Dual above, float least) {
    Real share = reciprocal(least + maximum(least - above.value, splat(0.0f))) * least;
    return dual_select(less(above.value, splat(least)),
                       dual_through(above, share * least, share * share), above);
}

/* Outside the coast a shelf falls to the sea floor. Inside it the land rises, slowly at first,
   which leaves lowlands along the shore. */
KERNEL Dual shared_island(Site at, ShapePass pass, Dual height, int flags) {
    int constants = pass.constants;
    Dual inland = inlandness(at, pass, flags);
    float shore = table_float(at, constants + SHAPE_SHORE);

    Dual near = dual_limit(dual_scale(inland, table_float(at, constants + SHAPE_INVERSE_SHORE)),
                           0.0f, 1.0f);
    Dual away = dual_offset(dual_scale(dual_multiply(near, near), -1.0f), 1.0f);
    Dual fall =
        dual_through(away, away.value * away.value * away.value, away.value * away.value * 3.0f);
    float shoal = table_float(at, constants + SHAPE_COAST_SHOAL);
    fall = dual_add(fall, dual_scale(dual_subtract(away, fall), shoal));
    Dual shelf = dual_scale(fall, -table_float(at, constants + SHAPE_SEA_DEPTH));

    Dual t = dual_limit(
        dual_scale(dual_offset(inland, -shore), table_float(at, constants + SHAPE_PER_ASCENT)),
        0.0f, 1.0f);
    Real rest = 1.0f - t.value;
    Real foot = rest * table_float(at, constants + SHAPE_COAST_FOOT);
    Dual rise = dual_through(t, ease(t.value) + foot * rest * t.value,
                             t.value * rest * 6.0f + foot * (1.0f - t.value * 3.0f));
    Dual above = leveled_out(dual_offset(height, table_float(at, constants + SHAPE_LIFT)),
                             table_float(at, constants + SHAPE_LEAST));
    Dual ground = dual_select(less(splat(shore), inland.value), dual_multiply(above, rise), shelf);
    return dual_offset(ground, table_float(at, constants + SHAPE_SEA_LEVEL));
}

#endif
