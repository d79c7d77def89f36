#include "os/path.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Path path_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

Path path_of(const char *text) {
    return path_format("%s", text);
}

static char *use_slashes(char *path) {
    for (char *letter = path; letter && *letter; letter++)
        if (is_separator(*letter)) *letter = '/';
    return path;
}

Path path_with_slashes(const char *text) {
    Path path = path_of(text);
    use_slashes(path.text);
    return path;
}

Path path_folded(const char *text) {
    Path path = path_of(text);
    fold_case(path.text, sizeof path.text);
    return path;
}

bool path_is_absolute(const char *path) {
    return path_root_length(path) > 0;
}

bool same_root(const char *first, const char *second) {
    size_t length = path_root_length(first);
    return length == path_root_length(second) && strncmp(first, second, length) == 0;
}

const char *path_name(const char *path) {
    const char *name = path + path_root_length(path);
    for (const char *letter = name; *letter; letter++)
        if (is_separator(*letter)) name = letter + 1;
    return name;
}

Path path_folder(const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    if (length == 0) return path_format(".");
    Path folder = path_format("%.*s", (int)length - (length > path_root_length(path)), path);
    use_slashes(folder.text);
    return folder;
}

char *folder_of(const char *path) {
    return strdup(path_folder(path).text);
}

/* A root such as "/" or "C:" is followed by a name at once. */
static const char *joint_after(const char *folder) {
    size_t root = path_root_length(folder);
    return root && !folder[root] && strchr("/\\:", folder[root - 1]) ? "" : "/";
}

Path path_join(const char *folder, const char *name) {
    if (strcmp(folder, ".") == 0) return path_of(name);
    return path_format("%s%s%s", folder, joint_after(folder), name);
}

char *joined_path(const char *folder, const char *name) {
    if (path_is_absolute(name)) return use_slashes(strdup(name));
    char *path;
    return asprintf(&path, "%s%s%s", folder, joint_after(folder), name) < 0 ? NULL
                                                                            : use_slashes(path);
}
