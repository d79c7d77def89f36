/* GDAL, QGIS and other readers of GeoTIFF. */
#include "export/targets/target.h"

#include <inttypes.h>

static json_t *settings(const TiledTerrain *terrain) {
    double place[6];
    georeference_transform(terrain->georeference, terrain->recipe, terrain->tiling.region, place);
    uint32_t code = georeference_epsg(terrain->georeference);
    Phrase system = code ? phrase("EPSG:%" PRIu32, code) : phrase("no EPSG code");
    return json_pack("{ss s[ff] s[ff] ss}", "Coordinate System", system.text, "Upper Left Corner",
                     place[0], place[3], "Pixel Size", place[1], place[5], "Heights", "meters");
}

const Target gis_target = {
    .name = "gis",
    .help = "GeoTIFF and GeoJSON",
    .sides = (const uint32_t[]){1024, 2048, 4096, 8192, 0},
    .takes_any_cells = true,
    .files = (const TargetFile[]){{0}},
    .usual_format = FORMAT_TIFF,
    .level_format = FORMAT_TIFF,
    .usual_layers = COMMON_LAYERS ",slope,hillshade,water",
    .height_formats = BIT(FORMAT_TIFF),
    .steps =
        "GIS: open each .tif, or for tiles each .vrt. The files state these values themselves.",
    .settings = settings,
};
