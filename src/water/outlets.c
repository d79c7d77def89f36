#include "water/outlets.h"

#include <stdlib.h>

enum {
    NECK = 2,           /* cells from its border; no river is forced through a narrower part */
    SMALLEST_SEA = 24,  /* cells; in an endless world a smaller hollow silts up */
    SMALLEST_PIECE = 64 /* cells; a smaller scrap of a province sheds its water on its neighbor */
};

#define BORDER_WALL 16.0f /* high, in typical slopes */

typedef bool (*PlotTest)(const Catchment *land, const Plot *plot);

static bool is_own(const Catchment *land, const Plot *plot) {
    (void)land;
    return plot->kind != PLOT_FOREIGN;
}

static bool is_inland(const Catchment *land, const Plot *plot) {
    int32_t cell = (int32_t)(plot - land->plots);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        for (int32_t step = 0, other = cell; step <= NECK; step++) {
            if (land->plots[other].kind == PLOT_FOREIGN) return false;
            other = beside(land, other, direction);
        }
    }
    return true;
}

static bool is_sunken(const Catchment *land, const Plot *plot) {
    return plot->kind != PLOT_FOREIGN && plot->source < land->rates->sea;
}

/* Lists in `order` the cells that pass the test and are connected to `start`, and counts them. */
static int32_t spread(Catchment *land, int32_t start, PlotTest test, bool *seen) {
    if (seen[start] || !test(land, &land->plots[start])) return 0;
    int32_t count = 1;
    land->order[0] = start;
    seen[start] = true;
    for (int32_t index = 0; index < count; index++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int32_t other = beside(land, land->order[index], direction);
            if (seen[other] || !test(land, &land->plots[other])) continue;
            seen[other] = true;
            land->order[count++] = other;
        }
    }
    return count;
}

static bool goes_on_abroad(const Catchment *land, int32_t count) {
    for (int32_t index = 0; index < count * DIRECTIONS; index++) {
        const Plot *other = plot_beside(land, land->order[index / DIRECTIONS], index % DIRECTIONS);
        if (other->kind == PLOT_FOREIGN && other->source < land->rates->sea) return true;
    }
    return false;
}

static void mark_sea(Catchment *land, int32_t count) {
    bool sea = land->rates->province == 0 || count >= SMALLEST_SEA || goes_on_abroad(land, count);
    for (int32_t index = 0; index < count; index++) {
        Plot *plot = &land->plots[land->order[index]];
        if (sea) plot->kind = PLOT_SEA;
        plot->height = land->rates->sea;
    }
}

static bool is_hollow(const Catchment *land, int32_t cell) {
    bool hollow = true;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        hollow &= plot_beside(land, cell, direction)->source > land->plots[cell].source;
    }
    return hollow;
}

/* A small piece that is no basin is left to the rest of its province, unless it is `whole`. */
static void mark_sink(Catchment *land, int32_t count, bool whole) {
    int32_t lowest = land->order[0];
    for (int32_t index = 0; index < count; index++) {
        const Plot *plot = &land->plots[land->order[index]];
        if (plot->kind != PLOT_LAND) return;
        if (plot->source < land->plots[lowest].source) lowest = land->order[index];
    }
    Plot *outlet = &land->plots[lowest];
    if (count >= SMALLEST_PIECE || land->wraps || (!whole && is_hollow(land, lowest))) {
        outlet->kind = PLOT_SINK;
    } else if (whole) {
        outlet->kind = PLOT_EDGE;
        outlet->dry = true;
    }
}

/* The first rounds of routing then choose passes inside. A gorge on the border would have a cliff
   for its far side, which the next province knows nothing of. */
static void raise_border(Catchment *land, const bool *inland) {
    for (int32_t cell = 0; cell < box_cells(land->box); cell++) {
        if (land->plots[cell].kind == PLOT_LAND && !inland[cell])
            land->plots[cell].height += BORDER_WALL * land->rates->gentle;
    }
}

static void mark_offshore(Catchment *land) {
    for (int32_t cell = 0; cell < box_cells(land->box); cell++) {
        bool offshore = land->plots[cell].kind == PLOT_SEA;
        for (int direction = 0; offshore && direction < DIRECTIONS; direction++) {
            uint8_t kind = plot_beside(land, cell, direction)->kind;
            offshore = kind == PLOT_SEA || kind == PLOT_FOREIGN;
        }
        land->plots[cell].offshore = offshore;
    }
}

bool find_outlets(Catchment *land) {
    int32_t cells = box_cells(land->box);
    bool *sunken = calloc(3 * (size_t)cells, sizeof *sunken);
    if (!sunken) return false;
    bool *inland = sunken + cells, *own = inland + cells;
    for (int32_t cell = 0; cell < cells; cell++) {
        int32_t count = spread(land, cell, is_sunken, sunken);
        if (count > 0) mark_sea(land, count);
    }
    for (int32_t cell = 0; land->rates->province > 0 && cell < cells; cell++) {
        int32_t count = spread(land, cell, is_inland, inland);
        if (count > 0) mark_sink(land, count, false);
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        int32_t count = spread(land, cell, is_own, own);
        if (count > 0) mark_sink(land, count, true);
    }
    if (land->rates->province > 0) raise_border(land, inland);
    mark_offshore(land);
    free(sunken);
    return true;
}
