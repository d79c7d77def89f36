#include "load/load.h"

#include "base/text.h"
#include "formats/geo/georeference.h"
#include "formats/image/read.h"
#include "formats/text_file.h"
#include "load/files.h"
#include "load/model.h"
#include "os/atomic.h"
#include "os/error.h"
#include "text/file_keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The text of the recipe file, if there is one. */
typedef struct Stored {
    char *text;
    bool in_image;
} Stored;

/* The last flag for a key, or NULL. */
static const RecipeFlag *find_flag(const RecipeOptions *options, const char *key) {
    for (size_t index = options->flag_count; index-- > 0;) {
        const RecipeFlag *flag = &options->flags[index];
        if (same_name(flag->key, key)) return flag;
    }
    return NULL;
}

static rw_status read_stored(const char *path, Stored *stored, rw_region *window, rw_error *error) {
    stored->in_image = is_image_file(path);
    if (!stored->in_image) return read_text_file(path, &stored->text, error);
    EmbeddedRecipe embedded;
    rw_status status = read_embedded_recipe(path, &embedded, error);
    if (status != RW_OK) return status;
    stored->text = embedded.text;
    *window = embedded.window;
    return RW_OK;
}

/* An image may come from anyone, and Windows offers the user's login to any machine that a path
   names. A flag for the key replaces the name before it is looked at. */
static rw_status drop_remote_files(rw_recipe *recipe, const RecipeOptions *options,
                                   rw_error *error) {
    rw_status status = RW_OK;
    for (FileKeys keys = {0}; status == RW_OK && next_file_key(recipe, &keys);) {
        Path name;
        rw_recipe_get(recipe, keys.key, name.text, sizeof name.text);
        if (!path_is_remote(name.text)) continue;
        if (!find_flag(options, keys.key))
            return fail(error, RW_INVALID,
                        "%s names %s, on another machine; if you want that file used, name it "
                        "with --%s",
                        options->file, name.text, keys.key);
        const char *none = rw_recipe_parameter(recipe, keys.key)->default_value;
        status = rw_recipe_set(recipe, keys.key, none, error);
    }
    return status;
}

/* File names in a recipe are relative to its folder; one from a pipe has none. */
static rw_status apply_stored(rw_recipe *recipe, const RecipeOptions *options, const Stored *stored,
                              rw_error *error) {
    const char *path = options->file;
    rw_status status = rw_recipe_parse(recipe, stored->text, strlen(stored->text), path, error);
    if (status == RW_OK && stored->in_image) status = drop_remote_files(recipe, options, error);
    if (status != RW_OK) return status;
    bool has_folder = path_size(path) > 0 && strcmp(path, "/dev/stdin") != 0;
    char *folder = folder_of(has_folder ? path : "");
    status = folder ? anchor_file_names(recipe, folder, error) : fail_no_memory(error);
    free(folder);
    return status;
}

static rw_status apply_flags(rw_recipe *recipe, const RecipeOptions *options, rw_error *error) {
    for (size_t index = 0; index < options->flag_count; index++) {
        const RecipeFlag *flag = &options->flags[index];
        rw_status status = rw_recipe_set(recipe, flag->key, flag->value, error);
        if (status != RW_OK) return status;
    }
    if (find_flag(options, "input") && !find_flag(options, "source") &&
        rw_recipe_awaits(recipe, "input")) {
        (void)rw_recipe_set(recipe, "source", "file", NULL);
    }
    return anchor_file_names(recipe, ".", error);
}

static rw_status apply_options(const RecipeOptions *options, const Stored *stored,
                               LoadedRecipe *loaded, rw_error *error) {
    loaded->showcase = !options->preset && !options->file && !find_flag(options, "source") &&
                       !find_flag(options, "input");
    const char *preset = loaded->showcase ? RW_SHOWCASE_PRESET : options->preset;
    rw_status status = rw_recipe_create(&loaded->recipe, error);
    rw_recipe *recipe = loaded->recipe;
    if (status == RW_OK && preset) status = rw_recipe_preset(recipe, preset, error);
    if (status == RW_OK && options->target) {
        status = rw_recipe_parse(recipe, options->target, strlen(options->target), "target", error);
    }
    if (status == RW_OK && stored->text) {
        status = apply_stored(recipe, options, stored, error);
    }
    return status == RW_OK ? apply_flags(recipe, options, error) : status;
}

/* The hash that rw_recipe_print notes after a file key, or 0. */
static uint64_t noted_identity(const char *text, const char *key) {
    Path opening = path_format("\n# content of %s: ", key);
    const char *note = strstr(text, opening.text);
    return note ? strtoull(note + strlen(opening.text), NULL, 16) : 0;
}

static rw_status attach_files(const RecipeOptions *options, const Stored *stored,
                              LoadedRecipe *loaded, rw_error *error) {
    rw_status status = RW_OK;
    for (FileKeys keys = {0}; status == RW_OK && next_file_key(loaded->recipe, &keys);) {
        FileOrigin origin = {0};
        if (stored->text && !find_flag(options, keys.key)) {
            origin = (FileOrigin){.recipe_path = options->file,
                                  .identity = noted_identity(stored->text, keys.key),
                                  .binding = stored->in_image};
        }
        status = attach_named_file(loaded->recipe, keys.key, origin, &loaded->georeference, error);
    }
    return status;
}

/* `rest` are the options that stand, less the flags of steps, which may be gone with the others. */
static rw_status yield_others(RecipeOptions rest, Stored stored, Yielding yielding,
                              rw_recipe *recipe, rw_error *error) {
    RecipeFlag *flags = calloc(rest.flag_count + 1, sizeof *flags);
    if (!flags) return fail_no_memory(error);
    size_t count = 0;
    for (size_t index = 0; index < rest.flag_count; index++) {
        if (rw_parameter_find(rest.flags[index].key)) flags[count++] = rest.flags[index];
    }
    rest.flags = flags;
    rest.flag_count = count;
    LoadedRecipe plain = {0};
    rw_status status = apply_options(&rest, &stored, &plain, error);
    free(flags);
    if (status == RW_OK) status = rw_recipe_set(plain.recipe, "source", "file", error);
    if (status == RW_OK) status = yield_to_model(recipe, plain.recipe, yielding, error);
    loaded_recipe_release(&plain);
    return status;
}

/* A recipe file that is given another input than its own keeps what it does to an input, but not
   the ground. One that states another source is to the model what a preset is. */
static rw_status yield_stored(const RecipeOptions *options, const Stored *stored, rw_recipe *recipe,
                              rw_error *error) {
    if (noted_identity(stored->text, "input") == rw_recipe_attachment_identity(recipe, "input"))
        return RW_OK;
    rw_recipe *alone = NULL;
    rw_status status = rw_recipe_create(&alone, error);
    if (status == RW_OK) status = rw_recipe_set(alone, "source", "file", error);
    if (status == RW_OK) status = apply_stored(alone, options, stored, error);
    Path own = {""}, given;
    if (status == RW_OK) rw_recipe_get(alone, "input", own.text, sizeof own.text);
    rw_recipe_get(recipe, "input", given.text, sizeof given.text);
    if (status == RW_OK && !same_file(own.text, given.text)) {
        RecipeOptions rest = *options;
        rest.preset = rest.file = NULL;
        Yielding yielding = rw_recipe_uses(alone, "input") ? YIELD_GROUND : YIELD_ALL;
        status = yield_others(rest, (Stored){0}, yielding, recipe, error);
    }
    rw_recipe_destroy(alone);
    return status;
}

static rw_status keep_model(const RecipeOptions *options, const Stored *stored,
                            LoadedRecipe *loaded, rw_error *error) {
    if (!has_model(loaded->recipe)) return RW_OK;
    RecipeOptions rest = *options;
    rest.preset = NULL;
    rw_status status =
        options->preset ? yield_others(rest, *stored, YIELD_ALL, loaded->recipe, error) : RW_OK;
    if (status != RW_OK || !stored->text || !find_flag(options, "input")) return status;
    return yield_stored(options, stored, loaded->recipe, error);
}

rw_status recipe_load(const RecipeOptions *options, LoadedRecipe *loaded, rw_error *error) {
    *loaded = (LoadedRecipe){0};
    Stored stored = {0};
    rw_status status =
        options->file ? read_stored(options->file, &stored, &loaded->window, error) : RW_OK;
    if (status == RW_OK) status = apply_options(options, &stored, loaded, error);
    if (status == RW_OK) status = attach_files(options, &stored, loaded, error);
    if (status == RW_OK) status = keep_model(options, &stored, loaded, error);
    if (status == RW_OK) status = rw_recipe_check(loaded->recipe, error);
    free(stored.text);
    if (status != RW_OK) loaded_recipe_release(loaded);
    return status;
}

void loaded_recipe_release(LoadedRecipe *loaded) {
    rw_recipe_destroy(loaded->recipe);
    georeference_destroy(loaded->georeference);
    *loaded = (LoadedRecipe){0};
}
