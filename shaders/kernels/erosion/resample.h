/* Reads a finished level between its cells: to start the next one, and to give the samples. */
#ifndef KERNELS_EROSION_RESAMPLE_H
#define KERNELS_EROSION_RESAMPLE_H

#include "kernels/erosion/streams.h"
#include "kernels/raster.h"

STRUCT(Spot) {
    Coordinate x;
    Coordinate y;
};

STRUCT(Patch) {
    Dual surface;  /* Catmull-Rom, with derivatives by cell */
    Real smoothed; /* the B-spline of the same cells */
};

KERNEL FourCells taps_from(Site at, Plane plane, Spot spot, int dx, int dy) {
    return gather_four(at, plane, spot.x.cell + as_uint(dx), spot.y.cell + as_uint(dy));
}

KERNEL Dual read_linear(Site at, Plane plane, Spot spot) {
    Real rises[2];
    Real rows[2];
    UNROLL
    for (int j = 0; j < 2; j++) {
        FourCells taps = taps_from(at, plane, spot, 0, j);
        rises[j] = taps.cell[1] - taps.cell[0];
        rows[j] = taps.cell[0] + spot.x.fraction * rises[j];
    }
    return dual(lerp(rows[0], rows[1], spot.y.fraction), lerp(rises[0], rises[1], spot.y.fraction),
                rows[1] - rows[0]);
}

KERNEL Real b_spline(Real a, Real b, Real c, Real d, Real t) {
    Real s = 1.0f - t;
    Real bend = ((a - b) + (c - b)) * (s * s * s) + ((b - c) + (d - c)) * (t * t * t);
    return lerp(b, c, t) + bend * 0.16666667f;
}

KERNEL Patch read_cubic(Site at, Plane plane, Spot spot) {
    Dual rows[4];
    Real splines[4];
    UNROLL
    for (int j = 0; j < 4; j++) {
        FourCells taps = taps_from(at, plane, spot, -1, j - 1);
        Real a = taps.cell[0], b = taps.cell[1], c = taps.cell[2], d = taps.cell[3];
        rows[j] = catmull_rom(a, b, c, d, spot.x.fraction);
        splines[j] = b_spline(a, b, c, d, spot.x.fraction);
    }
    Real t = spot.y.fraction;
    Dual down = catmull_rom(rows[0].value, rows[1].value, rows[2].value, rows[3].value, t);
    Dual across = catmull_rom(rows[0].dx, rows[1].dx, rows[2].dx, rows[3].dx, t);
    Patch result;
    result.surface = dual(down.value, across.value, down.dx);
    result.smoothed = b_spline(splines[0], splines[1], splines[2], splines[3], t);
    return result;
}

/* The share of the source's finer relief that is kept is
   1 - loss + exposed / (1 + burial * sediment + (brittleness * relief)^2). */
STRUCT(DetailRates) {
    Real loss;
    Real exposed;
    Real burial;
    Real brittleness;
};

KERNEL DetailRates detail_rates(Site at, Rates rates, int flags) {
    DetailRates detail;
    detail.loss = rate(at, rates, RATE_LOSS, flags);
    detail.exposed = rate(at, rates, RATE_EXPOSED, flags);
    detail.burial = rate(at, rates, RATE_BURIAL, flags);
    detail.brittleness = rate(at, rates, RATE_BRITTLENESS, flags);
    return detail;
}

/* What is left of the source's finer relief. Sediment hides it, and an abrupt step, such as the
   edge of a brush stroke, has worn away. */
KERNEL Dual kept_detail(DetailRates rates, Dual detail, Dual sediment) {
    Real abrupt = limit(tidy(detail.value * rates.brittleness), -1e4f, 1e4f);
    Real share = reciprocal(1.0f + sediment.value * rates.burial + abrupt * abrupt);
    Real kept = (1.0f - rates.loss) + share * rates.exposed;
    Real hiding = tidy(detail.value * share * share * rates.exposed);
    Real by_detail = tidy(kept - hiding * abrupt * rates.brittleness * 2.0f);
    Real by_sediment = tidy(hiding * rates.burial);
    return dual(detail.value * kept, by_detail * detail.dx - by_sediment * sediment.dx,
                by_detail * detail.dy - by_sediment * sediment.dy);
}

/* Two channels of value noise, from -1 to 1. */
KERNEL Pair bend_noise(Site at, AxisTables tables) {
    Real across = from_bits(column_entry(at, tables, AXIS_BEND_SHARE));
    Real down = from_bits(row_entry(at, tables, AXIS_BEND_SHARE));
    Pair rows[2];
    UNROLL
    for (int j = 0; j < 2; j++) {
        Word row = row_entry(at, tables, AXIS_BEND_LINE + j);
        Word west = hash_point_fully(column_entry(at, tables, AXIS_BEND_LINE), row);
        Word east = hash_point_fully(column_entry(at, tables, AXIS_BEND_LINE + 1), row);
        rows[j].x = lerp(signed_share(west), signed_share(east), across);
        rows[j].y = lerp(signed_share(west >> 16u), signed_share(east >> 16u), across);
    }
    Pair noise;
    noise.x = lerp(rows[0].x, rows[1].x, down);
    noise.y = lerp(rows[0].y, rows[1].y, down);
    return noise;
}

KERNEL Coordinate parent_coordinate(Word doubled, Real shift) {
    Real moved = to_real(doubled & 1u) * 0.5f + shift;
    Real whole = floor_of(moved);
    Coordinate place;
    place.cell = (doubled >> 1u) + to_word(whole);
    place.fraction = moved - whole;
    return place;
}

KERNEL Spot parent_spot(Site at, AxisTables tables, Real shift_x, Real shift_y) {
    Spot spot;
    spot.x = parent_coordinate(column_entry(at, tables, AXIS_PARENT), shift_x);
    spot.y = parent_coordinate(row_entry(at, tables, AXIS_PARENT), shift_y);
    return spot;
}

/* The parent is read through a gentle warp, which bends the valleys that it cut along its grid. */
KERNEL void refine_pass(Site at, RefinePass pass, Variant variant) {
    int flags = flags_here(at, pass.rates, variant.flags);
    Word hash = cell_hash(at, pass.tables) * 0x2c1b3c6du;
    Real height = load(at, pass.source);
    Real hardness = signed_share(hash >> 16u) * rate(at, pass.rates, RATE_VARIETY, flags);
    Real flow = splat(1.0f);
    Real sediment = splat(0.0f);
    Real bare = splat(1.0f);
    if (!has(flags, EROSION_COARSEST)) {
        DetailRates kept = detail_rates(at, pass.rates, flags);
        Real reach = rate(at, pass.rates, RATE_BEND, flags);
        Pair bend = bend_noise(at, pass.tables);
        Spot bent = parent_spot(at, pass.tables, bend.x * reach, bend.y * reach);
        hardness = hardness + read_linear(at, channel(pass.parent.rock, ROCK_HARDNESS), bent).value;
        /* A stream drains four times as many cells here, and is spread over two. */
        flow = 2.0f * read_linear(at, channel(pass.parent.rock, ROCK_FLOW), bent).value - 1.0f;
        Dual cover = read_linear(at, channel(pass.parent.state, STATE_SEDIMENT), bent);
        sediment = cover.value;
        bare = reciprocal(1.0f + sediment * kept.burial);

        Patch parent = read_cubic(at, pass.parent.state, bent);
        Real bulge = parent.surface.value - parent.smoothed;
        Real crest =
            maximum(bulge, -HOLLOW_FILLING * bulge) * rate(at, pass.rates, RATE_SHARPENING, flags);
        Real slope = absolute(parent.surface.dx) + absolute(parent.surface.dy);
        Real rubble =
            signed_share(hash) * slope * bare * rate(at, pass.rates, RATE_ROUGHNESS, flags);
        Spot straight = parent_spot(at, pass.tables, splat(0.0f), splat(0.0f));
        Real detail = height - read_cubic(at, pass.parent.source, straight).surface.value;
        detail = kept_detail(kept, dual_level(detail), cover).value;
        height = parent.surface.value + (crest + rubble + detail);
    }
    Real yield = maximum(1.0f - YIELD_PER_HARDNESS * hardness, splat(LEAST_YIELD)) *
                 (BURIED_YIELD + BARE_YIELD_GAIN * bare);
    store(at, pass.state, tidy(height));
    store(at, channel(pass.state, STATE_WATER), tag_flow(flow, splat_word(0u)));
    store(at, channel(pass.state, STATE_SEDIMENT), tidy(sediment));
    store(at, channel(pass.rock, ROCK_HARDNESS), hardness);
    store(at, channel(pass.rock, ROCK_YIELD), yield);
    store(at, channel(pass.rock, ROCK_LOOSENESS),
          1.0f + SEDIMENT_LOOSENESS * (1.0f - bare) * (1.0f - bare));
    store(at, channel(pass.rock, ROCK_ANCHOR), tidy(height));
}

KERNEL Spot sample_spot(Site at, AxisTables tables, int flags) {
    bool scattered = has(flags, EROSION_SCATTERED);
    int fractions = tables.rows + tables.size;
    Spot spot;
    spot.x.cell = column_entry(at, tables, 0);
    spot.x.fraction = from_bits(column_entry(at, tables, 1));
    spot.y.cell = scattered ? column_word(at, tables.rows) : row_word(at, tables.rows);
    spot.y.fraction = scattered ? column_real(at, fractions) : row_real(at, fractions);
    return spot;
}

/* At a fraction of 0 both curves give the cell's own value, so one read does. */
KERNEL Dual sample_linear(Site at, Plane plane, Spot spot, int flags) {
    if (!has(flags, EROSION_ON_LATTICE)) return read_linear(at, plane, spot);
    return dual_level(taps_from(at, plane, spot, 0, 0).cell[0]);
}

KERNEL Dual sample_cubic(Site at, Plane plane, Spot spot, int flags) {
    if (!has(flags, EROSION_ON_LATTICE)) return read_cubic(at, plane, spot).surface;
    return dual_level(taps_from(at, plane, spot, 0, 0).cell[0]);
}

KERNEL Dual per_meter(ResamplePass pass, Dual by_cell) {
    return dual(by_cell.value, by_cell.dx * pass.inverse_width, by_cell.dy * pass.inverse_height);
}

/* Land stays above the shore, and the limit falls away steeply under the sea. */
KERNEL Dual kept_dry(Dual height, Dual source, float shore) {
    Dual above = dual_offset(source, -shore);
    Dual least = dual_minimum(dual_scale(above, DRY_SHARE), dual_scale(above, DEEPENING));
    return dual_maximum(height, dual_offset(least, shore));
}

/* The finest level, plus the source's relief that is finer still. */
KERNEL void resample_pass(Site at, ResamplePass pass, Variant variant) {
    int flags = flags_here(at, pass.rates, variant.flags);
    bool gradient = has(flags, EROSION_GRADIENT);
    Spot spot = sample_spot(at, pass.tables, flags);
    Dual eroded = sample_cubic(at, pass.level.state, spot, flags);
    Dual coarse = sample_cubic(at, pass.level.source, spot, flags);
    Dual source = has(flags, EROSION_SAME_SOURCE) ? coarse : load_dual(at, pass.source, gradient);
    Dual sediment = sample_linear(at, channel(pass.level.state, STATE_SEDIMENT), spot, flags);
    Dual finer = dual_subtract(source, per_meter(pass, coarse));
    Dual kept = kept_detail(detail_rates(at, pass.rates, flags), finer, per_meter(pass, sediment));
    Dual height = kept_dry(dual_add(per_meter(pass, eroded), kept), source, pass.shore);
    height = dual_limit(height, pass.low, pass.high);
    store_dual(at, pass.height, dual_tidy(height), gradient);
    if (!has(flags, EROSION_TRACES)) return;

    Real flow = sample_linear(at, channel(pass.level.rock, ROCK_STREAMS), spot, flags).value;
    Real wear = maximum((source.value - height.value) + sediment.value, splat(0.0f));
    store(at, channel(pass.traces, TRACE_FLOW), tidy(flow));
    store(at, channel(pass.traces, TRACE_WEAR), tidy(wear));
    store(at, channel(pass.traces, TRACE_DEPOSIT), tidy(sediment.value));
}

#endif
