#include "model/steps/bed.h"

#include "model/angle.h"

enum { MOST_STATIONS = 16384, SMOOTHING_ROUNDS = 3, BLURS = 12 };

/* Of the grade, so that rounding cannot carry a bed past it. */
#define USED_GRADE 0.99

/* The grade holds over any run of this share of the width. */
#define GRADE_RUN 0.125

/* Banks fade into the ground over this many times the width that they would need on level ground.
   Less would steepen them, and more would cost time. */
#define BANK_WIDTHS 4.0

/* A segment has its full say up to the bed's reach, and none at this multiple of it. */
#define SAY 1.25

/* Meters by which pads may contradict each other. */
#define PAD_TOLERANCE 0.001

int32_t bed_stations(const Polyline *line, double width, rw_point *stations) {
    double total = 0;
    for (int32_t i = 1; i < line->count; i++) {
        total += distance_between(polyline_point(line, i - 1), polyline_point(line, i));
    }
    double longest = fmax(width, total / MOST_STATIONS);
    int32_t count = 0;
    for (int32_t i = 1; i < line->count; i++) {
        rw_point from = polyline_point(line, i - 1), to = polyline_point(line, i);
        int32_t pieces = (int32_t)ceil(distance_between(from, to) / longest);
        for (int32_t piece = 0; stations && piece < pieces; piece++) {
            double t = (double)piece / pieces;
            stations[count + piece] =
                (rw_point){from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)};
        }
        count += pieces;
    }
    if (stations) stations[count] = polyline_point(line, line->count - 1);
    return count + 1;
}

void bed_join(const Bed *bed, const Bed *earlier, Station *stations) {
    const Polyline *line = &earlier->line;
    double longest = 0;
    for (int32_t k = 1; k < line->count; k++)
        longest = fmax(longest, distance_between(line->points[k - 1], line->points[k]));
    double near = bed->half_width + earlier->half_width + longest / 2;
    for (int32_t i = 0; i < bed->line.count; i++) {
        double nearest = near;
        for (int32_t k = 0; k < line->count; k++) {
            double distance = distance_between(bed->line.points[i], line->points[k]);
            if (distance < nearest) {
                nearest = distance;
                stations[i].level = earlier->levels[k];
                stations[i].pinned = true;
            }
            /* So many of the next cannot be near either. */
            k += (int32_t)fmin(fmax(distance - near, 0) / longest, line->count);
        }
    }
}

/* About the angle between the pieces that meet at a point, in radians. */
static double turn_at(const Polyline *line, int32_t i) {
    if (i == 0 || i == line->count - 1) return 0;
    rw_point a = line->points[i - 1], b = line->points[i], c = line->points[i + 1];
    double before = distance_between(a, b), after = distance_between(b, c);
    if (before == 0 || after == 0) return 0;
    return distance_between((rw_point){(b.x - a.x) / before, (b.y - a.y) / before},
                            (rw_point){(c.x - b.x) / after, (c.y - b.y) / after});
}

/* In a bend the grade is kept along the inner edge, which is the shortest way. That edge skips a
   little of the line at each joint, and the run over the joint must not be too steep either. */
static double most_climb(const Bed *bed, int32_t i) {
    const Polyline *line = &bed->line;
    double length = distance_between(line->points[i - 1], line->points[i]);
    double first = bed->half_width * turn_at(line, i - 1),
           last = bed->half_width * turn_at(line, i);
    double run = GRADE_RUN * 2 * bed->half_width;
    return USED_GRADE * bed->grade *
           fmax(fmin(length - first - last, length * run / (run + fmax(first, last))), 0);
}

void bed_begin(const Bed *bed, const float *grounds, Station *stations) {
    for (int32_t i = 0; i < bed->line.count; i++) {
        stations[i] = (Station){grounds[i], .climb = i > 0 ? most_climb(bed, i) : 0,
                                .least.level = -INFINITY, .most.level = INFINITY};
    }
}

static void tighten(Station *at, PadLimit least, PadLimit most, double leeway) {
    least.level -= leeway;
    most.level += leeway;
    if (least.level > at->least.level) at->least = least;
    if (most.level < at->most.level) at->most = most;
}

void bed_meet_pad(const World *world, const Bed *bed, const Outline *outline, PadLimit pad,
                  Station *stations) {
    const rw_point *points = bed->line.points;
    rw_point center = outline_center(outline);
    for (int32_t i = 0, last = bed->line.count - 1; i <= last; i++) {
        double piece = fmax(distance_between(points[i], points[i > 0 ? i - 1 : i]),
                            distance_between(points[i], points[i < last ? i + 1 : i]));
        double touch = bed->half_width + piece + outline->roughen;
        rw_point point = {nearest_copy(world, 0, points[i].x, center.x),
                          nearest_copy(world, 1, points[i].y, center.y)};
        double gap = outline_distance(outline, point, touch + outline->feather) - touch;
        if (gap <= outline->feather)
            tighten(&stations[i], pad, pad, fmax(gap, 0) * tangent(bed->bank_angle));
    }
}

const Station *bed_spread_pads(const Bed *bed, Station *stations) {
    Station *end = stations + bed->line.count;
    for (Station *at = stations + 1; at < end; at++)
        tighten(at, at[-1].least, at[-1].most, at->climb);
    for (Station *at = end - 1; at > stations; at--)
        tighten(at - 1, at->least, at->most, at->climb);
    const Station *worst = stations;
    for (const Station *at = stations; at < end; at++) {
        if (at->least.level - at->most.level > worst->least.level - worst->most.level) worst = at;
    }
    return worst->least.level - worst->most.level > PAD_TOLERANCE ? worst : NULL;
}

/* Lowers `high` and raises `low` until neither is steeper than the grade. */
static void spread_limits(Station *stations, int32_t count) {
    for (Station *at = stations + 1; at < stations + count; at++) {
        at->high = fmin(at->high, at[-1].high + at->climb);
        at->low = fmax(at->low, at[-1].low - at->climb);
    }
    for (Station *at = stations + count - 1; at > stations; at--) {
        at[-1].high = fmin(at[-1].high, at->high + at->climb);
        at[-1].low = fmax(at[-1].low, at->low - at->climb);
    }
}

static void blur_levels(Station *stations, int32_t count) {
    double before = stations[0].level;
    for (int32_t i = 0; i < count; i++) {
        double here = stations[i].level, after = stations[i + 1 < count ? i + 1 : i].level;
        if (!stations[i].pinned) stations[i].level = (before + 2 * here + after) / 4;
        before = here;
    }
}

static void reach_pins(Station *stations, int32_t count) {
    for (Station *at = stations; at < stations + count; at++) {
        at->low = at->pinned ? at->level : -INFINITY;
        at->high = at->pinned ? at->level : INFINITY;
    }
    spread_limits(stations, count);
    for (Station *at = stations; at < stations + count; at++) {
        if (!at->pinned) at->level = fmin(fmax(at->level, at->low), at->high);
    }
}

/* Halfway between the road that only cuts and the one that only fills. Pins that are too far apart
   in height give way here, but the limits of pads do not: they keep the grade themselves. */
static void keep_grade(Station *stations, int32_t count) {
    for (Station *at = stations; at < stations + count; at++) at->low = at->high = at->level;
    spread_limits(stations, count);
    for (Station *at = stations; at < stations + count; at++)
        at->level = fmin(fmax((at->low + at->high) / 2, at->least.level), at->most.level);
}

void bed_level(const World *world, Bed *bed, Station *stations, float *levels) {
    int32_t count = bed->line.count;
    for (int32_t i = 0; i < count; i++) {
        Station *at = &stations[i];
        if (!at->pinned) at->level = fmax(at->ground, world->sea_level + CAUSEWAY);
    }
    for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
        for (int blur = 0; blur < BLURS; blur++) blur_levels(stations, count);
        reach_pins(stations, count);
        keep_grade(stations, count);
    }
    double deepest = 0, lowest = INFINITY, highest = -INFINITY;
    for (int32_t i = 0; i < count; i++) {
        levels[i] = (float)stations[i].level;
        deepest = fmax(deepest, fabs(stations[i].level - stations[i].ground));
        lowest = fmin(lowest, levels[i]);
        highest = fmax(highest, levels[i]);
    }
    bed->levels = levels;
    bed->relief = highest - lowest;
    double banks = BANK_WIDTHS * (deepest / tangent(bed->bank_angle) + 2 * bed->half_width);
    polyline_place(world, &bed->line, SAY * (bed->half_width + banks));
}

BedRates bed_rates(const Bed *bed) {
    double far = bed->line.reach, near = far / SAY, bank = tangent(bed->bank_angle);
    return (BedRates){.half_width = (float)bed->half_width,
                      .bank = (float)bank,
                      .per_fade = (float)(1.001 / (near - bed->half_width)),
                      .near = (float)(near * near),
                      .far = (float)(far * far),
                      .loss = (float)((bed->relief + 3 * bank * far) / (far * far - near * near))};
}
