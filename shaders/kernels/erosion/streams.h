/* Running water. One step is a Jacobi iteration of the implicit stream-power equation, so the steps
   converge on one long stretch of erosion and a bed never sinks below the cell that it feeds. */
#ifndef KERNELS_EROSION_STREAMS_H
#define KERNELS_EROSION_STREAMS_H

#include "kernels/erosion/cell.h"
#include "kernels/strata.h"

STRUCT(Receiver) {
    Real height;
    Word bit; /* 1 << its index, or 0 in a pit */
};

/* The steepest way down, once each drop has been weighted by a random factor from 2 to 8. Without
   the weights, streams on an even slope would run side by side along the grid. */
KERNEL Receiver choose_receiver(Site at, Plane heights, Word hash, Real lowest) {
    Real height = load(at, heights);
    Real best = splat(0.0f);
    Receiver receiver;
    receiver.height = lowest;
    receiver.bit = splat_word(0u);
    UNROLL
    for (int index = 0; index < 8; index++) {
        Real other = neighbor(at, heights, index);
        Real weight = from_bits(((hash << as_uint(4 * index)) >> 8u) | 0x40000000u);
        Real pull = (height - other) * weight;
        if ((index & 1) != 0) pull = pull * CORNER_PULL;
        Mask better = less(best, pull);
        best = maximum(best, pull);
        receiver.height = select(better, other, receiver.height);
        receiver.bit = select_word(better, splat_word(1u << as_uint(index)), receiver.bit);
    }
    return receiver;
}

/* One cell of rain, and the flow of each neighbor that drains here. A pit holds on to most of its
   own, so that a river is not lost at a bump that is about to be cut. */
KERNEL Real gather_flow(Site at, Plane water) {
    Real own = load(at, water);
    Mask pit = word_equal(bits_of(own) & 0xffu, splat_word(0u));
    Real inflow = select(pit, own * PIT_HOLDING + 1.0f, splat(1.0f));
    UNROLL
    for (int index = 0; index < 8; index++) {
        Real flow = neighbor(at, water, index);
        Mask elsewhere = word_equal(bits_of(flow) & (1u << as_uint(index ^ 4)), splat_word(0u));
        inflow = select(elsewhere, inflow, inflow + flow);
    }
    return lerp(own, inflow, splat(FLOW_RELAXATION));
}

KERNEL Real tag_flow(Real flow, Word bit) {
    return from_bits((bits_of(flow) & 0xffffff00u) | bit);
}

/* From 0 in soft rock up to `caprock` in the hard layer that lies under each terrace's tread. */
KERNEL Real caprock(Site at, StencilPass pass, Real height, int flags) {
    Real layers = height * rate(at, pass.rates, RATE_INVERSE_TERRACE, flags);
    if (has(flags, EROSION_BEDDED)) {
        Real jitter = rate(at, pass.rates, RATE_STRATA_JITTER, flags);
        Word key = to_word(rate(at, pass.rates, RATE_STRATA_KEY, flags));
        layers = layers + rate(at, pass.rates, RATE_STRATA_OFFSET, flags);
        layers = select(less(splat(0.0f), jitter), stratum_at(layers, jitter, key).share, layers);
    }
    layers = layers - CAPROCK_LIFT;
    return limit(((layers - floor_of(layers)) - 0.5f) * CAPROCK_ONSET, 0.0f, 1.0f) *
           rate(at, pass.rates, RATE_CAPROCK, flags);
}

STRUCT(Breaching) {
    Real power;
    Real head_slope;
};

/* A cell with the base land's rates takes the planner's numbers, which are rounded only once. */
KERNEL Breaching breaching(Site at, CutPass cut, int flags) {
    Breaching now;
    now.power = splat(cut.breach);
    now.head_slope = splat(cut.head_slope);
    if (!has(flags, EROSION_REGIONAL)) return now;
    Real breach = rate(at, cut.on.rates, RATE_BREACH, flags);
    Real head_slope = rate(at, cut.on.rates, RATE_HEAD_SLOPE, flags);
    Mask usual = both(
        word_equal(bits_of(breach), bits_of(base_rate(at, cut.on.rates, RATE_BREACH))),
        word_equal(bits_of(head_slope), bits_of(base_rate(at, cut.on.rates, RATE_HEAD_SLOPE))));
    Real left = breach * cut.fading;
    now.power = select(usual, now.power, left);
    now.head_slope = select(usual, now.head_slope, head_slope * reciprocal(1.0f + left));
    return now;
}

STRUCT(Cutting) {
    Real height;
    Real flow;
};

KERNEL Cutting cut_cell(Site at, CutPass cut, int flags) {
    StencilPass pass = cut.on;
    Breaching now = breaching(at, cut, flags);
    Real depth = rate(at, pass.rates, RATE_DEPTH, flags);
    Real height = load(at, pass.from);
    Real anchor = load(at, channel(pass.rock, ROCK_ANCHOR));
    Word hash = cell_hash(at, cut.tables);
    Downhill down = downhill(at, pass.from);
    Receiver receiver = choose_receiver(at, pass.from, hash, down.lowest);
    Real flow = gather_flow(at, channel(pass.from, STATE_WATER));
    bool layered = has(flags, EROSION_LAYERED);
    Real cap = layered ? caprock(at, pass, height, flags) : splat(0.0f);

    /* Solves bed = anchor - power * (bed - graded) / distance. */
    Mask side = word_equal(receiver.bit & 0xaau, splat_word(0u));
    Real size = rough_root(flow);
    Real yield = load(at, channel(pass.rock, ROCK_YIELD));
    Real breach = load(at, channel(pass.rock, ROCK_LOOSENESS)) * now.power;
    Real power = (size - rate(at, pass.rates, RATE_THRESHOLD, flags)) *
                     rate(at, pass.rates, RATE_POWER, flags) * yield +
                 breach;
    if (layered) power = power * (1.0f - cap);
    Real grade =
        rate(at, pass.rates, RATE_LEAST_SLOPE, flags) + now.head_slope * rough_reciprocal(size);
    Real graded =
        maximum(receiver.height, splat(cut.base_level)) + select(side, grade, grade * DIAGONAL);
    Real remaining = reciprocal(1.0f + select(side, power, power * 0.70710678f));
    Real bed = lerp(graded, anchor, remaining);
    bed = maximum(minimum(bed, anchor), anchor - depth);

    /* Banks too steep for their rock fall in, and the stream takes them away. The steps
       converge on a loss in proportion to the excess slope. */
    Real hardness =
        maximum(load(at, channel(pass.rock, ROCK_HARDNESS)), splat(TALUS_LEAST_HARDNESS));
    Real talus = (1.0f + TALUS_PER_HARDNESS * hardness + TALUS_SCATTER * signed_share(hash)) *
                 rate(at, pass.rates, RATE_TALUS, flags);
    if (layered) talus = talus * (1.0f + TALUS_OF_CAPROCK * cap);
    Real bank = lerp(bed - height, talus - down.slope, rate(at, pass.rates, RATE_SLUMP, flags));

    Real next = height + CUT_RELAXATION * minimum(bed - height, bank);
    Cutting result;
    result.height =
        tidy(fill_pit(next, down.lowest, rate(at, pass.rates, RATE_SPILL, flags), depth));
    result.flow = tag_flow(flow, receiver.bit);
    return result;
}

KERNEL void cut_pass(Site at, CutPass cut, Variant variant) {
    int flags = flags_here(at, cut.on.rates, variant.flags);
    Mask stirred = is_stirred(at, cut.on, flags);
    Real height = load(at, cut.on.from);
    Real flow = splat(1.0f);
    if (some_lane(stirred)) {
        Cutting next = cut_cell(at, cut, flags);
        height = select(stirred, next.height, height);
        flow = select(stirred, next.flow, flow);
    }
    store(at, cut.on.to, height);
    store(at, channel(cut.on.to, STATE_WATER), flow);
}

/* Fills the pits that settling has left, and turns the flow into its layer. A little of the
   neighbors' flow makes a great river wider than a brook. */
KERNEL void drain_pass(Site at, DrainPass drain, Variant variant) {
    int flags = flags_here(at, drain.on.rates, variant.flags);
    StencilPass pass = drain.on;
    Real height =
        fill_pit(load(at, pass.from), downhill(at, pass.from).lowest,
                 rate(at, pass.rates, RATE_SPILL, flags), rate(at, pass.rates, RATE_DEPTH, flags));
    store(at, pass.to, tidy(height));
    store(at, channel(pass.to, STATE_SEDIMENT), load(at, channel(pass.from, STATE_SEDIMENT)));

    Plane flows = channel(pass.rock, ROCK_FLOW);
    Real flow = load(at, flows);
    UNROLL
    for (int index = 0; index < 8; index++) {
        flow = maximum(flow, neighbor(at, flows, index) *
                                 ((index & 1) != 0 ? CORNER_SPILLAGE : SIDE_SPILLAGE));
    }
    /* A float's bits are nearly its logarithm. */
    Real doublings = to_real((bits_of(maximum(flow, splat(1.0f))) - 0x3f800000u) >> 8u);
    store(at, channel(pass.rock, ROCK_STREAMS), minimum(doublings * drain.flow_scale, splat(1.0f)));
}

#endif
