/* Which passes of a plan need no barrier between them. */
#ifndef GPU_WAVES_H
#define GPU_WAVES_H

#include "plan/plan.h"

/* The passes from `first` up to the one that is returned may run at once, or in any order: none
   writes a plane that another reads or writes. The plan must be for a GPU. */
size_t wave_end(const Plan *plan, size_t first);

#endif
