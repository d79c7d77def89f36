#include "gpu/commands.h"

#include <stdlib.h>

VkResult commands_create(const Device *device, Commands *commands, Family family, VkQueue queue) {
    VkCommandPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = family.index};
    commands->queue = queue;
    return VULKAN_CREATE(device, vkCreateCommandPool, &info, &commands->pool);
}

void commands_free(const Device *device, Commands *commands) {
    device->vkDestroyCommandPool(device->handle, commands->pool, NULL);
    free(commands->buffers);
}

static VkResult add_buffer(const Device *device, Commands *commands) {
    VkCommandBuffer *buffers =
        realloc(commands->buffers, (commands->count + 1) * sizeof(VkCommandBuffer));
    if (!buffers) return VK_ERROR_OUT_OF_HOST_MEMORY;
    commands->buffers = buffers;
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = commands->pool,
                                        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                        .commandBufferCount = 1};
    VULKAN_TRY(device->vkAllocateCommandBuffers(device->handle, &info, buffers + commands->count));
    commands->count++;
    return VK_SUCCESS;
}

VkResult commands_restart(const Device *device, Commands *commands) {
    VULKAN_TRY(device->vkResetCommandPool(device->handle, commands->pool, 0));
    commands->used = 0;
    return commands_continue(device, commands);
}

VkResult commands_continue(const Device *device, Commands *commands) {
    if (commands->used == commands->count) VULKAN_TRY(add_buffer(device, commands));
    commands->open = commands->buffers[commands->used++];
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return device->vkBeginCommandBuffer(commands->open, &info);
}

VkResult commands_submit(const Device *device, Commands *commands, Signals signals) {
    VULKAN_TRY(device->vkEndCommandBuffer(commands->open));
    VkPipelineStageFlags waiting = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = signals.after ? 1 : 0,
                         .pWaitSemaphores = &signals.after,
                         .pWaitDstStageMask = &waiting,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands->open,
                         .signalSemaphoreCount = signals.then ? 1 : 0,
                         .pSignalSemaphores = &signals.then};
    return device_submit(device, commands->queue, &info, signals.fence);
}

void commands_copy_rows(const Device *device, const Commands *commands, BufferRows from,
                        BufferRows to, size_t bytes, size_t count) {
    enum { ROWS_A_COMMAND = 256 };
    if (from.row_bytes == bytes && to.row_bytes == bytes) {
        bytes *= count;
        count = 1;
    }
    for (size_t row = 0; row < count;) {
        VkBufferCopy regions[ROWS_A_COMMAND];
        uint32_t listed = 0;
        for (; row < count && listed < ROWS_A_COMMAND; row++) {
            regions[listed++] = (VkBufferCopy){from.offset + row * from.row_bytes,
                                               to.offset + row * to.row_bytes, bytes};
        }
        device->vkCmdCopyBuffer(commands->open, from.buffer, to.buffer, listed, regions);
    }
}

static VkAccessFlags writes_of(VkPipelineStageFlags stages) {
    return (stages & IN_KERNELS ? VK_ACCESS_SHADER_WRITE_BIT : 0u) |
           (stages & IN_COPIES ? VK_ACCESS_TRANSFER_WRITE_BIT : 0u) |
           (stages & ANYWHERE ? VK_ACCESS_MEMORY_WRITE_BIT : 0u);
}

static VkAccessFlags reads_of(VkPipelineStageFlags stages) {
    return (stages & IN_KERNELS ? VK_ACCESS_SHADER_READ_BIT : 0u) |
           (stages & IN_COPIES ? VK_ACCESS_TRANSFER_READ_BIT : 0u) |
           (stages & ON_HOST ? VK_ACCESS_HOST_READ_BIT : 0u) |
           (stages & ANYWHERE ? VK_ACCESS_MEMORY_READ_BIT : 0u);
}

void commands_barrier(const Device *device, const Commands *commands, VkPipelineStageFlags from,
                      VkPipelineStageFlags to) {
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = writes_of(from),
                               .dstAccessMask = reads_of(to) | writes_of(to)};
    device->vkCmdPipelineBarrier(commands->open, from, to, 0, 1, &barrier, 0, NULL, 0, NULL);
    device->counts->barriers++;
}
