#include "view/model/stash.h"

#include "os/error.h"
#include "os/file.h"
#include "os/user.h"

#include <errno.h>
#include <string.h>

#define PREFIX "window-"

/* A folder that is younger may be one that its window is about to lock. */
enum { NEWBORN_SECONDS = 60 };

enum { NANOSECONDS = 1000000000 };

/* "" when there is no home. */
static Path common_folder(void) {
    Path state = state_folder();
    return *state.text ? path_join(state.text, "ridgewarp/unsaved") : state;
}

static bool make_folders(Path path) {
    for (char *slash = path.text + path_root_length(path.text); (slash = strchr(slash, '/'));
         *slash++ = '/') {
        *slash = '\0';
        (void)make_private_folder(path.text);
    }
    return make_private_folder(path.text) || errno == EEXIST;
}

static bool take(Stash *stash, const char *folder) {
    FolderHold hold;
    if (!folder_hold(folder, &hold)) return false;
    *stash = (Stash){.hold = hold};
    if (path_resolve(folder, &stash->folder)) return true;
    *stash = (Stash){0};
    folder_let_go(hold);
    return false;
}

rw_status stash_open(Stash *stash, rw_error *error) {
    if (*stash->folder.text) return RW_OK;
    Path common = common_folder(), folder;
    if (!*common.text) return fail(error, RW_FAILED, "this user has no home folder");
    if (make_folders(common) && make_unique_folder(common.text, PREFIX, &folder) &&
        take(stash, folder.text))
        return RW_OK;
    return fail_errno(error, RW_FAILED, "write in", common.text);
}

/* 0 if there is no such file. */
static time_t written_time(const char *path) {
    FileFacts facts;
    return path_facts(path, &facts) ? (time_t)(facts.modified / NANOSECONDS) : 0;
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

time_t stash_written_time(const Stash *stash, const char *name) {
    return written_time(stash_path(stash, name).text);
}

bool stash_holds(const Stash *stash, const char *path) {
    return *stash->folder.text && strcmp(path_folder(path).text, stash->folder.text) == 0;
}

void stash_close(Stash *stash) {
    if (*stash->folder.text) folder_let_go(stash->hold);
    *stash = (Stash){0};
}

void stash_delete(Stash *stash) {
    if (!*stash->folder.text) return;
    FolderListing listing = folder_list(stash->folder.text);
    for (int index = 0; index < listing.count; index++)
        (void)unlink_file(stash_path(stash, folder_entry(&listing, index)).text);
    folder_listing_release(&listing);
    Path folder = stash->folder;
    stash_close(stash);
    (void)remove_folder(folder.text);
}
