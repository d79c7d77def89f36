/* The passes of steps. Their values are meters or weights, with derivatives by the meter. */
#ifndef KERNELS_STEP_PASSES_H
#define KERNELS_STEP_PASSES_H

#include "kernels/abi.h"

/* Variant.flags, besides FIELD_WARPED, FIELD_DERIVATIVES and FIELD_SCATTERED */
#define OUTLINE_CLOSED 16

/* A plane, or the same number at every cell. */
STRUCT(Operand) {
    Plane plane;
    float number;
    int varies;
};

#define OPERATION_COPY 0
#define OPERATION_ABS 1
#define OPERATION_ADD 2
#define OPERATION_SUBTRACT 3
#define OPERATION_MULTIPLY 4
#define OPERATION_MIN 5
#define OPERATION_MAX 6
#define OPERATION_CLAMP 7
#define OPERATION_MIX 8
#define OPERATION_ABOVE 9
#define OPERATION_BELOW 10

/* The operation is not in the variant, so that one pipeline serves every formula. */
STRUCT(OperatePass) {
    int operation;
    Operand a;
    Operand b;
    Operand c;
    Plane result;
};

/* Words of a segment's record. Only a road's has the last two. */
#define SEGMENT_X 0
#define SEGMENT_Y 1
#define SEGMENT_END_Y 2
#define SEGMENT_EAST 3
#define SEGMENT_SOUTH 4
#define SEGMENT_LENGTH 5
#define SEGMENT_LEVEL 6
#define SEGMENT_GRADE 7
#define SEGMENT_WORDS 8

/* Each block of cells has a list of the segments that matter to it. Blocks have this many bits of
   rows, and at least as many of columns, so that no vector lies in two. */
#define BLOCK_SHIFT 4

STRUCT(Segments) {
    int columns; /* tables of offsets from the line's center */
    int rows;
    int blocks; /* two words a block: where its list starts and ends. A list names records. */
    int column_shift;
    int blocks_across;
};

STRUCT(OutlinePass) {
    Segments segments;
    Plane warp;
    float roughen;
    float per_scale;
    float radius;
    float per_feather;
    float farthest;
    Plane result;
};

/* The constants are those of BedRates. */
STRUCT(RoadPass) {
    Segments segments;
    float half_width;
    float bank;
    float per_fade;
    float near;
    float far;
    float loss;
    Operand pads; /* the greatest weight of those that banks spare */
    Plane ground;
};

/* Lays one picture over another, by a weight. */
STRUCT(RecolorPass) {
    Plane over;
    Plane weight;
    Plane picture;
};

#define STEP_PASSES(X)                                                                             \
    X(operate, OperatePass)                                                                        \
    X(outline, OutlinePass)                                                                        \
    X(road, RoadPass)                                                                              \
    X(recolor, RecolorPass)

#define STEP_HOT(X)                                                                                \
    X(operate, operate, .flags = IS(0))                                                            \
    X(outline, outline, .flags = ON_A_GRID)                                                        \
    X(road, road, .flags = IS(0))

#endif
