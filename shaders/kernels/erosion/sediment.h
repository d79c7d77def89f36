/* Loose material: streams drop it where they slow, cliffs shed it, and it slides until it rests. */
#ifndef KERNELS_EROSION_SEDIMENT_H
#define KERNELS_EROSION_SEDIMENT_H

#include "kernels/erosion/cell.h"

/* Most is dropped on gentle slopes. None is on level ground, where it would dam its own stream. */
KERNEL void supply_pass(Site at, StencilPass pass, Variant variant) {
    int flags = flags_here(at, pass.rates, variant.flags);
    Real height = load(at, pass.from);
    Real flow = load(at, channel(pass.from, STATE_WATER));
    Real size = rough_root(flow);
    Real steepness =
        downhill(at, pass.from).slope * rate(at, pass.rates, RATE_INVERSE_STEEPEST, flags);
    Real slowing = maximum(minimum(DROP_ONSET * steepness, 1.0f - steepness), splat(0.0f));
    Real dropped =
        minimum(maximum((size - LEAST_LADEN_SIZE) * rate(at, pass.rates, RATE_LOAD, flags),
                        splat(0.0f)),
                rate(at, pass.rates, RATE_THICKEST, flags)) *
        slowing;

    Real cut = load(at, channel(pass.rock, ROCK_ANCHOR)) - height;
    Real left = maximum(load(at, channel(pass.from, STATE_SEDIMENT)) - cut, splat(0.0f));
    store(at, pass.to, tidy(height + dropped));
    store(at, channel(pass.to, STATE_WATER),
          limit((size - 1.0f) * rate(at, pass.rates, RATE_WETTING, flags), 0.0f, 1.0f));
    store(at, channel(pass.to, STATE_SEDIMENT), tidy(left + dropped));
    store(at, channel(pass.rock, ROCK_FLOW), flow);
}

STRUCT(Settling) {
    Real gain;
    Real wetness;
};

/* Two neighbors work out the same exchange with opposite signs, so mass is conserved. Sediment
   rests at a slope that falls to 0 as it gets wet; rock moves only from cliffs, and by creep. */
KERNEL Settling settle_cell(Site at, StencilPass pass, int flags) {
    Plane waters = channel(pass.from, STATE_WATER);
    Plane sediments = channel(pass.from, STATE_SEDIMENT);
    Real height = load(at, pass.from);
    Real wetness = load(at, waters);
    Real sediment = load(at, sediments);
    Real side_repose = rate(at, pass.rates, RATE_REPOSE, flags);
    Real side_cliff = rate(at, pass.rates, RATE_CLIFF, flags);
    Real creep = rate(at, pass.rates, RATE_CREEP, flags);
    Real crumbling = rate(at, pass.rates, RATE_CRUMBLING, flags);
    Real gain = splat(0.0f);
    Real soaked = wetness;
    UNROLL
    for (int index = 0; index < 8; index++) {
        bool corner = (index & 1) != 0;
        Real repose = corner ? side_repose * DIAGONAL : side_repose;
        Real cliff = corner ? side_cliff * DIAGONAL : side_cliff;
        Real rise = neighbor(at, pass.from, index) - height;
        Real gap = absolute(rise);
        Mask inward = less(splat(0.0f), rise);
        Real water = neighbor(at, waters, index);
        Real excess = maximum(gap - (1.0f - maximum(wetness, water)) * repose, splat(0.0f));
        Real loose = select(inward, neighbor(at, sediments, index), sediment);
        Real moved = maximum(minimum(excess, loose) + gap * creep, (gap - cliff) * crumbling);
        moved = moved * (corner ? CORNER_SLIDING : SIDE_SLIDING);
        gain = select(inward, gain + moved, gain - moved);
        soaked = maximum(soaked, water * (corner ? CORNER_SOAKING : SIDE_SOAKING));
    }
    Settling result;
    result.gain = gain;
    result.wetness = soaked;
    return result;
}

KERNEL void settle_pass(Site at, StencilPass pass, Variant variant) {
    int flags = flags_here(at, pass.rates, variant.flags);
    Mask stirred = is_stirred(at, pass, flags);
    Real gain = splat(0.0f);
    Real wetness = load(at, channel(pass.from, STATE_WATER));
    if (some_lane(stirred)) {
        Settling next = settle_cell(at, pass, flags);
        gain = select(stirred, next.gain, gain);
        wetness = select(stirred, next.wetness, wetness);
    }
    Real sediment = load(at, channel(pass.from, STATE_SEDIMENT));
    store(at, pass.to, tidy(load(at, pass.from) + gain));
    store(at, channel(pass.to, STATE_WATER), wetness);
    store(at, channel(pass.to, STATE_SEDIMENT), tidy(maximum(sediment + gain, splat(0.0f))));
}

#endif
