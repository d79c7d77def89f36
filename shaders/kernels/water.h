/* The code of the passes in water_passes.h. */
#ifndef KERNELS_WATER_H
#define KERNELS_WATER_H

#include "kernels/dual.h"
#include "kernels/erosion/streams.h"
#include "kernels/water_passes.h"

KERNEL Real seed_value(Site at, SeedPass pass, int index) {
    return column_real(at, pass.table + index * pass.depth + at.y * pass.stride);
}

KERNEL void seed_pass(Site at, SeedPass pass, Variant variant) {
    Real height = tidy(load(at, pass.source) + seed_value(at, pass, 0));
    store(at, pass.state, height);
    store(at, channel(pass.rock, ROCK_ANCHOR), height);
    store(at, channel(pass.state, STATE_WATER), tag_flow(seed_value(at, pass, 1), splat_word(0u)));
    store(at, channel(pass.state, STATE_SEDIMENT), seed_value(at, pass, 2));
}

KERNEL Word find_mark(Site at, MarkTables marks) {
    Word column = column_of(at) + marks.left;
    return table_gather(at, marks.runs + at.y * marks.stride, column >> MARK_RUN_BITS) +
           (column & as_uint(MARK_RUN - 1));
}

/* The blank run is the first in `values`, and most vectors lie in it. */
KERNEL Real mark_value(Site at, MarkTables marks, Word mark, int index) {
    if (!some_lane(word_less(splat_word(as_uint(MARK_RUN - 1)), mark))) return splat(0.0f);
    return from_bits(table_gather(at, marks.values + index * MARK_RUN, mark));
}

/* Ground below a floor is raised from further away than ground above it is lowered, so that no
   hollow lies beside a river; but the sea is not filled. A floor has nothing left to cut, so it
   stays where it is put. */
KERNEL void guide_pass(Site at, GuidePass pass, Variant variant) {
    Word mark = find_mark(at, pass.marks);
    Real near = mark_value(at, pass.marks, mark, MARK_SHARE);
    Real ground = mark_value(at, pass.marks, mark, MARK_GROUND);
    Real height = load(at, pass.state);
    Real share = tidy(near * near);
    share = tidy(share * share);
    Real raising = select(less(load(at, pass.source), splat(pass.sea)), splat(0.0f), 2.0f * near);
    Real moved = select(less(height, ground), minimum(raising, splat(1.0f)), share);
    height = tidy(height * (1.0f - moved) + ground * moved);
    store(at, pass.state, height);
    if (!has(variant.flags, WATER_ANCHORING)) return;
    Real rest = 1.0f - share;
    Plane flows = channel(pass.state, STATE_WATER);
    Real flow =
        maximum(load(at, flows) * (1.0f - near), mark_value(at, pass.marks, mark, MARK_FLOW));
    store(at, flows, tag_flow(maximum(flow, splat(1.0f)), splat_word(0u)));
    Plane sediments = channel(pass.state, STATE_SEDIMENT);
    Plane yields = channel(pass.rock, ROCK_YIELD);
    Plane loosenesses = channel(pass.rock, ROCK_LOOSENESS);
    store(at, channel(pass.rock, ROCK_ANCHOR), height);
    store(at, sediments, maximum(load(at, sediments), tidy(share * pass.silt)));
    store(at, yields, load(at, yields) * rest);
    store(at, loosenesses, load(at, loosenesses) * rest);
}

/* The flow layer shows all water as a river, and deep water as a great one. */
KERNEL void carve_pass(Site at, CarvePass pass, Variant variant) {
    Word mark = find_mark(at, pass.marks);
    Real rest = 1.0f - mark_value(at, pass.marks, mark, MARK_SHARE);
    Real before = load(at, pass.height);
    store(at, pass.height, tidy(before * rest + mark_value(at, pass.marks, mark, MARK_GROUND)));
    for (int axis = 0; axis < (has(variant.flags, WATER_GRADIENT) ? 2 : 0); axis++) {
        Plane slopes = channel(pass.height, 1 + axis);
        Real added = mark_value(at, pass.marks, mark, MARK_GROUND_SLOPE + axis) -
                     mark_value(at, pass.marks, mark, MARK_SHARE_SLOPE + axis) * before;
        store(at, slopes, tidy(load(at, slopes) * rest + added));
    }
    if (!has(variant.flags, WATER_TRACES)) return;
    Real depth = mark_value(at, pass.marks, mark, MARK_DEPTH);
    Plane flows = channel(pass.traces, TRACE_FLOW);
    Real flow = minimum(minimum(depth * 8.0f, 0.75f + depth * 0.0625f), splat(1.0f));
    store(at, flows, maximum(load(at, flows), flow));
    store(at, channel(pass.traces, TRACE_DEPTH), depth);
    store(at, channel(pass.traces, TRACE_COVER), mark_value(at, pass.marks, mark, MARK_COVER));
}

KERNEL void depth_pass(Site at, DepthPass pass, Variant variant) {
    Real fresh = splat(0.0f);
    if (has(variant.flags, WATER_TRACES)) fresh = load(at, channel(pass.traces, TRACE_DEPTH));
    store(at, pass.result, tidy(maximum(pass.sea - load(at, pass.heights), fresh)));
}

#endif
