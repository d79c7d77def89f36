/* Blocks of a finished erosion level, which a plan reads instead of eroding them again. Blocks are
   squares of the level's lattice, anchored in the world. */
#ifndef PLAN_EROSION_HELD_H
#define PLAN_EROSION_HELD_H

#include "base/shelf.h"
#include "model/erosion/rates.h"
#include "model/settings.h"
#include "plan/erosion/cells.h"

/* A smaller block wastes less ground around a request, and more on halos. */
enum { BLOCK_SIDE = 32 };

/* Block 0 starts so many cells before the origin. Requests mostly start at round numbers and read a
   few cells before them, which would otherwise take a whole row of blocks. */
enum { BLOCK_LEAD = 8 };

/* A block serves both as the parent of the next level and as the finest, whose pits are filled. */
enum {
    KEPT_SOURCE,
    KEPT_SEDIMENT,
    KEPT_HEIGHT,
    KEPT_HARDNESS,
    KEPT_FLOW,
    KEPT_FILLED_HEIGHT,
    KEPT_STREAMS,
    KEPT_CHANNELS
};

typedef struct GroundBlock {
    ShelfItem item;
    float cells[KEPT_CHANNELS][BLOCK_SIDE][BLOCK_SIDE];
} GroundBlock;

typedef struct HeldBlock {
    int64_t column, row;
    GroundBlock *block;
} HeldBlock;

/* What a call has borrowed. Its threads read it without a lock. A plan that finds a block missing
   erodes the whole pyramid, so this only ever saves work. */
struct HeldGround {
    Shelf *shelf; /* which counts the cells that are eroded */
    int32_t level;
    HeldBlock *blocks; /* in the order of compare_blocks */
    size_t count;
    double done; /* the share of the call that it took to erode them */
};

int compare_blocks(const void *first, const void *second);

/* NULL if it is not in the list. */
HeldBlock *find_block(const HeldGround *held, int64_t column, int64_t row);

/* Where a cell lies along one axis. With `seamless`, the period's last block may be cut short. */
typedef struct BlockPlace {
    int64_t block;
    int32_t offset;
    int32_t left; /* cells from this one to the block's end */
} BlockPlace;

BlockPlace block_place(ErosionAxis lattice, int64_t cell);

/* The finest level of which blocks are at hand, or -1. */
static inline int32_t held_level(const Settings *settings) {
    const HeldGround *held = settings->erosion.held;
    return held && held->count > 0 ? held->level : -1;
}

static inline bool holds_finest_level(const Settings *settings) {
    return held_level(settings) == settings->erosion.levels;
}

typedef enum HeldUse { AS_PARENT, AS_FINEST } HeldUse;

/* Gives planes of the held level at the cells of the lines. False, with nothing planned, if a block
   is missing. */
bool plan_held_level(Plan *plan, const Settings *settings, HeldUse use, const CellLine lines[2],
                     ErodedLevel *level);

/* The same for scattered cells of the finest level, whose lines run side by side in any order. The
   planes hold the square of PATCH_SIDE cells that starts at each, from west to east. */
enum { PATCH_SIDE = 4 };
bool plan_held_patches(Plan *plan, const Settings *settings, const CellLine corners[2],
                       ErodedLevel *level);

#endif
