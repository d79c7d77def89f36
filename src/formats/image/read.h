/* Reading pictures, heights and embedded recipes. A file's content decides its format; only the
   headerless ones go by their names, and what no reader here takes goes to GDAL. Whatever is
   missing, truncated, ambiguous or over RW_MAX_IMAGE_SIDE is refused as RW_INVALID, with the path
   in the message. */
#ifndef FORMATS_IMAGE_READ_H
#define FORMATS_IMAGE_READ_H

#include "formats/geo/georeference.h"
#include "formats/image/embedded.h"
#include "formats/image/read_options.h"

/* Whether the file starts as a PNG, JPEG, BMP, TIFF or EXR does, or is named .tga. It reads
   nothing from a pipe, and says false. */
bool is_image_file(const char *path);

/* As rw_is_plain_heightmap. */
bool is_plain_heightmap(const char *path);

typedef struct Picture {
    uint8_t *rgba; /* top row first; release with free */
    uint32_t width, height;
} Picture;

/* PNG, JPEG, BMP, TGA or TIFF. */
rw_status read_picture(const char *path, ReadOptions options, Picture *picture, rw_error *error);

typedef struct RasterFile {
    rw_raster raster;           /* ready to attach: cells with no data are filled smoothly */
    double step;                /* between the levels that the file can hold; 0 for floats */
    Georeference *georeference; /* NULL when the file has neither a place nor no-data cells */
} RasterFile;

/* Takes little more memory than the samples that it gives. */
rw_status read_raster(const char *path, RasterUse use, ReadOptions options, RasterFile *file,
                      rw_error *error);

/* Releases the samples and the georeference; to keep the latter, take it and leave NULL. */
void raster_file_release(RasterFile *file);

/* The recipe in a PNG, TIFF or EXR that ridgewarp wrote. An image with none is refused. */
rw_status read_embedded_recipe(const char *path, EmbeddedRecipe *recipe, rw_error *error);

#endif
