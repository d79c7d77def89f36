#include "gpu/buffer.h"

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT
};

static bool is_for_shaders(BufferUse use) {
    return use == BUFFER_COMPUTE || use == BUFFER_RESULTS;
}

static bool is_for_host(BufferUse use) {
    return use == BUFFER_UPLOAD || use == BUFFER_DOWNLOAD;
}

static bool has_views(const Device *device, BufferUse use) {
    return is_for_shaders(use) && device->adapter.prefers_quads;
}

/* Higher is better, and 0 is unfit. Memory that is both local and visible is avoided: on a
   discrete card it is a small window, and very slow for the host to read. */
static int fitness(VkMemoryPropertyFlags flags, BufferUse use) {
    if (flags & ~(VkMemoryPropertyFlags)(LOCAL | VISIBLE | COHERENT | CACHED)) return 0;
    if (!is_for_host(use)) return 1 + (flags & LOCAL ? 2 : 0) + !(flags & VISIBLE);
    if (!(flags & VISIBLE)) return 0;
    if (use == BUFFER_UPLOAD) return flags & COHERENT ? 1 + !(flags & LOCAL) : 0;
    return 1 + (flags & CACHED ? 4 : 0) + (flags & LOCAL ? 0 : 2) + !!(flags & COHERENT);
}

/* Vulkan promises every buffer a type that is visible and coherent, so one always fits. Among
   equals it lists the faster first. */
static uint32_t choose_memory(const VkPhysicalDeviceMemoryProperties *memory, uint32_t allowed,
                              BufferUse use) {
    uint32_t best = 0;
    int best_fitness = 0;
    for (uint32_t type = 0; type < memory->memoryTypeCount; type++) {
        int fit = allowed >> type & 1 ? fitness(memory->memoryTypes[type].propertyFlags, use) : 0;
        if (fit <= best_fitness) continue;
        best = type;
        best_fitness = fit;
    }
    return best;
}

static VkResult create_handle(const Device *device, Buffer *buffer, BufferUse use) {
    uint32_t families[] = {device->adapter.compute.index, device->adapter.transfer.index};
    bool shared = use == BUFFER_RESULTS && families[0] != families[1];
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = buffer->size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        .sharingMode = shared ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
        .queueFamilyIndexCount = shared ? 2 : 0,
        .pQueueFamilyIndices = families};
    if (is_for_shaders(use)) info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    if (has_views(device, use)) info.usage |= VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT;
    return VULKAN_CREATE(device, vkCreateBuffer, &info, &buffer->handle);
}

static VkResult bind_memory(const Device *device, Buffer *buffer, BufferUse use) {
    const VkPhysicalDeviceMemoryProperties *memory = &device->adapter.memory;
    VkMemoryRequirements needs;
    device->vkGetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size,
                                 .memoryTypeIndex =
                                     choose_memory(memory, needs.memoryTypeBits, use)};
    buffer->coherent = memory->memoryTypes[info.memoryTypeIndex].propertyFlags & COHERENT;
    VULKAN_TRY(VULKAN_CREATE(device, vkAllocateMemory, &info, &buffer->memory));
    return device->vkBindBufferMemory(device->handle, buffer->handle, buffer->memory, 0);
}

static VkResult create_buffer(const Device *device, Buffer *buffer, BufferUse use) {
    VULKAN_TRY(create_handle(device, buffer, use));
    VULKAN_TRY(bind_memory(device, buffer, use));
    if (is_for_host(use)) {
        return device->vkMapMemory(device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0,
                                   &buffer->mapped);
    }
    if (!has_views(device, use)) return VK_SUCCESS;
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = buffer->handle,
                                   .format = VK_FORMAT_R32_UINT,
                                   .range = buffer->size};
    VULKAN_TRY(VULKAN_CREATE(device, vkCreateBufferView, &info, &buffer->words));
    info.format = VK_FORMAT_R32G32B32A32_UINT;
    return VULKAN_CREATE(device, vkCreateBufferView, &info, &buffer->quads);
}

VkResult buffer_reserve(const Device *device, Buffer *buffer, BufferUse use, VkDeviceSize size) {
    if (size <= buffer->size) return VK_SUCCESS;
    buffer_free(device, buffer);
    /* Tiles differ a little, so leave some room. */
    VkDeviceSize roomy = (size + size / 8 + 0xffff) & ~(VkDeviceSize)0xffff;
    buffer->size = roomy <= device->adapter.largest_buffer ? roomy : device->adapter.largest_buffer;
    if (use == BUFFER_STORE || buffer->size < size) buffer->size = size;
    VkResult result = create_buffer(device, buffer, use);
    if (result != VK_SUCCESS) buffer_free(device, buffer);
    return result;
}

void buffer_free(const Device *device, Buffer *buffer) {
    device->vkDestroyBufferView(device->handle, buffer->words, NULL);
    device->vkDestroyBufferView(device->handle, buffer->quads, NULL);
    device->vkDestroyBuffer(device->handle, buffer->handle, NULL);
    device->vkFreeMemory(device->handle, buffer->memory, NULL);
    *buffer = (Buffer){0};
}

VkResult buffer_invalidate(const Device *device, const Buffer *buffer) {
    if (buffer->coherent) return VK_SUCCESS;
    VkMappedMemoryRange range = {.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                                 .memory = buffer->memory,
                                 .size = VK_WHOLE_SIZE};
    return device->vkInvalidateMappedMemoryRanges(device->handle, 1, &range);
}
