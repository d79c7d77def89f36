#include "api/gpu/accelerator.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

static void run_crew(void *threads, size_t workers, CrewWork work, CrewWork idle, void *shared) {
    pool_run(threads, workers, work, idle, shared);
}

rw_status accelerator_create(Gpu *device, uint32_t threads, Accelerator **created,
                             rw_error *error) {
    Accelerator *accelerator = calloc(1, sizeof *accelerator);
    if (!accelerator) {
        gpu_destroy(device);
        return fail_no_memory(error);
    }
    /* A software driver needs the processors itself. */
    uint32_t size = !gpu_describe(device).device.hardware ? 1
                    : threads < MAX_CREW                  ? threads
                                                          : MAX_CREW;
    Pool *pool = NULL;
    rw_status status = size > 1 ? pool_create(size, &pool, error) : RW_OK;
    *accelerator = (Accelerator){
        device, .crew = {run_crew, pool, size},
        .roominess = fmax(sqrt((double)gpu_describe(device).arena_words / LEAST_ARENA_WORDS), 1)};
    if (status == RW_OK) {
        *created = accelerator;
    } else {
        accelerator_destroy(accelerator);
    }
    return status;
}

void accelerator_destroy(Accelerator *accelerator) {
    if (!accelerator) return;
    pool_destroy(accelerator->crew.threads);
    gpu_destroy(accelerator->device);
    free(accelerator);
}
