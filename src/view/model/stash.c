#include "view/model/stash.h"

#include "os/error.h"
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PREFIX "window-"

/* A folder that is younger may be one that its window is about to lock. */
enum { NEWBORN_SECONDS = 60 };

/* "" when there is no home. */
static Path common_folder(void) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/') return path_join(state, "ridgewarp/unsaved");
    return home && *home == '/' ? path_join(home, ".local/state/ridgewarp/unsaved") : path_of("");
}

static bool make_folders(Path path) {
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        (void)mkdir(path.text, 0700);
    }
    return mkdir(path.text, 0700) == 0 || errno == EEXIST;
}

static bool take(Stash *stash, const char *folder) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0) return false;
    *stash = (Stash){.lock = lock};
    if (flock(lock, LOCK_EX | LOCK_NB) == 0 && path_resolve(folder, &stash->folder)) return true;
    *stash = (Stash){0};
    close(lock);
    return false;
}

rw_status stash_open(Stash *stash, rw_error *error) {
    if (*stash->folder.text) return RW_OK;
    Path common = common_folder(), folder = path_join(common.text, PREFIX "XXXXXX");
    if (!*common.text) return fail(error, RW_FAILED, "neither XDG_STATE_HOME nor HOME is set");
    if (make_folders(common) && mkdtemp(folder.text) && take(stash, folder.text)) return RW_OK;
    return fail_errno(error, RW_FAILED, "write in", common.text);
}

/* When a file was last written; 0 if there is none. */
static time_t written_time(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? facts.st_mtime : 0;
}

bool stash_take_abandoned(Stash *stash, const char *name,
                          bool (*prefers)(const Stash *stash, const void *user), const void *user) {
    Path common = common_folder();
    FolderListing listing = folder_list(common.text);
    time_t newest = 0;
    bool has_preferred = false;
    for (int index = 0; index < listing.count; index++) {
        const char *entry = folder_entry(&listing, index);
        Stash other;
        if (strncmp(entry, PREFIX, strlen(PREFIX)) != 0) continue;
        Path folder = path_join(common.text, entry);
        time_t written = written_time(path_join(folder.text, name).text);
        if (!written && time(NULL) - written_time(folder.text) < NEWBORN_SECONDS) continue;
        if (!take(&other, folder.text)) continue;
        bool preferred = written && prefers(&other, user);
        if (!written) {
            stash_delete(&other);
        } else if (preferred != has_preferred ? preferred : written > newest) {
            stash_close(stash);
            *stash = other;
            newest = written;
            has_preferred = preferred;
        } else {
            stash_close(&other);
        }
    }
    folder_listing_release(&listing);
    return newest != 0;
}

Path stash_path(const Stash *stash, const char *name) {
    return path_join(stash->folder.text, name);
}

bool stash_holds(const Stash *stash, const char *path) {
    return *stash->folder.text && strcmp(path_folder(path).text, stash->folder.text) == 0;
}

void stash_close(Stash *stash) {
    if (*stash->folder.text) close(stash->lock);
    *stash = (Stash){0};
}

void stash_delete(Stash *stash) {
    if (!*stash->folder.text) return;
    FolderListing listing = folder_list(stash->folder.text);
    for (int index = 0; index < listing.count; index++)
        (void)unlinkat(stash->lock, folder_entry(&listing, index), 0);
    folder_listing_release(&listing);
    (void)rmdir(stash->folder.text);
    stash_close(stash);
}
