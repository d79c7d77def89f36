/* How a land displaces a point. */
#ifndef REF_LAND_SHIFT_H
#define REF_LAND_SHIFT_H

#include "ref/ref.h"

/* A displacement along the land's axes, in units of `scale`, with its Jacobian. */
typedef struct RefShift {
    RefDual x, y;
} RefShift;

typedef struct RefWarp {
    RefShift bump;
    RefShift fields[RW_MAX_WARP_LEVELS], totals[RW_MAX_WARP_LEVELS];
    RefShift total;
} RefWarp;

RefWarp ref_warp(const World *outer, const Land *land, rw_point point);

/* Turns derivatives at the displaced position into derivatives at the original one. */
RefDual ref_undisplaced(RefDual a, RefShift shift);

#endif
