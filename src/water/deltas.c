/* A delta grows from the river's mouth along the cheapest ways over the sea floor (Dijkstra, 1959).
   Those form a tree, and some of its branches to the new shore become the channels. */
#include "water/deltas.h"

#include "water/route.h"

#include <stdlib.h>

enum {
    SMALLEST_DELTA = 7, /* cells */
    LARGEST_DELTA = 200,
    MOST_MOUTHS = 6,
    MOUTH_GAP_SQUARED = 4, /* cells from a new mouth to all channels so far */
    OPEN_SEA = 4,          /* neighbors of sea, of a cell that a channel may end in */
    FEWEST_STREAMS = 16,   /* that its river drains the area of, so that each branch is one */
    NO_SILT = -1
};

/* In typical slopes: the deepest sea that is filled, and how far the land lies above its rivers. */
#define DEEPEST_DELTA 0.4f
#define DELTA_RISE 0.012f

#define LOBES 0.7f /* how much the cost of a cell varies by chance */

typedef struct Silt {
    int32_t cell;
    int32_t x, y;   /* from the apex */
    int32_t parent; /* an index, or NO_SILT at the apex */
    int way;        /* from the parent */
    float cost;
    int32_t mouths; /* of the channels that pass it */
} Silt;

/* The first `taken` cells are the delta, each after its parent. The rest may join it. */
typedef struct Delta {
    Catchment *land;
    Silt cells[1 + LARGEST_DELTA * DIRECTIONS];
    int32_t taken, count;
} Delta;

static float depth_share(const Catchment *land, int32_t cell) {
    return (land->rates->tide - land->plots[cell].source) / (DEEPEST_DELTA * land->rates->gentle);
}

static bool can_fill(const Catchment *land, int32_t cell) {
    bool can = land->plots[cell].kind == PLOT_SEA && depth_share(land, cell) < 1;
    for (int direction = 0; can && direction < DIRECTIONS; direction++)
        can = plot_beside(land, cell, direction)->kind != PLOT_FOREIGN;
    return can;
}

static void offer_neighbors(Delta *delta, int32_t parent) {
    const Catchment *land = delta->land;
    Silt from = delta->cells[parent];
    for (int way = 0; way < DIRECTIONS; way++) {
        int32_t cell = beside(land, from.cell, way);
        if (!can_fill(land, cell)) continue;
        float toil = 1 + depth_share(land, cell) + LOBES * drawn(land->plots[cell].hash, DRAW_SILT);
        delta->cells[delta->count++] = (Silt){cell,
                                              from.x + step_east[way],
                                              from.y + step_south[way],
                                              parent,
                                              way,
                                              .cost = from.cost + step_length(way) * toil};
    }
}

static void grow(Delta *delta, int32_t apex, int32_t wanted) {
    Silt *cells = delta->cells;
    cells[0] = (Silt){.cell = apex, .parent = NO_SILT};
    delta->taken = 0;
    delta->count = can_fill(delta->land, apex);
    while (delta->taken < wanted && delta->taken < delta->count) {
        Silt *best = cells + delta->taken;
        for (Silt *other = best; other < cells + delta->count; other++) {
            if (other->cost < best->cost) best = other;
        }
        Silt chosen = *best;
        if (delta->land->plots[chosen.cell].kind == PLOT_DELTA) {
            *best = cells[--delta->count];
            continue;
        }
        *best = cells[delta->taken];
        cells[delta->taken] = chosen;
        delta->land->plots[chosen.cell].kind = PLOT_DELTA;
        offer_neighbors(delta, delta->taken++);
    }
}

/* Toward the deepest sea across a side of the cell, or NO_WAY. */
static int way_to_sea(const Catchment *land, int32_t cell) {
    int best = NO_WAY;
    for (int way = 0; way < DIRECTIONS; way += 2) {
        const Plot *other = plot_beside(land, cell, way);
        if (other->kind != PLOT_SEA) continue;
        if (best == NO_WAY || other->source < plot_beside(land, cell, best)->source) best = way;
    }
    return best;
}

static bool faces_open_sea(const Catchment *land, int32_t cell) {
    int way = way_to_sea(land, cell), seas = 0;
    for (int direction = 0; way != NO_WAY && direction < DIRECTIONS; direction++)
        seas += plot_beside(land, beside(land, cell, way), direction)->kind == PLOT_SEA;
    return seas >= OPEN_SEA;
}

/* The cell of the shore that is farthest from the apex and from all channels, or NO_SILT. */
static int32_t next_mouth(const Delta *delta) {
    int32_t best = NO_SILT, widest = MOUTH_GAP_SQUARED - 1;
    for (int32_t index = 1; index < delta->taken; index++) {
        Silt own = delta->cells[index];
        if (!faces_open_sea(delta->land, own.cell)) continue;
        int32_t gap = own.x * own.x + own.y * own.y;
        for (const Silt *other = delta->cells; other < delta->cells + delta->taken; other++) {
            int32_t x = own.x - other->x, y = own.y - other->y;
            if (other->mouths > 0 && x * x + y * y < gap) gap = x * x + y * y;
        }
        if (gap <= widest) continue;
        widest = gap;
        best = index;
    }
    return best;
}

/* From the mouth back to an earlier channel, which it branches from, or else to the apex. */
static void dig_channel(Delta *delta, int32_t mouth) {
    Catchment *land = delta->land;
    int toward = way_to_sea(land, delta->cells[mouth].cell);
    for (int32_t index = mouth; index != NO_SILT; index = delta->cells[index].parent) {
        Silt *silt = &delta->cells[index];
        if (silt->mouths++ > 0) continue;
        Plot *plot = &land->plots[silt->cell];
        plot->toward = (uint8_t)toward;
        toward = silt->way;
        if (silt->parent != NO_SILT && delta->cells[silt->parent].mouths > 0)
            plot->fork = (uint8_t)opposite(silt->way);
    }
}

/* Each mouth gets an equal share of the river. All channels lie level, and fall only at the sea. */
static void raise_land(const Delta *delta, float area) {
    Catchment *land = delta->land;
    const WaterRates *rates = land->rates;
    float level = rates->tide + 2 * rates->least_slope;
    float share = area / (float)delta->cells->mouths;
    for (const Silt *silt = delta->cells; silt < delta->cells + delta->taken; silt++) {
        Plot *plot = &land->plots[silt->cell];
        plot->buried = level - plot->source + DELTA_RISE * rates->gentle;
        plot->source = plot->height = plot->bed = level;
        if (silt->mouths == 0) {
            int way = way_to_sea(land, silt->cell);
            plot->toward = (uint8_t)(way != NO_WAY ? way : opposite(silt->way));
        } else if (silt->parent != NO_SILT) {
            int32_t before = plot->fork != NO_WAY ? 0 : delta->cells[silt->parent].mouths;
            plot->forked = share * (float)(silt->mouths - before);
        }
    }
}

/* The cells that the river of this one fills, if it runs into the sea. */
static int32_t wanted_cells(const Catchment *land, int32_t cell) {
    const Plot *plot = &land->plots[cell];
    if (plot->kind != PLOT_LAND || plot_beside(land, cell, plot->toward)->kind != PLOT_SEA)
        return 0;
    if (!is_river(land, plot) || plot->area < FEWEST_STREAMS * land->rates->stream_area) return 0;
    if (course_at(land, cell)) return 0;
    float luck = (1 + drawn(plot->hash, DRAW_DELTA)) / 2;
    return (int32_t)fminf(land->rates->delta_share * luck * plot->area, LARGEST_DELTA);
}

static bool try_delta(Delta *delta, int32_t cell) {
    Catchment *land = delta->land;
    int32_t wanted = wanted_cells(land, cell);
    if (wanted < SMALLEST_DELTA) return false;
    grow(delta, beside(land, cell, land->plots[cell].toward), wanted);
    for (int count = 0; count < MOST_MOUTHS && delta->taken >= SMALLEST_DELTA; count++) {
        int32_t mouth = next_mouth(delta);
        if (mouth != NO_SILT) dig_channel(delta, mouth);
    }
    if (delta->cells->mouths > 0) {
        raise_land(delta, land->plots[cell].area);
        return true;
    }
    while (delta->taken > 0) land->plots[delta->cells[--delta->taken].cell].kind = PLOT_SEA;
    return false;
}

bool build_deltas(Catchment *land, bool *built) {
    Delta *delta = malloc(sizeof *delta);
    if (!delta) return false;
    delta->land = land;
    for (int32_t cell = 0; cell < box_cells(land->box); cell++) *built |= try_delta(delta, cell);
    free(delta);
    return !*built || restore_order(land);
}
