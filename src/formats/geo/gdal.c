#include "formats/geo/gdal.h"

#include "os/confine.h"
#include "os/error.h"
#include "os/file.h"
#include "os/memory_stream.h"
#include "os/threads/threads.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each minor release of GDAL has a new file name; 26 is that of 3.0. */
enum { OLDEST_LIBRARY = 26, NEWEST_LIBRARY = 60 };
enum { OPEN_RASTER = 0x02, OPEN_VERBOSELY = 0x40, SEVERITY_FAILURE = 3, CODE_NOT_OPENED = 4 };
/* PROJ's percentage for an equivalent system under a similar name. */
enum { SURE_MATCH = 90 };

static Gdal calls;
static bool loaded;

static void keep_failure(int severity, int code, const char *message) {
    rw_error *problem = calls.CPLGetErrorHandlerUserData();
    bool unknown = code == CODE_NOT_OPENED && strstr(message, "not recognized as");
    if (severity >= SEVERITY_FAILURE && !unknown && problem && problem->status == RW_OK)
        (void)fail(problem, RW_INVALID, "%s", message);
}

static bool find_call(void *library, const char *name, void *call) {
    void *address = library_find(library, name);
    memcpy(call, &address, sizeof address);
    return address != NULL;
}

static void load(void) {
    void *library = NULL;
    for (int version = NEWEST_LIBRARY; !library && version >= OLDEST_LIBRARY; version--)
        library = library_load(path_format("libgdal.so.%d", version).text);
    loaded = library != NULL;
#define X(result, name, parameters) loaded = loaded && find_call(library, #name, &calls.name);
    GDAL_CALLS(X)
#undef X
    if (!loaded) return;
    calls.CPLPushErrorHandlerEx(keep_failure, NULL);
    calls.GDALAllRegister();
    calls.CPLPopErrorHandler();
}

const char *gdal_missing_package(void) {
    static Once once = ONCE_INIT;
    run_once(&once, load);
    return loaded || !system_can_confine() ? NULL : "GDAL 3 (Debian's package gdal-bin)";
}

typedef struct GdalErrand {
    GdalVisit visit;
    const char *absolute; /* a relative name could pass for one of GDAL's connection strings */
    rw_status status;
    rw_error *error;
} GdalErrand;

static rw_status visit_file(GdalFile *file, const GdalErrand *errand) {
    const GdalVisit *visit = &errand->visit;
    if (!file->dataset && file->problem.status == RW_OK)
        return fail(errand->error, RW_INVALID, "%s %s, and GDAL does not know its format",
                    file->path, visit->reason);
    if (file->dataset && calls.GDALGetRasterCount(file->dataset) < 1)
        return fail(errand->error, RW_INVALID,
                    "%s holds several rasters, or none; take one out with gdal_translate",
                    file->path);
    if (file->dataset) {
        file->band = calls.GDALGetRasterBand(file->dataset, 1);
        rw_status status = visit->visitor(file, visit->user, errand->error);
        if (file->problem.status == RW_OK) return status;
    }
    /* Some drivers report a source that they cannot read, and then go on with zeros. */
    return fail(errand->error, RW_INVALID, "%s is truncated, damaged or incomplete: %s", file->path,
                file->problem.message);
}

static void run_errand(void *user) {
    /* The first two keep the work on this thread, and out of files that a program which uses GDAL
       itself has open. The rest overrule the user's environment. */
    static const char *const settings[][2] = {
        {"GDAL_NUM_THREADS", "1"},
        {"VRT_SHARED_SOURCE", "0"},
        {"GDAL_HTTP_MAX_RETRY", "0"},
        {"GDAL_VRT_ENABLE_PYTHON", "NO"},
        {"GDAL_PAM_ENABLED", "YES"},
        {"GDAL_DISABLE_READDIR_ON_OPEN", "NO"},
        {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},
    };
    GdalErrand *errand = user;
    GdalFile file = {.gdal = &calls, .path = errand->visit.path};
    for (size_t index = 0; index < sizeof settings / sizeof *settings; index++)
        calls.CPLSetThreadLocalConfigOption(settings[index][0], settings[index][1]);
    calls.CPLPushErrorHandlerEx(keep_failure, &file.problem);
    file.dataset = calls.GDALOpenEx(errand->absolute, OPEN_RASTER | OPEN_VERBOSELY, NULL,
                                    (const char *[]){errand->visit.open_option, NULL}, NULL);
    errand->status = visit_file(&file, errand);
    if (file.dataset) calls.GDALClose(file.dataset);
    calls.CPLPopErrorHandler();
}

rw_status gdal_visit(GdalVisit visit, rw_error *error) {
    if (!system_can_confine())
        return fail(
            error, RW_INVALID,
            "%s %s; on this system such files are not read, so save it as one GeoTIFF, with "
            "QGIS or gdal_translate",
            visit.path, visit.reason);
    const char *package = gdal_missing_package();
    if (package)
        return fail(error, RW_INVALID, "%s %s; to read it, install %s", visit.path, visit.reason,
                    package);
    char *absolute = absolute_path(".", visit.path);
    if (!absolute) return fail_no_memory(error);
    GdalErrand errand = {.visit = visit, .absolute = absolute, .error = error};
    Confinement outcome = run_confined(run_errand, &errand);
    if (outcome == CONFINEMENT_UNAVAILABLE)
        errand.status = fail_errno(error, RW_FAILED, "keep GDAL off the network for", visit.path);
    if (outcome == CONFINED_FROM_NETWORK)
        errand.status = fail(error, RW_INVALID,
                             "%s refers to the network, and only local files are read; if you "
                             "trust it, fetch its data with gdal_translate",
                             visit.path);
    free(absolute);
    return errand.status;
}

static bool read_keys(const uint8_t *bytes, size_t size, Georeference *georeference) {
    rw_error problem;
    TIFFOpenOptions *options = tiff_quiet_options(&problem);
    FILE *file = options ? memory_file() : NULL;
    bool written = file && fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
    TIFF *tiff = written ? tiff_open(file, "keys", options) : NULL;
    bool taken = tiff && geotiff_read_keys(tiff, georeference);
    if (tiff) TIFFClose(tiff);
    if (file) (void)fclose(file);
    TIFFOpenOptionsFree(options);
    return taken;
}

/* GDAL turns a system into GeoTIFF's keys by writing a file of one pixel, in memory. */
static bool take_keys(void *system, Georeference *georeference) {
    Path name = path_format("/vsimem/ridgewarp-%p.tif", (void *)georeference);
    void *driver = calls.GDALGetDriverByName("GTiff");
    void *dataset = calls.GDALCreate(driver, name.text, 1, 1, 1, GDAL_BYTE, NULL);
    if (!dataset) return false;
    calls.GDALSetSpatialRef(dataset, system);
    if (georeference->samples_are_points)
        calls.GDALSetMetadataItem(dataset, "AREA_OR_POINT", "Point", NULL);
    calls.GDALClose(dataset);
    uint64_t size = 0;
    const uint8_t *bytes = calls.VSIGetMemFileBuffer(name.text, &size, false);
    bool taken = bytes && read_keys(bytes, size, georeference);
    calls.GDALDeleteDataset(driver, name.text);
    return taken;
}

/* A .prj names no EPSG code, by which Mercator's scale is known. */
rw_status gdal_take_system(GdalFile *file, void *system, Georeference *georeference,
                           rw_error *error) {
    int count = 0, *confidences = NULL;
    void **matches = calls.OSRGetAuthorityCode(system, NULL)
                         ? NULL
                         : calls.OSRFindMatches(system, NULL, &count, &confidences);
    bool taken =
        take_keys(count > 0 && confidences[0] >= SURE_MATCH ? matches[0] : system, georeference);
    calls.OSRFreeSRSArray(matches);
    calls.VSIFree(confidences);
    return taken ? RW_OK
                 : fail(error, RW_INVALID, "%s: GeoTIFF cannot state its coordinate system",
                        file->path);
}

static void describe_band(void *band, Georeference *georeference, Measures *measures) {
    int stated = 0;
    double no_data = calls.GDALGetRasterNoDataValue(band, &stated);
    if (stated) geotiff_set_no_data(georeference, no_data);
    measures->scale = calls.GDALGetRasterScale(band, NULL);
    measures->offset = calls.GDALGetRasterOffset(band, NULL);
    measures->has_scale |= measures->scale != 1 || measures->offset != 0;
    const char *unit = calls.GDALGetRasterUnitType(band);
    if (unit && *unit) (void)snprintf(measures->unit, sizeof measures->unit, "%s", unit);
}

rw_status gdal_describe(GdalFile *file, Georeference *georeference, Measures *measures,
                        rw_error *error) {
    describe_band(file->band, georeference, measures);
    void *system = calls.GDALGetSpatialRef(file->dataset);
    const char *code = system ? calls.OSRGetAuthorityCode(system, NULL) : NULL;
    bool other = code && georeference->epsg && strtoul(code, NULL, 10) != georeference->epsg;
    if (system && !georeference->keys.size) {
        const char *kind = calls.GDALGetMetadataItem(file->dataset, "AREA_OR_POINT", NULL);
        georeference->samples_are_points = kind && strcasecmp(kind, "Point") == 0;
    }
    /* Some drivers give the identity for a file with no position. */
    double t[6];
    if (calls.GDALGetGeoTransform(file->dataset, t) == 0 &&
        !(t[0] == 0 && t[1] == 1 && t[3] == 0 && t[5] == 1))
        geotiff_place(georeference, t);
    if (!system || (georeference->keys.size && !other)) return RW_OK;
    return gdal_take_system(file, system, georeference, error);
}
