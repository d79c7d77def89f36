/* What GIS programs keep beside a TIFF: world files, .aux.xml, .prj and masks. GDAL reads them, and
   is loaded only if there is one. */
#ifndef FORMATS_GEO_SIDECAR_H
#define FORMATS_GEO_SIDECAR_H

#include "formats/geo/geotiff.h"

/* Adds to what the file's tags gave, in GDAL's order: .aux.xml over the tags, and those over a
   world file and a .prj. */
rw_status sidecar_read(const char *path, Georeference *georeference, Measures *measures,
                       rw_error *error);

bool sidecar_has_mask(const char *path);

/* Whether there is a mask, or an .aux.xml that scales the numbers or makes them areas. One that
   holds only statistics, as QGIS leaves beside what it has shown, does not count. */
bool sidecar_alters_samples(const char *path);

#endif
