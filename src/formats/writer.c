#include "formats/writer.h"

#include "os/atomic.h"
#include "os/error.h"
#include "text/values.h"

#include <errno.h>
#include <string.h>

/* Between two questions to the progress callback, and between two pushes to the disk. */
enum { SLICE_BYTES = 64 << 10, WRITE_BEHIND_BYTES = 16 << 20 };
enum { PIECE_BYTES = 256 << 10, MAX_PIECE_ROWS = 256 };

void encoded_release(Encoded *encoded) {
    buffer_release(&encoded->derived);
    buffer_release(&encoded->plain);
    buffer_release(&encoded->work);
    buffer_release(&encoded->bytes);
}

rw_status sink_take_layer(Sink *sink, rw_encoding encoding, rw_error *error) {
    const ExportOutput *output = sink->output;
    const rw_layer_info *layer = rw_layer_describe(output->layer);
    if (!rw_sample_bytes(output->layer, encoding))
        return fail(error, RW_INVALID,
                    "%s: the %s layer is only a picture, and %s holds data; use png or tif",
                    sink->name, layer->name, format_describe(output->format)->name);
    sink->sources[0] = (Source){output->layer, encoding};
    sink->source_count = 1;
    if (encoding == RW_DATA) {
        sink->channels = layer->data_channels;
        sink->channel_bytes = sizeof(float);
    } else {
        sink->channels = layer->picture_channels == 1 ? 1 : layer->picture_alpha ? 4 : 3;
        sink->channel_bytes = layer->picture_bits / 8;
    }
    if (output->channel) {
        if (encoding != RW_PICTURE || output->channel > layer->picture_channels)
            return fail(error, RW_INVALID, "%s: cannot write channel %u of the %s layer alone",
                        sink->name, output->channel, layer->name);
        sink->channels = 1;
    }
    /* The default range never clips, so it needs no second rendering of the heights. */
    if (sink->channel_bytes == 2 && !recipe_says(sink->job->recipe, "range", "auto")) {
        double range[RW_MAX_COMPONENTS];
        rw_recipe_numbers(sink->job->recipe, "range", range);
        sink_count_clipping(sink, range[0], range[1]);
    }
    return RW_OK;
}

void sink_count_clipping(Sink *sink, double minimum, double maximum) {
    sink->sources[sink->source_count++] = (Source){RW_LAYER_HEIGHT, RW_DATA};
    sink->clips = true;
    sink->limits[0] = minimum;
    sink->limits[1] = maximum;
}

void sink_cut_into_rows(Sink *sink) {
    size_t row_bytes = (size_t)sink->region.width * sink->channels * sink->channel_bytes;
    sink->piece_width = sink->region.width;
    sink->piece_height = 8;
    while (sink->piece_height < MAX_PIECE_ROWS && sink->piece_height * row_bytes < PIECE_BYTES)
        sink->piece_height *= 2;
}

rw_status sink_limit_size(const Sink *sink, uint32_t width, uint32_t height, rw_error *error) {
    if (sink->region.width <= width && sink->region.height <= height) return RW_OK;
    return fail(error, RW_INVALID,
                "%s: %ux%u is past the %s limit of %ux%u; use tiles, or another format", sink->name,
                sink->region.width, sink->region.height,
                format_describe(sink->output->format)->name, width, height);
}

void sink_gather(const Sink *sink, const Piece *piece, uint32_t row, uint8_t *samples) {
    const uint8_t *source = piece->first[0] + row * piece->row_bytes[0];
    size_t source_bytes = rw_sample_bytes(sink->sources[0].layer, sink->sources[0].encoding);
    size_t width = piece->width;
    if (source_bytes == sink->channels * sink->channel_bytes) {
        memcpy(samples, source, width * source_bytes);
    } else if (sink->channels == 3) {
        for (size_t x = 0; x < width; x++) memcpy(samples + 3 * x, source + 4 * x, 3);
    } else {
        source += sink->output->channel - 1;
        for (size_t x = 0; x < width; x++) samples[x] = source[4 * x];
    }
}

static void end_slice(Sink *sink) {
    if (sink->written % WRITE_BEHIND_BYTES == 0) write_behind(sink->stream);
    const ExportJob *job = sink->job;
    if (sink->finishing && job->progress && !job->progress(1, job->user)) sink->failure = ECANCELED;
}

void sink_put(Sink *sink, const void *bytes, size_t size) {
    for (const uint8_t *next = bytes; size && !sink->failure;) {
        size_t room = SLICE_BYTES - sink->written % SLICE_BYTES, part = size < room ? size : room;
        if (fwrite(next, 1, part, sink->stream) != part) sink->failure = errno;
        next += part;
        size -= part;
        sink->written += part;
        sink->position += part;
        if (part == room && !sink->failure) end_slice(sink);
    }
    if (sink->position > sink->size) sink->size = sink->position;
}

void sink_seek(Sink *sink, uint64_t position) {
    if (sink->failure || position == sink->position) return;
    if (fseeko(sink->stream, (off_t)position, SEEK_SET)) sink->failure = errno;
    sink->position = position;
}

rw_status sink_status(const Sink *sink, rw_error *error) {
    if (!sink->failure) return RW_OK;
    if (sink->failure == ECANCELED) return fail_cancelled(error);
    errno = sink->failure;
    return fail_errno(error, RW_FAILED, "write", sink->name);
}
