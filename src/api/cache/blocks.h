/* Finds the blocks of an erosion level that some cells lie in, and groups the missing ones. */
#ifndef API_CACHE_BLOCKS_H
#define API_CACHE_BLOCKS_H

#include "plan/erosion/held.h"

/* A rectangle of a lattice, in cells or in blocks. With `seamless`, cells may lie in any period. */
typedef struct Tract {
    int64_t first[2], last[2];
} Tract;

static inline int64_t tract_side(Tract tract, int axis) {
    return tract.last[axis] - tract.first[axis] + 1;
}

/* Fills in the list of `held`, with no block borrowed yet. It stays empty if there would be more
   than `most`. False when memory runs out. */
bool list_blocks(const ErosionAxis axes[2], const Tract *cells, size_t count, size_t most,
                 HeldGround *held);

typedef struct Grouping {
    int64_t longest; /* blocks a side */
    size_t wanted;   /* rectangles, to give each thread one */
} Grouping;

/* Covers the listed blocks that are not borrowed with few rectangles, since each has a halo to
   erode. There is room for one for each such block. Returns their count. */
size_t group_missing_blocks(const HeldGround *held, Grouping grouping, Tract *rectangles);

#endif
