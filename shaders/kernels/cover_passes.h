/* The passes that measure the finished ground, run formulas, and weigh materials. */
#ifndef KERNELS_COVER_PASSES_H
#define KERNELS_COVER_PASSES_H

#include "kernels/shade_passes.h"

/* Two tables for each axis, `size` words apart: the node at or before a cell, and the share of the
   way to the next. With FIELD_SCATTERED, those of the rows go by column too. */
STRUCT(NodeTables) {
    int columns;
    int rows;
    int size;
};

#define SPREAD_CHANNELS 4

/* For each row of nodes and column of cells, the heights of the two nodes on either side, from
   west to east. Rows of cells that lie between the same nodes then share those gathers. */
STRUCT(SpreadPass) {
    NodeTables nodes;
    Plane heights;
    Plane result;
};

/* Variant.product: what the source holds. */
#define LIE_FROM_NODES 0
#define LIE_FROM_SPREAD 1

/* Channels of the result. */
#define LIE_SLOPE 0
#define LIE_NORTHNESS 1
#define LIE_CURVATURE 2
#define LIE_CHANNELS 3

/* How the ground lies, from the heights of the nodes. */
STRUCT(LiePass) {
    NodeTables nodes;
    Plane source;
    float per_width; /* of a cell of the lattice */
    float per_height;
    Plane result;
};

/* Variant.flags. One pass goes along the rows and a second along the columns, each Variant.count
   nodes both ways. */
#define GAP_ACROSS 1 /* from depths of water to squared meters; otherwise from those to meters */

STRUCT(GapPass) {
    Plane source;
    float cell;
    float farthest; /* squared */
    Plane result;
};

STRUCT(ShorePass) {
    NodeTables nodes;
    Plane gaps;
    Plane water; /* at the cells */
    float reach;
    float out_of_reach;
    Plane result;
};

/* Channels of a habitat: the `look_` names of formulas, which docs/materials.md explains. */
#define HABITAT_STEEP 0
#define HABITAT_NORTH 1
#define HABITAT_LEDGE 2
#define HABITAT_HOLLOW 3
#define HABITAT_RISE 4
#define HABITAT_COAST 5
#define HABITAT_FROST 6
#define HABITAT_SILT 7
#define HABITAT_PATCHES 8
#define HABITAT_SPECKS 9
#define HABITAT_GRAIN 10
#define HABITAT_WOODS 11
#define HABITAT_SNOW 12
#define HABITAT_CHANNELS 13

/* Words of its table; src/model/look/scenery.h explains them. */
#define SETTING_SEA 0
#define SETTING_SNOW_LINE 1
#define SETTING_PER_RELIEF 2
#define SETTING_PER_COAST 3
#define SETTING_PER_DEPOSIT 4
#define SETTING_WOODS 5
#define SETTING_SNOW 6
#define SETTING_MOTTLE 7
#define SETTING_WORDS 11

/* Each octave of the mottling noise has the hashes of two lattice lines, and a share between. */
#define MOTTLE_TABLES 3

/* Variant.flags */
#define HABITAT_TRACES 1 /* there are traces of erosion */
#define HABITAT_OVER 2   /* it is a land's, and is blended into the result by the weight */

STRUCT(HabitatPass) {
    Surface surface;
    Plane traces;
    Plane openness;
    LineTables columns;
    LineTables rows;
    int setting;
    int wanted; /* a bit for each channel that is to be filled */
    Plane weight;
    Plane result;
};

/* Words for each material, the uppermost first. */
#define SHARE_COVER 0 /* two, for load_cover */
#define SHARE_SHIFT 2 /* of its byte in the result */
#define SHARE_WORDS 3
#define SHARE_UNSEEN 32u

/* Variant.product is AS_PICTURE for bytes, or AS_DATA for the weight of one material. */
STRUCT(SharesPass) {
    int first; /* words of the table */
    int end;
    Plane result;
};

/* An instruction takes a value from its source, and applies an operation of step_passes.h to the
   top of a stack and that value. OPERATION_COPY pushes it. OPERATION_ABOVE and OPERATION_BELOW
   find their first operand less the second on top. */
#define INSTRUCTION_OPERATION 0
#define INSTRUCTION_SOURCE 1
#define INSTRUCTION_NUMBER 2
#define INSTRUCTION_OFFSET 3 /* of a plane */
#define INSTRUCTION_STRIDE 4
#define INSTRUCTION_WORDS 5

#define FROM_NUMBER 0
#define FROM_PLANE 1
#define FROM_PRODUCT 2 /* of the plane and the number */
#define FROM_STACK 3

#define PROGRAM_STACK 8

/* A whole formula without derivatives. Its planes hold nothing tiny or huge. */
STRUCT(ProgramPass) {
    int first; /* words of the table */
    int end;
    Plane result;
};

#define COVER_PASSES(X)                                                                            \
    X(spread, SpreadPass)                                                                          \
    X(lie, LiePass)                                                                                \
    X(gap, GapPass)                                                                                \
    X(shore, ShorePass)                                                                            \
    X(habitat, HabitatPass)                                                                        \
    X(shares, SharesPass)                                                                          \
    X(program, ProgramPass)

#define COVER_HOT(X) X(lie, lie, .product = IS(LIE_FROM_SPREAD), .flags = IS(0))

#endif
