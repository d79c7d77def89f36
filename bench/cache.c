/* What the cache of eroded ground is worth to a game, on one thread:

       cmake --build build --target bench_cache && build/tests/bench_cache [PART]

   PART is walks, queries, details or firsts. Times are the thread's own processor time, and the
   best of several runs. */
#include "ridgewarp.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RUNS = 3, CHUNK = 64, LARGE = 2048, HUGE_SIDE = 4096, WALKED_CHUNKS = 64, QUERIES = 2000 };

typedef struct Place {
    const char *preset;
    rw_point start; /* on land */
} Place;

static const Place places[] = {{"alpine", {0, 0}}, {"continent", {0, 0}}};

static rw_error error;
static float heights[HUGE_SIDE * HUGE_SIDE];

static void must(rw_status status) {
    if (status == RW_OK) return;
    (void)fprintf(stderr, "bench_cache: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static double seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static rw_context *one_thread(void) {
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_CPU;
    options.threads = 1;
    rw_context *context = NULL;
    must(rw_context_create(&options, &context, &error));
    return context;
}

/* The provinces stay, as they are solved once in a hundred kilometers. */
static void forget_ground(rw_context *context) {
    size_t budget = rw_context_cache(context, RW_CACHE_GROUND).budget;
    rw_context_set_cache(context, RW_CACHE_GROUND, 0);
    rw_context_set_cache(context, RW_CACHE_GROUND, budget);
}

static rw_recipe *recipe_at(Place place, double spacing, double finest) {
    rw_recipe *preset = NULL, *recipe = NULL;
    must(rw_recipe_create(&preset, &error));
    must(rw_recipe_preset(preset, place.preset, &error));
    must(rw_recipe_at_detail(preset, (rw_detail){place.start, spacing, finest}, &recipe, &error));
    rw_recipe_destroy(preset);
    return recipe;
}

static double render(rw_context *context, const rw_recipe *recipe, rw_region region) {
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, heights, 0};
    double start = seconds();
    must(rw_render(context, recipe, region, &output, 1, &error));
    return seconds() - start;
}

/* Seconds for a chunk, as a player walks east and sees so many chunks abreast. The first ones, with
   which a game would start, are left out. */
static double walk(rw_context *context, const rw_recipe *recipe, int32_t abreast) {
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        forget_ground(context);
        double sum = 0;
        for (int32_t column = -1; column < WALKED_CHUNKS; column++) {
            for (int32_t row = 0; row < abreast; row++) {
                rw_region chunk = {column * CHUNK, row * CHUNK, CHUNK + 1, CHUNK + 1};
                sum += (column >= 0) * render(context, recipe, chunk);
            }
        }
        best = fmin(best, sum / WALKED_CHUNKS / abreast);
    }
    return best;
}

static void time_walks(rw_context *context, Place place) {
    for (int spacing = 2; spacing <= 8; spacing *= 2) {
        rw_recipe *recipe = recipe_at(place, spacing, 0);
        double large = INFINITY;
        for (int run = 0; run < RUNS; run++) {
            forget_ground(context);
            large = fmin(large, render(context, recipe, (rw_region){0, 0, LARGE, LARGE}));
        }
        double fair = large * (CHUNK + 1) * (CHUNK + 1) / LARGE / LARGE;
        double wide = walk(context, recipe, 5), narrow = walk(context, recipe, 1);
        printf("%-10s %d m: 2048^2 in %4.0f ms; a 65^2 chunk, 5 abreast %5.2f ms (%.1f times), "
               "alone %5.2f ms (%.1f times)\n",
               place.preset, spacing, 1e3 * large, 1e3 * wide, wide / fair, 1e3 * narrow,
               narrow / fair);
        rw_recipe_destroy(recipe);
    }
}

/* Seconds for a call of one point, on a path that was walked before. */
static double query(rw_context *context, const rw_recipe *recipe, const rw_point *path) {
    double best = INFINITY;
    for (int run = 0; run < 10 * RUNS; run++) {
        double begun = seconds();
        for (int index = 0; index < QUERIES; index++) {
            rw_sample sample;
            must(rw_query(context, recipe, &path[index], 1, &sample, &error));
        }
        best = fmin(best, (seconds() - begun) / QUERIES);
    }
    return best;
}

/* Back and forth over the points of the rivers within 8 km. */
static void follow_rivers(rw_context *context, const rw_recipe *recipe, rw_point *path) {
    rw_waters *waters = NULL;
    must(rw_waters_create(context, recipe, (rw_region){0, 0, 4096, 4096}, &waters, &error));
    if (waters->river_count == 0) {
        (void)snprintf(error.message, sizeof error.message, "no river is near the start");
        must(RW_FAILED);
    }
    for (size_t count = 0, turn = 0; count < QUERIES; turn++) {
        const rw_river *river = &waters->rivers[turn % waters->river_count];
        for (size_t index = 0; index < river->point_count && count < QUERIES; index++)
            path[count++] = (rw_point){river->points[index].x, river->points[index].y};
    }
    rw_waters_destroy(waters);
}

static void time_queries(rw_context *context, Place place) {
    rw_recipe *eroded = recipe_at(place, 2, 0), *plain = recipe_at(place, 2, 1e9);
    static rw_point path[QUERIES];
    for (int index = 0; index < QUERIES; index++)
        path[index] = (rw_point){place.start.x + 0.8 * index, place.start.y + 0.6 * index};
    for (int wet = 0; wet < 2; wet++) {
        printf("%-10s %s", place.preset, wet ? "in rivers " : "across country ");
        if (wet) follow_rivers(context, eroded, path);
        double with = query(context, eroded, path), without = query(context, plain, path);
        printf("a query on cached ground %.1f us, with no erosion %.1f us (%.2f times)\n",
               1e6 * with, 1e6 * without, with / without);
    }
    rw_recipe_destroy(eroded);
    rw_recipe_destroy(plain);
}

/* The error is over 16 km, against the ground at 16 m. */
static void time_details(rw_context *context, Place place) {
    enum { SIDE = 1024, FINE = 16, COARSEST = 512 };
    static float fine[SIDE * SIDE];
    for (uint32_t spacing = FINE; spacing <= COARSEST; spacing *= 2) {
        rw_recipe *recipe = recipe_at(place, spacing, spacing);
        uint32_t step = spacing / FINE, side = SIDE / step;
        (void)render(context, recipe, (rw_region){0, 0, side, side});
        if (step == 1) memcpy(fine, heights, sizeof fine);
        double squares = 0;
        for (size_t y = 0; y < side; y++) {
            for (size_t x = 0; x < side; x++)
                squares += pow(heights[y * side + x] - fine[(y * SIDE + x) * step], 2);
        }
        double best = INFINITY;
        for (int run = 0; run <= RUNS; run++) {
            forget_ground(context);
            double sum = 0;
            for (int32_t index = 0; index < 25; index++) {
                rw_region chunk = {index % 5 * CHUNK, index / 5 * CHUNK, CHUNK + 1, CHUNK + 1};
                sum += render(context, recipe, chunk);
            }
            best = fmin(best, sum / 25);
        }
        printf("%-10s %3u m: a chunk of 5 by 5 %.2f ms, %.4f ms a square km; error %.1f m\n",
               place.preset, spacing, 1e3 * best, 1e9 * best / pow(CHUNK * spacing, 2),
               sqrt(squares) / side);
        rw_recipe_destroy(recipe);
    }
}

static uint32_t sum_of_bits(size_t count) {
    uint32_t sum = 0, bits;
    for (size_t index = 0; index < count; index++) {
        memcpy(&bits, &heights[index], sizeof bits);
        sum = sum * 31 + bits;
    }
    return sum;
}

/* What the cache costs a program that never comes back: one image, with a cell for each sample. */
static void time_firsts(rw_context *context, Place place) {
    rw_recipe *recipe = recipe_at(place, 16, 0);
    const size_t budgets[] = {0, rw_context_cache(context, RW_CACHE_GROUND).budget};
    static const uint32_t sides[] = {1, 1024, HUGE_SIDE};
    for (const uint32_t *side = sides; side < sides + sizeof sides / sizeof *sides; side++) {
        double best[] = {INFINITY, INFINITY};
        uint32_t sums[2];
        for (int run = 0; run < 2 * RUNS; run++) {
            rw_context_set_cache(context, RW_CACHE_GROUND, budgets[run % 2]);
            double time = render(context, recipe, (rw_region){0, 0, *side, *side});
            best[run % 2] = fmin(best[run % 2], time);
            sums[run % 2] = sum_of_bits((size_t)*side * *side);
        }
        printf(
            "%-10s %4u^2: %.0f ms with no cache, %.0f ms into an empty one, which keeps %.0f MiB; "
            "%s bits\n",
            place.preset, *side, 1e3 * best[0], 1e3 * best[1],
            (double)rw_context_cache(context, RW_CACHE_GROUND).bytes / (1 << 20),
            sums[0] == sums[1] ? "the same" : "DIFFERENT");
    }
    rw_recipe_destroy(recipe);
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*run)(rw_context *context, Place place);
    } parts[] = {{"walks", time_walks},
                 {"queries", time_queries},
                 {"details", time_details},
                 {"firsts", time_firsts}};
    rw_context *context = one_thread();
    printf("%s\n", rw_context_describe(context).name);
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++) {
        if (count > 1 && strcmp(arguments[1], parts[part].name) != 0) continue;
        for (size_t place = 0; place < sizeof places / sizeof *places; place++)
            parts[part].run(context, places[place]);
    }
    rw_context_destroy(context);
    return EXIT_SUCCESS;
}
