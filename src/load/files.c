#include "load/files.h"

#include "formats/geo/gdal.h"
#include "load/attach.h"
#include "os/error.h"
#include "os/file.h"
#include "text/file_keys.h"
#include "text/recipe_text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_missing(const char *path) {
    return !path_exists(path) && (errno == ENOENT || errno == ENOTDIR);
}

/* A name written on Windows parts its folders with backslashes. */
static char *anchored_path(const char *folder, char *name) {
    char *path = absolute_path(folder, name);
    if (!path || !is_missing(path) || !strchr(name, '\\')) return path;
    free(path);
    for (char *slash = name; (slash = strchr(slash, '\\'));) *slash = '/';
    return absolute_path(folder, name);
}

rw_status anchor_file_names(rw_recipe *recipe, const char *folder, rw_error *error) {
    for (FileKeys keys = {0}; next_file_key(recipe, &keys);) {
        if (!rw_recipe_awaits(recipe, keys.key)) continue;
        char *name = recipe_value_text(recipe, keys.key);
        char *path = name ? anchored_path(folder, name) : NULL;
        rw_status status =
            path ? rw_recipe_set(recipe, keys.key, path, error) : fail_no_memory(error);
        free(path);
        free(name);
        if (status != RW_OK) return status;
    }
    return RW_OK;
}

/* A FIFO or a device might never answer, nor might a file of /proc, which passes for empty. */
static bool attach_if_same(rw_recipe *recipe, const char *key, const char *path, uint64_t identity,
                           Georeference **georeference) {
    return identity && path_size(path) > 0 &&
           attach_path(recipe, key, path, georeference, NULL) == RW_OK &&
           rw_recipe_attachment_identity(recipe, key) == identity;
}

/* After a project has moved, the end of a stored path still leads to the file: from the recipe's
   folder, from the one above it, or from the working folder. */
static bool attach_moved_file(rw_recipe *recipe, const char *key, const char *path,
                              FileOrigin origin, Georeference **georeference) {
    char *beside = folder_of(origin.recipe_path);
    char *above = beside ? joined_path(beside, "..") : NULL;
    const char *folders[] = {beside, above, "."};
    bool found = false;
    for (const char *tail = path; above && !found && (tail = strchr(tail, '/'));) {
        tail += strspn(tail, "/");
        for (size_t index = 0; index < 3 && !found; index++) {
            char *candidate = absolute_path(folders[index], tail);
            found = candidate && strcmp(candidate, path) != 0 &&
                    attach_if_same(recipe, key, candidate, origin.identity, georeference);
            free(candidate);
        }
    }
    free(above);
    free(beside);
    return found;
}

/* A word with no ending was more likely meant as a built-in name than as a file. */
static rw_status fail_missing(const rw_recipe *recipe, const char *key, const char *path,
                              FileOrigin origin, rw_error *error) {
    const char *const *choices = rw_recipe_parameter(recipe, key)->choices;
    const char *place = origin.recipe_path ? origin.recipe_path : "";
    const char *colon = origin.recipe_path ? ": " : "";
    const char *word = path_name(path);
    if (strchr(word, '.') || !choices[1]) {
        return fail(error, RW_INVALID, "%s%s%s is %s, but there is no such file%s%s", place, colon,
                    key, path, origin.binding ? "; name it with --" : "",
                    origin.binding ? key : "");
    }
    char list[256] = "";
    for (size_t index = 0, length = 0; choices[index] && length < sizeof list; index++) {
        length += (size_t)snprintf(list + length, sizeof list - length, "%s, ", choices[index]);
    }
    const char *nearest = rw_nearest_name(word, choices);
    return fail(error, RW_INVALID, "%s%s%s is %s; %s%s%s %sor a file that exists", place, colon,
                key, word, nearest ? "did you mean " : "", nearest ? nearest : "",
                nearest ? "? Use" : "use", list);
}

/* An image may come from anyone, so the refusal is the same whatever the file holds. */
static rw_status attach_for_image(rw_recipe *recipe, const char *key, const char *path,
                                  FileOrigin origin, Georeference **georeference, rw_error *error) {
    if (attach_if_same(recipe, key, path, origin.identity, georeference) ||
        (origin.identity && attach_moved_file(recipe, key, path, origin, georeference)))
        return RW_OK;
    if (is_missing(path)) return fail_missing(recipe, key, path, origin, error);
    if (!origin.identity)
        return fail(error, RW_INVALID,
                    "%s names %s without the hash of its content; if you want that file used, "
                    "name it with --%s",
                    origin.recipe_path, path, key);
    const char *package = gdal_missing_package();
    return fail(error, RW_INVALID,
                "%s was made from another version of %s%s%s; to use that file as it is now, name "
                "it with --%s",
                origin.recipe_path, path, package ? ", or reading it takes " : "",
                package ? package : "", key);
}

static rw_status attach_or_find(rw_recipe *recipe, const char *key, const char *path,
                                FileOrigin origin, Georeference **georeference, rw_error *error) {
    if (origin.binding) return attach_for_image(recipe, key, path, origin, georeference, error);
    if (!is_missing(path)) return attach_path(recipe, key, path, georeference, error);
    if (origin.identity && attach_moved_file(recipe, key, path, origin, georeference)) return RW_OK;
    return fail_missing(recipe, key, path, origin, error);
}

rw_status attach_named_file(rw_recipe *recipe, const char *key, FileOrigin origin,
                            Georeference **georeference, rw_error *error) {
    bool used = rw_recipe_uses(recipe, key);
    if (!rw_recipe_awaits(recipe, key) || (!used && !origin.binding)) return RW_OK;
    char *path = recipe_value_text(recipe, key);
    if (!path) return fail_no_memory(error);
    rw_status status =
        attach_or_find(recipe, key, path, origin, used ? georeference : NULL, used ? error : NULL);
    free(path);
    if (used || status == RW_OK) return status;
    /* Left in the recipe, the name would be read unchecked once another key put it to use. */
    return rw_recipe_set(recipe, key, rw_recipe_parameter(recipe, key)->default_value, error);
}

rw_status recipe_attach_files(rw_recipe *recipe, Georeference **georeference, rw_error *error) {
    rw_status status = anchor_file_names(recipe, ".", error);
    for (FileKeys keys = {0}; status == RW_OK && next_file_key(recipe, &keys);) {
        status = attach_named_file(recipe, keys.key, (FileOrigin){0}, georeference, error);
    }
    return status;
}
