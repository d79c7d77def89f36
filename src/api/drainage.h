/* What a context keeps for drainage: its atlas, and the means to stop a solve, which takes place
   while a tile is being planned. */
#ifndef API_DRAINAGE_H
#define API_DRAINAGE_H

#include "plan/job.h"
#include "water/solver.h"

typedef struct Drainage Drainage;

/* The solver of the CPU and Vulkan back ends. */
Solver fast_solver(void);

/* The solver needs no `go_on`. NULL when memory runs out. Destroying NULL does nothing. */
Drainage *drainage_create(Solver solver);
void drainage_destroy(Drainage *drainage);

Atlas *drainage_atlas(const Drainage *drainage);

/* Gives the settings the atlas, and lets solves report through the job, which this thread runs. */
void drainage_attend(Drainage *drainage, Settings *settings, Job *job);

/* Whether that job's caller has said to stop. A solve that is stopped looks like one that ran out
   of memory. */
bool drainage_was_stopped(const Drainage *drainage);

#endif
