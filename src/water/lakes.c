#include "water/lakes.h"

#include <math.h>
#include <stdlib.h>

typedef struct LakeCell {
    int32_t cell;
    int32_t x, y; /* from the mouth */
    float cost;
} LakeCell;

/* The first `taken` cells are the lake so far, and the rest drain into it. */
typedef struct Growth {
    Pile cells;
    int32_t taken;
    float level;
    bool closed;
} Growth;

/* Beside lower ground a lake would leak, and beside another lake it would have two levels. */
static bool can_hold(const Catchment *land, const Growth *growth, LakeCell candidate) {
    if (course_at(land, candidate.cell)) return false;
    if (land->wraps && (2 * abs(candidate.x) + 4 > land->box.count[0] ||
                        2 * abs(candidate.y) + 4 > land->box.count[1])) {
        return false;
    }
    const Plot *plot = &land->plots[candidate.cell];
    if (plot->kind != PLOT_LAND || rock_at(land, candidate.cell)->power == 0) return false;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Plot *other = plot_beside(land, candidate.cell, direction);
        if (other->kind == PLOT_FOREIGN || other->kind == PLOT_SEA) return false;
        if (other->bed < growth->level && growth->taken > 0) return false;
        if (other->kind == PLOT_LAKE && other->cap != growth->level) return false;
    }
    return true;
}

static bool add_donors(const Catchment *land, Growth *growth, LakeCell of) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        LakeCell donor = {beside(land, of.cell, direction), of.x + step_east[direction],
                          of.y + step_south[direction], 0};
        const Plot *plot = &land->plots[donor.cell];
        if (plot->kind == PLOT_FOREIGN || plot->toward != opposite(direction)) continue;
        donor.cost = (plot->bed - growth->level) / land->rates->gentle +
                     REMOTENESS * sqrtf((float)(donor.x * donor.x + donor.y * donor.y));
        if (!growth->closed && donor.cost > DROWNING) continue;
        LakeCell *added = pile_add(&growth->cells, 1, sizeof donor);
        if (!added) return false;
        *added = donor;
    }
    return true;
}

/* While lakes are placed, a drowned plot's `cap` tells which one it belongs to. */
static bool grow(Catchment *land, Growth *growth, int32_t wanted) {
    while (growth->taken < wanted && growth->taken < growth->cells.count) {
        LakeCell *cells = growth->cells.items, *best = cells + growth->taken;
        for (LakeCell *other = best; other < cells + growth->cells.count; other++) {
            if (other->cost < best->cost || (other->cost == best->cost && other->cell < best->cell))
                best = other;
        }
        LakeCell chosen = *best;
        Plot *plot = &land->plots[chosen.cell];
        if (plot->kind != PLOT_SINK && !can_hold(land, growth, chosen)) {
            *best = cells[--growth->cells.count];
            continue;
        }
        *best = cells[growth->taken];
        cells[growth->taken++] = chosen;
        if (plot->kind != PLOT_SINK) plot->kind = PLOT_LAKE;
        plot->cap = growth->level;
        if (!add_donors(land, growth, chosen)) return false;
    }
    return true;
}

/* The cells that a lake should cover if it began here, or 0. Small ones are the most common. */
static float wanted_cells(const Catchment *land, const Plot *plot) {
    if (plot->kind == PLOT_SINK) return fmaxf(SINK_SHARE * plot->area, SMALLEST_LAKE);
    if (plot->kind != PLOT_LAND || plot->dry || plot->area < land->rates->stream_area) return 0;
    if (drawn(plot->hash, DRAW_LAKE) + 1 >= 2 * land->rates->lake_chance) return 0;
    float size = drawn(plot->hash, DRAW_LAKE_SIZE) + 1;
    return fminf(land->rates->unit_area * (6 + 12 * size * size * size), LAKE_SHARE * plot->area);
}

static bool try_lake(Catchment *land, int32_t cell, Growth *growth, Pile *mouths) {
    const Plot *plot = &land->plots[cell];
    float wanted = fminf(wanted_cells(land, plot), LARGEST_LAKE);
    if (wanted < SMALLEST_LAKE) return true;
    const Plot *outflow = plot_beside(land, cell, plot->toward);
    growth->closed = plot->kind == PLOT_SINK;
    if (!growth->closed && outflow->kind != PLOT_LAND) return true;
    growth->level = outflow->bed;
    growth->taken = growth->cells.count = 0;
    LakeCell *first = pile_add(&growth->cells, 1, sizeof *first);
    if (!first) return false;
    *first = (LakeCell){.cell = cell};
    if (!grow(land, growth, (int32_t)wanted)) return false;
    if (growth->closed || growth->taken >= SMALLEST_LAKE) {
        int32_t *mouth = pile_add(mouths, 1, sizeof *mouth);
        if (mouth) *mouth = cell;
        return mouth;
    }
    for (int32_t index = 0; index < growth->taken; index++) {
        land->plots[((LakeCell *)growth->cells.items)[index].cell].kind = PLOT_LAND;
    }
    return true;
}

bool place_lakes(Catchment *land, Pile *mouths) {
    Growth growth = {0};
    bool room = true;
    for (int32_t index = 0; room && index < land->count; index++) {
        room = try_lake(land, land->order[index], &growth, mouths);
    }
    free(growth.cells.items);
    return room;
}
