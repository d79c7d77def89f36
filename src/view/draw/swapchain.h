/* The window's images, rebuilt whenever they no longer fit it. */
#ifndef VIEW_DRAW_SWAPCHAIN_H
#define VIEW_DRAW_SWAPCHAIN_H

#include "view/draw/pass.h"

typedef struct SwapchainImage {
    VkImageView view;
    VkFramebuffer framebuffer;
    VkSemaphore drawn;
} SwapchainImage;

typedef struct Swapchain {
    DrawingDevice *device;
    VkSurfaceFormatKHR format;
    VkRenderPass pass;
    VkSemaphore acquired;
    VkSwapchainKHR handle;
    VkExtent2D size, window_size; /* they differ only while the window is being resized */
    SwapchainImage *images;
    uint32_t image_count, current;
    bool stale;
} Swapchain;

/* False means that the device cannot show in the window; then there is nothing to destroy. */
bool swapchain_create(Swapchain *swapchain, DrawingDevice *device, VkExtent2D window_size);
void swapchain_destroy(Swapchain *swapchain);

/* The framebuffer to draw next, or null when this frame must be tried again. */
VkFramebuffer swapchain_acquire(Swapchain *swapchain, VkExtent2D window_size);

/* Submits the device's commands and shows the image. False means that it must be drawn again. */
bool swapchain_present(Swapchain *swapchain);

#endif
