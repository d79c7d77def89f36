/* What the writers of formats are asked for: one region of a recipe, in any number of files. */
#ifndef FORMATS_OUTPUT_H
#define FORMATS_OUTPUT_H

#include "formats/format.h"
#include "formats/geo/georeference.h"

enum { EXPORT_MAX_OUTPUTS = 64 };

/* What a file holds. All but the first have a `layer` only in the sense that is noted. */
typedef enum Content {
    CONTENT_LAYER,
    CONTENT_WATER_LEVEL, /* or else the ground's, stored like the layer height */
    CONTENT_WATER_MASK,  /* stored like the layer water */
    CONTENT_POINTS,      /* of the scatter step whose layer it is */
    CONTENT_RIVERS,
    CONTENT_LAKES,
    CONTENT_ROADS,
    CONTENT_COUNT
} Content;

/* Whether it is a list of points or lines, and no grid of samples. */
static inline bool is_listed(Content content) {
    return content >= CONTENT_POINTS;
}

/* An engine's axes. X runs east in all of them. */
typedef struct Placement {
    double unit;     /* in a meter; 0 for the world's own axes */
    rw_point origin; /* the place in the world that is its 0, 0 */
    bool y_up;       /* and not Z */
    bool north_positive;
    bool turns_left; /* a positive yaw is counterclockwise from above */
} Placement;

/* Zero is the usual value of all but the path, layer and format. */
typedef struct ExportOutput {
    const char *path;  /* "-" for standard output */
    double mesh_error; /* meters that a mesh may stray from the samples; see below */
    rw_layer layer;
    Content content;
    Placement placement; /* .csv */
    Format format;
    rw_region crop;   /* a part of the job's region that shares its north edge */
    uint32_t channel; /* 1 to 4: only that channel of an RGBA picture, as 8-bit gray */
    bool flip_rows;   /* .r16 and .f32: the south row first */
    bool as_rgb;      /* .exr: one channel repeated as R, G and B */
    /* .exr: makes each sample's 32 bits from the weights of all materials */
    uint32_t (*pack)(const uint8_t *weights, size_t count);
} ExportOutput;

/* What an output holds of the job's region. */
static inline rw_region output_region(const ExportOutput *output, rw_region whole) {
    return output->crop.width ? output->crop : whole;
}

/* The first is NULL for content that is named after its layer or step. */
const char *content_name(Content content);
const char *output_name(const rw_recipe *recipe, const ExportOutput *output);

/* The layer that has a material's weight, in the channel material % 4. */
static inline rw_layer splat_layer(size_t material) {
    return material < 4 ? RW_LAYER_SPLAT : (rw_layer)(RW_LAYER_FIRST_SPLAT + material / 4);
}

static inline bool is_splat(rw_layer layer) {
    return layer == RW_LAYER_SPLAT ||
           (layer >= RW_LAYER_FIRST_SPLAT && layer <= RW_LAYER_LAST_SPLAT);
}

/* "splat", "splat2" and so on. */
const char *splat_name(size_t material);

/* A mesh_error of 0 picks a quarter of the spacing; this value keeps every sample. */
#define MESH_UNSIMPLIFIED (-1.0)

typedef struct ExportJob {
    const rw_recipe *recipe;
    const rw_recipe *stored; /* for files to carry in its place, or NULL */
    rw_region region;
    const ExportOutput *outputs;
    size_t output_count;
    const Georeference *georeference; /* of the recipe's `input`, or NULL */
    const char *const *inputs;        /* paths that the job has read, which no output may replace */
    size_t input_count;
    uint32_t threads;     /* for encoding; 0 for one per processor */
    size_t band_bytes;    /* about the most that a band of samples may take; 0 for the usual */
    rw_progress progress; /* of the whole job, on the calling thread; false cancels; may be NULL */
    void *user;
    /* Called when all files are complete and none has its name yet; a failure withholds them all.
       Each descriptor reads an output's bytes, or is -1 for a device or pipe. May be NULL. */
    rw_status (*before_commit)(const int *descriptors, void *commit_user, rw_error *error);
    void *commit_user;
} ExportJob;

static inline const rw_recipe *stored_recipe(const ExportJob *job) {
    return job->stored ? job->stored : job->recipe;
}

#endif
