/* What one back end makes of one case. */
#ifndef CLI_VERIFY_CAPTURE_H
#define CLI_VERIFY_CAPTURE_H

#include "ridgewarp.h"

/* A layer in one encoding, or the results of point queries. */
typedef struct CapturedSheet {
    const char *layer;
    rw_layer number; /* RW_LAYER_COUNT for the points */
    rw_encoding encoding;
    uint32_t width, height, channels;
    size_t channel_bytes; /* 4 for floats */
    void *samples;
} CapturedSheet;

enum { MAX_SHEETS = 2 * RW_LAYER_COUNT + 1 + RW_MAX_STEPS };

typedef struct Capture {
    size_t sheet_count;
    CapturedSheet sheets[MAX_SHEETS];
    rw_stats stats;
} Capture;

/* The sheets of a region, with no samples yet. Their order is always the same: the layers, the
   points, and then each step's field or scattered points. `recipe` may be NULL. */
Capture capture_layout(const rw_recipe *recipe, rw_region region);

/* Release it also after a failure. */
rw_status capture_take(rw_context *context, const rw_recipe *recipe, rw_region region,
                       Capture *capture, rw_error *error);
void capture_release(Capture *capture);

const char *sheet_encoding(const CapturedSheet *sheet);

#endif
