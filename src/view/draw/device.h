/* The Vulkan device that draws the window, with its one command buffer. Workers adopt it. */
#ifndef VIEW_DRAW_DEVICE_H
#define VIEW_DRAW_DEVICE_H

#include "view/model/base.h"

#define GLFW_INCLUDE_VULKAN
#include "os/threads/threads.h"
#include "ridgewarp_vulkan.h"

#include <GLFW/glfw3.h>

typedef struct DrawingDevice {
    VkInstance instance;
    VkSurfaceKHR surface;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkDevice handle;
    uint32_t family;
    VkQueue queue;
    Mutex queue_lock;
    bool float_controls;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkFence finished;
    VkDescriptorPool descriptor_pool;
    bool recording, submitted;
} DrawingDevice;

/* Ends the program, naming the action, unless the result is a success. */
void vulkan_check(VkResult result, const char *action);

/* Makes the instance and the window's surface, and says if it could. Destroy it in either case. */
bool device_create(DrawingDevice *device, GLFWwindow *window);
void device_destroy(DrawingDevice *device);

enum { MAX_DEVICES = 16 };

/* The best first, or only the one with the index `chosen` unless that is negative. */
uint32_t device_candidates(const DrawingDevice *device, int32_t chosen,
                           VkPhysicalDevice candidates[MAX_DEVICES]);

/* False means that this one cannot draw to the window. Closing leaves the surface for another. */
bool device_open(DrawingDevice *device, VkPhysicalDevice physical);
void device_close(DrawingDevice *device);

/* For the library, which then takes the queue's lock as every other user must. */
rw_vulkan_device device_for_library(DrawingDevice *device);

bool device_is_software(const DrawingDevice *device);

/* The command buffer, which begins recording once the work submitted before it has finished. */
VkCommandBuffer device_commands(DrawingDevice *device);

/* Either semaphore may be null. */
void device_submit(DrawingDevice *device, VkSemaphore wait, VkSemaphore signal);

/* Makes all that is recorded so far visible to what follows, and to the host. */
void device_barrier(DrawingDevice *device);

/* Submits what is recorded and waits for it; afterwards any resource may be changed. */
void device_finish(DrawingDevice *device);

VkDeviceMemory device_allocate(DrawingDevice *device, VkMemoryRequirements requirements,
                               VkMemoryPropertyFlags properties);

/* A zeroed one is empty, and may be destroyed. */
typedef struct DeviceBuffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *bytes; /* coherent; NULL unless it is mapped */
    size_t size;
} DeviceBuffer;

DeviceBuffer buffer_create_mapped(DrawingDevice *device, size_t size, VkBufferUsageFlags usage);
DeviceBuffer buffer_create_local(DrawingDevice *device, size_t size, VkBufferUsageFlags usage);
void device_buffer_destroy(DrawingDevice *device, DeviceBuffer *buffer);

#endif
