/* The passes from world positions to uneroded heights. */
#ifndef KERNELS_FIELD_PASSES_H
#define KERNELS_FIELD_PASSES_H

#include "kernels/abi.h"

/* Variant.noise, .fractal and .ridge, in the order of the parameter table. */
#define NOISE_GRADIENT 0
#define NOISE_SIMPLEX 1
#define NOISE_VALUE 2
#define NOISE_CELLULAR 3
#define FRACTAL_FBM 0
#define FRACTAL_BILLOW 1
#define FRACTAL_RIDGED 2
#define FRACTAL_HYBRID 3
#define FRACTAL_HETERO 4
#define RIDGE_OFF 0
#define RIDGE_ABS 1
#define RIDGE_SQUARED 2

/* Variant.flags */
#define FIELD_WARPED 1      /* positions are moved by a warp plane */
#define FIELD_DERIVATIVES 2 /* planes carry derivatives */
#define FIELD_WRAPPED 4     /* lattices repeat */
#define FIELD_SCATTERED 8   /* one row of arbitrary points: the row tables run by column */
#define FIELD_BASED 32      /* warp: the level is added to an earlier displacement */
#define FIELD_TRACED 64     /* warp: the level's own field is stored too */
#define SHAPE_FRACTAL 128
#define SHAPE_INPUT 256
#define SHAPE_MASK 512
#define SHAPE_FADE 1024
#define SHAPE_TERRACES 2048
#define FIELD_TURNED 4096 /* the land's axes are not the world's */
#define SHAPE_SHARE 8192
#define SHAPE_STRATA 16384

/* Beds after which the thicknesses of strata repeat. */
#define STRATA_REPEAT 16
#define STRATA_REPEAT_REAL 16.0f
#define STRATA_INVERSE_REPEAT 0.0625f

/* Channels of a warp plane: the displacement D in units of `scale`, then its Jacobian. */
#define WARP_X 0
#define WARP_Y 1
#define WARP_X_BY_X 2
#define WARP_X_BY_Y 3
#define WARP_Y_BY_X 4
#define WARP_Y_BY_Y 5

/* A stream is one lattice, as a run of table words: these, two of each for x and y, and then the
   cell and the fraction of each column and of each row. With FIELD_TURNED as many tables follow,
   with what each column adds to y and each row to x. */
#define STREAM_FREQUENCY 0 /* cells per unit of `scale` */
#define STREAM_KEY 2       /* added to a cell before it is hashed */
#define STREAM_PERIOD 4    /* in cells */
#define STREAM_INVERSE_PERIOD 6
#define STREAM_AMPLITUDE 8 /* one word */
#define STREAM_HEADER 16

STRUCT(Streams) {
    int first;   /* table index of octave 0 */
    int size;    /* words from one octave to the next */
    int columns; /* words in a column table */
    int rows;    /* and in a row table */
};

STRUCT(NoisePass) {
    Streams streams;
    Plane warp;
    Plane result;
};

/* result = base + strength * q(p + warp). */
STRUCT(WarpPass) {
    Streams streams;
    Plane warp;
    Plane base;
    float strength;
    Plane result;
    Plane trace;
};

/* The tables hold the offset from the center, in radii. */
STRUCT(BumpPass) {
    int columns;
    int rows;
    float radius; /* in units of `scale` */
    float strength;
    float cosine;
    float sine;
    Plane result;
};

STRUCT(UnturnPass) {
    Plane warp;
    float cosine;
    float sine;
    Plane result;
};

/* One stream places the coarsest lattice. Each level has three words: two keys and an amplitude. */
STRUCT(SubdividePass) {
    Streams streams;
    int levels;
    int refinements; /* not in the variant: unrolled, this loop takes drivers long to compile */
    Plane warp;
    Plane result;
};

/* Variant.product of a raster pass. */
#define RASTER_CATMULL_ROM 0
#define RASTER_MONOTONE 1
#define RASTER_TENT 2 /* monotone, through filtered samples */

/* Cells around an image, which is more than any `reach`. */
#define RASTER_MARGIN 8

STRUCT(RasterAxis) {
    uint size;
    float near; /* the tent's weights, one and two samples from its middle */
    float far;
    float reach; /* cells for which the slope goes on past the first and last sample */
};

STRUCT(RasterPass) {
    Streams streams;
    int asset;
    RasterAxis across;
    RasterAxis down;
    float low;
    float high;
    Plane warp;
    Plane result;
};

/* Words of a shape pass's table of constants. */
#define SHAPE_BASE 0
#define SHAPE_FRACTAL_METERS 1
#define SHAPE_INPUT_METERS 2
#define SHAPE_LOW 3
#define SHAPE_HIGH 4
#define SHAPE_INVERSE_SCALE 5
#define SHAPE_ISLAND_STRENGTH 6
#define SHAPE_SEA_FLOOR 7
#define SHAPE_ISLAND_RATE 8 /* two words: half-frames per unit of `scale` */
#define SHAPE_STEP 10
#define SHAPE_INVERSE_STEP 11
#define SHAPE_SHARPNESS 12
#define SHAPE_TURN 13        /* two words: cosine and sine */
#define SHAPE_ISLAND_AXES 15 /* four words: from the tables of a turned island to half-frames */
#define SHAPE_COAST_SWAY 19
#define SHAPE_COAST_FOOT 20
#define SHAPE_SHORE 21
#define SHAPE_INVERSE_SHORE 22
#define SHAPE_PER_ASCENT 23 /* 1 over the inlandness from the shore to the summit */
#define SHAPE_SEA_LEVEL 24
#define SHAPE_SEA_DEPTH 25
#define SHAPE_LIFT 26 /* from a height to the raised land's height above the sea */
#define SHAPE_LEAST 27
#define SHAPE_STRATA_SLOPE 28 /* two words */
#define SHAPE_STRATA_JITTER 30
#define SHAPE_STRATA_KEY 31
#define SHAPE_COAST_SHOAL 32
#define SHAPE_CONSTANTS 33

/* `columns` and `rows` hold the offset from the frame's center, in half-frames; when it is turned,
   in halves of its longer side. The other two tables hold the parts of the strata's offset. */
STRUCT(ShapePass) {
    int constants;
    int columns;
    int rows;
    int strata_columns;
    int strata_rows;
    Plane warp;
    Plane fractal;
    Plane elevation;
    Plane mask;
    Plane coast;
    Plane result;
};

/* Copies rows of `stride` table words into a plane. */
STRUCT(ImportPass) {
    int table;
    int stride;
    Plane result;
};

#define FIELD_PASSES(X)                                                                            \
    X(noise, NoisePass)                                                                            \
    X(warp, WarpPass)                                                                              \
    X(bump, BumpPass)                                                                              \
    X(unturn, UnturnPass)                                                                          \
    X(midpoint, SubdividePass)                                                                     \
    X(diamond_square, SubdividePass)                                                               \
    X(raster, RasterPass)                                                                          \
    X(shape, ShapePass)                                                                            \
    X(import, ImportPass)

#define ON_A_GRID WITHOUT(FIELD_DERIVATIVES | FIELD_SCATTERED)
#define UNTURNED WITHOUT(FIELD_DERIVATIVES | FIELD_SCATTERED | FIELD_TURNED)
#define NEXT_LEVEL (FIELD_WARPED | FIELD_BASED)

/* A warp has 2 octaves unless a recipe says otherwise. */
#define FIELD_HOT(X)                                                                               \
    X(warped_fbm, noise, .noise = IS(NOISE_GRADIENT), .fractal = IS(FRACTAL_FBM),                  \
      .flags = IS(FIELD_WARPED))                                                                   \
    X(warped_simplex, noise, .noise = IS(NOISE_SIMPLEX), .flags = IS(FIELD_WARPED))                \
    X(warped_value, noise, .noise = IS(NOISE_VALUE), .flags = IS(FIELD_WARPED))                    \
    X(warped_cellular, noise, .noise = IS(NOISE_CELLULAR), .flags = IS(FIELD_WARPED))              \
    X(gradient_grid, noise, .noise = IS(NOISE_GRADIENT), .flags = UNTURNED)                        \
    X(noise_grid, noise, .flags = UNTURNED)                                                        \
    X(turned_grid, noise, .noise = IS(NOISE_GRADIENT), .flags = ON_A_GRID)                         \
    X(next_warp, warp, .flags = IS(NEXT_LEVEL), .count = IS(2))                                    \
    X(next_jacobian, warp, .flags = IS(NEXT_LEVEL | FIELD_DERIVATIVES), .count = IS(2))            \
    X(first_jacobian, warp, .flags = IS(FIELD_DERIVATIVES), .count = IS(2))                        \
    X(raster_grid, raster, .product = IS(RASTER_MONOTONE), .flags = ON_A_GRID)                     \
    X(warp_grid, warp, .flags = UNTURNED)                                                          \
    X(turned_warp, warp, .flags = ON_A_GRID)                                                       \
    X(unridged, shape, .ridge = IS(RIDGE_OFF), .flags = IS(SHAPE_FRACTAL))                         \
    X(ridged, shape, .flags = IS(SHAPE_FRACTAL))

#endif
