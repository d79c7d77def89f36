/* ridgewarp's files: load a recipe with the files that it names, and export terrain to files or to
   a game engine. This is a second library, ridgewarp-files, on top of ridgewarp.h, whose general
   rules hold here too. It never prints and never exits.

   A file appears whole or not at all. A program that exports to a pipe, or under a quota, should
   ignore SIGPIPE and SIGXFSZ, so that those failures come back as errors.

   Structs that the library hands out by pointer may gain members at their end. */
#ifndef RIDGEWARP_FILES_H
#define RIDGEWARP_FILES_H

#include "ridgewarp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An option of the ridgewarp program, without its dashes: {"tiles", "4x4"}. Of two with one key the
   later holds. Messages spell a key as the program does, --tiles. No call keeps these pointers. */
typedef struct rw_setting {
    const char *key;
    const char *value;
} rw_setting;

/* ---- Loading and saving ---- */

/* The preset of a recipe that is loaded with no preset, path, source or input. */
#define RW_SHOWCASE_PRESET "alpine"

/* The sea-level that rw_recipe_load gives an elevation model whose sea is stored as 0, if there is
   no `path` and no setting states one. */
#define RW_LEVEL_SEA_COVER "0.5"

/* What a recipe cannot hold about the files that it came from: the recipe file's name, and where on
   the Earth each input lies. It keeps what every load adds, so one serves all versions of a recipe
   that is being edited. Destroying NULL does nothing. */
typedef struct rw_sources rw_sources;

RW_API rw_status rw_sources_create(rw_sources **sources, rw_error *error);
RW_API void rw_sources_destroy(rw_sources *sources);

/* Makes a recipe that is ready to render, with its files attached under absolute names. `path` is a
   recipe file, a PNG, TIFF or EXR that carries a recipe, or NULL. `sources` may be NULL for a
   recipe that will not be exported. Over the defaults it applies, in this order:
   - the setting `preset`;
   - the size and conventions of the setting `target`, one of rw_target_name;
   - the file at `path`;
   - the recipe keys among the settings, where `input` without `source` means source = file.

   An input whose cells are not square keeps its own grid if the recipe leaves it unchanged. The
   setting square-cells = true resamples it even then, as measuring or showing it needs; an export
   does so by itself. A preset, or a file made for other terrain, leaves an elevation model its own
   heights and ground. */
RW_API rw_status rw_recipe_load(const char *path, const rw_setting *settings, size_t setting_count,
                                rw_sources *sources, rw_recipe **recipe, rw_error *error);

/* After file keys have been set: attaches each file that the recipe uses and awaits, by a name that
   is absolute or relative to the working folder. `sources` may be NULL. After a failure, the files
   before the bad one stay attached. */
RW_API rw_status rw_recipe_load_files(rw_recipe *recipe, rw_sources *sources, rw_error *error);

typedef struct rw_sources_info {
    bool showcase;    /* RW_SHOWCASE_PRESET was applied unasked */
    bool level_sea;   /* the input's sea is stored as 0, and no setting states sea-level */
    rw_region window; /* the samples that the image at `path` holds; else the whole image */
} rw_sources_info;

/* Of the latest rw_recipe_load that succeeded. It lives as long as `sources`. */
RW_API const rw_sources_info *rw_sources_describe(const rw_sources *sources);

/* Writes the complete recipe file. Files in or below its folder are named relative to it, so that
   the folder can be moved. It refuses to replace one of those files, and an image or a name that
   ends as an image's does. */
RW_API rw_status rw_recipe_save(const rw_recipe *recipe, const char *path, rw_error *error);

/* The same with the text that rw_recipe_revise makes of `original`. */
RW_API rw_status rw_recipe_save_revised(const rw_recipe *recipe, const char *original,
                                        const char *path, rw_error *error);

/* ---- Formats and targets ---- */

typedef struct rw_format {
    const char *name;      /* "tif", "terrain-rgb" */
    const char *extension; /* "tif", "png" */
    const char *help;
    bool carries_recipe;
    bool is_vector; /* it holds points or lines, and no layer */
} rw_format;

/* The formats that can be written. Rows are constant and live as long as the library. NULL past the
   last, or for a name whose ending is no format's. */
RW_API const rw_format *rw_format_at(size_t index);
RW_API const rw_format *rw_format_of_path(const char *path);

/* The engines and tools that can be exported to; NULL past the last. */
RW_API const char *rw_target_name(size_t index);

typedef struct rw_target_info {
    const char *help;
    bool green_down;       /* the `normal-green` that it needs, which rw_recipe_load sets */
    const uint32_t *sides; /* of a tile, that it is often given, in rising order; 0 ends them */
} rw_target_info;

/* These are for an index that rw_target_name knows. The second gives the samples across `tiles`
   tiles of one of its sides, or of a little more where the engine needs that to join them. */
RW_API rw_target_info rw_target_describe(size_t index);
RW_API uint32_t rw_target_tiled_side(size_t index, uint32_t side, uint32_t tiles);

/* Whether the file holds heights or a picture, but no recipe, so that it is for the key `input`. */
RW_API bool rw_is_plain_heightmap(const char *path);

/* Whether rw_recipe_load would take the file for an image. It reads nothing from a pipe. */
RW_API bool rw_is_image_file(const char *path);

/* Writes width * height RGB pixels, top row first, as .png, .jpg, .tga or .bmp. With NULL for `rgb`
   it only checks that it could. */
RW_API rw_status rw_picture_save(const char *path, const uint8_t *rgb, uint32_t width,
                                 uint32_t height, rw_error *error);

/* ---- Exporting ---- */

/* All that one `ridgewarp render` writes. One thread at a time may use an export. */
typedef struct rw_export rw_export;

/* Plans an export, and refuses as RW_INVALID whatever can be known to go wrong, such as a file that
   is not ridgewarp's under a name that it would choose. It changes no file. The recipe is copied.
   `sources` must outlive the export, but may be loaded into meanwhile; it is NULL for a recipe that
   was not loaded. Destroying NULL does nothing. `ridgewarp render --help` explains the settings:
   - output: [LAYER=]FILE, or a target's folder. Each one counts. Without any, the program's default
     files go to the working folder.
   - target, which rw_recipe_load needs as well; format, layers, mesh-error, window.
   - tiles, tile-edges, tile, shard, and resume (true or false).
   - seeds, sheet, sheet-layer, sheet-cell.
   - literal-names = true, which takes {seed}, {x} and {y} for part of an output's name. */
RW_API rw_status rw_export_create(const rw_recipe *recipe, const rw_sources *sources,
                                  const rw_setting *settings, size_t setting_count, rw_export **job,
                                  rw_error *error);
RW_API void rw_export_destroy(rw_export *job);

/* False when the other settings leave this one without effect, as mesh-error is without a mesh. */
RW_API bool rw_export_uses(const rw_export *job, const char *key);

/* The threads that encode files, and the context that a run makes when it is given none. */
RW_API void rw_export_set_options(rw_export *job, const rw_context_options *options);

/* Called often, on the thread that runs the export and under the C locale, with the fraction done
   of the whole. Returning false cancels the run; finished tiles stay, for `resume`. NULL removes
   it. */
RW_API void rw_export_set_progress(rw_export *job, rw_progress progress, void *user);

/* Renders and writes, or fails with RW_FAILED while a different job is writing the same names.
   `context` may be NULL; one that is given loses its progress callback. An
   export may be run again. */
RW_API rw_status rw_export_run(rw_export *job, rw_context *context, rw_error *error);

/* Lines on what the user may not have meant, such as heights that were clipped; NULL past the last.
   Creating gives the first, and a run adds its own. They last until the next run. */
RW_API const char *rw_export_warning(const rw_export *job, size_t index);

typedef struct rw_export_info {
    uint32_t written, reused; /* files of terrain; `resume` found the reused ones finished */
    uint32_t removed; /* files of terrain from an earlier job, which did not fit with this one */
    uint32_t unfinished_tiles; /* left to other shards; the manifest waits for them */
    uint64_t bytes;            /* in the files written */
    uint64_t clipped;          /* heights outside what an output spans */
    const char *summary;       /* one line of all this, with the time and the device */
    const char *import_steps;  /* lines on how to import a target's files, or "" */
    bool uses_standard_output; /* an output is "-" */
} rw_export_info;

/* Of the latest run; the texts are "" unless it succeeded. It lasts until the next run. */
RW_API const rw_export_info *rw_export_describe(const rw_export *job);

#ifdef __cplusplus
}
#endif

#endif
