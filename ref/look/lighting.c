/* The ramp, and the light that the key `material` chooses. */
#include "model/look/palettes.h"
#include "ref/look/spot.h"

#include <math.h>

static RefColor unpack(uint32_t word) {
    RefColor color;
    for (int k = 0; k < 4; k++) color.part[k] = (float)(word >> 8 * k & 255);
    return color;
}

RefColor ref_ramp_color(const RefShading *shading, float height) {
    size_t passed = 0;
    while (passed < shading->stop_count && height > shading->stops[passed].meters) passed++;
    RampSpan span = ramp_span(shading->stops, shading->stop_count, passed);
    return ref_blend(unpack(span.from), unpack(span.to),
                     ref_saturate((height - span.start) * span.rate));
}

static RefColor pixel(const Image *image, uint32_t column, uint32_t row) {
    if (column == image->width) column--;
    if (row == image->height) row--;
    return unpack(((const uint32_t *)image->words)[(size_t)row * image->width + column]);
}

static RefColor lit_sphere(const Image *image, RefFacet facet) {
    float width = (float)image->width, height = (float)image->height;
    float x = ref_limit((1 + facet.normal[0]) * width / 2 - 0.5f, 0, width - 1);
    float y = ref_limit((1 - facet.normal[1]) * height / 2 - 0.5f, 0, height - 1);
    uint32_t i = (uint32_t)x, j = (uint32_t)y;
    RefColor upper = ref_blend(pixel(image, i, j), pixel(image, i + 1, j), x - (float)i);
    RefColor lower = ref_blend(pixel(image, i, j + 1), pixel(image, i + 1, j + 1), x - (float)i);
    RefColor color = ref_blend(upper, lower, y - (float)j);
    for (int k = 0; k < 3; k++) color.part[k] *= 1.0f / 255;
    return color;
}

RefColor ref_material(RefSpot spot, RefFacet facet) {
    if (spot.look->material < 0) return lit_sphere(&spot.look->material_image, facet);
    const Material *material = &materials[spot.look->material];
    const Sun *sun = &spot.shading->sun;
    float direct = (ref_facing(facet, sun->toward) + material->wrap) * (1 / (1 + material->wrap));
    float highlight = ref_max(ref_facing(facet, sun->halfway), 0.5f);
    for (int power = 1; power < 32; power *= 2) highlight *= highlight;
    RefColor light = {{0}};
    for (int k = 0; k < 3; k++) {
        light.part[k] = material->ambient[k] +
                        material->diffuse[k] * sun->gain * ref_max(direct, 0) +
                        material->gloss[k] * highlight + material->rim[k] * (1 - facet.normal[2]);
    }
    return light;
}
