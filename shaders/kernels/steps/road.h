/* A road: a level bed, with banks that rise or fall to the ground. */
#ifndef KERNELS_STEPS_ROAD_H
#define KERNELS_STEPS_ROAD_H

#include "kernels/steps/operate.h"
#include "kernels/steps/segment.h"

/* The segment's level at its nearest point. */
KERNEL Dual bed_level_at(Site at, int segment, Bearing bearing) {
    float grade = table_float(at, segment + SEGMENT_GRADE);
    Real rise = select(less(splat(0.0f), absolute(bearing.beyond)), splat(0.0f), splat(grade));
    return dual(table_float(at, segment + SEGMENT_LEVEL) + bearing.along * grade,
                rise * table_float(at, segment + SEGMENT_EAST),
                rise * table_float(at, segment + SEGMENT_SOUTH));
}

/* How far the bed may be from that level. It grows twice as fast past an end as to the side, so on
   the bed a point's own segment has the last word. */
KERNEL Dual leeway(Site at, RoadPass pass, int segment, Bearing bearing) {
    Real east = splat(table_float(at, segment + SEGMENT_EAST));
    Real south = splat(table_float(at, segment + SEGMENT_SOUTH));
    Dual aside = dual_absolute(dual(bearing.across, -south, east));
    Dual beyond =
        dual_maximum(dual_constant(0.0f), dual_absolute(dual(bearing.beyond, east, south)));
    Dual excess =
        dual_maximum(dual_constant(0.0f),
                     dual(bearing.square - pass.near, bearing.east * 2.0f, bearing.south * 2.0f));
    return dual_add(dual_scale(dual_add(aside, dual_scale(beyond, 2.0f)), pass.bank),
                    dual_scale(excess, pass.loss));
}

/* How far a bank has faded: t / (t + (1 - t) (1 - pad)), which is 1 on a pad but for the bed. */
KERNEL Dual hastened(Dual t, Dual pad) {
    Dual left = dual_multiply(dual_offset(t, -1.0f), dual_offset(pad, -1.0f));
    Dual whole = dual_add(t, dual_maximum(left, dual_constant(0.0f)));
    Real inverse = reciprocal(whole.value + 1e-10f);
    Dual share = dual_multiply(t, dual_through(whole, inverse, -inverse * inverse));
    return dual_select(both(less(splat(0.0f), pad.value), less(t.value, splat(1.0f))), share, t);
}

/* Taking the nearest segment's level would leave a step between the legs of a hairpin. The middle
   of what all the segments allow has none. */
KERNEL void road_pass(Site at, RoadPass pass, Variant variant) {
    bool derivatives = has(variant.flags, FIELD_DERIVATIVES);
    Real x = column_real(at, pass.segments.columns);
    Real y = from_bits(y_word(at, pass.segments.rows, variant.flags));
    Dual nearest = dual_constant(pass.far);
    Dual ceiling = dual_constant(1e15f);
    Dual bottom = dual_constant(-1e15f);
    int end = list_start(at, pass.segments, 1);
    for (int entry = list_start(at, pass.segments, 0); entry < end; entry++) {
        int segment = table_int(at, entry);
        Bearing bearing = bearing_from(at, segment, x, y);
        Mask heard = less(bearing.square, splat(pass.far));
        Dual level = bed_level_at(at, segment, bearing);
        Dual spread = leeway(at, pass, segment, bearing);
        nearest = nearer_of(nearest, bearing);
        ceiling = dual_select(heard, dual_minimum(ceiling, dual_add(level, spread)), ceiling);
        bottom = dual_select(heard, dual_maximum(bottom, dual_subtract(level, spread)), bottom);
    }
    Dual ground = load_dual(at, pass.ground, derivatives);
    Dual bed = dual_scale(dual_add(ceiling, bottom), 0.5f);
    Dual out =
        dual_maximum(dual_constant(0.0f), dual_offset(distance_of(nearest), -pass.half_width));
    Dual room = dual_scale(out, pass.bank);
    Dual banked = dual_minimum(dual_maximum(ground, dual_subtract(bed, room)), dual_add(bed, room));

    /* On a hillside as steep as itself, a bank would never meet the ground. */
    Dual t = dual_scale(out, pass.per_fade);
    if (pass.pads.varies != 0) t = hastened(t, load_operand(at, pass.pads, derivatives));
    Dual built =
        dual_tidy(dual_add(banked, dual_multiply(dual_ease(t), dual_subtract(ground, banked))));
    store_dual(at, pass.ground, dual_select(less(t.value, splat(1.0f)), built, ground),
               derivatives);
}

#endif
