#include "view/draw/texture.h"

#include <string.h>

static const char action[] = "making a texture";

static VkSampler sampler_create(DrawingDevice *device, VkFilter filter) {
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = filter,
                                .minFilter = filter,
                                .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    VkSampler sampler;
    vulkan_check(vkCreateSampler(device->handle, &info, NULL, &sampler), action);
    return sampler;
}

/* Every device can draw to one of the two. */
static VkFormat depth_format(const DrawingDevice *device) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(device->physical, VK_FORMAT_D32_SFLOAT, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? VK_FORMAT_D32_SFLOAT
               : VK_FORMAT_X8_D24_UNORM_PACK32;
}

void textures_create(Textures *textures, DrawingDevice *device) {
    *textures = (Textures){.device = device,
                           .smooth = sampler_create(device, VK_FILTER_LINEAR),
                           .exact = sampler_create(device, VK_FILTER_NEAREST),
                           .depth_format = depth_format(device)};
    VkDescriptorSetLayoutBinding binding = {
        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT};
    VkDescriptorSetLayoutCreateInfo info = {.sType =
                                                VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = 1,
                                            .pBindings = &binding};
    vulkan_check(vkCreateDescriptorSetLayout(device->handle, &info, NULL, &textures->set_layout),
                 action);
}

void textures_destroy(Textures *textures) {
    VkDevice device = textures->device->handle;
    device_buffer_destroy(textures->device, &textures->staging);
    vkDestroyDescriptorSetLayout(device, textures->set_layout, NULL);
    vkDestroySampler(device, textures->smooth, NULL);
    vkDestroySampler(device, textures->exact, NULL);
}

VkImageView image_view_create(DrawingDevice *device, VkImage image, VkFormat format,
                              VkImageAspectFlags aspect, uint32_t layers) {
    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image,
                                  .viewType = layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY
                                                         : VK_IMAGE_VIEW_TYPE_2D,
                                  .format = format,
                                  .subresourceRange = {aspect, 0, 1, 0, layers}};
    VkImageView view;
    vulkan_check(vkCreateImageView(device->handle, &info, NULL, &view), action);
    return view;
}

Texture image_create(DrawingDevice *device, VkFormat format, VkImageUsageFlags usage,
                     VkExtent2D size, uint32_t layers) {
    Texture texture = {.size = size};
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = format,
                              .extent = {size.width, size.height, 1},
                              .mipLevels = 1,
                              .arrayLayers = layers,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = usage};
    vulkan_check(vkCreateImage(device->handle, &info, NULL, &texture.image), action);
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device->handle, texture.image, &requirements);
    texture.memory = device_allocate(device, requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    vulkan_check(vkBindImageMemory(device->handle, texture.image, texture.memory, 0), action);
    bool depth = usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    texture.view =
        image_view_create(device, texture.image, format,
                          depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, layers);
    return texture;
}

static VkDescriptorSet describe(Textures *textures, const Texture *texture, VkSampler sampler) {
    DrawingDevice *device = textures->device;
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = device->descriptor_pool,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &textures->set_layout};
    VkDescriptorSet set;
    vulkan_check(vkAllocateDescriptorSets(device->handle, &info, &set), action);
    VkDescriptorImageInfo image = {sampler, texture->view,
                                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set,
                                  .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                  .pImageInfo = &image};
    vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    return set;
}

void texture_resize(Textures *textures, Texture *texture, TextureUse use, VkExtent2D size) {
    if (texture->size.width == size.width && texture->size.height == size.height) return;
    texture_destroy(textures, texture);
    if (use == TEXTURE_DEPTH) {
        *texture = image_create(textures->device, textures->depth_format,
                                VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, size, 1);
        return;
    }
    VkImageUsageFlags usage = use == TEXTURE_TARGET ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                                    : VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    *texture =
        image_create(textures->device, COLOR_FORMAT, usage | VK_IMAGE_USAGE_SAMPLED_BIT, size, 1);
    texture->smooth = describe(textures, texture, textures->smooth);
    texture->exact = describe(textures, texture, textures->exact);
}

void texture_destroy(Textures *textures, Texture *texture) {
    if (!texture->image) return;
    DrawingDevice *device = textures->device;
    device_finish(device);
    VkDescriptorSet sets[] = {texture->smooth, texture->exact};
    vkFreeDescriptorSets(device->handle, device->descriptor_pool, 2, sets);
    vkDestroyImageView(device->handle, texture->view, NULL);
    vkDestroyImage(device->handle, texture->image, NULL);
    vkFreeMemory(device->handle, texture->memory, NULL);
    *texture = (Texture){0};
}

/* Uploads are rare next to draws, so one barrier that covers every access is cheap enough. */
void image_change_layout(DrawingDevice *device, const Texture *texture, VkImageLayout from,
                         VkImageLayout to) {
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = texture->image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(device_commands(device), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

/* Copies bytes into the staging buffer and returns where they are. */
static size_t stage(Textures *textures, const void *bytes, size_t size) {
    DrawingDevice *device = textures->device;
    if (!device->recording || textures->staged + size > textures->staging.size) {
        device_finish(device);
        textures->staged = 0;
    }
    if (size > textures->staging.size) {
        device_buffer_destroy(device, &textures->staging);
        textures->staging = buffer_create_mapped(device, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    }
    memcpy((char *)textures->staging.bytes + textures->staged, bytes, size);
    textures->staged += size;
    return textures->staged - size;
}

void texture_upload(Textures *textures, Texture *texture, const void *texels, uint32_t first_row,
                    uint32_t row_count) {
    const VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                        sampled = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    VkBufferImageCopy copy = {
        .bufferOffset = stage(textures, texels, (size_t)4 * texture->size.width * row_count),
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageOffset = {0, (int32_t)first_row, 0},
        .imageExtent = {texture->size.width, row_count, 1}};
    DrawingDevice *device = textures->device;
    image_change_layout(device, texture, texture->filled ? sampled : VK_IMAGE_LAYOUT_UNDEFINED,
                        written);
    vkCmdCopyBufferToImage(device_commands(device), textures->staging.handle, texture->image,
                           written, 1, &copy);
    image_change_layout(device, texture, written, sampled);
    texture->filled = true;
}
