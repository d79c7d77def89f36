/* The quadtree of tiles that the 3D cameras draw. Their samples lie on the device; the host knows
   only which tiles there are, and a summary of each. */
#ifndef VIEW_MODEL_TILE_TREE_H
#define VIEW_MODEL_TILE_TREE_H

#include "view/model/base.h"

/* shaders/view/tiles.glsl repeats the first four. Neighbors share the samples on their edge. */
enum {
    TILE_CELLS = 128,
    TILE_SIDE = TILE_CELLS + 1,
    SUMMARY_CELLS = 16,
    SUMMARY_SIDE = SUMMARY_CELLS + 1,
    SUMMARY_SAMPLES = SUMMARY_SIDE * SUMMARY_SIDE,
    MAX_TILES = 1024,
    TILE_BUCKETS = 2048
};

/* Each level doubles the spacing of the one below. */
typedef struct TileKey {
    int64_t x, y, level;
} TileKey;

typedef struct TileGrid {
    rw_point origin;
    double finest; /* the spacing at level 0 */
} TileGrid;

TileGrid tile_grid(const rw_recipe *recipe);
double tile_spacing(TileGrid grid, int64_t level);
GroundRectangle tile_ground(TileGrid grid, TileKey key);
TileKey tile_at(TileGrid grid, rw_point place, int64_t level);

/* Of a quarter, bit 0 is set in the east, and bit 1 in the south. */
TileKey tile_child(TileKey key, unsigned quarter);

typedef struct TileSummary {
    float heights[SUMMARY_SAMPLES]; /* of the ground, or of the water over it */
    float values[SUMMARY_SAMPLES];  /* for the legend, as are the colors */
    uint8_t colors[SUMMARY_SAMPLES][4];
} TileSummary;

typedef struct HeightSpan {
    float low, high;
} HeightSpan;

typedef struct GroundTile {
    TileKey key;
    uint64_t wanted;         /* the tree's `round` in which it last was */
    HeightSpan spans[4];     /* of the summary's quarters */
    uint32_t prop_ends[4];   /* of each quarter's trees and rocks, among the tile's */
    struct GroundTile *next; /* in its bucket */
    TileSummary summary;
} GroundTile;

/* A tile's index is its layer on the device. A zeroed tree is empty. */
typedef struct TileTree {
    TileGrid grid;
    uint32_t count, capacity;
    uint64_t round;
    GroundTile *buckets[TILE_BUCKETS];
    GroundTile tiles[MAX_TILES];
} TileTree;

void tile_tree_clear(TileTree *tree, TileGrid grid);

/* NULL for a tile that is not there. */
GroundTile *tile_tree_find(const TileTree *tree, TileKey key);

/* In a full tree it takes the place of the tile that was wanted longest ago. */
GroundTile *tile_tree_add(TileTree *tree, TileKey key);
void tile_set_summary(GroundTile *tile, const TileSummary *summary);

typedef struct KnownHeight {
    double height;
    double spacing; /* of the tile that gave it; 0, with a height of 0, if none lies there */
} KnownHeight;

/* From the finest tile whose spacing is at least this, or else from the coarsest there is. */
KnownHeight tile_tree_height(const TileTree *tree, rw_point place, double spacing);

#endif
