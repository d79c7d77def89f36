#include "view/model/saving.h"

#include "os/atomic.h"
#include "os/error.h"
#include "os/file.h"
#include "text/file_keys.h"
#include "view/model/mask.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_image_name(const char *path) {
    const rw_format *format = rw_format_of_path(path);
    return (format && !format->is_vector) || rw_is_image_file(path);
}

static bool is_own_file(const Document *document, const char *path) {
    return *document->path.text && same_file(path, document->path.text);
}

Path document_save_name(const Document *document, const char *typed) {
    const char *ending = strrchr(path_name(typed), '.');
    bool stays = (ending && strcasecmp(ending, ".ini") == 0) || is_image_name(typed) ||
                 is_own_file(document, typed);
    return path_format("%s%s", typed, stays ? "" : ".ini");
}

bool document_can_save_in_place(const Document *document) {
    return document->filed == document->manuscript &&
           path_stamp(document->path.text) == document->stamp;
}

static bool names_file(const rw_recipe *recipe, const char *path) {
    bool named = false;
    for (FileKeys keys = {0}; !named && next_file_key(recipe, &keys);) {
        char *name = recipe_file_name(recipe, keys.key);
        named = name && same_file(name, path);
        free(name);
    }
    return named;
}

/* Only a mask that was painted for the very recipe file that is being replaced may be. */
static Path mask_name(const Document *document, const rw_recipe *recipe, const char *path,
                      const char *key) {
    const char *name = path_name(path), *ending = strrchr(name, '.');
    Path stem = path_format("%.*s-%.*s", (int)(ending ? ending - path : (long)strlen(path)), path,
                            (int)strcspn(key, "."), key);
    Path mask = path_format("%s.png", stem.text);
    for (int number = 2; path_exists(mask.text); number++) {
        if (is_own_file(document, path) && names_file(document->baseline, mask.text) &&
            !names_file(recipe, mask.text) && is_painted_mask(mask.text))
            break;
        mask = path_format("%s-%d.png", stem.text, number);
    }
    return mask;
}

/* What is replaced goes to the stash, so that undo can still bring it back. */
static rw_status place_mask(Document *document, const char *source, const char *target,
                            rw_error *error) {
    PaintedMask mask = {0};
    rw_status status = mask_read(source, &mask, error);
    if (status == RW_OK && path_exists(target)) {
        Path kept;
        status = mask_file_stash(target, &document->stash, &kept, error);
        if (status == RW_OK) document_redirect(document, target, kept.text);
    }
    if (status == RW_OK) status = mask_write(&mask, target, error);
    free(mask.levels);
    return status;
}

/* A recipe under a new name gets masks of its own, which painting in the old one cannot change. */
static rw_status save_masks(Document *document, rw_recipe *recipe, const char *path,
                            rw_error *error) {
    rw_status status = RW_OK;
    for (FileKeys keys = {0}; status == RW_OK && next_file_key(recipe, &keys);) {
        char *source = recipe_file_name(recipe, keys.key);
        if (source && (stash_holds(&document->stash, source) ||
                       (!is_own_file(document, path) && is_painted_mask(source)))) {
            Path target = mask_name(document, recipe, path, keys.key);
            status = place_mask(document, source, target.text, error);
            if (status == RW_OK) status = rw_recipe_set(recipe, keys.key, target.text, error);
        }
        free(source);
    }
    return status == RW_OK ? rw_recipe_load_files(recipe, document->sources, error) : status;
}

rw_status document_save(Document *document, const char *path, rw_error *error) {
    if (document->fault.status != RW_OK)
        return fail(error, RW_INVALID, "not saved: %s", document->fault.message);
    rw_recipe *recipe = recipe_copy(document->recipe);
    rw_status status = atomic_check(path, error);
    /* The library refuses an image's name, and then no mask must have been written. */
    if (status == RW_OK && !is_image_name(path)) status = save_masks(document, recipe, path, error);
    if (status == RW_OK)
        status = rw_recipe_save_revised(recipe, document->manuscript->text, path, error);
    if (status == RW_OK)
        document_note_saved(document, recipe, path);
    else
        rw_recipe_destroy(recipe);
    return status;
}
