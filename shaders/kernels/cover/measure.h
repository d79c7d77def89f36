/* Slope, northness, curvature and the way to water, from the nodes around a cell. */
#ifndef KERNELS_COVER_MEASURE_H
#define KERNELS_COVER_MEASURE_H

#include "kernels/cover_passes.h"
#include "kernels/field_passes.h"
#include "kernels/relief.h"

STRUCT(NodeSquare) {
    Word column; /* of its northwest corner */
    Word row;
    Real across;
    Real down;
};

KERNEL NodeSquare load_square(Site at, NodeTables nodes, bool scattered) {
    NodeSquare square;
    square.column = column_word(at, nodes.columns);
    square.across = column_real(at, nodes.columns + nodes.size);
    square.row = scattered ? column_word(at, nodes.rows) : row_word(at, nodes.rows);
    square.down = scattered ? column_real(at, nodes.rows + nodes.size)
                            : row_real(at, nodes.rows + nodes.size);
    return square;
}

KERNEL Real node_value(Site at, Plane plane, NodeSquare square, int dx, int dy) {
    return gather(at, plane, square.column + as_uint(dx), square.row + as_uint(dy));
}

/* The corners run northwest, northeast, southwest, southeast. */
KERNEL Real within_square(NodeSquare square, Real a, Real b, Real c, Real d) {
    return tidy(lerp(lerp(a, b, square.across), lerp(c, d, square.across), square.down));
}

KERNEL void spread_pass(Site at, SpreadPass pass, Variant variant) {
    Word column = column_word(at, pass.nodes.columns);
    UNROLL
    for (int k = 0; k < SPREAD_CHANNELS; k++) {
        store(at, channel(pass.result, k),
              gather(at, pass.heights, column + as_uint(k - 1), splat_word(as_uint(at.y))));
    }
}

KERNEL Real node_height(Site at, LiePass pass, Variant variant, NodeSquare square, int dx, int dy) {
    if (variant.product == LIE_FROM_NODES) return node_value(at, pass.source, square, dx, dy);
    int rows_away = table_int(at, pass.nodes.rows + at.y) - at.y;
    return load_near(at, channel(pass.source, dx + 1), 0, rows_away + dy);
}

STRUCT(Lie) {
    Real fall_east;
    Real fall_north;
    Real bend;
};

/* Heights are taken from that of the first corner, so that high ground loses no precision. */
KERNEL Lie find_lie(Site at, LiePass pass, Variant variant) {
    NodeSquare square = load_square(at, pass.nodes, has(variant.flags, FIELD_SCATTERED));
    Real datum = node_height(at, pass, variant, square, 0, 0);
    Real h[16]; /* four rows of four; the corners are never read */
    UNROLL
    for (int k = 0; k < 16; k++) {
        h[k] = splat(0.0f);
        if (k != 0 && k != 3 && k != 5 && k != 12 && k != 15)
            h[k] = tidy(node_height(at, pass, variant, square, (k & 3) - 1, (k >> 2) - 1) - datum);
    }
    Real here = within_square(square, h[5], h[6], h[9], h[10]);
    Real west = within_square(square, h[4], h[5], h[8], h[9]);
    Real east = within_square(square, h[6], h[7], h[10], h[11]);
    Real north = within_square(square, h[1], h[2], h[5], h[6]);
    Real south = within_square(square, h[9], h[10], h[13], h[14]);
    Lie lie;
    lie.fall_east = tidy(limit((west - east) * 0.5f * pass.per_width, -1e9f, 1e9f));
    lie.fall_north = tidy(limit((south - north) * 0.5f * pass.per_height, -1e9f, 1e9f));
    lie.bend = tidy(((here - west) + (here - east)) * pass.per_width) * pass.per_width +
               tidy(((here - north) + (here - south)) * pass.per_height) * pass.per_height;
    return lie;
}

KERNEL void lie_pass(Site at, LiePass pass, Variant variant) {
    Lie lie[ABREAST];
    Real tangent[ABREAST];
    EACH_VECTOR(k) lie[k] = find_lie(beside(at, k), pass, variant);
    EACH_VECTOR(k) {
        Facet facet = facet_of(lie[k].fall_east, lie[k].fall_north);
        tangent[k] = steepness(facet);
        store(beside(at, k), channel(pass.result, LIE_NORTHNESS), tidy(facet.north));
        store(beside(at, k), channel(pass.result, LIE_CURVATURE),
              tidy(limit(lie[k].bend, -1e15f, 1e15f)));
    }
    EACH_VECTOR(k)
        store(beside(at, k), channel(pass.result, LIE_SLOPE), tidy(arctangent(tangent[k])));
}

/* A squared distance is the least sum of its parts along two axes (Saito and Toriwaki, "New
   algorithms for Euclidean distance transformation"). */
KERNEL void gap_pass(Site at, GapPass pass, Variant variant) {
    bool across = has(variant.flags, GAP_ACROSS);
    Real least = splat(pass.farthest);
    Real nodes = -to_real(splat_word(as_uint(variant.count)));
    for (int step = -variant.count; step <= variant.count; step++) {
        Real there = load_near(at, pass.source, across ? step : 0, across ? 0 : step);
        if (across) there = select(less(splat(0.0f), there), splat(0.0f), splat(pass.farthest));
        Real way = nodes * pass.cell;
        least = minimum(least, there + way * way);
        nodes = nodes + 1.0f;
    }
    store(at, pass.result, across ? least : root(least));
}

KERNEL void shore_pass(Site at, ShorePass pass, Variant variant) {
    NodeSquare square = load_square(at, pass.nodes, has(variant.flags, FIELD_SCATTERED));
    Real gap = within_square(
        square, node_value(at, pass.gaps, square, 0, 0), node_value(at, pass.gaps, square, 1, 0),
        node_value(at, pass.gaps, square, 0, 1), node_value(at, pass.gaps, square, 1, 1));
    gap = select(less(gap, splat(pass.reach)), gap, splat(pass.out_of_reach));
    store(at, pass.result, select(less(splat(0.0f), load(at, pass.water)), splat(0.0f), gap));
}

#endif
