#include "export/manifest.h"

#include "export/receipt.h"
#include "export/targets/list.h"
#include "export/tiles/vrt.h"
#include "formats/image/embedded.h"
#include "formats/text_file.h"
#include "os/atomic.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static Path whole_path(const Batch *batch, const Product *product, const char *extension) {
    Path stem = pattern_stem(product->pattern.text, output_name(batch->recipe, &product->output));
    return batch_path(batch, path_format("%s.%s", stem.text, extension).text, 0);
}

static Path folder_path(const Batch *batch, const char *name) {
    if (!*batch->folder.text) return batch->folder;
    return batch_path(batch, path_format("%s/%s", batch->folder.text, name).text, 0);
}

Path manifest_path(const Batch *batch) {
    for (size_t i = 0; batch->tiling.tiled && !*batch->folder.text && i < batch->product_count; i++)
        if (!is_stream(batch->products[i].pattern.text))
            return whole_path(batch, &batch->products[i], "manifest.json");
    return folder_path(batch, "manifest.json");
}

Path notes_path(const Batch *batch) {
    return folder_path(batch, "import.txt");
}

Path vrt_path(const Batch *batch, size_t product) {
    const Product *each = &batch->products[product];
    if (!batch->tiling.tiled || each->output.format != FORMAT_TIFF || is_stream(each->pattern.text))
        return (Path){""};
    /* On every system, GDAL looks for the tiles in what precedes the last slash of either kind. */
    Path path = whole_path(batch, each, "vrt");
    for (char *slash = strchr(path_name(path.text), '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '_';
    return path;
}

/* The first and last tiles fix the grid. */
uint64_t manifest_identity(const Batch *batch) {
    uint64_t hash = tiling_count(&batch->tiling);
    for (size_t i = 0; i < batch->product_count; i++) {
        const ExportOutput *output = &batch->products[i].output;
        uint64_t keys[] = {
            receipt_key(batch, tiling_tile(&batch->tiling, 0), output),
            receipt_key(batch, tiling_tile(&batch->tiling, tiling_count(&batch->tiling) - 1),
                        output)};
        hash = XXH3_64bits_withSeed(keys, sizeof keys, hash);
    }
    return hash;
}

static Phrase identity_text(const Batch *batch) {
    return phrase("%016" PRIx64, manifest_identity(batch));
}

/* Opens the file only once, since another shard may remove or replace it at any moment. */
json_t *manifest_read(const char *path) {
    json_t *manifest = read_json_file(path);
    const char *generator, *identity;
    if (json_unpack(manifest, "{ss ss}", "generator", &generator, "identity", &identity) == 0 &&
        strcmp(generator, "ridgewarp") == 0)
        return manifest;
    json_decref(manifest);
    return NULL;
}

bool manifest_is_ours(const char *path) {
    json_t *manifest = manifest_read(path);
    bool ours = manifest != NULL;
    json_decref(manifest);
    return ours;
}

bool manifest_describes(const json_t *manifest, const Batch *batch) {
    const char *identity = json_string_value(json_object_get(manifest, "identity"));
    return identity && strcmp(identity, identity_text(batch).text) == 0;
}

/* A target's first line opens them, and an indented setting ends them. */
bool notes_are_ours(const char *path) {
    char head[256], tail[256];
    size_t size = read_part(path, 0, head, sizeof head);
    size = read_part(path, -(int64_t)size, tail, sizeof tail);
    const char *last_line = size > 1 ? memrchr(tail, '\n', size - 1) : NULL;
    if (!last_line || strncmp(last_line, "\n  ", 3) != 0) return false;
    for (size_t i = 0; target_at(i); i++)
        if (strncmp(head, target_at(i)->steps, strcspn(target_at(i)->steps, "\n")) == 0)
            return true;
    return false;
}

static bool is_unicode(const char *text) {
    json_t *string = json_string(text);
    bool valid = string != NULL;
    json_decref(string);
    return valid;
}

rw_status manifest_check(const Batch *batch, rw_error *error) {
    Path path = manifest_path(batch);
    if (!*path.text) return RW_OK;
    for (size_t i = 0; i < batch->product_count; i++) {
        const char *pattern = batch->products[i].pattern.text;
        if (!is_unicode(path_relative(batch_path(batch, pattern, 0).text, path.text).text))
            return fail(error, RW_INVALID, "the manifest cannot name %s, which is not UTF-8",
                        pattern);
    }
    char *recipe = embedded_recipe_text(batch->recipe, path.text);
    if (!recipe) return fail_no_memory(error);
    bool valid = is_unicode(recipe);
    free(recipe);
    if (valid) return RW_OK;
    return fail(error, RW_INVALID,
                "the manifest cannot hold the recipe, which names a file in an "
                "encoding other than UTF-8");
}

/* Adds an item to a list. When either is NULL, for lack of memory, so is the result. */
static json_t *append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0) return list;
    json_decref(list);
    return NULL;
}

static json_t *describe_tile(const Batch *batch, uint32_t index, const char *manifest) {
    json_t *files = json_array();
    for (size_t i = 0; i < batch->product_count; i++) {
        const Product *product = &batch->products[i];
        Path path = batch_path(batch, product->pattern.text, index);
        if (is_stream(path.text)) continue;
        files =
            append(files, json_pack("{ss ss ss}", "path", path_relative(path.text, manifest).text,
                                    "layer", output_name(batch->recipe, &product->output), "format",
                                    format_describe(product->output.format)->name));
    }
    rw_region region = tiling_tile(&batch->tiling, index);
    double origin[RW_MAX_COMPONENTS], spacing = recipe_number(batch->recipe, "spacing");
    rw_recipe_numbers(batch->recipe, "origin", origin);
    TiledTerrain terrain = batch_terrain(batch);
    bool placed = batch_imports(batch) && batch->target->position;
    return json_pack("{si si s[iiii] s[ff] so* so}", "x", (int)(index % batch->tiling.columns), "y",
                     (int)(index / batch->tiling.columns), //
                     "window", region.x, region.y, (int)region.width, (int)region.height, "origin",
                     origin[0] + region.x * spacing, origin[1] + region.y * spacing, //
                     "position", placed ? batch->target->position(&terrain, region) : NULL, "files",
                     files);
}

static json_t *describe_materials(const Batch *batch) {
    json_t *names = json_array();
    for (size_t i = 0; i < rw_recipe_material_count(batch->recipe); i++)
        names = append(names, json_string(rw_recipe_material_name(batch->recipe, i)));
    return names;
}

static json_t *describe_job(const Batch *batch, const char *path) {
    const Tiling *tiling = &batch->tiling;
    const Target *target = batch_imports(batch) ? batch->target : NULL;
    TiledTerrain terrain = batch_terrain(batch);
    json_t *tiles = json_array();
    for (uint32_t index = 0; index < tiling_count(tiling); index++)
        tiles = append(tiles, describe_tile(batch, index, path));
    double range[RW_MAX_COMPONENTS];
    rw_recipe_numbers(batch->recipe, "range", range);
    char *recipe = embedded_recipe_text(batch->recipe, path);
    json_t *manifest = json_pack("{ss ss ss sI s[ii] sf s[ff] sf so si si ss ss* so* ss so}",   //
                                 "generator", "ridgewarp", "version", rw_version(),             //
                                 "identity", identity_text(batch).text,                         //
                                 "seed", (json_int_t)recipe_number(batch->recipe, "seed"),      //
                                 "size", (int)tiling->region.width, (int)tiling->region.height, //
                                 "spacing", recipe_number(batch->recipe, "spacing"),            //
                                 "range", range[0], range[1],                                   //
                                 "sea_level", recipe_number(batch->recipe, "sea-level"),        //
                                 "materials", describe_materials(batch),                        //
                                 "columns", (int)tiling->columns, "rows", (int)tiling->rows,    //
                                 "edges", tiling->shared ? "shared" : "abut",                   //
                                 "target", target ? target->name : NULL,                        //
                                 "import", target ? target->settings(&terrain) : NULL,          //
                                 "recipe", recipe, "tiles", tiles);
    free(recipe);
    return manifest;
}

static rw_status write_notes(const Batch *batch, const char *path, rw_error *error) {
    AtomicFile *file;
    rw_status status = atomic_open(path, false, &file, error);
    if (status) return status;
    TiledTerrain terrain = batch_terrain(batch);
    status = target_explain(batch->target, &terrain, atomic_stream(file), error);
    if (!status) return atomic_commit(file, error);
    atomic_discard(file);
    return status;
}

static rw_status write_json(const char *path, json_t *value, rw_error *error) {
    if (!value) return fail_no_memory(error);
    AtomicFile *file;
    rw_status status = atomic_open(path, false, &file, error);
    if (!status) {
        (void)json_dumpf(value, atomic_stream(file), JSON_INDENT(2));
        (void)fputc('\n', atomic_stream(file));
        status = atomic_commit(file, error);
    }
    json_decref(value);
    return status;
}

rw_status manifest_publish(const Batch *batch, rw_error *error) {
    Path path = notes_path(batch);
    rw_status status = *path.text ? write_notes(batch, path.text, error) : RW_OK;
    for (size_t i = 0; !status && i < batch->product_count; i++) {
        path = vrt_path(batch, i);
        if (*path.text) status = vrt_write(batch, i, path.text, error);
    }
    path = manifest_path(batch);
    if (status || !*path.text) return status;
    return write_json(path.text, describe_job(batch, path.text), error);
}
