/* The calls that reach files and folders. Paths are UTF-8 on Windows. A failure sets errno. */
#ifndef OS_DISK_H
#define OS_DISK_H

#include "os/path.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum FileKind { FILE_PLAIN, FILE_FOLDER, FILE_DEVICE /* or a pipe */ } FileKind;

typedef struct FileFacts {
    FileKind kind;
    uint64_t size;
    int64_t modified;      /* in nanoseconds since 1970 */
    uint64_t volume, node; /* together they tell one file from all others */
} FileFacts;

/* Links are followed. */
bool path_facts(const char *path, FileFacts *facts);
bool file_facts(int descriptor, FileFacts *facts);

/* The absolute name of a file that exists, with every link followed. */
bool path_resolve(const char *path, Path *resolved);

typedef enum FileUse {
    FILE_TO_READ,
    FILE_TO_INSPECT,   /* to read, without waiting for a pipe's writer */
    FILE_TO_OVERWRITE, /* it is made if need be, but not emptied */
    FILE_TO_APPEND
} FileUse;

/* A descriptor, or -1. Others stay free to read, write and remove the file. */
int file_open(const char *path, FileUse use);
bool file_close(int descriptor);

/* The count of the bytes read, or -1. The descriptor's position stays. */
int64_t file_read_at(int descriptor, void *bytes, size_t size, uint64_t offset);

/* All of the bytes, in one call to the system. */
bool file_write(int descriptor, const void *bytes, size_t size);

/* Starts the bytes so far on their way to the disk. Settling, which no signal can cut short, then
   has few left to wait for. */
void write_behind(FILE *stream);

bool unlink_file(const char *path);
bool make_folder(const char *path);
bool remove_folder(const char *path);

/* Makes a new folder for this user in `parent`, with a name that starts with `prefix`. */
bool make_unique_folder(const char *parent, const char *prefix, Path *folder);

typedef struct FolderListing {
    void *entries; /* as the system gives them */
    int count;
} FolderListing;

/* A folder's names, with numbers in their order: ".." and those that are not hidden. A folder that
   cannot be read has none. Releasing leaves the listing empty. */
FolderListing folder_list(const char *folder);
const char *folder_entry(const FolderListing *listing, int index);
void folder_listing_release(FolderListing *listing);

#endif
