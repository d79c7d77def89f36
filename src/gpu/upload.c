#include "gpu/upload.h"

#include <string.h>

/* Much goes up in pieces, which bounds both the staging memory and each submission. */
enum { PIECE_BYTES = 16 << 20 };

typedef struct Upload {
    const Device *device;
    Uploader *uploader;
    size_t staged; /* bytes that the open commands read */
} Upload;

static VkResult open_piece(Upload *upload) {
    Commands *commands = &upload->uploader->commands;
    upload->staged = 0;
    VULKAN_TRY(commands_restart(upload->device, commands));
    commands_barrier(upload->device, commands, ANYWHERE, IN_COPIES);
    return VK_SUCCESS;
}

static VkResult send_piece(const Upload *upload) {
    Commands *commands = &upload->uploader->commands;
    commands_barrier(upload->device, commands, IN_COPIES, ANYWHERE | ON_HOST);
    VULKAN_TRY(commands_submit(upload->device, commands, (Signals){0}));
    upload->device->counts->bytes_uploaded += upload->staged;
    return device_wait(upload->device);
}

static VkResult stage(Upload *upload, const HostRows *rows) {
    const Buffer *staging = &upload->uploader->staging;
    for (size_t row = 0; row < rows->count;) {
        size_t count = ((size_t)staging->size - upload->staged) / rows->bytes;
        if (count == 0) {
            VULKAN_TRY(send_piece(upload));
            VULKAN_TRY(open_piece(upload));
            continue;
        }
        if (count > rows->count - row) count = rows->count - row;
        memcpy((char *)staging->mapped + upload->staged,
               (const char *)rows->first + row * rows->bytes, count * rows->bytes);
        BufferRows to = {rows->place.store->buffer.handle,
                         rows->place.offset + row * rows->row_bytes, rows->row_bytes};
        commands_copy_rows(upload->device, &upload->uploader->commands,
                           (BufferRows){staging->handle, upload->staged, rows->bytes}, to,
                           rows->bytes, count);
        upload->staged += count * rows->bytes;
        row += count;
    }
    return VK_SUCCESS;
}

static VkResult upload_all(Upload *upload, const HostRows *rows, size_t count) {
    const Device *device = upload->device;
    Uploader *uploader = upload->uploader;
    size_t all = 0, piece = PIECE_BYTES;
    for (size_t i = 0; i < count; i++) {
        all += rows[i].bytes * rows[i].count;
        if (rows[i].bytes > piece) piece = rows[i].bytes;
    }
    if (!uploader->commands.pool) {
        VULKAN_TRY(
            commands_create(device, &uploader->commands, device->adapter.compute, device->compute));
    }
    VULKAN_TRY(
        buffer_reserve(device, &uploader->staging, BUFFER_UPLOAD, all < piece ? all : piece));
    VULKAN_TRY(open_piece(upload));
    for (size_t i = 0; i < count; i++) VULKAN_TRY(stage(upload, &rows[i]));
    return send_piece(upload);
}

VkResult upload_rows(const Device *device, Uploader *uploader, const HostRows *rows, size_t count) {
    VkResult result = upload_all(&(Upload){device, uploader, 0}, rows, count);
    if (result != VK_SUCCESS) (void)device_wait(device);
    return result;
}

void uploader_free(const Device *device, Uploader *uploader) {
    commands_free(device, &uploader->commands);
    buffer_free(device, &uploader->staging);
    *uploader = (Uploader){0};
}
