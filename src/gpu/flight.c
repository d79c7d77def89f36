#include "gpu/flight.h"

#include <string.h>

#include "gpu/record.h"
#include "interface.h"

static VkResult create_descriptors(const Workshop *workshop, Flight *flight) {
    const Device *device = &workshop->device;
    VkDescriptorPoolSize sizes[] = {{descriptor_type(0), BUFFER_COUNT},
                                    {descriptor_type(BINDING_WORDS), BINDING_COUNT - BUFFER_COUNT}};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = 2,
                                       .pPoolSizes = sizes};
    VULKAN_TRY(VULKAN_CREATE(device, vkCreateDescriptorPool, &pool, &flight->descriptor_pool));
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = flight->descriptor_pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &workshop->pipelines.set_layout};
    return device->vkAllocateDescriptorSets(device->handle, &set, &flight->descriptors);
}

static VkResult create_flight(const Workshop *workshop, Flight *flight) {
    const Device *device = &workshop->device;
    VkQueryPoolCreateInfo clock = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = CLOCK_COUNT};
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VULKAN_TRY(VULKAN_CREATE(device, vkCreateQueryPool, &clock, &flight->clock));
    VULKAN_TRY(VULKAN_CREATE(device, vkCreateSemaphore, &semaphore, &flight->computed));
    VULKAN_TRY(VULKAN_CREATE(device, vkCreateFence, &fence, &flight->arrived));
    VULKAN_TRY(commands_create(device, &flight->compute, device->adapter.compute, device->compute));
    VULKAN_TRY(
        commands_create(device, &flight->transfer, device->adapter.transfer, device->transfer));
    return create_descriptors(workshop, flight);
}

void flight_free(const Workshop *workshop, Flight *flight) {
    const Device *device = &workshop->device;
    commands_free(device, &flight->compute);
    commands_free(device, &flight->transfer);
    device->vkDestroyDescriptorPool(device->handle, flight->descriptor_pool, NULL);
    device->vkDestroyQueryPool(device->handle, flight->clock, NULL);
    device->vkDestroySemaphore(device->handle, flight->computed, NULL);
    device->vkDestroyFence(device->handle, flight->arrived, NULL);
    buffer_free(device, &flight->upload);
    buffer_free(device, &flight->tables);
    buffer_free(device, &flight->results);
    buffer_free(device, &flight->download);
    plan_free(&flight->plan);
    *flight = (Flight){0};
}

/* A buffer cannot be empty. */
static size_t at_least_one(size_t words) {
    return words > 0 ? words : 1;
}

static VkDeviceSize arena_size(const Plan *plan) {
    return 4 * (VkDeviceSize)at_least_one(plan->arena_words);
}

VkDeviceSize flight_largest_buffer(const Plan *plan) {
    VkDeviceSize largest = arena_size(plan);
    if (tables_size(plan) > largest) largest = tables_size(plan);
    return results_size(plan) > largest ? results_size(plan) : largest;
}

/* What a flight does without the workshop's lock. */
static VkResult load_flight(const Workshop *workshop, Flight *flight) {
    const Device *device = &workshop->device;
    const Plan *plan = &flight->plan;
    if (!flight->descriptors) VULKAN_TRY(create_flight(workshop, flight));
    VULKAN_TRY(buffer_reserve(device, &flight->upload, BUFFER_UPLOAD, tables_size(plan)));
    VULKAN_TRY(buffer_reserve(device, &flight->tables, BUFFER_COMPUTE, tables_size(plan)));
    VULKAN_TRY(buffer_reserve(device, &flight->results, BUFFER_RESULTS, results_size(plan)));
    VULKAN_TRY(buffer_reserve(device, &flight->download, BUFFER_DOWNLOAD, download_size(plan)));
    uint32_t *words = flight->upload.mapped;
    if (plan->table_words > 0) memcpy(words + HEADER_WORDS, plan->tables, 4 * plan->table_words);
    return VK_SUCCESS;
}

static void write_header(const Workshop *workshop, const Flight *flight) {
    const Plan *plan = &flight->plan;
    uint32_t header[HEADER_WORDS] = {
        [HEADER_ARENA_LAST] = (uint32_t)at_least_one(plan->arena_words) - 1,
        [HEADER_TABLES_LAST] = (uint32_t)at_least_one(plan->table_words) - 1};
    for (int slot = 0; slot < ASSET_COUNT; slot++) {
        const Resident *resident = &workshop->assets.slots[slot];
        header[HEADER_ASSET_FIRST + slot] = (uint32_t)resident->first;
        header[HEADER_ASSET_LAST + slot] = (uint32_t)at_least_one(resident->words) - 1;
    }
    memcpy(flight->upload.mapped, header, sizeof header);
}

static void write_descriptors(const Workshop *workshop, const Flight *flight) {
    const Buffer *buffers[BUFFER_COUNT] = {[BINDING_ARENA] = &workshop->arena,
                                           [BINDING_TABLES] = &flight->tables,
                                           [BINDING_ASSETS] = &workshop->assets.buffer,
                                           [BINDING_RESULTS] = &flight->results};
    VkDescriptorBufferInfo ranges[BINDING_COUNT];
    VkWriteDescriptorSet writes[BINDING_COUNT];
    for (uint32_t i = 0; i < workshop->pipelines.binding_count; i++) {
        const Buffer *buffer = buffers[i % BUFFER_COUNT];
        ranges[i] = (VkDescriptorBufferInfo){buffer->handle, 0, buffer->size};
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = flight->descriptors,
                                           .dstBinding = i,
                                           .descriptorCount = 1,
                                           .descriptorType = descriptor_type(i),
                                           .pBufferInfo = &ranges[i],
                                           .pTexelBufferView =
                                               i < BINDING_QUADS ? &buffer->words : &buffer->quads};
    }
    const Device *device = &workshop->device;
    device->vkUpdateDescriptorSets(device->handle, workshop->pipelines.binding_count, writes, 0,
                                   NULL);
}

static VkResult submit_flight(Workshop *workshop, Flight *flight, Lookout lookout) {
    const Device *device = &workshop->device;
    const Plan *plan = &flight->plan;
    VULKAN_TRY(assets_provide(device, &workshop->assets, plan));
    if (arena_size(plan) > workshop->arena.size) {
        VULKAN_TRY(device_wait(device));
        VULKAN_TRY(buffer_reserve(device, &workshop->arena, BUFFER_COMPUTE, arena_size(plan)));
    }
    write_header(workshop, flight);
    write_descriptors(workshop, flight);
    flight->stamp = ++workshop->stamp;
    VULKAN_TRY(submit_compute(workshop, flight, lookout));
    return submit_transfer(device, flight);
}

VkResult flight_launch(Workshop *workshop, Flight *flight, Lookout lookout) {
    VULKAN_TRY(load_flight(workshop, flight));
    mutex_lock(&workshop->lock);
    VkResult result = submit_flight(workshop, flight, lookout);
    mutex_unlock(&workshop->lock);
    return result;
}

static VkResult read_seconds(const Device *device, const Flight *flight, Family family,
                             uint32_t query, double *seconds) {
    if (family.timestamp_bits == 0) return VK_SUCCESS;
    uint64_t ticks[2];
    VULKAN_TRY(device->vkGetQueryPoolResults(device->handle, flight->clock, query, 2, sizeof ticks,
                                             ticks, sizeof ticks[0],
                                             VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    uint64_t elapsed = (ticks[1] - ticks[0]) & UINT64_MAX >> (64 - family.timestamp_bits);
    *seconds = (double)elapsed * device->adapter.tick_seconds;
    return VK_SUCCESS;
}

static void deliver(const Plan *plan, const uint32_t *words) {
    for (size_t i = 0; i < plan->result_count; i++) {
        const Result *result = &plan->results[i];
        for (size_t row = 0; row < (size_t)result->height; row++) {
            memcpy((char *)result->destination + row * result->row_bytes, words,
                   result_row_bytes(result));
            words += result_row_words(result);
        }
    }
}

VkResult flight_land(Workshop *workshop, Flight *flight) {
    const Device *device = &workshop->device;
    VULKAN_TRY(device->vkWaitForFences(device->handle, 1, &flight->arrived, VK_TRUE, UINT64_MAX));
    VULKAN_TRY(device->vkResetFences(device->handle, 1, &flight->arrived));
    VULKAN_TRY(buffer_invalidate(device, &flight->download));
    /* On a lost device the wait may still report success. */
    const uint32_t *words = flight->download.mapped;
    if (words[0] != flight->stamp) return VK_ERROR_DEVICE_LOST;
    if (!flight->plan.stored) deliver(&flight->plan, words + FIRST_RESULT_WORD);
    double kernels = 0, transfer = 0;
    VULKAN_TRY(read_seconds(device, flight, device->adapter.compute, CLOCK_KERNELS, &kernels));
    VULKAN_TRY(read_seconds(device, flight, device->adapter.transfer, CLOCK_TRANSFER, &transfer));
    mutex_lock(&workshop->lock);
    workshop->kernel_seconds += kernels;
    workshop->transfer_seconds += transfer;
    mutex_unlock(&workshop->lock);
    return VK_SUCCESS;
}
