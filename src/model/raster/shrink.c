#include "model/raster/shrink.h"

#include <math.h>
#include <string.h>

/* The old samples under one new one. With a whole radius the weights sum to 1 and balance at the
   center wherever that lies, so a plane stays a plane. */
typedef struct Tent {
    double center, inverse_radius;
    int64_t first, last; /* may lie outside a wrapped image */
} Tent;

uint32_t shrunk_count(uint32_t count, uint32_t factor, bool wrapped) {
    return wrapped ? (count + factor - 1) / factor : (count + factor - 2) / factor + 1;
}

size_t shrink_scratch(const Image *image) {
    return COPY_BLOCK * sizeof(Tent) + image->width * sizeof(double);
}

/* Toward an edge the tent narrows, since a lopsided one would level the slope there. */
static Tent tent_of(int64_t index, uint32_t count, uint32_t factor, bool wrapped) {
    double ends = wrapped ? 0 : 1, cells = shrunk_count(count, factor, wrapped) - ends;
    double center = index == 0 ? 0 : (double)index * (count - ends) / cells;
    double radius = wrapped ? factor : fmin(factor, floor(fmin(center + 1, count - center)));
    return (Tent){center, 1 / radius, (int64_t)floor(center - radius) + 1,
                  (int64_t)ceil(center + radius) - 1};
}

static double weight_at(const Tent *tent, int64_t index) {
    return (1 - fabs((double)index - tent->center) * tent->inverse_radius) * tent->inverse_radius;
}

/* Sums the rows under a tent, in the columns from `first` to before `end`. */
static void sum_rows(const Image *image, Tent tent, size_t first, size_t end, double *sums) {
    memset(sums + first, 0, (end - first) * sizeof *sums);
    for (int64_t y = tent.first; y <= tent.last; y++) {
        const float *row = image->words;
        row += wrapped_index(y, image->height) * image->width;
        double weight = weight_at(&tent, y);
        for (size_t x = first; x < end; x++) sums[x] += weight * row[x];
    }
}

static float sum_columns(const Image *image, const Tent *tent, const double *sums) {
    double sum = 0;
    for (int64_t x = tent->first; x <= tent->last; x++)
        sum += weight_at(tent, x) * sums[wrapped_index(x, image->width)];
    return tidy_sample((float)sum);
}

void shrink_image(const Image *image, const uint32_t factor[2], bool wrapped, ImagePart block,
                  void *scratch, float *shrunk) {
    Tent *tents = scratch;
    double *sums = (void *)(tents + COPY_BLOCK);
    int64_t count = block.end[0] - block.first[0];
    for (int64_t i = 0; i < count; i++)
        tents[i] = tent_of(block.first[0] + i, image->width, factor[0], wrapped);
    int64_t first = tents[0].first, last = tents[count - 1].last;
    bool crosses_seam = first < 0 || last >= image->width;
    uint32_t width = shrunk_count(image->width, factor[0], wrapped);
    for (int64_t row = block.first[1]; row < block.end[1]; row++) {
        sum_rows(image, tent_of(row, image->height, factor[1], wrapped),
                 crosses_seam ? 0 : (size_t)first, crosses_seam ? image->width : (size_t)last + 1,
                 sums);
        for (int64_t i = 0; i < count; i++)
            shrunk[row * width + block.first[0] + i] = sum_columns(image, &tents[i], sums);
    }
}
