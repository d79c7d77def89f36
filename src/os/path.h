/* File names. Those that are made here part their folders with slashes, on every system. */
#ifndef OS_PATH_H
#define OS_PATH_H

#include "os/spelling.h"

enum { MAX_PATH_BYTES = 4096 };

/* A name that is cut to fit is still too long for the system, which refuses it. */
typedef struct Path {
    char text[MAX_PATH_BYTES + 1];
} Path;

Path path_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

Path path_of(const char *text);
Path path_join(const char *folder, const char *name);

/* A user's path, in which Windows also takes backslashes. */
Path path_with_slashes(const char *text);

/* One spelling for all names that the system does not tell apart by their case. */
Path path_folded(const char *text);

bool path_is_absolute(const char *path);

/* Whether both are on one drive or share, so that a relative path can lead between them. */
bool same_root(const char *first, const char *second);

/* What precedes the last slash ("." when there is none), and what follows it. */
Path path_folder(const char *path);
const char *path_name(const char *path);

/* Paths to free, or NULL when out of memory. An absolute `name` stays as it is. */
char *joined_path(const char *folder, const char *name);
char *folder_of(const char *path);

#endif
