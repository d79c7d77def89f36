#include "view/work/preview.h"

#include "os/clock.h"
#include "view/work/dots.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* A stage that took no longer than this is shown first, without a draft before it. For kept heights
   the limit is higher, since a draft of another shape would flicker. */
#define PROMPT_SECONDS 0.020
#define PROMPT_SHADING_SECONDS 0.120

/* A job's first image is finished even when it is outdated, or a drag would never show one. */
#define GRACE_SECONDS 0.150

/* The middle stage of a map is worth its cost only when the last takes longer than this. */
#define SLOW_SECONDS 0.500

static const struct {
    uint32_t map_divisor;
    uint32_t ring_cells[RING_COUNT];
    double erosion_cells[RING_COUNT]; /* at most this many of the finest cells span the ground */
} stages[STAGE_COUNT] = {
    {4, {256, 256}, {160, 80}}, {2, {1024, 512}, {640, 320}}, {1, {2048, 2048}, {6000, 1400}}};

const char *const camera_names[] = {"map", "3d", NULL};

typedef struct PreviewJob {
    WorkerJob job;
    PreviewSubject subject;
} PreviewJob;

typedef struct Task {
    BackgroundWorker *worker;
    rw_context *context;
    PreviewCache *cache;
    const rw_recipe *recipe;
    PreviewSubject subject;
    uint32_t ring_count;
    bool rough[STAGE_COUNT];
    double grace_end;
    bool generating;
    DotCount dots;
    bool dotting; /* the last stage is being painted again, with the dots */
    rw_error *error;
} Task;

static bool is_wanted(double fraction, void *user) {
    (void)fraction;
    const Task *task = user;
    if (clock_seconds() < task->grace_end) return true;
    return !(task->generating ? worker_has_moved_on(task->worker)
                              : worker_is_outdated(task->worker));
}

static PreviewCanvas *stage_canvases(const Task *task, int stage) {
    return task->cache->canvases[task->subject.camera][stage];
}

static bool is_scenic(const Task *task) {
    return task->subject.camera == CAMERA_3D && task->subject.layer == RW_LAYER_TERRAIN;
}

static bool is_airless(const Task *task) {
    return is_scenic(task) && recipe_says(task->recipe, "ramp", "moon");
}

/* The 3D view brings its own sun, so it takes the ground's colors as lit from overhead. */
static void suit_3d(const Task *task, rw_recipe *recipe) {
    (void)rw_recipe_set(recipe, "normal-green", "up", NULL);
    if (is_scenic(task)) (void)rw_recipe_set(recipe, "light", "0,90", NULL);
}

static rw_status prepare_canvas(Task *task, int stage, uint32_t ring) {
    GroundRectangle ground = task->subject.ground;
    double width = fmax(ground.width, ground.height), cells = stages[stage].erosion_cells[ring];
    uint32_t columns = (task->subject.columns - 1) / stages[stage].map_divisor + 1;
    bool map = task->subject.camera == CAMERA_MAP;
    if (!map) {
        columns = stages[stage].ring_cells[ring] + 1;
        if (ring == RING_SURROUNDINGS) width *= SURROUNDINGS_SCALE;
        double covered = width * columns / (columns - 1);
        rw_point center = ground_center(ground);
        ground =
            (GroundRectangle){center.x - covered / 2, center.y - covered / 2, covered, covered};
    }
    Sampling sampling;
    rw_status status = sample_ground(task->recipe, ground, columns, &sampling, task->error);
    if (!map) suit_3d(task, sampling.recipe);
    bool rough = coarsen_erosion(sampling.recipe, width / cells);
    if (ring == RING_IMAGE) task->rough[stage] = rough;
    if (status == RW_OK) status = rw_recipe_check(sampling.recipe, task->error);
    if (status != RW_OK) {
        rw_recipe_destroy(sampling.recipe);
        return status;
    }
    canvas_adopt(&stage_canvases(task, stage)[ring], sampling,
                 map && stage == STAGE_COUNT - 1 ? MAX_BANDS : 1);
    return RW_OK;
}

static bool is_prompt(const Task *task, int stage) {
    double seconds = 0, limit = PROMPT_SHADING_SECONDS;
    for (uint32_t ring = 0; ring < task->ring_count; ring++) {
        const PreviewCanvas *canvas = &stage_canvases(task, stage)[ring];
        if (canvas->shade_seconds == 0) return false;
        seconds += canvas->shade_seconds;
        if (canvas_has_heights(canvas)) continue;
        seconds += canvas->generate_seconds;
        limit = PROMPT_SECONDS;
    }
    return seconds <= limit;
}

static bool is_needless(const Task *task, int stage) {
    if (task->subject.camera != CAMERA_MAP || stage != STAGE_COUNT - 2) return false;
    const PreviewCanvas *last = stage_canvases(task, STAGE_COUNT - 1);
    return canvas_has_heights(last) || last->generate_seconds < SLOW_SECONDS;
}

static Preview *preview_create(const Task *task, int stage, size_t payload) {
    const rw_recipe *recipe = stage_canvases(task, stage)->sampling.recipe;
    Preview *preview = present(malloc(sizeof *preview + payload));
    *preview = (Preview){.subject = task->subject,
                         .rough = task->rough[stage],
                         .erosion_levels = rw_recipe_uses(recipe, "erosion-levels")
                                               ? recipe_number(recipe, "erosion-levels")
                                               : -1};
    return preview;
}

static void post(Task *task, int stage, Preview *preview) {
    preview->complete =
        preview->ends_stage && stage == STAGE_COUNT - 1 && (task->dotting || task->dots.shown == 0);
    preview->crowded = task->dots.crowded > 0;
    preview->device = rw_context_describe(task->context);
    for (int camera = 0; camera < CAMERA_COUNT; camera++)
        for (int other = 0; other < STAGE_COUNT; other++)
            for (int ring = 0; ring < RING_COUNT; ring++)
                preview->generated += task->cache->canvases[camera][other][ring].generated;
    worker_post(task->worker, &preview->result);
    task->grace_end = 0;
}

static rw_status paint_band(Task *task, PreviewCanvas *canvas, uint32_t band, const Paint *paint) {
    task->generating = true;
    rw_status status = canvas_generate(canvas, task->context, band, task->error);
    task->generating = false;
    if (status != RW_OK) return status;
    if (!is_wanted(0, task)) return RW_CANCELLED;
    return canvas_shade(canvas, task->context, band, paint, task->error);
}

static Paint paint_create(rw_layer layer, uint8_t *rgba, size_t count) {
    Paint paint = {.layer = layer, .rgba = rgba, .quantity = legend_quantity(layer)};
    if (paint.quantity != RW_LAYER_COUNT) paint.values = allocate(count * sizeof(float));
    return paint;
}

static void post_rows(Task *task, int stage, const Paint *paint, uint32_t first, uint32_t end) {
    const Sampling *sampling = &stage_canvases(task, stage)->sampling;
    size_t row_bytes = (size_t)4 * sampling->region.width;
    Preview *preview = preview_create(task, stage, row_bytes * (end - first));
    preview->ground = sampling->ground;
    preview->width = sampling->region.width;
    preview->height = sampling->region.height;
    preview->first_row = first;
    preview->row_count = end - first;
    preview->rgba = memcpy(preview + 1, paint->rgba + row_bytes * first, row_bytes * (end - first));
    preview->ends_stage = end == preview->height;
    if (preview->ends_stage && paint->values)
        preview->legend = legend_read(paint->quantity, paint->values, paint->rgba,
                                      (size_t)preview->width * preview->height);
    post(task, stage, preview);
}

/* A job's first image is posted whole, since it replaces one of another terrain. */
static rw_status paint_map(Task *task, int stage) {
    PreviewCanvas *canvas = stage_canvases(task, stage);
    size_t count = (size_t)canvas->sampling.region.width * canvas->sampling.region.height;
    Paint paint = paint_create(task->subject.layer, allocate(4 * count), count);
    paint.overlay = task->subject.overlay;
    if (paint.overlay != RW_LAYER_COUNT) paint.weights = allocate(count * sizeof(float));
    bool whole = task->grace_end > 0 || task->dotting;
    rw_status status = RW_OK;
    for (uint32_t band = 0; band < canvas->band_count && status == RW_OK; band++) {
        status = paint_band(task, canvas, band, &paint);
        if (status == RW_OK && task->dotting && band + 1 == canvas->band_count)
            status = draw_dots(task->context, &canvas->sampling, paint.rgba, task->error);
        if (status == RW_OK && (!whole || band + 1 == canvas->band_count))
            post_rows(task, stage, &paint, whole ? 0 : canvas_band_row(canvas, band),
                      canvas_band_row(canvas, band + 1));
    }
    free(paint.rgba);
    free(paint.values);
    free(paint.weights);
    return status;
}

static Preview *relief_create(const Task *task, int stage) {
    const PreviewCanvas *canvases = stage_canvases(task, stage);
    size_t samples = 0;
    for (uint32_t ring = 0; ring < task->ring_count; ring++)
        samples +=
            (size_t)canvases[ring].sampling.region.width * canvases[ring].sampling.region.width;
    Preview *preview = preview_create(task, stage, 12 * samples);
    preview->ends_stage = true;

    GroundRectangle image = task->subject.ground;
    double width = fmax(image.width, image.height), light[RW_MAX_COMPONENTS];
    rw_recipe_numbers(task->recipe, "light", light);
    preview->relief = (Relief){.ring_count = task->ring_count,
                               .center = ground_center(image),
                               .width = width,
                               .reach = {image.width / width / 2, image.height / width / 2},
                               .light = {light[0], light[1]},
                               .airless = is_airless(task),
                               .scenic = is_scenic(task)};
    float *words = (float *)(preview + 1);
    for (uint32_t ring = 0; ring < task->ring_count; ring++) {
        uint32_t side = canvases[ring].sampling.region.width;
        size_t count = (size_t)side * side;
        preview->relief.rings[ring] =
            (Ring){side, words, (uint8_t *)(words + count), (uint8_t *)(words + 2 * count)};
        words += 3 * count;
    }
    return preview;
}

static rw_status paint_relief(Task *task, int stage) {
    Preview *preview = relief_create(task, stage);
    rw_status status = RW_OK;
    for (uint32_t number = 0; number < task->ring_count && status == RW_OK; number++) {
        Ring *ring = &preview->relief.rings[number];
        size_t count = (size_t)ring->side * ring->side;
        Paint paint = paint_create(task->subject.layer, ring->colors, count);
        float *own_values = paint.values;
        if (paint.quantity == RW_LAYER_HEIGHT) paint.values = ring->heights;
        paint.heights = ring->heights;
        if (is_scenic(task) && !is_airless(task)) paint.depths = allocate(count * sizeof(float));
        paint.normals = ring->light;
        status = paint_band(task, &stage_canvases(task, stage)[number], 0, &paint);
        if (status == RW_OK && task->dotting && number == RING_IMAGE)
            status = draw_dots(task->context, &stage_canvases(task, stage)->sampling, paint.rgba,
                               task->error);
        if (status == RW_OK && paint.values && number == RING_IMAGE)
            preview->legend = legend_read(paint.quantity, paint.values, paint.rgba, count);
        if (status == RW_OK && paint.depths) ring_flood(ring, paint.depths);
        free(paint.depths);
        free(own_values);
    }
    if (status != RW_OK) {
        free(preview);
        return status;
    }
    relief_finish(&preview->relief);
    post(task, stage, preview);
    return RW_OK;
}

static rw_status paint_stage(Task *task, int stage) {
    if (!is_wanted(0, task)) return RW_CANCELLED;
    return task->subject.camera == CAMERA_MAP ? paint_map(task, stage) : paint_relief(task, stage);
}

static rw_status run_stages(Task *task) {
    /* A recipe may pass a limit on one stage's grid only; the others still serve. */
    bool ready[STAGE_COUNT];
    rw_status last_status = RW_OK;
    int first = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        last_status = RW_OK;
        for (uint32_t ring = 0; ring < task->ring_count && last_status == RW_OK; ring++)
            last_status = prepare_canvas(task, stage, ring);
        ready[stage] = last_status == RW_OK;
        if (ready[stage] && is_prompt(task, stage)) first = stage;
    }
    if (last_status == RW_OK && task->subject.layer == RW_LAYER_TERRAIN)
        task->dots = count_dotted_steps(&stage_canvases(task, STAGE_COUNT - 1)->sampling);
    for (int stage = first; stage < STAGE_COUNT; stage++) {
        if (!ready[stage] || (stage > first && is_needless(task, stage))) continue;
        rw_status status = paint_stage(task, stage);
        if (status != RW_OK) return status;
    }
    task->dotting = task->dots.shown > 0;
    return task->dotting ? paint_stage(task, STAGE_COUNT - 1) : last_status;
}

static rw_status run_preview(BackgroundWorker *worker, rw_context *context, const WorkerJob *job,
                             void *cache, rw_error *error) {
    PreviewSubject subject = ((const PreviewJob *)job)->subject;
    Task task = {.worker = worker,
                 .context = context,
                 .cache = cache,
                 .recipe = job->recipe,
                 .subject = subject,
                 .ring_count = subject.camera == CAMERA_3D && subject.surroundings ? RING_COUNT : 1,
                 .grace_end = clock_seconds() + GRACE_SECONDS,
                 .error = error};
    rw_context_set_progress(context, is_wanted, &task);
    rw_status status = run_stages(&task);
    rw_context_set_progress(context, NULL, NULL);
    return status;
}

BackgroundWorker *preview_start(rw_context_options options, PreviewCache *cache) {
    return worker_start(options, run_preview, cache);
}

void preview_cache_clear(PreviewCache *cache) {
    for (int camera = 0; camera < CAMERA_COUNT; camera++)
        for (int stage = 0; stage < STAGE_COUNT; stage++)
            for (int ring = 0; ring < RING_COUNT; ring++)
                canvas_clear(&cache->canvases[camera][stage][ring]);
}

void preview_submit(BackgroundWorker *worker, uint64_t ticket, const rw_recipe *recipe,
                    PreviewSubject subject) {
    GroundRectangle ground = subject.ground;
    double view[] = {subject.camera, subject.columns, ground.x, ground.y, ground.width};
    uint64_t heights = XXH3_64bits_withSeed(view, sizeof view, rw_recipe_shape_identity(recipe));
    PreviewJob *job = allocate(sizeof *job);
    *job = (PreviewJob){{.recipe = recipe_copy(recipe), .ticket = ticket, .subject = heights},
                        subject};
    worker_submit(worker, &job->job);
}
