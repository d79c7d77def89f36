#include "view/model/tile_tree.h"

#include "view/model/framing.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

/* The finest spacing is this many meters, or for a tiny world this share of its image. */
#define FINEST_SPACING 0.25
#define FINEST_SHARE (1.0 / 4096)

enum { LEVEL_COUNT = 40 };

/* The grid does not follow the image, so that moving the frame keeps the tiles. But whole samples
   must span a seamless period, and the library takes only so many. */
TileGrid tile_grid(const rw_recipe *recipe) {
    GroundRectangle image = image_ground(recipe);
    double finest = fmin(FINEST_SPACING, FINEST_SHARE * image.width);
    finest = fmax(finest, 2 * rw_parameter_find("spacing")->components[0].minimum);
    if (recipe_number(recipe, "seamless") == 0)
        return (TileGrid){{0, 0}, exp2(floor(log2(finest)))};
    double most = rw_parameter_find("size")->components[0].maximum;
    double across = fmin(image.width / finest, most * fmin(image.width / image.height, 1));
    return (TileGrid){{image.x, image.y}, image.width / exp2(floor(log2(fmax(across, 1))))};
}

double tile_spacing(TileGrid grid, int64_t level) {
    return ldexp(grid.finest, (int)level);
}

GroundRectangle tile_ground(TileGrid grid, TileKey key) {
    double side = TILE_CELLS * tile_spacing(grid, key.level);
    return (GroundRectangle){grid.origin.x + (double)key.x * side,
                             grid.origin.y + (double)key.y * side, side, side};
}

TileKey tile_at(TileGrid grid, rw_point place, int64_t level) {
    double side = TILE_CELLS * tile_spacing(grid, level);
    return (TileKey){(int64_t)floor((place.x - grid.origin.x) / side),
                     (int64_t)floor((place.y - grid.origin.y) / side), level};
}

TileKey tile_child(TileKey key, unsigned quarter) {
    return (TileKey){2 * key.x + quarter % 2, 2 * key.y + quarter / 2, key.level - 1};
}

void tile_tree_clear(TileTree *tree, TileGrid grid) {
    tree->grid = grid;
    tree->count = 0;
    memset(tree->buckets, 0, sizeof tree->buckets);
}

static size_t bucket_of(TileKey key) {
    return XXH3_64bits(&key, sizeof key) % TILE_BUCKETS;
}

GroundTile *tile_tree_find(const TileTree *tree, TileKey key) {
    GroundTile *tile = tree->buckets[bucket_of(key)];
    while (tile && memcmp(&tile->key, &key, sizeof key) != 0) tile = tile->next;
    return tile;
}

/* Of tiles that were last wanted together the finest goes first, so that none loses its parent. */
static GroundTile *evict(TileTree *tree) {
    GroundTile *oldest = tree->tiles;
    for (GroundTile *tile = tree->tiles; tile < tree->tiles + tree->count; tile++)
        if (tile->wanted < oldest->wanted ||
            (tile->wanted == oldest->wanted && tile->key.level < oldest->key.level))
            oldest = tile;
    GroundTile **link = &tree->buckets[bucket_of(oldest->key)];
    while (*link != oldest) link = &(*link)->next;
    *link = oldest->next;
    return oldest;
}

GroundTile *tile_tree_add(TileTree *tree, TileKey key) {
    GroundTile *tile = tree->count < tree->capacity ? &tree->tiles[tree->count++] : evict(tree);
    GroundTile **bucket = &tree->buckets[bucket_of(key)];
    *tile = (GroundTile){.key = key, .wanted = tree->round, .next = *bucket};
    return *bucket = tile;
}

void tile_set_summary(GroundTile *tile, const TileSummary *summary) {
    enum { HALF = SUMMARY_CELLS / 2 };
    tile->summary = *summary;
    for (size_t quarter = 0; quarter < 4; quarter++) {
        const float *first =
            tile->summary.heights + HALF * (quarter / 2 * SUMMARY_SIDE + quarter % 2);
        HeightSpan span = {*first, *first};
        for (size_t row = 0; row <= HALF; row++) {
            for (size_t column = 0; column <= HALF; column++) {
                float height = first[row * SUMMARY_SIDE + column];
                span = (HeightSpan){fminf(span.low, height), fmaxf(span.high, height)};
            }
        }
        tile->spans[quarter] = span;
    }
}

static double summary_height(const GroundTile *tile, GroundRectangle ground, rw_point place) {
    double x = (place.x - ground.x) / ground.width * SUMMARY_CELLS;
    double y = (place.y - ground.y) / ground.height * SUMMARY_CELLS;
    int column = (int)clamp(x, 0, SUMMARY_CELLS - 1), row = (int)clamp(y, 0, SUMMARY_CELLS - 1);
    const float *north = &tile->summary.heights[row * SUMMARY_SIDE + column];
    const float *south = north + SUMMARY_SIDE;
    double upper = north[0] + (x - column) * (north[1] - north[0]);
    double lower = south[0] + (x - column) * (south[1] - south[0]);
    return upper + (y - row) * (lower - upper);
}

KnownHeight tile_tree_height(const TileTree *tree, rw_point place, double spacing) {
    if (tree->count == 0) return (KnownHeight){0, 0};
    int64_t first = (int64_t)clamp(ceil(log2(spacing / tree->grid.finest)), 0, LEVEL_COUNT);
    for (int64_t tried = 0; tried < LEVEL_COUNT; tried++) {
        int64_t level = first + tried < LEVEL_COUNT ? first + tried : LEVEL_COUNT - 1 - tried;
        const GroundTile *tile = tile_tree_find(tree, tile_at(tree->grid, place, level));
        if (tile)
            return (KnownHeight){summary_height(tile, tile_ground(tree->grid, tile->key), place),
                                 tile_spacing(tree->grid, level)};
    }
    return (KnownHeight){0, 0};
}
