/* What the Vulkan back end asks of a card, and how fast the host can feed one:

       cmake --build build --target bench_gpu && build/tests/bench_gpu [counts|delivery]

   The card is the simulated one of tests/vulkan, told to compute and copy nothing. So the counts
   are those of a real card of its size, and the times are the host's alone. */
#include "vulkan/game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SIDE = 4096, BYTES = SIDE * SIDE * 4, RUNS = 7 };

static const rw_region whole = {0, 0, SIDE, SIDE};
static rw_error error;

static void count(const char *preset, rw_layer layer, bool roomy, bool stored, void *samples) {
    Game game;
    use_stack(LAVAPIPE, WITH_CARD);
    the_card()->roomy = roomy;
    game_open(&game, BYTES);
    rw_context *context = game_context(&game, RW_BACKEND_VULKAN, 1);
    make_idle(context);
    rw_recipe *recipe = make_recipe("preset=%s size=%d", preset, SIDE);
    rw_encoding encoding = layer == RW_LAYER_HEIGHT ? RW_DATA : RW_PICTURE;
    rw_output output = {layer, encoding, samples, 0};
    rw_vulkan_output in_buffer = {layer, encoding, game.buffer.handle, .size = BYTES};
    rw_vulkan_counts before = rw_vulkan_count(context);
    assert_ok(stored ? rw_vulkan_render(context, recipe, whole, &in_buffer, 1, &error)
                     : rw_render(context, recipe, whole, &output, 1, &error),
              &error);
    rw_vulkan_counts after = rw_vulkan_count(context);
    printf("%-10s %-8s %-7s %-7s %10.0f %9.0f %14.0f\n", preset, rw_layer_describe(layer)->name,
           roomy ? "8 GiB" : "least", stored ? "buffer" : "host",
           (double)(after.dispatches - before.dispatches),
           (double)(after.barriers - before.barriers),
           (double)(after.bytes_read_back - before.bytes_read_back) / (1 << 20));
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
    game_close(&game);
}

static void counts(void *samples) {
    puts("preset     layer    card    into    dispatches  barriers  MiB read back");
    for (int row = 0; row < 8; row++) {
        count("alpine", row & 4 ? RW_LAYER_TERRAIN : RW_LAYER_HEIGHT, row & 1, row & 2, samples);
    }
}

static double seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void delivery(void *samples) {
    rw_recipe *recipe = make_recipe("preset=lesson octaves=6 spacing=0.00390625 warp=0.5");
    rw_output output = {RW_LAYER_HEIGHT, RW_DATA, samples, 0};
    for (uint32_t threads = 1; threads <= 8; threads *= 2) {
        use_stack(LAVAPIPE, WITH_CARD);
        rw_context_options options = {RW_BACKEND_VULKAN, .device = -1, .threads = threads};
        rw_context *context = NULL;
        assert_ok(rw_context_create(&options, &context, &error), &error);
        make_idle(context);
        double best = INFINITY;
        for (int run = 0; run < RUNS; run++) {
            double start = seconds();
            assert_ok(rw_render(context, recipe, whole, &output, 1, &error), &error);
            best = fmin(best, seconds() - start);
        }
        printf("%u threads deliver %.2f Gtexel/s\n", threads, 1e-9 * SIDE * SIDE / best);
        rw_context_destroy(context);
    }
    rw_recipe_destroy(recipe);
}

int main(int word_count, char **words) {
    void *samples = allocate(BYTES, 1);
    if (word_count < 2 || strcmp(words[1], "counts") == 0) counts(samples);
    if (word_count < 2 || strcmp(words[1], "delivery") == 0) delivery(samples);
    free(samples);
    return 0;
}
