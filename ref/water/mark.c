/* Each stroke near a point has a share in the ground there, and a weight in the level of the water.
   The largest share counts. The ground that it stands for lies below the weighted level wherever
   some stroke has water, and above it elsewhere, so water meets its bank at its own level. */
#include "ref/water/mark.h"

#include "ref/exact.h"

#include <math.h>
#include <stdlib.h>

typedef struct RefShape {
    double share, ground;
    float depth, cover;
} RefShape;

/* A stroke's values at its nearest point. */
typedef struct RefNearest {
    double distance;
    double level, radius, depth, bank, hold, reach;
} RefNearest;

typedef struct RefSums {
    double weight, level, rise;
    double share, dryness, depth, cover;
} RefSums;

static double mix(double from, double to, double share) {
    return from + share * (to - from);
}

static RefNearest nearest_on(const Stroke *stroke, rw_point point) {
    StrokeEnd a = stroke->from, b = stroke->to;
    rw_point run = {b.x - a.x, b.y - a.y}, from = {point.x - a.x, point.y - a.y};
    double t = (from.x * run.x + from.y * run.y) * (1 / (run.x * run.x + run.y * run.y + 1e-30));
    double level = mix(a.level, b.level, fmin(fmax(t, -1), 2));
    level = fmin(fmax(level, stroke->lowest), stroke->highest);
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    rw_point gap = {from.x - t * run.x, from.y - t * run.y};
    return (RefNearest){sqrt(gap.x * gap.x + gap.y * gap.y),
                        level,
                        mix(a.radius, b.radius, t),
                        mix(a.depth, b.depth, t),
                        mix(a.bank, b.bank, t),
                        mix(a.hold, b.hold, t),
                        mix(a.reach, b.reach, t)};
}

static bool lies_in(const Drawing *drawing, const Lake *lake, rw_point point) {
    int crossings = 0;
    rw_point a = shore_corner(drawing, lake, 0);
    for (int32_t i = 1; i <= lake->count; i++) {
        rw_point b = shore_corner(drawing, lake, i);
        if ((a.y <= point.y) != (b.y <= point.y)) {
            crossings += a.x + on_fine_grid((point.y - a.y) * (b.x - a.x) / (b.y - a.y)) <= point.x;
        }
        a = b;
    }
    return crossings % 2;
}

/* Within the outer shore of a lake, and on none of its islands. */
static bool is_afloat(const Drawing *drawing, int32_t lake, rw_point point) {
    const Lake *shores = drawing->clipping.network.lakes.items;
    bool afloat = shores[lake].island == 0 && lies_in(drawing, &shores[lake], point);
    while (afloat && ++lake < drawing->clipping.network.lakes.count && shores[lake].island > 0)
        afloat = !lies_in(drawing, &shores[lake], point);
    return afloat;
}

/* A river that is narrower than a sample is drawn one sample wide, and fainter. */
static double cover_of(RefNearest near, bool river, double pixel) {
    if (pixel == 0) return 0;
    if (!river) return near.depth > 0 ? 0.5 - near.distance / pixel : 0;
    double drawn = fmax(near.radius, pixel / 2);
    return fmin((drawn - near.distance) / pixel + 0.5, 1) * sqrt(near.radius / drawn);
}

static void add_up(RefNearest near, bool river, double tilt, RefSums *sums) {
    double waterline = river ? near.radius : 0, inland = fmax(near.distance - waterline, 0);
    double outer = fmin((near.reach - near.distance) / (near.reach - near.hold), 1);
    double share = outer * outer * (3 - 2 * outer);
    double wet = fmax(1 - inland / (near.hold - waterline), 0);
    double square = (near.distance / near.radius) * (near.distance / near.radius);
    double closeness = 1 / (square + (river ? RIVER_CORE : SHORE_CORE));
    double weight = (closeness * closeness) * (closeness * closeness) * share;
    sums->weight += weight;
    sums->level += weight * near.level;
    sums->rise += weight * (near.bank + tilt * inland);
    sums->share = fmax(sums->share, share);
    sums->dryness = fmin(sums->dryness, inland > 0 ? 1 - wet * wet : 0);
    if (river) sums->depth = fmax(sums->depth, near.depth * (1 - square));
}

static RefShape in_lake(const Drawing *drawing, const Lake *lake, double offshore, RefSums sums) {
    if (!drawing->finished || lake->depth == 0)
        return (RefShape){.share = 1, .ground = lake->level};
    double shallow = 1 - offshore / LAKE_SHELF;
    double bed = lake->level - fmax(lake->depth * (1 - shallow * shallow), sums.depth);
    if (drawing->pixel > 0) sums.cover = fmax(sums.cover, fmin(0.5 + offshore / drawing->pixel, 1));
    return (RefShape){1, bed, lake->level - (float)bed, (float)sums.cover};
}

static RefShape shape_at(const Drawing *drawing, rw_point point) {
    const Lake *lakes = drawing->clipping.network.lakes.items;
    int32_t lake = 0, lake_count = drawing->clipping.network.lakes.count;
    while (lake < lake_count && !is_afloat(drawing, lake, point)) lake++;
    RefSums sums = {.dryness = 1};
    double offshore = LAKE_SHELF;
    for (int32_t i = 0; i < drawing->strokes.count; i++) {
        const Stroke *stroke = (const Stroke *)drawing->strokes.items + i;
        RefNearest near = nearest_on(stroke, point);
        bool river = stroke->lake == NO_LAKE;
        if (stroke->lake == lake) {
            offshore = fmin(offshore, near.distance);
        } else if (near.distance < stroke->extent) {
            sums.cover = fmax(sums.cover, cover_of(near, river, drawing->pixel));
            if (near.distance < near.reach) add_up(near, river, drawing->tilt, &sums);
        }
    }
    if (lake < lake_count) return in_lake(drawing, &lakes[lake], offshore, sums);
    if (sums.weight == 0) return (RefShape){.cover = (float)sums.cover};
    double level = sums.level / sums.weight;
    double ground = level + sums.dryness * sums.rise / sums.weight;
    if (!drawing->finished) return (RefShape){sums.share, ground, (float)sums.depth, 0};
    ground -= sums.depth;
    float depth = sums.depth > 0 && ground < level ? (float)level - (float)ground : 0;
    return (RefShape){sums.share, sums.share * ground, depth, (float)sums.cover};
}

static float kept(double value) {
    return fabs(value) < 0x1p-40 ? 0 : (float)value;
}

static RefMark mark_of(const WaterRates *rates, const Drawing *drawing, rw_point point,
                       bool slopes) {
    RefShape here = shape_at(drawing, point);
    RefMark mark = {{.value = kept(here.share)},
                    {.value = kept(here.ground)},
                    kept(here.depth),
                    kept(here.cover)};
    if (!slopes || here.share == 0) return mark;
    RefShape east = shape_at(drawing, (rw_point){point.x + SLOPE_STEP, point.y});
    RefShape west = shape_at(drawing, (rw_point){point.x - SLOPE_STEP, point.y});
    RefShape south = shape_at(drawing, (rw_point){point.x, point.y + SLOPE_STEP});
    RefShape north = shape_at(drawing, (rw_point){point.x, point.y - SLOPE_STEP});
    double across = 2 * SLOPE_STEP * rates->axes[0].cell,
           down = 2 * SLOPE_STEP * rates->axes[1].cell;
    mark.share.dx = kept((east.share - west.share) / across);
    mark.share.dy = kept((south.share - north.share) / down);
    mark.ground.dx = kept((east.ground - west.ground) / across);
    mark.ground.dy = kept((south.ground - north.ground) / down);
    return mark;
}

RefDual ref_pressed(RefDual height, RefDual share, RefDual ground) {
    float rest = 1 - share.value;
    return (RefDual){ref_tidy(height.value * rest + ground.value),
                     ref_tidy(height.dx * rest + (ground.dx - share.dx * height.value)),
                     ref_tidy(height.dy * rest + (ground.dy - share.dy * height.value))};
}

static int by_cell(const void *first, const void *second) {
    const RefMarked *a = first, *b = second;
    if (a->y.cell != b->y.cell) return a->y.cell < b->y.cell ? -1 : 1;
    return a->x.cell < b->x.cell ? -1 : a->x.cell > b->x.cell;
}

bool ref_mark(const Settings *settings, Pen pen, RefMarked *points, size_t count, RefWatch watch) {
    WaterRates rates = water_rates(settings);
    qsort(points, count, sizeof *points, by_cell);
    bool going = true;
    for (size_t first = 0, end = 0; going && first < count; first = end) {
        Drawing drawing;
        CellBox cell = {{points[first].x.cell, points[first].y.cell}, {1, 1}};
        going = draw_water(settings, &rates, pen, cell, &drawing);
        for (; going && end < count && by_cell(&points[first], &points[end]) == 0; end++) {
            rw_point point = {points[end].x.fraction, points[end].y.fraction};
            points[end].mark = mark_of(&rates, &drawing, point, pen.level < 0);
            if (end % 1024 == 0) going = watch.go_on(watch.user);
        }
        drawing_free(&drawing);
    }
    return going;
}
