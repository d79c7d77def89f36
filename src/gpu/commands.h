/* Command buffers for one queue: recorded, submitted one after another, and recycled together. */
#ifndef GPU_COMMANDS_H
#define GPU_COMMANDS_H

#include "gpu/device.h"

typedef struct Commands {
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer open; /* the one being recorded */
    VkCommandBuffer *buffers;
    size_t used, count;
} Commands;

enum {
    IN_KERNELS = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
    IN_COPIES = VK_PIPELINE_STAGE_TRANSFER_BIT,
    ON_HOST = VK_PIPELINE_STAGE_HOST_BIT,
    ANYWHERE = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT /* the caller's commands too */
};

/* Rows in a buffer. */
typedef struct BufferRows {
    VkBuffer buffer;
    VkDeviceSize offset, row_bytes;
} BufferRows;

/* Any of these may be null. */
typedef struct Signals {
    VkSemaphore after, then;
    VkFence fence;
} Signals;

/* `commands` starts zeroed, and is freed also after a failure. */
VkResult commands_create(const Device *device, Commands *commands, Family family, VkQueue queue);
void commands_free(const Device *device, Commands *commands);

/* Opens a first buffer, once the device is done with all that were submitted. */
VkResult commands_restart(const Device *device, Commands *commands);

/* Opens another buffer, after a submission. */
VkResult commands_continue(const Device *device, Commands *commands);

VkResult commands_submit(const Device *device, Commands *commands, Signals signals);

/* Copies the first `bytes` of each of `count` rows. */
void commands_copy_rows(const Device *device, const Commands *commands, BufferRows from,
                        BufferRows to, size_t bytes, size_t count);

/* Later work in the stages `to` waits for earlier work in `from`, and sees what it wrote. */
void commands_barrier(const Device *device, const Commands *commands, VkPipelineStageFlags from,
                      VkPipelineStageFlags to);

#endif
