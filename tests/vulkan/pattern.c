#include "pattern.h"

#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { GAP = 4 };

static size_t row_bytes(const Pattern *pattern) {
    return (size_t)(pattern->width * pattern->channels * pattern->bytes) + GAP;
}

/* Any bits may come of this, NaNs and denormals too. */
static uint32_t word_at(size_t tile, int32_t x, int32_t y, int32_t channel) {
    uint32_t word = (uint32_t)(x + 7919 * channel) * 0x9e3779b1u + (uint32_t)y * 0x85ebca77u;
    return (word ^ word >> 13) + (uint32_t)tile + 1;
}

void plan_pattern_rows(const Pattern *pattern, size_t tile, int32_t top, int32_t rows, Plan *plan) {
    /* The plane starts off a vector's boundary, as one inside a halo does. */
    int32_t shift = (int32_t)(tile % 4), width = pattern->width + shift;
    Plane plane = plan_plane(plan, width, rows, pattern->channels);
    for (int32_t channel = 0; channel < pattern->channels; channel++) {
        ImportPass pass = {plan_table(plan, (size_t)plane.depth), plane.stride,
                           plane_channel(plane, channel)};
        for (int32_t y = 0; y < rows; y++) {
            for (int32_t x = 0; x < pattern->width; x++) {
                plan_put_word(plan, pass.table + y * pass.stride + shift + x,
                              word_at(tile, x, top + y, channel));
            }
        }
        plan_import_pass(plan, (Variant){.count = pattern->count}, width, rows, pass);
    }
    plan->arena_words +=
        pattern->spare_words * (tile + 1) + pattern->spare_row_words * (size_t)rows;
    memcpy(plan->assets, pattern->assets, sizeof plan->assets);
    uint8_t *first =
        pattern->samples + (tile * (size_t)pattern->height + (size_t)top) * row_bytes(pattern);
    plan_result(plan, (Result){plane_at(plane, shift, 0), pattern->width, rows, pattern->channels,
                               pattern->bytes, first, row_bytes(pattern)});
}

static void plan_tile(const Job *job, size_t tile, Plan *plan) {
    const Pattern *pattern = job->subject;
    plan_pattern_rows(pattern, tile, 0, pattern->height, plan);
}

Job pattern_job(Pattern *pattern) {
    pattern->samples = allocate(pattern->tiles * (size_t)pattern->height, row_bytes(pattern));
    return (Job){.tile_count = pattern->tiles, .plan_tile = plan_tile, .subject = pattern};
}

static bool row_arrived(const Pattern *pattern, const uint8_t *at, size_t tile, int32_t y) {
    for (int32_t i = 0; i < pattern->width * pattern->channels; i++, at += pattern->bytes) {
        uint32_t word = word_at(tile, i / pattern->channels, y, i % pattern->channels);
        if (memcmp(at, &word, (size_t)pattern->bytes) != 0) return false;
    }
    return memcmp(at, (uint8_t[GAP]){0}, GAP) == 0;
}

bool pattern_arrived(Pattern *pattern) {
    bool right = true;
    size_t height = (size_t)pattern->height;
    for (size_t row = 0; right && row < pattern->tiles * height; row++) {
        right = row_arrived(pattern, pattern->samples + row * row_bytes(pattern), row / height,
                            (int32_t)(row % height));
    }
    free(pattern->samples);
    return right;
}
