#include "view/draw/atlas.h"

#include <math.h>
#include <string.h>

static const char action[] = "making the 3D view";

/* The push constants of shaders/view/unload.comp. */
typedef struct Unloading {
    uint32_t first[2], size[2];
    uint32_t planes[PLANE_COUNT];
    uint32_t layer, gray_bits, splat, wet;
} Unloading;

enum { UNLOADING_GROUP = 8 };

typedef struct AtlasBinding {
    VkDescriptorType type;
    VkDescriptorImageInfo image;
    VkDescriptorBufferInfo buffer;
} AtlasBinding;

static AtlasBinding sampled(const Texture *texture, VkSampler sampler, VkImageLayout layout) {
    return (AtlasBinding){VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                          .image = {sampler, texture->view, layout}};
}

static AtlasBinding written(const Texture *texture) {
    return (AtlasBinding){VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                          .image = {VK_NULL_HANDLE, texture->view, VK_IMAGE_LAYOUT_GENERAL}};
}

static AtlasBinding whole(VkDescriptorType type, const DeviceBuffer *buffer) {
    return (AtlasBinding){type, .buffer = {buffer->handle, 0, VK_WHOLE_SIZE}};
}

static void create_set(TileAtlas *atlas, const AtlasBinding *bindings, uint32_t count) {
    VkDevice device = atlas->textures->device->handle;
    enum { MOST_BINDINGS = 16 };
    VkDescriptorSetLayoutBinding forms[MOST_BINDINGS];
    VkDescriptorPoolSize sizes[MOST_BINDINGS];
    for (uint32_t index = 0; index < count; index++) {
        forms[index] =
            (VkDescriptorSetLayoutBinding){index, bindings[index].type, 1, PIPELINE_STAGES, NULL};
        sizes[index] = (VkDescriptorPoolSize){bindings[index].type, 1};
    }
    VkDescriptorSetLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                              .bindingCount = count, .pBindings = forms};
    vulkan_check(vkCreateDescriptorSetLayout(device, &layout, NULL, &atlas->set_layout), action);
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                       .poolSizeCount = count, .pPoolSizes = sizes};
    vulkan_check(vkCreateDescriptorPool(device, &pool, NULL, &atlas->pool), action);
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = atlas->pool, .descriptorSetCount = 1,
                                       .pSetLayouts = &atlas->set_layout};
    vulkan_check(vkAllocateDescriptorSets(device, &set, &atlas->set), action);
    for (uint32_t index = 0; index < count; index++) {
        VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = atlas->set,
                                      .dstBinding = index,
                                      .descriptorCount = 1,
                                      .descriptorType = bindings[index].type,
                                      .pImageInfo = &bindings[index].image,
                                      .pBufferInfo = &bindings[index].buffer};
        vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    }
}

/* Their order is that of the shaders' bindings. Vulkan does not promise to filter floats. */
static void describe_all(TileAtlas *atlas) {
    const Textures *textures = atlas->textures;
    const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
    VkFormatProperties floats;
    vkGetPhysicalDeviceFormatProperties(textures->device->physical, HEIGHT_FORMAT, &floats);
    bool filters = floats.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    const AtlasBinding bindings[] = {
        whole(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, &atlas->constants),
        sampled(&atlas->heights, filters ? textures->smooth : textures->exact, general),
        sampled(&atlas->colors, textures->smooth, general),
        sampled(&atlas->normals, textures->smooth, general),
        sampled(&atlas->sunshine, textures->smooth, general),
        sampled(&atlas->chart, textures->exact, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL),
        written(&atlas->heights),
        written(&atlas->colors),
        written(&atlas->normals),
        written(&atlas->sunshine),
        whole(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &atlas->bays),
        whole(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &atlas->summaries),
        whole(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &atlas->props)};
    create_set(atlas, bindings, COUNT_OF(bindings));
}

static Texture storage_create(DrawingDevice *device, VkFormat format, uint32_t side,
                              uint32_t layers) {
    Texture texture =
        image_create(device, format, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                     (VkExtent2D){side, side}, layers);
    image_change_layout(device, &texture, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    return texture;
}

void atlas_create(TileAtlas *atlas, Textures *textures) {
    DrawingDevice *device = textures->device;
    uint32_t layers = (uint32_t)fmin(MAX_TILES, device->properties.limits.maxImageArrayLayers);
    const VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    *atlas = (TileAtlas){
        .textures = textures,
        .layer_count = layers,
        .heights = storage_create(device, HEIGHT_FORMAT, TILE_SIDE, layers),
        .colors = storage_create(device, COLOR_FORMAT, TILE_SIDE, layers),
        .normals = storage_create(device, COLOR_FORMAT, TILE_SIDE, layers),
        .chart = image_create(device, HEIGHT_FORMAT,
                              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                              (VkExtent2D){CHART_SIDE, CHART_SIDE}, 1),
        .sunshine = storage_create(device, COLOR_FORMAT, CHART_SIDE, 1),
        .bays = buffer_create_local(device, sizeof(uint32_t) * MAX_ORDERS * BAY_WORDS,
                                    storage | VK_BUFFER_USAGE_TRANSFER_DST_BIT),
        .constants =
            buffer_create_mapped(device, SCENE_CONSTANT_BYTES, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT),
        .summaries = buffer_create_mapped(device, sizeof(TileSummary) * layers, storage),
        .props = buffer_create_mapped(device, sizeof(Prop) * MAX_TILE_PROPS * layers, storage)};
    describe_all(atlas);
    atlas->unloader = pipeline_create(device, (PipelineForm){.compute = &unload_comp_spv,
                                                             .set_layout = atlas->set_layout,
                                                             .constant_bytes = sizeof(Unloading)});
}

void atlas_destroy(TileAtlas *atlas) {
    if (!atlas->textures) return;
    DrawingDevice *device = atlas->textures->device;
    texture_destroy(atlas->textures, &atlas->heights);
    texture_destroy(atlas->textures, &atlas->colors);
    texture_destroy(atlas->textures, &atlas->normals);
    texture_destroy(atlas->textures, &atlas->chart);
    texture_destroy(atlas->textures, &atlas->sunshine);
    device_buffer_destroy(device, &atlas->bays);
    device_buffer_destroy(device, &atlas->constants);
    device_buffer_destroy(device, &atlas->summaries);
    device_buffer_destroy(device, &atlas->props);
    pipeline_destroy(device, &atlas->unloader);
    vkDestroyDescriptorPool(device->handle, atlas->pool, NULL);
    vkDestroyDescriptorSetLayout(device->handle, atlas->set_layout, NULL);
}

static Unloading order_unloading(const TileRequest *request, uint32_t bay) {
    TileLook look = request->look;
    TileOrder order = request->orders.list[bay];
    const rw_layer_info *info = rw_layer_describe(look.layer);
    Unloading unloading = {.size = {order.columns * TILE_CELLS + 1, order.rows * TILE_CELLS + 1},
                           .gray_bits = info->picture_channels == 1 ? info->picture_bits : 0,
                           .splat = look.layer == RW_LAYER_SPLAT,
                           .wet = look.scenic && !look.airless};
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++)
        unloading.planes[plane] = bay * BAY_WORDS + plane * PLANE_WORDS;
    if (look.quantity == RW_LAYER_HEIGHT)
        unloading.planes[PLANE_VALUES] = unloading.planes[PLANE_HEIGHTS];
    return unloading;
}

static void unload_tile(TileAtlas *atlas, const Unloading *unloading, const TileProps *props) {
    VkCommandBuffer commands = device_commands(atlas->textures->device);
    const uint32_t groups = (TILE_SIDE + UNLOADING_GROUP - 1) / UNLOADING_GROUP;
    pipeline_bind(commands, &atlas->unloader, atlas->set);
    pipeline_push(commands, &atlas->unloader, unloading);
    vkCmdDispatch(commands, groups, groups, 1);
    device_barrier(atlas->textures->device);
    memcpy((Prop *)atlas->props.bytes + (size_t)unloading->layer * MAX_TILE_PROPS, props->list,
           props->ends[3] * sizeof(Prop));
}

void atlas_unload(TileAtlas *atlas, TileTree *tree, const TileBatch *batch) {
    DrawingDevice *device = atlas->textures->device;
    const TileOrders *orders = &batch->request.orders;
    GroundTile *added[4 * MAX_ORDERS];
    size_t count = 0;
    device_finish(device); /* no frame may be reading the props */
    device_barrier(device);
    for (uint32_t bay = 0; bay < orders->count; bay++) {
        TileOrder order = orders->list[bay];
        Unloading unloading = order_unloading(&batch->request, bay);
        for (uint32_t index = 0; index < order.columns * order.rows; index++) {
            uint32_t column = index % order.columns, row = index / order.columns;
            TileKey key = {order.first.x + column, order.first.y + row, order.first.level};
            if (tile_tree_find(tree, key)) continue;
            GroundTile *tile = added[count++] = tile_tree_add(tree, key);
            memcpy(tile->prop_ends, batch->props[bay][index].ends, sizeof tile->prop_ends);
            unloading.first[0] = column * TILE_CELLS;
            unloading.first[1] = row * TILE_CELLS;
            unloading.layer = (uint32_t)(tile - tree->tiles);
            unload_tile(atlas, &unloading, &batch->props[bay][index]);
        }
    }
    device_finish(device);
    const TileSummary *summaries = atlas->summaries.bytes;
    for (size_t index = 0; index < count; index++)
        tile_set_summary(added[index], &summaries[added[index] - tree->tiles]);
    atlas->bytes_read_back += count * sizeof(TileSummary);
}
