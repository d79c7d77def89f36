#include "water/mark.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_PER_BIN = 2, POINTS_PER_BIN = 16, MOST_BINS_PER_CELL = 32 };

static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double greater(double a, double b) {
    return a > b ? a : b;
}

static int32_t bin_at(const Marker *marker, int axis, double place) {
    return (int32_t)lesser(greater(place * marker->bins_per_cell[axis], 0), marker->bins[axis] - 1);
}

/* The first that reaches `west`, or else the last. */
static int32_t first_tally(const TallyRow *row, double west) {
    int32_t first = 0;
    for (int32_t left = row->count; left > 1; left -= left / 2) {
        first += row->tallies[first + left / 2 - 1].x[TALLY_LANES - 1] < west ? left / 2 : 0;
    }
    return first;
}

/* Counts the stroke in each bin that it can touch, or else enters it there, from the back. */
static void bin_stroke(Marker *marker, int32_t index) {
    const Stroke *stroke = (const Stroke *)marker->drawing->strokes.items + index;
    double least = lesser(stroke->from.x, stroke->to.x) - stroke->extent;
    int32_t west = bin_at(marker, 0, least);
    int32_t east = bin_at(marker, 0, greater(stroke->from.x, stroke->to.x) + stroke->extent);
    int32_t north = bin_at(marker, 1, lesser(stroke->from.y, stroke->to.y) - stroke->extent);
    int32_t south = bin_at(marker, 1, greater(stroke->from.y, stroke->to.y) + stroke->extent);
    TallyEntry entry = {index, marker->entries ? first_tally(&marker->row, least) : 0};
    for (int32_t row = north; row <= south; row++) {
        int32_t *starts = marker->starts + (size_t)row * (size_t)marker->bins[0];
        for (int32_t column = west; column <= east; column++) {
            if (marker->entries) {
                marker->entries[--starts[column]] = entry;
            } else {
                starts[column]++;
            }
        }
    }
}

/* Whole rows take bands, and single points squares. */
static void size_bins(Marker *marker, bool scattered, int32_t rows) {
    CellBox box = marker->drawing->box;
    double fineness = scattered ? sqrt((double)rows / POINTS_PER_BIN / box_cells(box))
                                : (double)rows / ROWS_PER_BIN / box.count[1];
    marker->bins_per_cell[1] = lesser(ceil(fineness), MOST_BINS_PER_CELL);
    marker->bins_per_cell[0] = scattered ? marker->bins_per_cell[1] : 0;
    for (int axis = 0; axis < 2; axis++)
        marker->bins[axis] = (int32_t)greater(box.count[axis] * marker->bins_per_cell[axis], 1);
}

bool marker_init(Marker *marker, const Drawing *drawing, const double *x, int32_t count,
                 int32_t rows) {
    *marker = (Marker){drawing, .row.count = (count + TALLY_LANES - 1) / TALLY_LANES};
    size_bins(marker, !x, rows);
    TallyRow *row = &marker->row;
    int32_t bins = marker->bins[0] * marker->bins[1], strokes = drawing->strokes.count;
    marker->starts = calloc((size_t)bins + 1, sizeof *marker->starts);
    marker->crossings = malloc(((size_t)drawing->clipping.network.shores.count + 1) * sizeof *x);
    row->tallies = malloc((size_t)row->count * sizeof *row->tallies);
    row->begun = malloc((size_t)row->count * sizeof *row->begun);
    if (!marker->starts || !marker->crossings || !row->tallies || !row->begun) return false;
    for (int32_t i = 0; x && i < row->count * TALLY_LANES; i++)
        row->tallies[i / TALLY_LANES].x[i % TALLY_LANES] = x[i < count ? i : count - 1];
    for (int32_t index = 0; index < strokes; index++) bin_stroke(marker, index);
    for (int32_t bin = 0; bin < bins; bin++) marker->starts[bin + 1] += marker->starts[bin];
    marker->entries = malloc(((size_t)marker->starts[bins] + 1) * sizeof *marker->entries);
    for (int32_t index = strokes - 1; marker->entries && index >= 0; index--)
        bin_stroke(marker, index);
    return marker->entries;
}

void marker_free(Marker *marker) {
    free(marker->starts);
    free(marker->entries);
    free(marker->crossings);
    free(marker->row.tallies);
    free(marker->row.begun);
}

void marker_move(Marker *marker, double x) {
    for (int lane = 0; lane < TALLY_LANES; lane++) marker->row.tallies->x[lane] = x;
}

/* Lists where a shore crosses the row, and counts those places. */
static int32_t cross_shore(const Marker *marker, const Lake *lake, double *crossings) {
    const Drawing *drawing = marker->drawing;
    double y = marker->row.y, own = y - (double)(lake->cell[1] - drawing->box.first[1]);
    if (own < lake->least.y - 1e-6 || own > lake->most.y + 1e-6) return 0;
    const Offset *shore = (const Offset *)drawing->clipping.network.shores.items + lake->first;
    bool north = on_fine_grid(shore[0].y) <= own;
    int32_t count = 0;
    for (int32_t index = 1; index <= lake->count; index++) {
        if (north == (on_fine_grid(shore[index < lake->count ? index : 0].y) <= own)) continue;
        north = !north;
        rw_point a = shore_corner(drawing, lake, index - 1), b = shore_corner(drawing, lake, index);
        crossings[count++] = a.x + on_fine_grid((y - a.y) * (b.x - a.x) / (b.y - a.y));
    }
    return count;
}

/* A point lies in the first lake whose shores are crossed an odd number of times to the west. */
static void fill_lake(const Marker *marker, int32_t number) {
    const TallyRow *row = &marker->row;
    const Pile *shores = &marker->drawing->clipping.network.lakes;
    const Lake *lake = (const Lake *)shores->items + number;
    int32_t count = lake->island ? 0 : cross_shore(marker, lake, marker->crossings);
    for (int32_t k = 1; count > 0 && number + k < shores->count && lake[k].island; k++)
        count += cross_shore(marker, &lake[k], marker->crossings + count);
    if (count == 0) return;
    double west = INFINITY, east = -INFINITY;
    for (int32_t i = 0; i < count; i++) {
        west = lesser(west, marker->crossings[i] - row->nudge);
        east = greater(east, marker->crossings[i] - row->nudge);
    }
    for (int32_t index = first_tally(row, west);
         index < row->count && row->tallies[index].x[0] < east; index++) {
        MarkTally *tally = &row->tallies[index];
        begin_tally(row, index);
        for (int lane = 0; lane < TALLY_LANES; lane++) {
            bool inside = false;
            for (int32_t i = 0; i < count; i++)
                inside ^= marker->crossings[i] <= tally->x[lane] + row->nudge;
            if (inside && tally->lake[lane] == NO_LAKE) tally->lake[lane] = number;
        }
    }
}

void mark_row(Marker *marker, double y, rw_point nudge) {
    TallyRow *row = &marker->row;
    int32_t bin = bin_at(marker, 1, y) * marker->bins[0] + bin_at(marker, 0, row->tallies->x[0]);
    row->y = y + nudge.y;
    row->nudge = nudge.x;
    memset(row->begun, 0, (size_t)row->count * sizeof *row->begun);
    for (int32_t lake = 0; lake < marker->drawing->clipping.network.lakes.count; lake++)
        fill_lake(marker, lake);
    tally_strokes(marker->drawing, marker->entries + marker->starts[bin],
                  marker->starts[bin + 1] - marker->starts[bin], row);
}

int32_t next_marked(const Marker *marker, int32_t point) {
    int32_t index = point / TALLY_LANES;
    if (index >= marker->row.count || marker->row.begun[index]) return point;
    while (index < marker->row.count && !marker->row.begun[index]) index++;
    return index * TALLY_LANES;
}

static WaterMark wet_mark(double share, double level, double bed, double cover) {
    return (WaterMark){share, bed, bed < level ? (float)level - (float)bed : 0, (float)cover};
}

static WaterMark lake_mark(const Drawing *drawing, const MarkTally *tally, int lane) {
    const Lake *lake =
        (const Lake *)drawing->clipping.network.lakes.items + (int32_t)tally->lake[lane];
    if (!drawing->finished || lake->depth == 0) return (WaterMark){1, lake->level, 0, 0};
    double shore = lesser(sqrt(tally->shore[lane]), LAKE_SHELF), way = 1 - shore / LAKE_SHELF;
    double depth = greater(tally->depth[lane], lake->depth * (1 - way * way));
    double cover = drawing->pixel > 0 ? lesser(0.5 + shore / drawing->pixel, 1) : 0;
    return wet_mark(1, lake->level, lake->level - depth, greater(cover, tally->cover[lane]));
}

WaterMark mark_of_point(const Marker *marker, int32_t point) {
    if (!marker->row.begun[point / TALLY_LANES]) return (WaterMark){0};
    const MarkTally *tally = &marker->row.tallies[point / TALLY_LANES];
    int lane = point % TALLY_LANES;
    if (tally->lake[lane] != NO_LAKE) return lake_mark(marker->drawing, tally, lane);
    double weight = tally->weight[lane], depth = tally->depth[lane], cover = tally->cover[lane];
    if (weight == 0) return (WaterMark){.cover = (float)cover};
    double level = tally->level[lane] / weight;
    double ground = level + tally->dryness[lane] * tally->rise[lane] / weight;
    if (marker->drawing->finished && depth > 0)
        return wet_mark(tally->share[lane], level, ground - depth, cover);
    return (WaterMark){tally->share[lane], ground, (float)depth, (float)cover};
}
