#include "view/draw/device.h"

#include "os/desktop.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FAMILIES = 16, MAX_DESCRIPTOR_SETS = 48 };

void vulkan_check(VkResult result, const char *action) {
    if (result >= VK_SUCCESS) return;
    const char *cause = "failed";
    if (result == VK_ERROR_DEVICE_LOST) cause = "lost the device";
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        cause = "ran out of memory";
    desktop_complain(phrase("Vulkan %s while %s (error %d)", cause, action, result).text);
    exit(1);
}

static bool create_instance(DrawingDevice *device) {
    uint32_t count = 0;
    const char **extensions = glfwGetRequiredInstanceExtensions(&count);
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pApplicationName = "ridgewarp-view",
                                     .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .enabledExtensionCount = count,
                                 .ppEnabledExtensionNames = extensions};
    return extensions && vkCreateInstance(&info, NULL, &device->instance) == VK_SUCCESS;
}

static bool find_family(VkPhysicalDevice physical, VkSurfaceKHR surface, uint32_t *family) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (*family = 0; *family < count; ++*family) {
        VkBool32 presents = VK_FALSE;
        vkGetPhysicalDeviceSurfaceSupportKHR(physical, *family, surface, &presents);
        const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        if (presents && (families[*family].queueFlags & needed) == needed) return true;
    }
    return false;
}

static int rank(VkPhysicalDevice physical) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 2;
    return properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
}

uint32_t device_candidates(const DrawingDevice *device, int32_t chosen,
                           VkPhysicalDevice candidates[MAX_DEVICES]) {
    VkPhysicalDevice found[MAX_DEVICES];
    uint32_t present = MAX_DEVICES, count = 0;
    if (vkEnumeratePhysicalDevices(device->instance, &present, found) < VK_SUCCESS) return 0;
    for (int wanted = 2; wanted >= 0; wanted--)
        for (uint32_t index = 0; index < present; index++)
            if (rank(found[index]) == wanted && (chosen < 0 || index == (uint32_t)chosen))
                candidates[count++] = found[index];
    return count;
}

static bool offers(VkPhysicalDevice physical, const char *extension) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *all = allocate((count + 1) * sizeof *all);
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, all);
    while (count > 0 && strcmp(all[count - 1].extensionName, extension) != 0) count--;
    free(all);
    return count > 0;
}

static bool create_handle(DrawingDevice *device) {
    const float priority = 1;
    const char *extensions[] = {VK_KHR_SWAPCHAIN_EXTENSION_NAME,
                                VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME};
    device->float_controls = offers(device->physical, extensions[1]);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = device->family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = device->float_controls ? 2 : 1,
                               .ppEnabledExtensionNames = extensions};
    VkDevice handle;
    if (vkCreateDevice(device->physical, &info, NULL, &handle) != VK_SUCCESS) return false;
    device->handle = handle;
    vkGetDeviceQueue(handle, device->family, 0, &device->queue);
    return true;
}

static void create_pools(DrawingDevice *device) {
    const char *action = "setting up the device";
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = device->family};
    vulkan_check(vkCreateCommandPool(device->handle, &pool, NULL, &device->command_pool), action);
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = device->command_pool,
                                            .commandBufferCount = 1};
    vulkan_check(vkAllocateCommandBuffers(device->handle, &commands, &device->commands), action);
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    vulkan_check(vkCreateFence(device->handle, &fence, NULL, &device->finished), action);

    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, MAX_DESCRIPTOR_SETS};
    VkDescriptorPoolCreateInfo sets = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
                                       .maxSets = MAX_DESCRIPTOR_SETS,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &size};
    vulkan_check(vkCreateDescriptorPool(device->handle, &sets, NULL, &device->descriptor_pool),
                 action);
}

bool device_create(DrawingDevice *device, GLFWwindow *window) {
    *device = (DrawingDevice){0};
    mutex_init(&device->queue_lock);
    return create_instance(device) &&
           glfwCreateWindowSurface(device->instance, window, NULL, &device->surface) == VK_SUCCESS;
}

bool device_open(DrawingDevice *device, VkPhysicalDevice physical) {
    device->physical = physical;
    vkGetPhysicalDeviceProperties(physical, &device->properties);
    if (device->properties.apiVersion < VK_API_VERSION_1_1 ||
        !find_family(physical, device->surface, &device->family) || !create_handle(device))
        return false;
    create_pools(device);
    return true;
}

void device_close(DrawingDevice *device) {
    if (!device->handle) return;
    vkDestroyDescriptorPool(device->handle, device->descriptor_pool, NULL);
    vkDestroyFence(device->handle, device->finished, NULL);
    vkDestroyCommandPool(device->handle, device->command_pool, NULL);
    vkDestroyDevice(device->handle, NULL);
    device->handle = VK_NULL_HANDLE;
}

void device_destroy(DrawingDevice *device) {
    device_close(device);
    if (device->surface) vkDestroySurfaceKHR(device->instance, device->surface, NULL);
    if (device->instance) vkDestroyInstance(device->instance, NULL);
    mutex_destroy(&device->queue_lock);
}

static void lock_queue(void *lock) {
    mutex_lock(lock);
}

static void unlock_queue(void *lock) {
    mutex_unlock(lock);
}

rw_vulkan_device device_for_library(DrawingDevice *device) {
    return (rw_vulkan_device){.get_instance_proc_addr = vkGetInstanceProcAddr,
                              .instance = device->instance,
                              .physical_device = device->physical,
                              .device = device->handle,
                              .queue_family = device->family,
                              .queue = device->queue,
                              .float_controls = device->float_controls,
                              .lock_queue = lock_queue,
                              .unlock_queue = unlock_queue,
                              .user = &device->queue_lock};
}

bool device_is_software(const DrawingDevice *device) {
    return device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

static void await_submission(DrawingDevice *device) {
    if (!device->submitted) return;
    vulkan_check(vkWaitForFences(device->handle, 1, &device->finished, VK_TRUE, UINT64_MAX),
                 "drawing");
    vulkan_check(vkResetFences(device->handle, 1, &device->finished), "drawing");
    device->submitted = false;
}

VkCommandBuffer device_commands(DrawingDevice *device) {
    if (device->recording) return device->commands;
    await_submission(device);
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    vulkan_check(vkResetCommandPool(device->handle, device->command_pool, 0), "drawing");
    vulkan_check(vkBeginCommandBuffer(device->commands, &info), "drawing");
    device->recording = true;
    return device->commands;
}

void device_submit(DrawingDevice *device, VkSemaphore wait, VkSemaphore signal) {
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = wait != VK_NULL_HANDLE,
                         .pWaitSemaphores = &wait,
                         .pWaitDstStageMask = &stage,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &device->commands,
                         .signalSemaphoreCount = signal != VK_NULL_HANDLE,
                         .pSignalSemaphores = &signal};
    vulkan_check(vkEndCommandBuffer(device->commands), "drawing");
    mutex_lock(&device->queue_lock);
    VkResult result = vkQueueSubmit(device->queue, 1, &info, device->finished);
    mutex_unlock(&device->queue_lock);
    vulkan_check(result, "drawing");
    device->recording = false;
    device->submitted = true;
}

void device_barrier(DrawingDevice *device) {
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                                VK_ACCESS_MEMORY_WRITE_BIT |
                                                VK_ACCESS_HOST_READ_BIT};
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(device_commands(device), all, all | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
}

void device_finish(DrawingDevice *device) {
    if (device->recording) device_submit(device, VK_NULL_HANDLE, VK_NULL_HANDLE);
    await_submission(device);
}

/* Vulkan guarantees a type with the properties that this program asks for. */
VkDeviceMemory device_allocate(DrawingDevice *device, VkMemoryRequirements requirements,
                               VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(device->physical, &types);
    uint32_t type = 0;
    while (type + 1 < types.memoryTypeCount &&
           !((requirements.memoryTypeBits >> type & 1) &&
             (types.memoryTypes[type].propertyFlags & properties) == properties))
        type++;
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = requirements.size,
                                 .memoryTypeIndex = type};
    VkDeviceMemory memory;
    vulkan_check(vkAllocateMemory(device->handle, &info, NULL, &memory), "allocating");
    return memory;
}

static DeviceBuffer buffer_in(DrawingDevice *device, size_t size, VkBufferUsageFlags usage,
                              VkMemoryPropertyFlags memory) {
    const char *action = "making a buffer";
    DeviceBuffer buffer = {.size = size};
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    vulkan_check(vkCreateBuffer(device->handle, &info, NULL, &buffer.handle), action);
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device->handle, buffer.handle, &requirements);
    buffer.memory = device_allocate(device, requirements, memory);
    vulkan_check(vkBindBufferMemory(device->handle, buffer.handle, buffer.memory, 0), action);
    if (memory & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)
        vulkan_check(vkMapMemory(device->handle, buffer.memory, 0, size, 0, &buffer.bytes), action);
    return buffer;
}

DeviceBuffer buffer_create_mapped(DrawingDevice *device, size_t size, VkBufferUsageFlags usage) {
    return buffer_in(device, size, usage,
                     VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
}

DeviceBuffer buffer_create_local(DrawingDevice *device, size_t size, VkBufferUsageFlags usage) {
    return buffer_in(device, size, usage, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

void device_buffer_destroy(DrawingDevice *device, DeviceBuffer *buffer) {
    vkDestroyBuffer(device->handle, buffer->handle, NULL);
    vkFreeMemory(device->handle, buffer->memory, NULL);
    *buffer = (DeviceBuffer){0};
}
