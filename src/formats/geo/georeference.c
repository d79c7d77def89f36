#include "formats/geo/georeference.h"

#include <isa-l/crc64.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "text/values.h"

void georeference_destroy(Georeference *georeference) {
    if (!georeference) return;
    buffer_release(&georeference->keys);
    buffer_release(&georeference->key_numbers);
    buffer_release(&georeference->key_text);
    free(georeference->voids);
    free(georeference);
}

/* Where a region's first sample lies in the world, and the spacing. */
static double locate(const rw_recipe *recipe, rw_region region,
                     double position[RW_MAX_COMPONENTS]) {
    double spacing = recipe_number(recipe, "spacing");
    rw_recipe_numbers(recipe, "origin", position);
    position[0] += region.x * spacing;
    position[1] += region.y * spacing;
    return spacing;
}

/* An enlarged input with no cell size ends this far short of its frame; infinite for any other. */
static double stretched_margin(const rw_recipe *recipe) {
    bool stretches = rw_recipe_uses(recipe, "resample-width") &&
                     recipe_number(recipe, "seamless") == 0 &&
                     rw_recipe_attachment_spacing(recipe, "input") == 0;
    return stretches ? recipe_number(recipe, "resample-width") : INFINITY;
}

InputMap georeference_map(const Georeference *georeference, const rw_recipe *recipe,
                          rw_region region) {
    double position[RW_MAX_COMPONENTS], frame[RW_MAX_COMPONENTS];
    double spacing = locate(recipe, region, position);
    rw_recipe_numbers(recipe, "frame", frame);
    double stretching = stretched_margin(recipe);
    InputMap map;
    for (size_t axis = 0; axis < 2; axis++) {
        uint32_t count = axis ? georeference->height : georeference->width;
        double cell = frame[2 + axis] / count;
        if (stretching < cell && count > 1) cell = (frame[2 + axis] - stretching) / (count - 1);
        map.start[axis] = (position[axis] - frame[axis]) / cell;
        /* Rounding must not move a model that comes back on its own grid. */
        map.step[axis] = fabs(spacing / cell - 1) < 1e-14 ? 1 : spacing / cell;
    }
    return map;
}

/* The nudge settles samples halfway between two cells the same way in every window. */
static size_t nearest_cell(double position, uint32_t count) {
    position += 0.5 - 1e-6;
    return position < 0 ? 0 : position >= count ? count - 1 : (size_t)position;
}

bool georeference_is_void(const Georeference *georeference, const InputMap *map, uint32_t column,
                          uint32_t row) {
    size_t x = nearest_cell(map->start[0] + column * map->step[0], georeference->width);
    size_t y = nearest_cell(map->start[1] + row * map->step[1], georeference->height);
    size_t cell = y * georeference->width + x;
    return georeference->voids[cell / 8] >> cell % 8 & 1;
}

bool georeference_anchor(const Georeference *georeference, const rw_recipe *recipe,
                         rw_region region, double transform[6]) {
    if (!georeference || !georeference->placed) {
        double position[RW_MAX_COMPONENTS], spacing = locate(recipe, region, position);
        memcpy(transform, (double[]){position[0], spacing, 0, 0 - position[1], 0, -spacing},
               6 * sizeof(double));
        return true;
    }
    InputMap map = georeference_map(georeference, recipe, region);
    for (size_t axis = 0; axis < 2 && !georeference->samples_are_points; axis++)
        map.start[axis] += (1 - map.step[axis]) / 2;
    for (size_t line = 0; line < 6; line += 3) {
        const double *input = georeference->transform + line;
        transform[line] = input[0] + map.start[0] * input[1] + map.start[1] * input[2];
        transform[line + 1] = map.step[0] * input[1];
        transform[line + 2] = map.step[1] * input[2];
    }
    return georeference->samples_are_points;
}

void georeference_transform(const Georeference *georeference, const rw_recipe *recipe,
                            rw_region region, double transform[6]) {
    if (!georeference_anchor(georeference, recipe, region, transform)) return;
    transform[0] -= (transform[1] + transform[2]) / 2;
    transform[3] -= (transform[4] + transform[5]) / 2;
}

uint32_t georeference_epsg(const Georeference *georeference) {
    return georeference ? georeference->epsg : 0;
}

bool georeference_no_data(const Georeference *georeference, rw_layer layer, double *value) {
    if (!georeference) return false;
    if (layer == RW_LAYER_HEIGHT && georeference->has_no_data) {
        *value = georeference->no_data;
        return true;
    }
    /* The input's value, often 0 or -1, may well occur in another layer. Colors use alpha. */
    const rw_layer_info *info = rw_layer_describe(layer);
    *value = info->data_channels ? NAN : 0;
    return georeference->voids && (info->data_channels || info->picture_channels == 1);
}

uint64_t georeference_identity(const Georeference *georeference) {
    if (!georeference) return 0;
    double facts[] = {georeference->placed, georeference->samples_are_points,
                      georeference->has_no_data, georeference->no_data};
    size_t cells = georeference->voids ? (size_t)georeference->width * georeference->height : 0;
    uint64_t hash = crc64_ecma_refl(0, (const uint8_t *)facts, sizeof facts);
    hash = crc64_ecma_refl(hash, (const uint8_t *)georeference->transform,
                           sizeof georeference->transform);
    hash = crc64_ecma_refl(hash, georeference->keys.bytes, georeference->keys.size);
    hash = crc64_ecma_refl(hash, georeference->key_numbers.bytes, georeference->key_numbers.size);
    hash = crc64_ecma_refl(hash, georeference->key_text.bytes, georeference->key_text.size);
    return crc64_ecma_refl(hash, georeference->voids, (cells + 7) / 8);
}
