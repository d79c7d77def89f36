#include "formats/geo/geotiff.h"

#include "formats/geo/ground.h"
#include "os/error.h"
#include "text/match.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAG_PIXEL_SCALE = 33550,
    TAG_TIE_POINTS = 33922,
    TAG_TRANSFORMATION = 34264,
    TAG_KEYS = 34735,
    TAG_KEY_NUMBERS = 34736,
    TAG_KEY_TEXT = 34737,
    TAG_METADATA = 42112,
    TAG_NO_DATA = 42113,
};
enum {
    KEY_MODEL = 1024,
    KEY_RASTER_TYPE = 1025,
    KEY_GEOGRAPHIC_SYSTEM = 2048,
    KEY_GEOGRAPHIC_CITATION = 2049,
    KEY_ANGULAR_UNIT = 2054,
    KEY_SEMI_MAJOR_AXIS = 2057,
    KEY_INVERSE_FLATTENING = 2059,
    KEY_PROJECTED_SYSTEM = 3072,
    KEY_LINEAR_UNIT = 3076,
    KEY_LINEAR_UNIT_SIZE = 3077,
    KEY_VERTICAL_SYSTEM = 4096,
    KEY_VERTICAL_UNIT = 4099,
};
enum { MODEL_GEOGRAPHIC = 2, RASTER_POINT = 2, USER_DEFINED = 32767 };
enum { METER = 9001, FOOT = 9002, SURVEY_FOOT = 9003, KILOMETER = 9036, DEGREE = 9102 };
enum { WGS_84 = 4326 };

/* The key directory's first entry is a header, with the count of the others last. */
typedef struct Key {
    uint16_t id, tag, count, value;
} Key;

/* ---- Reading ---- */

/* The count of a tag's values, or 0. libtiff passes them as the tag happens to be registered. */
static size_t get_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, const void **values) {
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ANY);
    if (!field || TIFFFieldDataType(field) != type) return 0;
    if (!TIFFFieldPassCount(field))
        return type == TIFF_ASCII && TIFFGetField(tiff, tag, values) ? strlen(*values) : 0;
    uint32_t count;
    uint16_t short_count;
    if (TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        return TIFFGetField(tiff, tag, &count, values) ? count : 0;
    return TIFFGetField(tiff, tag, &short_count, values) ? short_count : 0;
}

/* Text gets a NUL after it. */
static bool copy_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, ByteBuffer *copy) {
    const void *values = NULL;
    size_t count = get_tag(tiff, tag, type, &values);
    return !count || (buffer_append(copy, values, count * (size_t)TIFFDataWidth(type)) &&
                      (type != TIFF_ASCII || buffer_append(copy, "", 1)));
}

static Key find_key(const Georeference *georeference, uint16_t id) {
    const Key *keys = (const Key *)georeference->keys.bytes;
    for (size_t index = 1; index < georeference->keys.size / sizeof(Key); index++)
        if (keys[index].id == id) return keys[index];
    return (Key){0};
}

/* Heights are written in meters, which a vertical system in feet would belie. */
static void drop_vertical_keys(Georeference *georeference) {
    Key *keys = (Key *)georeference->keys.bytes;
    size_t count = georeference->keys.size / sizeof(Key), kept = 1;
    if (!count) return;
    for (size_t index = 1; index < count; index++)
        if (keys[index].id < KEY_VERTICAL_SYSTEM) keys[kept++] = keys[index];
    keys[0].value = (uint16_t)(kept - 1);
    georeference->keys.size = kept * sizeof(Key);
}

/* In meters; 0 for an unknown code. */
static double unit_length(unsigned code) {
    switch (code) {
    case METER: return 1;
    case FOOT: return 0.3048;
    case SURVEY_FOOT: return 1200.0 / 3937;
    case KILOMETER: return 1000;
    default: return 0;
    }
}

/* A file may give only EPSG codes, whose units need a database. Their names, cited as
   "HORIZONTAL + VERTICAL", say when that is feet. */
static unsigned cited_unit(const Georeference *georeference, bool vertical) {
    const char *text =
        georeference->key_text.size ? (const char *)georeference->key_text.bytes : "";
    const char *plus = strstr(text, " + ");
    if (vertical && !plus) return METER;
    const char *end = vertical || !plus ? text + strlen(text) : plus;
    const char *start = vertical ? plus : text;
    if (memmem(start, (size_t)(end - start), "(ftUS)", 6)) return SURVEY_FOOT;
    return memmem(start, (size_t)(end - start), "(ft)", 4) ? FOOT : METER;
}

/* A key's real number, or 0. */
static double key_number(const Georeference *georeference, uint16_t id) {
    Key key = find_key(georeference, id);
    size_t count = georeference->key_numbers.size / sizeof(double);
    if (key.tag != TAG_KEY_NUMBERS || key.value >= count) return 0;
    return ((const double *)georeference->key_numbers.bytes)[key.value];
}

static double horizontal_unit(const Georeference *georeference) {
    double size = key_number(georeference, KEY_LINEAR_UNIT_SIZE);
    if (size != 0) return size;
    Key unit = find_key(georeference, KEY_LINEAR_UNIT);
    return unit_length(unit.id ? unit.value : cited_unit(georeference, false));
}

/* The content of the first band's <Item role="ROLE"> in GDAL's metadata, or NULL. */
static const char *find_item(const ByteBuffer *metadata, const char *role) {
    char mark[48];
    int length = snprintf(mark, sizeof mark, "sample=\"0\" role=\"%s\">", role);
    const char *item = metadata->size ? strstr((const char *)metadata->bytes, mark) : NULL;
    return item ? item + length : NULL;
}

static double vertical_unit(const Georeference *georeference, const char *name) {
    static const struct {
        const char *pattern;
        double meters;
    } units[] = {{"ft|foot|feet|international foot", 0.3048},
                 {"US survey f*|ftUS|us-ft|Foot_US", 1200.0 / 3937},
                 {"cm|centimet*", 0.01},
                 {"mm|millimet*", 0.001},
                 {"km|kilomet*", 1000},
                 {"m|met*", 1}};
    for (size_t index = 0; index < sizeof units / sizeof *units; index++)
        if (matches_any(name, units[index].pattern)) return units[index].meters;
    Key unit = find_key(georeference, KEY_VERTICAL_UNIT);
    return unit_length(unit.id ? unit.value : cited_unit(georeference, true));
}

static bool read_transform(TIFF *tiff, double transform[6]) {
    const void *first, *second;
    if (get_tag(tiff, TAG_TRANSFORMATION, TIFF_DOUBLE, &first) == 16) {
        const double *matrix = first;
        memcpy(transform,
               (double[]){matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]},
               6 * sizeof(double));
        return true;
    }
    if (get_tag(tiff, TAG_PIXEL_SCALE, TIFF_DOUBLE, &first) < 2 ||
        get_tag(tiff, TAG_TIE_POINTS, TIFF_DOUBLE, &second) < 6)
        return false;
    /* Like GDAL, take a negative scale for a mistake in a file that has north up. */
    const double *scale = first, *tie = second, down = -fabs(scale[1]);
    memcpy(transform,
           (double[]){tie[3] - tie[0] * scale[0], scale[0], 0, tie[4] - tie[1] * down, 0, down},
           6 * sizeof(double));
    return true;
}

static bool is_geographic(const Georeference *georeference) {
    return find_key(georeference, KEY_MODEL).value == MODEL_GEOGRAPHIC;
}

bool geotiff_read_keys(TIFF *tiff, Georeference *georeference) {
    georeference->keys.size = georeference->key_numbers.size = georeference->key_text.size = 0;
    if (!copy_tag(tiff, TAG_KEYS, TIFF_SHORT, &georeference->keys) ||
        !copy_tag(tiff, TAG_KEY_NUMBERS, TIFF_DOUBLE, &georeference->key_numbers) ||
        !copy_tag(tiff, TAG_KEY_TEXT, TIFF_ASCII, &georeference->key_text))
        return false;
    georeference->samples_are_points =
        find_key(georeference, KEY_RASTER_TYPE).value == RASTER_POINT;
    uint16_t id = is_geographic(georeference) ? KEY_GEOGRAPHIC_SYSTEM : KEY_PROJECTED_SYSTEM;
    uint16_t system = find_key(georeference, id).value;
    georeference->epsg = system < USER_DEFINED ? system : 0;
    return true;
}

/* The keys are those that GDAL writes for this system, in its order. */
bool geotiff_set_wgs84_points(Georeference *georeference) {
    static const char name[] = "WGS 84|";
    static const double ellipsoid[] = {298.257223563, 6378137};
    static const Key keys[] = {{1, 1, 0, 7},
                               {KEY_MODEL, 0, 1, MODEL_GEOGRAPHIC},
                               {KEY_RASTER_TYPE, 0, 1, RASTER_POINT},
                               {KEY_GEOGRAPHIC_SYSTEM, 0, 1, WGS_84},
                               {KEY_GEOGRAPHIC_CITATION, TAG_KEY_TEXT, sizeof name - 1, 0},
                               {KEY_ANGULAR_UNIT, 0, 1, DEGREE},
                               {KEY_SEMI_MAJOR_AXIS, TAG_KEY_NUMBERS, 1, 1},
                               {KEY_INVERSE_FLATTENING, TAG_KEY_NUMBERS, 1, 0}};
    georeference->samples_are_points = true;
    georeference->epsg = WGS_84;
    return buffer_append(&georeference->keys, keys, sizeof keys) &&
           buffer_append(&georeference->key_numbers, ellipsoid, sizeof ellipsoid) &&
           buffer_append(&georeference->key_text, name, sizeof name);
}

void geotiff_place(Georeference *georeference, const double transform[6]) {
    double *t = memcpy(georeference->transform, transform, sizeof georeference->transform);
    georeference->placed = true;
    if (!georeference->samples_are_points) return;
    t[0] += (t[1] + t[2]) / 2;
    t[3] += (t[4] + t[5]) / 2;
}

void geotiff_set_no_data(Georeference *georeference, double value) {
    georeference->has_no_data = true;
    georeference->no_data =
        isfinite(value) && fabs(value) > FLT_MAX ? copysign(FLT_MAX, value) : value;
}

static void read_no_data(const char *text, Georeference *georeference) {
    char *end;
    double value = strtod(text, &end);
    if (end != text) geotiff_set_no_data(georeference, value);
}

static Measures read_measures(const ByteBuffer *metadata) {
    const char *scale = find_item(metadata, "scale"), *offset = find_item(metadata, "offset");
    const char *unit = find_item(metadata, "unittype");
    Measures measures = {.scale = scale ? strtod(scale, NULL) : 1,
                         .offset = offset ? strtod(offset, NULL) : 0,
                         .has_scale = scale};
    if (unit)
        (void)snprintf(measures.unit, sizeof measures.unit, "%.*s", (int)strcspn(unit, "<"), unit);
    return measures;
}

bool geotiff_read_tags(TIFF *tiff, Georeference *georeference, Measures *measures) {
    ByteBuffer metadata = {0}, no_data = {0};
    bool copied = geotiff_read_keys(tiff, georeference) &&
                  copy_tag(tiff, TAG_METADATA, TIFF_ASCII, &metadata) &&
                  copy_tag(tiff, TAG_NO_DATA, TIFF_ASCII, &no_data);
    if (copied && no_data.size) read_no_data((const char *)no_data.bytes, georeference);
    if (copied) *measures = read_measures(&metadata);
    georeference->placed = read_transform(tiff, georeference->transform);
    buffer_release(&metadata);
    buffer_release(&no_data);
    return copied;
}

static bool measure_cell(Georeference *georeference) {
    const double *transform = georeference->transform, *cell = georeference->cell;
    georeference->radius = key_number(georeference, KEY_SEMI_MAJOR_AXIS);
    bool geographic = is_geographic(georeference);
    double unit = geographic ? 0 : horizontal_unit(georeference);
    if (geographic || unit > 0) ground_measure(georeference, unit);
    return cell[0] > 0 && cell[1] > 0 && isfinite(cell[0] + cell[1] + transform[0] + transform[3]);
}

rw_status geotiff_resolve(const char *path, Georeference *georeference, Measures *measures,
                          rw_error *error) {
    if (georeference->placed && !measure_cell(georeference))
        return fail(
            error, RW_INVALID,
            "%s: cannot tell the size of a cell; reproject the file to meters with gdalwarp", path);
    measures->spacing = georeference->cell[1];
    double unit = vertical_unit(georeference, measures->unit);
    measures->scale *= unit;
    measures->offset *= unit;
    measures->stated =
        georeference->placed || georeference->has_no_data || measures->has_scale || *measures->unit;
    if (unit != 1) drop_vertical_keys(georeference);
    if (measures->scale != 0 && isfinite(measures->scale + measures->offset)) return RW_OK;
    return fail(error, RW_INVALID, "%s: cannot tell the unit of its heights", path);
}

/* ---- Writing ---- */

static bool set_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, const void *values, size_t count) {
    static char name[] = "GeoTIFF";
    if (!count) return true;
    TIFFFieldInfo info = {tag,          TIFF_VARIABLE, TIFF_VARIABLE,      type,
                          FIELD_CUSTOM, true,          type != TIFF_ASCII, name};
    TIFFMergeFieldInfo(tiff, &info, 1);
    return type == TIFF_ASCII ? TIFFSetField(tiff, tag, values)
                              : TIFFSetField(tiff, tag, (int)count, values);
}

static bool write_transform(TIFF *tiff, const double t[6]) {
    if (t[2] == 0 && t[4] == 0 && t[5] < 0)
        return set_tag(tiff, TAG_PIXEL_SCALE, TIFF_DOUBLE, (double[]){t[1], -t[5], 0}, 3) &&
               set_tag(tiff, TAG_TIE_POINTS, TIFF_DOUBLE, (double[]){0, 0, 0, t[0], t[3], 0}, 6);
    double matrix[16] = {t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], [15] = 1};
    return set_tag(tiff, TAG_TRANSFORMATION, TIFF_DOUBLE, matrix, 16);
}

static bool write_keys(TIFF *tiff, const Georeference *georeference) {
    static const Key local[] = {
        {1, 1, 0, 2}, {KEY_RASTER_TYPE, 0, 1, RASTER_POINT}, {KEY_LINEAR_UNIT, 0, 1, METER}};
    if (!georeference || !georeference->placed)
        return set_tag(tiff, TAG_KEYS, TIFF_SHORT, local, 4 * (1 + (size_t)local[0].value));
    const ByteBuffer *keys = &georeference->keys, *numbers = &georeference->key_numbers;
    return set_tag(tiff, TAG_KEYS, TIFF_SHORT, keys->bytes, keys->size / sizeof(uint16_t)) &&
           set_tag(tiff, TAG_KEY_NUMBERS, TIFF_DOUBLE, numbers->bytes,
                   numbers->size / sizeof(double)) &&
           set_tag(tiff, TAG_KEY_TEXT, TIFF_ASCII, georeference->key_text.bytes,
                   georeference->key_text.size);
}

bool geotiff_write_tags(TIFF *tiff, const Georeference *georeference, const rw_recipe *recipe,
                        rw_region region, rw_layer layer) {
    static const char in_meters[] = "<GDALMetadata>\n  <Item name=\"UNITTYPE\" sample=\"0\" "
                                    "role=\"unittype\">m</Item>\n</GDALMetadata>";
    double transform[6], no_data;
    georeference_anchor(georeference, recipe, region, transform);
    char text[32] = "";
    if (georeference_no_data(georeference, layer, &no_data))
        snprintf(text, sizeof text, "%.17g", no_data);
    return write_transform(tiff, transform) && write_keys(tiff, georeference) &&
           set_tag(tiff, TAG_NO_DATA, TIFF_ASCII, text, strlen(text)) &&
           (layer != RW_LAYER_HEIGHT ||
            set_tag(tiff, TAG_METADATA, TIFF_ASCII, in_meters, sizeof in_meters));
}
