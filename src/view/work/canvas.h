/* One piece of ground at one resolution, whose heights are kept for a change of look. */
#ifndef VIEW_WORK_CANVAS_H
#define VIEW_WORK_CANVAS_H

#include "view/model/framing.h"

enum { MAX_BANDS = 4 };

/* A zeroed one is empty. */
typedef struct PreviewCanvas {
    Sampling sampling;
    uint64_t shape;
    uint32_t band_count;
    rw_surface *bands[MAX_BANDS];           /* NULL until generated */
    uint64_t generated;                     /* samples of height, over the canvas's life */
    double generate_seconds, shade_seconds; /* for all bands, as last measured; 0 if never */
} PreviewCanvas;

/* Where a canvas's samples go. Each array is for all of it, and any but `rgba` may be NULL. */
typedef struct Paint {
    rw_layer layer;
    uint8_t *rgba;
    rw_layer quantity;
    float *values; /* of the quantity */
    rw_layer overlay;
    float *weights; /* of the overlay */
} Paint;

/* Takes the sampling, and keeps the heights if they are its heights too. */
void canvas_adopt(PreviewCanvas *canvas, Sampling sampling, uint32_t most_bands);
void canvas_clear(PreviewCanvas *canvas);

bool canvas_has_heights(const PreviewCanvas *canvas);

/* The row where a band begins; the band count gives the height. */
uint32_t canvas_band_row(const PreviewCanvas *canvas, uint32_t band);

/* Generating does nothing for a band that is kept. */
rw_status canvas_generate(PreviewCanvas *canvas, rw_context *context, uint32_t band,
                          rw_error *error);
rw_status canvas_shade(PreviewCanvas *canvas, rw_context *context, uint32_t band,
                       const Paint *paint, rw_error *error);

#endif
