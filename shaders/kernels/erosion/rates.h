/* The rates of erosion at a cell. */
#ifndef KERNELS_EROSION_RATES_H
#define KERNELS_EROSION_RATES_H

#include "kernels/erosion_passes.h"
#include "kernels/lattice.h"

KERNEL Real base_rate(Site at, Rates rates, int index) {
    return splat(table_float(at, rates.table + index));
}

KERNEL int rate_row(Site at, Rates rates, int word) {
    return table_int(at, rates.rows + RATE_ROW_WORDS * at.y + word);
}

KERNEL bool starts_before(Site at, Rates rates, int end) {
    int column = first_column(at) + rates.column;
    return column >= rate_row(at, rates, RATE_ROW_FIRST) && column < rate_row(at, rates, end);
}

/* The flags that `rate` takes at this site. */
KERNEL int flags_here(Site at, Rates rates, int flags) {
    if (!has(flags, EROSION_REGIONAL)) return flags;
    return starts_before(at, rates, RATE_ROW_END) ? flags : flags & ~EROSION_REGIONAL;
}

KERNEL Plane rate_plane(Site at, Rates rates, int place) {
    Plane plane;
    plane.offset = rate_row(at, rates, RATE_ROW_OFFSET) + rates.column;
    plane.stride = 0;
    plane.depth = rates.depth;
    return channel(plane, place);
}

KERNEL Real rate(Site at, Rates rates, int index, int flags) {
    if (!has(flags, EROSION_REGIONAL)) return base_rate(at, rates, index);
    int place = table_int(at, rates.table + RATE_CHANNELS + index);
    return place < 0 ? base_rate(at, rates, index) : load(at, rate_plane(at, rates, place));
}

KERNEL bool is_of_strata(int index) {
    return index == RATE_INVERSE_TERRACE || index == RATE_STRATA_OFFSET ||
           index == RATE_STRATA_JITTER || index == RATE_STRATA_KEY;
}

/* Strata between two lands' would match neither, so the stronger land's hold. */
KERNEL Mask takes_strata(Site at, BlendRatesPass pass) {
    Real none = splat(0.0f);
    Real from = rate(at, pass.rates, RATE_INVERSE_TERRACE, EROSION_REGIONAL);
    return both(less(select(less(none, from), splat(0.5f), none), load(at, pass.weight)),
                less(none, splat(table_float(at, pass.toward + RATE_INVERSE_TERRACE))));
}

KERNEL Real blended_rate(Real from, Real to, Real weight) {
    Real none = splat(0.0f);
    Real between = lerp(from, to, weight);
    return select(less(weight, splat(1.0f)), select(less(between, splat(1e-12f)), none, between),
                  to);
}

KERNEL void blend_rates_pass(Site at, BlendRatesPass pass, Variant variant) {
    if (!starts_before(at, pass.rates, RATE_ROW_STORED_END)) return;
    Real weight = pass.weighted != 0 ? load(at, pass.weight) : splat(1.0f);
    if (!some_lane(less(splat(0.0f), weight))) return;
    Mask taken = less(splat(0.0f), splat(1.0f));
    if (pass.weighted != 0) taken = takes_strata(at, pass);
    bool partly = pass.weighted != 0 && some_lane(less(weight, splat(1.0f)));
    Plane planes = rate_plane(at, pass.rates, 0);
    int count = table_int(at, pass.rates.table + RATE_VARYING);
    for (int place = 0; place < count; place++) {
        int index = table_int(at, pass.rates.table + RATE_VARYING + 1 + place);
        Plane plane = channel(planes, place);
        Real value = splat(table_float(at, pass.toward + index));
        if (index == RATE_STRATA_OFFSET)
            value = column_real(at, pass.strata_columns) + row_real(at, pass.strata_rows);
        if (is_of_strata(index)) {
            value = select(taken, value, load(at, plane));
        } else if (partly) {
            value = blended_rate(load(at, plane), value, weight);
        }
        store(at, plane, value);
    }
}

#endif
