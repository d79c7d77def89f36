/* What an export has been asked for: every product, for every tile, for every seed. */
#ifndef EXPORT_BATCH_H
#define EXPORT_BATCH_H

#include "export/bands/export.h"
#include "export/targets/target.h"
#include "export/tiles/pattern.h"
#include "os/file.h"
#include "os/place.h"

/* The most tiles that a job may have, over all its seeds. */
enum { MAX_TILES = 100000 };

/* A kind of file that each tile has. */
typedef struct Product {
    Path pattern;
    ExportOutput output; /* without its path, crop and placement */
    bool trims_edge;     /* leaves out the tile's last row and column */
    bool has_unreal_sidecar;
    bool unnamed; /* ridgewarp chose the name, so it may replace only its own files there */
} Product;

/* Some of a job's products, as bits. */
typedef uint64_t ProductSet;

/* All zeros until it has been measured. */
typedef struct FittedRange {
    double meters[2];
} FittedRange;

typedef struct ContactSheet {
    Path path; /* "" for none */
    bool unnamed;
    rw_layer layer;
    uint32_t cell; /* pixels along a picture's longer side */
} ContactSheet;

/* What the loading of a recipe has learned, which the recipe does not hold. */
typedef struct Provenance {
    const Georeference *georeference; /* of the recipe's `input`, or NULL */
    const char *const *inputs;        /* the files that were read, which no output may replace */
    size_t input_count;
    rw_region window;   /* the part that the recipe's own image holds; width 0 for all */
    bool ground_stated; /* the user gave `extent` or `frame` for this very job */
    bool range_stated;  /* or `range` */
} Provenance;

typedef struct Batch {
    rw_recipe *recipe; /* its seed changes as the job goes */
    FittedRange
        *ranges; /* of each seed, which the recipe takes with it; NULL unless they are fitted */
    rw_recipe *unfitted; /* the recipe with range = fit, then */
    Provenance provenance;
    rw_context_options context;
    const Target *target; /* or NULL */
    Path folder;          /* that the target fills; "" for none */
    Path made_folder;     /* that folder as the user named it, above those of the seeds */
    Product products[EXPORT_MAX_OUTPUTS];
    size_t product_count;
    ContactSheet sheet;

    Tiling tiling;
    uint32_t first_seed, seed_count;
    bool seeded; /* --seeds was given */

    uint32_t shard, shard_count;
    int64_t only_tile; /* or -1 */
    bool resume;
    bool literal; /* braces in a name are no placeholders */
} Batch;

/* One tile of one seed, with its files named. */
typedef struct Tile {
    rw_region region;
    ExportOutput outputs[EXPORT_MAX_OUTPUTS]; /* one per product */
    Path paths[EXPORT_MAX_OUTPUTS];
} Tile;

/* Makes the recipe that of the job's Nth seed. The calls below follow it. */
rw_status batch_select_seed(Batch *batch, uint32_t index, rw_error *error);

Path batch_path(const Batch *batch, const char *pattern, uint32_t tile_index);
void batch_tile(const Batch *batch, uint32_t index, Tile *tile);
ExportJob batch_export(const Batch *batch, rw_region region, const ExportOutput *outputs,
                       size_t count);

/* Whether the job has read this file, and so must leave it be. */
bool batch_reads(const Batch *batch, const char *path);

TiledTerrain batch_terrain(const Batch *batch);

/* Whether the job makes terrain for a target to import. Textures alone may have any size. */
bool batch_imports(const Batch *batch);

bool batch_writes_mesh(const Batch *batch);

#endif
