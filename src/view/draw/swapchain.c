#include "view/draw/swapchain.h"

#include <stdlib.h>

enum { MAX_FORMATS = 256 };

static const char action[] = "making the swapchain";

/* Pictures are already encoded for display, so the format must not encode them again. */
static bool choose_format(const DrawingDevice *device, VkSurfaceFormatKHR *chosen) {
    VkSurfaceFormatKHR formats[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    if (vkGetPhysicalDeviceSurfaceFormatsKHR(device->physical, device->surface, &count, formats) <
            VK_SUCCESS ||
        count == 0)
        return false;
    *chosen = formats[0];
    while (count-- > 0) {
        VkFormat format = formats[count].format;
        if (formats[count].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_R8G8B8A8_UNORM))
            *chosen = formats[count];
    }
    return true;
}

static VkSemaphore semaphore_create(const DrawingDevice *device) {
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore;
    vulkan_check(vkCreateSemaphore(device->handle, &info, NULL, &semaphore), action);
    return semaphore;
}

static void destroy_images(Swapchain *swapchain) {
    VkDevice device = swapchain->device->handle;
    device_finish(swapchain->device);
    mutex_lock(&swapchain->device->queue_lock);
    VkResult result = vkDeviceWaitIdle(device);
    mutex_unlock(&swapchain->device->queue_lock);
    vulkan_check(result, action);
    for (uint32_t index = 0; index < swapchain->image_count; index++) {
        vkDestroyFramebuffer(device, swapchain->images[index].framebuffer, NULL);
        vkDestroyImageView(device, swapchain->images[index].view, NULL);
        vkDestroySemaphore(device, swapchain->images[index].drawn, NULL);
    }
    free(swapchain->images);
    swapchain->images = NULL;
    swapchain->image_count = 0;
}

void swapchain_destroy(Swapchain *swapchain) {
    VkDevice device = swapchain->device->handle;
    destroy_images(swapchain);
    vkDestroySwapchainKHR(device, swapchain->handle, NULL);
    vkDestroySemaphore(device, swapchain->acquired, NULL);
    vkDestroyRenderPass(device, swapchain->pass, NULL);
}

static void create_images(Swapchain *swapchain) {
    DrawingDevice *device = swapchain->device;
    uint32_t count = 0;
    vulkan_check(vkGetSwapchainImagesKHR(device->handle, swapchain->handle, &count, NULL), action);
    VkImage *images = allocate(count * sizeof(VkImage));
    vulkan_check(vkGetSwapchainImagesKHR(device->handle, swapchain->handle, &count, images),
                 action);
    swapchain->images = allocate(count * sizeof *swapchain->images);
    swapchain->image_count = count;
    for (uint32_t index = 0; index < count; index++) {
        SwapchainImage *image = &swapchain->images[index];
        image->view = image_view_create(device, images[index], swapchain->format.format,
                                        VK_IMAGE_ASPECT_COLOR_BIT, 1);
        image->framebuffer = framebuffer_create(device, swapchain->pass, image->view,
                                                VK_NULL_HANDLE, swapchain->size);
        image->drawn = semaphore_create(device);
    }
    free(images);
}

static VkResult rebuild(Swapchain *swapchain, VkExtent2D window_size) {
    DrawingDevice *device = swapchain->device;
    destroy_images(swapchain);
    VkSurfaceCapabilitiesKHR surface;
    VkResult result =
        vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device->physical, device->surface, &surface);
    if (result != VK_SUCCESS) return result;
    VkExtent2D size =
        surface.currentExtent.width == UINT32_MAX ? window_size : surface.currentExtent;
    swapchain->stale = size.width == 0 || size.height == 0;
    if (swapchain->stale) return VK_SUCCESS;

    /* The lowest bit is opaque, where that is supported. */
    VkFlags alphas = surface.supportedCompositeAlpha;
    VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = device->surface,
                                     .minImageCount = surface.minImageCount,
                                     .imageFormat = swapchain->format.format,
                                     .imageColorSpace = swapchain->format.colorSpace,
                                     .imageExtent = size,
                                     .imageArrayLayers = 1,
                                     .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                     .preTransform = surface.currentTransform,
                                     .compositeAlpha = alphas & (0 - alphas),
                                     .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                     .clipped = VK_TRUE,
                                     .oldSwapchain = swapchain->handle};
    VkSwapchainKHR handle;
    result = vkCreateSwapchainKHR(device->handle, &info, NULL, &handle);
    if (result != VK_SUCCESS) return result;
    swapchain->handle = handle;
    vkDestroySwapchainKHR(device->handle, info.oldSwapchain, NULL);
    swapchain->size = size;
    swapchain->window_size = window_size;
    create_images(swapchain);
    return VK_SUCCESS;
}

bool swapchain_create(Swapchain *swapchain, DrawingDevice *device, VkExtent2D window_size) {
    *swapchain = (Swapchain){.device = device};
    if (!choose_format(device, &swapchain->format)) return false;
    swapchain->acquired = semaphore_create(device);
    swapchain->pass =
        pass_create(device, (PassForm){.color = swapchain->format.format,
                                       .final_layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR});
    if (rebuild(swapchain, window_size) == VK_SUCCESS) return true;
    swapchain_destroy(swapchain);
    return false;
}

/* Notes whether the images still fit, and says whether the call had its effect. */
static bool heed(Swapchain *swapchain, VkResult result) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) swapchain->stale = true;
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
    vulkan_check(result, "showing a frame");
    return true;
}

VkFramebuffer swapchain_acquire(Swapchain *swapchain, VkExtent2D window_size) {
    if (swapchain->stale || window_size.width != swapchain->window_size.width ||
        window_size.height != swapchain->window_size.height)
        vulkan_check(rebuild(swapchain, window_size), action);
    if (swapchain->stale) return VK_NULL_HANDLE;

    /* Recording waits for the last frame, which frees the semaphore for this one. */
    device_commands(swapchain->device);
    VkResult result =
        vkAcquireNextImageKHR(swapchain->device->handle, swapchain->handle, UINT64_MAX,
                              swapchain->acquired, VK_NULL_HANDLE, &swapchain->current);
    return heed(swapchain, result) ? swapchain->images[swapchain->current].framebuffer
                                   : VK_NULL_HANDLE;
}

bool swapchain_present(Swapchain *swapchain) {
    VkSemaphore drawn = swapchain->images[swapchain->current].drawn;
    device_submit(swapchain->device, swapchain->acquired, drawn);
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &drawn,
                             .swapchainCount = 1,
                             .pSwapchains = &swapchain->handle,
                             .pImageIndices = &swapchain->current};
    mutex_lock(&swapchain->device->queue_lock);
    VkResult result = vkQueuePresentKHR(swapchain->device->queue, &info);
    mutex_unlock(&swapchain->device->queue_lock);
    return heed(swapchain, result);
}
