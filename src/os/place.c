#include "os/place.h"

#include "os/error.h"

#include <errno.h>
#include <string.h>

rw_status spelling_check(const char *path, rw_error *error) {
    const char *flaw = spelling_flaw(path);
    return flaw ? fail(error, RW_INVALID, "cannot write %s: %s", path, flaw) : RW_OK;
}

rw_status name_check(const char *name, rw_error *error) {
    if (!*name) return fail(error, RW_INVALID, "an output's file name is empty");
    if (strlen(name) > MAX_NAME_BYTES)
        return fail(error, RW_INVALID, "the name %.40s... is longer than %d bytes", name,
                    MAX_NAME_BYTES);
    return spelling_check(name, error);
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

/* Resolves the folders of a path, and leaves its name as it is. */
static Path resolve_folder(const char *path) {
    Path folder = path_folder(path);
    if (strcmp(folder.text, path_with_slashes(path).text) == 0) return folder;
    return path_join(path_canonical(folder.text).text, path_name(path));
}

Path path_canonical(const char *path) {
    Path resolved;
    return path_resolve(path, &resolved) ? resolved : resolve_folder(path);
}

Path path_relative(const char *path, const char *neighbor) {
    Path to = resolve_folder(path), from = resolve_folder(neighbor);
    if (!same_root(to.text, from.text)) return to;
    size_t shared = 0;
    for (size_t i = 0; to.text[i] && to.text[i] == from.text[i]; i++)
        if (to.text[i] == '/') shared = i + 1;
    Path way = path_format("%s", to.text + shared);
    for (const char *letter = from.text + shared; *letter; letter++)
        if (*letter == '/') way = path_format("../%s", way.text);
    return way;
}

bool is_stream(const char *path) {
    FileFacts facts;
    return names_open_file(path) || is_standard_output(path) ||
           (path_facts(path, &facts) && facts.kind == FILE_DEVICE);
}

rw_status make_folders(const char *path, rw_error *error) {
    for (const char *end = path + path_root_length(path); *end; end++) {
        if (!is_separator(*end)) continue;
        Path folder = path_format("%.*s", (int)(end - path), path);
        /* Another shard may make it at the same moment. */
        if (!path_is_folder(folder.text) && !make_folder(folder.text) && errno != EEXIST)
            return fail_errno(error, RW_FAILED, "create", folder.text);
    }
    return RW_OK;
}

rw_status remove_file(const char *path, rw_error *error) {
    if (unlink_file(path) || errno == ENOENT) return RW_OK;
    return fail_errno(error, RW_FAILED, "remove", path);
}
