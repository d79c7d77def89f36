#include "ref/steps/lines.h"

#include "ref/land/curves.h"
#include "ref/land/shift.h"

static const RefDual zero = {0, 0, 0};

/* A point in a segment's own axes. */
typedef struct RefBearing {
    float along;    /* to the segment's nearest point */
    RefDual beyond; /* from there on along the line, with no derivatives if that is 0 */
    RefDual across;
    RefDual square; /* of the distance, with half its derivatives */
} RefBearing;

static RefBearing bearing(Segment segment, float x, float y) {
    float forward = (x - segment.x) * segment.east + (y - segment.y) * segment.south;
    float across = (y - segment.y) * segment.east - (x - segment.x) * segment.south;
    float along = ref_limit(forward, 0, segment.length), beyond = forward - along;
    return (RefBearing){along,
                        beyond == 0 ? zero : (RefDual){beyond, segment.east, segment.south},
                        {across, -segment.south, segment.east},
                        {beyond * beyond + across * across,
                         beyond * segment.east - across * segment.south,
                         beyond * segment.south + across * segment.east}};
}

static RefDual distance(RefDual square) {
    float held = ref_max(square.value, 1e-20f);
    return ref_chain(square, held * ref_inverse_root(held), ref_inverse_root(held));
}

/* The warp's displacement d becomes roughen * d / sqrt(1 + |d|^2). */
static RefShift roughness(const World *world, const Outline *outline, rw_point point) {
    OutlineRates rates = outline_rates(outline);
    RefShift shift = ref_warp(world, &outline->rough, point).total;
    RefDual u = ref_chain(shift.x, shift.x.value, rates.per_scale);
    RefDual v = ref_chain(shift.y, shift.y.value, rates.per_scale);
    RefDual square = ref_plus(ref_sum(ref_product(u, u), ref_product(v, v)), 1);
    float inverse = ref_inverse_root(square.value);
    RefDual gain =
        ref_times(ref_chain(square, inverse, inverse * inverse * inverse / -2), rates.roughen);
    return (RefShift){ref_product(u, gain), ref_product(v, gain)};
}

RefDual ref_outline(const World *world, const Outline *outline, rw_point point) {
    const Polyline *line = &outline->line;
    OutlineRates rates = outline_rates(outline);
    RefShift shift =
        outline->roughen > 0 ? roughness(world, outline, point) : (RefShift){zero, zero};
    float x = polyline_offset(line, 0, point.x) + shift.x.value;
    float y = polyline_offset(line, 1, point.y) + shift.y.value;
    RefDual nearest = {rates.farthest, 0, 0};
    int winding = 0;
    for (int32_t index = 0; index < polyline_segments(line); index++) {
        Segment segment = polyline_segment(world, line, index);
        RefBearing from = bearing(segment, x, y);
        nearest = ref_lesser(nearest, from.square);
        if (segment.y <= y && y < segment.end_y && from.across.value > 0) winding++;
        if (segment.end_y <= y && y < segment.y && from.across.value < 0) winding--;
    }
    if (outline->closed && winding != 0) return (RefDual){1, 0, 0};
    RefDual away = ref_undisplaced(distance(nearest), shift);
    float t = ref_limit(1 - (away.value - rates.radius) * rates.per_feather, 0, 1);
    return ref_tidied(
        ref_chain(away, ref_min(ref_fade(t), 1), -ref_fade_slope(t) * rates.per_feather));
}

static RefDual leeway(BedRates rates, RefBearing from) {
    RefDual way = ref_sum(ref_magnitude(from.across), ref_times(ref_magnitude(from.beyond), 2));
    RefDual excess = ref_greater(zero, ref_chain(from.square, from.square.value - rates.near, 2));
    return ref_sum(ref_times(way, rates.bank), ref_times(excess, rates.loss));
}

/* A bank fades the sooner the more of a pad it lies on, and at once on the pad itself. */
static RefDual hastened(RefDual t, RefDual pad) {
    RefDual left = ref_product(ref_plus(t, -1), ref_plus(pad, -1));
    return ref_product(t, ref_inverse(ref_sum(t, ref_greater(left, zero))));
}

/* Each segment bounds the bed from above and from below, more loosely the farther away it is. The
   bed lies midway between the tightest, and the ground stays within a bank's slope of it. */
RefDual ref_road(const World *world, const Bed *bed, rw_point point, RefDual ground, RefDual pad) {
    const Polyline *line = &bed->line;
    BedRates rates = bed_rates(bed);
    float x = polyline_offset(line, 0, point.x), y = polyline_offset(line, 1, point.y);
    RefDual nearest = {rates.far, 0, 0}, highest = {1e15f, 0, 0}, lowest = {-1e15f, 0, 0};
    for (int32_t index = 0; index < polyline_segments(line); index++) {
        Segment segment = polyline_segment(world, line, index);
        RefBearing from = bearing(segment, x, y);
        if (from.square.value >= rates.far) continue;
        float grade = segment_grade(segment, bed->levels);
        RefDual along = {from.along, segment.east, segment.south};
        if (from.beyond.value != 0) along.dx = along.dy = 0;
        RefDual level = ref_plus(ref_times(along, grade), bed->levels[segment.first_point]);
        nearest = ref_lesser(nearest, from.square);
        highest = ref_lesser(highest, ref_sum(level, leeway(rates, from)));
        lowest = ref_greater(lowest, ref_difference(level, leeway(rates, from)));
    }
    RefDual outside = ref_greater(zero, ref_plus(distance(nearest), -rates.half_width));
    RefDual t = ref_times(outside, rates.per_fade);
    if (pad.value > 0 && t.value < 1) t = hastened(t, pad);
    if (t.value >= 1) return ground;
    RefDual middle = ref_times(ref_sum(highest, lowest), 0.5f),
            room = ref_times(outside, rates.bank);
    RefDual banked =
        ref_lesser(ref_greater(ground, ref_difference(middle, room)), ref_sum(middle, room));
    return ref_tidied(ref_sum(banked, ref_product(ref_eased(t), ref_difference(ground, banked))));
}
