/* Samples with no header. A JSON file beside them may describe them; see docs/inputs.md. */
#include "formats/image/raw_samples.h"
#include "formats/image/readers.h"
#include "formats/text_file.h"
#include "os/error.h"
#include "os/file.h"
#include "os/path.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct RawDescription {
    Path path;   /* where it is, or where the user is told to put one */
    bool stated; /* there is one */
    uint64_t width, height;
    InputEncoding encoding;
    size_t sample_bytes; /* 0 while unknown */
    int channels;
    bool in_meters, has_range, south_first;
    double range[2], spacing;
} RawDescription;

/* -1 for no such ending, and 0 for .raw, which says nothing of its samples. */
static int named_sample_bytes(const char *path) {
    static const struct {
        const char *ending;
        int bytes;
    } names[] = {{".raw", 0}, {".r8", 1}, {".r16", 2}, {".r32", 4}, {".f32", 4}};
    const char *dot = strrchr(path, '.');
    for (size_t index = 0; dot && index < sizeof names / sizeof *names; index++)
        if (!strcasecmp(dot, names[index].ending)) return names[index].bytes;
    return -1;
}

bool is_raw_name(const char *path) {
    return named_sample_bytes(path) >= 0;
}

static InputEncoding encoding_named(const char *name) {
    static const char *const names[] = {"u8", "u16", "u16be", "i16", "i16be", "f32", "f32be"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++)
        if (!strcasecmp(name, names[index])) return (InputEncoding)(ENCODING_U8 + index);
    return ENCODING_AUTO;
}

/* "bbp" is Unreal's word for the bits of a sample. */
static bool read_details(json_t *json, RawDescription *description) {
    const char *encoding = NULL, *unit = "", *first_row = "north";
    int bits = 0;
    json_t *range = json_object_get(json, "range");
    if (json_unpack(json, "{s?s s?s s?s s?i s?i s?F}", "encoding", &encoding, "unit", &unit,
                    "first_row", &first_row, "bbp", &bits, "channels", &description->channels,
                    "spacing", &description->spacing) ||
        (range && json_unpack(range, "[FF!]", &description->range[0], &description->range[1])))
        return false;
    description->has_range = range;
    description->in_meters = !strcmp(unit, "m");
    description->south_first = !strcmp(first_row, "south");
    description->sample_bytes = bits == 8 || bits == 16 || bits == 32 ? (size_t)bits / 8 : 0;
    if (encoding) description->encoding = encoding_named(encoding);
    return (!encoding || description->encoding != ENCODING_AUTO) &&
           (description->south_first || !strcmp(first_row, "north"));
}

/* A file of that name which gives no size is about something else. */
static rw_status read_description(Path path, bool literal, RawDescription *description,
                                  rw_error *error) {
    description->path = path;
    if (!path_size(path.text)) return RW_OK;
    json_t *json = read_json_file(path.text);
    json_int_t width = 0, height = 0;
    (void)json_unpack(json, "{s:I, s:I}", "width", &width, "height", &height);
    description->stated = width > 0 && width <= INT32_MAX && height > 0 && height <= INT32_MAX;
    description->width = (uint64_t)width;
    description->height = (uint64_t)height;
    bool sound = !description->stated || literal || read_details(json, description);
    json_decref(json);
    if (sound) return RW_OK;
    return fail(error, RW_INVALID,
                "%s: use an encoding such as \"u16\", a range of [MIN, MAX], a spacing in meters, "
                "and \"north\" or \"south\" as first_row",
                path.text);
}

static rw_status find_description(const ImageCanvas *canvas, RawDescription *description,
                                  rw_error *error) {
    const char *path = canvas->path, *dot = strrchr(path_name(path), '.');
    bool literal = canvas->options.literal;
    rw_status status = read_description(path_format("%s.json", path), literal, description, error);
    if (status != RW_OK || description->stated || !dot) return status;
    return read_description(path_format("%.*s.json", (int)(dot - path), path), literal, description,
                            error);
}

/* Gives a square's side to a file with no description. */
static bool fits(const ImageCanvas *canvas, RawDescription *description, size_t sample_bytes) {
    uint64_t samples = canvas->file_size / sample_bytes;
    if (!description->stated)
        description->width = description->height = (uint64_t)llround(sqrt((double)samples));
    return description->width * description->height * sample_bytes == canvas->file_size;
}

static rw_status refuse_size(const ImageCanvas *canvas, const RawDescription *description,
                             rw_error *error) {
    if (description->stated)
        return fail(error, RW_INVALID,
                    "%s is truncated or of another size: its %" PRIu64 " bytes are not the %" PRIu64
                    "x%" PRIu64 " samples that %s gives",
                    canvas->path, canvas->file_size, description->width, description->height,
                    description->path.text);
    return fail(error, RW_INVALID,
                "%s is truncated or not square (%" PRIu64
                " bytes); if it is whole, put {\"width\": W, \"height\": H} in %s",
                canvas->path, canvas->file_size, description->path.text);
}

static InputEncoding guess_encoding(const ImageCanvas *canvas, size_t sample_bytes,
                                    bool size_known) {
    InputEncoding usual = sample_bytes == 1   ? ENCODING_U8
                          : sample_bytes == 2 ? ENCODING_U16
                                              : ENCODING_F32;
    RawExcerpt excerpt;
    if (canvas->options.literal && (size_known || sample_bytes == 2)) return usual;
    if (!raw_excerpt(fileno(canvas->stream), canvas->file_size, &excerpt)) return ENCODING_AUTO;
    InputEncoding guess = raw_guess(&excerpt, sample_bytes);
    return guess == ENCODING_AUTO && size_known ? usual : guess;
}

/* Leaves the description with an encoding and a size that fit the file. */
static rw_status complete(const ImageCanvas *canvas, RawDescription *description, rw_error *error) {
    if (canvas->options.encoding >= ENCODING_U8) description->encoding = canvas->options.encoding;
    if (description->encoding != ENCODING_AUTO)
        return fits(canvas, description, raw_sample_bytes(description->encoding))
                   ? RW_OK
                   : refuse_size(canvas, description, error);
    int named = named_sample_bytes(canvas->path);
    size_t known = named > 0 ? (size_t)named : description->sample_bytes;
    bool some_fit = false;
    for (size_t bytes = 1; bytes <= 4; bytes *= 2) {
        if ((known && bytes != known) || !fits(canvas, description, bytes)) continue;
        some_fit = true;
        description->encoding = guess_encoding(canvas, bytes, known);
        if (description->encoding != ENCODING_AUTO) return RW_OK;
    }
    if (!some_fit) return refuse_size(canvas, description, error);
    return fail(
        error, RW_INVALID,
        "%s makes no terrain as bytes or as floats, so it may be truncated; if it is whole, "
        "put {\"width\": W, \"height\": H} in %s, or set input-encoding",
        canvas->path, description->path.text);
}

static rw_status read_samples(ImageCanvas *canvas, const RawDescription *description,
                              rw_error *error) {
    InputEncoding encoding = description->encoding;
    size_t bytes = raw_sample_bytes(encoding);
    bool levels = encoding <= ENCODING_U16_BIG;
    bool ranged = levels && description->has_range && canvas_takes_heights(canvas);
    double lowest = ranged ? description->range[0] : 0;
    double relief = ranged ? description->range[1] - lowest : 1;
    canvas->full = bytes == 4 ? 0 : bytes == 1 ? UINT8_MAX : levels ? UINT16_MAX : INT16_MAX;
    canvas->step = levels ? fabs(relief) / canvas->full : bytes == 2;
    canvas->in_meters = ranged || !levels;
    canvas->unit_stated = description->in_meters || bytes < 4;
    canvas->spacing = description->spacing;
    canvas->findings.orientation = description->south_first ? ORIENTATION_BOTLEFT : 0;
    for (size_t y = 0; y < canvas->height; y++) {
        uint8_t samples[4 * RW_MAX_IMAGE_SIDE];
        if (fread(samples, bytes, canvas->width, canvas->stream) != canvas->width)
            return canvas_damaged(canvas, "the file ends early", error);
        float *row = canvas_value(canvas, 0, y);
        for (size_t x = 0; x < canvas->width; x++) {
            row[x] = raw_number(samples + x * bytes, encoding);
            /* Rounded as in a PNG, so that both give the same heights. */
            if (levels) row[x] = (float)(lowest + (float)(row[x] / canvas->full) * relief);
        }
    }
    return RW_OK;
}

/* ENVI and ESRI describe their bare samples in NAME.hdr. */
static bool has_gis_header(const ImageCanvas *canvas) {
    const char *path = canvas->path;
    return !canvas->options.literal && canvas->options.encoding < ENCODING_U8 &&
           path_exists(path_format("%.*s.hdr", (int)(strrchr(path, '.') - path), path).text);
}

rw_status read_raw(ImageCanvas *canvas, rw_error *error) {
    RawDescription description = {.channels = 1};
    rw_status status = find_description(canvas, &description, error);
    if (status == RW_OK && !description.stated && has_gis_header(canvas))
        return read_gdal(canvas, "has a .hdr file", error);
    if (status == RW_OK && description.channels != 1)
        return fail(error, RW_INVALID, "%s has %d channels; heights and masks have one",
                    canvas->path, description.channels);
    if (status == RW_OK) status = complete(canvas, &description, error);
    if (status == RW_OK)
        status = canvas_allocate(canvas, description.width, description.height, error);
    if (status == RW_OK) status = read_samples(canvas, &description, error);
    if (status != RW_OK || description.stated || canvas->options.literal) return status;
    size_t width = raw_better_width(canvas->values, canvas->width, canvas->height);
    if (!width) return RW_OK;
    return fail(error, RW_INVALID,
                "%s could be a square, but its rows seem to be %zu long; put {\"width\": %zu, "
                "\"height\": %zu}, or its true size, in %s",
                canvas->path, width, width, (size_t)canvas->width * canvas->height / width,
                description.path.text);
}
