#include "cli/command.h"

#include "cli/progress.h"

#include <stdlib.h>
#include <string.h>

/* The flags that neither the recipe, the context nor this file takes. */
static bool is_export_flag(const char *name) {
    static const Command others = {.takes = TAKES_KEYS | TAKES_CONTEXT};
    for (size_t i = 0; option_at(&others, i); i++)
        if (strcmp(option_at(&others, i)->name, name) == 0) return false;
    return !is_recipe_flag(name) && strcmp(name, "quiet") != 0;
}

static rw_status create_export(const Arguments *arguments, const rw_recipe *recipe,
                               const rw_sources *sources, rw_export **job, rw_error *error) {
    rw_setting *settings = calloc(arguments->flag_count + 1, sizeof *settings);
    if (!settings) return fail_no_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < arguments->flag_count; i++) {
        Flag flag = arguments->flags[i];
        if (is_export_flag(flag.name)) settings[count++] = (rw_setting){flag.name, flag.value};
    }
    rw_status status = rw_export_create(recipe, sources, settings, count, job, error);
    free(settings);
    return status;
}

/* Why a flag changes nothing, or NULL. */
static const char *idle_reason(const Arguments *arguments, const rw_recipe *recipe,
                               const rw_export *job, rw_backend backend, const char *name) {
    bool replaced = strcmp(name, "extent") == 0 || strcmp(name, "spacing") == 0;
    if (rw_recipe_parameter(recipe, name) && !replaced && !rw_recipe_uses(recipe, name))
        return "with the rest of this recipe";
    if (strcmp(name, "seed") == 0 && option_text(arguments, "seeds")) return "with --seeds";
    if (strcmp(name, "preset") == 0 && arguments->recipe_file &&
        rw_is_image_file(arguments->recipe_file))
        return "with an image's recipe, which states every key";
    if (!rw_export_uses(job, name))
        return strcmp(name, "tile-edges") == 0 ? "without --tiles" : "without a .glb or .obj";
    if (strcmp(name, "device") == 0 &&
        (backend == RW_BACKEND_CPU || backend == RW_BACKEND_REFERENCE))
        return "on this --backend";
    return NULL;
}

static void mention_idle_flags(const Arguments *arguments, const rw_recipe *recipe,
                               const rw_export *job, rw_backend backend) {
    for (size_t i = 0; i < arguments->flag_count; i++) {
        const Flag *flag = &arguments->flags[i];
        const char *reason = idle_reason(arguments, recipe, job, backend, flag->name);
        if (reason && option_text(arguments, flag->name) == flag->value)
            note("--%s has no effect %s", flag->name, reason);
    }
}

/* Prints the warnings from `index` on, and returns the index of the next. */
static size_t print_warnings(const rw_export *job, size_t index) {
    for (; rw_export_warning(job, index); index++) note("%s", rw_export_warning(job, index));
    return index;
}

static void print_outcome(const rw_export_info *info, bool showcase) {
    FILE *stream = info->uses_standard_output ? stderr : stdout;
    (void)fputs(info->import_steps, stream);
    (void)fflush(stream);
    note("%s%s", info->summary, showcase ? "; used the showcase preset, " RW_SHOWCASE_PRESET : "");
}

static void mention_level_sea(const Arguments *arguments, const rw_recipe *recipe) {
    double level[RW_MAX_COMPONENTS] = {0};
    (void)rw_recipe_numbers(recipe, "sea-level", level);
    if (!arguments->recipe_file)
        note("the input's sea is level at 0 m, so sea-level is " RW_LEVEL_SEA_COVER " to cover it");
    else if (level[0] == 0)
        note("the input's sea is level at 0 m and counts as land; add "
             "--sea-level " RW_LEVEL_SEA_COVER " to cover it");
}

static rw_status run_export(rw_export *job, bool quiet, rw_error *error) {
    size_t printed = print_warnings(job, 0);
    Progress progress = progress_begin(quiet);
    rw_export_set_progress(job, progress_report, &progress);
    rw_status status = rw_export_run(job, NULL, error);
    progress_end(&progress);
    print_warnings(job, printed);
    return status;
}

static rw_status render(const Arguments *arguments, rw_error *error) {
    bool quiet = option_text(arguments, "quiet") != NULL;
    rw_context_options options;
    rw_sources *sources = NULL;
    rw_recipe *recipe = NULL;
    rw_export *job = NULL;
    rw_status status = read_context_options(arguments, &options, error);
    if (!status) status = rw_sources_create(&sources, error);
    if (!status) status = load_recipe(arguments, sources, &recipe, error);
    if (!status) status = create_export(arguments, recipe, sources, &job, error);
    if (!status) {
        if (!quiet) mention_idle_flags(arguments, recipe, job, options.backend);
        if (!quiet && rw_sources_describe(sources)->level_sea) mention_level_sea(arguments, recipe);
        rw_export_set_options(job, &options);
        status = run_export(job, quiet, error);
    }
    if (!status && !quiet)
        print_outcome(rw_export_describe(job), rw_sources_describe(sources)->showcase);
    rw_export_destroy(job);
    rw_recipe_destroy(recipe);
    rw_sources_destroy(sources);
    return status;
}

static const Option options[] = {
    {"output", "[LAYER=]FILE",
     "Write a layer (default height); may be repeated. FILE may hold {seed}, {x} and {y}, and - is "
     "standard output. With --target, a folder to fill"},
    {"format", "NAME",
     "The format of standard output (default f32), of the default outputs, or of a target's "
     "heights"},
    {"layers", "LAYER,...", "Only these layers in a target's folder"},
    {"mesh-error", "METERS",
     "How far a mesh may stray from the samples (default: a quarter of the spacing); 0 keeps them "
     "all"},
    {"tiles", "CxR", "Cut the image into columns and rows of tiles, and write a manifest"},
    {"tile-edges", "abut|shared",
     "Whether neighbors both hold their common edge (default: abut, except for meshes, unity and "
     "blender)"},
    {"tile", "X,Y", "Render only this one of the tiles; 0,0 is the northwest"},
    {"seeds", "A-B", "Render each of these seeds; with no -o, to the contact sheet seeds.png"},
    {"sheet", "FILE", "Write a labeled contact sheet of the seeds"},
    {"sheet-layer", "LAYER", "What the sheet shows (default terrain)"},
    {"sheet-cell", "PIXELS", "The size of each picture on the sheet (default 192)"},
    {"shard", "I/N", "Render every Nth of the tiles and seeds, starting at I (from 0)"},
    {"resume", NULL, "Keep finished files whose recipe, input files and options match"},
    {"quiet", NULL, "Print only errors and warnings"},
    {0},
};

const Command render_command = {
    .name = "render",
    .summary = "Render layers of a recipe to files",
    .details = "With no -o, it writes terrain.png and height.png. With no preset, recipe file or\n"
               "source, it uses the showcase preset, " RW_SHOWCASE_PRESET ".",
    .takes = TAKES_RECIPE | TAKES_CONTEXT | TAKES_WINDOW,
    .options = options,
    .run = render,
};
