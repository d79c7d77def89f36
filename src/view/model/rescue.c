#include "view/model/rescue.h"

#include "os/atomic.h"
#include "os/error.h"
#include "os/file.h"
#include "os/memory_stream.h"
#include "text/file_keys.h"
#include "view/model/mask.h"

#include <stdlib.h>
#include <string.h>

#define RECIPE_NAME "recipe.ini"
#define FILE_NOTE_NAME "file.txt"

/* After a change, so that a drag does not wait for the disk in every frame. */
#define KEEP_SECONDS 1.0

static rw_status write_work(Document *document, rw_error *error) {
    rw_status status = stash_open(&document->stash, error);
    if (status != RW_OK) return status;
    Path file = {""};
    if (*document->path.text && !path_resolve(document->path.text, &file)) file = path_of("");
    status = atomic_write(stash_path(&document->stash, FILE_NOTE_NAME).text, file.text,
                          strlen(file.text), error);
    if (status != RW_OK) return status;
    size_t length = rw_recipe_revise(document->recipe, document->manuscript->text, NULL, 0);
    char *text = allocate(length + 1);
    (void)rw_recipe_revise(document->recipe, document->manuscript->text, text, length + 1);
    status =
        atomic_write(stash_path(&document->stash, RECIPE_NAME).text, text, strlen(text), error);
    free(text);
    return status;
}

static void list_masks(const rw_recipe *recipe, FILE *names) {
    for (size_t index = 0; index < rw_recipe_step_count(recipe); index++) {
        char *name =
            recipe_file_name(recipe, phrase("%s.file", rw_recipe_step_at(recipe, index).name).text);
        if (name) (void)fputs(path_name(name), names);
        free(name);
    }
}

/* Deletes the masks from the middle of strokes, and those that undo no longer reaches. */
static void prune_masks(const Document *document) {
    MemoryStream memory;
    FILE *stream = present(memory_stream_open(&memory));
    list_masks(document->recipe, stream);
    list_masks(document->shown, stream);
    for (size_t index = 0; index < document->past.count; index++)
        list_masks(document->past.versions[index].recipe, stream);
    for (size_t index = 0; index < document->future.count; index++)
        list_masks(document->future.versions[index].recipe, stream);
    char *names = present(memory_stream_close(&memory));
    FolderListing listing = folder_list(document->stash.folder.text);
    for (int index = 0; index < listing.count; index++) {
        const char *name = folder_entry(&listing, index);
        if (strstr(name, ".png") && !strstr(names, name))
            (void)unlink_file(stash_path(&document->stash, name).text);
    }
    folder_listing_release(&listing);
    free(names);
}

rw_status rescue_keep(Rescue *rescue, Document *document, double now, rw_error *error) {
    if (rescue->revision == document->revision) return RW_OK;
    if (rescue->due == 0) rescue->due = now + KEEP_SECONDS;
    if (document->unsaved && now < rescue->due) return RW_OK;
    rescue->revision = document->revision;
    rescue->due = 0;
    if (document->unsaved) {
        rw_status status = write_work(document, error);
        if (status == RW_OK) prune_masks(document);
        return status;
    }
    if (*document->stash.folder.text)
        (void)unlink_file(stash_path(&document->stash, RECIPE_NAME).text);
    return RW_OK;
}

void rescue_finish(Rescue *rescue, Document *document, bool keeps) {
    stash_close(&rescue->found);
    if (keeps && document->unsaved)
        (void)write_work(document, NULL);
    else
        stash_delete(&document->stash);
}

static Path noted_file(const Stash *stash) {
    char *text = file_text(stash_path(stash, FILE_NOTE_NAME).text);
    Path file = path_of(text);
    free(text);
    return file;
}

static bool is_of_file(const Stash *stash, const void *path) {
    Path file = noted_file(stash);
    return *file.text && *(const char *)path && same_file(file.text, path);
}

bool rescue_find(Rescue *rescue, const Document *document) {
    stash_close(&rescue->found);
    if (!stash_take_abandoned(&rescue->found, RECIPE_NAME, is_of_file, document->path.text))
        return false;
    rescue->time = stash_written_time(&rescue->found, RECIPE_NAME);
    rescue->file = noted_file(&rescue->found);
    return true;
}

/* The masks move to the document's own stash. */
static rw_status read_work(const Stash *found, Document *document, const char *text,
                           rw_recipe *recipe, rw_error *error) {
    rw_status status =
        rw_recipe_parse(recipe, text, strlen(text), stash_path(found, RECIPE_NAME).text, error);
    for (FileKeys keys = {0}; status == RW_OK && next_file_key(recipe, &keys);) {
        char *name = recipe_file_name(recipe, keys.key);
        Path moved;
        if (name && stash_holds(found, name)) {
            status = mask_file_stash(name, &document->stash, &moved, error);
            if (status == RW_OK) status = rw_recipe_set(recipe, keys.key, moved.text, error);
        }
        free(name);
    }
    return status == RW_OK ? rw_recipe_load_files(recipe, document->sources, error) : status;
}

rw_status rescue_restore(Rescue *rescue, Document *document, rw_error *error) {
    char *text = file_text(stash_path(&rescue->found, RECIPE_NAME).text);
    rw_recipe *recipe = NULL;
    rw_status status = rw_recipe_create(&recipe, error);
    if (status == RW_OK) status = read_work(&rescue->found, document, text, recipe, error);
    if (status == RW_OK &&
        (!*rescue->file.text || document_open(document, rescue->file.text, NULL) != RW_OK))
        status = document_start_anew(document, error);
    if (status == RW_OK) {
        document_adopt(document, recipe, text);
        status = write_work(document, error);
    } else {
        rw_recipe_destroy(recipe);
    }
    free(text);
    if (status == RW_OK) stash_delete(&rescue->found);
    return status;
}
