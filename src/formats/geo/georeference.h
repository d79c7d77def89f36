/* Where an input lies on the Earth, and which of its cells hold no data. */
#ifndef FORMATS_GEO_GEOREFERENCE_H
#define FORMATS_GEO_GEOREFERENCE_H

#include "formats/buffer.h"
#include "ridgewarp.h"

/* Made by read_raster, and constant from then on. Each call takes NULL for none. */
typedef struct Georeference {
    uint32_t width, height; /* of the input, as attached: north row first */

    bool placed;
    bool samples_are_points; /* so `transform` starts at the first sample, not at its corner */
    double transform[6];
    ByteBuffer keys, key_numbers,
        key_text; /* the three GeoKey tags: 16-bit words, doubles, ASCII */
    uint32_t epsg;
    double radius;  /* of the equator in meters, if the file states it; else 0 */
    double cell[2]; /* meters on the ground between columns and between rows, in the middle */
    double
        distortion; /* the share by which a cell at the north or south edge is wider or narrower */
    const char *flaw; /* why no one cell size fits the whole model, or NULL */

    bool has_level_sea; /* a plain at exactly 0, which is how most models store the sea */

    bool has_no_data;
    double no_data;
    uint8_t *voids; /* a bit a cell, lowest first, set for no data; NULL when there are none */
} Georeference;

void georeference_destroy(Georeference *georeference);

/* The place of a region as GDAL's six numbers, which are what a GeoTIFF of it holds: the outer
   corner of cell (column, row) is at (t[0] + column * t[1] + row * t[2],
   t[3] + column * t[4] + row * t[5]). With none, easting is x and northing is -y, in meters. */
void georeference_transform(const Georeference *georeference, const rw_recipe *recipe,
                            rw_region region, double transform[6]);

/* The coordinate system's EPSG code, or 0 when it has none. */
uint32_t georeference_epsg(const Georeference *georeference);

/* Whether GeoTIFF output of this layer declares a no-data value, and which (it may be NaN). */
bool georeference_no_data(const Georeference *georeference, rw_layer layer, double *value);

/* A hash of all of the above, which the recipe's identity does not cover; 0 for none. */
uint64_t georeference_identity(const Georeference *georeference);

/* The rest needs a georeference, except for the last. */

/* Column i of a region lies at column start[0] + i * step[0] of the input; rows likewise. */
typedef struct InputMap {
    double start[2], step[2];
} InputMap;

InputMap georeference_map(const Georeference *georeference, const rw_recipe *recipe,
                          rw_region region);

/* Whether the input cell nearest to a sample of the mapped region holds no data. */
bool georeference_is_void(const Georeference *georeference, const InputMap *map, uint32_t column,
                          uint32_t row);

/* As georeference_transform, but from the first sample itself when the result is true. */
bool georeference_anchor(const Georeference *georeference, const rw_recipe *recipe,
                         rw_region region, double transform[6]);

#endif
