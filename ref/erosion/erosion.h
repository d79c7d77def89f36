/* Erosion at a set of points. */
#ifndef REF_EROSION_EROSION_H
#define REF_EROSION_EROSION_H

#include "ref/ref.h"

/* Erodes `count` points, whose heights come in uneroded. The cost follows the ground that they
   span. False when memory runs out, or the watch says no. */
bool ref_erode(const Settings *settings, const rw_point *points, size_t count, RefGround *ground,
               RefWatch watch);

#endif
