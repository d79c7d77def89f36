/* What rivers and lakes do to the ground at a set of points. */
#ifndef REF_WATER_MARK_H
#define REF_WATER_MARK_H

#include "ref/ref.h"
#include "water/strokes.h"

/* A height moves that share of the way to the ground. For the finished ground, `ground` has been
   multiplied by the share, and both have derivatives per meter. */
typedef struct RefMark {
    RefDual share, ground;
    float depth; /* of the water, or the flow on a valley floor */
    float cover; /* the share of a picture's sample that is water */
} RefMark;

typedef struct RefMarked {
    CoarsePlace x, y;
    RefMark mark;
    size_t index; /* the caller's */
} RefMarked;

/* What a mark makes of a height; `ground` has been multiplied by the share. */
RefDual ref_pressed(RefDual height, RefDual share, RefDual ground);

/* Sorts the points, and fills in their marks. False when memory runs out, or the watch says no. */
bool ref_mark(const Settings *settings, Pen pen, RefMarked *points, size_t count, RefWatch watch);

#endif
