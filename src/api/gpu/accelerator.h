/* What a context keeps of its Vulkan device. */
#ifndef API_GPU_ACCELERATOR_H
#define API_GPU_ACCELERATOR_H

#include "cpu/pool.h"
#include "gpu/gpu.h"

typedef struct Accelerator {
    Gpu *device;
    bool adopted; /* it is the caller's, and takes uploads also when the CPU computes */
    Crew crew;
    double roominess; /* how many times the side of a square that fits the least card fits it */
    KernelSet trusted, wrong; /* as the checks have found so far */
} Accelerator;

/* Takes the device, also when it fails. Of `threads`, as many as are of use will feed it. */
rw_status accelerator_create(Gpu *device, uint32_t threads, Accelerator **created, rw_error *error);

/* Destroying NULL does nothing. */
void accelerator_destroy(Accelerator *accelerator);

#endif
