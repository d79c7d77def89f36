/* The tags that make a TIFF a GeoTIFF (OGC 19-008r4), and GDAL's two for no-data and units. */
#ifndef FORMATS_GEO_GEOTIFF_H
#define FORMATS_GEO_GEOTIFF_H

#include "formats/geo/georeference.h"
#include "formats/geo/tiff_stream.h"

/* What a file's numbers mean. */
typedef struct Measures {
    double scale, offset; /* offset + scale * number is in `unit`, and in meters once resolved */
    bool has_scale;
    char unit[32]; /* as the file names it; "" if it does not */

    /* Set by geotiff_resolve: */
    bool stated;    /* the file has a place, a no-data value, a scale or a unit */
    double spacing; /* meters between rows, or 0 */
} Measures;

/* These two take what the tags state, for the rows as stored; false when memory runs out. The
   second takes only the coordinate system. */
bool geotiff_read_tags(TIFF *tiff, Georeference *georeference, Measures *measures);
bool geotiff_read_keys(TIFF *tiff, Georeference *georeference);

/* Gives a new georeference samples at points of longitude and latitude on WGS 84; false when memory
   runs out. */
bool geotiff_set_wgs84_points(Georeference *georeference);

/* `transform` is GDAL's, from the outer corner of the first cell. */
void geotiff_place(Georeference *georeference, const double transform[6]);
void geotiff_set_no_data(Georeference *georeference, double value);

/* Works out the meters of a cell and of a number. `georeference` must have its size. */
rw_status geotiff_resolve(const char *path, Georeference *georeference, Measures *measures,
                          rw_error *error);

/* `georeference` may be NULL. */
bool geotiff_write_tags(TIFF *tiff, const Georeference *georeference, const rw_recipe *recipe,
                        rw_region region, rw_layer layer);

#endif
