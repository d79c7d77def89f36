/* Impact craters: one over the frame, or an endless field of them. */
#ifndef KERNELS_LANDFORM_CRATERS_H
#define KERNELS_LANDFORM_CRATERS_H

#include "kernels/landform/stamp.h"

KERNEL Dual crater_wall(CraterForm form, Dual radius, Dual rough) {
    Dual outward = dual_scale(dual_positive(dual_offset(radius, -form.floor_edge)), form.wall_rate);
    Dual stair =
        dual_fraction(dual_add_scaled(dual_scale(outward, CRATER_TERRACES), rough, CRATER_SLUMPS));
    Dual terrace = dual_multiply(dual_add_scaled(dual_onset(stair), stair, -1.0f),
                                 dual_onset(dual_scale(outward, 2.0f)));
    return dual_add_scaled(dual_square(outward), terrace, form.terraces);
}

/* Roughness breaks the peak into a massif, which is kept within twice its radius. */
KERNEL Dual crater_peak(Dual radius, Dual rough) {
    Dual cone = dual_line(radius, -CRATER_PEAK_RATE, 1.0f);
    Dual massif = dual_positive(dual_add_scaled(cone, rough, CRATER_SLUMPS));
    return dual_multiply(dual_multiply(massif, dual_saturating(massif, CRATER_PEAK_FOOT)),
                         dual_onset(dual_offset(cone, 1.0f)));
}

/* From 1 at the rim to 0 where the ejecta end. */
KERNEL Dual crater_nearness(Dual radius) {
    return dual_scale(dual_positive(dual_line(radius, -1.0f, CRATER_REACH)), CRATER_BLANKET_RATE);
}

/* A steep flank and a thin blanket: together close to the inverse cube of the radius. */
KERNEL Dual crater_ejecta(Dual radius, Dual rough) {
    Dual blanket = dual_square(crater_nearness(radius));
    Dual thickness =
        dual_multiply(blanket, dual_line(dual_square(blanket), CRATER_FLANK, CRATER_BLANKET));
    return dual_multiply(dual_scale(thickness, CRATER_RIM),
                         dual_line(rough, CRATER_HUMMOCKS, 1.0f));
}

KERNEL Dual crater_radius(Dual round_radius, Dual rough) {
    return dual_multiply(round_radius, dual_line(rough, CRATER_RAGGED, CRATER_SHRINK));
}

KERNEL Dual crater_profile(CraterForm form, Dual radius, Dual rough) {
    Dual bowl = dual_add_scaled(dual_offset(crater_wall(form, radius, rough), CRATER_FLOOR),
                                crater_peak(radius, rough), form.peak);
    return dual_smooth_minimum(bowl, crater_ejecta(radius, rough), splat(form.crest));
}

KERNEL void crater_pass(Site at, CraterPass pass, Variant variant) {
    DualPair position = stamp_position(at, pass.stamp, variant.flags);
    Dual rough = stamp_roughness(at, pass.stamp, position).whole;
    Dual plain = dual_root(squared_length(position));
    Dual radius = crater_radius(dual_scale(plain, CRATER_REACH), rough);
    Dual grooves =
        stamp_gullies(at, pass.stamp, direction_of(position), plain, CRATER_GROOVE_FREQUENCY);
    grooves = dual_multiply(
        grooves, dual_onset(dual_line(radius, CRATER_GROOVE_RATE, -CRATER_GROOVE_START)));
    Dual debris = dual_add_scaled(dual_scale(rough, CRATER_RUBBLE), grooves, -CRATER_GROOVES);
    Dual height = dual_add(crater_profile(pass.form, radius, rough),
                           dual_multiply(debris, dual_onset(crater_nearness(radius))));
    store_dual(at, pass.result, dual_scale(height, pass.depth),
               has(variant.flags, FIELD_DERIVATIVES));
}

KERNEL CraterForm swarm_form(Site at, int record) {
    CraterForm form;
    form.floor_edge = table_float(at, record + SWARM_FORM);
    form.wall_rate = table_float(at, record + SWARM_FORM + 1);
    form.terraces = table_float(at, record + SWARM_FORM + 2);
    form.peak = table_float(at, record + SWARM_FORM + 3);
    form.crest = table_float(at, record + SWARM_FORM + 4);
    return form;
}

/* The craters of a cell's four corners. Two that overlap merge, as if they had struck at once. */
STRUCT(Strikes) {
    Dual nearest; /* the squared distance, in reaches of that crater */
    Dual weights;
    Dual depths; /* weighted */
};

KERNEL Strikes add_strike(Site at, int record, Strikes strikes, DualPair from_corner, Word hash) {
    Real smallness = hash_share(hash, 26u);
    Real rate = smallness * CRATER_RATE_SPAN + CRATER_LEAST_RATE;
    DualPair from = dual_pair(dual_times(dual_plus(from_corner.x, 0.5f - hash_share(hash, 20u)),
                                         rate * table_float(at, record + SWARM_ASPECT)),
                              dual_times(dual_plus(from_corner.y, 0.5f - hash_share(hash, 14u)),
                                         rate * table_float(at, record + SWARM_ASPECT + 1)));
    Mask struck = less(hash_share(hash, 8u), splat(table_float(at, record + SWARM_CHANCE)));
    Dual square = dual_select(struck, squared_length(from), dual_constant(1.0f));
    Dual weight = dual_square(dual_positive(dual_line(square, -1.0f, 1.0f)));
    Real depth = (1.0f - smallness * CRATER_VARIETY) *
                 (table_float(at, record + SWARM_DEPTH) -
                  hash_share(hash, 2u) * table_float(at, record + SWARM_INFILL));
    strikes.nearest = dual_minimum(strikes.nearest, square);
    strikes.weights = dual_add(strikes.weights, weight);
    strikes.depths = dual_add(strikes.depths, dual_times(weight, depth));
    return strikes;
}

STRUCT(Impact) {
    Dual relief;
    Dual spared; /* share that it leaves of older craters */
};

KERNEL Impact swarm_impact(Site at, CratersPass pass, int swarm, Pair displacement, Dual rough,
                           int flags) {
    int record = pass.records + swarm * SWARM_WORDS;
    CellPlace place = place_in_cell(at, pass.swarms, swarm, displacement, flags);
    Strikes strikes;
    strikes.nearest = dual_constant(1.0f);
    strikes.weights = dual_constant(0.0f);
    strikes.depths = dual_constant(0.0f);
    DualPair from = place.within;
    for (int j = 0; j < 2; j++) {
        from.x = place.within.x;
        for (int i = 0; i < 2; i++) {
            Word hash = place_hash(at, stream_of(pass.swarms, swarm), place, i, j, flags);
            strikes = add_strike(at, record, strikes, from, hash);
            from.x = dual_offset(from.x, -1.0f);
        }
        from.y = dual_offset(from.y, -1.0f);
    }
    Dual radius = crater_radius(dual_scale(dual_root(strikes.nearest), CRATER_REACH), rough);
    Impact impact;
    impact.relief = dual_multiply(crater_profile(swarm_form(at, record), radius, rough),
                                  dual_multiply(strikes.depths, dual_reciprocal(strikes.weights)));
    impact.spared =
        dual_line(dual_onset(dual_line(radius, -CRATER_ERASED_RATE, CRATER_ERASED)), -1.0f, 1.0f);
    return impact;
}

/* A crater erases the older ones of its size and below, and dents those of twice its size. Larger
   ones are the ground that it lands on. */
KERNEL void craters_pass(Site at, CratersPass pass, Variant variant) {
    int flags = variant.flags;
    Pair displacement = load_displacement(at, pass.warp, flags);
    Dual reliefs[CRATER_EPOCHS];
    Dual dented[CRATER_EPOCHS];
    for (int epoch = 0; epoch < CRATER_EPOCHS; epoch++) {
        reliefs[epoch] = dual_constant(0.0f);
        dented[epoch] = dual_constant(1.0f);
    }
    Dual rough = dual_constant(0.0f);
    for (int size = -CRATER_FINER_NOISES; size < pass.sizes; size++) {
        Dual noise = stream_noise(at, pass.noises, size + CRATER_FINER_NOISES, displacement, flags);
        rough = dual_limit(dual_add_scaled(noise, rough, 0.5f), -1.0f, 1.0f);
        if (size < 0) continue;
        Dual spared = dual_constant(1.0f);
        for (int epoch = 0; epoch < CRATER_EPOCHS; epoch++) {
            Impact impact =
                swarm_impact(at, pass, size * CRATER_EPOCHS + epoch, displacement, rough, flags);
            Dual relief = dual_add(reliefs[epoch], dual_multiply(impact.relief, dented[epoch]));
            reliefs[epoch] = dual_multiply(relief, spared);
            dented[epoch] = dual_line(dual_line(spared, -1.0f, 1.0f), -CRATER_DENT, 1.0f);
            spared = dual_multiply(spared, impact.spared);
        }
    }
    Dual sum = dual_constant(0.0f);
    for (int epoch = 0; epoch < CRATER_EPOCHS; epoch++) sum = dual_add(sum, reliefs[epoch]);
    store_dual(at, pass.result, sum, has(flags, FIELD_DERIVATIVES));
}

#endif
