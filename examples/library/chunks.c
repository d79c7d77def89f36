/* Streams `continent` around a plane that flies at 100 m/s, in three levels of detail, as a game
   does. The game's own thread only asks for chunks and looks whether they have come.

       chunks [SECONDS]

   Chunks of one level share their edge samples, bit for bit, so their meshes have no cracks. */
#define _POSIX_C_SOURCE 200809L /* for the clock */

#include <math.h>
#include <ridgewarp_game.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    CELLS = 64, /* across a chunk */
    SAMPLES = CELLS + 1,
    LEVELS = 3,
    DRAWN = 2,        /* rings of chunks around the player's own, in each level */
    KEPT = DRAWN + 1, /* the last ring is fetched before it is seen */
    SIDE = 2 * KEPT + 1,
    FRAME_RATE = 60,
    FRAMES_A_RAY = 15
};

static const rw_point START = {-9000, 4000}, VELOCITY = {80, -60}; /* meters, and per second */
static const double ALTITUDE = 120, LOOKAHEAD_SECONDS = 2;

typedef struct Chunk {
    int x, y;
    rw_request *request; /* while this is set, the samples belong to the queue */
    bool ready;
    float heights[SAMPLES][SAMPLES];
    uint8_t normals[SAMPLES][SAMPLES][4], materials[SAMPLES][SAMPLES][4];
} Chunk;

typedef struct Level {
    rw_recipe *recipe;
    double meters;            /* across a chunk */
    Chunk chunks[SIDE][SIDE]; /* one that comes into reach takes the place of one that left it */
} Level;

/* Asks in the background whether the plane would fly into something. */
typedef struct Radar {
    const rw_recipe *recipe;
    rw_request *request; /* while this is set, the ray and the hit belong to the queue */
    rw_ray ray;
    rw_hit hit;
} Radar;

typedef struct World {
    rw_context *context;
    rw_queue *queue;
    Level levels[LEVELS];
    Radar radar;
    rw_error error;
} World;

/* ---- Opening and closing ---- */

static bool open_world(World *world) {
    rw_error *error = &world->error;
    rw_recipe *recipe = NULL;
    bool failed = rw_recipe_create(&recipe, error) ||
                  rw_recipe_preset(recipe, "continent", error) ||
                  rw_recipe_set(recipe, "origin", "0,0", error) ||
                  rw_recipe_set(recipe, "spacing", "2", error);
    for (int index = 0; index < LEVELS && !failed; index++) {
        Level *level = &world->levels[index];
        rw_detail detail = rw_recipe_detail(recipe, 2 * index); /* 2, 8 and 32 m */
        level->meters = CELLS * detail.spacing;
        failed = rw_recipe_at_detail(recipe, detail, &level->recipe, error);
    }
    rw_recipe_destroy(recipe);
    world->radar.recipe = world->levels[0].recipe;

    /* The GPU and the other cores are the game's. With one thread, all is done on the queue's. */
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_CPU;
    options.threads = 1;
    return !(failed || rw_context_create(&options, &world->context, error) ||
             rw_queue_create(world->context, &world->queue, error));
}

/* The queue goes first, which ends all use of the recipes and the context. */
static void close_world(World *world) {
    rw_queue_destroy(world->queue);
    rw_request_destroy(world->radar.request);
    for (Level *level = world->levels; level < world->levels + LEVELS; level++) {
        for (int slot = 0; slot < SIDE * SIDE; slot++)
            rw_request_destroy(level->chunks[slot / SIDE][slot % SIDE].request);
        rw_recipe_destroy(level->recipe);
    }
    rw_context_destroy(world->context);
}

/* ---- Streaming ---- */

static Chunk *slot_of(Level *level, int x, int y) {
    return &level->chunks[(y % SIDE + SIDE) % SIDE][(x % SIDE + SIDE) % SIDE];
}

static bool has_ended(const rw_request *request) {
    return request && rw_request_poll(request) == RW_REQUEST_ENDED;
}

/* Frees a request that has ended, and gives its result. */
static rw_status collect(rw_request **request, rw_error *error) {
    rw_status status = rw_request_wait(*request, error);
    rw_request_destroy(*request);
    *request = NULL;
    return status;
}

static rw_status ask_for_chunk(World *world, const Level *level, Chunk *chunk, double priority) {
    rw_region region = {chunk->x * CELLS, chunk->y * CELLS, SAMPLES, SAMPLES};
    rw_output outputs[] = {{RW_LAYER_HEIGHT, RW_DATA, chunk->heights, 0},
                           {RW_LAYER_NORMAL, RW_PICTURE, chunk->normals, 0},
                           {RW_LAYER_SPLAT, RW_PICTURE, chunk->materials, 0}};
    return rw_queue_render(world->queue, level->recipe, region, outputs, 3, priority,
                           &chunk->request, &world->error);
}

/* Takes a slot one step toward holding chunk (x, y). It never blocks. */
static bool tend_chunk(World *world, Level *level, int x, int y, double priority) {
    Chunk *chunk = slot_of(level, x, y);
    if (has_ended(chunk->request)) {
        rw_status status = collect(&chunk->request, &world->error);
        if (status != RW_OK && status != RW_CANCELLED) return false;
        chunk->ready = status == RW_OK; /* a game would upload it here */
    }
    bool wanted = chunk->x == x && chunk->y == y;
    if (chunk->request && wanted) rw_request_set_priority(chunk->request, priority);
    if (chunk->request && !wanted) rw_request_cancel(chunk->request);
    if (chunk->request || (wanted && chunk->ready)) return true;
    chunk->x = x;
    chunk->y = y;
    chunk->ready = false;
    return ask_for_chunk(world, level, chunk, priority) == RW_OK;
}

/* Sets `missing` to the number of chunks that should be drawn, and are not there yet. */
static bool stream(World *world, rw_point player, int *missing) {
    *missing = 0;
    for (Level *level = world->levels; level < world->levels + LEVELS; level++) {
        int column = (int)floor(player.x / level->meters),
            row = (int)floor(player.y / level->meters);
        for (int y = row - KEPT; y <= row + KEPT; y++) {
            for (int x = column - KEPT; x <= column + KEPT; x++) {
                double distance = hypot((x + 0.5) * level->meters - player.x,
                                        (y + 0.5) * level->meters - player.y);
                if (!tend_chunk(world, level, x, y, -distance)) return false;
                bool drawn = abs(x - column) <= DRAWN && abs(y - row) <= DRAWN;
                *missing += drawn && !slot_of(level, x, y)->ready;
            }
        }
    }
    return true;
}

/* ---- Playing ---- */

/* The sample under a point, from the finest level that has come, or NAN. */
static double ground_under(World *world, rw_point point) {
    for (Level *level = world->levels; level < world->levels + LEVELS; level++) {
        double x = point.x / level->meters, y = point.y / level->meters;
        const Chunk *chunk = slot_of(level, (int)floor(x), (int)floor(y));
        if (!chunk->ready || chunk->x != floor(x) || chunk->y != floor(y)) continue;
        return chunk->heights[lround((y - chunk->y) * CELLS)][lround((x - chunk->x) * CELLS)];
    }
    return NAN;
}

static rw_status cast_ahead(rw_context *context, void *user, rw_error *error) {
    Radar *radar = user;
    return rw_raycast(context, radar->recipe, &radar->ray, 1, &radar->hit, error);
}

/* Sets `danger` when an answer has come, and asks again. A ray goes before any chunk. */
static bool look_ahead(World *world, rw_position plane, bool *danger) {
    Radar *radar = &world->radar;
    if (has_ended(radar->request)) {
        if (collect(&radar->request, &world->error) != RW_OK) return false;
        *danger = radar->hit.kind != RW_HIT_NOTHING;
    }
    if (radar->request || isnan(plane.height)) return true;
    rw_position ahead = {plane.x + LOOKAHEAD_SECONDS * VELOCITY.x,
                         plane.y + LOOKAHEAD_SECONDS * VELOCITY.y, plane.height};
    radar->ray = (rw_ray){plane, ahead, .water = true};
    return rw_queue_task(world->queue, cast_ahead, radar, 1, &radar->request, &world->error) ==
           RW_OK;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void sleep_until(double seconds) {
    double left = seconds - seconds_now();
    if (left > 0) nanosleep(&(struct timespec){0, (long)(1e9 * left)}, NULL);
}

/* The loading screen. */
static bool load(World *world) {
    double start = seconds_now();
    for (int missing = 1; missing > 0; sleep_until(seconds_now() + 1.0 / FRAME_RATE)) {
        if (!stream(world, START, &missing)) return false;
    }
    printf("loaded in %.2f s\n", seconds_now() - start);
    for (Level *level = world->levels; level < world->levels + LEVELS; level++) {
        const Chunk *chunk = slot_of(level, (int)floor(START.x / level->meters),
                                     (int)floor(START.y / level->meters));
        printf("at %g m a sample, the ground at %g,%g is %.9g m high\n", level->meters / CELLS,
               chunk->x * level->meters, chunk->y * level->meters, chunk->heights[0][0]);
    }
    return true;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* `costs` gets the seconds that each frame spends on the terrain. */
static bool fly(World *world, double *costs, int frames) {
    double start = seconds_now();
    int late = 0, warned = 0;
    bool danger = false;
    for (int frame = 0; frame < frames; frame++) {
        double flown = (double)frame / FRAME_RATE;
        sleep_until(start + flown);
        double begun = seconds_now();
        rw_point at = {START.x + flown * VELOCITY.x, START.y + flown * VELOCITY.y};
        int missing;
        if (!stream(world, at, &missing)) return false;
        rw_position plane = {at.x, at.y, ground_under(world, at) + ALTITUDE};
        if (frame % FRAMES_A_RAY == 0 && !look_ahead(world, plane, &danger)) return false;
        costs[frame] = seconds_now() - begun;
        late += missing > 0;
        warned += danger;
    }
    qsort(costs, (size_t)frames, sizeof *costs, by_size);
    printf("%d frames: %d with a chunk missing, %d with a warning to pull up\n", frames, late,
           warned);
    printf(
        "terrain took %.3f ms in the median frame, at most %.3f in 99%%, and %.3f in the worst\n",
        1e3 * costs[frames / 2], 1e3 * costs[frames * 99 / 100], 1e3 * costs[frames - 1]);
    return true;
}

int main(int count, char **words) {
    enum { MOST_SECONDS = 3600 };
    static World world;
    static double costs[MOST_SECONDS * FRAME_RATE];
    double seconds = count > 1 ? strtod(words[1], NULL) : 10;
    if (!(seconds > 0 && seconds <= MOST_SECONDS)) {
        (void)fprintf(stderr, "usage: chunks [SECONDS], with at most %d\n", MOST_SECONDS);
        return 2;
    }
    bool done =
        open_world(&world) && load(&world) && fly(&world, costs, (int)ceil(seconds * FRAME_RATE));
    if (!done) (void)fprintf(stderr, "%s\n", world.error.message);
    close_world(&world);
    return !done;
}
