/* The passes of erosion; docs/erosion.md explains the method. Heights and thicknesses are in
   meters, and so are slopes: they are the rise over one cell. */
#ifndef KERNELS_EROSION_PASSES_H
#define KERNELS_EROSION_PASSES_H

#include "kernels/abi.h"
#include "kernels/erosion/erosion_numbers.h"

/* Channels of a level's state. While streams cut, water is the flow: the number of cells drained,
   with a bit for the receiver in its lowest byte. While sediment settles it is wetness, 0 to 1. */
#define STATE_HEIGHT 0
#define STATE_WATER 1
#define STATE_SEDIMENT 2
#define STATE_CHANNELS 3

/* Channels that stay from step to step. The last two reuse those that only cutting reads. */
#define ROCK_HARDNESS 0  /* fractal noise about 0 */
#define ROCK_ANCHOR 1    /* the height before this level's streams cut */
#define ROCK_YIELD 2     /* scales the streams' power */
#define ROCK_LOOSENESS 3 /* scales the breaching power, so that sediment dams no river */
#define ROCK_FLOW 2
#define ROCK_STREAMS 3 /* the flow layer */
#define ROCK_CHANNELS 4

#define TRACE_FLOW 0
#define TRACE_WEAR 1
#define TRACE_DEPOSIT 2
#define TRACE_DEPTH 3 /* of a river or a lake; this and the next are there with drainage */
#define TRACE_COVER 4 /* the share of a sample that they cover */

/* Variant.flags */
#define EROSION_COARSEST 1      /* refine: there is no parent */
#define EROSION_GRADIENT 2      /* resample: heights carry derivatives */
#define EROSION_TRACES 4        /* resample: flow, wear and deposit are stored */
#define EROSION_SCATTERED 8     /* resample: the row tables run by column */
#define EROSION_ON_LATTICE 16   /* resample: every fraction is 0 */
#define EROSION_LAYERED 32      /* cut: there is caprock */
#define EROSION_REGIONAL 64     /* some rates vary from cell to cell */
#define EROSION_BEDDED 128      /* cut: the caprock may dip, or be uneven */
#define EROSION_SAME_SOURCE 256 /* resample: the samples are cells, and have no source apart */

/* A level has these tables for its columns and for its rows. A line is one axis's share of a hash,
   and the bend is the value noise that displaces the parent. */
#define AXIS_LINE 0
#define AXIS_BEND_LINE 1 /* two tables: before and after the cell */
#define AXIS_BEND_SHARE 3
#define AXIS_PARENT 4 /* twice the position in the parent's planes */
#define AXIS_TABLES 5

/* Table k of the columns starts at columns + k * size, and likewise for the rows. */
STRUCT(AxisTables) {
    int columns;
    int rows;
    int size;
};

/* All that a finished level hands on. */
STRUCT(ErodedLevel) {
    Plane source;
    Plane state;
    Plane rock;
};

/* The rates of ErosionRates that a cell may have for itself, in that order. */
#define RATE_LOSS 0
#define RATE_EXPOSED 1
#define RATE_BURIAL 2
#define RATE_BRITTLENESS 3
#define RATE_BEND 4
#define RATE_SHARPENING 5
#define RATE_ROUGHNESS 6
#define RATE_VARIETY 7
#define RATE_POWER 8
#define RATE_THRESHOLD 9
#define RATE_BREACH 10
#define RATE_LEAST_SLOPE 11
#define RATE_HEAD_SLOPE 12
#define RATE_DEPTH 13
#define RATE_TALUS 14
#define RATE_SLUMP 15
#define RATE_CAPROCK 16
#define RATE_INVERSE_TERRACE 17
#define RATE_SPILL 18
#define RATE_LOAD 19
#define RATE_THICKEST 20
#define RATE_INVERSE_STEEPEST 21
#define RATE_WETTING 22
#define RATE_REPOSE 23
#define RATE_CLIFF 24
#define RATE_CRUMBLING 25
#define RATE_CREEP 26
#define RATE_GLACIAL 27
#define RATE_TROUGH 28
#define RATE_STRATA_OFFSET 29
#define RATE_STRATA_JITTER 30
#define RATE_STRATA_KEY 31
#define RATE_COUNT 32
#define DETAIL_RATES 4 /* the first ones, which the samples need too */

/* Words of a row's record. A vector that starts outside its columns has the base land's rates, so a
   small stamp costs neither time nor room on the rest of the grid. */
#define RATE_ROW_FIRST 0
#define RATE_ROW_END 1
#define RATE_ROW_STORED_END 2 /* a vector later, for one that starts just before the end */
#define RATE_ROW_OFFSET 3     /* in the arena, where column 0 of the first channel would be */
#define RATE_ROW_WORDS 4

/* The table has the base land's value of each rate, and goes on with these parts. */
#define RATE_CHANNELS RATE_COUNT      /* that holds each rate, or -1 if it is the same everywhere */
#define RATE_VARYING (2 * RATE_COUNT) /* the number of channels, and then the rate in each */
#define RATE_TABLE_WORDS (3 * RATE_COUNT + 1)

STRUCT(Rates) {
    int table;
    int rows;   /* table of records */
    int column; /* of the pass's first cell */
    int depth;  /* words from one channel to the next */
};

/* Moves the planes of some rates toward another land's values, which are in the table `toward`. */
STRUCT(BlendRatesPass) {
    Rates rates;
    int toward;
    int weighted; /* otherwise they are set */
    Plane weight;
    int strata_columns; /* the parts of that land's RATE_STRATA_OFFSET, if that has a plane */
    int strata_rows;
};

STRUCT(RefinePass) {
    AxisTables tables;
    ErodedLevel parent;
    Plane source;
    Plane state;
    Plane rock;
    Rates rates;
};

/* Where one step of a level reads and writes. */
STRUCT(StencilPass) {
    Plane from;
    Plane to;
    Plane rock;
    Rates rates;
    float sea; /* ground that lies deeper under it than RATE_DEPTH is left still */
};

/* `breach` and `head_slope` are the base land's in this step. `fading` is the share that is left of
   any land's breach. */
STRUCT(CutPass) {
    AxisTables tables;
    StencilPass on;
    float breach;
    float head_slope;
    float fading;
    float base_level;
};

STRUCT(DrainPass) {
    StencilPass on;
    float flow_scale;
};

/* Variant.product of the trough pass, whose `from` and `to` have one channel. */
#define TROUGH_SEED 0
#define TROUGH_WIDEN 1
#define TROUGH_CARVE 2

STRUCT(TroughPass) {
    Plane state;
    Plane from;
    Plane to;
    Rates rates;
    float rise; /* of this widening, in units of RATE_TROUGH */
};

/* The tables hold each position's cell in the level's planes, and then its fraction. */
STRUCT(ResamplePass) {
    AxisTables tables;
    ErodedLevel level;
    Plane source;
    Plane height;
    Plane traces;
    Rates rates;
    float inverse_width;
    float inverse_height;
    float shore;
    float low;
    float high;
};

#define EROSION_PASSES(X)                                                                          \
    X(blend_rates, BlendRatesPass)                                                                 \
    X(trough, TroughPass)                                                                          \
    X(refine, RefinePass)                                                                          \
    X(cut, CutPass)                                                                                \
    X(supply, StencilPass)                                                                         \
    X(settle, StencilPass)                                                                         \
    X(drain, DrainPass)                                                                            \
    X(resample, ResamplePass)

#define EROSION_HOT(X)                                                                             \
    X(cut, cut, .flags = IS(0))                                                                    \
    X(regional_cut, cut, .flags = IS(EROSION_REGIONAL))                                            \
    X(settle, settle, .flags = IS(0))                                                              \
    X(regional_settle, settle, .flags = IS(EROSION_REGIONAL))                                      \
    X(refine, refine, .flags = IS(0))                                                              \
    X(regional_refine, refine, .flags = IS(EROSION_REGIONAL))                                      \
    X(resample, resample, .flags = IS(0))                                                          \
    X(resample_traces, resample, .flags = IS(EROSION_TRACES))

#endif
