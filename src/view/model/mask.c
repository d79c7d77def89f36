#include "view/model/mask.h"

#include "os/atomic.h"
#include "os/error.h"
#include "os/file.h"

#include <inttypes.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { BLANK_SIDE = 1024, LARGEST_SIDE = 4096, WHITE = 65535 };

/* The keyword of a text chunk, which holds the hash of the pixels. */
#define SIGNATURE "ridgewarp mask"

static size_t pixel_count(const PaintedMask *mask) {
    return (size_t)mask->width * mask->height;
}

PaintedMask mask_blank(double width, double height) {
    double pixels = BLANK_SIDE / fmax(width, height);
    PaintedMask mask = {NULL, (uint32_t)fmax(round(width * pixels), 2),
                        (uint32_t)fmax(round(height * pixels), 2)};
    mask.levels = allocate(pixel_count(&mask) * sizeof *mask.levels);
    return mask;
}

static Phrase hash_text(const PaintedMask *mask) {
    return phrase(
        "%016" PRIx64,
        XXH3_64bits_withSeed(mask->levels, pixel_count(mask) * sizeof *mask->levels, mask->width));
}

static void give_up(png_structp png, const char *message) {
    (void)message;
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

/* ---- Reading ---- */

static void take_levels(png_structp png, png_infop info, PaintedMask *mask) {
    png_bytepp rows = png_get_rows(png, info);
    size_t channels = png_get_channels(png, info);
    mask->width = png_get_image_width(png, info);
    mask->height = png_get_image_height(png, info);
    mask->levels = allocate(pixel_count(mask) * sizeof *mask->levels);
    for (size_t index = 0; index < pixel_count(mask); index++) {
        png_const_bytep pixel = rows[index / mask->width] + index % mask->width * channels * 2;
        uint32_t level = png_get_uint_16(pixel);
        if (channels >= 3)
            level = (level + png_get_uint_16(pixel + 2) + png_get_uint_16(pixel + 4)) / 3;
        if (channels % 2 == 0) level = level * png_get_uint_16(pixel + 2 * (channels - 1)) / WHITE;
        mask->levels[index] = (uint16_t)level;
    }
}

static bool decode(png_structp png, png_infop info, FILE *file) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_init_io(png, file);
    png_set_user_limits(png, LARGEST_SIDE, LARGEST_SIDE);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_EXPAND_16, NULL);
    return true;
}

static bool read_signed(const char *path, PaintedMask *mask, Phrase *signature) {
    FILE *file = path_stamp(path) ? file_open_stream(path, FILE_TO_READ) : NULL;
    if (!file) return false;
    png_structp png =
        present(png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, ignore_warning));
    png_infop info = present(png_create_info_struct(png));
    bool read = decode(png, info, file);
    if (read) take_levels(png, info, mask);
    png_textp texts;
    for (int index = read ? png_get_text(png, info, &texts, NULL) : 0; index-- > 0;)
        if (strcmp(texts[index].key, SIGNATURE) == 0) *signature = phrase("%s", texts[index].text);
    png_destroy_read_struct(&png, &info, NULL);
    (void)fclose(file);
    return read;
}

rw_status mask_read(const char *path, PaintedMask *mask, rw_error *error) {
    if (read_signed(path, mask, &(Phrase){""})) return RW_OK;
    return fail(error, RW_INVALID, "cannot paint on %s; use a PNG of at most %d pixels a side",
                path_name(path), LARGEST_SIDE);
}

bool is_painted_mask(const char *path) {
    PaintedMask mask = {0};
    Phrase signature = {""};
    bool own =
        read_signed(path, &mask, &signature) && strcmp(signature.text, hash_text(&mask).text) == 0;
    free(mask.levels);
    return own;
}

/* ---- Writing ---- */

/* For speed, since a stroke waits for it. */
static bool encode(png_structp png, png_infop info, const PaintedMask *mask, FILE *file) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_init_io(png, file);
    png_set_compression_level(png, 1);
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_IHDR(png, info, mask->width, mask->height, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    Phrase key = {SIGNATURE}, hash = hash_text(mask);
    png_set_text(png, info,
                 &(png_text){PNG_TEXT_COMPRESSION_NONE, .key = key.text, .text = hash.text}, 1);
    png_write_info(png, info);
    png_byte row[2 * LARGEST_SIDE];
    for (size_t y = 0; y < mask->height; y++) {
        for (size_t x = 0; x < mask->width; x++)
            png_save_uint_16(row + 2 * x, mask->levels[y * mask->width + x]);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    return true;
}

rw_status mask_write(const PaintedMask *mask, const char *path, rw_error *error) {
    AtomicFile *file;
    rw_status status = atomic_open(path, false, &file, error);
    if (status != RW_OK) return status;
    png_structp png =
        present(png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, ignore_warning));
    png_infop info = present(png_create_info_struct(png));
    if (!encode(png, info, mask, atomic_stream(file)))
        status = fail_errno(error, RW_FAILED, "write", path);
    png_destroy_write_struct(&png, &info);
    if (status == RW_OK) return atomic_commit(file, error);
    atomic_discard(file);
    return status;
}

rw_status mask_stash(const PaintedMask *mask, Stash *stash, Path *path, rw_error *error) {
    rw_status status = stash_open(stash, error);
    if (status != RW_OK) return status;
    *path = stash_path(stash, phrase("%s.png", hash_text(mask).text).text);
    return path_exists(path->text) ? RW_OK : mask_write(mask, path->text, error);
}

rw_status mask_file_stash(const char *source, Stash *stash, Path *path, rw_error *error) {
    PaintedMask mask = {0};
    rw_status status = mask_read(source, &mask, error);
    if (status == RW_OK) status = mask_stash(&mask, stash, path, error);
    free(mask.levels);
    return status;
}

/* ---- Painting ---- */

void mask_dab(PaintedMask *mask, rw_point size, rw_point point, PaintBrush brush) {
    rw_point pixel = {size.x / mask->width, size.y / mask->height};
    /* The smallest brush still reaches a pixel, and the hardest has an edge one pixel wide. */
    double least = fmax(pixel.x, pixel.y), radius = fmax(brush.radius, least);
    double fade = fmax(brush.softness * radius, least), goal = brush.erases ? 0 : WHITE;
    size_t left = (size_t)clamp((point.x - radius) / pixel.x, 0, mask->width);
    size_t right = (size_t)clamp((point.x + radius) / pixel.x + 1, 0, mask->width);
    size_t top = (size_t)clamp((point.y - radius) / pixel.y, 0, mask->height);
    size_t bottom = (size_t)clamp((point.y + radius) / pixel.y + 1, 0, mask->height);
    for (size_t row = top; row < bottom; row++) {
        for (size_t column = left; column < right; column++) {
            double x = ((double)column + 0.5) * pixel.x - point.x,
                   y = ((double)row + 0.5) * pixel.y - point.y;
            double depth = (radius - sqrt(x * x + y * y)) / fade;
            if (depth <= 0) continue;
            double share = brush.strength * (depth < 1 ? depth * depth * (3 - 2 * depth) : 1);
            uint16_t *level = &mask->levels[row * mask->width + column];
            *level = (uint16_t)lround(*level + (goal - *level) * share);
        }
    }
}
