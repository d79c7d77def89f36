/* The Vulkan loader and an instance. Every function is called through a table that one context
   owns, so contexts share nothing. */
#ifndef GPU_INSTANCE_H
#define GPU_INSTANCE_H

#define VK_NO_PROTOTYPES
#include "ridgewarp_vulkan.h"

#define INSTANCE_FUNCTIONS(X)                                                                      \
    X(vkCreateDevice)                                                                              \
    X(vkDestroyInstance)                                                                           \
    X(vkEnumerateDeviceExtensionProperties)                                                        \
    X(vkEnumeratePhysicalDevices)                                                                  \
    X(vkGetDeviceProcAddr)                                                                         \
    X(vkGetPhysicalDeviceMemoryProperties)                                                         \
    X(vkGetPhysicalDeviceProperties)                                                               \
    X(vkGetPhysicalDeviceProperties2)                                                              \
    X(vkGetPhysicalDeviceQueueFamilyProperties)

#define VULKAN_POINTER(name) PFN_##name name;

typedef struct Instance {
    VkInstance handle; /* null if it is the caller's */
    INSTANCE_FUNCTIONS(VULKAN_POINTER)
} Instance;

/* Closing a zeroed instance, or one that failed to open, does nothing. */
rw_status instance_open(Instance *instance, rw_error *error);
void instance_close(Instance *instance);

/* Finds the functions of an instance, and returns whether it has them all. */
bool instance_load(Instance *instance, VkInstance handle, PFN_vkGetInstanceProcAddr find);

bool lists_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name);

/* RW_OK for VK_SUCCESS; otherwise the error "Vulkan could not `action`: why". */
rw_status vulkan_status(VkResult result, const char *action, rw_error *error);

/* The error for a machine that has a loader but no device. */
rw_status fail_no_device(rw_error *error);

#endif
