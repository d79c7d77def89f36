#include "water/shore.h"

#include <math.h>
#include <stdlib.h>

enum { ISLAND_TRIES = 30 }; /* cells of a large lake that may bear one, if they have room */
enum { HALVINGS = 4 };      /* of the outline's sides; the last only rounds it */

#define RAGGEDNESS 0.2f /* how far the middle of a side strays, as a share of its length */

/* In cells: the least and the most that an island reaches from the middle of its own. */
#define SMALLEST_ISLAND 0.35f
#define LARGEST_ISLAND 0.8f
#define ISLAND_RISE 0.09f /* in typical slopes */

/* A cell of the lake, and the side of it on which there is land. */
typedef struct ShoreWalk {
    int32_t cell, x, y;
    int side;
} ShoreWalk;

static ShoreWalk moved(const Catchment *land, ShoreWalk walk, int direction, int side) {
    return (ShoreWalk){beside(land, walk.cell, direction), walk.x + step_east[direction],
                       walk.y + step_south[direction], side % DIRECTIONS};
}

/* The lake's own copy in the next period is not part of it. */
static bool is_drowned(const Catchment *land, ShoreWalk walk, int direction) {
    ShoreWalk there = moved(land, walk, direction, 0);
    const int32_t *period = land->box.count;
    if (land->wraps && (2 * abs(there.x) >= period[0] || 2 * abs(there.y) >= period[1]))
        return false;
    return land->plots[there.cell].kind == PLOT_LAKE || land->plots[there.cell].kind == PLOT_SINK;
}

/* Cells that touch at a corner are one lake. */
static ShoreWalk next_side(const Catchment *land, ShoreWalk walk) {
    int corner = walk.side + 1, ahead = (walk.side + 2) % DIRECTIONS;
    if (is_drowned(land, walk, corner)) return moved(land, walk, corner, walk.side + 6);
    if (is_drowned(land, walk, ahead)) return moved(land, walk, ahead, walk.side);
    return moved(land, walk, NO_WAY, ahead);
}

/* The water reaches further toward low land, which makes bays of the valleys. Points that
   came much nearer to the middle of either cell would crowd at a corner, and loop the shore. */
static Offset shore_point(const Catchment *land, ShoreWalk walk) {
    const Plot *bank = plot_beside(land, walk.cell, walk.side);
    float rise = fmaxf(bank->height - land->plots[walk.cell].bed, 0) / land->rates->gentle;
    float way = 0.42f + 0.22f / (1 + 6 * rise) + 0.07f * drawn(bank->hash, DRAW_SHORE);
    return (Offset){(float)walk.x + way * (float)step_east[walk.side],
                    (float)walk.y + way * (float)step_south[walk.side]};
}

/* Returns twice the area inside, which is negative around land; NAN when memory runs out. */
static float walk_around(const Catchment *land, ShoreWalk start, Pile *points) {
    float area = 0;
    points->count = 0;
    ShoreWalk walk = start;
    do {
        Offset *point = pile_add(points, 1, sizeof *point);
        if (!point) return NAN;
        *point = shore_point(land, walk);
        walk = next_side(land, walk);
        Offset next = shore_point(land, walk);
        area += point->x * next.y - point->y * next.x;
    } while (walk.cell != start.cell || walk.side != start.side);
    return area;
}

/* Goes east from the mouth, past any land that the lake has grown around, to the outer shore. */
static float outline(const Catchment *land, int32_t mouth, Pile *points) {
    for (ShoreWalk walk = {.cell = mouth};; walk = moved(land, walk, 0, 0)) {
        if (!is_drowned(land, walk, NO_WAY) || is_drowned(land, walk, 0)) continue;
        float area = walk_around(land, walk, points);
        if (!(area <= 0)) return area;
    }
}

/* The four-point scheme (Dyn, Levin and Gregory, 1987), with chance added across each side. */
static void halve_sides(Offset *ring, int32_t count, int32_t stride, uint32_t hash) {
    for (int32_t i = 0; i < count; i += stride) {
        Offset a = ring[(i + count - stride) % count], b = ring[i];
        Offset c = ring[(i + stride) % count], d = ring[(i + 2 * stride) % count];
        float stray = stride > 2 ? RAGGEDNESS * drawn(hash, (uint32_t)(i + stride / 2)) : 0;
        ring[i + stride / 2] = (Offset){(9 * (b.x + c.x) - (a.x + d.x)) / 16 + stray * (c.y - b.y),
                                        (9 * (b.y + c.y) - (a.y + d.y)) / 16 - stray * (c.x - b.x)};
    }
}

static bool lies_left(Offset from, Offset to, Offset point) {
    return (to.x - from.x) * (point.y - from.y) < (to.y - from.y) * (point.x - from.x);
}

/* Chance may twist a sharp corner into a small loop, which no polygon may have. */
static void cut_loops(Offset *ring, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        for (int32_t ahead = 2; ahead < 1 << HALVINGS; ahead++) {
            Offset a = ring[i], b = ring[(i + 1) % count];
            Offset c = ring[(i + ahead) % count], d = ring[(i + ahead + 1) % count];
            if (lies_left(a, b, c) == lies_left(a, b, d) ||
                lies_left(c, d, a) == lies_left(c, d, b))
                continue;
            for (int32_t k = 1; k <= ahead; k++) {
                float t = (float)k / (float)(ahead + 1);
                ring[(i + k) % count] = (Offset){a.x + t * (d.x - a.x), a.y + t * (d.y - a.y)};
            }
        }
    }
}

/* Gives the lake a shore through these corners. False when memory runs out. */
static bool add_shore(Network *network, Lake lake, const Offset *corners, int32_t count,
                      uint32_t hash) {
    lake.first = network->shores.count;
    lake.count = count << HALVINGS;
    Offset *ring = pile_add(&network->shores, lake.count, sizeof *ring);
    Lake *added = ring ? pile_add(&network->lakes, 1, sizeof *added) : NULL;
    if (!added) return false;
    for (int32_t i = 0; i < count; i++) ring[i << HALVINGS] = corners[i];
    for (int32_t stride = 1 << HALVINGS; stride > 1; stride /= 2) {
        halve_sides(ring, lake.count, stride, hash);
    }
    cut_loops(ring, lake.count);
    for (const Offset *point = ring; lake.island == 0 && point < ring + lake.count; point++) {
        lake.least = (Offset){fminf(lake.least.x, point->x), fminf(lake.least.y, point->y)};
        lake.most = (Offset){fmaxf(lake.most.x, point->x), fmaxf(lake.most.y, point->y)};
    }
    *added = lake;
    return true;
}

/* It has this lake all around it, and draws lower than all its neighbors, so no two touch. */
static bool bears_island(const Catchment *land, int32_t cell, int32_t mouth, float area) {
    if (cell == NO_CELL || land->plots[cell].kind != PLOT_LAKE) return false;
    uint32_t hash = land->plots[cell].hash;
    bool bears = (drawn(hash, DRAW_ISLAND) + 1) * area < 2 * ISLAND_TRIES;
    for (int direction = 0; bears && direction < DIRECTIONS; direction++) {
        const Plot *other = plot_beside(land, cell, direction);
        bears =
            other->kind == PLOT_LAKE && drawn(hash, DRAW_ISLAND) < drawn(other->hash, DRAW_ISLAND);
    }
    while (bears && cell != mouth && land->plots[cell].kind == PLOT_LAKE)
        cell = beside(land, cell, land->plots[cell].toward);
    return bears && cell == mouth;
}

/* A knoll, drawn out along one of the lattice's four lines. */
static bool add_island(const Catchment *land, int32_t cell, Offset middle, Lake lake,
                       Network *network) {
    Plot *plot = &land->plots[cell];
    float size = (1 + drawn(plot->hash, DRAW_ISLAND_SIZE)) / 2;
    size = SMALLEST_ISLAND + size * (LARGEST_ISLAND - SMALLEST_ISLAND);
    plot->buried += ISLAND_RISE * land->rates->gentle;
    Offset corners[DIRECTIONS];
    for (int k = 0; k < DIRECTIONS; k++) {
        static const float stretch[] = {1, 0.7f, 0.55f, 0.7f};
        float reach = size * stretch[((uint32_t)k + (plot->hash >> 8)) % 4] / step_length(k) *
                      (0.8f + 0.2f * drawn(~plot->hash, (uint32_t)k));
        corners[k] = (Offset){middle.x + reach * (float)step_east[k],
                              middle.y - reach * (float)step_south[k]};
    }
    return add_shore(network, lake, corners, DIRECTIONS, stir(plot->hash));
}

/* To the lake that was added last, which covers so many cells. */
static bool add_islands(const Catchment *land, int32_t mouth, float area, Network *network) {
    Lake lake = ((const Lake *)network->lakes.items)[network->lakes.count - 1];
    for (int32_t y = (int32_t)lake.least.y; y <= (int32_t)lake.most.y; y++) {
        for (int32_t x = (int32_t)lake.least.x; x <= (int32_t)lake.most.x; x++) {
            int32_t cell = own_cell(land, lake.cell[0] + x, lake.cell[1] + y);
            if (!bears_island(land, cell, mouth, area)) continue;
            lake.island++;
            if (!add_island(land, cell, (Offset){(float)x, (float)y}, lake, network)) return false;
        }
    }
    return true;
}

bool trace_lake(const Catchment *land, int32_t mouth, Network *network) {
    const WaterRates *rates = land->rates;
    const Plot *plot = &land->plots[mouth];
    Pile corners = {0};
    float area = outline(land, mouth, &corners) / 2;
    bool wet = (rates->lake_chance > 0 || is_river(land, plot)) && !is_drowned_by_sea(land, plot);
    Lake lake = {.cell = {land->box.first[0] + mouth % land->box.count[0],
                          land->box.first[1] + mouth / land->box.count[0]},
                 .level = plot->bed,
                 .depth = wet ? lake_depth(rates, area) : 0};
    bool done = !isnan(area) &&
                add_shore(network, lake, corners.items, corners.count, stir(plot->hash)) &&
                (!wet || add_islands(land, mouth, area, network));
    free(corners.items);
    return done;
}
