/* Keeping unsaved work in the stash, and taking it back from a window that was killed. */
#ifndef VIEW_MODEL_RESCUE_H
#define VIEW_MODEL_RESCUE_H

#include "view/model/document.h"

#include <time.h>

typedef struct Rescue {
    uint64_t revision; /* of the document, when the stash last caught up with it */
    double due;        /* when it will again; 0 while it is up to date */

    Stash found; /* of another window, if it is open */
    Path file;   /* that the work in it belongs to, or "" */
    time_t time; /* of its last change */
} Rescue;

/* Call this after any change, and again when `due` has come. `now` is in seconds. */
rw_status rescue_keep(Rescue *rescue, Document *document, double now, rw_error *error);

/* For the end of the window: keeps what is unsaved at once, or else deletes the stash. */
void rescue_finish(Rescue *rescue, Document *document, bool keeps);

/* Looks for abandoned work, first of all on the document's own file. */
bool rescue_find(Rescue *rescue, const Document *document);

/* Opens that work's file, if it is still there, and makes the work an unsaved change to it. */
rw_status rescue_restore(Rescue *rescue, Document *document, rw_error *error);

#endif
