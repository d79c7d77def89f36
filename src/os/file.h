/* Questions about files, and small jobs with them. */
#ifndef OS_FILE_H
#define OS_FILE_H

#include "os/disk.h"

bool path_exists(const char *path);
bool path_is_folder(const char *path);

/* The bytes in a plain file; 0 for anything else. */
uint64_t path_size(const char *path);

/* A number that changes when the file is written or replaced; 0 for anything but a plain file. */
uint64_t path_stamp(const char *path);

/* Whether both exist, and the first was last written no later than the other. */
bool is_no_newer(const char *path, const char *other);

/* As file_open, for fclose; NULL on failure. */
FILE *file_open_stream(const char *path, FileUse use);

/* Takes over `descriptor`, which may be -1, also on failure. */
FILE *file_stream(int descriptor, const char *mode);

/* Reads up to `capacity` - 1 bytes of a regular file, fills the rest with zeros, and returns their
   count: 0 for anything else. A negative offset counts from the end. */
size_t read_part(const char *path, int64_t offset, char *bytes, size_t capacity);

/* A name as it is typed, with no shell to expand a leading "~/". */
Path path_typed(const char *text);

/* A path to free, or NULL when out of memory. It resolves the folders of `name`, taken from
   `folder`, but not the file itself, whose name may tell its format. */
char *absolute_path(const char *folder, const char *name);

#endif
