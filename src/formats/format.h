/* The file formats that can be written. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "ridgewarp_files.h"

typedef enum Format {
    FORMAT_PNG,
    FORMAT_F32,
    FORMAT_R16,
    FORMAT_TIFF,
    FORMAT_EXR,
    FORMAT_JPEG,
    FORMAT_TGA,
    FORMAT_BMP,
    FORMAT_TERRAIN_RGB,
    FORMAT_TERRARIUM,
    FORMAT_GLB,
    FORMAT_OBJ,
    FORMAT_CSV,
    FORMAT_GEOJSON,
    FORMAT_COUNT
} Format;

static inline bool is_mesh(Format format) {
    return format == FORMAT_GLB || format == FORMAT_OBJ;
}

static inline bool is_vector(Format format) {
    return format == FORMAT_CSV || format == FORMAT_GEOJSON;
}

/* NULL for a value that is no format. */
const rw_format *format_describe(Format format);

/* By name or extension, in any letter case, with or without the dot. "tiff", "jpeg" and "raw"
   (Unity's name for r16) are known too. The error lists the formats. */
rw_status format_find(const char *name, Format *format, rw_error *error);

/* By the path's extension; NAME.terrain-rgb.png and NAME.terrarium.png give those formats. */
rw_status format_of_path(const char *path, Format *format, rw_error *error);

#endif
