/* ridgewarp: terrain as a pure function of a recipe and a world position.

   The recipe and the region decide every bit of a result; the context (back end, device, threads)
   never does. The library has no global state, opens no files, never prints and never exits.

   Unless a call says otherwise:
   - pointers must not be NULL, except `error`, which is filled only on failure;
   - a call that fails leaves its recipe as it was;
   - any number of threads may share an object that they all pass as `const`;
   - the caller's floating-point mode and locale do not matter, and are left as they were.

   World x runs east and y runs south, in meters. Sample (column i, row j) of a recipe's image lies
   at origin + (i, j) * spacing, so row 0 is the north edge. */
#ifndef RIDGEWARP_H
#define RIDGEWARP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(RW_BUILDING)
#define RW_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RW_API __attribute__((visibility("default")))
#else
#define RW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum rw_status {
    RW_OK,
    RW_INVALID,     /* a bad value, recipe or argument; trying again will not help */
    RW_NO_MEMORY,   /* an allocation failed */
    RW_UNAVAILABLE, /* the back end or device asked for is missing, or failed a check */
    RW_FAILED,      /* something broke while running, such as a lost device */
    RW_CANCELLED    /* the progress callback returned false */
} rw_status;

typedef struct rw_error {
    rw_status status;
    char message[1024]; /* one line of UTF-8 that names the cause, with no newline */
} rw_error;

/* The library's version, as "MAJOR.MINOR.PATCH". */
RW_API const char *rw_version(void);

/* The name in a NULL-ended list that a misspelled word was most likely meant to be, or NULL. */
RW_API const char *rw_nearest_name(const char *word, const char *const *names);

/* ---- The parameter table ---- */

typedef enum rw_parameter_type {
    RW_PARAMETER_INTEGER,
    RW_PARAMETER_REAL,
    RW_PARAMETER_BOOLEAN,
    RW_PARAMETER_CHOICE, /* one of `choices` */
    RW_PARAMETER_FILE,   /* one of `choices`, or the name of a file whose content is attached */
    RW_PARAMETER_TEXT    /* only in steps: a formula, a list of points or the name of a preset */
} rw_parameter_type;

#define RW_MAX_COMPONENTS 4

typedef struct rw_component {
    const char *name;        /* "X", "RADIUS"; NULL when the parameter is a single number */
    double minimum, maximum; /* what is accepted */
    double usual_minimum, usual_maximum; /* what a slider should span */
    bool logarithmic;                    /* a slider should move by ratios */
} rw_component;

typedef struct rw_parameter {
    const char *key;
    const char *stage; /* the heading it is listed under; rows of one stage are adjacent */
    const char *unit;  /* "" for none */
    const char *help;
    const char *default_value; /* "auto" where the value follows from the rest of the recipe */
    rw_parameter_type type;
    const char *const *choices; /* ends with NULL; NULL for numbers */
    size_t component_count;     /* of a number parameter */
    rw_component components[RW_MAX_COMPONENTS];
} rw_parameter;

/* Rows are constant and live as long as the library. Both look-ups give NULL for no such row;
   a key may be in any letter case, with `_` for `-`. */
RW_API const rw_parameter *rw_parameter_at(size_t index);
RW_API const rw_parameter *rw_parameter_find(const char *key);

typedef struct rw_preset {
    const char *name;
    const char *summary;
    const char *text; /* the recipe file */
} rw_preset;

/* The built-in recipes; NULL past the last. */
RW_API const rw_preset *rw_preset_at(size_t index);

/* ---- Recipes ---- */

typedef struct rw_recipe rw_recipe;

/* A new recipe holds the table's defaults. A clone shares attachments with its original, so it is
   cheap; the two are independent from then on. Destroying NULL does nothing. */
RW_API rw_status rw_recipe_create(rw_recipe **recipe, rw_error *error);
RW_API rw_status rw_recipe_clone(const rw_recipe *original, rw_recipe **recipe, rw_error *error);
RW_API void rw_recipe_destroy(rw_recipe *recipe);

/* Sets one key from text as it would stand in a recipe file, or from `count` numbers. Each value
   is checked alone; rw_recipe_check judges the combination. Setting a file key drops what was
   attached to it. */
RW_API rw_status rw_recipe_set(rw_recipe *recipe, const char *key, const char *value,
                               rw_error *error);
RW_API rw_status rw_recipe_set_numbers(rw_recipe *recipe, const char *key, const double *numbers,
                                       size_t count, rw_error *error);

/* Whether a key has a value of its own, and not its default or that of a step's `preset`.
   Unsetting gives it that one again. */
RW_API bool rw_recipe_is_set(const rw_recipe *recipe, const char *key);
RW_API rw_status rw_recipe_unset(rw_recipe *recipe, const char *key, rw_error *error);

/* Applies a preset, or the `length` bytes of a recipe file, over the recipe's present values.
   `name` is what error messages call the text. */
RW_API rw_status rw_recipe_preset(rw_recipe *recipe, const char *name, rw_error *error);
RW_API rw_status rw_recipe_parse(rw_recipe *recipe, const char *text, size_t length,
                                 const char *name, rw_error *error);

/* Write one key's value as it was set ("auto" included), or the complete recipe file. Both work as
   snprintf does: they return the whole length, and `text` may be NULL when `capacity` is 0. */
RW_API size_t rw_recipe_get(const rw_recipe *recipe, const char *key, char *text, size_t capacity);
RW_API size_t rw_recipe_print(const rw_recipe *recipe, char *text, size_t capacity);

/* As rw_recipe_print, but as a revision of the recipe file `original`, whose comments, order and
   spelling stay wherever the recipe has not changed. It leaves out defaults, and does not spell out
   a step's `preset`. */
RW_API size_t rw_recipe_revise(const rw_recipe *recipe, const char *original, char *text,
                               size_t capacity);

/* Gives the numbers in effect for a key, with "auto" worked out (and `spacing` from `extent`, or
   the reverse), and returns their count: 0 for an unknown or file key. A choice gives its index.
   What follows from `fit`, `sea-share` or the ground under a pad is measured by the first call that
   needs it. That takes as long as a small render, and gives 0 if the recipe cannot render. */
RW_API size_t rw_recipe_numbers(const rw_recipe *recipe, const char *key,
                                double numbers[RW_MAX_COMPONENTS]);

/* True when that call would have to measure. A recipe shares what was measured with its clones, so
   a change of look or of view, or a return to a recent shape, measures nothing again. */
RW_API bool rw_recipe_awaits_survey(const rw_recipe *recipe, const char *key);

/* False when the rest of the recipe leaves this key without effect, as `noise` is for a
   subdivision source. */
RW_API bool rw_recipe_uses(const rw_recipe *recipe, const char *key);

/* Whether the recipe can be rendered: its values fit together and its files are attached. */
RW_API rw_status rw_recipe_check(const rw_recipe *recipe, rw_error *error);

/* Hashes of everything that decides the samples, attached content included and file names not.
   The shape leaves out what only changes the look (ramp, light, ranges and so on). */
RW_API uint64_t rw_recipe_identity(const rw_recipe *recipe);
RW_API uint64_t rw_recipe_shape_identity(const rw_recipe *recipe);

/* ---- Steps: the named sections of a recipe ----
   Wherever a call takes a key, "NAME.KEY" is that key of the step NAME. Setting "NAME.type" adds
   the step if there is none, and empties it if it has another type. */

#define RW_MAX_STEPS 1024
#define RW_MAX_MATERIALS 32
#define RW_MAX_STEP_NAME 48 /* letters, digits, _ and -, starting with a letter */
#define RW_MAX_POINTS 16384 /* in one polygon or line */

typedef struct rw_step_type {
    const char *name;
    const char *help;
} rw_step_type;

/* The types of steps and the keys of one; NULL past the last. A default "none" is no value. */
RW_API const rw_step_type *rw_step_type_at(size_t index);
RW_API const rw_parameter *rw_step_parameter_at(const char *type, size_t index);

/* The row of a key of this recipe, with a step's name or without; NULL for no such key. */
RW_API const rw_parameter *rw_recipe_parameter(const rw_recipe *recipe, const char *key);

/* A step's name and type, which last until the recipe is changed. Both are NULL past the last.
   A step with `mute` acts as a "formula" of 0, and has that type here; "NAME.type" has its own. */
typedef struct rw_step {
    const char *name, *type;
} rw_step;

RW_API size_t rw_recipe_step_count(const rw_recipe *recipe);
RW_API rw_step rw_recipe_step_at(const rw_recipe *recipe, size_t index);

/* A new step comes last; moving one gives it that index. A formula may name only earlier steps,
   which is for rw_recipe_check to judge. */
RW_API rw_status rw_recipe_add_step(rw_recipe *recipe, const char *name, const char *type,
                                    rw_error *error);
RW_API rw_status rw_recipe_move_step(rw_recipe *recipe, const char *name, size_t index,
                                     rw_error *error);
RW_API rw_status rw_recipe_remove_step(rw_recipe *recipe, const char *name, rw_error *error);

/* Formulas follow a step that is renamed. A copy comes right after its original. */
RW_API rw_status rw_recipe_rename_step(rw_recipe *recipe, const char *name, const char *new_name,
                                       rw_error *error);
RW_API rw_status rw_recipe_copy_step(rw_recipe *recipe, const char *name, const char *new_name,
                                     rw_error *error);

/* Whether the formula of the step `reader` names the step `name`. */
RW_API bool rw_recipe_step_reads(const rw_recipe *recipe, const char *reader, const char *name);

/* ---- Attachments: the content behind file keys ----
   Each call sets its key to `name`, and all but rw_recipe_adopt_raster copy the content. */

#define RW_MAX_RAMP_STOPS 4096
#define RW_MAX_IMAGE_SIDE 16384

typedef struct rw_ramp_stop {
    double value; /* meters, or a fraction of `display-range` when `relative` */
    bool relative;
    uint8_t color[4]; /* red, green, blue, alpha */
} rw_ramp_stop;

/* Stops may come in any order; two with one value make a hard step, in the order given. */
RW_API rw_status rw_recipe_attach_ramp(rw_recipe *recipe, const char *name,
                                       const rw_ramp_stop *stops, size_t count, rw_error *error);

/* The same for `key`, which is "ramp" or that of a step. In a `hinged` ramp of sea and land,
   relative values run from -1 at the bottom of `display-range`, through 0 at 0 meters, to 1 at its
   top. */
RW_API rw_status rw_recipe_attach_stops(rw_recipe *recipe, const char *key, const char *name,
                                        const rw_ramp_stop *stops, size_t count, bool hinged,
                                        rw_error *error);

/* A picture of a lit sphere: width * height RGBA pixels, top row first. */
RW_API rw_status rw_recipe_attach_material(rw_recipe *recipe, const char *name, const uint8_t *rgba,
                                           uint32_t width, uint32_t height, rw_error *error);

typedef struct rw_raster {
    const float *samples; /* width * height finite values, north row first */
    uint32_t width, height;
    bool in_meters; /* otherwise 0 to 1, which for `input` spans `base` to `base` + `height` */
    double spacing; /* meters between samples, or 0 when the file does not say */
} rw_raster;

/* `key` is "input" (the heights of `source = file`), "mask" (0 to 1), one of those in a step, or
   the "file" of an image step (0 to 1). */
RW_API rw_status rw_recipe_attach_raster(rw_recipe *recipe, const char *key, const char *name,
                                         const rw_raster *raster, rw_error *error);

/* The same without the copy. The samples must be writable, and belong to the library from this call
   on: it passes them to `release`, on any thread, when no recipe holds them or the call fails.
   `step` is the distance between the levels to which they were rounded, such as 1 for whole meters,
   or 0; enlarging smooths those away. The levels of 8 bits from 0 to 1 are found untold. */
RW_API rw_status rw_recipe_adopt_raster(rw_recipe *recipe, const char *key, const char *name,
                                        const rw_raster *raster, double step,
                                        void (*release)(void *samples), rw_error *error);

/* True when the key names a file whose content has not been attached yet. */
RW_API bool rw_recipe_awaits(const rw_recipe *recipe, const char *key);

/* The hash of what is attached to a file key, or 0 for nothing. */
RW_API uint64_t rw_recipe_attachment_identity(const rw_recipe *recipe, const char *key);

/* The `spacing` of the input that is attached to a key, or 0. */
RW_API double rw_recipe_attachment_spacing(const rw_recipe *recipe, const char *key);

/* ---- Contexts: where the work runs ---- */

/* A Vulkan device is checked against the CPU for each kernel, by the first call that needs it. If
   it differs, RW_BACKEND_VULKAN fails such calls with RW_UNAVAILABLE. */
typedef enum rw_backend {
    RW_BACKEND_AUTO, /* for each call: a hardware GPU if that is faster and exact, else the CPU */
    RW_BACKEND_VULKAN,
    RW_BACKEND_CPU,
    RW_BACKEND_REFERENCE /* the scalar definition: slow, for checking the others */
} rw_backend;

typedef enum rw_simd {
    RW_SIMD_AUTO,
    RW_SIMD_AVX512,
    RW_SIMD_AVX2,
    RW_SIMD_SSE2,
    RW_SIMD_NEON,
    RW_SIMD_WASM /* WebAssembly's 128-bit SIMD */
} rw_simd;

/* The names that the command line uses; NULL past the last value. */
RW_API const char *rw_backend_name(rw_backend backend);
RW_API const char *rw_simd_name(rw_simd simd);

/* Whether this build can use that instruction set on this processor. */
RW_API bool rw_simd_available(rw_simd simd);

typedef struct rw_device {
    char name[256];
    char driver[512];
    bool hardware; /* false for a software driver such as lavapipe */
} rw_device;

/* Describes up to `capacity` Vulkan devices, and sets `count` to the number present. With no
   loader or no device it fails with RW_UNAVAILABLE, and says what to install. */
RW_API rw_status rw_devices(rw_device *devices, size_t capacity, size_t *count, rw_error *error);

#define RW_MAX_THREADS 1024

typedef struct rw_context_options {
    rw_backend backend;
    int32_t device;   /* an index into rw_devices, or -1 for the best */
    uint32_t threads; /* 0 for one per processor */
    rw_simd simd;
    bool allow_inexact; /* use a device for kernels that it gets wrong; its samples may differ */
    double work;        /* rw_work of all that the context will do, or 0 if unknown. RW_BACKEND_AUTO
                           starts no GPU for work that the CPU would finish sooner. */
} rw_context_options;

RW_API rw_context_options rw_context_defaults(void);

/* A rough estimate of the seconds that one CPU thread needs for so many samples of a recipe. */
RW_API double rw_work(const rw_recipe *recipe, double sample_count);

/* One thread at a time may use a context; separate contexts are independent. `options` may be NULL
   for the defaults. Destroying NULL does nothing. */
typedef struct rw_context rw_context;

RW_API rw_status rw_context_create(const rw_context_options *options, rw_context **context,
                                   rw_error *error);
RW_API void rw_context_destroy(rw_context *context);

typedef struct rw_context_info {
    rw_backend backend; /* never RW_BACKEND_AUTO, under which Vulkan takes only large calls */
    char name[320];     /* "cpu (avx512, 2 threads)", "vulkan (NVIDIA H100)" */
    char notice[1100];  /* why a GPU was given up or is inexact; "" when there is nothing to say */
    double kernel_seconds;   /* Vulkan, over the context's life: device time in kernels */
    double transfer_seconds; /* and in copying results to host memory */
} rw_context_info;

RW_API rw_context_info rw_context_describe(const rw_context *context);

/* Called after each tile and within long ones, on the thread that called the library, with the
   fraction done of that call. Returning false cancels it within a second, which leaves its outputs
   partly written. The callback must not use the context. NULL removes it. */
typedef bool (*rw_progress)(double fraction, void *user);
RW_API void rw_context_set_progress(rw_context *context, rw_progress progress, void *user);

/* ---- Caches ----
   A context keeps slow work for its later calls, with any recipe. That changes no sample. */

typedef enum rw_cache {
    RW_CACHE_GROUND,   /* blocks of eroded ground, at 28 bytes a cell; 64 MiB at first */
    RW_CACHE_PROVINCES /* solved drainage; 128 MiB at first */
} rw_cache;

typedef struct rw_cache_info {
    size_t budget, bytes;
    uint64_t hits, misses; /* of look-ups, over the cache's life */
    uint64_t cells;        /* eroded or solved, halos included, whether they were kept or not */
} rw_cache_info;

/* Sets a budget; what was used longest ago is dropped to meet it. A call keeps its finest ground
   only if that takes at most two thirds of the budget, and with 0 it keeps none. The province that
   was used last always stays. */
RW_API void rw_context_set_cache(rw_context *context, rw_cache cache, size_t bytes);

/* A hash of what erosion and drainage follow from, wherever and however finely they are sampled.
   While it stays the same, the caches hold good, unless `resample-width` changes over an image. It
   may differ between releases. */
RW_API uint64_t rw_recipe_erosion_identity(const rw_recipe *recipe);

/* Any thread may ask, also while the context is in use. */
RW_API rw_cache_info rw_context_cache(const rw_context *context, rw_cache cache);

/* Drops the context's caches for those of `other`, with their budgets and counts. Both contexts may
   then be used at once, and destroyed in any order. `other` may be in use meanwhile. It refuses the
   reference, and a context with `allow_inexact`. */
RW_API rw_status rw_context_share_caches(rw_context *context, const rw_context *other,
                                         rw_error *error);

/* ---- Layers ---- */

typedef enum rw_layer {
    RW_LAYER_HEIGHT,
    RW_LAYER_GRAY,
    RW_LAYER_DISPLACEMENT,
    RW_LAYER_DETJ,
    RW_LAYER_NORMAL,
    RW_LAYER_SLOPE,
    RW_LAYER_HILLSHADE,
    RW_LAYER_COLOR,
    RW_LAYER_TERRAIN,
    RW_LAYER_FLOW,
    RW_LAYER_WEAR,
    RW_LAYER_DEPOSIT,
    RW_LAYER_CURVATURE,
    RW_LAYER_OCCLUSION,
    RW_LAYER_SPLAT,
    RW_LAYER_WATER,
    RW_LAYER_ALBEDO,
    RW_LAYER_COUNT,
    RW_LAYER_FIRST_SPLAT = 512, /* plus k, for materials 4k to 4k + 3; see below */
    RW_LAYER_LAST_SPLAT = RW_LAYER_FIRST_SPLAT + RW_MAX_MATERIALS / 4 - 1,
    RW_LAYER_FIRST_STEP = 1024, /* plus the index of a step, for its field */
    RW_LAYER_LAST_STEP = RW_LAYER_FIRST_STEP + RW_MAX_STEPS - 1
} rw_layer;

typedef enum rw_encoding {
    RW_DATA,   /* the quantity: `data_channels` interleaved floats a sample */
    RW_PICTURE /* the picture: `picture_channels` unsigned integers of `picture_bits` a sample */
} rw_encoding;

typedef struct rw_layer_info {
    const char *name;
    const char *unit; /* of the data; "" for none */
    const char *help;
    uint32_t data_channels;    /* 0 for a layer that is only a picture */
    uint32_t picture_channels; /* 1 for gray, 4 for RGBA */
    uint32_t picture_bits;     /* 16 for `height` (in the host's byte order), otherwise 8 */
    bool picture_alpha;        /* false when alpha is always 255, so that a file may drop it */
} rw_layer_info;

/* NULL for a value that is no layer. */
RW_API const rw_layer_info *rw_layer_describe(rw_layer layer);

/* Looks a layer up by name; the error suggests the nearest one. */
RW_API rw_status rw_layer_find(const char *name, rw_layer *layer, rw_error *error);

/* The same among the layers and the steps of a recipe. */
RW_API rw_status rw_recipe_find_layer(const rw_recipe *recipe, const char *name, rw_layer *layer,
                                      rw_error *error);

/* Bytes in one sample of an output, or 0 when the layer has no such encoding. */
RW_API size_t rw_sample_bytes(rw_layer layer, rw_encoding encoding);

/* A recipe's materials, in order; one without any has rock, grass, sand and snow. A name lasts
   until the recipe is changed, and is NULL past the last. The pictures from RW_LAYER_FIRST_SPLAT on
   hold four weights each, with 0 past the last material. A sample's weights sum to 255. */
RW_API size_t rw_recipe_material_count(const rw_recipe *recipe);
RW_API const char *rw_recipe_material_name(const rw_recipe *recipe, size_t index);

/* Adds the rules of the built-in covers as material steps, which give the same pictures until they
   are edited. It refuses a recipe that has materials, or a step with one of their names. */
RW_API rw_status rw_recipe_add_materials(rw_recipe *recipe, rw_error *error);

/* ---- Rendering ---- */

/* A rectangle of samples. It may lie anywhere, also outside the image: the world has no edge. */
typedef struct rw_region {
    int32_t x, y;
    uint32_t width, height;
} rw_region;

/* The recipe's whole image. */
RW_API rw_region rw_recipe_region(const rw_recipe *recipe);

/* A caller that renders in pieces wastes little on halos if they have at least this many rows and
   columns. It is far larger with erosion than without. */
RW_API uint32_t rw_recipe_piece_size(const rw_recipe *recipe);

#define RW_MAX_OUTPUTS 32

typedef struct rw_output {
    rw_layer layer;
    rw_encoding encoding;
    void *samples;    /* room for the region's rows, north row first, aligned for the sample type */
    size_t row_bytes; /* from one row to the next; 0 for rows without gaps */
} rw_output;

/* Fills each output with the samples of `region`, sharing one computation among them. */
RW_API rw_status rw_render(rw_context *context, const rw_recipe *recipe, rw_region region,
                           const rw_output *outputs, size_t output_count, rw_error *error);

/* A region's heights, kept so that it can be shaded again without being generated again. It takes
   4 bytes a sample (16 with erosion, 24 with drainage), is of no context, and never changes. */
typedef struct rw_surface rw_surface;

RW_API rw_status rw_surface_create(rw_context *context, const rw_recipe *recipe, rw_region region,
                                   rw_surface **surface, rw_error *error);
RW_API void rw_surface_destroy(rw_surface *surface);

/* Gives the bits that rw_render would for the surface's region. The recipe must have the shape
   identity of the one that made the surface. */
RW_API rw_status rw_surface_render(rw_context *context, const rw_surface *surface,
                                   const rw_recipe *recipe, const rw_output *outputs,
                                   size_t output_count, rw_error *error);

/* ---- Points ---- */

typedef struct rw_point {
    double x, y; /* meters */
} rw_point;

/* The points that a `polygon` or `line` key lists, and the ends of the straight pieces that a line
   through some points is cut into. Both store up to `capacity` points, and return how many there
   are: 0 for another key, for neighbors that coincide, or when memory runs out. */
RW_API size_t rw_recipe_points(const rw_recipe *recipe, const char *key, rw_point *points,
                               size_t capacity);
RW_API size_t rw_curve_points(const rw_point *through, size_t count, rw_point *points,
                              size_t capacity);

typedef struct rw_sample {
    float height;      /* meters: the bits that a render has at the same position */
    float gradient[2]; /* analytic, in meters per meter along x and y */
} rw_sample;

/* Evaluates `count` arbitrary points. With erosion, the first point in new land costs about as much
   as rendering a small tile around it, and later ones find that ground in the context's cache. */
RW_API rw_status rw_query(rw_context *context, const rw_recipe *recipe, const rw_point *points,
                          size_t count, rw_sample *samples, rw_error *error);

#define RW_MAX_WARP_LEVELS 4

/* One point's way through the pipeline. Positions and displacements are in units of `scale`. */
typedef struct rw_trace {
    uint32_t level_count;
    double start[2];
    double bumped[2];                           /* start, moved by `bump` */
    float displacements[RW_MAX_WARP_LEVELS][2]; /* each level's field, before `warp` scales it */
    double path[RW_MAX_WARP_LEVELS][2];         /* the position after each level */
    double end[2];
    float detj;
    rw_sample sample;
    double slope; /* degrees, from the analytic gradient */
} rw_trace;

RW_API rw_status rw_probe(rw_context *context, const rw_recipe *recipe, rw_point point,
                          rw_trace *trace, rw_error *error);

/* ---- Levels of detail ---- */

/* As `finest`, it gives the quickest first image: nothing is eroded, not even for the surveys, so
   the fit, pads and roads follow the uneroded ground. */
#define RW_SKETCH 1e9

typedef struct rw_detail {
    rw_point origin; /* of sample (0, 0) */
    double spacing;
    double finest; /* erosion ends at the level whose cells are nearest to this; 0 for all levels */
} rw_detail;

/* Level 0 is the recipe as it is. Each level above doubles the spacing, and leaves out the erosion
   that its samples could not show; each level below halves the spacing. */
RW_API rw_detail rw_recipe_detail(const rw_recipe *recipe, int32_t level);

/* Makes a checked recipe of the same world at that detail, for any call. Its frame, fit, rivers,
   pads and roads stay those of the original, whose surveys and cached ground it shares. Regions of
   one detail join exactly, and details with the same erosion agree in the heights that they share.
   With `seamless`, the spacing is rounded so that whole samples span the period. */
RW_API rw_status rw_recipe_at_detail(const rw_recipe *original, rw_detail detail,
                                     rw_recipe **recipe, rw_error *error);

/* ---- Water ---- */

typedef struct rw_water_sample {
    float level; /* of the river, lake or sea; on dry land the sea's, so not above the ground */
    float depth; /* the bits that the layer `water` has at the same position; 0 on dry land */
} rw_water_sample;

/* As rw_query, for the water over the points. */
RW_API rw_status rw_query_water(rw_context *context, const rw_recipe *recipe,
                                const rw_point *points, size_t count, rw_water_sample *samples,
                                rw_error *error);

typedef struct rw_river_point {
    double x, y;
    float level; /* of the water; it never rises from one point to the next */
    float width; /* meters */
    float area;  /* square kilometers drained */
} rw_river_point;

typedef enum rw_river_end {
    RW_END_RIVER, /* on the line of a larger one */
    RW_END_LAKE,
    RW_END_SEA,
    RW_END_EDGE /* of the region, or of what `drainage = frame` solves */
} rw_river_end;

/* The middle of a river, downstream, from its spring, a lake, a fork or the region's edge. */
typedef struct rw_river {
    const rw_river_point *points;
    size_t point_count; /* at least 2 */
    rw_river_end end;
} rw_river;

typedef struct rw_island {
    const rw_point *shore; /* clockwise on the map; the first point is not repeated */
    size_t point_count;
} rw_island;

typedef struct rw_lake {
    const rw_point *shore; /* counterclockwise on the map; the first point is not repeated */
    size_t point_count;
    float level;
    const rw_island *islands;
    size_t island_count;
} rw_lake;

typedef struct rw_waters {
    const rw_river *rivers;
    size_t river_count;
    const rw_lake *lakes;
    size_t lake_count;
} rw_waters;

/* Lists the water from a region's first sample to one spacing past its last, so that the lists of
   neighboring regions meet. Rivers are cut off there; a lake whose bounding box reaches in comes
   whole. Without drainage the lists are empty. They belong to no context. Destroying NULL does
   nothing. */
RW_API rw_status rw_waters_create(rw_context *context, const rw_recipe *recipe, rw_region region,
                                  rw_waters **waters, rw_error *error);
RW_API void rw_waters_destroy(rw_waters *waters);

/* ---- Scatter and roads ---- */

/* One point of a scatter step. */
typedef struct rw_instance {
    double x, y;  /* meters */
    uint64_t id;  /* a hash below 2^53; copies in a seamless world share it */
    float height; /* of the ground there */
    float yaw;    /* degrees clockwise from above, from 0 up to 360 */
    float size;   /* within the step's `size` */
} rw_instance;

/* Takes the next few points, on the thread that called the library; they last until it returns.
   Returning false cancels the call. It must not use the context. */
typedef bool (*rw_instance_receiver)(const rw_instance *instances, size_t count, void *user);

/* Gives the points of the scatter step of this name, from a region's first sample up to, but not
   including, one spacing past its last. So each point is in exactly one of a row of regions. Their
   order is fixed in the world, and memory does not grow with their number. */
RW_API rw_status rw_scatter(rw_context *context, const rw_recipe *recipe, const char *step,
                            rw_region region, rw_instance_receiver receive, void *user,
                            rw_error *error);

/* About how many points that would be at full density, found at no cost; 0 for no such step.
   rw_scatter refuses more than the limit. */
#define RW_MAX_SCATTER_PLACES 1e8
RW_API double rw_scatter_places(const rw_recipe *recipe, const char *step, rw_region region);

typedef struct rw_road_point {
    double x, y;
    float level; /* of the bed */
} rw_road_point;

/* Gives up to `capacity` points along the middle of the road of this name, about a width apart, and
   sets `count` to the number that it has. `points` may be NULL when `capacity` is 0. */
RW_API rw_status rw_road_line(rw_context *context, const rw_recipe *recipe, const char *step,
                              rw_road_point *points, size_t capacity, size_t *count,
                              rw_error *error);

/* ---- Readings ---- */

typedef struct rw_stats {
    uint64_t fingerprint; /* XXH3-64 of the heights, as little-endian floats in row order */
    double height_min, height_max;
    double range[2];
    double displacement_mean; /* length, in units of `scale` */
    double detj_median, detj_min, fold_percent;
    double detj_area_median, fold_area_percent; /* by the signed area of a small mapped square */
    double slope_median;                        /* degrees */
    double near_zero_percent;                   /* of the field before the ridge: abs(n) < 0.05 */
    double luminance_quantiles[3];              /* 5, 50 and 95% of the picture, 0 to 255 */
} rw_stats;

/* Measures a region, in memory that does not grow with its height. `picture` is the layer whose
   luminance is read. */
RW_API rw_status rw_measure(rw_context *context, const rw_recipe *recipe, rw_region region,
                            rw_layer picture, rw_stats *stats, rw_error *error);

#ifdef __cplusplus
}
#endif

#endif
