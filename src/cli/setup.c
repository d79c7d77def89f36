/* Recipes, windows and contexts from the option groups that several commands take. */
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

static rw_status load_from_flags(const Arguments *arguments, bool square_cells, rw_sources *sources,
                                 rw_recipe **recipe, rw_error *error) {
    rw_setting *settings = calloc(arguments->flag_count + 1, sizeof *settings);
    if (!settings) return fail_no_memory(error);
    size_t count = 0;
    if (square_cells) settings[count++] = (rw_setting){"square-cells", "true"};
    for (size_t i = 0; i < arguments->flag_count; i++) {
        Flag flag = arguments->flags[i];
        if (is_recipe_flag(flag.name) || !strcmp(flag.name, "preset") ||
            !strcmp(flag.name, "target"))
            settings[count++] = (rw_setting){flag.name, flag.value};
    }
    rw_status status =
        rw_recipe_load(arguments->recipe_file, settings, count, sources, recipe, error);
    free(settings);
    return status;
}

rw_status load_recipe(const Arguments *arguments, rw_sources *sources, rw_recipe **recipe,
                      rw_error *error) {
    return load_from_flags(arguments, false, sources, recipe, error);
}

rw_status open_recipe(const Arguments *arguments, rw_recipe **recipe, rw_region *window,
                      rw_error *error) {
    rw_sources *sources = NULL;
    rw_region chosen = {0};
    rw_status status = value_region("window", option_text(arguments, "window"), &chosen, error);
    if (!status) status = rw_sources_create(&sources, error);
    if (!status) status = load_from_flags(arguments, true, sources, recipe, error);
    if (!status && window) *window = chosen.width ? chosen : rw_sources_describe(sources)->window;
    rw_sources_destroy(sources);
    return status;
}

rw_status open_context(const Arguments *arguments, double work, rw_context **context,
                       rw_error *error) {
    rw_context_options options;
    rw_status status = read_context_options(arguments, &options, error);
    if (status) return status;
    options.work = work;
    return rw_context_create(&options, context, error);
}

void close_context(rw_context *context) {
    if (!context) return;
    rw_context_info info = rw_context_describe(context);
    if (*info.notice) note("%s", info.notice);
    rw_context_destroy(context);
}
