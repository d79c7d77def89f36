#include "formats/image/readers.h"
#include "os/disk.h"
#include "os/error.h"

#include <math.h>
#include <openexr.h>
#include <stdlib.h>
#include <string.h>

typedef struct ExrReader {
    ImageCanvas *canvas;
    exr_context_t context;
    int channels[4]; /* red, green, blue (for gray, one and the same) and alpha, which may be -1 */
    exr_attr_box2i_t window;
    exr_decode_pipeline_t decoder;
    float *planes; /* one chunk of each of the four, and one that all other channels share */
    size_t plane_size;
    bool some_red, some_other;
} ExrReader;

static void stay_quiet(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context, (void)code, (void)message;
}

static rw_status exr_status(const ExrReader *reader, exr_result_t result, rw_error *error) {
    if (result == EXR_ERR_SUCCESS) return RW_OK;
    return canvas_damaged(reader->canvas, exr_get_default_error_message(result), error);
}

static int64_t read_bytes(exr_const_context_t context, void *user, void *bytes, uint64_t size,
                          uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)context, (void)report;
    return file_read_at(fileno(((ImageCanvas *)user)->stream), bytes, size, offset);
}

static int64_t file_size(exr_const_context_t context, void *user) {
    (void)context;
    return (int64_t)((ImageCanvas *)user)->file_size;
}

static rw_status open_exr(ExrReader *reader, rw_error *error) {
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.error_handler_fn = stay_quiet;
    options.user_data = reader->canvas;
    options.read_fn = read_bytes;
    options.size_fn = file_size;
    options.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    return exr_status(reader, exr_start_read(&reader->context, reader->canvas->path, &options),
                      error);
}

/* By its plain name, or else as part of a layer, as in "ViewLayer.Combined.R"; -1 for none. */
static int find_channel(const exr_attr_chlist_t *list, const char *name) {
    int found = -1;
    for (int index = list->num_channels - 1; index >= 0; index--) {
        const char *whole = list->entries[index].name.str, *dot = strrchr(whole, '.');
        if (!strcmp(whole, name)) return index;
        if (dot && !strcmp(dot + 1, name)) found = index;
    }
    return found;
}

static bool choose_channels(ExrReader *reader) {
    const exr_attr_chlist_t *list;
    if (exr_get_channels(reader->context, 0, &list)) return false;
    int red = find_channel(list, "R"), green = find_channel(list, "G"),
        blue = find_channel(list, "B");
    int gray = list->num_channels == 1 ? 0 : red >= 0 ? red : find_channel(list, "Y");
    bool color = red >= 0 && green >= 0 && blue >= 0;
    int alpha = find_channel(list, "A");
    if (alpha == gray) alpha = -1;
    memcpy(reader->channels, (int[]){gray, color ? green : gray, color ? blue : gray, alpha},
           sizeof reader->channels);
    for (int index = 0; index < list->num_channels; index++)
        if (list->entries[index].x_sampling != 1 || list->entries[index].y_sampling != 1)
            return false;
    return gray >= 0;
}

static float value_of(ExrReader *reader, size_t pixel) {
    const Findings *findings = &reader->canvas->findings;
    double color[4] = {[3] = 1};
    for (size_t index = 0; index < 4 && reader->channels[index] >= 0; index++) {
        const exr_coding_channel_info_t *channel =
            &reader->decoder.channels[reader->channels[index]];
        color[index] = ((const float *)channel->decode_to_ptr)[pixel];
    }
    reader->canvas->colors.some_clear |= color[3] == 0;
    reader->canvas->colors.some_opaque |= color[3] != 0;
    if (color[3] == 0 && findings->clear_is_void) return NAN;
    bool other = color[1] != 0 || color[2] != 0;
    reader->some_red |= color[0] != 0;
    reader->some_other |= other;
    /* Engines take heights from red, and may keep other data in green and blue. */
    bool blends = reader->canvas->options.literal ? other : findings->lacks_red;
    return (float)(blends ? luminance(color) : color[0]);
}

static exr_result_t read_chunk(ExrReader *reader, const exr_chunk_info_t *chunk, size_t left,
                               size_t top) {
    exr_decode_pipeline_t *decoder = &reader->decoder;
    ImageCanvas *canvas = reader->canvas;
    size_t width = (size_t)chunk->width, height = (size_t)chunk->height;
    if (left + width > canvas->width || top + height > canvas->height ||
        width * height > reader->plane_size)
        return EXR_ERR_BAD_CHUNK_LEADER;
    exr_result_t result = decoder->channels
                              ? exr_decoding_update(reader->context, 0, chunk, decoder)
                              : exr_decoding_initialize(reader->context, 0, chunk, decoder);
    if (result) return result;
    /* OpenEXRCore 3.1 can write to a channel that was not asked for, so each gets a place. */
    for (int index = 0; index < decoder->channel_count; index++) {
        size_t plane = 0;
        while (plane < 4 && reader->channels[plane] != index) plane++;
        exr_coding_channel_info_t *channel = &decoder->channels[index];
        channel->decode_to_ptr = (uint8_t *)(reader->planes + plane * reader->plane_size);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = chunk->width * (int32_t)sizeof(float);
    }
    result = exr_decoding_choose_default_routines(reader->context, 0, decoder);
    if (!result) result = exr_decoding_run(reader->context, 0, decoder);
    for (size_t pixel = 0; !result && pixel < width * height; pixel++)
        *canvas_value(canvas, left + pixel % width, top + pixel / width) = value_of(reader, pixel);
    return result;
}

static exr_result_t read_chunks(ExrReader *reader, bool tiled) {
    const ImageCanvas *canvas = reader->canvas;
    int32_t width = (int32_t)canvas->width, height = 0;
    exr_result_t result = tiled ? exr_get_tile_sizes(reader->context, 0, 0, 0, &width, &height)
                                : exr_get_scanlines_per_chunk(reader->context, 0, &height);
    if (result) return result;
    if (width < 1 || height < 1 || width > RW_MAX_IMAGE_SIDE || height > RW_MAX_IMAGE_SIDE)
        return EXR_ERR_INVALID_ATTR;
    reader->plane_size = (size_t)width * (size_t)height;
    if (!(reader->planes = calloc(5 * reader->plane_size, sizeof(float))))
        return EXR_ERR_OUT_OF_MEMORY;
    for (int32_t top = 0; !result && top < (int32_t)canvas->height; top += height) {
        for (int32_t left = 0; !result && left < (int32_t)canvas->width; left += width) {
            exr_chunk_info_t chunk;
            result = tiled ? exr_read_tile_chunk_info(reader->context, 0, left / width,
                                                      top / height, 0, 0, &chunk)
                           : exr_read_scanline_chunk_info(reader->context, 0,
                                                          reader->window.min.y + top, &chunk);
            if (!result && chunk.data_offset + chunk.packed_size > canvas->file_size)
                result = EXR_ERR_READ_IO;
            if (!result) result = read_chunk(reader, &chunk, (size_t)left, (size_t)top);
        }
    }
    return result;
}

static rw_status read_pixels(ExrReader *reader, rw_error *error) {
    ImageCanvas *canvas = reader->canvas;
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    exr_result_t result = exr_get_storage(reader->context, 0, &storage);
    if (!result) result = exr_get_compression(reader->context, 0, &compression);
    if (!result) result = exr_get_data_window(reader->context, 0, &reader->window);
    if (result) return exr_status(reader, result, error);
    if (storage > EXR_STORAGE_TILED || compression >= EXR_COMPRESSION_DWAA)
        return fail(
            error, RW_INVALID,
            "%s: deep and DWA-compressed EXR files are not supported; save it with ZIP compression",
            canvas->path);
    if (!choose_channels(reader))
        return fail(
            error, RW_INVALID,
            "%s: cannot tell which channel holds the heights; save one alone, or Y, or R, G and B",
            canvas->path);
    const exr_attr_box2i_t *window = &reader->window;
    rw_status status =
        canvas_allocate(canvas, (uint64_t)((int64_t)window->max.x - window->min.x + 1),
                        (uint64_t)((int64_t)window->max.y - window->min.y + 1), error);
    if (status != RW_OK) return status;
    canvas->in_meters = true;
    canvas->unit_stated =
        !exr_attr_get_double(reader->context, 0, EMBEDDED_SPACING, &canvas->spacing);
    result = read_chunks(reader, storage == EXR_STORAGE_TILED);
    if (reader->some_other && !reader->some_red && !canvas->findings.lacks_red)
        canvas->stale = canvas->findings.lacks_red = true;
    return exr_status(reader, result, error);
}

rw_status read_exr(ImageCanvas *canvas, rw_error *error) {
    ExrReader reader = {.canvas = canvas};
    rw_status status = open_exr(&reader, error);
    if (status != RW_OK) return status;
    status = read_pixels(&reader, error);
    exr_decoding_destroy(reader.context, &reader.decoder);
    exr_finish(&reader.context);
    free(reader.planes);
    return status;
}

rw_status read_exr_recipe(ImageCanvas *canvas, EmbeddedRecipe *recipe, rw_error *error) {
    ExrReader reader = {.canvas = canvas};
    rw_status status = open_exr(&reader, error);
    if (status != RW_OK) return status;
    const char *text;
    int32_t length;
    if (!exr_attr_get_string(reader.context, 0, EMBEDDED_RECIPE, &length, &text) && length > 0)
        status = embedded_parse(text, (size_t)length, recipe, error);
    exr_finish(&reader.context);
    return status;
}
