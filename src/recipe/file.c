#include "recipe/file.h"

#include "base/error.h"
#include "base/text.h"
#include "model/raster/copies.h"

#include <stdlib.h>
#include <string.h>

rw_status recipe_file_create(const rw_parameter *row, const char *name, RecipeFile **file,
                             rw_error *error) {
    size_t length = strlen(name);
    if (length == 0) {
        return fail(error, RW_INVALID, "%s is empty; use %s or a file's name", row->key,
                    row->choices[0]);
    }
    if (length > MAX_FILE_NAME) {
        return fail(error, RW_INVALID, "%s names a file with %zu bytes; use at most %d", row->key,
                    length, MAX_FILE_NAME);
    }
    for (size_t index = 0; index < length; index++) {
        if ((unsigned char)name[index] >= ' ') continue;
        return fail(error, RW_INVALID, "%s is %s; use a file name with no control characters",
                    row->key, excerpt(name).text);
    }
    size_t capacity = length + sizeof "./";
    *file = calloc(1, sizeof **file + capacity);
    if (!*file) return fail_no_memory(error);
    atomic_init(&(*file)->users, 1);
    Writer writer = writer_into((*file)->name, capacity);
    /* Written as the key's value, it would be read as that choice. */
    if (is_among(name, row->choices)) write_text(&writer, "./");
    write_text(&writer, name);
    return RW_OK;
}

void recipe_file_retain(RecipeFile *file) {
    if (file) atomic_fetch_add(&file->users, 1);
}

void recipe_file_release(RecipeFile *file) {
    if (!file || atomic_fetch_sub(&file->users, 1) > 1) return;
    image_copies_destroy(file->image.copies);
    if (file->content) file->release(file->content);
    free(file);
}
