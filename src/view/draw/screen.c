#include "view/draw/screen.h"

#include "os/error.h"
#include "ridgewarp_files.h"

#include <math.h>
#include <stdlib.h>

/* The push constants of shaders/view/sheet.glsl. */
typedef struct SheetConstants {
    ScreenBox box, image;
    Point window;
    float filled;
} SheetConstants;

/* On a laptop with two GPUs, one may offer to present and still fail to make a swapchain. */
static bool open_any_device(Screen *screen, GLFWwindow *window, int32_t chosen) {
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    VkExtent2D size = {(uint32_t)width, (uint32_t)height};
    VkPhysicalDevice candidates[MAX_DEVICES];
    uint32_t count = device_candidates(&screen->device, chosen, candidates);
    for (uint32_t index = 0; index < count; index++) {
        if (device_open(&screen->device, candidates[index]) &&
            swapchain_create(&screen->swapchain, &screen->device, size))
            return true;
        device_close(&screen->device);
    }
    return false;
}

static rw_status refuse_device(const DrawingDevice *device, int32_t chosen, rw_error *error) {
    if (chosen < 0 || !device->surface)
        return fail(error, RW_UNAVAILABLE,
                    "no Vulkan device can draw the window; install your GPU's driver, or on "
                    "Debian mesa-vulkan-drivers, or use `ridgewarp render`, which needs neither");
    if (!device->physical)
        return fail(error, RW_UNAVAILABLE,
                    "there is no Vulkan device %d; `ridgewarp devices` lists them", chosen);
    return fail(
        error, RW_UNAVAILABLE,
        "Vulkan device %d (%s) cannot draw the window; leave out --device to try the others",
        chosen, device->properties.deviceName);
}

rw_status screen_create(Screen *screen, GLFWwindow *window, int32_t device, ScreenDressing dressing,
                        rw_error *error) {
    screen->dressing = dressing;
    if (!device_create(&screen->device, window) || !open_any_device(screen, window, device)) {
        rw_status status = refuse_device(&screen->device, device, error);
        device_destroy(&screen->device);
        return status;
    }
    textures_create(&screen->textures, &screen->device);
    screen->sheet_pipeline =
        pipeline_create(&screen->device, (PipelineForm){.pass = screen->swapchain.pass,
                                                        .vertex = &sheet_vert_spv,
                                                        .fragment = &sheet_frag_spv,
                                                        .set_layout = screen->textures.set_layout,
                                                        .constant_bytes = sizeof(SheetConstants)});
    return RW_OK;
}

void screen_destroy(Screen *screen) {
    swapchain_destroy(&screen->swapchain);
    pipeline_destroy(&screen->device, &screen->sheet_pipeline);
    textures_destroy(&screen->textures);
    device_destroy(&screen->device);
}

static void record_frame(Screen *screen, const Composition *composition, VkRenderPass pass,
                         VkFramebuffer framebuffer, VkExtent2D size) {
    VkCommandBuffer commands = device_commands(&screen->device);
    VkClearColorValue background = {{0, 0, 0, 1}};
    for (int channel = 0; channel < 3; channel++)
        background.float32[channel] =
            (float)(screen->dressing.background >> (24 - 8 * channel) & 255) / 255;
    pass_begin(commands, pass, framebuffer, size, background);

    ScreenBox viewport = composition->viewport;
    VkRect2D scissor = {{(int32_t)viewport.x, (int32_t)viewport.y},
                        {(uint32_t)viewport.width, (uint32_t)viewport.height}};
    vkCmdSetScissor(commands, 0, 1, &scissor);
    for (uint32_t index = 0; index < composition->sheet_count; index++) {
        const ScreenSheet *sheet = &composition->sheets[index];
        SheetConstants constants = {sheet->box,
                                    composition->image,
                                    {(float)size.width, (float)size.height},
                                    (float)sheet->row_count / (float)sheet->texture->size.height};
        const Texture *texture = sheet->texture;
        bool one_to_one = fabsf(sheet->box.width - (float)texture->size.width) < 0.5f;
        pipeline_bind(commands, &screen->sheet_pipeline,
                      one_to_one ? texture->exact : texture->smooth);
        pipeline_push(commands, &screen->sheet_pipeline, &constants);
        vkCmdDraw(commands, 6, 1, 0, 0);
    }
    screen->dressing.record_controls(commands);
    vkCmdEndRenderPass(commands);
}

bool screen_show(Screen *screen, const Composition *composition) {
    Swapchain *swapchain = &screen->swapchain;
    VkFramebuffer framebuffer = swapchain_acquire(swapchain, composition->window);
    if (!framebuffer) return false;
    record_frame(screen, composition, swapchain->pass, framebuffer, swapchain->size);
    return swapchain_present(swapchain);
}

static DeviceBuffer read_back(DrawingDevice *device, const Texture *texture) {
    VkExtent2D size = texture->size;
    DeviceBuffer buffer = buffer_create_mapped(device, (size_t)4 * size.width * size.height,
                                               VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {size.width, size.height, 1}};
    VkCommandBuffer commands = device_commands(device);
    vkCmdCopyImageToBuffer(commands, texture->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           buffer.handle, 1, &copy);
    device_barrier(device);
    device_finish(device);
    return buffer;
}

/* A swapchain image need not be readable, and its covered parts are undefined, so the frame is
   drawn once more into an image of our own. */
rw_status screen_save(Screen *screen, const Composition *composition, const char *path,
                      rw_error *error) {
    DrawingDevice *device = &screen->device;
    VkExtent2D size = composition->window;
    VkFormat format = screen->swapchain.format.format;
    Texture target = image_create(
        device, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, size,
        1);
    VkRenderPass pass = pass_create(
        device, (PassForm){.color = format, .final_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL});
    VkFramebuffer framebuffer = framebuffer_create(device, pass, target.view, VK_NULL_HANDLE, size);
    record_frame(screen, composition, pass, framebuffer, size);
    DeviceBuffer buffer = read_back(device, &target);

    size_t count = (size_t)size.width * size.height;
    const uint8_t *texels = buffer.bytes;
    uint8_t *pixels = allocate(3 * count);
    bool blue_first = format == VK_FORMAT_B8G8R8A8_UNORM;
    for (size_t index = 0; index < count; index++)
        for (size_t channel = 0; channel < 3; channel++)
            pixels[3 * index + channel] = texels[4 * index + (blue_first ? 2 - channel : channel)];
    rw_status status = rw_picture_save(path, pixels, size.width, size.height, error);

    free(pixels);
    device_buffer_destroy(device, &buffer);
    vkDestroyFramebuffer(device->handle, framebuffer, NULL);
    vkDestroyRenderPass(device->handle, pass, NULL);
    texture_destroy(&screen->textures, &target);
    return status;
}
