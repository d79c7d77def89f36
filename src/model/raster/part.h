/* A rectangle of an image's samples. */
#ifndef MODEL_RASTER_PART_H
#define MODEL_RASTER_PART_H

#include <stddef.h>
#include <stdint.h>

/* Copies are made in blocks of this side, so that a window of a large image costs little. */
enum { COPY_BLOCK = 1024 };

/* Columns (axis 0) and rows from `first` to before `end`. */
typedef struct ImagePart {
    int64_t first[2], end[2];
} ImagePart;

/* The place of a column or row in an image that repeats. */
static inline size_t wrapped_index(int64_t index, int64_t count) {
    while (index < 0) index += count;
    return (size_t)(index < count ? index : index % count);
}

#endif
