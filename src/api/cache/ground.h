/* Before a call's own job, borrows the eroded ground that it will read, and erodes what is missing
   as jobs of their own, level by level. */
#ifndef API_CACHE_GROUND_H
#define API_CACHE_GROUND_H

#include "api/context.h"
#include "plan/erosion/held.h"

typedef struct GroundDemand {
    const Box *boxes; /* in meters, around all positions at which ground will be read */
    size_t count;
    double positions; /* about how many those are */
    int32_t level;    /* the finest that is worth holding, or -1 */
} GroundDemand;

/* Points the settings at `held`, which is the finest level that the budget has room for, or none.
   The caller releases it in any case. */
rw_status hold_ground(rw_context *context, Settings *settings, GroundDemand demand,
                      HeldGround *held, rw_error *error);

/* A zeroed one may be released too. */
void release_ground(HeldGround *held);

#endif
