#include "formats/signature.h"

#include "formats/geo/geotiff.h"
#include "formats/image/embedded.h"
#include "os/place.h"
#include "text/phrase.h"

#include <string.h>

#define HOLDS(path, offset, text) holds(path, offset, text, sizeof(text) - 1)

static bool holds(const char *path, int64_t offset, const char *text, size_t size) {
    char bytes[128];
    return read_part(path, offset, bytes, size + 1) == size && memcmp(bytes, text, size) == 0;
}

/* The recipe follows the header at once, and the zlib stream ends in a chunk of its own. */
static bool is_signed_png(const char *path) {
    enum { SECOND_CHUNK_TYPE = 37, LAST_TWO_CHUNKS = 30 };
    return (HOLDS(path, SECOND_CHUNK_TYPE, "tEXt" EMBEDDED_RECIPE "\0") ||
            HOLDS(path, SECOND_CHUNK_TYPE, "iTXt" EMBEDDED_RECIPE "\0")) &&
           HOLDS(path, -LAST_TWO_CHUNKS, "\0\0\0\6IDAT\3\0");
}

/* The tiles lie end to end between the header and the only directory, which starts on a word. */
static bool has_our_layout(TIFF *tiff) {
    uint64_t end = TIFFIsBigTIFF(tiff) ? 16 : 8;
    for (uint32_t tile = 0; tile < TIFFNumberOfTiles(tiff); tile++) {
        if (TIFFGetStrileOffset(tiff, tile) != end) return false;
        end += TIFFGetStrileByteCount(tiff, tile);
    }
    return TIFFCurrentDirOffset(tiff) == end + end % 2 && TIFFLastDirectory(tiff);
}

static bool is_signed_tiff(const char *path) {
    rw_error problem = {0};
    TIFFOpenOptions *options = HOLDS(path, 0, "II") ? tiff_quiet_options(&problem) : NULL;
    if (!options) return false;
    FILE *stream = file_open_stream(path, FILE_TO_READ);
    TIFF *tiff = stream ? tiff_open(stream, path, options) : NULL;
    TIFFOpenOptionsFree(options);
    const char *software;
    bool ours = tiff && TIFFGetField(tiff, TIFFTAG_SOFTWARE, &software) &&
                strcmp(software, EMBEDDED_RECIPE) == 0 && TIFFIsTiled(tiff) && has_our_layout(tiff);
    if (tiff) TIFFClose(tiff);
    if (stream) (void)fclose(stream);
    return ours;
}

/* The header has our own attributes, those that every file has, and no other. Each is a name, a
   type, a size and the value. */
static bool is_signed_exr(const char *path) {
    static const char usual[] = " channels compression dataWindow displayWindow lineOrder "
                                "pixelAspectRatio screenWindowCenter screenWindowWidth type ";
    enum { MAX_NAME = 31, MAX_ATTRIBUTES = 32 };
    int64_t offset = 8;
    bool has_recipe = false;
    for (int count = 0; count < MAX_ATTRIBUTES; count++) {
        char name[3 * MAX_NAME];
        if (!read_part(path, offset, name, sizeof name) || strlen(name) > MAX_NAME) return false;
        if (!*name) return has_recipe;
        has_recipe |= strcmp(name, EMBEDDED_RECIPE) == 0;
        if (strstr(name, EMBEDDED_RECIPE) != name && !strstr(usual, phrase(" %s ", name).text))
            return false;
        size_t length = strlen(name) + 1;
        length += strnlen(name + length, MAX_NAME) + 1;
        uint32_t size;
        memcpy(&size, name + length, sizeof size);
        offset += (int64_t)(length + sizeof size + size);
    }
    return false;
}

static bool is_signed_glb(const char *path) {
    return HOLDS(path, 16, "JSON{\"asset\":{\"version\":\"2.0\",\"generator\":\"ridgewarp\"}");
}

static bool is_signed_obj(const char *path) {
    return HOLDS(path, 0, "# ridgewarp terrain in meters");
}

static bool (*const checks[FORMAT_COUNT])(const char *path) = {
    [FORMAT_PNG] = is_signed_png,       [FORMAT_TERRAIN_RGB] = is_signed_png,
    [FORMAT_TERRARIUM] = is_signed_png, [FORMAT_TIFF] = is_signed_tiff,
    [FORMAT_EXR] = is_signed_exr,       [FORMAT_GLB] = is_signed_glb,
    [FORMAT_OBJ] = is_signed_obj,
};

bool format_is_signed(Format format) {
    return checks[format] != NULL;
}

bool file_is_signed(const char *path, Format format) {
    return checks[format] && checks[format](path);
}
