/* What `bench` times, and one trial of that on one runner. */
#ifndef CLI_BENCH_WORKLOADS_H
#define CLI_BENCH_WORKLOADS_H

#include "cli/runners.h"

typedef struct Workload {
    const char *name;
    const char *recipe; /* see brief_recipe.h; NULL for stb_perlin */
    uint32_t side;
    rw_layer layer; /* rendered together with the heights, or written to the file */
    rw_encoding encoding;
    const char *format;  /* of the file to write, or NULL to render into memory */
    const char *adds_to; /* the workload that does the same without `layer` */
    uint32_t chunk;      /* the side of the squares that are rendered one call each, or 0 */
    bool slow;           /* left to the widest instruction set and the devices */
} Workload;

/* NULL past the last. */
const Workload *workload_at(size_t index);

rw_status workload_recipe(const Workload *workload, uint32_t side, rw_recipe **recipe,
                          rw_error *error);

typedef struct Trial {
    const Workload *workload;
    const Runner *runner; /* NULL for stb_perlin */
    rw_recipe *recipe;
    uint32_t side;
    int64_t runs;
    double spent;
    double best, kernel_seconds, transfer_seconds; /* all of the best run */
    uint64_t file_bytes;
} Trial;

/* Where trials put what they make. Each buffer has 4 bytes a sample for the largest of them. */
typedef struct TrialScratch {
    void *heights, *layer;
    char *folder;
} TrialScratch;

/* Does the work once, for a square of `side` samples. */
rw_status trial_run(Trial *trial, uint32_t side, const TrialScratch *scratch, rw_error *error);

#endif
