#include "water/listing.h"

#include "water/catchment.h"
#include "water/clipping.h"
#include "water/course.h"

#include <math.h>
#include <stdlib.h>

typedef struct Listing {
    rw_waters waters; /* first, so that it leads back here */
    Pile rivers, points, lakes, islands, shores;
} Listing;

typedef struct Lister {
    const Settings *settings;
    WaterRates rates;
    rw_point least, most;
    Clipping clipping;
    Listing *listing;
    bool drawing; /* the last river is still being added to */
} Lister;

static rw_point in_meters(const Lister *lister, int64_t x, int64_t y, Offset offset) {
    return (rw_point){((double)x + offset.x) * lister->rates.axes[0].cell,
                      ((double)y + offset.y) * lister->rates.axes[1].cell};
}

static rw_river_point river_point(const Lister *lister, int32_t cell, const Link *link, float t) {
    CellBox box = lister->clipping.box;
    Gauge gauge = link_gauge(link, t, true);
    rw_point place = in_meters(lister, box.first[0] + cell % box.count[0],
                               box.first[1] + cell / box.count[0], gauge.place);
    double square_kilometers = lister->rates.axes[0].cell * lister->rates.axes[1].cell / 1e6;
    return (rw_river_point){place.x, place.y, finished_level(lister->settings, gauge.level),
                            (float)(gauge.width * lister->rates.cell),
                            (float)(gauge.area * square_kilometers)};
}

static rw_river_point part_way(rw_river_point a, rw_river_point b, double t) {
    if (t >= 1) return b;
    return (rw_river_point){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y),
                            (float)(a.level + t * ((double)b.level - a.level)),
                            (float)(a.width + t * (b.width - a.width)),
                            (float)(a.area + t * (b.area - a.area))};
}

/* Narrows `inside` to the shares of the way that lie between two sides (Liang and Barsky, 1984). */
static void clip(double from, double to, double least, double most, Interval *inside) {
    if (from == to) {
        if (from < least || from > most) inside->high = -1;
        return;
    }
    double a = (least - from) / (to - from), b = (most - from) / (to - from);
    *inside = (Interval){fmax(inside->low, fmin(a, b)), fmin(inside->high, fmax(a, b))};
}

static rw_river *last_river(const Lister *lister) {
    return (rw_river *)lister->listing->rivers.items + lister->listing->rivers.count - 1;
}

static bool add_point(Lister *lister, rw_river_point point) {
    rw_river_point *added = pile_add(&lister->listing->points, 1, sizeof point);
    if (!added) return false;
    *added = point;
    last_river(lister)->point_count++;
    return true;
}

static bool add_piece(Lister *lister, rw_river_point from, rw_river_point to) {
    Interval inside = {0, 1};
    clip(from.x, to.x, lister->least.x, lister->most.x, &inside);
    clip(from.y, to.y, lister->least.y, lister->most.y, &inside);
    bool drawing = lister->drawing;
    lister->drawing = inside.low < inside.high && inside.high == 1;
    if (inside.low >= inside.high) return true;
    if (!drawing) {
        rw_river *river = pile_add(&lister->listing->rivers, 1, sizeof *river);
        if (river) *river = (rw_river){.end = RW_END_EDGE};
        if (!river || !add_point(lister, part_way(from, to, inside.low))) return false;
    }
    return add_point(lister, part_way(from, to, inside.high));
}

/* The cell that a link leads to, or -1 past the clipping. */
static int32_t next_cell(CellBox box, int32_t cell, const Link *link) {
    int32_t x = cell % box.count[0] + step_east[link->toward];
    int32_t y = cell / box.count[0] + step_south[link->toward];
    return x < 0 || y < 0 || x >= box.count[0] || y >= box.count[1] ? -1 : y * box.count[0] + x;
}

static const Link *wet_link(const Clipping *clipping, int32_t cell) {
    if (cell < 0 || clipping->cells[cell].link == NO_LINK) return NULL;
    const Link *link = (const Link *)clipping->network.links.items + clipping->cells[cell].link;
    return link->wet ? link : NULL;
}

static bool follow_river(Lister *lister, int32_t cell) {
    static const rw_river_end ends[] = {[END_RIVER] = RW_END_RIVER,
                                        [END_LAKE] = RW_END_LAKE,
                                        [END_SEA] = RW_END_SEA,
                                        [END_EDGE] = RW_END_EDGE};
    const Link *link = wet_link(&lister->clipping, cell);
    rw_river_point before = river_point(lister, cell, link, 0);
    lister->drawing = false;
    for (; link; link = wet_link(&lister->clipping, cell)) {
        int32_t pieces = link_pieces(link, true);
        for (int32_t index = 1; index <= pieces; index++) {
            rw_river_point point = river_point(lister, cell, link, (float)index / (float)pieces);
            if (!add_piece(lister, before, point)) return false;
            before = point;
        }
        if (link->end != END_ONWARD && lister->drawing) last_river(lister)->end = ends[link->end];
        cell = link->end == END_ONWARD ? next_cell(lister->clipping.box, cell, link) : -1;
    }
    return true;
}

static bool list_rivers(Lister *lister) {
    const Clipping *clipping = &lister->clipping;
    int32_t cells = box_cells(clipping->box);
    bool *continued = calloc((size_t)cells + 1, sizeof *continued);
    bool room = continued;
    for (int32_t cell = 0; room && cell < cells; cell++) {
        const Link *link = wet_link(clipping, cell);
        int32_t next = link && link->end == END_ONWARD ? next_cell(clipping->box, cell, link) : -1;
        if (next >= 0) continued[next] = true;
    }
    for (int32_t cell = 0; room && cell < cells; cell++) {
        if (wet_link(clipping, cell) && !continued[cell]) room = follow_river(lister, cell);
    }
    free(continued);
    return room;
}

static bool add_shore(Lister *lister, const Lake *shore) {
    Listing *listing = lister->listing;
    if (shore->island == 0) {
        rw_lake *lake = pile_add(&listing->lakes, 1, sizeof *lake);
        if (!lake) return false;
        *lake = (rw_lake){.point_count = (size_t)shore->count,
                          .level = finished_level(lister->settings, shore->level)};
        return true;
    }
    rw_island *island = pile_add(&listing->islands, 1, sizeof *island);
    if (island) *island = (rw_island){NULL, (size_t)shore->count};
    ((rw_lake *)listing->lakes.items)[listing->lakes.count - 1].island_count++;
    return island;
}

static bool list_lake(Lister *lister, const Lake *lake) {
    rw_point least = in_meters(lister, lake->cell[0], lake->cell[1], lake->least);
    rw_point most = in_meters(lister, lake->cell[0], lake->cell[1], lake->most);
    if (lake->depth == 0 || most.x < lister->least.x || most.y < lister->least.y ||
        least.x > lister->most.x || least.y > lister->most.y) {
        return true;
    }
    rw_point *shore = pile_add(&lister->listing->shores, lake->count, sizeof *shore);
    if (!shore || !add_shore(lister, lake)) return false;
    const Offset *points = (const Offset *)lister->clipping.network.shores.items + lake->first;
    for (int32_t index = 0; index < lake->count; index++) {
        shore[index] =
            in_meters(lister, lake->cell[0], lake->cell[1], points[lake->count - 1 - index]);
    }
    return true;
}

/* Only now do the piles stay where they are. */
static void point_into_piles(Listing *listing) {
    rw_river *rivers = listing->rivers.items;
    rw_lake *lakes = listing->lakes.items;
    listing->waters =
        (rw_waters){rivers, (size_t)listing->rivers.count, lakes, (size_t)listing->lakes.count};
    for (size_t index = 0, first = 0; index < listing->waters.river_count; index++) {
        rivers[index].points = (const rw_river_point *)listing->points.items + first;
        first += rivers[index].point_count;
    }
    const rw_point *shore = listing->shores.items;
    rw_island *island = listing->islands.items;
    for (size_t index = 0; index < listing->waters.lake_count; index++) {
        lakes[index].shore = shore;
        lakes[index].islands = island;
        shore += lakes[index].point_count;
        for (size_t k = 0; k < lakes[index].island_count; k++, island++) {
            island->shore = shore;
            shore += island->point_count;
        }
    }
}

static bool list_all(Lister *lister) {
    lister->rates = water_rates(lister->settings);
    CellBox box;
    for (int axis = 0; axis < 2; axis++) {
        double cell = lister->rates.axes[axis].cell;
        double first = floor((axis ? lister->least.y : lister->least.x) / cell);
        box.first[axis] = (int64_t)first;
        box.count[axis] =
            (int32_t)(floor((axis ? lister->most.y : lister->most.x) / cell) - first) + 1;
    }
    bool done = read_clipping(lister->settings, &lister->rates, box_widened(box, LINK_REACH), true,
                              &lister->clipping) &&
                list_rivers(lister);
    const Pile *lakes = &lister->clipping.network.lakes;
    for (int32_t index = 0; done && index < lakes->count; index++) {
        done = list_lake(lister, (const Lake *)lakes->items + index);
    }
    clipping_free(&lister->clipping);
    return done;
}

rw_waters *list_waters(const Settings *settings, rw_point least, rw_point most) {
    Lister lister = {settings, .least = least, .most = most, .listing = calloc(1, sizeof(Listing))};
    if (!lister.listing) return NULL;
    if (is_drained(settings) && !list_all(&lister)) {
        waters_free(&lister.listing->waters);
        return NULL;
    }
    point_into_piles(lister.listing);
    return &lister.listing->waters;
}

void waters_free(rw_waters *waters) {
    if (!waters) return;
    Listing *listing = (Listing *)waters;
    free(listing->rivers.items);
    free(listing->points.items);
    free(listing->lakes.items);
    free(listing->islands.items);
    free(listing->shores.items);
    free(listing);
}
