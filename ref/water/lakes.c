/* From the outlets up, some cells of the streams become the mouths of lakes. A lake then takes the
   cheapest cell that drains into it, one after another, until it is as large as it wants to be.
   Meanwhile the `cap` of a drowned plot holds the level of its lake. */
#include "ref/water/solve.h"

#include "water/lakes.h"

#include <stdlib.h>

typedef struct RefDrowned {
    int32_t cell, east, south; /* the last two from the mouth */
} RefDrowned;

typedef struct RefBasin {
    RefDrowned cells[LARGEST_LAKE];
    int32_t count;
    float level;
    bool has_outflow;
} RefBasin;

static int32_t wanted_size(const Catchment *land, int32_t cell) {
    const WaterRates *rates = land->rates;
    Plot plot = land->plots[cell];
    float size = fmaxf(plot.area * SINK_SHARE, SMALLEST_LAKE);
    if (plot.kind != PLOT_SINK) {
        bool on_stream = plot.kind == PLOT_LAND && !plot.dry && plot.area >= rates->stream_area &&
                         plot_beside(land, cell, plot.toward)->kind == PLOT_LAND;
        if (!on_stream || !(drawn(plot.hash, DRAW_LAKE) + 1 < 2 * rates->lake_chance)) return 0;
        float chance = drawn(plot.hash, DRAW_LAKE_SIZE) + 1;
        size =
            fminf((6 + 12 * chance * chance * chance) * rates->unit_area, plot.area * LAKE_SHARE);
    }
    return (int32_t)fminf(size, LARGEST_LAKE);
}

/* Only the mouth may have lower ground beside it. A lake never meets itself around a period. */
static bool may_drown(const Catchment *land, const RefBasin *basin, RefDrowned place) {
    bool may = land->plots[place.cell].kind == PLOT_LAND && rock_at(land, place.cell)->power != 0 &&
               !course_at(land, place.cell);
    if (land->wraps) {
        may &= abs(place.east) + 2 <= land->box.count[0] / 2;
        may &= abs(place.south) + 2 <= land->box.count[1] / 2;
    }
    for (int k = 0; may && k < DIRECTIONS; k++) {
        Plot other = *plot_beside(land, place.cell, k);
        may = other.kind != PLOT_FOREIGN && other.kind != PLOT_SEA &&
              (other.kind != PLOT_LAKE || other.cap == basin->level) &&
              (basin->count == 0 || other.bed >= basin->level);
    }
    return may;
}

/* The first cell of equals; NO_CELL if there is none. */
static RefDrowned cheapest_donor(const Catchment *land, const RefBasin *basin) {
    RefDrowned best = {.cell = NO_CELL};
    float least = basin->has_outflow ? DROWNING : INFINITY;
    for (int32_t i = 0; i < basin->count * DIRECTIONS; i++) {
        RefDrowned of = basin->cells[i / DIRECTIONS];
        int k = i % DIRECTIONS;
        RefDrowned next = {beside(land, of.cell, k), of.east + step_east[k],
                           of.south + step_south[k]};
        const Plot *plot = &land->plots[next.cell];
        if (plot->kind != PLOT_LAND || plot->toward != opposite(k)) continue;
        float away = sqrtf((float)(next.east * next.east + next.south * next.south));
        float cost = (plot->bed - basin->level) / land->rates->gentle + away * REMOTENESS;
        bool first = best.cell == NO_CELL || next.cell < best.cell;
        if (!(cost < least || (cost == least && first)) || !may_drown(land, basin, next)) continue;
        least = cost;
        best = next;
    }
    return best;
}

/* Returns whether a lake begins at the cell. */
static bool fill_basin(Catchment *land, int32_t mouth, RefBasin *basin) {
    int32_t wanted = wanted_size(land, mouth);
    if (wanted < SMALLEST_LAKE) return false;
    basin->count = 0;
    basin->level = plot_beside(land, mouth, land->plots[mouth].toward)->bed;
    basin->has_outflow = land->plots[mouth].kind != PLOT_SINK;
    RefDrowned next = {.cell = mouth};
    if (basin->has_outflow && !may_drown(land, basin, next)) return false;
    for (; next.cell != NO_CELL && basin->count < wanted; next = cheapest_donor(land, basin)) {
        Plot *plot = &land->plots[next.cell];
        if (plot->kind == PLOT_LAND) plot->kind = PLOT_LAKE;
        plot->cap = basin->level;
        basin->cells[basin->count++] = next;
    }
    if (!basin->has_outflow || basin->count >= SMALLEST_LAKE) return true;
    while (basin->count > 0) land->plots[basin->cells[--basin->count].cell].kind = PLOT_LAND;
    return false;
}

bool ref_drown(Catchment *land, Pile *mouths) {
    RefBasin basin;
    for (int32_t k = 0; k < land->count; k++) {
        if (!fill_basin(land, land->order[k], &basin)) continue;
        int32_t *mouth = pile_add(mouths, 1, sizeof *mouth);
        if (!mouth) return false;
        *mouth = land->order[k];
    }
    return true;
}
