#include "view/model/document.h"

#include "base/text.h"
#include "os/atomic.h"
#include "os/error.h"
#include "os/file.h"
#include "text/file_keys.h"
#include "view/model/framing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char new_world[] = "version = 2\n"
                                "extent = 8192\n"
                                "drainage = frame\n"
                                "\n"
                                "# The base land lies wherever no step lays another.\n"
                                "noise = simplex\n"
                                "fractal = billow\n"
                                "scale = 2400\n"
                                "octaves = 3\n"
                                "gain = 0.35\n"
                                "warp = 0.2\n"
                                "base = 90\n"
                                "height = 120\n"
                                "erosion = 0.4\n"
                                "erosion-scale = 256\n"
                                "erosion-levels = 5\n"
                                "erosion-stream = 0.2\n"
                                "lakes = 0\n"
                                "ramp = pasture\n"
                                "display-range = 0,260\n"
                                "snow-line = 1000\n";

/* No two documents share a number, so what was made from one is never taken for the other's. */
static uint64_t next_number(void) {
    static uint64_t count;
    return ++count;
}

/* Naming a file again drops its content, so that it is read anew. With a stash, only its files. */
static void forget_contents(rw_recipe *recipe, const Stash *stash) {
    for (FileKeys keys = {0}; next_file_key(recipe, &keys);) {
        char *name = recipe_file_name(recipe, keys.key);
        if (name && (!stash || stash_holds(stash, name)))
            (void)rw_recipe_set(recipe, keys.key, name, NULL);
        free(name);
    }
}

/* Every stroke makes a mask, so the history leaves them on the disk. */
static void remember(Document *document, History *history) {
    if (history->count == HISTORY_LENGTH) {
        rw_recipe_destroy(history->versions[0].recipe);
        history->count--;
        memmove(history->versions, history->versions + 1, history->count * sizeof(Version));
    }
    rw_recipe *recipe = recipe_copy(document->recipe);
    forget_contents(recipe, &document->stash);
    history->versions[history->count++] = (Version){recipe, document->manuscript};
}

static void history_clear(History *history) {
    while (history->count) rw_recipe_destroy(history->versions[--history->count].recipe);
}

static void use_manuscript(Document *document, const char *text) {
    Manuscript *manuscript = allocate(sizeof *manuscript + strlen(text) + 1);
    memcpy(manuscript->text, text, strlen(text) + 1);
    manuscript->earlier = document->manuscripts;
    document->manuscript = document->manuscripts = manuscript;
}

/* An image or a pipe has no text to keep. */
static void read_manuscript(Document *document, const char *path) {
    char *text = path_stamp(path) && !rw_is_image_file(path) ? file_text(path) : NULL;
    use_manuscript(document, text ? text : "");
    free(text);
}

static const char *preset_text(const char *name) {
    for (size_t index = 0; name && rw_preset_at(index); index++)
        if (same_name(rw_preset_at(index)->name, name)) return rw_preset_at(index)->text;
    return "";
}

static void replace(rw_recipe **slot, rw_recipe *recipe) {
    rw_recipe_destroy(*slot);
    *slot = recipe;
}

static bool prints_as(const rw_recipe *recipe, const char *text) {
    char *own = present(recipe_text(recipe));
    bool same = text && strcmp(own, text) == 0;
    free(own);
    return same;
}

static bool same_recipe(const rw_recipe *first, const rw_recipe *second) {
    char *text = present(recipe_text(first));
    bool same = prints_as(second, text) && rw_recipe_identity(first) == rw_recipe_identity(second);
    free(text);
    return same;
}

/* Works out what follows from a new `recipe`. */
static void settle(Document *document, bool only_moved) {
    document->revision = next_number();
    document->unsaved = !prints_as(document->recipe, document->saved);
    document->fault.status = rw_recipe_check(document->recipe, &document->fault);
    if (document->fault.status != RW_OK) return;
    if (!only_moved && (!document->shown || rw_recipe_identity(document->shown) !=
                                                rw_recipe_identity(document->recipe)))
        document->content = next_number();
    replace(&document->shown, recipe_copy(document->recipe));
}

/* Takes the recipe. `gesture` is "" for a step of its own. */
static void apply(Document *document, rw_recipe *recipe, const char *gesture, bool only_moved) {
    if (document->recipe && same_recipe(recipe, document->recipe)) {
        rw_recipe_destroy(recipe);
        return;
    }
    if (document->recipe && (!*gesture || strcmp(gesture, document->gesture.text) != 0))
        remember(document, &document->past);
    history_clear(&document->future);
    document->gesture = phrase("%s", gesture);
    replace(&document->recipe, recipe);
    settle(document, only_moved);
}

/* Applies the recipe if `status` is RW_OK, and destroys it otherwise. */
static rw_status conclude(Document *document, rw_recipe *recipe, const char *gesture,
                          bool only_moved, rw_status status) {
    if (status == RW_OK)
        apply(document, recipe, gesture, only_moved);
    else
        rw_recipe_destroy(recipe);
    return status;
}

static void mark_saved(Document *document) {
    free(document->saved);
    document->saved = present(recipe_text(document->recipe));
    document->unsaved = false;
}

/* Makes a recipe the baseline. */
static rw_status load(Document *document, const RecipeRequest *request, rw_error *error) {
    rw_setting *settings = allocate((request->flag_count + 3) * sizeof *settings);
    size_t count = 0;
    settings[count++] = (rw_setting){"square-cells", "true"};
    if (request->preset) settings[count++] = (rw_setting){"preset", request->preset};
    if (request->heightmap) settings[count++] = (rw_setting){"input", request->heightmap};
    for (size_t index = 0; index < request->flag_count; index++)
        settings[count++] = request->flags[index];
    rw_recipe *recipe;
    rw_status status =
        rw_recipe_load(request->file, settings, count, document->sources, &recipe, error);
    free(settings);
    if (status != RW_OK) return status;

    bool showcase = rw_sources_describe(document->sources)->showcase;
    document->preset = request->file ? NULL : showcase ? RW_SHOWCASE_PRESET : request->preset;
    replace(&document->baseline, recipe_copy(recipe));
    apply(document, recipe, "", false);
    if (request->file)
        read_manuscript(document, request->file);
    else
        use_manuscript(document, preset_text(document->preset));
    return RW_OK;
}

/* Makes a recipe the baseline, and its file, if any, the document's. */
static rw_status load_as_saved(Document *document, RecipeRequest request, rw_error *error) {
    if (request.file && rw_is_plain_heightmap(request.file)) {
        request.heightmap = request.file;
        request.file = NULL;
    }
    Path path = path_with_slashes(request.file ? request.file : "");
    uint64_t stamp = path_stamp(path.text);
    rw_status status = load(document, &request, error);
    if (status != RW_OK) return status;
    mark_saved(document);
    request.file = request.heightmap = NULL;
    document->given = request;
    document->path = stamp ? path : path_of("");
    document->stamp = stamp;
    document->filed = stamp && !rw_is_image_file(path.text) ? document->manuscript : NULL;
    return RW_OK;
}

rw_status document_create(Document *document, const RecipeRequest *request, rw_error *error) {
    *document = (Document){0};
    rw_status status = rw_sources_create(&document->sources, error);
    if (status == RW_OK) status = load_as_saved(document, *request, error);
    if (status != RW_OK) document_destroy(document);
    return status;
}

void document_destroy(Document *document) {
    history_clear(&document->past);
    history_clear(&document->future);
    rw_recipe_destroy(document->recipe);
    rw_recipe_destroy(document->shown);
    rw_recipe_destroy(document->baseline);
    free(document->saved);
    for (Manuscript *next; document->manuscripts; document->manuscripts = next) {
        next = document->manuscripts->earlier;
        free(document->manuscripts);
    }
    stash_close(&document->stash);
    rw_sources_destroy(document->sources);
    *document = (Document){0};
}

rw_status document_open(Document *document, const char *path, rw_error *error) {
    return load_as_saved(document, (RecipeRequest){.file = path}, error);
}

rw_status document_reload(Document *document, rw_error *error) {
    RecipeRequest request = document->given;
    request.file = document->path.text;
    document->stamp = path_stamp(request.file);
    document->filed = NULL;
    return load_as_saved(document, request, error);
}

rw_status document_use_preset(Document *document, const char *name, rw_error *error) {
    rw_status status = load(document, &(RecipeRequest){.preset = name}, error);
    if (status == RW_OK && !*document->path.text) mark_saved(document);
    return status;
}

void document_adopt(Document *document, rw_recipe *recipe, const char *text) {
    apply(document, recipe, "", false);
    use_manuscript(document, text);
    document->preset = NULL;
}

rw_status document_start_anew(Document *document, rw_error *error) {
    rw_recipe *recipe = NULL;
    rw_status status = rw_recipe_create(&recipe, error);
    if (status == RW_OK)
        status = rw_recipe_parse(recipe, new_world, strlen(new_world), "new world", error);
    if (status != RW_OK) return conclude(document, recipe, "", false, status);
    document_adopt(document, recipe_copy(recipe), new_world);
    document_note_saved(document, recipe, "");
    return RW_OK;
}

/* A fault that was there before is no reason to refuse a change. */
rw_status document_commit(Document *document, rw_recipe *recipe, const char *gesture,
                          rw_status status, rw_error *error) {
    if (status == RW_OK) status = rw_recipe_load_files(recipe, document->sources, error);
    rw_error fault;
    if (status == RW_OK && rw_recipe_check(recipe, &fault) != RW_OK &&
        (document->fault.status == RW_OK || strcmp(fault.message, document->fault.message) != 0))
        status = fail(error, fault.status, "%s", fault.message);
    return conclude(document, recipe, gesture, false, status);
}

/* Finishes a change to one key, whose making ended with `status`. */
static rw_status conclude_key(Document *document, rw_recipe *recipe, const char *key,
                              rw_status status, rw_error *error) {
    const rw_parameter *row = rw_recipe_parameter(recipe, key);
    if (status == RW_OK && row && strcmp(row->stage, "Reading") == 0) forget_contents(recipe, NULL);
    if (status == RW_OK) status = rw_recipe_load_files(recipe, document->sources, error);
    return conclude(document, recipe, "", false, status);
}

rw_status document_set(Document *document, const char *key, const char *value, rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    return conclude_key(document, recipe, key, rw_recipe_set(recipe, key, value, error), error);
}

rw_status document_unset(Document *document, const char *key, rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    return conclude_key(document, recipe, key, rw_recipe_unset(recipe, key, error), error);
}

rw_status document_drag(Document *document, const char *key, const double *numbers, size_t count,
                        rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    rw_status status = rw_recipe_set_numbers(recipe, key, numbers, count, error);
    return conclude(document, recipe, key, false, status);
}

rw_status document_move(Document *document, GroundRectangle ground, double precision,
                        rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    rw_status status = move_image(recipe, ground, precision, error);
    return conclude(document, recipe, "move", document->fault.status == RW_OK, status);
}

void document_end_gesture(Document *document) {
    document->gesture = phrase("%s", "");
}

/* Reads files again: the one at `path`, or with none, each that the present recipe does not share.
   A recipe from the past may hold what a file used to contain, which saving could not keep. */
static rw_status refresh_files(Document *document, rw_recipe **recipe, const char *path,
                               rw_error *error) {
    rw_recipe *fresh = recipe_copy(*recipe);
    for (FileKeys keys = {0}; next_file_key(fresh, &keys);) {
        const char *key = keys.key;
        uint64_t content = rw_recipe_attachment_identity(fresh, key);
        char *name = content ? present(recipe_file_name(fresh, key)) : NULL;
        if (name && (path ? strcmp(name, path) == 0
                          : content != rw_recipe_attachment_identity(document->recipe, key)))
            (void)rw_recipe_set(fresh, key, name, NULL);
        free(name);
    }
    rw_status status = rw_recipe_load_files(fresh, document->sources, error);
    if (status == RW_OK)
        replace(recipe, fresh);
    else
        rw_recipe_destroy(fresh);
    return status;
}

rw_status document_reattach(Document *document, const char *path, rw_error *error) {
    rw_status status = refresh_files(document, &document->recipe, path, error);
    if (status != RW_OK) return status;
    if (!document->unsaved) mark_saved(document);
    settle(document, false);
    return RW_OK;
}

void document_reset(Document *document) {
    (void)refresh_files(document, &document->baseline, NULL, NULL);
    apply(document, recipe_copy(document->baseline), "", false);
}

static void travel(Document *document, History *from, History *to) {
    if (from->count == 0) return;
    Version version = from->versions[--from->count];
    (void)refresh_files(document, &version.recipe, NULL, NULL);
    remember(document, to);
    replace(&document->recipe, version.recipe);
    document->manuscript = version.manuscript;
    document_end_gesture(document);
    settle(document, false);
}

void document_undo(Document *document) {
    travel(document, &document->past, &document->future);
}

void document_redo(Document *document) {
    travel(document, &document->future, &document->past);
}

void document_note_saved(Document *document, rw_recipe *recipe, const char *path) {
    replace(&document->recipe, recipe);
    replace(&document->baseline, recipe_copy(recipe));
    mark_saved(document);
    document->path = path_of(path);
    document->given = (RecipeRequest){0};
    document->preset = NULL;
    document->stamp = path_stamp(path);
    document->filed = *path ? document->manuscript : NULL;
    settle(document, false);
}

static void redirect(rw_recipe *recipe, const char *from, const char *to) {
    for (FileKeys keys = {0}; next_file_key(recipe, &keys);) {
        char *name = recipe_file_name(recipe, keys.key);
        if (name && same_file(name, from)) (void)rw_recipe_set(recipe, keys.key, to, NULL);
        free(name);
    }
}

void document_redirect(Document *document, const char *from, const char *to) {
    for (size_t index = 0; index < document->past.count; index++)
        redirect(document->past.versions[index].recipe, from, to);
    for (size_t index = 0; index < document->future.count; index++)
        redirect(document->future.versions[index].recipe, from, to);
}

static void add_path(SourcePaths *files, const char *name) {
    for (size_t index = 0; index < files->count; index++)
        if (strcmp(files->paths[index].text, name) == 0) return;
    files->paths = present(realloc(files->paths, (files->count + 1) * sizeof *files->paths));
    files->paths[files->count++] = path_of(name);
}

SourcePaths document_source_paths(const Document *document) {
    SourcePaths files = {0};
    if (*document->path.text) add_path(&files, document->path.text);
    for (FileKeys keys = {0}; next_file_key(document->shown, &keys);) {
        char *name = recipe_file_name(document->shown, keys.key);
        if (name && rw_recipe_uses(document->shown, keys.key) &&
            !stash_holds(&document->stash, name))
            add_path(&files, name);
        free(name);
    }
    return files;
}

rw_status document_check_output(const Document *document, const char *path, rw_error *error) {
    SourcePaths files = document_source_paths(document);
    bool read = false;
    for (size_t index = 0; index < files.count; index++)
        read |= same_file(path, files.paths[index].text);
    free(files.paths);
    return read ? fail(error, RW_INVALID, "%s is an input, and cannot be an output too", path)
                : RW_OK;
}
