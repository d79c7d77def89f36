/* A job, with what a device needs to know besides. */
#ifndef GPU_TASK_H
#define GPU_TASK_H

#include "gpu/kernel_set.h"
#include "plan/job.h"

/* Vulkan guarantees a buffer of this size. */
enum { LEAST_ARENA_WORDS = 32 << 20 };

/* More than this many threads would outrun the bus. */
enum { MAX_CREW = 8 };

/* Threads that plan tiles and copy their results out. `run` works as pool_run does. */
typedef void (*CrewWork)(void *shared, uint32_t worker);
typedef struct Crew {
    void (*run)(void *threads, size_t workers, CrewWork work, CrewWork idle, void *shared);
    void *threads;
    uint32_t size; /* up to MAX_CREW; with 0 or 1 the caller works alone */
} Crew;

typedef struct GpuTask {
    const Job *job;
    Crew crew;

    /* With these, a tile that turns out too large for the device is run in bands of its rows. */
    uint32_t (*count_rows)(const Job *job, size_t tile);
    void (*plan_rows)(const Job *job, size_t tile, uint32_t first, uint32_t count, Plan *plan);

    const KernelSet *trusted; /* no other kernel is run; NULL trusts all */

    /* What a run leaves for the next. They start at zero. */
    KernelSet wanted;   /* the kernels that it stopped for */
    size_t first_tile;  /* those before it are done */
    uint32_t band_rows; /* the most rows at once, after a tile was too large */
} GpuTask;

#endif
