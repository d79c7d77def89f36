/* Saving a recipe file. */
#include "load/load.h"

#include "formats/format.h"
#include "formats/image/read.h"
#include "load/files.h"
#include "os/atomic.h"
#include "os/error.h"
#include "text/file_keys.h"

#include <stdlib.h>
#include <string.h>

/* Renames a file that lies in or below the folder of `path`, which is absolute. */
static rw_status relate_file(rw_recipe *recipe, const char *key, const char *path,
                             rw_error *error) {
    char *name = recipe_file_name(recipe, key);
    if (!name) return RW_OK;
    rw_status status = RW_OK;
    size_t folder_length = (size_t)(path_name(path) - path) - 1;
    if (same_file(name, path)) {
        status = fail(error, RW_INVALID, "%s is the recipe's %s; choose another name", path, key);
    } else if (folder_length > 0 && strncmp(name, path, folder_length + 1) == 0) {
        name[folder_length - 1] = '.';
        status = rw_recipe_set(recipe, key, name + folder_length - 1, error);
    }
    free(name);
    return status;
}

/* Gives a file the relative name that it has in `stated`, if that leads to it from `folder`. */
static rw_status keep_spelling(rw_recipe *recipe, const rw_recipe *stated, const char *key,
                               const char *folder, rw_error *error) {
    char *own = recipe_file_name(recipe, key), *old = own ? recipe_file_name(stated, key) : NULL;
    char *here = old ? absolute_path(folder, own) : NULL;
    char *there = old ? absolute_path(folder, old) : NULL;
    rw_status status = RW_OK;
    if (here && there && !path_is_absolute(old) && strcmp(own, old) != 0 && same_file(here, there))
        status = rw_recipe_set(recipe, key, old, error);
    free(there);
    free(here);
    free(old);
    free(own);
    return status;
}

static rw_status name_files(rw_recipe *recipe, const char *original, const char *path,
                            rw_error *error) {
    rw_recipe *stated = NULL;
    rw_status status = rw_recipe_create(&stated, error);
    /* A text that cannot be read states no names. */
    if (status == RW_OK && original)
        (void)rw_recipe_parse(stated, original, strlen(original), path, NULL);
    if (status == RW_OK) status = anchor_file_names(recipe, ".", error);
    for (FileKeys keys = {0}; status == RW_OK && next_file_key(recipe, &keys);) {
        status = relate_file(recipe, keys.key, path, error);
        if (status == RW_OK)
            status = keep_spelling(recipe, stated, keys.key, path_folder(path).text, error);
    }
    rw_recipe_destroy(stated);
    return status;
}

static char *revised_text(const rw_recipe *recipe, const char *original) {
    if (!original) return recipe_text(recipe);
    size_t capacity = rw_recipe_revise(recipe, original, NULL, 0) + 1;
    char *text = malloc(capacity);
    if (!text || rw_recipe_revise(recipe, original, text, capacity) < capacity) return text;
    free(text);
    return NULL;
}

static rw_status save_copy(rw_recipe *copy, const char *original, const char *path,
                           rw_error *error) {
    char *absolute = absolute_path(".", path);
    rw_status status =
        absolute ? name_files(copy, original, absolute, error) : fail_no_memory(error);
    free(absolute);
    if (status != RW_OK) return status;
    char *text = revised_text(copy, original);
    status = text ? atomic_write(path, text, strlen(text), error) : fail_no_memory(error);
    free(text);
    return status;
}

rw_status recipe_save(const rw_recipe *recipe, const char *original, const char *path,
                      rw_error *error) {
    Format format;
    bool has_format = format_of_path(path, &format, NULL) == RW_OK;
    if (is_image_file(path) || (has_format && !format_describe(format)->is_vector)) {
        return fail(error, RW_INVALID, "%s is an image's name; save the recipe as an .ini file",
                    path);
    }
    rw_recipe *copy;
    rw_status status = rw_recipe_clone(recipe, &copy, error);
    if (status != RW_OK) return status;
    status = save_copy(copy, original, path, error);
    rw_recipe_destroy(copy);
    return status;
}
