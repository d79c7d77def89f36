#include "model/raster/copies.h"

#include "base/hash.h"
#include "model/raster/shrink.h"
#include "model/raster/smooth.h"
#include "os/threads/threads.h"

#include <stdlib.h>

enum { MOST_BLOCKS = RW_MAX_IMAGE_SIDE / COPY_BLOCK };

typedef struct ImageCopy {
    struct ImageCopy *older;
    uint64_t identity;
    uint32_t size[2];
    void *scratch; /* NULL once no block is missing */
    int64_t missing;
    bool made[MOST_BLOCKS][MOST_BLOCKS];
    float samples[];
} ImageCopy;

struct ImageCopies {
    Mutex lock;
    ImageCopy *latest;
};

ImageCopies *image_copies_create(void) {
    ImageCopies *copies = calloc(1, sizeof *copies);
    if (copies) mutex_init(&copies->lock);
    return copies;
}

void image_copies_destroy(ImageCopies *copies) {
    if (!copies) return;
    for (ImageCopy *copy; (copy = copies->latest); free(copy)) {
        copies->latest = copy->older;
        free(copy->scratch);
    }
    mutex_destroy(&copies->lock);
    free(copies);
}

static bool is_original(CopyForm form) {
    return !form.smoothed && form.factor[0] == 1 && form.factor[1] == 1;
}

static int64_t block_of(int64_t index, uint32_t count) {
    return (index < 0 ? 0 : index < count ? index : count - 1) / COPY_BLOCK;
}

/* The caller holds the lock. */
static ImageCopy *find_or_add(const Image *image, CopyForm form) {
    double facts[] = {form.factor[0], form.factor[1], form.smoothed ? image->step : 0,
                      form.wrapped};
    uint64_t identity = hash_bytes(facts, sizeof facts, image->identity);
    ImageCopy *copy = image->copies->latest;
    while (copy && copy->identity != identity) copy = copy->older;
    if (copy) return copy;

    uint32_t width = shrunk_count(image->width, form.factor[0], form.wrapped);
    uint32_t height = shrunk_count(image->height, form.factor[1], form.wrapped);
    void *scratch = calloc(1, form.smoothed ? smooth_scratch(image) : shrink_scratch(image));
    copy = scratch ? malloc(sizeof *copy + (size_t)width * height * sizeof(float)) : NULL;
    if (!copy) {
        free(scratch);
        return NULL;
    }
    *copy = (ImageCopy){image->copies->latest,
                        identity,
                        {width, height},
                        scratch,
                        .missing = (block_of(width, width) + 1) * (block_of(height, height) + 1)};
    return image->copies->latest = copy;
}

bool image_reserve(const Image *image, CopyForm form) {
    if (is_original(form)) return true;
    mutex_lock(&image->copies->lock);
    bool reserved = find_or_add(image, form);
    mutex_unlock(&image->copies->lock);
    return reserved;
}

static void make_block(ImageCopy *copy, const Image *image, CopyForm form, int64_t column,
                       int64_t row) {
    ImagePart block = {.first = {column * COPY_BLOCK, row * COPY_BLOCK}};
    for (int axis = 0; axis < 2; axis++) {
        int64_t end = block.first[axis] + COPY_BLOCK;
        block.end[axis] = end < copy->size[axis] ? end : copy->size[axis];
    }
    if (form.smoothed) {
        smooth_steps(image, form.wrapped, block, copy->scratch, copy->samples);
    } else {
        shrink_image(image, form.factor, form.wrapped, block, copy->scratch, copy->samples);
    }
    copy->made[row][column] = true;
    copy->missing--;
}

static void make_part(ImageCopy *copy, const Image *image, CopyForm form, ImagePart part) {
    const uint32_t *size = copy->size;
    for (int64_t row = block_of(part.first[1], size[1]); row <= block_of(part.end[1] - 1, size[1]);
         row++) {
        for (int64_t column = block_of(part.first[0], size[0]);
             column <= block_of(part.end[0] - 1, size[0]); column++) {
            if (!copy->made[row][column]) make_block(copy, image, form, column, row);
        }
    }
    if (copy->missing > 0) return;
    free(copy->scratch);
    copy->scratch = NULL;
}

Image image_copy_part(const Image *image, CopyForm form, ImagePart part) {
    if (is_original(form)) return *image;
    mutex_lock(&image->copies->lock);
    ImageCopy *copy = find_or_add(image, form);
    if (copy && copy->missing > 0) make_part(copy, image, form, part);
    mutex_unlock(&image->copies->lock);
    if (!copy) return (Image){0};
    return (Image){.words = copy->samples,
                   .width = copy->size[0],
                   .height = copy->size[1],
                   .identity = copy->identity,
                   .slot = image->slot};
}

Image image_copy(const Image *image, CopyForm form) {
    return image_copy_part(image, form, (ImagePart){.end = {image->width, image->height}});
}
