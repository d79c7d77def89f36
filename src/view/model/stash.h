/* A window's own folder, for work that is not saved yet. It outlives a window that is killed, and
   lies in ridgewarp/unsaved under the user's state folder. */
#ifndef VIEW_MODEL_STASH_H
#define VIEW_MODEL_STASH_H

#include "os/desktop.h"
#include "os/path.h"
#include "view/model/base.h"

#include <time.h>

typedef struct Stash {
    Path folder;     /* absolute; "" until it is opened */
    FolderHold hold; /* tells other windows that the folder is in use */
} Stash;

/* Makes the folder, unless the stash has one. */
rw_status stash_open(Stash *stash, rw_error *error);

/* Takes over a folder that no window holds and that has a file of this name: the newest, among
   those for which `prefers` is true if there are any. It deletes those without that file. */
bool stash_take_abandoned(Stash *stash, const char *name,
                          bool (*prefers)(const Stash *stash, const void *user), const void *user);

Path stash_path(const Stash *stash, const char *name);
time_t stash_written_time(const Stash *stash, const char *name); /* 0 for no such file */
bool stash_holds(const Stash *stash, const char *path);

/* Both leave the stash unopened. The second deletes its folder. */
void stash_close(Stash *stash);
void stash_delete(Stash *stash);

#endif
