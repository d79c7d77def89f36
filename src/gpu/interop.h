/* The back end on a device of the caller's, with memory that results can stay in. */
#ifndef GPU_INTEROP_H
#define GPU_INTEROP_H

#include "gpu/upload.h"

struct Gpu; /* see gpu.h */

rw_status gpu_adopt(const rw_vulkan_device *device, struct Gpu **gpu, rw_error *error);

/* NULL when the device has no room. Destroying NULL does nothing. */
Store *gpu_store_create(struct Gpu *gpu, size_t bytes);
void gpu_store_destroy(struct Gpu *gpu, Store *store);

/* Copies rows from the host, and waits until they are there. It serves also after jobs failed. */
rw_status gpu_upload(struct Gpu *gpu, const HostRows *rows, size_t count, rw_error *error);

rw_vulkan_counts gpu_count(const struct Gpu *gpu);

#endif
