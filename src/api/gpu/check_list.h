/* A small render for each kernel, whose samples show a mistake in it. */
#ifndef API_GPU_CHECK_LIST_H
#define API_GPU_CHECK_LIST_H

#include "gpu/kernel_set.h"

enum { CHECK_SIDE = 32, MAX_CHECK_LAYERS = 4 };

typedef struct CheckLayer {
    const char *name; /* of a layer or a step; NULL past the last */
    rw_encoding encoding;
} CheckLayer;

typedef struct KernelCheck {
    const char *subject; /* for messages */
    KernelSet kernels;   /* that it vouches for; it may run others too */
    const char *recipe;  /* of CHECK_SIDE samples a side; any `input` is made up */
    CheckLayer layers[MAX_CHECK_LAYERS];
    bool kept; /* the layers are shaded from a surface */
} KernelCheck;

/* NULL past the last. The first is the start-up check. */
const KernelCheck *kernel_check_at(size_t index);

#endif
