/* Glaciers. A trough is the lowest of the parabolas that stand on the beds of large streams, which
   a few steps over neighbors find exactly (grayscale erosion; van den Boomgaard, 1992). */
#ifndef KERNELS_EROSION_ICE_H
#define KERNELS_EROSION_ICE_H

#include "kernels/erosion/cell.h"

KERNEL void trough_pass(Site at, TroughPass pass, Variant variant) {
    int flags = flags_here(at, pass.rates, variant.flags);
    Real rise = rate(at, pass.rates, RATE_TROUGH, flags) * pass.rise;
    Real height = load(at, pass.state);
    if (variant.product == TROUGH_SEED) {
        Real size = rough_root(load(at, channel(pass.state, STATE_WATER)));
        Real bare = 1.0f - limit((size - LEAST_GLACIER) * PER_GLACIER, 0.0f, 1.0f);
        store(at, pass.to, height + bare * bare * NO_TROUGH * rise);
    } else if (variant.product == TROUGH_WIDEN) {
        Real lowest = load(at, pass.from);
        UNROLL
        for (int index = 0; index < 8; index++) {
            lowest = minimum(lowest, neighbor(at, pass.from, index) +
                                         ((index & 1) != 0 ? rise + rise : rise));
        }
        store(at, pass.to, lowest);
    } else {
        Real excess = maximum(height - load(at, pass.from), splat(0.0f));
        store(at, pass.state, tidy(height - excess * rate(at, pass.rates, RATE_GLACIAL, flags)));
    }
}

#endif
