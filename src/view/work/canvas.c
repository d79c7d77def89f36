#include "view/work/canvas.h"

#include "os/clock.h"

#include <string.h>

static void drop_heights(PreviewCanvas *canvas) {
    for (uint32_t band = 0; band < MAX_BANDS; band++) {
        rw_surface_destroy(canvas->bands[band]);
        canvas->bands[band] = NULL;
    }
}

void canvas_adopt(PreviewCanvas *canvas, Sampling sampling, uint32_t most_bands) {
    uint64_t shape = rw_recipe_shape_identity(sampling.recipe);
    if (!canvas->sampling.recipe || shape != canvas->shape ||
        memcmp(&sampling.region, &canvas->sampling.region, sizeof sampling.region) != 0) {
        drop_heights(canvas);
        uint32_t pieces = sampling.region.height / rw_recipe_piece_size(sampling.recipe);
        canvas->band_count = (uint32_t)clamp(pieces, 1, most_bands);
    }
    rw_recipe_destroy(canvas->sampling.recipe);
    canvas->sampling = sampling;
    canvas->shape = shape;
}

void canvas_clear(PreviewCanvas *canvas) {
    drop_heights(canvas);
    rw_recipe_destroy(canvas->sampling.recipe);
    canvas->sampling.recipe = NULL;
}

bool canvas_has_heights(const PreviewCanvas *canvas) {
    return canvas->sampling.recipe && canvas->bands[canvas->band_count - 1];
}

uint32_t canvas_band_row(const PreviewCanvas *canvas, uint32_t band) {
    return canvas->sampling.region.height * band / canvas->band_count;
}

static rw_region band_region(const PreviewCanvas *canvas, uint32_t band) {
    rw_region region = canvas->sampling.region;
    region.y += (int32_t)canvas_band_row(canvas, band);
    region.height = canvas_band_row(canvas, band + 1) - canvas_band_row(canvas, band);
    return region;
}

/* Work that was cut short shows only that the whole takes longer still. */
static void note_time(double *seconds, double start, uint32_t band_count, rw_status status) {
    double taken = (clock_seconds() - start) * band_count;
    if (status == RW_OK || (*seconds > 0 && taken > *seconds)) *seconds = taken;
}

rw_status canvas_generate(PreviewCanvas *canvas, rw_context *context, uint32_t band,
                          rw_error *error) {
    if (canvas->bands[band]) return RW_OK;
    double start = clock_seconds();
    rw_region region = band_region(canvas, band);
    rw_surface *surface = NULL;
    rw_status status = rw_surface_create(context, canvas->sampling.recipe, region, &surface, error);
    note_time(&canvas->generate_seconds, start, canvas->band_count, status);
    if (status != RW_OK) return status;
    canvas->bands[band] = surface;
    canvas->generated += (uint64_t)region.width * region.height;
    return RW_OK;
}

/* Turns a layer's picture into RGB in place, from the end so that nothing unread is overwritten. */
static void widen_picture(rw_layer layer, uint8_t *rgba, size_t count) {
    const rw_layer_info *info = rw_layer_describe(layer);
    for (size_t index = info->picture_channels == 1 ? count : 0; index-- > 0;) {
        uint16_t level = (uint16_t)(rgba[index] << 8);
        if (info->picture_bits == 16) memcpy(&level, rgba + 2 * index, sizeof level);
        memset(rgba + 4 * index, level >> 8, 4);
    }
    /* The weights sum to 255, so the fourth can be shown as white. */
    for (size_t index = 0; layer == RW_LAYER_SPLAT && index < count; index++)
        for (size_t channel = 0; channel < 3; channel++)
            rgba[4 * index + channel] = (uint8_t)(rgba[4 * index + channel] + rgba[4 * index + 3]);
}

rw_status canvas_shade(PreviewCanvas *canvas, rw_context *context, uint32_t band,
                       const Paint *paint, rw_error *error) {
    double start = clock_seconds();
    rw_region region = band_region(canvas, band);
    size_t first = (size_t)canvas_band_row(canvas, band) * region.width, count = 0;
    rw_output outputs[3];
    outputs[count++] = (rw_output){paint->layer, RW_PICTURE, paint->rgba + 4 * first, 0};
    if (paint->values)
        outputs[count++] = (rw_output){paint->quantity, RW_DATA, paint->values + first, 0};
    if (paint->weights)
        outputs[count++] = (rw_output){paint->overlay, RW_DATA, paint->weights + first, 0};
    rw_status status = rw_surface_render(context, canvas->bands[band], canvas->sampling.recipe,
                                         outputs, count, error);
    size_t samples = (size_t)region.width * region.height;
    if (status == RW_OK) widen_picture(paint->layer, paint->rgba + 4 * first, samples);
    note_time(&canvas->shade_seconds, start, canvas->band_count, status);
    return status;
}
