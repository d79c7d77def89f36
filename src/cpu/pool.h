/* Threads that all run one function when asked. */
#ifndef CPU_POOL_H
#define CPU_POOL_H

#include "ridgewarp.h"

typedef struct Pool Pool;
typedef void (*PoolTask)(void *shared, uint32_t worker);

/* `size` counts the caller, which is worker 0. It must be in the default floating-point mode. */
rw_status pool_create(uint32_t size, Pool **created, rw_error *error);
void pool_destroy(Pool *pool);

/* Runs the task on the caller, and up to `workers` - 1 times on other workers that wake before the
   caller is done with it. Returns when all have left it, and until then runs `idle` on the caller
   now and then. `workers` is at least 1. */
void pool_run(Pool *pool, size_t workers, PoolTask task, PoolTask idle, void *shared);

#endif
