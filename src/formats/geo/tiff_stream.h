/* Opening a TIFF with libtiff, which is neither to print nor to find files by itself. */
#ifndef FORMATS_GEO_TIFF_STREAM_H
#define FORMATS_GEO_TIFF_STREAM_H

#include "ridgewarp.h"

#include <stdio.h>
#include <tiffio.h>

/* Options under which libtiff prints nothing, and keeps its first error in `problem`, whose status
   is set if a tag could not be read. NULL when memory runs out. */
TIFFOpenOptions *tiff_quiet_options(rw_error *problem);

/* For reading. The stream stays the caller's, and must outlast the TIFF. */
TIFF *tiff_open(FILE *stream, const char *name, TIFFOpenOptions *options);

#endif
