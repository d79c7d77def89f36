#include "gpu/adapter.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

enum { MAX_ADAPTERS = 64, MAX_FAMILIES = 32, RANKS = 4 };

/* A tile's arena leaves most of a card's memory to the results under way, and to other programs.
   The most is half of what a plan can index. */
enum { WORKING_SHARE = 8, LEAST_WORKING_BYTES = 128 << 20, MOST_WORKING_BYTES = 1 << 30 };

static VkDeviceSize smaller(VkDeviceSize a, VkDeviceSize b) {
    return a < b ? a : b;
}

static int rank_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 0;
    default: return 1;
    }
}

static uint32_t list_families(const Instance *instance, VkPhysicalDevice handle,
                              VkQueueFamilyProperties families[MAX_FAMILIES]) {
    uint32_t count = 0;
    instance->vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, NULL);
    if (count > MAX_FAMILIES) count = MAX_FAMILIES;
    instance->vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families);
    return count;
}

/* The first family that has the ability `wanted` and none of `unwanted`. */
static bool find_family(const Instance *instance, VkPhysicalDevice handle, VkQueueFlags wanted,
                        VkQueueFlags unwanted, Family *family) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = list_families(instance, handle, families);
    for (uint32_t i = 0; i < count; i++) {
        if ((families[i].queueFlags & (wanted | unwanted)) != wanted) continue;
        *family = (Family){i, families[i].timestampValidBits};
        return true;
    }
    return false;
}

static bool find_families(const Instance *instance, Adapter *adapter) {
    if (!find_family(instance, adapter->handle, VK_QUEUE_COMPUTE_BIT, 0, &adapter->compute)) {
        return false;
    }
    /* Video queues can copy too, but are not the copy engine. */
    VkQueueFlags copying = VK_QUEUE_TRANSFER_BIT | VK_QUEUE_SPARSE_BINDING_BIT;
    VkQueueFlags others = ~(copying | VK_QUEUE_PROTECTED_BIT);
    adapter->transfer = adapter->compute;
    find_family(instance, adapter->handle, VK_QUEUE_TRANSFER_BIT, others, &adapter->transfer);
    return true;
}

static VkResult read_extensions(const Instance *instance, Adapter *adapter, bool *names_driver) {
    uint32_t count = 0;
    VkResult result =
        instance->vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, NULL);
    if (result < 0) return result;
    VkExtensionProperties *list = calloc(count + 1, sizeof *list);
    if (!list) return VK_ERROR_OUT_OF_HOST_MEMORY;
    result = instance->vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, list);
    *names_driver = lists_extension(list, count, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME);
    adapter->has_float_controls =
        lists_extension(list, count, VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME);
    adapter->is_portability_subset = lists_extension(list, count, "VK_KHR_portability_subset");
    free(list);
    return result < 0 ? result : VK_SUCCESS;
}

static VkDeviceSize working_bytes(const VkPhysicalDeviceMemoryProperties *memory) {
    VkDeviceSize bytes = LEAST_WORKING_BYTES;
    for (uint32_t i = 0; i < memory->memoryHeapCount; i++) {
        VkMemoryHeap heap = memory->memoryHeaps[i];
        if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT && heap.size / WORKING_SHARE > bytes)
            bytes = heap.size / WORKING_SHARE;
    }
    return smaller(bytes, MOST_WORKING_BYTES);
}

static void read_properties(const Instance *instance, Adapter *adapter, bool names_driver) {
    VkPhysicalDeviceFloatControlsProperties floats = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES,
        .pNext = adapter->has_float_controls ? &floats : NULL};
    VkPhysicalDeviceMaintenance3Properties allocation = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
        .pNext = names_driver ? &driver : driver.pNext};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &allocation};
    instance->vkGetPhysicalDeviceProperties2(adapter->handle, &all);
    instance->vkGetPhysicalDeviceMemoryProperties(adapter->handle, &adapter->memory);

    const VkPhysicalDeviceLimits *limits = &all.properties.limits;
    adapter->largest_allocation = allocation.maxMemoryAllocationSize;
    adapter->largest_buffer =
        smaller(limits->maxStorageBufferRange, allocation.maxMemoryAllocationSize) / 16 * 16;
    adapter->working_buffer = smaller(adapter->largest_buffer, working_bytes(&adapter->memory));
    adapter->tick_seconds = limits->timestampPeriod * 1e-9;
    adapter->rounds_to_even = floats.shaderRoundingModeRTEFloat32;
    adapter->keeps_signed_zero = floats.shaderSignedZeroInfNanPreserveFloat32;
    adapter->prefers_quads = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE &&
                             limits->maxTexelBufferElements >= adapter->largest_buffer / 4;
    if (names_driver) {
        snprintf(adapter->description.driver, sizeof adapter->description.driver, "%s%s%s",
                 driver.driverName, driver.driverInfo[0] ? " " : "", driver.driverInfo);
    }
}

static VkResult describe(const Instance *instance, VkPhysicalDevice handle, Adapter *adapter) {
    VkPhysicalDeviceProperties basics;
    instance->vkGetPhysicalDeviceProperties(handle, &basics);
    *adapter = (Adapter){.handle = handle, .rank = rank_of(basics.deviceType)};
    rw_device *description = &adapter->description;
    description->hardware = basics.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    snprintf(description->name, sizeof description->name, "%s", basics.deviceName);
    snprintf(description->driver, sizeof description->driver, "version %#x", basics.driverVersion);
    adapter->usable = basics.apiVersion >= VK_API_VERSION_1_1 && find_families(instance, adapter);
    if (!adapter->usable) return VK_SUCCESS;
    bool names_driver = false;
    VkResult result = read_extensions(instance, adapter, &names_driver);
    if (result == VK_SUCCESS) read_properties(instance, adapter, names_driver);
    return result;
}

/* The caller frees `adapters`, also after a failure. */
static rw_status list_adapters(const Instance *instance, Adapter **adapters, uint32_t *count,
                               rw_error *error) {
    VkPhysicalDevice handles[MAX_ADAPTERS];
    *count = MAX_ADAPTERS;
    *adapters = calloc(MAX_ADAPTERS, sizeof **adapters);
    if (!*adapters) return fail_no_memory(error);
    VkResult result = instance->vkEnumeratePhysicalDevices(instance->handle, count, handles);
    /* The loader reports drivers that have no device as a failed initialization. */
    if (result == VK_ERROR_INITIALIZATION_FAILED || (result >= 0 && *count == 0)) {
        return fail_no_device(error);
    }
    for (uint32_t i = 0; result >= 0 && i < *count; i++) {
        result = describe(instance, handles[i], *adapters + i);
    }
    return vulkan_status(result, "list its devices", error);
}

bool adapter_suits_auto(const Adapter *adapter) {
    return adapter->description.hardware && !adapter->is_portability_subset;
}

static int standing(const Adapter *adapter) {
    if (!adapter->usable) return -1;
    return adapter->rank + (adapter_suits_auto(adapter) ? RANKS : 0);
}

static uint32_t best_of(const Adapter *adapters, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (standing(&adapters[i]) > standing(&adapters[best])) best = i;
    }
    return best;
}

static rw_status pick(const Adapter *adapters, uint32_t count, int32_t index, bool unasked,
                      Adapter *adapter, rw_error *error) {
    uint32_t chosen = index < 0 ? best_of(adapters, count) : (uint32_t)index;
    if (chosen >= count) {
        return fail(error, RW_UNAVAILABLE, "there is no Vulkan device %d; use 0 to %u", index,
                    count - 1);
    }
    *adapter = adapters[chosen];
    const char *name = adapter->description.name;
    if (!adapter->usable) {
        return fail(error, RW_UNAVAILABLE, "%s lacks Vulkan 1.1 compute; update its driver", name);
    }
    if (unasked && !adapter_suits_auto(adapter)) {
        return fail(error, RW_UNAVAILABLE, "%s is not a GPU with a conformant driver", name);
    }
    return RW_OK;
}

rw_status adapter_choose(const Instance *instance, int32_t index, bool unasked, Adapter *adapter,
                         rw_error *error) {
    Adapter *adapters = NULL;
    uint32_t count = 0;
    rw_status status = list_adapters(instance, &adapters, &count, error);
    if (status == RW_OK && adapters) {
        status = pick(adapters, count, index, unasked, adapter, error);
    }
    free(adapters);
    return status;
}

rw_status adapter_adopt(const Instance *instance, const rw_vulkan_device *device, Adapter *adapter,
                        rw_error *error) {
    Adapter found;
    VkResult result = describe(instance, device->physical_device, &found);
    rw_status status = vulkan_status(result, "describe the device", error);
    if (status == RW_OK) status = pick(&found, 1, 0, false, adapter, error);
    if (status != RW_OK) return status;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t index = device->queue_family;
    if (index >= list_families(instance, adapter->handle, families) ||
        !(families[index].queueFlags & VK_QUEUE_COMPUTE_BIT)) {
        return fail(error, RW_INVALID, "%s has no queue family %u that can compute",
                    adapter->description.name, index);
    }
    adapter->compute = adapter->transfer = (Family){index, families[index].timestampValidBits};
    if (!device->float_controls) adapter->rounds_to_even = adapter->keeps_signed_zero = false;
    return RW_OK;
}

rw_status rw_devices(rw_device *devices, size_t capacity, size_t *count, rw_error *error) {
    Instance instance;
    Adapter *adapters = NULL;
    uint32_t present = 0;
    rw_status status = instance_open(&instance, error);
    if (status == RW_OK) status = list_adapters(&instance, &adapters, &present, error);
    *count = status == RW_OK && adapters ? present : 0;
    for (size_t i = 0; i < *count && i < capacity; i++) devices[i] = adapters[i].description;
    free(adapters);
    instance_close(&instance);
    return status;
}
