#include "export/tiles/vrt.h"

#include "os/atomic.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* GDAL writes a mosaic anew to store statistics in it, and keeps this. */
#define SIGNATURE "<MDI key=\"MOSAIC_OF\">ridgewarp</MDI>"

typedef struct Bands {
    uint32_t count;
    const char *type;
    bool colors;
} Bands;

/* A GeoTIFF holds a layer's data if it has any, and otherwise its picture. */
static Bands bands_of(rw_layer layer) {
    const rw_layer_info *info = rw_layer_describe(layer);
    if (info->data_channels) return (Bands){info->data_channels, "Float32", false};
    if (info->picture_channels == 1) return (Bands){1, "Byte", false};
    return (Bands){info->picture_alpha ? 4 : 3, "Byte", !is_splat(layer)};
}

static void print_text(const char *text, FILE *stream) {
    for (const unsigned char *letter = (const unsigned char *)text; *letter; letter++) {
        if (*letter <= ' ' || strchr("<>&", *letter))
            (void)fprintf(stream, "&#%d;", *letter);
        else
            (void)fputc(*letter, stream);
    }
}

static void print_source(const Batch *batch, const Product *product, uint32_t index, uint32_t band,
                         const char *vrt, FILE *stream) {
    rw_region tile = tiling_tile(&batch->tiling, index), whole = batch->tiling.region;
    Path path = path_relative(batch_path(batch, product->pattern.text, index).text, vrt);
    (void)fputs("    <SimpleSource>\n      <SourceFilename relativeToVRT=\"1\">", stream);
    /* GDAL takes a name such as \a or c:\a for absolute, and one such as HDF5:a for a driver's. */
    if (strpbrk(path.text, "\\:")) (void)fputs("./", stream);
    print_text(path.text, stream);
    Phrase size = phrase("xSize=\"%" PRIu32 "\" ySize=\"%" PRIu32 "\"", tile.width, tile.height);
    (void)fprintf(stream,
                  "</SourceFilename>\n"
                  "      <SourceBand>%" PRIu32 "</SourceBand>\n"
                  "      <SrcRect xOff=\"0\" yOff=\"0\" %s/>\n"
                  "      <DstRect xOff=\"%" PRId32 "\" yOff=\"%" PRId32 "\" %s/>\n"
                  "    </SimpleSource>\n",
                  band, size.text, tile.x - whole.x, tile.y - whole.y, size.text);
}

static void print_band(const Batch *batch, const Product *product, uint32_t band, const char *vrt,
                       FILE *stream) {
    static const char *const colors[] = {"Red", "Green", "Blue", "Alpha"};
    Bands bands = bands_of(product->output.layer);
    (void)fprintf(stream, "  <VRTRasterBand dataType=\"%s\" band=\"%" PRIu32 "\">\n", bands.type,
                  band);
    if (bands.colors)
        (void)fprintf(stream, "    <ColorInterp>%s</ColorInterp>\n", colors[band - 1]);
    if (product->output.layer == RW_LAYER_HEIGHT)
        (void)fputs("    <UnitType>m</UnitType>\n", stream);
    double no_data;
    if (georeference_no_data(batch->provenance.georeference, product->output.layer, &no_data))
        (void)fprintf(stream, "    <NoDataValue>%.17g</NoDataValue>\n", no_data);
    for (uint32_t index = 0; index < tiling_count(&batch->tiling); index++)
        print_source(batch, product, index, band, vrt, stream);
    (void)fputs("  </VRTRasterBand>\n", stream);
}

rw_status vrt_write(const Batch *batch, size_t product, const char *path, rw_error *error) {
    AtomicFile *file;
    rw_status status = atomic_open(path, false, &file, error);
    if (status) return status;
    FILE *stream = atomic_stream(file);
    const Georeference *georeference = batch->provenance.georeference;
    rw_region whole = batch->tiling.region;
    (void)fprintf(stream, "<VRTDataset rasterXSize=\"%" PRIu32 "\" rasterYSize=\"%" PRIu32 "\">\n",
                  whole.width, whole.height);
    (void)fputs("  <Metadata>" SIGNATURE "</Metadata>\n", stream);
    uint32_t code = georeference_epsg(georeference);
    if (code) (void)fprintf(stream, "  <SRS>EPSG:%" PRIu32 "</SRS>\n", code);
    if (!georeference)
        (void)fputs("  <SRS>LOCAL_CS[\"unnamed\",UNIT[\"metre\",1]]</SRS>\n", stream);
    double place[6];
    georeference_transform(georeference, batch->recipe, whole, place);
    (void)fprintf(stream,
                  "  <GeoTransform>%.17g, %.17g, %.17g, %.17g, %.17g, %.17g</GeoTransform>\n",
                  place[0], place[1], place[2], place[3], place[4], place[5]);
    const Product *each = &batch->products[product];
    for (uint32_t band = 1; band <= bands_of(each->output.layer).count; band++)
        print_band(batch, each, band, path, stream);
    (void)fputs("</VRTDataset>\n", stream);
    return atomic_commit(file, error);
}

/* Those of release 0.1.0 have no signature, but GDAL lays out no source like this. */
bool vrt_is_ours(const char *path) {
    char head[1 << 13];
    read_part(path, 0, head, sizeof head);
    return strstr(head, SIGNATURE) ||
           (strstr(head, "    <SimpleSource>\n      <SourceFilename relativeToVRT=\"1\">") &&
            !strstr(head, "<GeoTransform> ") &&
            strstr(head, "</SourceBand>\n      <SrcRect xOff=\"0\" yOff=\"0\" ") &&
            strstr(head, "\"/>\n    </SimpleSource>"));
}

/* Reads text up to the next tag, as print_text or GDAL wrote it. */
static Path read_text(const char *text) {
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    Path path = {""};
    for (size_t length = 0; *text && *text != '<' && length < MAX_PATH_BYTES; length++) {
        char letter = *text;
        if (strncmp(text, "&#", 2) == 0) letter = (char)strtol(text + 2, NULL, 10);
        for (size_t i = 0; i < sizeof entities / sizeof *entities; i++)
            if (strncmp(text, entities[i], strlen(entities[i])) == 0) letter = "&<>\""[i];
        text += *text == '&' && strchr(text, ';') ? strcspn(text, ";") + 1 : 1;
        path.text[length] = letter;
    }
    return path;
}

json_t *vrt_tiles(const char *path) {
    FILE *file = vrt_is_ours(path) ? file_open_stream(path, FILE_TO_READ) : NULL;
    if (!file) return NULL;
    json_t *names = json_array();
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        const char *tag = strstr(line, "<SourceFilename"), *end = tag ? strchr(tag, '>') : NULL;
        if (end) json_array_append_new(names, json_string_nocheck(read_text(end + 1).text));
    }
    free(line);
    (void)fclose(file);
    return names;
}
