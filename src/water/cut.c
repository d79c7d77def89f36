/* The implicit stream-power equation, solved exactly from the outlets up (Braun and Willett, 2013).
   A stream also cuts through any sill that would pond the land above it, and builds up its bed
   where that is too flat to carry what it has worn away, which makes fans and plains. */
#include "water/cut.h"

#include <math.h>
#include <stdlib.h>

enum { SOFTENINGS = 2, LOOK_AHEAD = 24 };

/* As a gradient. A slower river would leave the crest of its fan as a ridge. */
#define FLATTEST_FAN 0.01f
#define FAN_FLANK 1.3f /* the slope of a fan, in slopes of its stream */

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

/* Cells that are near in the order lie far apart, where the processor does not foresee them. */
__attribute__((always_inline)) static inline void look_ahead(const Catchment *land, int32_t index) {
    if (index < 0 || index >= land->count) return;
    const Plot *plot = &land->plots[land->order[index]];
    __builtin_prefetch(&plot->source);
    __builtin_prefetch(&plot->toward);
    __builtin_prefetch(rock_at(land, land->order[index]));
}

void gather_water(Catchment *land) {
    for (int32_t cell = 0; cell < box_cells(land->box); cell++) {
        Plot *plot = &land->plots[cell];
        bool exposed = rock_at(land, cell)->power > 0;
        plot->area = (exposed ? 1 : NO_RAIN) + plot->forked;
        plot->wear = exposed ? greater(plot->source - plot->height, 0) : 0;
        plot->cap = exposed ? plot->source : INFINITY;
        const Course *course = course_at(land, cell);
        if (course && course->spring) plot->area += 2 * land->rates->stream_area;
        if (course) plot->cap = lesser(plot->cap, course->level);
    }
    for (int32_t index = land->count - 1; index >= 0; index--) {
        look_ahead(land, index - LOOK_AHEAD);
        const Plot *plot = &land->plots[land->order[index]];
        if (plot->toward == NO_WAY) continue;
        Plot *receiver = plot_beside(land, land->order[index], plot->toward);
        receiver->area += plot->area;
        receiver->wear += plot->wear;
        receiver->cap = lesser(receiver->cap, plot->cap - land->rates->least_slope);
    }
}

/* The upper part of each terrace's riser is hard, as in the finer levels. */
static float caprock(const Bedrock *rock, float height) {
    if (rock->caprock == 0) return 0;
    float layers = height * rock->inverse_terrace - 0.06f;
    return lesser(greater((layers - floorf(layers) - 0.5f) * 8, 0), 1) * rock->caprock;
}

/* The slope that it takes to carry off what a stream has worn away. */
static float carrying_slope(const WaterRates *rates, const Plot *plot) {
    float slope = rates->aggrading * plot->wear / (plot->area * sqrtf(plot->area));
    return greater(lesser(slope, STEEPEST_FAN * (float)rates->cell), rates->least_slope);
}

/* How much of the cells beside a river its flood plain takes. Strong erosion widens the valley in
   the finer levels instead. */
static float flooded_share(const WaterRates *rates, const Bedrock *rock, const Plot *river) {
    if (river->area < rates->stream_area || rock->power == 0) return 0;
    float belt = lesser(PLAIN_WIDTHS * rates->flooding * river_width(rates, river->area), 1);
    return belt * (1 - rock->caprock) / (1 + rock->power * rock->power);
}

static float bed_above(const WaterRates *rates, const Bedrock *rock, const Plot *plot,
                       const Plot *receiver) {
    float below = receiver->bed;
    float distance = step_length(plot->toward);
    float root = sqrtf(plot->area), per_root = distance / root;
    float hardness = drawn(plot->hash, DRAW_HARDNESS) * rates->variety;
    float cap = caprock(rock, plot->height);
    float power = (lesser(root, rates->largest_root) - rates->threshold) * rock->power *
                  (1 - 0.7f * hardness) * (1 - cap);
    float graded = below + rock->head_slope * per_root;
    float bed = plot->source + (graded - plot->source) * (power / (distance + power));

    float standing = below + rock->talus * distance * (1 + 0.25f * hardness) * (1 + 5 * cap);
    bed -= greater(bed - standing, 0) * rock->slump;

    /* Land that is too weakly eroded to follow a great river down sags toward it instead, and so
       keeps its own shapes on the sides of a wide valley. */
    float side =
        VALLEY_SIDE * rock->head_slope * distance * (1 + 4 * rock->power) * (1 + 5 * rock->caprock);
    if (rock->power > 0) bed = lesser(bed, plot->source - (receiver->source - below - side));
    if (plot->area < receiver->area / 4)
        bed -= greater(bed - below, 0) * flooded_share(rates, rock, receiver);
    return greater(lesser(bed, plot->cap), below + carrying_slope(rates, plot) * distance);
}

void cut_beds(Catchment *land, float share) {
    const WaterRates *rates = land->rates;
    for (int32_t index = 0; index < land->count; index++) {
        look_ahead(land, index + LOOK_AHEAD);
        Plot *plot = &land->plots[land->order[index]];
        const Plot *receiver = plot_beside(land, land->order[index], plot->toward);
        if (plot->kind == PLOT_DELTA) {
            plot->bed = plot->source;
        } else if (plot->toward != NO_WAY) {
            plot->bed = plot->kind == PLOT_LAKE || is_inlet(land, land->order[index])
                            ? receiver->bed
                            : bed_above(rates, rock_at(land, land->order[index]), plot, receiver);
        } else {
            plot->bed = plot->kind == PLOT_EDGE
                            ? greater(lesser(plot->cap, plot->source), rates->sea)
                            : plot->height;
        }
        const Course *course = course_at(land, land->order[index]);
        if (course && course->level != NO_LEVEL) plot->bed = greater(course->level, receiver->bed);
        plot->height += share * (plot->bed - plot->height);
    }
}

/* High cells come first, so one sweep carries a fan down to its toe. */
void spread_fans(Catchment *land) {
    const WaterRates *rates = land->rates;
    for (int32_t index = land->count - 1; index >= 0; index--) {
        int32_t cell = land->order[index];
        Plot *plot = &land->plots[cell];
        float built = plot->bed - plot->source;
        if (plot->kind == PLOT_LAND && plot->area >= rates->stream_area / 2 && built > 0 &&
            carrying_slope(rates, plot) > FLATTEST_FAN * (float)rates->cell &&
            rock_at(land, cell)->power > 0) {
            plot->fan = FAN_FLANK * carrying_slope(rates, plot);
            plot->buried += built;
            plot->height = plot->source = plot->bed;
        }
        for (int direction = 0; plot->fan > 0 && direction < DIRECTIONS; direction++) {
            Plot *other = plot_beside(land, cell, direction);
            float level = plot->source - plot->fan * step_length(direction);
            if (other->kind != PLOT_LAND || level <= other->source) continue;
            if (rock_at(land, beside(land, cell, direction))->power == 0) continue;
            other->fan = plot->fan;
            other->buried += level - other->source;
            other->height = other->source = level;
        }
    }
}

/* A plot's `cap` holds its cut meanwhile. */
void soften_sides(Catchment *land) {
    if (!land->rocks && land->rates->rock.power >= 1) return;
    for (int pass = 0; pass < SOFTENINGS; pass++) {
        for (Plot *plot = land->plots; plot < land->plots + box_cells(land->box); plot++) {
            plot->cap = plot->kind == PLOT_SEA ? 0 : plot->source - plot->bed;
        }
        for (int32_t cell = 0; cell < box_cells(land->box); cell++) {
            Plot *plot = &land->plots[cell];
            float share = 1 - rock_at(land, cell)->power - rock_at(land, cell)->caprock;
            if (plot->kind != PLOT_LAND || plot->area >= land->rates->stream_area || share <= 0 ||
                course_at(land, cell))
                continue;
            float excess = 0, lowest = plot->bed;
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                const Plot *other = plot_beside(land, cell, direction);
                if (other->kind == PLOT_FOREIGN) continue;
                excess += (plot->cap - other->cap) / (DIRECTIONS + 1);
                lowest = lesser(lowest, other->height);
            }
            /* Floors beside the water stay flat. */
            float room = plot->bed - plot_beside(land, cell, plot->toward)->height;
            plot->bed = greater(plot->bed + lesser(share * excess, greater(room, 0)), lowest);
        }
        for (Plot *plot = land->plots; plot < land->plots + box_cells(land->box); plot++) {
            if (plot->kind == PLOT_LAND) plot->height = plot->bed;
        }
    }
}

bool uncross_ways(Catchment *land) {
    bool *passed = calloc((size_t)box_cells(land->box), sizeof *passed);
    if (!passed) return false;
    for (int32_t index = 0; index < land->count; index++) {
        int32_t cell = land->order[index];
        Plot *plot = &land->plots[cell];
        for (int side = 1; side < DIRECTIONS && plot->toward % 2 && !course_at(land, cell);
             side += DIRECTIONS - 2) {
            int32_t flank = beside(land, cell, (plot->toward + side) % DIRECTIONS);
            int across = (plot->toward + 6 * side) % DIRECTIONS;
            if (!passed[flank] || land->plots[flank].toward != across) continue;
            plot->toward = (uint8_t)((plot->toward + 7 * side) % DIRECTIONS);
        }
        passed[cell] = true;
    }
    free(passed);
    return true;
}

void trace_stems(Catchment *land) {
    for (int32_t index = 0; index < land->count; index++) {
        int32_t cell = land->order[index];
        Plot *plot = &land->plots[cell];
        plot->from = NO_WAY;
        if (plot->toward == NO_WAY) continue;
        int32_t next = beside(land, cell, plot->toward);
        Plot *receiver = &land->plots[next];
        plot->dry = receiver->dry;
        if (receiver->from == NO_WAY ||
            plot_beside(land, next, receiver->from)->area < plot->area) {
            receiver->from = (uint8_t)opposite(plot->toward);
        }
    }
}
