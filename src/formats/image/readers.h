/* The reader of each format. */
#ifndef FORMATS_IMAGE_READERS_H
#define FORMATS_IMAGE_READERS_H

#include "formats/image/canvas.h"
#include "formats/image/embedded.h"

rw_status read_png(ImageCanvas *canvas, rw_error *error);
rw_status read_tiff(ImageCanvas *canvas, rw_error *error);
rw_status read_exr(ImageCanvas *canvas, rw_error *error);
rw_status read_stb(ImageCanvas *canvas, rw_error *error);
rw_status read_raw(ImageCanvas *canvas, rw_error *error);
bool is_raw_name(const char *path);

/* It hands a tile that is packed, renamed or of another shape to GDAL. */
rw_status read_srtm(ImageCanvas *canvas, rw_error *error);
bool is_srtm_name(const char *path);

/* `reason` is that of GdalVisit. The second only marks the voids of the file's mask band. */
rw_status read_gdal(ImageCanvas *canvas, const char *reason, rw_error *error);
rw_status read_gdal_mask(ImageCanvas *canvas, rw_error *error);

/* These leave the text NULL when there is no recipe. */
rw_status read_png_recipe(ImageCanvas *canvas, EmbeddedRecipe *recipe, rw_error *error);
rw_status read_tiff_recipe(ImageCanvas *canvas, EmbeddedRecipe *recipe, rw_error *error);
rw_status read_exr_recipe(ImageCanvas *canvas, EmbeddedRecipe *recipe, rw_error *error);

#endif
