/* A context's store of solved provinces. Any number of threads may use it at once. */
#ifndef WATER_ATLAS_H
#define WATER_ATLAS_H

#include "water/province.h"

/* Past the budget, at first this many bytes, the provinces that were used longest ago are dropped.
   The last one used always stays. */
#define ATLAS_BUDGET ((size_t)128 << 20)

/* NULL when memory runs out. Destroying NULL does nothing. */
Atlas *atlas_create(Solver solver, size_t budget);
void atlas_destroy(Atlas *atlas);

void atlas_set_budget(Atlas *atlas, size_t budget);
rw_cache_info atlas_describe(const Atlas *atlas);

/* Drops its pages for those of another, and goes on with its own solver. */
void atlas_share(Atlas *atlas, const Atlas *other);

/* Gives a province of `settings->water.atlas`, which is solved first if need be, and which stays
   until it is returned. NULL when memory runs out. */
const Province *atlas_borrow(const Settings *settings, ProvinceName name);
void atlas_return(Atlas *atlas, const Province *province);

/* True while another thread solves that province, so that borrowing it would mean waiting. */
bool atlas_is_busy(const Settings *settings, ProvinceName name);

#endif
