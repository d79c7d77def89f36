#include "view/model/outlook.h"

#include <math.h>
#include <stdlib.h>

/* The share of the tree that one view may fill. The rest holds what comes with wanted tiles. */
#define MOST_FILL 0.85
#define THRIFT_STEP 1.1

/* A summary misses peaks and trees, by up to about this many of its tile's cells. */
#define MISSED_CELLS 12

/* So many levels below a missing root are searched for something to draw. */
enum { ORPHAN_LEVELS = 3 };

typedef struct Descent {
    const Outlook *outlook;
    const TileTree *tree;
    int64_t root_level;
    Patches *patches;
    TileOrders orders;
    bool outdated;
    uint32_t wanted; /* tiles, present or not */
} Descent;

typedef struct Sighting {
    double distance;
    double urgency; /* of drawing it finer than its parent does, which above 1 is wanted */
    bool drawn, in_view;
} Sighting;

static double gap(double point, double from, double to) {
    return point - clamp(point, from, to);
}

static bool overlap(GroundRectangle a, GroundRectangle b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static Sighting sight(const Descent *descent, TileKey key, HeightSpan span) {
    const Outlook *outlook = descent->outlook;
    const Eye *eye = &outlook->eye;
    GroundRectangle ground = tile_ground(descent->tree->grid, key);
    double level_distance = hypot(gap(eye->place.x, ground.x, ground.x + ground.width),
                                  gap(eye->place.y, ground.y, ground.y + ground.height));
    bool block = outlook->block.width > 0;
    if (block ? !overlap(ground, outlook->block) : level_distance > eye->reach)
        return (Sighting){0};

    /* A block's sides hang far below its ground. */
    double cell = 2 * ground.width / TILE_CELLS, margin = MISSED_CELLS * cell;
    double low = span.low - margin - outlook->block.width;
    bool in_view = eye_sees(eye, ground, low, span.high + margin);
    double angle = in_view ? outlook->angle : outlook->hidden_angle;
    if (angle == 0) return (Sighting){0};
    double distance = hypot(level_distance, gap(eye->altitude, span.low, span.high));
    distance = fmax(distance, eye->above / 4);
    return (Sighting){distance, key.level < outlook->finest_level ? 0 : cell / (angle * distance),
                      true, in_view};
}

/* Two or three roots span the ground each way. The descent begins at the level above them. */
static void descend(Descent *descent, void (*visit)(Descent *, TileKey, HeightSpan)) {
    const Eye *eye = &descent->outlook->eye;
    TileGrid grid = descent->tree->grid;
    GroundRectangle all = descent->outlook->block;
    if (all.width == 0)
        all = (GroundRectangle){eye->place.x - eye->reach, eye->place.y - eye->reach,
                                2 * eye->reach, 2 * eye->reach};
    double cell = fmax(all.width, all.height) / (2 * TILE_CELLS);
    descent->root_level = (int64_t)fmax(ceil(log2(cell / grid.finest)), 0);
    TileKey first = tile_at(grid, (rw_point){all.x, all.y}, descent->root_level + 1);
    TileKey last = tile_at(grid, (rw_point){all.x + all.width, all.y + all.height}, first.level);
    HeightSpan guess = {(float)(eye->altitude - 2 * eye->above), (float)eye->altitude};
    for (TileKey key = first; key.y <= last.y; key.y++)
        for (key.x = first.x; key.x <= last.x; key.x++) visit(descent, key, guess);
}

static void gather_patches(Descent *descent, const GroundTile *tile, const GroundTile *parent) {
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        TileKey key = tile_child(tile->key, quarter);
        Sighting seen = sight(descent, key, tile->spans[quarter]);
        const GroundTile *child = seen.urgency > 1 ? tile_tree_find(descent->tree, key) : NULL;
        Patches *patches = descent->patches;
        if (child)
            gather_patches(descent, child, tile);
        else if (seen.drawn)
            patches->list[patches->count++] = (Patch){tile, parent, quarter, (float)seen.distance};
    }
}

/* A rising eye needs new roots, and until they come the old ones serve. */
static void gather_roots(Descent *descent, TileKey key, HeightSpan guess) {
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        TileKey child = tile_child(key, quarter);
        const GroundTile *tile = tile_tree_find(descent->tree, child);
        if (tile)
            gather_patches(descent, tile, NULL);
        else if (child.level > descent->root_level - ORPHAN_LEVELS)
            gather_roots(descent, child, guess);
    }
}

static int compare_distances(const void *first, const void *second) {
    float a = ((const Patch *)first)->distance, b = ((const Patch *)second)->distance;
    return (a > b) - (a < b);
}

void outlook_patches(const Outlook *outlook, const TileTree *tree, Patches *patches) {
    patches->count = 0;
    descend(&(Descent){.outlook = outlook, .tree = tree, .patches = patches}, gather_roots);
    qsort(patches->list, patches->count, sizeof(Patch), compare_distances);
}

/* `quarters` has a bit for each child that is missing. */
static void add_order(TileOrders *orders, TileKey parent, unsigned quarters, double urgency) {
    enum { WEST = 5, EAST = 10, NORTH = 3, SOUTH = 12 };
    TileOrder order = {
        tile_child(parent, (quarters & WEST ? 0u : 1u) + (quarters & NORTH ? 0u : 2u)),
        quarters & WEST && quarters & EAST ? 2 : 1, quarters & NORTH && quarters & SOUTH ? 2 : 1,
        urgency};
    uint32_t place = orders->count < MAX_ORDERS ? orders->count++ : MAX_ORDERS;
    for (; place > 0 && orders->list[place - 1].urgency < urgency; place--)
        if (place < MAX_ORDERS) orders->list[place] = orders->list[place - 1];
    if (place < MAX_ORDERS) orders->list[place] = order;
}

static void gather_orders(Descent *descent, TileKey key, HeightSpan guess) {
    GroundTile *tile = tile_tree_find(descent->tree, key);
    if (tile) tile->wanted = descent->tree->round;
    bool above_roots = key.level > descent->root_level;
    unsigned missing = 0;
    double urgency = 0;
    for (unsigned quarter = 0; quarter < 4 && descent->wanted <= MAX_TILES; quarter++) {
        TileKey child = tile_child(key, quarter);
        HeightSpan span = tile ? tile->spans[quarter] : guess;
        Sighting seen = sight(descent, child, span);
        if (above_roots && seen.in_view) seen.urgency = INFINITY;
        if (above_roots && seen.urgency > 0) seen.urgency = fmax(seen.urgency, 2);
        if (seen.urgency <= 1) continue;
        descent->wanted++;
        gather_orders(descent, child, span);
        if (!descent->outdated && tile_tree_find(descent->tree, child)) continue;
        missing |= 1u << quarter;
        urgency = fmax(urgency, seen.urgency);
    }
    if (missing) add_order(&descent->orders, key, missing, urgency);
}

TileOrders outlook_orders(Outlook outlook, TileTree *tree, bool outdated) {
    for (;;) {
        tree->round++;
        Descent descent = {
            .outlook = &outlook, .tree = tree, .orders.angle = outlook.angle, .outdated = outdated};
        descend(&descent, gather_orders);
        if (descent.wanted <= MOST_FILL * tree->capacity) return descent.orders;
        outlook.angle *= THRIFT_STEP;
        outlook.hidden_angle *= THRIFT_STEP;
    }
}
