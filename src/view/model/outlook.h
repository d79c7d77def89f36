/* Chooses tiles for an eye, finer near it: those to draw, and those to make next. */
#ifndef VIEW_MODEL_OUTLOOK_H
#define VIEW_MODEL_OUTLOOK_H

#include "view/model/eye.h"
#include "view/model/tile_tree.h"

/* An angle, in radians, is the most that one of a tile's cells should span. */
typedef struct Outlook {
    Eye eye;
    double angle;
    double hidden_angle;   /* for ground that is out of the view; 0 leaves that out */
    GroundRectangle block; /* all the ground there is, unless its width is 0 */
    int64_t finest_level;
} Outlook;

/* A quarter of a tile, which no finer tile replaces. */
typedef struct Patch {
    const GroundTile *tile;
    const GroundTile *parent; /* may be NULL */
    unsigned quarter;
    float distance;
} Patch;

typedef struct Patches {
    Patch list[4 * MAX_TILES]; /* the nearest first */
    uint32_t count;
} Patches;

void outlook_patches(const Outlook *outlook, const TileTree *tree, Patches *patches);

/* Up to four tiles of one parent, which are rendered in one call. */
typedef struct TileOrder {
    TileKey first; /* in the northwest */
    uint32_t columns, rows;
    double urgency; /* how many times too coarse the parent is; infinite for roots in view */
} TileOrder;

enum { MAX_ORDERS = 16 };

typedef struct TileOrders {
    TileOrder list[MAX_ORDERS]; /* the most urgent first, so parents before their children */
    uint32_t count;
    double angle; /* the outlook's, or a larger one if the tree has no room for that */
} TileOrders;

/* Lists the most urgent of the missing tiles, and marks those that are there as wanted. With
   `outdated`, the tree is of an earlier terrain, and serves only to guess at heights. */
TileOrders outlook_orders(Outlook outlook, TileTree *tree, bool outdated);

#endif
