/* Buffers that grow to the largest size asked of them, each in an allocation of its own. */
#ifndef GPU_BUFFER_H
#define GPU_BUFFER_H

#include "gpu/device.h"

typedef enum BufferUse {
    BUFFER_COMPUTE, /* device-local, for shaders */
    BUFFER_RESULTS, /* likewise, and the copy engine reads it */
    BUFFER_STORE,   /* device-local, only for copies, and never asked to grow */
    BUFFER_UPLOAD,  /* the host writes it; always coherent */
    BUFFER_DOWNLOAD /* the host reads it; cached where the device has such memory */
} BufferUse;

typedef struct Buffer {
    VkBuffer handle;
    VkBufferView words, quads; /* for shaders in the quad form */
    VkDeviceMemory memory;
    VkDeviceSize size;
    void *mapped; /* for the host */
    bool coherent;
} Buffer;

/* A zeroed Buffer is empty. Growing drops the content, so the device must be done with it.
   `size` is from 1 to the adapter's `largest_buffer`, or for a store its `largest_allocation`. */
VkResult buffer_reserve(const Device *device, Buffer *buffer, BufferUse use, VkDeviceSize size);
void buffer_free(const Device *device, Buffer *buffer);

/* Lets the host see what the device wrote to a download buffer. */
VkResult buffer_invalidate(const Device *device, const Buffer *buffer);

#endif
