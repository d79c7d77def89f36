/* Images on the device, and the way pixels get to them. */
#ifndef VIEW_DRAW_TEXTURE_H
#define VIEW_DRAW_TEXTURE_H

#include "view/draw/device.h"

#define COLOR_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define HEIGHT_FORMAT VK_FORMAT_R32_SFLOAT

typedef enum TextureUse {
    TEXTURE_PICTURE, /* RGBA, uploaded */
    TEXTURE_TARGET,  /* RGBA, drawn to and then sampled */
    TEXTURE_DEPTH
} TextureUse;

/* A zeroed one is empty. */
typedef struct Texture {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkDescriptorSet smooth, exact; /* with and without filtering; null for depth */
    VkExtent2D size;
    bool filled; /* it has left the undefined layout */
} Texture;

typedef struct Textures {
    DrawingDevice *device;
    VkDescriptorSetLayout set_layout;
    VkSampler smooth, exact;
    VkFormat depth_format;
    DeviceBuffer staging;
    size_t staged; /* bytes of it that recorded commands will read */
} Textures;

void textures_create(Textures *textures, DrawingDevice *device);
void textures_destroy(Textures *textures);

/* Gives the texture this size, keeping its image if it has the size already. */
void texture_resize(Textures *textures, Texture *texture, TextureUse use, VkExtent2D size);
void texture_destroy(Textures *textures, Texture *texture);

/* Records the upload of whole rows of 4-byte texels. */
void texture_upload(Textures *textures, Texture *texture, const void *texels, uint32_t first_row,
                    uint32_t row_count);

/* An image and a view of it, for a use that TextureUse lacks. Several layers make an array. */
Texture image_create(DrawingDevice *device, VkFormat format, VkImageUsageFlags usage,
                     VkExtent2D size, uint32_t layers);
void image_change_layout(DrawingDevice *device, const Texture *texture, VkImageLayout from,
                         VkImageLayout to);
VkImageView image_view_create(DrawingDevice *device, VkImage image, VkFormat format,
                              VkImageAspectFlags aspect, uint32_t layers);

#endif
