/* Copies rows from host memory into a buffer on the device. */
#ifndef GPU_UPLOAD_H
#define GPU_UPLOAD_H

#include "gpu/buffer.h"
#include "gpu/commands.h"
#include "plan/plan.h"

struct Store {
    Buffer buffer; /* of the caller's own, only the handle is known */
};

/* `count` rows without gaps, and where they go. */
typedef struct HostRows {
    const void *first;
    size_t bytes, count;
    StorePlace place;
    size_t row_bytes; /* in the store */
} HostRows;

/* It starts zeroed, and keeps its memory from one upload to the next. */
typedef struct Uploader {
    Commands commands;
    Buffer staging;
} Uploader;

/* Waits until the rows are there, and visible to all later commands. */
VkResult upload_rows(const Device *device, Uploader *uploader, const HostRows *rows, size_t count);
void uploader_free(const Device *device, Uploader *uploader);

#endif
