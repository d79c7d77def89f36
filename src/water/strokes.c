#include "water/strokes.h"

#include "base/integers.h"
#include "water/course.h"

#include <math.h>
#include <stdlib.h>

/* From these levels on, a valley's floor follows the meanders, and then with all their pieces. */
enum { FIRST_WINDING_LEVEL = 2, FIRST_SMOOTH_LEVEL = 6 };

/* Down to this level, ground is held up to a river for so many cells more, or gullies would cut
   beside it and leave it on a bench. */
enum { LAST_APRON_LEVEL = 4 };
#define APRON 0.25f

#define FARTHEST_REACH 2.0f /* cells; LINK_REACH allows for it */
#define FLOOR_TILT 0.006    /* toward the water, in typical slopes */

/* Cells of flow on the floor beside a river: enough to keep its sediment wet. With all of the
   river's flow, a stream would break away and cut a second bed. */
#define WET_FLOOR_FLOW 40.0f

/* In heights of a coast's cliffs: the width of the sides of a valley through them, and the level
   above which a river is past them. */
#define SPARED_SIDE 6
#define SPARED_HEIGHT (2 * CLIFF_FADE)
enum { SPARED_PIECES = 3 };

typedef struct Drafter {
    const Settings *settings;
    const WaterRates *rates;
    Pen pen;
    float cell; /* of the pen's level, in coarsest cells */
    Drawing *drawing;
} Drafter;

double on_fine_grid(double cells) {
    return (double)(int64_t)(cells * 0x1p30) * 0x1p-30;
}

CoarsePlace coarse_place(ErosionAxis coarsest, double meters) {
    double place = meters / coarsest.cell;
    return (CoarsePlace){(int64_t)floor(place), on_fine_grid(place - floor(place))};
}

CoarsePlace level_place(int32_t level, int64_t cell) {
    int64_t parts = (int64_t)1 << level, part = modulo(cell, parts);
    return (CoarsePlace){(cell - part) / parts, (double)part / (double)parts};
}

static bool touches(CellBox box, rw_point a, rw_point b, double extent) {
    return (a.x > -extent || b.x > -extent) && (a.y > -extent || b.y > -extent) &&
           (a.x < box.count[0] + extent || b.x < box.count[0] + extent) &&
           (a.y < box.count[1] + extent || b.y < box.count[1] + extent);
}

static bool add_stroke(Drawing *drawing, StrokeEnd from, StrokeEnd to, int32_t lake) {
    double extent = from.reach > to.reach ? from.reach : to.reach;
    if (lake != NO_LAKE && drawing->finished && extent < LAKE_SHELF) extent = LAKE_SHELF;
    double seen = (from.radius > to.radius ? from.radius : to.radius) + drawing->pixel;
    extent = (extent > seen ? extent : seen) + 4 * SLOPE_STEP;
    if (!touches(drawing->box, (rw_point){from.x, from.y}, (rw_point){to.x, to.y}, extent)) {
        return true;
    }
    Stroke *stroke = pile_add(&drawing->strokes, 1, sizeof *stroke);
    if (stroke) *stroke = (Stroke){from, to, lake, extent, to.level, from.level};
    return stroke;
}

/* The cells within half a cell of a line form an unbroken chain. */
static StrokeEnd valley_floor(const Drafter *drafter, Gauge gauge, bool wet) {
    float radius = 0.6f * drafter->cell, flow = gauge.area / (drafter->cell * drafter->cell);
    float apron = drafter->pen.level <= LAST_APRON_LEVEL ? APRON : 0;
    return (StrokeEnd){.level = gauge.level + gauge.bank,
                       .radius = radius,
                       .depth = wet ? WET_FLOOR_FLOW : flow,
                       .hold = radius + gauge.plain,
                       .reach = 3 * radius + 2 * gauge.plain + apron};
}

static StrokeEnd river_bed(const Drafter *drafter, Gauge gauge) {
    float radius = gauge.width / 2;
    return (StrokeEnd){.level = gauge.level,
                       .radius = radius,
                       .depth = river_depth(gauge.width * (float)drafter->rates->cell),
                       .bank = gauge.bank,
                       .hold = 1.5f * radius,
                       .reach = 3.5f * radius + 0.03f};
}

static StrokeEnd spared_valley(const Drafter *drafter, float half_width) {
    float side = (float)(SPARED_SIDE * coast_relief(drafter->settings) / drafter->rates->cell);
    return (StrokeEnd){.radius = half_width / 2,
                       .hold = half_width,
                       .reach = fminf(half_width + fmaxf(side, half_width / 4), FARTHEST_REACH)};
}

static bool is_above_coast(const Settings *settings, float level) {
    return finished_level(settings, level) >
           settings->world.sea_level + SPARED_HEIGHT * coast_relief(settings);
}

static StrokeEnd fitted(const Settings *settings, StrokeEnd end) {
    float gain = finished_gain(settings);
    end.level = finished_level(settings, end.level);
    end.depth *= gain;
    end.bank *= gain;
    return end;
}

/* Whether a land with glaciers may lie on that cell of the drawing. */
static bool may_have_ice(const Drafter *drafter, int32_t x, int32_t y) {
    const Settings *settings = drafter->settings;
    if (!settings->erosion.has_ice || has_glaciers(&settings->erosion))
        return settings->erosion.has_ice;
    Box cell;
    for (int axis = 0; axis < 2; axis++) {
        ErosionAxis lattice = drafter->rates->axes[axis];
        int64_t index = drafter->drawing->box.first[axis] + (axis == 0 ? x : y);
        if (lattice.period > 0) index = modulo(index, lattice.period);
        cell.low[axis] = cell.high[axis] = (double)index * lattice.cell;
    }
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        if (step->sets_erosion && has_glaciers(&step->erosion) && boxes_meet(step->effect, cell))
            return true;
    }
    return false;
}

static StrokeEnd stream_end(const Drafter *drafter, Gauge gauge, bool wet) {
    if (drafter->pen.level == SPARED_VALLEYS)
        return spared_valley(drafter, gauge.width + fmaxf(gauge.swing, gauge.plain / 2));
    if (drafter->drawing->finished) return fitted(drafter->settings, river_bed(drafter, gauge));
    return valley_floor(drafter, gauge, wet);
}

static bool draw_link(const Drafter *drafter, const Link *link, int32_t x, int32_t y) {
    bool finished = drafter->drawing->finished;
    bool spared = drafter->pen.level == SPARED_VALLEYS;
    if (!link->wet && (finished || spared)) return true;
    if (spared && is_above_coast(drafter->settings, link->to.level)) return true;
    /* Glaciers grow with the flow at their level. */
    bool icy = drafter->pen.level <= ICE_LEVEL && may_have_ice(drafter, x, y);
    bool winding = finished || drafter->pen.level >= FIRST_WINDING_LEVEL;
    int32_t pieces = spared ? SPARED_PIECES : link_pieces(link, winding);
    if (winding && !finished && drafter->pen.level < FIRST_SMOOTH_LEVEL) pieces /= 2;
    StrokeEnd before = {0};
    float highest = 0;
    Pile *strokes = &drafter->drawing->strokes;
    int32_t first = strokes->count;
    for (int32_t index = 0; index <= pieces; index++) {
        Gauge gauge = link_gauge(link, (float)index / (float)pieces, winding);
        StrokeEnd end = stream_end(drafter, gauge, link->wet && !icy);
        if (end.bank < 0) {
            /* Under the sea the whole bed sinks, or its edges would stand at the surface. */
            end.level += end.bank;
            end.bank = 0;
        }
        if (end.reach > FARTHEST_REACH) end.reach = FARTHEST_REACH;
        end.x = x + on_fine_grid(gauge.place.x);
        end.y = y + on_fine_grid(gauge.place.y);
        if (index > 0 && !add_stroke(drafter->drawing, before, end, NO_LAKE)) return false;
        if (index == 0) highest = end.level;
        before = end;
    }
    for (int32_t index = first; index < strokes->count; index++) {
        Stroke *stroke = (Stroke *)strokes->items + index;
        stroke->lowest = fminf(stroke->lowest, before.level);
        stroke->highest = fmaxf(stroke->highest, highest);
    }
    return true;
}

rw_point shore_corner(const Drawing *drawing, const Lake *lake, int32_t index) {
    const Offset *shore = (const Offset *)drawing->clipping.network.shores.items + lake->first;
    Offset point = shore[index < lake->count ? index : 0];
    return (rw_point){(double)(lake->cell[0] - drawing->box.first[0]) + on_fine_grid(point.x),
                      (double)(lake->cell[1] - drawing->box.first[1]) + on_fine_grid(point.y)};
}

/* This also brings the clipping's own copy of the lake to its finished level. */
static bool draw_shore(const Drafter *drafter, Lake *lake, int32_t number) {
    float bank = 0.003f * drafter->rates->gentle, cell = drafter->cell;
    StrokeEnd from = {.level = lake->level,
                      .radius = 0.02f,
                      .depth = lake->depth,
                      .bank = bank,
                      .hold = 0.02f,
                      .reach = 0.12f};
    if (drafter->pen.level == SPARED_VALLEYS) {
        bool above = is_above_coast(drafter->settings, lake->level);
        lake->level = 0;
        if (above) return true;
        from = spared_valley(drafter, from.hold);
    } else if (!drafter->drawing->finished) {
        from.radius = from.hold = cell / 4;
        from.reach = 1.5f * cell + 0.1f;
        from.depth = 0;
    } else {
        from = fitted(drafter->settings, from);
        lake->level = from.level;
        lake->depth = from.depth;
    }
    StrokeEnd to = from;
    for (int32_t index = 0; index <= lake->count; index++, from = to) {
        rw_point point = shore_corner(drafter->drawing, lake, index);
        to.x = point.x;
        to.y = point.y;
        if (index > 0 && !add_stroke(drafter->drawing, from, to, number)) return false;
    }
    return true;
}

bool draw_water(const Settings *settings, const WaterRates *rates, Pen pen, CellBox box,
                Drawing *drawing) {
    *drawing = (Drawing){.box = box,
                         .tilt = FLOOR_TILT * rates->gentle *
                                 (pen.level == FINISHED_GROUND ? finished_gain(settings) : 1),
                         .pixel = fmin(pen.spacing / rates->cell, 1),
                         .finished = pen.level == FINISHED_GROUND};
    if (pen.level == SPARED_VALLEYS) drawing->tilt = 0;
    Drafter drafter = {settings, rates, pen, ldexpf(1, -pen.level), drawing};
    CellBox wide = box_widened(box, LINK_REACH);
    if (!read_clipping(settings, rates, wide, true, &drawing->clipping)) return false;
    const Network *network = &drawing->clipping.network;
    for (int32_t cell = 0; cell < box_cells(wide); cell++) {
        int32_t link = drawing->clipping.cells[cell].link;
        if (link != NO_LINK &&
            !draw_link(&drafter, (const Link *)network->links.items + link,
                       cell % wide.count[0] - LINK_REACH, cell / wide.count[0] - LINK_REACH)) {
            return false;
        }
    }
    for (int32_t lake = 0; lake < network->lakes.count; lake++) {
        Lake *shore = (Lake *)network->lakes.items + lake;
        if (!draw_shore(&drafter, shore, lake - shore->island)) return false;
    }
    return true;
}

void drawing_free(Drawing *drawing) {
    clipping_free(&drawing->clipping);
    free(drawing->strokes.items);
}
