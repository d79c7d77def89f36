/* A folder takes only shared locks, so a holder marks one byte of it, at a place made of the name
   and the job, and then looks for marks of the same name on either side. Of two that come at once
   at least one sees the other. If both do, both step back for a random moment. */
#include "os/lock.h"

#include "os/path.h"

#include <fcntl.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { NAME_BITS = 30, JOB_BITS = 32, ATTEMPTS = 6, MICROSECONDS_PER_STEP = 100 };

static bool mark(int descriptor, off_t place, short type) {
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = place, .l_len = 1};
    return fcntl(descriptor, F_OFD_SETLK, &range) == 0;
}

static bool is_marked(int descriptor, off_t start, off_t end) {
    struct flock range = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = start, .l_len = end - start};
    return start < end && fcntl(descriptor, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

bool name_lock_take(const char *path, uint64_t job, NameLock *lock) {
    const char *name = path_name(path);
    off_t first = (off_t)(XXH3_64bits(name, strlen(name)) >> (64 - NAME_BITS) << JOB_BITS);
    off_t own = first + (off_t)(job >> (64 - JOB_BITS)), end = first + ((off_t)1 << JOB_BITS);
    int folder = open(path_folder(path).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    lock->handle = folder;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (folder < 0 || !mark(folder, own, F_RDLCK)) return true;
        if (!is_marked(folder, first, own) && !is_marked(folder, own + 1, end)) return true;
        mark(folder, own, F_UNLCK);
        uint8_t steps = 0;
        if (getentropy(&steps, sizeof steps) == 0) usleep(steps * (unsigned)MICROSECONDS_PER_STEP);
    }
    close(folder);
    return false;
}

void name_lock_release(NameLock lock) {
    if (lock.handle >= 0) close((int)lock.handle);
}
