/* A cone with concave flanks, gullies, cinder cones and a crater. */
#ifndef KERNELS_LANDFORM_VOLCANO_H
#define KERNELS_LANDFORM_VOLCANO_H

#include "kernels/landform/stamp.h"

KERNEL Dual volcano_sway(Site at, Stamp stamp, DualPair position, int axis) {
    Dual bend = stamp_noise(at, stamp, VOLCANO_BEND_NOISES + axis,
                            pair_scale(position, VOLCANO_BEND_FREQUENCY));
    Dual meander = stamp_noise(at, stamp, VOLCANO_MEANDER_NOISES + axis,
                               pair_scale(position, VOLCANO_MEANDER_FREQUENCY));
    return dual_add_scaled(dual_scale(bend, VOLCANO_BEND), meander, VOLCANO_MEANDER);
}

KERNEL DualPair volcano_bent(Site at, Stamp stamp, DualPair position) {
    Dual give = dual_saturating(dual_root(squared_length(position)), VOLCANO_STIFF_RADIUS);
    return dual_pair(
        dual_add(position.x, dual_multiply(volcano_sway(at, stamp, position, AXIS_X), give)),
        dual_add(position.y, dual_multiply(volcano_sway(at, stamp, position, AXIS_Y), give)));
}

/* `up` is 0 at the foot, where the flank is level, and 1 at the rim, past which it is straight. */
KERNEL Dual volcano_profile(Dual up) {
    Real u = limit(up.value, 0.0f, 1.0f);
    Real cube = u * u * u;
    Real slope = u * (1.2f + cube * 2.0f);
    return dual_through(up, u * u * (0.6f + cube * 0.4f) + (up.value - u) * slope, slope);
}

/* `radius` has the ragged contours. Gullies and roughness take a growing share on the way down, and
   the rim's dips soon fade. */
KERNEL Dual volcano_flank(VolcanoForm form, Dual radius, Dual gullies, Dual rough, Dual notch) {
    Dual up = dual_scale(dual_line(radius, -1.0f, 1.0f), form.flank_rate);
    Dual high = dual_limit(up, 0.0f, 1.0f);
    Dual cut = dual_scale(
        dual_multiply(gullies, dual_line(high, -VOLCANO_GULLY_TAPER, VOLCANO_FOOT_GULLIES)),
        form.gullies);
    cut = dual_add_scaled(
        cut, dual_multiply(rough, dual_line(high, -VOLCANO_ROUGH_TAPER, VOLCANO_FOOT_ROUGH)),
        VOLCANO_ROUGH);
    Dual dip = dual_multiply(dual_onset(dual_offset(notch, VOLCANO_USUAL_NOTCH)),
                             dual_square(dual_square(dual_square(high))));
    cut = dual_add_scaled(cut, dip, form.notch);
    return dual_multiply(volcano_profile(up), dual_positive(dual_line(cut, -1.0f, 1.0f)));
}

KERNEL Dual volcano_crater(VolcanoForm form, Dual radius, Dual gullies, Roughness rough) {
    Dual outward = dual_scale(dual_offset(radius, -form.floor_edge), form.wall_rate);
    Dual wall =
        dual_square(dual_positive(dual_add_scaled(outward, rough.fine, VOLCANO_WALL_CRAGS)));
    wall = dual_multiply(wall, dual_line(gullies, -VOLCANO_WALL_RIBS, 1.0f));
    return dual_line(dual_add_scaled(wall, rough.whole, VOLCANO_FLOOR_ROUGH), form.depth,
                     form.floor_level);
}

KERNEL Dual vent_radius(Site at, int record, DualPair position) {
    DualPair from = dual_pair(dual_offset(position.x, -table_float(at, record + VENT_X)),
                              dual_offset(position.y, -table_float(at, record + VENT_Y)));
    return dual_scale(dual_root(squared_length(from)), table_float(at, record + VENT_RATE));
}

KERNEL Dual cinder_cone(Site at, int record, DualPair position, Dual rough) {
    Dual radius =
        dual_multiply(vent_radius(at, record, position), dual_line(rough, VENT_RAGGED, 1.0f));
    Dual flank = dual_square(dual_positive(dual_line(radius, -VENT_FLANK_RATE, VENT_FLANK_RATE)));
    Dual crater = dual_line(dual_square(radius), VENT_WALL, VENT_FLOOR);
    return dual_scale(dual_smooth_minimum(flank, crater, splat(VENT_CREST)),
                      table_float(at, record + VENT_HEIGHT));
}

KERNEL Real volcano_exposure(Site at, VolcanoPass pass, DualPair bent, Real radius) {
    Real exposure = ease(limit((radius - pass.form.shelter) * pass.form.shelter_rate, 0.0f, 1.0f));
    for (int vent = 0; vent < pass.vent_count; vent++) {
        Real away = vent_radius(at, pass.vents + vent * VENT_WORDS, bent).value;
        exposure = exposure * ease(limit(away - VENT_SHELTER, 0.0f, 1.0f));
    }
    return exposure;
}

KERNEL void volcano_pass(Site at, VolcanoPass pass, Variant variant) {
    Stamp stamp = pass.stamp;
    VolcanoForm form = pass.form;
    DualPair position = stamp_position(at, stamp, variant.flags);
    Dual edge = stamp_edge(position);
    bool derivatives = has(variant.flags, FIELD_DERIVATIVES);
    if (variant.product == VOLCANO_HEIGHTS && !some_lane(less(splat(0.0f), edge.value))) {
        store_dual(at, pass.result, dual_constant(0.0f), derivatives);
        return;
    }
    DualPair bent = volcano_bent(at, stamp, position);
    DualPair direction = direction_of(bent);
    Dual lobes = stamp_fractal(at, stamp, VOLCANO_LOBE_NOISES, VOLCANO_NOTCH_NOISE,
                               pair_scale(direction, VOLCANO_LOBE_FREQUENCY));
    Dual plain = dual_root(squared_length(bent));
    Dual radius = dual_multiply(plain, dual_line(lobes, VOLCANO_LOBES, 1.0f));
    if (variant.product == VOLCANO_EXPOSURE) {
        store(at, pass.result, tidy(volcano_exposure(at, pass, bent, radius.value)));
        return;
    }

    Roughness rough = stamp_roughness(at, stamp, position);
    radius = dual_multiply(radius, dual_line(rough.whole, VOLCANO_RAGGED, 1.0f));
    Dual gullies = stamp_gullies(at, stamp, direction, plain, VOLCANO_GULLY_FREQUENCY);
    Dual notch =
        stamp_noise(at, stamp, VOLCANO_NOTCH_NOISE, pair_scale(direction, VOLCANO_NOTCH_FREQUENCY));
    Dual flank = volcano_flank(form, radius, gullies, rough.whole, notch);
    for (int vent = 0; vent < pass.vent_count; vent++) {
        flank = dual_add(flank, cinder_cone(at, pass.vents + vent * VENT_WORDS, bent, rough.whole));
    }
    Dual cone = dual_smooth_minimum(flank, volcano_crater(form, radius, gullies, rough),
                                    splat(VOLCANO_CREST));
    store_dual(at, pass.result, dual_multiply(cone, edge), derivatives);
}

#endif
