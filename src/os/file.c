#include "os/file.h"

#include "os/user.h"

#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

bool path_exists(const char *path) {
    FileFacts facts;
    return path_facts(path, &facts);
}

bool path_is_folder(const char *path) {
    FileFacts facts;
    return path_facts(path, &facts) && facts.kind == FILE_FOLDER;
}

uint64_t path_size(const char *path) {
    FileFacts facts;
    return path_facts(path, &facts) && facts.kind == FILE_PLAIN ? facts.size : 0;
}

uint64_t path_stamp(const char *path) {
    FileFacts facts;
    if (!path_facts(path, &facts) || facts.kind != FILE_PLAIN) return 0;
    uint64_t marks[] = {facts.node, facts.size, (uint64_t)facts.modified};
    return XXH3_64bits(marks, sizeof marks) | 1;
}

bool is_no_newer(const char *path, const char *other) {
    FileFacts first, second;
    return path_facts(path, &first) && path_facts(other, &second) &&
           first.modified <= second.modified;
}

FILE *file_stream(int descriptor, const char *mode) {
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && !stream) (void)file_close(descriptor);
    return stream;
}

FILE *file_open_stream(const char *path, FileUse use) {
    const char *mode = use == FILE_TO_APPEND ? "ab" : use == FILE_TO_OVERWRITE ? "wb" : "rb";
    return file_stream(file_open(path, use), mode);
}

size_t read_part(const char *path, int64_t offset, char *bytes, size_t capacity) {
    int file = file_open(path, FILE_TO_INSPECT);
    FileFacts facts;
    int64_t size = 0;
    if (file >= 0 && file_facts(file, &facts) && facts.kind == FILE_PLAIN) {
        if (offset < 0) offset += (int64_t)facts.size;
        if (offset >= 0) size = file_read_at(file, bytes, capacity - 1, (uint64_t)offset);
    }
    if (file >= 0) (void)file_close(file);
    if (size < 0) size = 0;
    memset(bytes + size, 0, capacity - (size_t)size);
    return (size_t)size;
}

Path path_typed(const char *text) {
    Path home = home_folder(), path = path_with_slashes(text);
    return *home.text && strncmp(path.text, "~/", 2) == 0 ? path_join(home.text, path.text + 2)
                                                          : path;
}

char *absolute_path(const char *folder, const char *name) {
    char *path = joined_path(folder, name);
    Path parent;
    if (!path || !path_resolve(path_folder(path).text, &parent)) return path;
    char *absolute = joined_path(parent.text, path_name(path));
    free(path);
    return absolute;
}
