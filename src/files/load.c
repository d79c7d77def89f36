/* The public calls that load and save recipes. */
#include "load/load.h"

#include "base/text.h"
#include "export/targets/list.h"
#include "files/fit.h"
#include "files/sources.h"
#include "formats/geo/ground.h"
#include "os/habits.h"
#include "text/setting_list.h"

#include <stdlib.h>
#include <string.h>

static bool is_recipe_key(const char *key) {
    return strcmp(key, "preset") != 0 && strcmp(key, "target") != 0 &&
           strcmp(key, "square-cells") != 0;
}

static bool has_level_sea(const LoadedRecipe *loaded, SettingList settings) {
    for (size_t i = 0; i < settings.count; i++)
        if (same_name(settings.items[i].key, "sea-level")) return false;
    return loaded->georeference && loaded->georeference->has_level_sea;
}

static rw_status load_with_settings(const char *path, SettingList settings, LoadedRecipe *loaded,
                                    rw_error *error) {
    const Target *target;
    rw_status status = target_find(setting_text(settings, "target"), &target, error);
    if (status) return status;
    RecipeFlag *flags = calloc(settings.count + 1, sizeof *flags);
    if (!flags) return fail_no_memory(error);
    RecipeOptions options = {.preset = setting_text(settings, "preset"),
                             .target = target ? target->recipe : NULL,
                             .file = path,
                             .flags = flags};
    /* Every saved recipe states normal-green, so the engine's way has to outrank the file. */
    if (target)
        flags[options.flag_count++] =
            (RecipeFlag){"normal-green", target->green_down ? "down" : "up"};
    for (size_t i = 0; i < settings.count; i++) {
        rw_setting setting = settings.items[i];
        if (is_recipe_key(setting.key))
            flags[options.flag_count++] = (RecipeFlag){setting.key, setting.value};
    }
    status = recipe_load(&options, loaded, error);
    free(flags);
    /* Ground at sea-level is dry, so that sea would be a beach with rivers on it. Half a meter
       covers it, and no land of a model in whole meters. A stored recipe keeps its heights. */
    if (!status && !path && has_level_sea(loaded, settings))
        status = rw_recipe_set(loaded->recipe, "sea-level", RW_LEVEL_SEA_COVER, error);
    if (status || setting_text(settings, "size")) return status;
    return fit_input_to_target(loaded->recipe, target, loaded->georeference, error);
}

static rw_status note_load(rw_sources *sources, const char *path, SettingList settings,
                           LoadedRecipe *loaded, rw_error *error) {
    bool level_sea = has_level_sea(loaded, settings);
    Georeference *georeference = loaded->georeference;
    loaded->georeference = NULL;
    rw_status status = sources_remember(sources, loaded->recipe, georeference, error);
    if (status) return status;
    char *copy = path ? strdup(path) : NULL;
    if (path && !copy) return fail_no_memory(error);
    free(sources->recipe_path);
    sources->recipe_path = copy;
    sources->windowed = loaded->window.width && !setting_text(settings, "size");
    sources->ground_stated = setting_text(settings, "extent") || setting_text(settings, "frame");
    sources->range_stated = setting_text(settings, "range");
    sources->info = (rw_sources_info){
        .showcase = loaded->showcase,
        .level_sea = level_sea,
        .window = sources->windowed ? loaded->window : rw_recipe_region(loaded->recipe)};
    return RW_OK;
}

rw_status rw_recipe_load(const char *path, const rw_setting *settings, size_t setting_count,
                         rw_sources *sources, rw_recipe **recipe, rw_error *error) {
    Habits habits = habits_suspend();
    SettingList list = {settings, setting_count};
    LoadedRecipe loaded = {0};
    bool square = false;
    rw_error problem;
    rw_status status =
        value_switch("square-cells", setting_text(list, "square-cells"), &square, &problem);
    if (!status) status = load_with_settings(path, list, &loaded, &problem);
    if (!status) status = ground_lay(loaded.recipe, loaded.georeference, !square, &problem);
    if (!status && sources) status = note_load(sources, path, list, &loaded, &problem);
    if (!status) {
        if (sources) sources->square_cells = square;
        *recipe = loaded.recipe;
        loaded.recipe = NULL;
    }
    if (status && error) *error = problem;
    loaded_recipe_release(&loaded);
    habits_restore(habits);
    return status;
}

static rw_status attach_awaited(rw_recipe *recipe, rw_sources *sources, rw_error *error) {
    bool reads_input = rw_recipe_awaits(recipe, "input") && rw_recipe_uses(recipe, "input");
    Georeference *georeference = NULL;
    rw_status status = recipe_attach_files(recipe, &georeference, error);
    if (!status && reads_input)
        status = ground_lay(recipe, georeference, !(sources && sources->square_cells), error);
    if (!status && reads_input) return sources_remember(sources, recipe, georeference, error);
    georeference_destroy(georeference);
    return status;
}

rw_status rw_recipe_load_files(rw_recipe *recipe, rw_sources *sources, rw_error *error) {
    Habits habits = habits_suspend();
    rw_error problem;
    rw_status status = attach_awaited(recipe, sources, error ? error : &problem);
    habits_restore(habits);
    return status;
}

rw_status rw_recipe_save(const rw_recipe *recipe, const char *path, rw_error *error) {
    return recipe_save(recipe, NULL, path, error);
}

rw_status rw_recipe_save_revised(const rw_recipe *recipe, const char *original, const char *path,
                                 rw_error *error) {
    return recipe_save(recipe, original, path, error);
}
