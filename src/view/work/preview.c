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
#define PROMPT_SHADING_SECONDS 0.040

/* A job's first image is finished even when it is outdated, or a drag would never show one. */
#define GRACE_SECONDS 0.150

/* The middle stage of a map is worth its cost only when the last takes longer than this. */
#define SLOW_SECONDS 0.500

static const struct {
    uint32_t divisor;
    double erosion_cells; /* about this many of the finest cells span the ground */
} stages[MAP_STAGES] = {{4, 0}, {4, 112}, {2, 450}, {1, 4200}};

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
    bool rough[MAP_STAGES];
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

static rw_status prepare_canvas(Task *task, int stage) {
    GroundRectangle ground = task->subject.ground;
    double finest = stage == MAP_SKETCH
                        ? RW_SKETCH
                        : fmax(ground.width, ground.height) / stages[stage].erosion_cells;
    uint32_t columns = (task->subject.columns - 1) / stages[stage].divisor + 1;
    Sampling sampling;
    rw_status status = sample_ground(task->recipe, ground, columns, finest, &sampling, task->error);
    if (status != RW_OK) return status;
    task->rough[stage] = erosion_levels(sampling.recipe) < erosion_levels(task->recipe);
    canvas_adopt(&task->cache->canvases[stage], sampling, stage == MAP_FULL ? MAX_BANDS : 1);
    return RW_OK;
}

static bool is_prompt(const PreviewCanvas *canvas) {
    if (canvas->shade_seconds == 0) return false;
    if (canvas_has_heights(canvas)) return canvas->shade_seconds <= PROMPT_SHADING_SECONDS;
    return canvas->shade_seconds + canvas->generate_seconds <= PROMPT_SECONDS;
}

static bool is_needless(const Task *task, int stage) {
    if (stage != MAP_MIDDLE) return false;
    const PreviewCanvas *last = &task->cache->canvases[MAP_FULL];
    return canvas_has_heights(last) || last->generate_seconds < SLOW_SECONDS;
}

static Preview *preview_create(const Task *task, int stage, size_t payload) {
    const rw_recipe *recipe = task->cache->canvases[stage].sampling.recipe;
    Preview *preview = present(malloc(sizeof *preview + payload));
    *preview = (Preview){.subject = task->subject,
                         .rough = task->rough[stage],
                         .erosion_levels = erosion_levels(recipe)};
    return preview;
}

static void post(Task *task, int stage, Preview *preview) {
    preview->complete =
        preview->ends_stage && stage == MAP_FULL && (task->dotting || task->dots.shown == 0);
    preview->crowded = task->dots.crowded > 0;
    preview->device = rw_context_describe(task->context);
    for (int other = 0; other < MAP_STAGES; other++)
        preview->generated += task->cache->canvases[other].generated;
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

/* In a color that no ground has, and thin enough for the relief to show through. */
static void tint_picture(const float *weights, uint8_t *rgba, size_t count) {
    static const float tint[] = {255, 60, 150}, opacity = 0.32f;
    for (size_t index = 0; index < count; index++) {
        if (weights[index] <= 0) continue;
        float share = opacity * (weights[index] < 1 ? weights[index] : 1);
        for (size_t channel = 0; channel < 3; channel++) {
            float own = rgba[4 * index + channel];
            rgba[4 * index + channel] = (uint8_t)(own + share * (tint[channel] - own));
        }
    }
}

static void post_rows(Task *task, int stage, const Paint *paint, uint32_t first, uint32_t end) {
    const Sampling *sampling = &task->cache->canvases[stage].sampling;
    size_t row_bytes = (size_t)4 * sampling->region.width;
    Preview *preview = preview_create(task, stage, row_bytes * (end - first));
    preview->ground = sampling->ground;
    preview->width = sampling->region.width;
    preview->height = sampling->region.height;
    preview->first_row = first;
    preview->row_count = end - first;
    preview->rgba = memcpy(preview + 1, paint->rgba + row_bytes * first, row_bytes * (end - first));
    if (paint->weights)
        tint_picture(paint->weights + (size_t)first * preview->width, preview->rgba,
                     (size_t)preview->row_count * preview->width);
    preview->ends_stage = end == preview->height;
    if (preview->ends_stage && paint->values)
        preview->legend = legend_read(paint->quantity, paint->values, paint->rgba,
                                      (size_t)preview->width * preview->height);
    post(task, stage, preview);
}

/* A job's first image is posted whole, since it replaces one of another terrain. */
static rw_status paint_stage(Task *task, int stage) {
    if (!is_wanted(0, task)) return RW_CANCELLED;
    PreviewCanvas *canvas = &task->cache->canvases[stage];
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

static rw_status run_stages(Task *task) {
    /* A recipe may pass a limit on one stage's grid only; the others still serve. */
    bool ready[MAP_STAGES];
    rw_status last_status = RW_OK;
    bool sketches = draft_needs_sketch(&task->cache->drafts, task->recipe);
    if (sketches && prepare_canvas(task, MAP_SKETCH) == RW_OK) (void)paint_stage(task, MAP_SKETCH);
    int first = MAP_DRAFT;
    for (int stage = first; stage < MAP_STAGES; stage++) {
        last_status = prepare_canvas(task, stage);
        ready[stage] = last_status == RW_OK;
        if (ready[stage] && !sketches && is_prompt(&task->cache->canvases[stage])) first = stage;
    }
    if (last_status == RW_OK && task->subject.layer == RW_LAYER_TERRAIN)
        task->dots = count_dotted_steps(&task->cache->canvases[MAP_FULL].sampling);
    for (int stage = first; stage < MAP_STAGES; stage++) {
        if (!ready[stage] || (stage > first && is_needless(task, stage))) continue;
        double start = clock_seconds();
        rw_status status = paint_stage(task, stage);
        if (status != RW_OK) return status;
        draft_note(&task->cache->drafts, task->recipe, clock_seconds() - start);
    }
    task->dotting = task->dots.shown > 0;
    return task->dotting ? paint_stage(task, MAP_FULL) : last_status;
}

static rw_status run_preview(BackgroundWorker *worker, rw_context *context, const WorkerJob *job,
                             void *cache, rw_error *error) {
    PreviewSubject subject = ((const PreviewJob *)job)->subject;
    Task task = {.worker = worker,
                 .context = context,
                 .cache = cache,
                 .recipe = job->recipe,
                 .subject = subject,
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
    for (int stage = 0; stage < MAP_STAGES; stage++) canvas_clear(&cache->canvases[stage]);
}

void preview_submit(BackgroundWorker *worker, uint64_t ticket, const rw_recipe *recipe,
                    PreviewSubject subject) {
    GroundRectangle ground = subject.ground;
    double view[] = {subject.columns, ground.x, ground.y, ground.width};
    uint64_t heights = XXH3_64bits_withSeed(view, sizeof view, rw_recipe_shape_identity(recipe));
    PreviewJob *job = allocate(sizeof *job);
    *job = (PreviewJob){{.recipe = recipe_copy(recipe), .ticket = ticket, .subject = heights},
                        subject};
    worker_submit(worker, &job->job);
}
