/* Where an output goes: its name, its folders, and whether it is a file at all. */
#ifndef OS_PLACE_H
#define OS_PLACE_H

#include "os/file.h"
#include "ridgewarp.h"

/* The longest name that a user may give. Whatever is made from one then fits in a Path. */
enum { MAX_NAME_BYTES = 2000 };

/* Refuses a path that no file can have on this system. */
rw_status spelling_check(const char *path, rw_error *error);

/* Refuses an empty or overlong name too. */
rw_status name_check(const char *name, rw_error *error);

/* The name's last dot, or the path's end when it has none. */
const char *path_extension(const char *path);

/* One spelling for every way to a file, which need not exist. */
Path path_canonical(const char *path);

/* The way to `path` from the folder that holds `neighbor`; absolute if it is on another drive. */
Path path_relative(const char *path, const char *neighbor);

/* Whether this is standard output, a device or a pipe, which cannot be read back. */
bool is_stream(const char *path);

/* Makes the folders that lead to `path`. */
rw_status make_folders(const char *path, rw_error *error);

/* A file that is not there counts as removed. */
rw_status remove_file(const char *path, rw_error *error);

#endif
