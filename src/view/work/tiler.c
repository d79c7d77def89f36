#include "view/work/tiler.h"

#include "os/clock.h"
#include "view/work/legend.h"

#include <math.h>
#include <stdlib.h>

/* A batch begins no order that would end later than this, since the eye may have moved on. */
#define DRAFT_SECONDS 0.040
#define BATCH_SECONDS 0.100

/* A draft is finished even when it is outdated, or a drag would never show one. */
#define GRACE_SECONDS 0.400

/* A tile's finest cell of erosion, in samples. At 1, erosion would be most of the cost. */
#define EROSION_SAMPLES 2.0

typedef struct TileJob {
    WorkerJob job;
    TileRequest request;
} TileJob;

typedef struct Tiler {
    BackgroundWorker *worker;
    rw_context *context;
    const rw_recipe *recipe;
    VkBuffer bays;
    TileBatch *batch;
    double grace_end;
} Tiler;

TileLook tile_look(const rw_recipe *recipe, rw_layer layer) {
    bool scenic = layer == RW_LAYER_TERRAIN;
    return (TileLook){layer, legend_quantity(layer), scenic,
                      scenic && recipe_says(recipe, "ramp", "moon")};
}

rw_recipe *tile_recipe(const rw_recipe *recipe, TileLook look) {
    rw_recipe *copy = recipe_copy(recipe);
    (void)rw_recipe_set(copy, "normal-green", "up", NULL);
    if (look.scenic) (void)rw_recipe_set(copy, "light", "0,90", NULL);
    return copy;
}

static bool is_wanted(double fraction, void *user) {
    (void)fraction;
    const Tiler *tiler = user;
    return clock_seconds() < tiler->grace_end || !worker_is_outdated(tiler->worker);
}

static rw_status render_planes(Tiler *tiler, const Sampling *sampling, size_t bay,
                               rw_error *error) {
    TileLook look = tiler->batch->request.look;
    bool wet = look.scenic && !look.airless;
    const rw_layer layers[PLANE_COUNT] = {
        [PLANE_HEIGHTS] = RW_LAYER_HEIGHT,
        [PLANE_COLORS] = look.layer,
        [PLANE_NORMALS] = RW_LAYER_NORMAL,
        [PLANE_DEPTHS] = wet ? RW_LAYER_WATER : RW_LAYER_COUNT,
        [PLANE_VALUES] = look.quantity == RW_LAYER_HEIGHT ? RW_LAYER_COUNT : look.quantity};
    rw_vulkan_output outputs[PLANE_COUNT];
    size_t count = 0;
    for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
        if (layers[plane] == RW_LAYER_COUNT) continue;
        outputs[count++] = (rw_vulkan_output){
            .layer = layers[plane],
            .encoding = plane == PLANE_COLORS || plane == PLANE_NORMALS ? RW_PICTURE : RW_DATA,
            .buffer = tiler->bays,
            .offset = sizeof(uint32_t) * (bay * BAY_WORDS + plane * PLANE_WORDS),
            .size = sizeof(uint32_t) * PLANE_WORDS};
    }
    return rw_vulkan_render(tiler->context, sampling->recipe, sampling->region, outputs, count,
                            error);
}

static rw_status fill_order(Tiler *tiler, size_t bay, rw_error *error) {
    TileBatch *batch = tiler->batch;
    TileOrder order = batch->request.orders.list[bay];
    GroundRectangle first = tile_ground(batch->request.grid, order.first);
    double spacing = first.width / TILE_CELLS;
    uint32_t columns = order.columns * TILE_CELLS + 1, rows = order.rows * TILE_CELLS + 1;
    GroundRectangle ground = {first.x - spacing / 2, first.y - spacing / 2, columns * spacing,
                              rows * spacing};
    double finest = batch->request.sketch ? RW_SKETCH : EROSION_SAMPLES * spacing;
    Sampling sampling;
    rw_status status = sample_ground(tiler->recipe, ground, columns, finest, &sampling, error);
    if (status == RW_OK) status = render_planes(tiler, &sampling, bay, error);
    for (uint32_t tile = 0; status == RW_OK && tile < order.columns * order.rows; tile++) {
        rw_region cells = {sampling.region.x + (int32_t)(tile % order.columns * TILE_CELLS),
                           sampling.region.y + (int32_t)(tile / order.columns * TILE_CELLS),
                           TILE_CELLS, TILE_CELLS};
        TileProps *props = &batch->props[bay][tile];
        if (batch->request.look.scenic && !batch->request.sketch)
            status = find_props(tiler->context, sampling.recipe, cells, props, error);
    }
    if (status == RW_OK) batch->generated += (uint64_t)columns * rows;
    rw_recipe_destroy(sampling.recipe);
    return status;
}

static rw_status fill_orders(Tiler *tiler, rw_error *error) {
    TileRequest *request = &tiler->batch->request;
    double now = clock_seconds(), last_order = 0;
    double end = now + (request->first ? DRAFT_SECONDS : BATCH_SECONDS);
    rw_status status = RW_OK;
    uint32_t done = 0;
    for (; done < request->orders.count; done++) {
        bool root = isinf(request->orders.list[done].urgency);
        if (!root && now + last_order > end) break;
        status = is_wanted(0, tiler) ? fill_order(tiler, done, error) : RW_CANCELLED;
        if (status == RW_INVALID && !root) tiler->batch->too_fine = true;
        if (status == RW_CANCELLED && root) done = 0; /* a draft with holes is not shown */
        if (status != RW_OK) break;
        last_order = clock_seconds() - now;
        now += last_order;
        if (root) tiler->batch->root_seconds += last_order;
    }
    request->orders.count = done;
    return status == RW_CANCELLED || tiler->batch->too_fine ? RW_OK : status;
}

static rw_status run_tiler(BackgroundWorker *worker, rw_context *context, const WorkerJob *job,
                           void *bays, rw_error *error) {
    TileBatch *batch = allocate(sizeof *batch);
    batch->request = ((const TileJob *)job)->request;
    double grace_end = batch->request.urgent ? clock_seconds() + GRACE_SECONDS : 0;
    Tiler tiler = {worker, context, job->recipe, *(VkBuffer *)bays, batch, grace_end};
    rw_context_set_progress(context, is_wanted, &tiler);
    rw_status status = fill_orders(&tiler, error);
    rw_context_set_progress(context, NULL, NULL);
    batch->report = worker_report(context);
    if (status == RW_OK)
        worker_post(worker, &batch->result);
    else
        free(batch);
    return status;
}

BackgroundWorker *tiler_start(rw_context_options options, VkBuffer *bays) {
    return worker_start(options, run_tiler, bays);
}

void tiler_submit(BackgroundWorker *worker, uint64_t ticket, const rw_recipe *recipe,
                  const TileRequest *request) {
    TileJob *job = allocate(sizeof *job);
    *job = (TileJob){{.recipe = recipe_copy(recipe), .ticket = ticket}, *request};
    worker_submit(worker, &job->job);
}
