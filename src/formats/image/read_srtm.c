/* SRTM's .hgt tiles, as NASA describes them: a square degree of signed big-endian meters, north row
   first, with no header. The name gives the place of the southwest sample. */
#include "formats/geo/sidecar.h"
#include "formats/image/readers.h"
#include "os/confine.h"
#include "os/error.h"
#include "os/path.h"
#include "text/match.h"

#include <stdlib.h>
#include <string.h>

/* Samples a side, three arc seconds or one apart. */
enum { COARSE_SIDE = 1201, FINE_SIDE = 3601 };

typedef struct SrtmTile {
    int south, west; /* in degrees north and east */
    uint32_t side;
} SrtmTile;

/* Takes a hemisphere's letter and the digits after it; `letters` has the positive ones first. */
static bool take_degrees(const char **text, const char *letters, size_t digits, int *degrees) {
    const char *letter = **text ? strchr(letters, **text) : NULL;
    if (!letter || strspn(*text + 1, "0123456789") != digits) return false;
    *degrees = (int)strtol(*text + 1, NULL, 10) * (letter < letters + 2 ? 1 : -1);
    *text += 1 + digits;
    return true;
}

static bool identify_tile(const ImageCanvas *canvas, SrtmTile *tile) {
    const char *name = path_name(canvas->path);
    tile->side =
        canvas->file_size == sizeof(int16_t) * FINE_SIDE * FINE_SIDE ? FINE_SIDE : COARSE_SIDE;
    return canvas->file_size == sizeof(int16_t) * tile->side * tile->side &&
           take_degrees(&name, "NnSs", 2, &tile->south) &&
           take_degrees(&name, "EeWw", 3, &tile->west) && *name == '.';
}

/* The place is rounded as GDAL rounds it, so a tile and its .zip give the same GeoTIFF. */
static rw_status describe_tile(ImageCanvas *canvas, SrtmTile tile, rw_error *error) {
    Georeference *georeference = canvas->georeference = calloc(1, sizeof(Georeference));
    if (!georeference || !geotiff_set_wgs84_points(georeference)) return fail_no_memory(error);
    double cell = 1.0 / (tile.side - 1);
    geotiff_place(georeference,
                  (double[]){tile.west - cell / 2, cell, 0, tile.south + 1 + cell / 2, 0, -cell});
    geotiff_set_no_data(georeference, INT16_MIN);
    canvas->measures = (Measures){.scale = 1, .unit = "m"};
    return canvas_take_measures(canvas, (NumberKind){.full = INT16_MAX, .integers = true}, error);
}

static rw_status read_rows(ImageCanvas *canvas, rw_error *error) {
    uint8_t row[FINE_SIDE][2];
    for (size_t y = 0; y < canvas->height; y++) {
        if (fread(row, sizeof *row, canvas->width, canvas->stream) != canvas->width)
            return canvas_damaged(canvas, "a row cannot be read", error);
        for (size_t x = 0; x < canvas->width; x++)
            canvas_put_number(canvas, x, y, (int16_t)(row[x][0] << 8 | row[x][1]), false);
    }
    return RW_OK;
}

bool is_srtm_name(const char *path) {
    return matches_any(path, "*.hgt|*.hgt.zip");
}

rw_status read_srtm(ImageCanvas *canvas, rw_error *error) {
    bool packed = matches_any(canvas->path, "*.zip");
    if (packed && !system_can_confine())
        return fail(error, RW_INVALID, "%s is packed; unpack it, and give the .hgt that it holds",
                    canvas->path);
    if (packed) return read_gdal(canvas, "is packed", error);
    SrtmTile tile;
    if (!identify_tile(canvas, &tile))
        return read_gdal(
            canvas, "is not a tile of 1201 or 3601 samples a side with a name like N45E006.hgt",
            error);
    if (sidecar_alters_samples(canvas->path)) return read_gdal(canvas, "has sidecar files", error);
    rw_status status = canvas_allocate(canvas, tile.side, tile.side, error);
    if (status == RW_OK) status = describe_tile(canvas, tile, error);
    return status == RW_OK ? read_rows(canvas, error) : status;
}
