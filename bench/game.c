/* Times what a game asks for: small chunks, rays and bounds. Each figure is the best of many rounds
   over the same places, so eroded ground is in the cache.

       cmake --build build --target bench_game && build/tests/bench_game */
#include "ridgewarp_game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SECONDS_A_FIGURE 0.2
#define FINE "spacing = 2\norigin = 0,0\n"

enum { PLACES = 4, RAYS = 100, LARGEST_SIDE = 1025 };

typedef struct Trial {
    rw_context *context;
    const rw_recipe *recipe;
    uint32_t side;
    double tolerance, ray_meters;
    size_t ray_count;
    rw_error error;
} Trial;

typedef rw_status (*Call)(Trial *trial, int32_t place);

static void check(rw_status status, const rw_error *error) {
    if (status == RW_OK) return;
    (void)fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double microseconds(Call call, Trial trial) {
    check(call(&trial, 0), &trial.error);
    double best = INFINITY, end = seconds_now() + SECONDS_A_FIGURE;
    for (int round = 0; round < 3 || seconds_now() < end; round++) {
        double start = seconds_now();
        for (int32_t place = 0; place < PLACES; place++) check(call(&trial, place), &trial.error);
        best = fmin(best, seconds_now() - start);
    }
    return 1e6 * best / PLACES;
}

static rw_region region_at(const Trial *trial, int32_t place) {
    return (rw_region){place * ((int32_t)trial->side - 1), 0, trial->side, trial->side};
}

static rw_status render(Trial *trial, int32_t place) {
    static float heights[LARGEST_SIDE * LARGEST_SIDE];
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, heights, 0};
    return rw_render(trial->context, trial->recipe, region_at(trial, place), &output, 1,
                     &trial->error);
}

static rw_status bound(Trial *trial, int32_t place) {
    rw_bounds bounds;
    return rw_height_bounds(trial->context, trial->recipe, region_at(trial, place),
                            trial->tolerance, &bounds, &trial->error);
}

/* Level rays that clear the ground, but not the bounds of the land, so that all is walked. */
static rw_status cast(Trial *trial, int32_t place) {
    double range[RW_MAX_COMPONENTS];
    rw_recipe_numbers(trial->recipe, "range", range);
    double height = range[0] + 0.85 * (range[1] - range[0]);
    rw_ray rays[RAYS];
    rw_hit hits[RAYS];
    for (size_t i = 0; i < trial->ray_count; i++) {
        double angle = 0.4 + 0.1 * place + 0.003 * (double)i, meters = trial->ray_meters;
        rays[i] =
            (rw_ray){{0, 0, height}, {meters * cos(angle), meters * sin(angle), height}, false};
    }
    return rw_raycast(trial->context, trial->recipe, rays, trial->ray_count, hits, &trial->error);
}

static rw_context *open_context(uint32_t threads) {
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_CPU;
    options.threads = threads;
    rw_context *context = NULL;
    rw_error error;
    check(rw_context_create(&options, &context, &error), &error);
    return context;
}

static void time_world(const char *name, const char *preset, const char *keys, uint32_t largest) {
    rw_recipe *recipe = NULL;
    rw_error error;
    check(rw_recipe_create(&recipe, &error), &error);
    if (preset) check(rw_recipe_preset(recipe, preset, &error), &error);
    char text[256];
    (void)snprintf(text, sizeof text, "version = 2\n%s", keys);
    check(rw_recipe_parse(recipe, text, strlen(text), name, &error), &error);
    Trial one = {open_context(1), recipe, .side = 65}, all = {open_context(0), recipe, .side = 65};
    printf("%s, in microseconds\n  a 65^2 chunk: %.1f, and on all threads %.1f\n", name,
           microseconds(render, one), microseconds(render, all));

    double spacing[RW_MAX_COMPONENTS];
    rw_recipe_numbers(recipe, "spacing", spacing);
    for (one.side = 65; one.side <= largest; one.side = 4 * one.side - 3) {
        printf("  %u^2: render %.1f, bounds", (unsigned)one.side, microseconds(render, one));
        for (int samples = 0; samples <= 10; samples += 10) {
            one.tolerance = samples * spacing[0];
            printf(" %.1f within %g m", microseconds(bound, one), one.tolerance);
        }
        printf("\n");
    }
    for (int samples = 5; samples <= 500; samples *= 10) {
        one.ray_meters = samples * spacing[0];
        one.ray_count = 1;
        printf("  a ray of %g m: %.1f", one.ray_meters, microseconds(cast, one));
        one.ray_count = RAYS;
        printf(", and as one of %d %.1f\n", RAYS, microseconds(cast, one) / RAYS);
    }
    rw_context_destroy(one.context);
    rw_context_destroy(all.context);
    rw_recipe_destroy(recipe);
}

int main(void) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    time_world("noise", NULL, FINE, LARGEST_SIDE);
    time_world("warped noise", NULL, FINE "warp = 0.5\n", LARGEST_SIDE);
    time_world("continent", "continent", FINE, 65);
    return 0;
}
