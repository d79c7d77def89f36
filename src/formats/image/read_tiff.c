/* TIFF as paint programs save it, and GeoTIFF as elevation models come. */
#include "formats/geo/geotiff.h"
#include "formats/geo/sidecar.h"
#include "formats/image/readers.h"
#include "os/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t max_block_bytes = 4ull << 30;
/* A larger strip is read by the row, and libtiff's colors come in bands of so many rows. */
enum { LARGE_STRIP_BYTES = 1 << 24, COLOR_BAND_ROWS = 512 };

typedef struct TiffReader {
    ImageCanvas *canvas;
    TIFF *tiff;
    rw_error problem;
    uint16_t bits, sample_format, photometric, sample_count, orientation;
    bool separate;      /* each band has its own strips or tiles */
    size_t color_count; /* 1 or 3 bands */
    bool has_alpha;     /* in the band after them */
    bool premultiplied;
    double full;                        /* the number that is white, or opaque */
    uint32_t block_width, block_height; /* of a strip or tile */
    size_t block_bytes;
    bool by_rows;
    uint8_t *blocks; /* one, or one a band */
} TiffReader;

static rw_status open_tiff(TiffReader *reader, rw_error *error) {
    TIFFOpenOptions *options = tiff_quiet_options(&reader->problem);
    if (!options) return fail_no_memory(error);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, (tmsize_t)max_block_bytes);
    reader->tiff = tiff_open(reader->canvas->stream, reader->canvas->path, options);
    TIFFOpenOptionsFree(options);
    if (reader->tiff && reader->problem.status == RW_OK) return RW_OK;
    return canvas_damaged(reader->canvas, reader->problem.message, error);
}

static void describe_samples(TiffReader *reader) {
    TIFF *tiff = reader->tiff;
    uint16_t planar = 0, extra_count = 0, *extras = NULL;
    reader->photometric = PHOTOMETRIC_MINISBLACK;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &reader->photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &reader->bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &reader->sample_format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &reader->sample_count);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &reader->orientation);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planar);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    reader->separate = planar == PLANARCONFIG_SEPARATE;
    reader->color_count = reader->photometric == PHOTOMETRIC_RGB ? 3 : 1;
    reader->has_alpha = extra_count && reader->sample_count > reader->color_count &&
                        extras[0] != EXTRASAMPLE_UNSPECIFIED;
    reader->premultiplied = reader->has_alpha && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    reader->full = reader->sample_format == SAMPLEFORMAT_IEEEFP
                       ? 1
                       : ldexp(1, reader->bits - (reader->sample_format == SAMPLEFORMAT_INT)) - 1;
}

/* Whether the samples are gray or RGB numbers of a type that C has. */
static bool has_plain_numbers(const TiffReader *reader) {
    uint16_t bits = reader->bits, format = reader->sample_format;
    bool integers = format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_INT;
    return reader->photometric <= PHOTOMETRIC_RGB && reader->sample_count >= reader->color_count &&
           (integers ? bits == 8 || bits == 16 || bits == 32 || bits == 64
                     : format == SAMPLEFORMAT_IEEEFP && (bits == 32 || bits == 64));
}

static double number_at(const TiffReader *reader, size_t pixel, size_t band) {
    const void *block = reader->blocks + (reader->separate ? band * reader->block_bytes : 0);
    size_t index = reader->separate ? pixel : pixel * reader->sample_count + band;
    if (reader->sample_format == SAMPLEFORMAT_IEEEFP)
        return reader->bits == 32 ? ((const float *)block)[index] : ((const double *)block)[index];
    bool sign = reader->sample_format == SAMPLEFORMAT_INT;
    switch (reader->bits) {
    case 8: return sign ? ((const int8_t *)block)[index] : ((const uint8_t *)block)[index];
    case 16: return sign ? ((const int16_t *)block)[index] : ((const uint16_t *)block)[index];
    case 32:
        return sign ? (double)((const int32_t *)block)[index] : ((const uint32_t *)block)[index];
    default:
        return sign ? (double)((const int64_t *)block)[index]
                    : (double)((const uint64_t *)block)[index];
    }
}

static void put_pixel(const TiffReader *reader, size_t pixel, size_t x, size_t y) {
    ImageCanvas *canvas = reader->canvas;
    double color[4] = {number_at(reader, pixel, 0)};
    for (size_t band = 1; band < 3; band++)
        color[band] = band < reader->color_count ? number_at(reader, pixel, band) : color[0];
    color[3] = reader->has_alpha ? number_at(reader, pixel, reader->color_count) / reader->full : 1;
    if (canvas->measured) {
        bool single = reader->sample_format == SAMPLEFORMAT_IEEEFP && reader->bits == 32;
        canvas_put_number(canvas, x, y, color[3] == 0 ? NAN : luminance(color), single);
        return;
    }
    for (size_t band = 0; band < 3; band++) {
        color[band] /= reader->full * (reader->premultiplied && color[3] > 0 ? color[3] : 1);
        if (reader->photometric == PHOTOMETRIC_MINISWHITE) color[band] = 1 - color[band];
    }
    canvas_put(canvas, x, y, color);
}

static bool read_block(const TiffReader *reader, uint32_t left, uint32_t top) {
    TIFF *tiff = reader->tiff;
    ImageCanvas *canvas = reader->canvas;
    bool tiled = TIFFIsTiled(tiff), absent = false;
    size_t planes = reader->separate ? reader->color_count + reader->has_alpha : 1;
    for (size_t plane = 0; plane < planes && !absent; plane++) {
        uint32_t number = tiled ? TIFFComputeTile(tiff, left, top, 0, (uint16_t)plane)
                                : TIFFComputeStrip(tiff, top, (uint16_t)plane);
        uint8_t *block = reader->blocks + plane * reader->block_bytes;
        /* GDAL's sparse files leave out blocks that hold only zeros, or only no-data. */
        if (canvas->measures.stated && !TIFFGetStrileByteCount(tiff, number) &&
            !*reader->problem.message) {
            memset(block, 0, reader->block_bytes);
            absent = canvas->measured && canvas->georeference->has_no_data;
        } else if (reader->by_rows) {
            if (TIFFReadScanline(tiff, block, top, 0) < 0) return false;
        } else if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                       tiff, number, block, (tmsize_t)reader->block_bytes) < 0) {
            return false;
        }
    }
    for (size_t y = top; y < canvas->height && y - top < reader->block_height; y++) {
        for (size_t x = left; x < canvas->width && x - left < reader->block_width; x++) {
            if (absent)
                *canvas_value(canvas, x, y) = NAN;
            else
                put_pixel(reader, (y - top) * reader->block_width + x - left, x, y);
        }
    }
    return true;
}

static rw_status read_numbers(TiffReader *reader, rw_error *error) {
    TIFF *tiff = reader->tiff;
    ImageCanvas *canvas = reader->canvas;
    reader->block_width = canvas->width;
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &reader->block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &reader->block_height);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &reader->block_height);
    }
    reader->block_bytes = TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff);
    reader->by_rows = !TIFFIsTiled(tiff) && reader->block_bytes > LARGE_STRIP_BYTES &&
                      (!reader->separate || reader->sample_count == 1);
    if (reader->by_rows) {
        reader->block_height = 1;
        reader->block_bytes = TIFFScanlineSize64(tiff);
    }
    if (!reader->block_bytes || reader->block_bytes > max_block_bytes || !reader->block_width ||
        !reader->block_height)
        return canvas_damaged(canvas, "its strips or tiles have an impossible size", error);
    if (!(reader->blocks = calloc(reader->separate ? 4 : 1, reader->block_bytes)))
        return fail_no_memory(error);
    for (size_t top = 0; top < canvas->height; top += reader->block_height)
        for (size_t left = 0; left < canvas->width; left += reader->block_width)
            if (!read_block(reader, (uint32_t)left, (uint32_t)top))
                return canvas_damaged(canvas, reader->problem.message, error);
    return RW_OK;
}

static void put_colors(ImageCanvas *canvas, const uint32_t *pixels, size_t top, size_t rows) {
    for (size_t index = 0; index < canvas->width * rows; index++) {
        uint32_t pixel = pixels[index];
        double alpha = TIFFGetA(pixel), full = alpha > 0 ? alpha : 1;
        canvas_put(canvas, index % canvas->width, top + index / canvas->width,
                   (double[]){TIFFGetR(pixel) / full, TIFFGetG(pixel) / full,
                              TIFFGetB(pixel) / full, alpha / 255});
    }
}

/* Palettes, YCbCr, CMYK and fewer than 8 bits, which libtiff turns into premultiplied RGBA. */
static rw_status read_colors(TiffReader *reader, rw_error *error) {
    ImageCanvas *canvas = reader->canvas;
    char reason[1024];
    TIFFRGBAImage image;
    if (!TIFFRGBAImageBegin(&image, reader->tiff, 1, reason))
        return canvas_damaged(canvas, reason, error);
    image.req_orientation = reader->orientation; /* as stored */
    uint32_t *pixels = calloc((size_t)canvas->width * COLOR_BAND_ROWS, sizeof *pixels);
    rw_status status = pixels ? RW_OK : fail_no_memory(error);
    for (uint32_t top = 0; pixels && status == RW_OK && top < canvas->height;
         top += COLOR_BAND_ROWS) {
        uint32_t left = canvas->height - top,
                 rows = left < COLOR_BAND_ROWS ? left : COLOR_BAND_ROWS;
        image.row_offset = (int)top;
        if (TIFFRGBAImageGet(&image, pixels, canvas->width, rows))
            put_colors(canvas, pixels, top, rows);
        else
            status = canvas_damaged(canvas, reader->problem.message, error);
    }
    free(pixels);
    TIFFRGBAImageEnd(&image);
    return status;
}

static rw_status read_meaning(TiffReader *reader, bool plain, rw_error *error) {
    ImageCanvas *canvas = reader->canvas;
    Georeference *georeference = canvas->georeference = calloc(1, sizeof(Georeference));
    if (!georeference || !geotiff_read_tags(reader->tiff, georeference, &canvas->measures))
        return fail_no_memory(error);
    rw_status status = canvas_takes_heights(canvas)
                           ? sidecar_read(canvas->path, georeference, &canvas->measures, error)
                           : RW_OK;
    if (status != RW_OK) return status;
    canvas->findings.orientation = reader->orientation;
    NumberKind kind = {.full = plain || reader->bits < 8 ? reader->full : 255,
                       .integers = reader->sample_format != SAMPLEFORMAT_IEEEFP,
                       .small_unsigned =
                           reader->sample_format == SAMPLEFORMAT_UINT && reader->bits <= 16,
                       .colors = !plain || reader->color_count > 1};
    if (reader->photometric == PHOTOMETRIC_PALETTE) kind.full = 255;
    kind.small_unsigned |= !plain;
    return canvas_take_measures(canvas, kind, error);
}

/* Moves on through the file's directories. */
static bool has_mask_band(const TiffReader *reader) {
    uint32_t kind = 0;
    while (kind != FILETYPE_MASK && TIFFReadDirectory(reader->tiff))
        TIFFGetFieldDefaulted(reader->tiff, TIFFTAG_SUBFILETYPE, &kind);
    return kind == FILETYPE_MASK || sidecar_has_mask(reader->canvas->path);
}

static rw_status read_pixels(TiffReader *reader, rw_error *error) {
    ImageCanvas *canvas = reader->canvas;
    uint32_t width = 0, height = 0;
    uint16_t compression = COMPRESSION_NONE;
    TIFFGetField(reader->tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(reader->tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(reader->tiff, TIFFTAG_COMPRESSION, &compression);
    describe_samples(reader);
    char reason[1024];
    bool plain = has_plain_numbers(reader);
    if (!TIFFIsCODECConfigured(compression) ||
        !(plain || (reader->bits <= 8 && TIFFRGBAImageOK(reader->tiff, reason))))
        return read_gdal(canvas, "is a TIFF of an unusual kind", error);
    rw_status status = canvas_allocate(canvas, width, height, error);
    if (status == RW_OK) status = read_meaning(reader, plain, error);
    if (status == RW_OK) status = plain ? read_numbers(reader, error) : read_colors(reader, error);
    if (status != RW_OK || canvas->in_color || !has_mask_band(reader)) return status;
    return read_gdal_mask(canvas, error);
}

rw_status read_tiff(ImageCanvas *canvas, rw_error *error) {
    TiffReader reader = {.canvas = canvas};
    rw_status status = open_tiff(&reader, error);
    if (status == RW_OK) status = read_pixels(&reader, error);
    if (reader.tiff) TIFFClose(reader.tiff);
    free(reader.blocks);
    return status;
}

rw_status read_tiff_recipe(ImageCanvas *canvas, EmbeddedRecipe *recipe, rw_error *error) {
    TiffReader reader = {.canvas = canvas};
    rw_status status = open_tiff(&reader, error);
    const char *software, *text;
    if (status == RW_OK && TIFFGetField(reader.tiff, TIFFTAG_SOFTWARE, &software) &&
        !strcmp(software, EMBEDDED_RECIPE) &&
        TIFFGetField(reader.tiff, TIFFTAG_IMAGEDESCRIPTION, &text))
        status = embedded_parse(text, strlen(text), recipe, error);
    if (reader.tiff) TIFFClose(reader.tiff);
    return status;
}
