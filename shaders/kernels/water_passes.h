/* The passes that bring solved drainage into a tile; docs/water.md explains the method. */
#ifndef KERNELS_WATER_PASSES_H
#define KERNELS_WATER_PASSES_H

#include "kernels/abi.h"

/* Channels of the marks that water leaves. A height moves a share of the way to the ground. For
   carving, the ground has been multiplied by the share, which makes it smooth where that ends. */
#define MARK_SHARE 0
#define MARK_GROUND 1
#define MARK_DEPTH 2
#define MARK_FLOW 2 /* for guiding */
#define MARK_COVER 3
#define MARK_SHARE_SLOPE 4 /* two each, per meter along x and y */
#define MARK_GROUND_SLOPE 6
#define MARK_CHANNELS 8

/* Few cells have a mark, so a row is cut into runs of this many, and blank runs are shared. */
#define MARK_RUN 8
#define MARK_RUN_BITS 3u

/* Word y * stride + x / MARK_RUN of `runs` tells where a run starts in `values`. There it has
   MARK_RUN floats of each channel in turn. */
STRUCT(MarkTables) {
    int runs;
    int stride;
    int values;
    uint left; /* the marks' column at the pass's first */
};

/* Replaces the coarsest level's state. The table has planes of lift, area and sediment. */
STRUCT(SeedPass) {
    int table;
    int stride;
    int depth;
    Plane source;
    Plane state;
    Plane rock;
};

/* Variant.flags */
#define WATER_ANCHORING 1 /* guide: the level has not been cut yet */
#define WATER_GRADIENT 2  /* carve: heights carry derivatives */
#define WATER_TRACES 4    /* carve: there are traces */

/* Sets a level back to the floors of the valleys, in place. */
STRUCT(GuidePass) {
    MarkTables marks;
    Plane source;
    Plane state;
    Plane rock;
    float sea;
    float silt; /* the least sediment on a floor */
};

/* Cuts beds and banks into the finished ground, in place. */
STRUCT(CarvePass) {
    MarkTables marks;
    Plane height;
    Plane traces;
};

/* The layer: the depth of the sea, or with WATER_TRACES of a river or lake if that is more. */
STRUCT(DepthPass) {
    Plane heights;
    Plane traces;
    float sea;
    Plane result;
};

#define WATER_PASSES(X)                                                                            \
    X(seed, SeedPass)                                                                              \
    X(guide, GuidePass)                                                                            \
    X(carve, CarvePass)                                                                            \
    X(depth, DepthPass)

#endif
