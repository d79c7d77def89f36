/* The loops over lanes have no branches, so that the compiler turns each into vector code. */
#include "water/tally.h"

#include "base/instruction_sets.h"

#include <math.h>

#define INLINED static inline __attribute__((always_inline))

/* A value along a stroke. */
typedef struct StrokeRamp {
    double start, change;
} StrokeRamp;

/* A stroke, as the points of one row see it. */
typedef struct Nib {
    double x, y; /* of its start, where y is the row's from there */
    double east, south, inverse_square;
    StrokeRamp level, radius, depth, bank, hold, reach;
    double lowest, highest;
    double river; /* 1, or 0 for a shore */
    double core, lake, tilt, pixel;
} Nib;

typedef struct NibGap {
    double t, square;
    double ahead; /* as t, but on past the ends for a stroke's length */
} NibGap;

typedef enum TallyPart { PART_GROUND, PART_RIVER_COVER, PART_SHORE_COVER, PART_SHELF } TallyPart;

INLINED double lesser(double a, double b) {
    return a < b ? a : b;
}

INLINED double greater(double a, double b) {
    return a > b ? a : b;
}

INLINED StrokeRamp ramp(float from, float to) {
    return (StrokeRamp){from, (double)to - from};
}

INLINED double along(StrokeRamp value, double t) {
    return value.start + t * value.change;
}

INLINED Nib nib_of(const Drawing *drawing, const Stroke *stroke, const TallyRow *row) {
    const StrokeEnd *from = &stroke->from, *to = &stroke->to;
    double east = to->x - from->x, south = to->y - from->y;
    bool river = stroke->lake == NO_LAKE;
    return (Nib){from->x - row->nudge,
                 row->y - from->y,
                 east,
                 south,
                 1 / (east * east + south * south + 1e-30),
                 ramp(from->level, to->level),
                 ramp(from->radius, to->radius),
                 ramp(from->depth, to->depth),
                 ramp(from->bank, to->bank),
                 ramp(from->hold, to->hold),
                 ramp(from->reach, to->reach),
                 stroke->lowest,
                 stroke->highest,
                 river,
                 river ? RIVER_CORE : SHORE_CORE,
                 stroke->lake,
                 drawing->tilt,
                 drawing->pixel};
}

INLINED NibGap gap_to(const Nib *nib, double place) {
    double x = place - nib->x;
    double ahead = (x * nib->east + nib->y * nib->south) * nib->inverse_square;
    double t = lesser(greater(ahead, 0), 1);
    double across = x - t * nib->east, down = nib->y - t * nib->south;
    return (NibGap){t, across * across + down * down, lesser(greater(ahead, -1), 2)};
}

/* Out of reach the share is 0, and so is all that it would add. */
INLINED void add_ground(const Nib *nib, MarkTally *tally, int lane, NibGap gap) {
    double distance = sqrt(gap.square), radius = along(nib->radius, gap.t);
    double reach = along(nib->reach, gap.t), hold = along(nib->hold, gap.t);
    double edge = nib->river * radius, inland = greater(distance - edge, 0);
    double fading = greater(reach - distance, 0), fade = reach - hold, held = hold - edge;
    double way = (distance > hold ? fading : inland) / (distance > hold ? fade : held);
    double eased = way * way * (3 - 2 * way), dryness = 1 - (1 - way) * (1 - way);
    double share = distance > hold ? eased : 1;
    share = distance < reach ? share : 0;
    double radii = distance / radius;
    double weight = 1 / (radii * radii + nib->core);
    weight = (weight * weight) * (weight * weight) * share;
    double depth = nib->river * along(nib->depth, gap.t) * (1 - radii * radii);
    tally->weight[lane] += weight;
    tally->level[lane] +=
        weight * lesser(greater(along(nib->level, gap.ahead), nib->lowest), nib->highest);
    tally->rise[lane] += weight * (along(nib->bank, gap.t) + nib->tilt * inland);
    tally->share[lane] = greater(share, tally->share[lane]);
    dryness = inland > 0 ? dryness : 0; /* `way` is 0 / 0 on a floor of no width */
    tally->dryness[lane] = lesser(distance > hold ? 1 : dryness, tally->dryness[lane]);
    tally->depth[lane] = greater(depth, tally->depth[lane]);
}

INLINED double river_cover(const Nib *nib, NibGap gap) {
    double radius = along(nib->radius, gap.t), shown = greater(radius, nib->pixel / 2);
    return lesser((shown - sqrt(gap.square)) / nib->pixel + 0.5, 1) * sqrt(radius / shown);
}

INLINED void add_part(const Nib *nib, TallyPart part, MarkTally *restrict tally) {
#pragma GCC unroll 1
    for (int lane = 0; lane < TALLY_LANES; lane++) {
        NibGap gap = gap_to(nib, tally->x[lane]);
        if (part == PART_GROUND) {
            add_ground(nib, tally, lane, gap);
        } else if (part == PART_SHELF) {
            double own = tally->lake[lane] == nib->lake ? gap.square : INFINITY;
            tally->shore[lane] = lesser(own, tally->shore[lane]);
        } else {
            double cover = part == PART_RIVER_COVER ? river_cover(nib, gap)
                                                    : 0.5 - sqrt(gap.square) / nib->pixel;
            tally->cover[lane] = greater(cover, tally->cover[lane]);
        }
    }
}

INLINED void begin(const TallyRow *row, int32_t index) {
    MarkTally *tally = &row->tallies[index];
    row->begun[index] = true;
    for (int lane = 0; lane < TALLY_LANES; lane++) {
        tally->weight[lane] = tally->level[lane] = tally->rise[lane] = 0;
        tally->share[lane] = tally->depth[lane] = tally->cover[lane] = 0;
        tally->dryness[lane] = 1;
        tally->lake[lane] = NO_LAKE;
        tally->shore[lane] = INFINITY;
    }
}

void begin_tally(const TallyRow *row, int32_t index) {
    if (!row->begun[index]) begin(row, index);
}

/* Over the tallies that come within `extent` of the stroke's box. */
INLINED void sweep_part(const Drawing *drawing, TallyEntry entry, TallyPart part, double extent,
                        const TallyRow *row) {
    const Stroke *stroke = (const Stroke *)drawing->strokes.items + entry.stroke;
    const StrokeEnd *from = &stroke->from, *to = &stroke->to;
    double gap = greater(lesser(from->y, to->y) - row->y, row->y - greater(from->y, to->y));
    if (gap >= extent) return;
    gap = greater(gap, 0);
    double half = sqrt(extent * extent - gap * gap) + 4 * SLOPE_STEP;
    double west = lesser(from->x, to->x) - half, east = greater(from->x, to->x) + half;
    const Nib nib = nib_of(drawing, stroke, row);
    for (int32_t index = entry.first; index < row->count; index++) {
        MarkTally *tally = &row->tallies[index];
        if (tally->x[0] > east) break;
        if (tally->x[TALLY_LANES - 1] < west || (part == PART_SHELF && !row->begun[index]))
            continue;
        if (!row->begun[index]) begin(row, index);
        add_part(&nib, part, tally);
    }
}

INLINED void sweep_strokes(const Drawing *drawing, const TallyEntry *entries, int32_t count,
                           const TallyRow *row) {
    for (const TallyEntry *entry = entries; entry < entries + count; entry++) {
        const Stroke *stroke = (const Stroke *)drawing->strokes.items + entry->stroke;
        const StrokeEnd *from = &stroke->from, *to = &stroke->to;
        sweep_part(drawing, *entry, PART_GROUND, greater(from->reach, to->reach), row);
        if (!drawing->finished) continue;
        if (stroke->lake != NO_LAKE) sweep_part(drawing, *entry, PART_SHELF, LAKE_SHELF, row);
        if (drawing->pixel == 0) continue;
        double seen = greater(from->radius, to->radius) + drawing->pixel;
        if (stroke->lake == NO_LAKE) {
            sweep_part(drawing, *entry, PART_RIVER_COVER, seen, row);
        } else if (from->depth > 0) {
            sweep_part(drawing, *entry, PART_SHORE_COVER, seen, row);
        }
    }
}

#ifdef __x86_64__
__attribute__((target("avx512f"))) static void sweep_avx512(const Drawing *drawing,
                                                            const TallyEntry *entries,
                                                            int32_t count, const TallyRow *row) {
    sweep_strokes(drawing, entries, count, row);
}

__attribute__((target("avx2"))) static void
sweep_avx2(const Drawing *drawing, const TallyEntry *entries, int32_t count, const TallyRow *row) {
    sweep_strokes(drawing, entries, count, row);
}
#endif

void tally_strokes(const Drawing *drawing, const TallyEntry *entries, int32_t count,
                   const TallyRow *row) {
#ifdef __x86_64__
    if (can_use_avx512()) {
        sweep_avx512(drawing, entries, count, row);
        return;
    }
    if (can_use_avx2()) {
        sweep_avx2(drawing, entries, count, row);
        return;
    }
#endif
    sweep_strokes(drawing, entries, count, row);
}
