/* The engines and tools that --target writes for. Each is one file in this folder. */
#ifndef EXPORT_TARGETS_TARGET_H
#define EXPORT_TARGETS_TARGET_H

#include "export/tiles/tiling.h"
#include "formats/output.h"
#include "os/error.h"
#include "text/phrase.h"
#include "text/values.h"

#include <jansson.h>

/* What a target is to import. */
typedef struct TiledTerrain {
    const rw_recipe *recipe;
    const Georeference *georeference; /* or NULL */
    Tiling tiling;
} TiledTerrain;

/* A file that a target writes in its own way. */
typedef struct TargetFile {
    const char *stem; /* NULL ends a list */
    ExportOutput output;
} TargetFile;

typedef enum MaterialForm { RGBA_MAPS, WEIGHT_MAPS, CONTROL_MAP } MaterialForm;

/* What precedes a step's name in that of its file. */
#define WEIGHT_STEM "weight_"
#define POINTS_STEM "points_"

typedef struct Target {
    const char *name, *help;
    const uint32_t *sides; /* as in rw_target_info */
    const char *recipe;    /* values that it sets, as a preset does; or NULL */
    uint32_t side_step;    /* by which that size may be shortened along one side, or 0 */
    bool green_down, shared_edges;
    bool takes_any_cells; /* also ones that are not square */

    /* A layer that is not among `files` becomes one file of `usual_format`, named after it. */
    const TargetFile *files;
    Format usual_format, level_format; /* the second for the level of the water */
    MaterialForm material_form;
    bool trims_textures;      /* those files have 2^n samples to the heights' 2^n+1 */
    const char *usual_layers; /* as --layers would name them */
    uint64_t height_formats;  /* as bits; what --format may make of the heights */

    /* Heights in this target's manner, whoever named the file. */
    bool r16_flipped, r16_sidecar, exr_as_rgb;
    const char *r16_extension; /* or NULL for "r16" */

    /* Refuses a job that the target would resample or cannot hold; may be NULL. */
    rw_status (*check)(const TiledTerrain *terrain, rw_error *error);

    /* As rw_target_tiled_side; NULL if tiles of any of `sides` join. */
    uint32_t (*tiled_side)(uint32_t side, uint32_t tiles);

    /* How to import: the steps, then an object of the dialog's labels and their values. */
    const char *steps;
    json_t *(*settings)(const TiledTerrain *terrain);

    /* Where one tile goes, in the dialog's field of this label; both may be NULL. */
    const char *position_label;
    json_t *(*position)(const TiledTerrain *terrain, rw_region tile);

    /* The axes that the terrain then lies in; NULL for a target that takes those of the map. */
    Placement (*placement)(const TiledTerrain *terrain);
} Target;

#define BIT(number) (UINT64_C(1) << (number))

/* Besides those of erosion, and the lines and points, as far as the recipe has any. */
#define COMMON_LAYERS "height,albedo,color,splat,curvature,occlusion,water_level"
#define ENGINE_LAYERS COMMON_LAYERS ",normal,water_mask"

/* Where in the world a sample lies. */
rw_point sample_place(const TiledTerrain *terrain, double column, double row);

/* Whether a size is one to recommend. The target must take every such size. */
typedef bool (*SizeRule)(Axis across, Axis down);

/* Refuses the job's size, naming the nearest smaller and larger ones that fit. `rule` says what the
   target takes. */
rw_status refuse_size(const TiledTerrain *terrain, SizeRule fits, const char *rule,
                      rw_error *error);

/* The steps, the numbers to type, the materials, and the positions of the first tiles. */
rw_status target_explain(const Target *target, const TiledTerrain *terrain, FILE *stream,
                         rw_error *error);

#endif
