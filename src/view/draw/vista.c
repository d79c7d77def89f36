#include "view/draw/vista.h"

#include "os/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A tile's cell spans a pixel, or more where over so many would span the view's shorter side. */
#define MOST_ROWS 680.0

/* How many times coarser the tiles are that only cast shadows or wait for the eye to turn, and
   those that a software driver shows while the eye moves. */
#define HIDDEN_COARSENESS 5.0
#define MOVING_COARSENESS 4.0

/* The picture must be still for so long before the fine one is begun. */
#define STILL_SECONDS 0.12

/* A software driver shares the processors with the worker, so it shows new tiles only so often. */
#define SOFTWARE_NEWS_SECONDS 0.5

void vista_create(Vista *vista, Textures *textures, rw_context_options options) {
    vista->textures = textures;
    vista->worker = tiler_start(options, &vista->atlas.bays.handle);
}

void vista_destroy(Vista *vista) {
    worker_stop(vista->worker);
    if (vista->recipe) landscape_destroy(&vista->landscape);
    atlas_destroy(&vista->atlas);
    rw_recipe_destroy(vista->recipe);
}

static bool same_grid(TileGrid a, TileGrid b) {
    return a.finest == b.finest && a.origin.x == b.origin.x && a.origin.y == b.origin.y;
}

void vista_show(Vista *vista, const rw_recipe *recipe, rw_layer layer, uint64_t ticket) {
    TileLook look = tile_look(recipe, layer);
    rw_recipe *copy = tile_recipe(recipe, look);
    if (!vista->recipe) {
        atlas_create(&vista->atlas, vista->textures);
        landscape_create(&vista->landscape, &vista->atlas, &vista->tree);
        vista->tree.capacity = vista->atlas.layer_count;
    } else if (!vista->failed && layer == vista->request.look.layer &&
               rw_recipe_identity(copy) == rw_recipe_identity(vista->recipe)) {
        rw_recipe_destroy(copy);
        return;
    }
    rw_recipe_destroy(vista->recipe);
    vista->recipe = copy;
    vista->request = (TileRequest){.grid = tile_grid(recipe), .look = look, .first = true};
    vista->ticket = ticket;
    vista->failed = vista->loaded = false;
    vista->finest_level = 0;
    if (vista->busy && worker_cancel(vista->worker)) vista->busy = false;

    /* Tiles of another grid say nothing of the heights to come. */
    if (!same_grid(vista->tree.grid, vista->request.grid))
        tile_tree_clear(&vista->tree, vista->request.grid);
}

static void accept_batch(Vista *vista, const TileBatch *batch) {
    const TileRequest *request = &batch->request;
    bool current = batch->result.ticket == vista->ticket;
    vista->report = batch->report;
    vista->generated += batch->generated;
    if (current && batch->too_fine)
        vista->finest_level = request->orders.list[request->orders.count].first.level + 1;
    if (request->orders.count == 0 || (!current && !request->first)) return;
    if (request->first) {
        if (!same_grid(request->grid, vista->tree.grid)) return;
        tile_tree_clear(&vista->tree, request->grid);
        vista->tree_ticket = batch->result.ticket;
        vista->sketched = request->sketch;
        if (current && !request->sketch)
            draft_note(&vista->drafts, vista->recipe, batch->root_seconds);
        vista->landscape.look = request->look;
        vista->news = TILES_REPLACED;
    }
    atlas_unload(&vista->atlas, &vista->tree, batch);
    if (vista->news == TILES_SHOWN) vista->news = TILES_ADDED;
}

bool vista_collect(Vista *vista, rw_error *failure) {
    WorkerResult *result = worker_take(vista->worker);
    if (!result) return false;
    vista->busy = false;
    if (result->error.status == RW_OK) {
        accept_batch(vista, (const TileBatch *)result);
    } else if (vista->request.sketch) {
        vista->drafts.seconds = 0; /* a road may be refused on the sketch's ground alone */
    } else if (result->ticket == vista->ticket) {
        vista->failed = true;
        *failure = result->error;
    }
    free(result);
    return true;
}

static bool same_shot(const Shot *a, const Shot *b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a sign of zero costs one more frame
    return memcmp(a, b, sizeof *a) == 0;
}

/* From the summaries of the tiles in view, each of which fills about as much of it. */
static void read_legend(Vista *vista, const Outlook *outlook) {
    enum { MOST_PATCHES = 128 };
    rw_layer quantity = vista->landscape.look.quantity;
    vista->legend.present = false;
    if (quantity == RW_LAYER_COUNT) return;
    Patches *patches = &vista->patches;
    outlook_patches(outlook, &vista->tree, patches);
    if (patches->count == 0) return;
    size_t count = patches->count < MOST_PATCHES ? patches->count : MOST_PATCHES;
    float *values = allocate(count * SUMMARY_SAMPLES * sizeof(float));
    uint8_t *colors = allocate(count * SUMMARY_SAMPLES * 4);
    for (size_t index = 0; index < count; index++) {
        const TileSummary *summary = &patches->list[index * patches->count / count].tile->summary;
        memcpy(values + index * SUMMARY_SAMPLES, summary->values, sizeof summary->values);
        memcpy(colors + index * SUMMARY_SAMPLES * 4, summary->colors, sizeof summary->colors);
    }
    vista->legend = legend_read(quantity, values, colors, count * SUMMARY_SAMPLES);
    free(values);
    free(colors);
}

void vista_wish(Vista *vista, Shot shot, bool moving) {
    if (vista->loaded && moving == vista->wished_moving && same_shot(&shot, &vista->wished)) return;
    vista->wished = shot;
    vista->wished_moving = moving;
    vista->loaded = false;
    if (vista->busy || vista->failed) return;

    double rows = fmin(fmin(shot.size.width, shot.size.height), MOST_ROWS);
    double angle = 2 * fminf(shot.eye.spread.x, shot.eye.spread.y) / rows;
    Outlook outlook = {shot.eye, angle, HIDDEN_COARSENESS * angle,
                       .finest_level = vista->finest_level};
    if (shot.block) outlook.block = shot.image;
    double coarseness =
        moving && device_is_software(vista->textures->device) ? MOVING_COARSENESS : 1;
    outlook.angle *= coarseness;
    outlook.hidden_angle *= sqrt(coarseness);

    TileRequest *request = &vista->request;
    request->urgent = vista->tree_ticket != vista->ticket;
    request->first = request->urgent || vista->sketched;
    request->sketch = request->urgent && draft_needs_sketch(&vista->drafts, vista->recipe);
    request->orders = outlook_orders(outlook, &vista->tree, request->first);
    vista->angle = request->orders.angle / coarseness;
    vista->loaded = request->orders.count == 0;
    vista->busy = !vista->loaded;
    if (vista->busy) tiler_submit(vista->worker, vista->ticket, vista->recipe, request);
    outlook.hidden_angle = 0;
    if (vista->news == TILES_REPLACED || (vista->loaded && !moving)) read_legend(vista, &outlook);
}

double vista_wake_time(const Vista *vista) {
    if (vista->news == TILES_ADDED && !vista->loaded && device_is_software(vista->textures->device))
        return vista->drawn + SOFTWARE_NEWS_SECONDS;
    if (vista->news != TILES_SHOWN) return 0;
    bool refines =
        vista->loaded && !vista->wished_moving && vista->landscape.state != LANDSCAPE_FINE;
    return refines ? vista->drawn + STILL_SECONDS : INFINITY;
}

bool vista_draw(Vista *vista, Shot shot) {
    LandscapeRenderer *landscape = &vista->landscape;
    bool due = clock_seconds() >= vista_wake_time(vista);
    if (!same_shot(&shot, &landscape->shot) || (due && vista->news != TILES_SHOWN)) {
        /* While the eye moves, the shadows of coarser tiles serve. */
        bool recast =
            vista->news == TILES_REPLACED || (vista->news == TILES_ADDED && !vista->wished_moving);
        landscape_draw(landscape, shot, vista->angle, recast);
        vista->news = TILES_SHOWN;
    } else if (!due || !landscape_refine(landscape, vista->angle)) {
        return false;
    }
    vista->drawn = clock_seconds();
    return true;
}
