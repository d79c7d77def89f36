#include "export/leftovers.h"

#include "export/adoption.h"
#include "export/description.h"
#include "export/manifest.h"
#include "export/receipt.h"
#include "export/tiles/vrt.h"

#include <string.h>

/* GDAL keeps a raster's statistics, place, overviews and mask in these, and believes them over the
   raster itself. It too deletes them with the raster. */
static rw_status remove_gdal_files(const Batch *batch, const char *path, rw_error *error) {
    static const char *const endings[] = {".aux.xml", ".ovr",     ".ovr.aux.xml",
                                          ".msk",     ".msk.ovr", ".msk.aux.xml"};
    rw_status status = RW_OK;
    for (size_t i = 0; !status && i < sizeof endings / sizeof *endings; i++) {
        Path name = path_format("%s%s", path, endings[i]);
        char start[256];
        read_part(name.text, 0, start, sizeof start);
        bool of_gdal =
            strstr(start, "<PAMDataset") || !strncmp(start, "II", 2) || !strncmp(start, "MM", 2);
        if (of_gdal && !batch_reads(batch, name.text)) status = remove_file(name.text, error);
    }
    return status;
}

static rw_status remove_document(const Batch *batch, const char *path, rw_error *error) {
    if (batch_reads(batch, path)) return RW_OK;
    rw_status status = remove_file(path, error);
    return status ? status : remove_gdal_files(batch, path, error);
}

rw_status leftovers_withdraw(Leftovers *leftovers, rw_error *error) {
    const Batch *batch = leftovers->batch;
    Path path = manifest_path(batch);
    uint64_t stamp = path_stamp(path.text);
    if (stamp && stamp == leftovers->manifest_stamp) return RW_OK;
    json_t *manifest = manifest_read(path.text);
    bool stands = manifest_describes(manifest, batch);
    leftovers->manifest_stamp = stands ? stamp : 0;
    rw_status status = RW_OK;
    if (manifest && !stands) {
        adopt_listed_files(batch, &leftovers->listings, manifest);
        status = remove_file(path.text, error);
    }
    json_decref(manifest);
    if (stands) return RW_OK;
    path = notes_path(batch);
    if (!status && notes_are_ours(path.text)) status = remove_file(path.text, error);
    for (size_t i = 0; !status && i < batch->product_count; i++) {
        path = vrt_path(batch, i);
        if (vrt_is_ours(path.text)) status = remove_document(batch, path.text, error);
    }
    return status;
}

rw_status leftovers_forget(Leftovers *leftovers, const char *path, bool heights, rw_error *error) {
    const json_t *documents = NULL;
    rw_status status = RW_OK;
    if (!leftovers->manifest_stamp)
        status = listings_find(&leftovers->listings, path, &documents, error);
    for (size_t i = 0; !status && i < json_array_size(documents); i++) {
        const char *document = listings_document(documents, i);
        if (document) status = remove_document(leftovers->batch, document, error);
    }
    /* The numbers in the notes are those of the heights. */
    FileRecord record;
    Path notes = path_join(path_folder(path).text, "import.txt");
    if (!status && heights && !leftovers->manifest_stamp && notes_are_ours(notes.text) &&
        (documents ||
         (receipt_find(path, TRUST_UNTOUCHED, NULL, &record) && record.role == ROLE_TARGET_FILE)))
        status = remove_file(notes.text, error);
    if (!status) status = remove_gdal_files(leftovers->batch, path, error);
    return status ? status : descriptions_remove(path, error);
}

/* An input may be a mosaic, whose tiles are then inputs too. */
static bool is_read(Leftovers *leftovers, const char *path) {
    const json_t *documents;
    bool read = listings_find(&leftovers->listings, path, &documents, NULL) != RW_OK;
    for (size_t i = 0; i < json_array_size(documents); i++) {
        const char *document = listings_document(documents, i);
        read |= document && batch_reads(leftovers->batch, document);
    }
    return read || batch_reads(leftovers->batch, path);
}

static bool is_own_family(const Batch *batch, uint64_t family) {
    for (FamilyKind kind = 0; kind < FAMILY_KINDS; kind++)
        if (family == receipt_own_family(batch, kind)) return true;
    return false;
}

/* Removes a file in this role that is still as we wrote it, and of another family. */
static rw_status retire(Leftovers *leftovers, const char *path, FileRole role, WorkTally *tally,
                        rw_error *error) {
    const Batch *batch = leftovers->batch;
    FileRecord record;
    if (!tally_goes_on(tally)) return fail_cancelled(error);
    if (!receipt_find(path, TRUST_UNTOUCHED, tally, &record) || record.role != role ||
        is_own_family(batch, record.family) || is_read(leftovers, path))
        return RW_OK;
    rw_status status = leftovers_forget(leftovers, path, false, error);
    if (!status) status = remove_file(path, error);
    leftovers->removed += !status;
    return status ? status : receipt_remove(path, error);
}

/* How far tiles reach along the first row or column, which every job writes first. */
static uint32_t find_reach(const char *pattern, uint32_t seed, bool down, uint32_t count) {
    while (strstr(pattern, down ? "{y}" : "{x}") && count < MAX_TILES &&
           path_exists(pattern_expand(pattern, seed, down ? 0 : count, down ? count : 0).text))
        count++;
    return count;
}

/* From the far end, so that a sweep that is cut short can be finished. */
static rw_status sweep_pattern(Leftovers *leftovers, const char *pattern, WorkTally *tally,
                               rw_error *error) {
    const Tiling *tiling = &leftovers->batch->tiling;
    uint32_t seed = (uint32_t)recipe_number(leftovers->batch->recipe, "seed");
    uint32_t columns = find_reach(pattern, seed, false, tiling->columns);
    rw_status status = RW_OK;
    for (uint32_t y = find_reach(pattern, seed, true, tiling->rows); !status && y-- > 0;)
        for (uint32_t x = columns; !status && x-- > (y < tiling->rows ? tiling->columns : 0);)
            status = retire(leftovers, pattern_expand(pattern, seed, x, y).text, ROLE_TILE, tally,
                            error);
    return status;
}

rw_status leftovers_sweep(Leftovers *leftovers, WorkTally *tally, rw_error *error) {
    const Batch *batch = leftovers->batch;
    rw_status status = RW_OK;
    for (size_t i = 0; !status && batch->tiling.tiled && i < batch->product_count; i++)
        if (!batch->products[i].unnamed || !*batch->folder.text)
            status = sweep_pattern(leftovers, batch->products[i].pattern.text, tally, error);
    if (!*batch->folder.text) return status;
    Path folder = batch_path(batch, batch->folder.text, 0);
    FolderListing names = folder_list(folder.text);
    for (int i = 0; !status && i < names.count; i++)
        status = retire(leftovers, path_join(folder.text, folder_entry(&names, i)).text,
                        ROLE_TARGET_FILE, tally, error);
    folder_listing_release(&names);
    return status;
}
