#include "export/description.h"

#include "formats/geo/ground.h"
#include "formats/image/readers.h"
#include "os/atomic.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_DESCRIPTION_BYTES = 1024 };

/* "bbp" is Unreal's name for the bits of a sample. */
#define UNREAL_SIDECAR "{\n  \"width\": %u,\n  \"height\": %u,\n  \"bbp\": 16\n}\n"

static Path beside_stem(const char *path, const char *extension) {
    return path_format("%.*s%s", (int)(path_extension(path) - path), path, extension);
}

Path description_path(const Product *product, const char *path) {
    Format format = product->output.format;
    if ((format != FORMAT_R16 && format != FORMAT_F32) || is_stream(path)) return path_of("");
    /* Without an extension, the two names are one. */
    if (product->has_unreal_sidecar && !*path_extension(path)) return path_of("");
    return path_format("%s.json", path);
}

Path unreal_sidecar_path(const Product *product, const char *path) {
    return product->has_unreal_sidecar ? beside_stem(path, ".json") : path_of("");
}

bool description_is_ours(const char *path) {
    char text[MAX_DESCRIPTION_BYTES];
    json_t *description = json_loadb(text, read_part(path, 0, text, sizeof text), 0, NULL);
    const char *software;
    bool ours = json_unpack(description, "{ss}", "software", &software) == 0 &&
                strcmp(software, "ridgewarp") == 0;
    json_decref(description);
    return ours;
}

/* It has no signature, so it must be what we would write, to the byte. */
bool unreal_sidecar_is_ours(const char *path) {
    char text[MAX_DESCRIPTION_BYTES];
    json_t *sidecar = json_loadb(text, read_part(path, 0, text, sizeof text), 0, NULL);
    unsigned width = (unsigned)json_integer_value(json_object_get(sidecar, "width"));
    unsigned height = (unsigned)json_integer_value(json_object_get(sidecar, "height"));
    json_decref(sidecar);
    return strcmp(text, phrase(UNREAL_SIDECAR, width, height).text) == 0;
}

rw_status unreal_sidecar_check(const Batch *batch, const char *sidecar, rw_error *error) {
    for (size_t i = 0; i < batch->provenance.input_count; i++) {
        const char *input = batch->provenance.inputs[i];
        if (is_raw_name(input) && same_file(sidecar, beside_stem(input, ".json").text))
            return fail(error, RW_INVALID,
                        "%s would give the size of the input %s as well; name another output",
                        sidecar, input);
    }
    return RW_OK;
}

static json_t *describe(const Batch *batch, rw_region region, const ExportOutput *output) {
    bool integers = output->format == FORMAT_R16;
    uint32_t channels = (uint32_t)(rw_sample_bytes(output->layer, RW_DATA) / sizeof(float));
    double range[RW_MAX_COMPONENTS];
    rw_recipe_numbers(batch->recipe, "range", range);
    return json_pack("{ss si si ss si ss ss* so* sf ss}", "software", "ridgewarp",     //
                     "width", (int)region.width, "height", (int)region.height,         //
                     "encoding", integers ? "u16" : "f32", "channels", (int)channels,  //
                     "layer", output_name(batch->recipe, output),                      //
                     "unit", output->layer == RW_LAYER_HEIGHT ? "m" : NULL,            //
                     "range", integers ? json_pack("[ff]", range[0], range[1]) : NULL, //
                     "spacing", ground_spacing(batch->recipe, batch->provenance.georeference),
                     "first_row", output->flip_rows ? "south" : "north");
}

static rw_status keep_text(const char *path, const char *text, rw_error *error) {
    char present[MAX_DESCRIPTION_BYTES];
    read_part(path, 0, present, sizeof present);
    return strcmp(present, text) == 0 ? RW_OK : atomic_write(path, text, strlen(text), error);
}

rw_status descriptions_write(const Batch *batch, const Tile *tile, size_t product,
                             rw_error *error) {
    const ExportOutput *output = &tile->outputs[product];
    rw_region region = output_region(output, tile->region);
    Path path = unreal_sidecar_path(&batch->products[product], output->path);
    rw_status status = RW_OK;
    if (*path.text)
        status =
            keep_text(path.text, phrase(UNREAL_SIDECAR, region.width, region.height).text, error);
    path = description_path(&batch->products[product], output->path);
    if (status || !*path.text) return status;
    char text[MAX_DESCRIPTION_BYTES] = "";
    json_t *description = describe(batch, region, output);
    size_t length = json_dumpb(description, text, sizeof text - 2, JSON_INDENT(2));
    json_decref(description);
    if (!length || length > sizeof text - 2) return fail_no_memory(error);
    text[length] = '\n';
    return keep_text(path.text, text, error);
}

rw_status descriptions_remove(const char *path, rw_error *error) {
    Path description = path_format("%s.json", path), sidecar = beside_stem(path, ".json");
    rw_status status =
        description_is_ours(description.text) ? remove_file(description.text, error) : RW_OK;
    /* NAME.r16 and NAME.raw share the sidecar, so it stays while the other may need it. */
    const char *extension = path_extension(path);
    const char *twin = strcasecmp(extension, ".r16") == 0   ? ".raw"
                       : strcasecmp(extension, ".raw") == 0 ? ".r16"
                                                            : NULL;
    if (status || !twin || path_exists(beside_stem(path, twin).text) ||
        !unreal_sidecar_is_ours(sidecar.text))
        return status;
    return remove_file(sidecar.text, error);
}
