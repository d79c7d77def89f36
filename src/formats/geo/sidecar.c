#include "formats/geo/sidecar.h"

#include "formats/geo/gdal.h"
#include "formats/text_file.h"
#include "os/error.h"
#include "os/file.h"

#include <stdlib.h>
#include <string.h>

typedef struct Sidecars {
    Path world, system; /* "" for none */
    Georeference *georeference;
    Measures *measures;
} Sidecars;

/* An ending that starts with + follows the whole name; any other replaces its extension. */
static Path find(const char *path, const char *const *endings) {
    const char *dot = strrchr(path_name(path), '.');
    int whole = (int)strlen(path), stem = dot ? (int)(dot - path) : whole;
    for (; *endings; endings++) {
        bool follows = **endings == '+';
        Path sidecar = path_format("%.*s%s", follows ? whole : stem, path, *endings + follows);
        if (path_size(sidecar.text)) return sidecar;
    }
    return (Path){""};
}

/* Gives a list for CSLDestroy. GDAL would take Notepad's byte order mark for content. */
static rw_status read_pieces(const Gdal *gdal, const char *path, const char *separators,
                             char ***pieces, rw_error *error) {
    char *text;
    rw_status status = read_text_file(path, &text, error);
    if (status != RW_OK) return status;
    *pieces = gdal->CSLTokenizeString2(text + strspn(text, "\xef\xbb\xbf"), separators, 0);
    free(text);
    return RW_OK;
}

static rw_status read_world_file(const Gdal *gdal, const char *path, Georeference *georeference,
                                 rw_error *error) {
    char **numbers;
    rw_status status = read_pieces(gdal, path, " \t\r\n", &numbers, error);
    if (status != RW_OK) return status;
    Path copy = path_format("/vsimem/ridgewarp-%p.wld", (void *)georeference);
    double transform[6];
    bool valid = gdal->CSLSave(numbers, copy.text) && gdal->GDALLoadWorldFile(copy.text, transform);
    gdal->VSIUnlink(copy.text);
    gdal->CSLDestroy(numbers);
    if (!valid) return fail(error, RW_INVALID, "%s must hold six numbers", path);
    geotiff_place(georeference, transform);
    return RW_OK;
}

static rw_status read_system(GdalFile *file, const char *path, Georeference *georeference,
                             rw_error *error) {
    const Gdal *gdal = file->gdal;
    char **lines;
    rw_status status = read_pieces(gdal, path, "\r\n", &lines, error);
    if (status != RW_OK) return status;
    void *system = gdal->OSRNewSpatialReference(NULL);
    if (gdal->OSRImportFromESRI(system, lines) == 0) {
        status = gdal_take_system(file, system, georeference, error);
    } else {
        status = fail(error, RW_INVALID, "%s holds no coordinate system that GDAL knows", path);
        file->problem.status = RW_OK; /* it is not the TIFF that is damaged */
    }
    gdal->OSRRelease(system);
    gdal->CSLDestroy(lines);
    return status;
}

static rw_status read_sidecars(GdalFile *file, void *user, rw_error *error) {
    const Sidecars *found = user;
    Georeference *georeference = found->georeference;
    rw_status status = gdal_describe(file, georeference, found->measures, error);
    if (status == RW_OK && !georeference->placed && *found->world.text)
        status = read_world_file(file->gdal, found->world.text, georeference, error);
    if (status == RW_OK && georeference->placed && !georeference->keys.size && *found->system.text)
        status = read_system(file, found->system.text, georeference, error);
    return status;
}

rw_status sidecar_read(const char *path, Georeference *georeference, Measures *measures,
                       rw_error *error) {
    Sidecars found = {
        find(path, (const char *[]){".tfw", ".TFW", ".tifw", ".tiffw", ".wld", ".WLD", NULL}),
        find(path, (const char *[]){".prj", ".PRJ", NULL}), georeference, measures};
    bool wanted =
        georeference->placed ? !georeference->keys.size && *found.system.text : *found.world.text;
    if (!wanted && !*find(path, (const char *[]){"+.aux.xml", NULL}).text) return RW_OK;
    /* The tags are read already, and a detour through GDAL would round a position again. */
    return gdal_visit(
        (GdalVisit){path, "has sidecar files", "GEOREF_SOURCES=PAM", read_sidecars, &found}, error);
}

bool sidecar_has_mask(const char *path) {
    return *find(path, (const char *[]){"+.msk", "+.MSK", NULL}).text;
}

bool sidecar_alters_samples(const char *path) {
    if (sidecar_has_mask(path)) return true;
    Path notes = find(path, (const char *[]){"+.aux.xml", NULL});
    if (!*notes.text) return false;
    char *text;
    if (read_text_file(notes.text, &text, NULL) != RW_OK) return true;
    bool alters =
        strcasestr(text, "<Scale") || strcasestr(text, "<Offset") || strcasestr(text, ">Area<");
    free(text);
    return alters;
}
