/* PNG (W3C, "Portable Network Graphics Specification"). libpng deflates on one thread, so the
   chunks are laid out here: each piece is deflated on its own, and the parts join into one zlib
   stream, as in pigz. */
#include "formats/geo/ground.h"
#include "formats/image/embedded.h"
#include "formats/writer.h"
#include "os/error.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MAX_SIDE = 1000000 }; /* what libpng, and so most programs, will open */
enum { GRAY = 0, RGB = 2, RGBA = 6 };
enum { FILTER_SUB = 1, FILTER_PAETH = 4, MAX_PIXEL_BYTES = 4 };

typedef struct PngState {
    uLong adler;
} PngState;

/* Whether heights are written as the number 65536 R + 256 G + B. */
static bool is_coded(const Sink *sink) {
    return sink->sources[0].encoding == RW_DATA;
}

static rw_status plan_png(Sink *sink, rw_error *error) {
    double range[2];
    if (embedded_rgb_range(sink->output->format, range)) {
        if (sink->output->layer != RW_LAYER_HEIGHT)
            return fail(error, RW_INVALID, "%s: %s holds only the height layer", sink->name,
                        format_describe(sink->output->format)->name);
        sink_count_clipping(sink, range[0], range[1]);
        sink->channels = 3;
        sink->channel_bytes = 1;
    } else if (sink_take_layer(sink, RW_PICTURE, error) != RW_OK) {
        return RW_INVALID;
    }
    sink_cut_into_rows(sink);
    return sink_limit_size(sink, MAX_SIDE, MAX_SIDE, error);
}

static uint32_t big_endian(uint32_t number) {
    const uint8_t bytes[] = {(uint8_t)(number >> 24), (uint8_t)(number >> 16),
                             (uint8_t)(number >> 8), (uint8_t)number};
    memcpy(&number, bytes, sizeof number);
    return number;
}

static void put_number(Sink *sink, uint32_t number) {
    number = big_endian(number);
    sink_put(sink, &number, sizeof number);
}

/* A chunk is its type, the start of its content, and the rest. */
static void put_chunk_parts(Sink *sink, const char *head, size_t head_size, const void *rest,
                            size_t size) {
    put_number(sink, (uint32_t)(head_size - 4 + size));
    sink_put(sink, head, head_size);
    sink_put(sink, rest, size);
    put_number(sink,
               crc32_gzip_refl(crc32_gzip_refl(0, (const uint8_t *)head, head_size), rest, size));
}

static void put_chunk(Sink *sink, const char *type, const void *content, size_t size) {
    put_chunk_parts(sink, type, 4, content, size);
}

/* tEXt is Latin-1, so UTF-8 needs iTXt, whose four further fields stay empty. */
static void put_text(Sink *sink, const char *keyword, const char *text) {
    bool ascii = true;
    for (const char *letter = text; *letter; letter++) ascii &= (unsigned char)*letter < 128;
    char head[96] = {0};
    size_t size = (size_t)snprintf(head, sizeof head, "%s%s", ascii ? "tEXt" : "iTXt", keyword);
    put_chunk_parts(sink, head, size + (ascii ? 1 : 5), text, strlen(text));
}

static void put_height_scale(Sink *sink) {
    double range[RW_MAX_COMPONENTS];
    rw_recipe_numbers(sink->job->recipe, "range", range);
    double spacing = ground_spacing(sink->job->recipe, sink->job->georeference);
    if (is_coded(sink)) memcpy(range, sink->limits, sizeof sink->limits);
    char text[96];
    snprintf(text, sizeof text, "%.17g %.17g %.17g", range[0], range[1], spacing);
    put_text(sink, is_coded(sink) ? EMBEDDED_RGB_HEIGHTS : EMBEDDED_GRAY_HEIGHTS, text);
}

static rw_status begin_png(Sink *sink, rw_error *error) {
    char *recipe = embedded_print(stored_recipe(sink->job), sink->region, sink->output->path);
    if (!recipe) return fail_no_memory(error);
    uint32_t size[2] = {big_endian(sink->region.width), big_endian(sink->region.height)};
    uint8_t header[13] = {[8] = (uint8_t)(8 * sink->channel_bytes),
                          [9] = sink->channels == 1   ? GRAY
                                : sink->channels == 3 ? RGB
                                                      : RGBA};
    memcpy(header, size, sizeof size);
    sink_put(sink, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(sink, "IHDR", header, sizeof header);
    put_text(sink, EMBEDDED_RECIPE, recipe);
    free(recipe);
    if (sink->output->layer == RW_LAYER_HEIGHT) put_height_scale(sink);
    ((PngState *)sink->state)->adler = 1;
    return RW_OK;
}

static void code_heights(const double range[2], const float *heights, size_t count,
                         uint8_t *pixels) {
    double zero = range[0], steps_per_meter = round(MAX_RGB_CODE / (range[1] - range[0]));
    for (size_t x = 0; x < count; x++) {
        double steps = (heights[x] - zero) * steps_per_meter + 0.5;
        uint32_t number = steps < 0 ? 0 : steps > MAX_RGB_CODE ? MAX_RGB_CODE : (uint32_t)steps;
        pixels[3 * x] = (uint8_t)(number >> 16);
        pixels[3 * x + 1] = (uint8_t)(number >> 8);
        pixels[3 * x + 2] = (uint8_t)number;
    }
}

static void load_row(const Sink *sink, const Piece *piece, uint32_t row, uint8_t *pixels) {
    const uint8_t *source = piece->first[0] + row * piece->row_bytes[0];
    size_t width = piece->width;
    if (is_coded(sink)) {
        code_heights(sink->limits, (const float *)source, width, pixels);
    } else if (sink->channel_bytes == 2) {
        for (size_t x = 0; x < width; x++) {
            uint16_t value = ((const uint16_t *)source)[x];
            ((uint16_t *)pixels)[x] = (uint16_t)(value << 8 | value >> 8);
        }
    } else {
        sink_gather(sink, piece, row, pixels);
    }
}

static int16_t magnitude(int16_t value) {
    int16_t negated = (int16_t)-value;
    return (int16_t)(value > negated ? value : negated);
}

/* Both rows have a pixel of zeros before them. In 16 bits and without branches, it vectorizes. */
static void filter_row(const uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                       size_t pixel_bytes, uint8_t *restrict filtered) {
    const uint8_t *lefts = row - pixel_bytes, *corners = above - pixel_bytes;
    for (size_t x = 0; x < size; x++) {
        int16_t left = lefts[x], up = above[x], corner = corners[x];
        int16_t from_left = magnitude((int16_t)(up - corner));
        int16_t from_up = magnitude((int16_t)(left - corner));
        int16_t from_corner = magnitude((int16_t)(left + up - 2 * corner));
        int16_t other = (int16_t)(from_up <= from_corner ? up : corner);
        int16_t from_other = (int16_t)(from_up <= from_corner ? from_up : from_corner);
        filtered[x] = (uint8_t)(row[x] - (from_left <= from_other ? left : other));
    }
}

static bool encode_png(const Sink *sink, const Piece *piece, Encoded *encoded) {
    size_t pixel_bytes = sink->channels * sink->channel_bytes, size = piece->width * pixel_bytes;
    uint8_t *filtered = buffer_extend(&encoded->plain, piece->height * (1 + size));
    uint8_t *rows = calloc(2, MAX_PIXEL_BYTES + size);
    for (uint32_t row = 0; filtered && rows && row < piece->height; row++, filtered += 1 + size) {
        uint8_t *current = rows + MAX_PIXEL_BYTES + row % 2 * (MAX_PIXEL_BYTES + size);
        uint8_t *above = rows + MAX_PIXEL_BYTES + (row + 1) % 2 * (MAX_PIXEL_BYTES + size);
        load_row(sink, piece, row, current);
        /* The row above a piece is not at hand. Under zeros, Paeth's prediction is Sub's. */
        filtered[0] = row ? FILTER_PAETH : FILTER_SUB;
        filter_row(current, above, size, pixel_bytes, filtered + 1);
    }
    bool allocated = filtered && rows;
    free(rows);
    if (!allocated) return false;
    encoded->checksum = isal_adler32(1, encoded->plain.bytes, encoded->plain.size);
    return (piece->y || buffer_append(&encoded->bytes, "\x78\x01", 2)) && /* zlib's header */
           buffer_deflate(&encoded->bytes, &encoded->plain, DEFLATE_PART, &encoded->work);
}

static rw_status write_png(Sink *sink, const Piece *piece, const Encoded *encoded,
                           rw_error *error) {
    PngState *state = sink->state;
    size_t row_bytes = 1 + (size_t)piece->width * sink->channels * sink->channel_bytes;
    state->adler =
        adler32_combine(state->adler, encoded->checksum, (z_off_t)(piece->height * row_bytes));
    put_chunk(sink, "IDAT", encoded->bytes.bytes, encoded->bytes.size);
    return sink_status(sink, error);
}

static rw_status finish_png(Sink *sink, rw_error *error) {
    uint32_t adler = big_endian((uint32_t)((PngState *)sink->state)->adler);
    put_chunk_parts(sink, "IDAT\3\0", 6, &adler, sizeof adler); /* an empty last block */
    put_chunk(sink, "IEND", "", 0);
    return sink_status(sink, error);
}

const FormatWriter png_writer = {.state_size = sizeof(PngState),
                                 .plan = plan_png,
                                 .begin = begin_png,
                                 .encode = encode_png,
                                 .write = write_png,
                                 .finish = finish_png};
