#include "export/preflight.h"

#include "export/description.h"
#include "export/manifest.h"
#include "export/ownership.h"
#include "export/sheet.h"
#include "formats/geo/ground.h"
#include "os/atomic.h"

#include <math.h>
#include <string.h>

typedef struct Claims {
    const Batch *batch;
    json_t *names; /* an object that serves as the set of canonical paths */
    Listings listings;
} Claims;

/* Folders are made where the user cannot be expected to have them: a target's own, and those that
   a placeholder names. Gives the length of the pattern's part that must exist already. */
static size_t fixed_length(const Batch *batch, const char *pattern) {
    size_t length = strlen(pattern);
    const char *placeholder = batch->literal ? NULL : pattern_placeholder(pattern);
    if (placeholder) length = (size_t)(placeholder - pattern);
    size_t made = strlen(batch->made_folder.text);
    if (made && made < length && strncmp(pattern, batch->made_folder.text, made) == 0 &&
        pattern[made] == '/')
        length = made;
    while (length && pattern[length - 1] != '/') length--;
    return length;
}

/* Checks the first thing along the path that would have to be created. */
static rw_status check_writable(const char *path, size_t fixed, rw_error *error) {
    size_t root = path_root_length(path);
    for (const char *slash = strchr(path + (fixed > root ? fixed : root), '/'); slash;
         slash = strchr(slash + 1, '/')) {
        Path folder = path_format("%.*s", (int)(slash - path), path);
        if (path_is_folder(folder.text)) continue;
        bool present = path_exists(folder.text);
        rw_status status = present
                               ? fail(error, RW_INVALID, "%s is a file, not a folder", folder.text)
                               : atomic_check(folder.text, error);
        /* Another shard may have made the folder meanwhile. */
        if (!status || !path_is_folder(folder.text)) return status;
    }
    return atomic_check(path, error);
}

static rw_status claim(Claims *claims, const char *pattern, const char *path, rw_error *error) {
    if (!*path || is_null_device(path)) return RW_OK;
    if (spelling_check(path, error)) return RW_INVALID;
    if (batch_reads(claims->batch, path))
        return fail(error, RW_INVALID,
                    "%s is an input of this job, and would be replaced; name other outputs with -o",
                    path);
    Path name = is_standard_output(path) ? path_of("-") : path_folded(path_canonical(path).text);
    if (json_object_get(claims->names, name.text))
        return fail(error, RW_INVALID, "two outputs have one name, %s", path);
    if (json_object_set_new_nocheck(claims->names, name.text, json_null()) != 0)
        return fail_no_memory(error);
    return check_writable(path, fixed_length(claims->batch, pattern), error);
}

static rw_status check_placeholders(const Batch *batch, const char *pattern, rw_error *error) {
    if (is_null_device(pattern)) return RW_OK;
    bool lacks_tile = (batch->tiling.columns > 1 && !strstr(pattern, "{x}")) ||
                      (batch->tiling.rows > 1 && !strstr(pattern, "{y}"));
    bool lacks_seed = batch->seed_count > 1 && !strstr(pattern, "{seed}");
    if (!lacks_tile && !lacks_seed) return RW_OK;
    const char *each = lacks_tile ? "tile" : "seed";
    if (is_stream(pattern))
        return fail(error, RW_INVALID, "%s takes one image, not one for each %s; name files",
                    is_standard_output(pattern) ? "standard output" : pattern, each);
    const char *extension = path_extension(pattern);
    return fail(error, RW_INVALID, "every %s would have one name, %s; use %.*s%s%s%s%s", each,
                pattern, (int)(extension - pattern), pattern, lacks_seed ? "_{seed}" : "",
                lacks_tile ? "_x{x}_y{y}" : "", extension,
                lacks_tile ? "" : ", or --sheet FILE for one picture of them all");
}

static rw_status check_tile(Claims *claims, uint32_t index, rw_error *error) {
    const Batch *batch = claims->batch;
    Tile tile;
    batch_tile(batch, index, &tile);
    ExportJob export = batch_export(batch, tile.region, tile.outputs, batch->product_count);
    rw_status status = export_check_formats(&export, error);
    for (size_t i = 0; !status && i < batch->product_count; i++) {
        const Product *product = &batch->products[i];
        const char *pattern = product->pattern.text, *path = tile.paths[i].text;
        status = claim(claims, pattern, path, error);
        if (!status) status = claim(claims, pattern, description_path(product, path).text, error);
        if (!status)
            status = claim(claims, pattern, unreal_sidecar_path(product, path).text, error);
        if (!status) status = ownership_check_output(batch, &claims->listings, &tile, i, error);
    }
    return status;
}

/* The manifest and its companions lie in folders that the tiles' own checks have covered. */
static rw_status check_seed(Claims *claims, rw_error *error) {
    const Batch *batch = claims->batch;
    rw_status status = RW_OK;
    for (uint32_t index = 0; !status && index < tiling_count(&batch->tiling); index++)
        status = check_tile(claims, index, error);
    for (size_t i = 0; !status && i < batch->product_count; i++)
        status = claim(claims, "", vrt_path(batch, i).text, error);
    if (!status) status = claim(claims, "", notes_path(batch).text, error);
    if (!status) status = claim(claims, "", manifest_path(batch).text, error);
    if (!status) status = ownership_check_documents(batch, error);
    return status ? status : manifest_check(batch, error);
}

/* Shards share the points of a job, but not those of a tile. */
static rw_status check_point_count(const Batch *batch, rw_error *error) {
    double places = 0, tiles = (double)tiling_count(&batch->tiling) * batch->seed_count, most = 0;
    const char *densest = "";
    for (size_t i = 0; i < batch->product_count; i++) {
        const ExportOutput *output = &batch->products[i].output;
        if (output->content != CONTENT_POINTS) continue;
        const char *name = output_name(batch->recipe, output);
        double own = rw_scatter_places(batch->recipe, name, batch->tiling.region);
        if (own > most) densest = name;
        most = fmax(most, own);
        places += own * batch->seed_count / fmin(batch->shard_count, tiles);
    }
    if (places <= RW_MAX_SCATTER_PLACES) return RW_OK;
    return fail(error, RW_INVALID,
                "this job has room for %.0f million points, past the limit of %.0f million; raise "
                "%s.distance, or use --window, or --tiles with --shard",
                ceil(places / 1e6), RW_MAX_SCATTER_PLACES / 1e6, densest);
}

rw_status batch_check(Batch *batch, rw_error *error) {
    rw_status status = check_point_count(batch, error);
    TiledTerrain terrain = batch_terrain(batch);
    if (!status && batch_imports(batch) && !batch->target->takes_any_cells)
        status = ground_check(terrain.recipe, terrain.georeference, batch->target->name, error);
    if (!status && *batch->sheet.path.text)
        status = ground_check(terrain.recipe, terrain.georeference, "a contact sheet", error);
    if (!status && batch_imports(batch) && batch->target->check)
        status = batch->target->check(&terrain, error);
    for (size_t i = 0; !status && i < batch->product_count; i++)
        status = check_placeholders(batch, batch->products[i].pattern.text, error);
    if (!status && *batch->sheet.path.text) status = sheet_check(batch, error);
    if (status) return status;

    Claims claims = {.batch = batch, .names = json_object()};
    if (!claims.names) return fail_no_memory(error);
    if (*batch->sheet.path.text)
        status = claim(&claims, batch->sheet.path.text, batch->sheet.path.text, error);
    if (!status) status = ownership_check_sheet(batch, error);
    for (uint32_t seed = 0; !status && batch->product_count && seed < batch->seed_count; seed++) {
        status = batch_select_seed(batch, seed, error);
        if (!status) status = check_seed(&claims, error);
    }
    json_decref(claims.names);
    listings_release(&claims.listings);
    return status;
}
