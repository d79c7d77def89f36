/* Recipes as the programs take them: from files, presets and flags, with their files attached. */
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "formats/geo/georeference.h"
#include "load/files.h"
#include "ridgewarp_files.h"
#include "text/recipe_text.h"

typedef struct RecipeFlag {
    const char *key; /* without the dashes */
    const char *value;
} RecipeFlag;

/* Applied over the defaults in this order. Each may be left out as NULL. */
typedef struct RecipeOptions {
    const char *preset;
    const char *target; /* a target's values, as the text of a recipe file */
    const char *file;   /* a recipe file, or a PNG, TIFF or EXR that carries a recipe */
    const RecipeFlag *flags;
    size_t flag_count;
} RecipeOptions;

typedef struct LoadedRecipe {
    rw_recipe *recipe;
    bool showcase;              /* RW_SHOWCASE_PRESET was applied unasked */
    Georeference *georeference; /* of the recipe's `input`, or NULL */
    rw_region window; /* the samples that the recipe's image holds; width 0 for all, or no image */
} LoadedRecipe;

/* Builds the recipe, attaches its files and checks it, so that it is ready to render. File keys end
   up with absolute names. `--input` without `--source` means `--source file`. An image whose files
   have changed since it was made is refused. On failure there is nothing to release. */
rw_status recipe_load(const RecipeOptions *options, LoadedRecipe *loaded, rw_error *error);

/* Leaves `loaded` zeroed. To keep the recipe or the georeference, take it and leave NULL. */
void loaded_recipe_release(LoadedRecipe *loaded);

/* Writes the complete recipe file atomically. Files in or below its folder are named relative to
   it, so that the folder can be moved. It refuses to replace one of those files, or an image.
   The file is a revision of the text `original`, unless that is NULL. */
rw_status recipe_save(const rw_recipe *recipe, const char *original, const char *path,
                      rw_error *error);

#endif
