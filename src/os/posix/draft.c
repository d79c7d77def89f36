/* A draft is a nameless file, which has the permissions of the one that it replaces. */
#include "os/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

bool follow_links(Path *path, bool *direct) {
    for (int count = 0; count < MAX_LINKS; count++) {
        /* These stand for open files, which a rename would not reach. */
        if (!strncmp(path->text, "/proc/", 6) || !strncmp(path->text, "/dev/fd/", 8)) {
            *direct = true;
            return true;
        }
        char link[MAX_PATH_BYTES];
        ssize_t length = readlink(path->text, link, sizeof link);
        if (length < 0) return true;
        size_t start = link[0] == '/' ? 0 : (size_t)(path_name(path->text) - path->text);
        if (start + (size_t)length >= MAX_PATH_BYTES) break;
        memcpy(path->text + start, link, (size_t)length);
        path->text[start + (size_t)length] = '\0';
    }
    errno = ELOOP;
    return false;
}

bool may_replace(const char *path) {
    return access(path, W_OK) == 0;
}

bool may_add_to(const char *folder) {
    return access(folder, W_OK | X_OK) == 0;
}

/* Random, because processes on many machines may share the folder. */
static bool choose_name(const char *folder, Path *name) {
    uint64_t random;
    if (getentropy(&random, sizeof random)) return false;
    *name = path_format("%s.ridgewarp-%016" PRIx64, folder, random);
    return true;
}

static int open_new(const char *folder, Path *name) {
    int descriptor = -1;
    /* A nameless file is linked through /proc. Network file systems have none. */
    if (!access("/proc/self/fd", X_OK))
        descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0 && choose_name(folder, name))
        descriptor = open(name->text, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    return descriptor;
}

int draft_open(const char *folder, const char *path, Path *name) {
    int descriptor = open_new(folder, name);
    struct stat replaced;
    if (descriptor >= 0 && stat(path, &replaced) == 0) fchmod(descriptor, replaced.st_mode & 0777);
    return descriptor;
}

bool draft_settle(int descriptor) {
    return fdatasync(descriptor) == 0;
}

bool draft_rename(int descriptor, const char *folder, Path *name, const char *path) {
    if (!*name->text) {
        char self[64];
        snprintf(self, sizeof self, "/proc/self/fd/%d", descriptor);
        if (!linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW)) return true;
        /* Linking cannot replace a file; renaming can. */
        if (errno != EEXIST || !choose_name(folder, name) ||
            linkat(AT_FDCWD, self, AT_FDCWD, name->text, AT_SYMLINK_FOLLOW))
            return false;
    }
    return rename(name->text, path) == 0;
}

int scratch_open(const char *folder) {
    Path name = {""};
    int descriptor = open_new(folder, &name);
    if (descriptor >= 0 && *name.text) unlink(name.text);
    return descriptor;
}

FILE *temporary_file(void) {
    return tmpfile();
}

int direct_open(const char *path) {
    return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

int standard_output_open(void) {
    return dup(STDOUT_FILENO);
}
