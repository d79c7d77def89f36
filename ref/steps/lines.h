/* What follows from the distance to a line. Every point looks at every segment. */
#ifndef REF_STEPS_LINES_H
#define REF_STEPS_LINES_H

#include "ref/ref.h"

RefDual ref_outline(const World *world, const Outline *outline, rw_point point);

/* The ground, once the road has been built on it. */
RefDual ref_road(const World *world, const Bed *bed, rw_point point, RefDual ground, RefDual pad);

#endif
