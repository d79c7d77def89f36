#include "export/receipt.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum { BLOCK_BYTES = 1 << 16 };

typedef struct Receipt {
    FileRecord records[2]; /* the latest file's, and that of the one before */
    Path manifest;         /* from the file's folder; stored up to its NUL */
} Receipt;

uint64_t receipt_key(const Batch *batch, rw_region region, const ExportOutput *output) {
    rw_region part = output_region(output, region);
    char text[512];
    int length = snprintf(text, sizeof text,
                          "%s %" PRIx64 " %" PRIx64 " %" PRId32 ",%" PRId32 ",%" PRIu32 ",%" PRIu32
                          " %s %s %d %" PRIu32 " %d %d %a %d",
                          rw_version(), rw_recipe_identity(batch->recipe),
                          georeference_identity(batch->provenance.georeference), part.x, part.y,
                          part.width, part.height, output_name(batch->recipe, output),
                          format_describe(output->format)->name, output->flip_rows, output->channel,
                          output->as_rgb, output->pack != NULL, output->mesh_error,
                          batch->context.allow_inexact);
    uint64_t key = XXH3_64bits(text, (size_t)length);
    if (output->content == CONTENT_LAYER) return key;
    const Placement *axes = &output->placement;
    const double facts[] = {output->content, axes->unit,           axes->origin.x,  axes->origin.y,
                            axes->y_up,      axes->north_positive, axes->turns_left};
    return XXH3_64bits_withSeed(facts, sizeof facts, key);
}

FamilyKind family_kind(const ExportOutput *output) {
    if (output->layer == RW_LAYER_HEIGHT) return FAMILY_HEIGHTS;
    return output->layer == RW_LAYER_SPLAT || output->layer >= RW_LAYER_FIRST_SPLAT
               ? FAMILY_STEPS
               : FAMILY_TEXTURES;
}

uint64_t receipt_family(const rw_recipe *recipe, const Tiling *tiling, const char *target,
                        FamilyKind kind) {
    double range[RW_MAX_COMPONENTS] = {0};
    if (kind == FAMILY_HEIGHTS) rw_recipe_numbers(recipe, "range", range);
    rw_region region = tiling->region;
    Phrase facts =
        phrase("%" PRIx64 " %" PRId32 ",%" PRId32 " %s %d %s %a %a",
               rw_recipe_shape_identity(recipe), region.x, region.y, tiling_describe(tiling).text,
               tiling->shared, target ? target : "", range[0], range[1]);
    uint64_t family = XXH3_64bits(facts.text, strlen(facts.text));
    for (size_t i = 0; kind == FAMILY_STEPS && i < rw_recipe_step_count(recipe); i++) {
        rw_step step = rw_recipe_step_at(recipe, i);
        facts = phrase("%s %s", step.name, step.type);
        family = XXH3_64bits_withSeed(facts.text, strlen(facts.text), family);
    }
    return family;
}

uint64_t receipt_own_family(const Batch *batch, FamilyKind kind) {
    const char *target = batch_imports(batch) ? batch->target->name : NULL;
    return receipt_family(batch->recipe, &batch->tiling, target, kind);
}

static Path receipt_path(const char *path) {
    Path folder = path_folder(path);
    return path_format("%s/.ridgewarp/%.240s.receipt", folder.text, path_name(path));
}

/* What is missing reads as zeros, which describe no file. */
static Receipt read_receipt(const char *path) {
    Receipt receipt;
    read_part(receipt_path(path).text, 0, (char *)&receipt,
              sizeof receipt.records + MAX_PATH_BYTES);
    return receipt;
}

static bool read_status(int descriptor, FileRecord *record) {
    FileFacts facts;
    if (!file_facts(descriptor, &facts) || facts.kind != FILE_PLAIN) return false;
    record->size = facts.size;
    record->inode = facts.node;
    record->modified = (uint64_t)facts.modified;
    return true;
}

static bool read_content(int descriptor, WorkTally *tally, FileRecord *record) {
    char block[BLOCK_BYTES];
    record->content = 0;
    for (uint64_t offset = 0; offset < record->size; offset += sizeof block) {
        size_t size = record->size - offset < sizeof block ? record->size - offset : sizeof block;
        if (!tally_goes_on(tally) || file_read_at(descriptor, block, size, offset) != (int64_t)size)
            return false;
        record->content = XXH3_64bits_withSeed(block, size, record->content);
    }
    return true;
}

static bool is_untouched(const FileRecord *then, const FileRecord *now) {
    return then->size == now->size && then->modified == now->modified && then->inode == now->inode;
}

static bool find_record(int descriptor, const Receipt *receipt, Scrutiny scrutiny, WorkTally *tally,
                        FileRecord *record) {
    FileRecord now;
    if (!read_status(descriptor, &now) || !now.size) return false;
    const FileRecord *records = receipt->records, *found = NULL;
    for (size_t i = 0; !found && scrutiny == TRUST_UNTOUCHED && i < 2; i++)
        if (is_untouched(&records[i], &now)) found = &records[i];
    if (!found && (records[0].size == now.size || records[1].size == now.size) &&
        read_content(descriptor, tally, &now))
        for (size_t i = 0; !found && i < 2; i++)
            if (records[i].size == now.size && records[i].content == now.content)
                found = &records[i];
    if (found) *record = *found;
    return found != NULL;
}

/* The file is opened first: the receipt that is read after it cannot be older. */
bool receipt_find(const char *path, Scrutiny scrutiny, WorkTally *tally, FileRecord *record) {
    int descriptor = is_stream(path) ? -1 : file_open(path, FILE_TO_READ);
    if (descriptor < 0) return false;
    Receipt receipt = read_receipt(path);
    bool found = find_record(descriptor, &receipt, scrutiny, tally, record);
    (void)file_close(descriptor);
    return found;
}

rw_status receipt_write(const char *path, int descriptor, FileRecord record, const char *manifest,
                        WorkTally *tally, rw_error *error) {
    if (!read_status(descriptor, &record) || !read_content(descriptor, tally, &record))
        return tally_goes_on(tally) ? fail_errno(error, RW_FAILED, "read back", path)
                                    : fail_cancelled(error);
    Receipt receipt = {.records = {record}};
    (void)receipt_find(path, TRUST_UNTOUCHED, tally, &receipt.records[1]);
    if (*manifest) receipt.manifest = path_relative(manifest, path);
    Path name = receipt_path(path);
    rw_status status = make_folders(name.text, error);
    if (status) return status;
    /* One write over the old bytes, so that a reader never finds it empty. */
    size_t size = sizeof receipt.records + strlen(receipt.manifest.text) + 1;
    int file = file_open(name.text, FILE_TO_OVERWRITE);
    bool written = file >= 0 && file_write(file, &receipt, size);
    if (file >= 0 && !file_close(file)) written = false;
    return written ? RW_OK : fail_errno(error, RW_FAILED, "write", name.text);
}

/* It only appends, so a shard that is writing this very receipt loses nothing. */
void receipt_adopt(const char *path, FileRole role, uint64_t family) {
    Path name = receipt_path(path);
    FileRecord record = {.role = role, .family = family}, stored;
    int file = file_open(path, FILE_TO_INSPECT), receipt = -1;
    if (file >= 0 && read_status(file, &record) && make_folders(name.text, NULL) == RW_OK)
        receipt = file_open(name.text, FILE_TO_APPEND);
    if (receipt >= 0 && read_status(receipt, &stored) && stored.size < sizeof record)
        (void)file_write(receipt, (const char *)&record + stored.size, sizeof record - stored.size);
    if (receipt >= 0) (void)file_close(receipt);
    if (file >= 0) (void)file_close(file);
}

Path receipt_manifest(const char *path) {
    Path manifest = read_receipt(path).manifest;
    if (!*manifest.text || path_is_absolute(manifest.text)) return manifest;
    return path_join(path_folder(path).text, manifest.text);
}

rw_status receipt_remove(const char *path, rw_error *error) {
    Path name = receipt_path(path);
    return path_exists(name.text) ? remove_file(name.text, error) : RW_OK;
}
