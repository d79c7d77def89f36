/* What follows from a sample's four neighbors, by central differences (Zevenbergen and Thorne,
   "Quantitative analysis of land surface topography"). */
#ifndef KERNELS_RELIEF_H
#define KERNELS_RELIEF_H

#include "kernels/color.h"

/* How far the ground falls in a meter to the east and to the north, and the unit normal. */
STRUCT(Facet) {
    Real fall_east;
    Real fall_north;
    Real east;
    Real north;
    Real up;
};

KERNEL Facet facet_with(Real fall_east, Real fall_north, bool rough) {
    Real square = fall_east * fall_east + fall_north * fall_north + 1.0f;
    Facet facet;
    facet.fall_east = fall_east;
    facet.fall_north = fall_north;
    facet.up = rough ? light_inverse_root(square) : inverse_root(square);
    facet.east = fall_east * facet.up;
    facet.north = fall_north * facet.up;
    return facet;
}

KERNEL Facet facet_of(Real fall_east, Real fall_north) {
    return facet_with(fall_east, fall_north, false);
}

/* The limit keeps a square finite. */
KERNEL Real fall_toward(Site at, Surface surface, int dx, int dy) {
    Real drop = load_near(at, surface.heights, -dx, -dy) - load_near(at, surface.heights, dx, dy);
    return limit(drop * surface.rate, -1e9f, 1e9f);
}

KERNEL Facet load_facet(Site at, Surface surface) {
    return facet_of(fall_toward(at, surface, 1, 0), fall_toward(at, surface, 0, -1));
}

KERNEL Real facing(Facet facet, Direction toward) {
    return facet.east * toward.east + facet.north * toward.north + facet.up * toward.up;
}

/* The tangent of the slope. Tidying keeps the squares from being denormal. */
KERNEL Real steepness(Facet facet) {
    Real east = tidy(facet.fall_east);
    Real north = tidy(facet.fall_north);
    return root(east * east + north * north);
}

/* Degrees, within 0.0001, for a tangent of 0 or more. */
KERNEL Real arctangent(Real tangent) {
    Mask steep = less(splat(1.0f), tangent);
    Real t = select(steep, reciprocal(maximum(tangent, splat(1.0f))), tangent);
    Real s = t * t;
    Real sum = -1.925333f + s * 0.3902711f;
    sum = 4.5620475f + s * sum;
    sum = -7.5821185f + s * sum;
    sum = 11.349035f + s * sum;
    sum = -19.089445f + s * sum;
    Real angle = t * (57.295555f + s * sum);
    return select(steep, 90.0f - angle, angle);
}

/* How much the slope falls off from one sample to the next, summed over both axes. */
KERNEL Real convexity(Site at, Surface surface) {
    Real here = load(at, surface.heights);
    Real across = (here - load_near(at, surface.heights, -1, 0)) +
                  (here - load_near(at, surface.heights, 1, 0));
    Real down = (here - load_near(at, surface.heights, 0, -1)) +
                (here - load_near(at, surface.heights, 0, 1));
    return (across + down) * surface.rate * 2.0f;
}

/* From any number to between -1 and 1, with a slope of 1 at 0. */
KERNEL Real squash(Real x) {
    return x * reciprocal(absolute(x) + 1.0f);
}

KERNEL void relief_pass(Site at, ReliefPass pass, Variant variant) {
    Facet facet = load_facet(at, pass.surface);
    if (variant.product == RELIEF_NORMAL) {
        store(at, channel(pass.result, 0), tidy(facet.east));
        store(at, channel(pass.result, 1), tidy(facet.north));
        store(at, channel(pass.result, 2), facet.up);
    } else if (variant.product == RELIEF_NORMAL_MAP) {
        store_opaque(at, pass.result,
                     rgb(facet.east * 127.5f + 127.5f, facet.north * pass.green + 127.5f,
                         facet.up * 127.5f + 127.5f));
    } else if (variant.product == RELIEF_SLOPE) {
        store(at, pass.result, tidy(arctangent(steepness(facet))));
    } else if (variant.product == RELIEF_HILLSHADE) {
        Real light = maximum(facing(facet, pass.sun), splat(0.0f));
        store_word(at, pass.result, to_byte(light * 254.0f + 1.0f));
    } else if (variant.product == RELIEF_CURVATURE) {
        store(at, pass.result, tidy(convexity(at, pass.surface) * pass.surface.rate * 2.0f));
    } else {
        Real bend = squash(convexity(at, pass.surface) * 4.0f);
        store_word(at, pass.result, to_byte(bend * 127.5f + 127.5f));
    }
}

/* The height at the offset that a table word holds. */
KERNEL Real load_tap(Site at, Plane heights, int word) {
    return load_near(at, heights, table_int(at, word), 0);
}

/* The sine of an angle, from its tangent. */
KERNEL Real sine_of(Real tangent, bool rough) {
    Real held = minimum(tangent, splat(1e9f));
    Real square = held * held + 1.0f;
    return held * (rough ? light_inverse_root(square) : inverse_root(square));
}

/* The tangent of the highest elevation along a ray. */
KERNEL Real horizon_of(Site at, Plane heights, Real here, int taps) {
    Real horizon = splat(-1e9f);
    UNROLL
    for (int index = 0; index < RAY_TAPS; index++) {
        int tap = taps + index * TAP_WORDS;
        Real there = load_tap(at, heights, tap + TAP_OFFSET);
        horizon = maximum(horizon, (there - here) * table_float(at, tap + TAP_RATE));
    }
    return horizon;
}

/* One less the mean sine of the horizon's elevation (after Zaksek, Ostir and Kokalj's sky-view
   factor). A horizon below the level counts too, so that a tilted plane hides nothing. */
KERNEL void openness_pass(Site at, OpennessPass pass, Variant variant) {
    Real here[ABREAST];
    Real hidden[ABREAST];
    Real horizon[ABREAST];
    EACH_VECTOR(k) here[k] = load(beside(at, k), pass.heights);
    EACH_VECTOR(k) hidden[k] = splat(0.0f);
    for (int ray = 0; ray < variant.count; ray++) {
        int taps = pass.taps + ray * RAY_TAPS * TAP_WORDS;
        EACH_VECTOR(k) horizon[k] = horizon_of(beside(at, k), pass.heights, here[k], taps);
        EACH_VECTOR(k) hidden[k] = hidden[k] + sine_of(horizon[k], variant.product == AS_PICTURE);
    }
    EACH_VECTOR(k)
        store(beside(at, k), pass.result,
              limit(1.0f - hidden[k] * pass.ray_share, 0.0f, pass.most));
}

#endif
