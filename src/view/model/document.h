/* The recipe being edited, with its history and its file. */
#ifndef VIEW_MODEL_DOCUMENT_H
#define VIEW_MODEL_DOCUMENT_H

#include "os/path.h"
#include "ridgewarp_files.h"
#include "text/recipe_text.h"
#include "view/model/stash.h"

enum { HISTORY_LENGTH = 200 };

/* The text that a recipe was read from. Saving revises it, so its comments and order stay. */
typedef struct Manuscript {
    struct Manuscript *earlier;
    char text[];
} Manuscript;

typedef struct Version {
    rw_recipe *recipe;
    const Manuscript *manuscript;
} Version;

typedef struct History {
    Version versions[HISTORY_LENGTH]; /* the oldest first */
    size_t count;
} History;

/* What to load. Each may be left out as NULL. */
typedef struct RecipeRequest {
    const char *preset;
    const char *file;
    const rw_setting *flags; /* recipe keys, which outrank both */
    size_t flag_count;
    const char *heightmap; /* to be the land, as a `file` with no recipe in it is */
} RecipeRequest;

typedef struct Document {
    rw_recipe *recipe;   /* as edited, which may be a combination that cannot render */
    rw_recipe *shown;    /* the last one that could */
    rw_error fault;      /* why the two differ; RW_OK when they do not */
    rw_recipe *baseline; /* what a reset goes back to */
    uint64_t content;    /* changes with `shown`, except when only its image moves */
    uint64_t revision;   /* changes with `recipe` */
    const char *preset;  /* that the baseline came from, or NULL */

    History past, future;
    Phrase gesture; /* edits with one name make one step of undo, until the gesture ends */

    Path path;           /* "" for none */
    RecipeRequest given; /* what else a reload applies; its `file` is unused */
    uint64_t stamp;      /* of the file, when it was last read or written */
    char *saved;         /* the text that need not be saved */
    bool unsaved;
    const Manuscript *manuscript; /* of `recipe` */
    const Manuscript *filed;      /* that the file at `path` is a revision of, or NULL */
    Manuscript *manuscripts;      /* all that undo may bring back, the newest first */
    Stash stash;                  /* has the masks that are not saved */
    rw_sources *sources;          /* of every recipe that undo may bring back */
} Document;

/* The strings in `request` must outlive the document. On failure there is nothing to destroy. */
rw_status document_create(Document *document, const RecipeRequest *request, rw_error *error);
void document_destroy(Document *document);

/* Each of these is one step of undo, and changes nothing when it fails. */
rw_status document_open(Document *document, const char *path, rw_error *error);
rw_status document_reload(Document *document, rw_error *error);
rw_status document_use_preset(Document *document, const char *name, rw_error *error);
rw_status document_set(Document *document, const char *key, const char *value, rw_error *error);
rw_status document_unset(Document *document, const char *key, rw_error *error);
void document_reset(Document *document);

/* A plain land to build on, with no file. */
rw_status document_start_anew(Document *document, rw_error *error);

/* Takes a changed copy of `recipe`, whose making ended with `status`. It attaches new files, and
   refuses a change that keeps the recipe from rendering. `gesture` is "" for a step of its own. */
rw_status document_commit(Document *document, rw_recipe *recipe, const char *gesture,
                          rw_status status, rw_error *error);

/* Takes a recipe, and the text that it was read from, as an unsaved change. */
void document_adopt(Document *document, rw_recipe *recipe, const char *text);

/* These are parts of a gesture. */
rw_status document_drag(Document *document, const char *key, const double *numbers, size_t count,
                        rw_error *error);
rw_status document_move(Document *document, GroundRectangle ground, double precision,
                        rw_error *error);
void document_end_gesture(Document *document);

void document_undo(Document *document);
void document_redo(Document *document);

/* Reads a file that the recipe names again, and is no edit. */
rw_status document_reattach(Document *document, const char *path, rw_error *error);

/* Takes the recipe as it has been written to `path`, which is no edit. */
void document_note_saved(Document *document, rw_recipe *recipe, const char *path);

/* Has every version that names the file `from` name `to` instead. */
void document_redirect(Document *document, const char *from, const char *to);

/* The files that the document reads: its own first, if it has one, and none twice. */
typedef struct SourcePaths {
    Path *paths; /* release with free */
    size_t count;
} SourcePaths;

SourcePaths document_source_paths(const Document *document);

/* Refuses a path that leads to one of those files. */
rw_status document_check_output(const Document *document, const char *path, rw_error *error);

#endif
