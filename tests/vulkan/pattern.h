/* A job without terrain: each tile imports a pattern of words, and hands it back. */
#ifndef TESTS_VULKAN_PATTERN_H
#define TESTS_VULKAN_PATTERN_H

#include "plan/job.h"

typedef struct Pattern {
    size_t tiles;
    int32_t width, height, channels, bytes;
    int32_t count;          /* the passes' Variant.count, which says how costly they are */
    size_t spare_words;     /* of the arena, times the tile's number from 1 */
    size_t spare_row_words; /* and more for each row */
    const Image *assets[ASSET_COUNT];
    uint8_t *samples;
} Pattern;

/* Allocates `samples`. */
Job pattern_job(Pattern *pattern);

/* Plans some rows of a tile, as the job does all. */
void plan_pattern_rows(const Pattern *pattern, size_t tile, int32_t top, int32_t rows, Plan *plan);

/* Whether every sample is right, and the gap after each row untouched. Frees `samples`. */
bool pattern_arrived(Pattern *pattern);

#endif
