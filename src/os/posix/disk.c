#include "os/disk.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(MAX_PATH_BYTES >= PATH_MAX, "realpath fills a Path");

static bool take_facts(const struct stat *status, FileFacts *facts) {
    *facts = (FileFacts){.kind = S_ISREG(status->st_mode)   ? FILE_PLAIN
                                 : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                                            : FILE_DEVICE,
                         .size = (uint64_t)status->st_size,
                         .modified = (int64_t)((uint64_t)status->st_mtim.tv_sec * 1000000000 +
                                               (uint64_t)status->st_mtim.tv_nsec),
                         .volume = status->st_dev,
                         .node = status->st_ino};
    return true;
}

bool path_facts(const char *path, FileFacts *facts) {
    struct stat status;
    return stat(path, &status) == 0 && take_facts(&status, facts);
}

bool file_facts(int descriptor, FileFacts *facts) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && take_facts(&status, facts);
}

bool path_resolve(const char *path, Path *resolved) {
    return realpath(path, resolved->text) != NULL;
}

int file_open(const char *path, FileUse use) {
    static const int flags[] = {[FILE_TO_READ] = O_RDONLY,
                                [FILE_TO_INSPECT] = O_RDONLY | O_NONBLOCK,
                                [FILE_TO_OVERWRITE] = O_WRONLY | O_CREAT,
                                [FILE_TO_APPEND] = O_WRONLY | O_CREAT | O_APPEND};
    return open(path, flags[use] | O_CLOEXEC, 0666);
}

bool file_close(int descriptor) {
    return close(descriptor) == 0;
}

int64_t file_read_at(int descriptor, void *bytes, size_t size, uint64_t offset) {
    return pread(descriptor, bytes, size, (off_t)offset);
}

bool file_write(int descriptor, const void *bytes, size_t size) {
    return write(descriptor, bytes, size) == (ssize_t)size;
}

void write_behind(FILE *stream) {
    (void)sync_file_range(fileno(stream), 0, 0, SYNC_FILE_RANGE_WRITE);
}

bool unlink_file(const char *path) {
    return unlink(path) == 0;
}

bool make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool remove_folder(const char *path) {
    return rmdir(path) == 0;
}

bool make_unique_folder(const char *parent, const char *prefix, Path *folder) {
    *folder = path_join(parent, path_format("%sXXXXXX", prefix).text);
    return mkdtemp(folder->text) != NULL;
}

static int is_listed(const struct dirent *entry) {
    return entry->d_name[0] != '.' || strcmp(entry->d_name, "..") == 0;
}

FolderListing folder_list(const char *folder) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_listed, versionsort);
    return count < 0 ? (FolderListing){0} : (FolderListing){entries, count};
}

const char *folder_entry(const FolderListing *listing, int index) {
    return ((struct dirent **)listing->entries)[index]->d_name;
}

void folder_listing_release(FolderListing *listing) {
    struct dirent **entries = listing->entries;
    for (int index = 0; index < listing->count; index++) free(entries[index]);
    free(entries);
    *listing = (FolderListing){0};
}
