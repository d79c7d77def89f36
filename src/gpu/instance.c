#include "gpu/instance.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "os/threads/threads.h"

/* volk finds the loader. Its pointers are hidden in the library, and only those that need no
   instance are ever set, once. */
#define VOLK_IMPLEMENTATION
#include <volk.h>

static void find_loader(void) {
    (void)volkInitialize();
}

static const char *cause_of(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of device memory";
    case VK_ERROR_MEMORY_MAP_FAILED: return "out of address space";
    case VK_ERROR_DEVICE_LOST: return "the device was lost";
    case VK_ERROR_INITIALIZATION_FAILED: return "the driver did not start";
    default: return "the driver refused";
    }
}

rw_status vulkan_status(VkResult result, const char *action, rw_error *error) {
    if (result == VK_SUCCESS) return RW_OK;
    bool memory = result == VK_ERROR_OUT_OF_HOST_MEMORY ||
                  result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_MEMORY_MAP_FAILED;
    return fail(error, memory ? RW_NO_MEMORY : RW_FAILED, "Vulkan could not %s: %s (VkResult %d)",
                action, cause_of(result), (int)result);
}

rw_status fail_no_device(rw_error *error) {
    return fail(error, RW_UNAVAILABLE,
                "no Vulkan device was found; install your GPU's Vulkan driver, or on Debian the "
                "package mesa-vulkan-drivers");
}

bool lists_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(extensions[i].extensionName, name) == 0) return true;
    }
    return false;
}

static VkResult offers_extension(const char *name, bool *offered) {
    uint32_t count = 0;
    VkResult result = vkEnumerateInstanceExtensionProperties(NULL, &count, NULL);
    if (result < 0) return result;
    VkExtensionProperties *extensions = calloc(count + 1, sizeof *extensions);
    if (!extensions) return VK_ERROR_OUT_OF_HOST_MEMORY;
    result = vkEnumerateInstanceExtensionProperties(NULL, &count, extensions);
    *offered = lists_extension(extensions, count, name);
    free(extensions);
    return result < 0 ? result : VK_SUCCESS;
}

static VkResult create_instance(VkInstance *handle) {
    /* Without this extension the loader hides MoltenVK. */
    const char *portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    bool portable = false;
    VkResult result = offers_extension(portability, &portable);
    if (result != VK_SUCCESS) return result;
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pEngineName = "ridgewarp",
                                     .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .flags = portable ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &application,
        .enabledExtensionCount = portable ? 1 : 0,
        .ppEnabledExtensionNames = &portability};
    return vkCreateInstance(&info, NULL, handle);
}

bool instance_load(Instance *instance, VkInstance handle, PFN_vkGetInstanceProcAddr find) {
    bool complete = true;
#define LOAD(name) complete &= (instance->name = (PFN_##name)find(handle, #name)) != NULL;
    INSTANCE_FUNCTIONS(LOAD)
#undef LOAD
    return complete;
}

rw_status instance_open(Instance *instance, rw_error *error) {
    static Once once = ONCE_INIT;
    *instance = (Instance){0};
    run_once(&once, find_loader);
    if (!vkCreateInstance || volkGetInstanceVersion() < VK_API_VERSION_1_1) {
        return fail(error, RW_UNAVAILABLE,
                    "no Vulkan 1.1 loader was found; install your GPU's Vulkan driver, or on "
                    "Debian the packages libvulkan1 and mesa-vulkan-drivers");
    }
    VkInstance handle = VK_NULL_HANDLE;
    VkResult result = create_instance(&handle);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) return fail_no_device(error);
    if (result != VK_SUCCESS) return vulkan_status(result, "start", error);
    instance->handle = handle;
    (void)instance_load(instance, handle, vkGetInstanceProcAddr);
    return RW_OK;
}

void instance_close(Instance *instance) {
    if (instance->handle) instance->vkDestroyInstance(instance->handle, NULL);
    instance->handle = VK_NULL_HANDLE;
}
