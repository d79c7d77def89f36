#include "formats/derive.h"

#include <math.h>
#include <string.h>

/* The sources of the water's level and mask. */
enum { DEPTHS = 1, HEIGHTS, HEIGHT_LEVELS };

static void add_source(Sink *sink, rw_layer layer, rw_encoding encoding) {
    sink->sources[sink->source_count++] = (Source){layer, encoding};
}

void derive_plan(Sink *sink) {
    Content content = sink->output->content;
    if (is_listed(content) || (content == CONTENT_LAYER && !sink->output->pack)) return;
    sink->derived = true;
    sink->clips = false;
    sink->source_count = 1;
    if (sink->output->pack) {
        for (size_t first = 0; first < rw_recipe_material_count(sink->job->recipe); first += 4)
            add_source(sink, splat_layer(first), RW_PICTURE);
        return;
    }
    add_source(sink, RW_LAYER_WATER, RW_DATA);
    if (content == CONTENT_WATER_MASK) return;
    add_source(sink, RW_LAYER_HEIGHT, RW_DATA);
    if (sink->sources[0].encoding == RW_DATA) return;
    add_source(sink, RW_LAYER_HEIGHT, RW_PICTURE);
    double range[RW_MAX_COMPONENTS];
    rw_recipe_numbers(sink->job->recipe, "range", range);
    memcpy(sink->limits, range, sizeof sink->limits);
}

static const void *source_row(const Piece *piece, size_t source, size_t row) {
    return piece->first[source] + row * piece->row_bytes[source];
}

static void derive_packed(const Sink *sink, const Piece *piece, size_t row, void *samples) {
    size_t maps = sink->source_count - 1;
    for (size_t x = 0; x < piece->width; x++) {
        uint8_t weights[RW_MAX_MATERIALS];
        for (size_t map = 0; map < maps; map++)
            memcpy(weights + 4 * map, (const uint8_t *)source_row(piece, 1 + map, row) + 4 * x, 4);
        ((uint32_t *)samples)[x] = sink->output->pack(weights, 4 * maps);
    }
}

static void derive_mask(const Sink *sink, const Piece *piece, size_t row, void *samples) {
    const float *depths = source_row(piece, DEPTHS, row);
    for (size_t x = 0; x < piece->width; x++) {
        if (sink->sources[0].encoding == RW_DATA)
            ((float *)samples)[x] = depths[x] > 0 ? 1 : 0;
        else
            ((uint8_t *)samples)[x] = depths[x] > 0 ? UINT8_MAX : 0;
    }
}

/* Dry land has the very value of the height file, and water never a lower one. */
static void derive_level(const Sink *sink, const Piece *piece, size_t row, void *samples) {
    const float *depths = source_row(piece, DEPTHS, row),
                *heights = source_row(piece, HEIGHTS, row);
    if (sink->sources[0].encoding == RW_DATA) {
        for (size_t x = 0; x < piece->width; x++) ((float *)samples)[x] = heights[x] + depths[x];
        return;
    }
    const uint16_t *ground = source_row(piece, HEIGHT_LEVELS, row);
    double rate = UINT16_MAX / (sink->limits[1] - sink->limits[0]);
    for (size_t x = 0; x < piece->width; x++) {
        double level = (heights[x] + depths[x] - sink->limits[0]) * rate + 0.5;
        ((uint16_t *)samples)[x] =
            (uint16_t)(depths[x] > 0 ? fmin(fmax(level, ground[x]), UINT16_MAX) : ground[x]);
    }
}

bool derive_piece(const Sink *sink, Piece *piece, ByteBuffer *memory) {
    size_t row_bytes =
        piece->width * rw_sample_bytes(sink->sources[0].layer, sink->sources[0].encoding);
    memory->size = 0;
    uint8_t *samples = buffer_extend(memory, row_bytes * piece->height);
    if (!samples) return false;
    for (size_t row = 0; row < piece->height; row++) {
        switch (sink->output->content) {
        case CONTENT_WATER_LEVEL: derive_level(sink, piece, row, samples + row * row_bytes); break;
        case CONTENT_WATER_MASK: derive_mask(sink, piece, row, samples + row * row_bytes); break;
        default: derive_packed(sink, piece, row, samples + row * row_bytes);
        }
    }
    piece->first[0] = samples;
    piece->row_bytes[0] = row_bytes;
    return true;
}
