/* An open device with its two queues, or one of the caller's with the queue that it lends. */
#ifndef GPU_DEVICE_H
#define GPU_DEVICE_H

#include "gpu/adapter.h"

#define DEVICE_FUNCTIONS(X)                                                                        \
    X(vkAllocateCommandBuffers)                                                                    \
    X(vkAllocateDescriptorSets)                                                                    \
    X(vkAllocateMemory)                                                                            \
    X(vkBeginCommandBuffer)                                                                        \
    X(vkBindBufferMemory)                                                                          \
    X(vkCmdBindDescriptorSets)                                                                     \
    X(vkCmdBindPipeline)                                                                           \
    X(vkCmdCopyBuffer)                                                                             \
    X(vkCmdDispatch)                                                                               \
    X(vkCmdFillBuffer)                                                                             \
    X(vkCmdPipelineBarrier)                                                                        \
    X(vkCmdPushConstants)                                                                          \
    X(vkCmdResetQueryPool)                                                                         \
    X(vkCmdWriteTimestamp)                                                                         \
    X(vkCreateBuffer)                                                                              \
    X(vkCreateBufferView)                                                                          \
    X(vkCreateCommandPool)                                                                         \
    X(vkCreateComputePipelines)                                                                    \
    X(vkCreateDescriptorPool)                                                                      \
    X(vkCreateDescriptorSetLayout)                                                                 \
    X(vkCreateFence)                                                                               \
    X(vkCreatePipelineLayout)                                                                      \
    X(vkCreateQueryPool)                                                                           \
    X(vkCreateSemaphore)                                                                           \
    X(vkCreateShaderModule)                                                                        \
    X(vkDestroyBuffer)                                                                             \
    X(vkDestroyBufferView)                                                                         \
    X(vkDestroyCommandPool)                                                                        \
    X(vkDestroyDescriptorPool)                                                                     \
    X(vkDestroyDescriptorSetLayout)                                                                \
    X(vkDestroyDevice)                                                                             \
    X(vkDestroyFence)                                                                              \
    X(vkDestroyPipeline)                                                                           \
    X(vkDestroyPipelineLayout)                                                                     \
    X(vkDestroyQueryPool)                                                                          \
    X(vkDestroySemaphore)                                                                          \
    X(vkDestroyShaderModule)                                                                       \
    X(vkDeviceWaitIdle)                                                                            \
    X(vkEndCommandBuffer)                                                                          \
    X(vkFreeMemory)                                                                                \
    X(vkGetBufferMemoryRequirements)                                                               \
    X(vkGetDeviceQueue)                                                                            \
    X(vkGetQueryPoolResults)                                                                       \
    X(vkInvalidateMappedMemoryRanges)                                                              \
    X(vkMapMemory)                                                                                 \
    X(vkQueueSubmit)                                                                               \
    X(vkQueueWaitIdle)                                                                             \
    X(vkResetCommandPool)                                                                          \
    X(vkResetFences)                                                                               \
    X(vkUpdateDescriptorSets)                                                                      \
    X(vkWaitForFences)

typedef struct Device {
    Instance instance;
    Adapter adapter;
    VkDevice handle;
    VkQueue compute, transfer; /* one and the same without a copy engine */
    rw_vulkan_device lent;     /* zeroed unless it is the caller's */
    VkFence drained;           /* then, for device_wait */
    rw_vulkan_counts *counts;
    DEVICE_FUNCTIONS(VULKAN_POINTER)
} Device;

/* Returns a Vulkan call's failure from the calling function. */
#define VULKAN_TRY(call)                                                                           \
    do {                                                                                           \
        VkResult tried = (call);                                                                   \
        if (tried != VK_SUCCESS) return tried;                                                     \
    } while (0)

/* Calls a vkCreate function. A failed call leaves its output undefined, so this nulls it, and the
   object can be destroyed either way. */
#define VULKAN_CREATE(device, function, info, object)                                              \
    null_on_failure((device)->function((device)->handle, info, NULL, object), object)

VkResult null_on_failure(VkResult result, void *object);

/* `device` starts zeroed but for `counts`, and is closed also when it failed to open. */
rw_status device_open(Device *device, int32_t index, bool unasked, rw_error *error);
rw_status device_adopt(Device *device, const rw_vulkan_device *lent, rw_error *error);
void device_close(Device *device);

/* One thread at a time may submit or wait. The wait is for all that the library has submitted. */
VkResult device_submit(const Device *device, VkQueue queue, const VkSubmitInfo *info,
                       VkFence fence);
VkResult device_wait(const Device *device);

#endif
