#include "gpu/device.h"

#include <string.h>

#include "base/error.h"

VkResult null_on_failure(VkResult result, void *object) {
    /* Such handles have 64 bits on every platform. */
    if (result != VK_SUCCESS) memset(object, 0, sizeof(uint64_t));
    return result;
}

static void load_functions(Device *device, VkDevice handle) {
    device->handle = handle;
#define LOAD(name) device->name = (PFN_##name)device->instance.vkGetDeviceProcAddr(handle, #name);
    DEVICE_FUNCTIONS(LOAD)
#undef LOAD
}

static VkResult create_device(Device *device) {
    const Adapter *adapter = &device->adapter;
    const char *extensions[2];
    uint32_t extension_count = 0;
    if (adapter->has_float_controls) {
        extensions[extension_count++] = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME;
    }
    if (adapter->is_portability_subset) extensions[extension_count++] = "VK_KHR_portability_subset";

    float priority = 0.5f;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = adapter->compute.index,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceQueueCreateInfo queues[] = {queue, queue};
    queues[1].queueFamilyIndex = adapter->transfer.index;
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .queueCreateInfoCount =
                                   adapter->transfer.index == adapter->compute.index ? 1 : 2,
                               .pQueueCreateInfos = queues,
                               .enabledExtensionCount = extension_count,
                               .ppEnabledExtensionNames = extensions};
    VkDevice handle = VK_NULL_HANDLE;
    VULKAN_TRY(device->instance.vkCreateDevice(adapter->handle, &info, NULL, &handle));
    load_functions(device, handle);
    device->vkGetDeviceQueue(handle, adapter->compute.index, 0, &device->compute);
    device->vkGetDeviceQueue(handle, adapter->transfer.index, 0, &device->transfer);
    return VK_SUCCESS;
}

rw_status device_open(Device *device, int32_t index, bool unasked, rw_error *error) {
    rw_status status = instance_open(&device->instance, error);
    if (status != RW_OK) return status;
    status = adapter_choose(&device->instance, index, unasked, &device->adapter, error);
    if (status != RW_OK) return status;
    return vulkan_status(create_device(device), "open the device", error);
}

rw_status device_adopt(Device *device, const rw_vulkan_device *lent, rw_error *error) {
    if (!lent->get_instance_proc_addr || !lent->instance || !lent->physical_device ||
        !lent->device || !lent->queue) {
        return fail(error, RW_INVALID,
                    "an rw_vulkan_device needs get_instance_proc_addr, and all four handles");
    }
    if (!lent->lock_queue != !lent->unlock_queue) {
        return fail(error, RW_INVALID, "give both lock_queue and unlock_queue, or neither");
    }
    if (!instance_load(&device->instance, lent->instance, lent->get_instance_proc_addr)) {
        return fail(error, RW_UNAVAILABLE, "the instance is not of Vulkan 1.1; set its apiVersion");
    }
    rw_status status = adapter_adopt(&device->instance, lent, &device->adapter, error);
    if (status != RW_OK) return status;
    device->lent = *lent;
    device->compute = device->transfer = lent->queue;
    load_functions(device, lent->device);
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return vulkan_status(VULKAN_CREATE(device, vkCreateFence, &fence, &device->drained),
                         "prepare the device", error);
}

void device_close(Device *device) {
    if (device->drained) device->vkDestroyFence(device->handle, device->drained, NULL);
    if (device->handle && !device->lent.device) device->vkDestroyDevice(device->handle, NULL);
    instance_close(&device->instance);
}

VkResult device_submit(const Device *device, VkQueue queue, const VkSubmitInfo *info,
                       VkFence fence) {
    const rw_vulkan_device *lent = &device->lent;
    if (lent->lock_queue) lent->lock_queue(lent->user);
    VkResult result = device->vkQueueSubmit(queue, 1, info, fence);
    if (lent->unlock_queue) lent->unlock_queue(lent->user);
    device->counts->submissions++;
    return result;
}

/* A fence follows all that was submitted to its queue before it. */
static VkResult wait_by_fence(const Device *device) {
    VkSubmitInfo nothing = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO};
    VULKAN_TRY(device_submit(device, device->compute, &nothing, device->drained));
    VULKAN_TRY(device->vkWaitForFences(device->handle, 1, &device->drained, VK_TRUE, UINT64_MAX));
    return device->vkResetFences(device->handle, 1, &device->drained);
}

/* The caller's other queues are not ours to wait for, and its lock should not be held for long. */
VkResult device_wait(const Device *device) {
    const rw_vulkan_device *lent = &device->lent;
    if (!lent->device) return device->vkDeviceWaitIdle(device->handle);
    if (!device->drained || wait_by_fence(device) == VK_SUCCESS) return VK_SUCCESS;
    if (lent->lock_queue) lent->lock_queue(lent->user);
    VkResult result = device->vkQueueWaitIdle(device->compute);
    if (lent->unlock_queue) lent->unlock_queue(lent->user);
    VULKAN_TRY(result);
    return device->vkResetFences(device->handle, 1, &device->drained);
}
