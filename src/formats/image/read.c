#include "formats/image/read.h"

#include "formats/format.h"
#include "formats/image/meaning.h"
#include "formats/image/readers.h"
#include "os/error.h"
#include "os/file.h"
#include "text/match.h"

#include <stdlib.h>
#include <string.h>

/* FORMAT_R16 stands for all bare samples, and FORMAT_COUNT for what only SRTM's reader or GDAL
   may know. */
static Format identify(const ImageCanvas *canvas) {
    if (canvas->options.encoding >= ENCODING_U8 || is_raw_name(canvas->path)) return FORMAT_R16;
    /* SRTM's tiles have no header either, and one that starts at -40 m would pass for a JPEG. */
    if (is_srtm_name(canvas->path)) return FORMAT_COUNT;
    uint8_t start[10] = {0};
    size_t size = fread(start, 1, sizeof start, canvas->stream);
    rewind(canvas->stream);
    if (!memcmp(start, "\x89PNG", 4)) return FORMAT_PNG;
    if (!memcmp(start, "II*\0", 4) || !memcmp(start, "MM\0*", 4) || !memcmp(start, "II+\0", 4) ||
        !memcmp(start, "MM\0+", 4))
        return FORMAT_TIFF;
    if (!memcmp(start, "\x76\x2f\x31\x01", 4)) return FORMAT_EXR;
    if (!memcmp(start, "\xff\xd8\xff", 3)) return FORMAT_JPEG;
    if (size == sizeof start && !memcmp(start, "BM", 2) && !memcmp(start + 6, "\0\0\0\0", 4))
        return FORMAT_BMP;
    Format named;
    bool is_tga = format_of_path(canvas->path, &named, NULL) == RW_OK && named == FORMAT_TGA;
    return is_tga ? FORMAT_TGA : FORMAT_COUNT;
}

static rw_status open_canvas(ImageCanvas *canvas, Format *format, rw_error *error) {
    FileFacts facts;
    *format = FORMAT_COUNT;
    if (!path_facts(canvas->path, &facts))
        return fail_errno(error, RW_INVALID, "read", canvas->path);
    if (facts.kind != FILE_PLAIN)
        return fail(error, RW_INVALID, "cannot read %s: an image must be an ordinary file",
                    canvas->path);
    if (!facts.size) return fail(error, RW_INVALID, "%s is empty", canvas->path);
    if (!(canvas->stream = file_open_stream(canvas->path, FILE_TO_READ)))
        return fail_errno(error, RW_INVALID, "read", canvas->path);
    canvas->file_size = facts.size;
    *format = identify(canvas);
    return RW_OK;
}

/* Releases whatever has not been taken from it. */
static void close_canvas(ImageCanvas *canvas) {
    if (canvas->stream) fclose(canvas->stream);
    free(canvas->rgba);
    free(canvas->values);
    georeference_destroy(canvas->georeference);
}

bool is_image_file(const char *path) {
    ImageCanvas canvas = {.path = path};
    Format format;
    open_canvas(&canvas, &format, NULL);
    close_canvas(&canvas);
    return format != FORMAT_COUNT && format != FORMAT_R16;
}

static rw_status decode(ImageCanvas *canvas, rw_error *error) {
    Format format;
    rw_status status = open_canvas(canvas, &format, error);
    if (status != RW_OK) return status;
    if (canvas->in_color && (format == FORMAT_EXR || format == FORMAT_R16))
        return fail(error, RW_INVALID, "%s is not a PNG, JPEG, BMP, TGA or TIFF picture",
                    canvas->path);
    switch (format) {
    case FORMAT_PNG: return read_png(canvas, error);
    case FORMAT_TIFF: return read_tiff(canvas, error);
    case FORMAT_EXR: return read_exr(canvas, error);
    case FORMAT_R16: return read_raw(canvas, error);
    case FORMAT_COUNT:
        if (is_srtm_name(canvas->path) && !canvas->in_color) return read_srtm(canvas, error);
        return read_gdal(canvas, "is not a PNG, TIFF, EXR, JPEG, BMP, TGA or raw file", error);
    default: return read_stb(canvas, error);
    }
}

/* Some things about a file show only once it has been read. It is then read again, rather than
   kept in a second form. Each finding is made at most once. */
static rw_status paint(ImageCanvas *canvas, rw_error *error) {
    canvas->findings = first_findings(canvas);
    for (;;) {
        rw_status status = decode(canvas, error);
        if (status == RW_OK && !canvas->stale) status = judge_colors(canvas, error);
        if (status != RW_OK) return status;
        if (!canvas->stale) break;
        close_canvas(canvas);
        *canvas = canvas_blank(canvas);
    }
    canvas_stand_upright(canvas);
    return RW_OK;
}

rw_status read_picture(const char *path, ReadOptions options, Picture *picture, rw_error *error) {
    ImageCanvas canvas = {.path = path, .in_color = true, .options.literal = options.literal};
    rw_status status = paint(&canvas, error);
    if (status == RW_OK) {
        *picture = (Picture){canvas.rgba, canvas.width, canvas.height};
        canvas.rgba = NULL;
    }
    close_canvas(&canvas);
    return status;
}

rw_status read_raster(const char *path, RasterUse use, ReadOptions options, RasterFile *file,
                      rw_error *error) {
    ImageCanvas canvas = {.path = path, .use = use, .options = options};
    rw_status status = paint(&canvas, error);
    if (status == RW_OK)
        status = use == RASTER_MASK ? finish_mask(&canvas, error) : finish_heights(&canvas, error);
    if (status == RW_OK) {
        *file = (RasterFile){.raster = {canvas.values, canvas.width, canvas.height,
                                        canvas.in_meters, canvas.spacing},
                             .step = canvas.step};
        canvas.values = NULL;
        if (use == RASTER_HEIGHTS) {
            file->georeference = canvas.georeference;
            canvas.georeference = NULL;
        }
    }
    close_canvas(&canvas);
    return status;
}

void raster_file_release(RasterFile *file) {
    free((void *)file->raster.samples);
    georeference_destroy(file->georeference);
    *file = (RasterFile){0};
}

/* It succeeds with no text if there is none. */
static rw_status look_for_recipe(const char *path, EmbeddedRecipe *recipe, rw_error *error) {
    ImageCanvas canvas = {.path = path};
    Format format;
    *recipe = (EmbeddedRecipe){0};
    rw_status status = open_canvas(&canvas, &format, error);
    if (format == FORMAT_PNG) status = read_png_recipe(&canvas, recipe, error);
    if (format == FORMAT_TIFF) status = read_tiff_recipe(&canvas, recipe, error);
    if (format == FORMAT_EXR) status = read_exr_recipe(&canvas, recipe, error);
    close_canvas(&canvas);
    return status;
}

bool is_plain_heightmap(const char *path) {
    if (is_raw_name(path) || matches_any(path, "*.hgt|*.asc|*.vrt|*.bil|*.dem|*.flt|*.img"))
        return true;
    EmbeddedRecipe recipe = {0};
    bool plain =
        is_image_file(path) && look_for_recipe(path, &recipe, NULL) == RW_OK && !recipe.text;
    free(recipe.text);
    return plain;
}

rw_status read_embedded_recipe(const char *path, EmbeddedRecipe *recipe, rw_error *error) {
    rw_status status = look_for_recipe(path, recipe, error);
    if (status != RW_OK || recipe->text) return status;
    return fail(error, RW_INVALID,
                "%s holds no recipe; to use its pixels as heights, give --source file --input %s",
                path, path);
}
