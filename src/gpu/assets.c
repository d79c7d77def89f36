#include "gpu/assets.h"

#include <string.h>

#include "gpu/upload.h"

static size_t words_of(const Image *image) {
    return image ? (size_t)image->width * image->height : 0;
}

size_t asset_words(const Plan *plan) {
    size_t words = 0;
    for (int slot = 0; slot < ASSET_COUNT; slot++) words += words_of(plan->assets[slot]);
    return words;
}

static bool is_missing(const Resident *resident, const Image *image) {
    return image && (resident->words != words_of(image) || resident->identity != image->identity);
}

static VkResult upload(const Device *device, const Buffer *target, size_t first,
                       const Image *image) {
    Store store = {*target};
    size_t row_bytes = 4 * (size_t)image->width;
    HostRows rows = {image->words, row_bytes, image->height, {&store, 4 * first}, row_bytes};
    Uploader uploader = {0};
    VkResult result = upload_rows(device, &uploader, &rows, 1);
    uploader_free(device, &uploader);
    return result;
}

/* Forgets what the plan replaces, and returns where the rest ends. */
static size_t evict(Assets *assets, const Plan *plan) {
    size_t end = 0;
    for (int slot = 0; slot < ASSET_COUNT; slot++) {
        Resident *resident = &assets->slots[slot];
        if (is_missing(resident, plan->assets[slot])) *resident = (Resident){0};
        if (resident->first + resident->words > end) end = resident->first + resident->words;
    }
    return end;
}

static size_t missing_words(const Assets *assets, const Plan *plan) {
    size_t words = 0;
    for (int slot = 0; slot < ASSET_COUNT; slot++) {
        const Image *image = plan->assets[slot];
        if (is_missing(&assets->slots[slot], image)) words += words_of(image);
    }
    return words;
}

VkResult assets_provide(const Device *device, Assets *assets, const Plan *plan) {
    size_t missing = missing_words(assets, plan);
    if (missing == 0) return buffer_reserve(device, &assets->buffer, BUFFER_COMPUTE, 4);
    VULKAN_TRY(device_wait(device));
    size_t end = evict(assets, plan);
    if (4 * (end + missing) > assets->buffer.size) {
        /* Start over, with room for what was kept too if the device allows it: plans that take
           turns with different slots then settle after one more upload. */
        VkDeviceSize both = 4 * (VkDeviceSize)missing;
        for (int slot = 0; slot < ASSET_COUNT; slot++) both += 4 * assets->slots[slot].words;
        VkDeviceSize size = both <= device->adapter.largest_buffer ? both : 4 * asset_words(plan);
        memset(assets->slots, 0, sizeof assets->slots);
        end = 0;
        VULKAN_TRY(buffer_reserve(device, &assets->buffer, BUFFER_COMPUTE, size));
    }
    for (int slot = 0; slot < ASSET_COUNT; slot++) {
        const Image *image = plan->assets[slot];
        if (!is_missing(&assets->slots[slot], image)) continue;
        VULKAN_TRY(upload(device, &assets->buffer, end, image));
        assets->slots[slot] = (Resident){image->identity, end, words_of(image)};
        end += words_of(image);
    }
    return VK_SUCCESS;
}
