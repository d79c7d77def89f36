/* Color ramps from files: gdaldem, QGIS or GRASS text, GMT .cpt tables and gradient images. */
#ifndef FORMATS_RAMP_READ_H
#define FORMATS_RAMP_READ_H

#include "formats/image/read_options.h"
#include "formats/ramp/stops.h"

rw_status ramp_read(const char *path, ReadOptions options, RampStops *ramp, rw_error *error);

#endif
