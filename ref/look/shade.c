/* Every layer, as data and as a picture. */
#include "model/look/covers.h"
#include "ref/look/cover.h"

#include <stdlib.h>
#include <string.h>

int32_t ref_shade_halo(const Settings *settings, rw_layer layer, rw_encoding encoding) {
    if (reads_habitat(settings, layer)) return settings->look.shade_reach;
    if (layer >= RW_LAYER_FIRST_STEP || splat_start(layer) >= 0) return 0;
    switch (layer) {
    case RW_LAYER_HEIGHT:
    case RW_LAYER_COLOR:
    case RW_LAYER_ALBEDO:
    case RW_LAYER_WATER:
    case RW_LAYER_GRAY: return 0;
    case RW_LAYER_OCCLUSION: return settings->look.shade_reach;
    case RW_LAYER_TERRAIN:
        return settings->look.style == LOOK_PLAIN ? 1 : settings->look.shade_reach;
    case RW_LAYER_DISPLACEMENT: return encoding == RW_PICTURE ? 0 : -1;
    case RW_LAYER_DETJ: return -1;
    case RW_LAYER_FLOW:
    case RW_LAYER_WEAR:
    case RW_LAYER_DEPOSIT: return settings->look.eroded ? 0 : -1;
    default: return 1;
    }
}

/* The data of a layer with one channel. */
static float quantity(RefSpot spot, rw_layer layer) {
    if (layer >= RW_LAYER_FIRST_STEP) return spot.fields[layer - RW_LAYER_FIRST_STEP].value;
    bool eroded = spot.look->eroded;
    switch (layer) {
    case RW_LAYER_DETJ: return ref_detj(ref_shift_at(spot, spot.column, spot.row));
    case RW_LAYER_SLOPE: return ref_slope(ref_facet(spot));
    case RW_LAYER_FLOW: return eroded ? spot.ground->flow : 0;
    case RW_LAYER_WEAR: return eroded ? spot.ground->wear : 0;
    case RW_LAYER_DEPOSIT: return eroded ? spot.ground->deposit : 0;
    case RW_LAYER_WATER: return ref_water(spot.world, spot.ground);
    case RW_LAYER_OCCLUSION: return ref_min(ref_openness(spot, ref_inverse_root), 1);
    case RW_LAYER_CURVATURE: return ref_convexity(spot) * look_rate(2 * spot.world->spacing) * 2;
    default: return ref_height_near(spot, 0, 0);
    }
}

static size_t put_data(RefSpot spot, rw_layer layer, float *data) {
    if (layer == RW_LAYER_NORMAL) {
        RefFacet facet = ref_facet(spot);
        for (int k = 0; k < 3; k++) data[k] = ref_tidy(facet.normal[k]);
        return 3 * sizeof *data;
    }
    if (layer == RW_LAYER_DISPLACEMENT) {
        RefShift shift = ref_shift_at(spot, spot.column, spot.row);
        data[0] = ref_tidy(shift.x.value);
        data[1] = ref_tidy(shift.y.value);
        return 2 * sizeof *data;
    }
    data[0] = ref_tidy(quantity(spot, layer));
    return sizeof *data;
}

static size_t put_gray(uint8_t level, uint8_t *pixel) {
    *pixel = level;
    return 1;
}

static size_t put_color(RefColor color, uint8_t *pixel) {
    for (int k = 0; k < 4; k++) pixel[k] = ref_byte(color.part[k]);
    return 4;
}

static RefColor normal_map(RefSpot spot) {
    RefFacet facet = ref_facet(spot);
    if (spot.look->normal_green == GREEN_DOWN) facet.normal[1] = -facet.normal[1];
    RefColor color = {{0, 0, 0, 255}};
    for (int k = 0; k < 3; k++) color.part[k] = facet.normal[k] * 127.5f + 127.5f;
    return color;
}

static size_t put_picture(RefSpot spot, rw_layer layer, uint8_t *pixel) {
    switch (layer) {
    case RW_LAYER_DETJ: return put_color(ref_detj_color(quantity(spot, layer)), pixel);
    case RW_LAYER_DISPLACEMENT: return put_color(ref_arrows(spot), pixel);
    case RW_LAYER_COLOR:
        return put_color(ref_ramp_color(spot.shading, quantity(spot, layer)), pixel);
    case RW_LAYER_TERRAIN: return put_color(ref_terrain(spot), pixel);
    case RW_LAYER_ALBEDO: return put_color(ref_albedo(spot), pixel);
    case RW_LAYER_NORMAL: return put_color(normal_map(spot), pixel);
    case RW_LAYER_HILLSHADE: {
        float light = ref_max(ref_facing(ref_facet(spot), spot.shading->sun.toward), 0);
        return put_gray(ref_byte(light * 254 + 1), pixel);
    }
    case RW_LAYER_CURVATURE:
        return put_gray(ref_byte(ref_squash(ref_convexity(spot) * 4) * 127.5f + 127.5f), pixel);
    default: break;
    }
    uint16_t level = ref_gray_level(look_levels(spot.look, layer), ref_tidy(quantity(spot, layer)));
    if (layer != RW_LAYER_HEIGHT) return put_gray((uint8_t)level, pixel);
    memcpy(pixel, &level, sizeof level);
    return sizeof level;
}

static bool prepare(const World *world, const Look *look, RefShading *shading) {
    *shading = (RefShading){.sun = look_sun(look), .stop_count = ramp_stop_count(look)};
    shading->stops = malloc(shading->stop_count * sizeof *shading->stops);
    if (!shading->stops) return false;
    ramp_stops(world, look, shading->stops);
    look_sky_taps(world, look, shading->sky);
    look_shadow_steps(world, look, shading->shadow);
    shading->land = look_landscape(world, look);
    for (int k = 0; k < MOTTLE_OCTAVES; k++) shading->mottles[k] = look_mottle(world, look, k);
    return true;
}

static bool has_colors_of_lands(rw_layer layer) {
    return layer == RW_LAYER_COLOR || layer == RW_LAYER_TERRAIN || layer == RW_LAYER_ALBEDO;
}

/* There is a shading for the base, and then one for each step. */
static void recolor(const Settings *settings, RefSpot spot, rw_layer layer, uint8_t pixel[4]) {
    for (size_t index = 0; index < settings->step_count; index++) {
        spot.look = &settings->steps[index].look;
        spot.shading++;
        if (!settings->steps[index].sets_look || spot.fields[index].value == 0) continue;
        uint8_t over[4];
        put_picture(spot, layer, over);
        for (int k = 0; k < 4; k++)
            pixel[k] = ref_byte(ref_lerp(pixel[k], over[k], spot.fields[index].value));
    }
}

static size_t put_weights(const Settings *settings, const RefCoats *coats, const rw_output *output,
                          uint8_t *sample) {
    int32_t first = splat_start(output->layer);
    for (int k = 0; first >= 0 && k < SPLAT_CHANNELS; k++)
        sample[k] = ref_coat_share(coats, first + k).byte;
    if (first >= 0) return SPLAT_CHANNELS;
    RefShare share =
        ref_coat_share(coats, settings->steps[output->layer - RW_LAYER_FIRST_STEP].material);
    if (output->encoding == RW_PICTURE) return put_gray(share.byte, sample);
    memcpy(sample, &share.weight, sizeof share.weight);
    return sizeof share.weight;
}

static void run_steps(const Settings *settings, RefSpot spot, RefSweep *site) {
    site->settings = settings;
    if (settings->step_count > 0) {
        ref_uneroded(settings, ref_position(spot.world, spot.column, spot.row), site);
        ref_build(site, (RefDual){spot.ground->unbuilt, 0, 0}, spot.ground->valley);
    }
    ref_cover(site, spot.ground);
}

static size_t put_sample(const Settings *settings, RefSpot spot, const rw_output *output,
                         uint8_t *sample) {
    rw_layer layer = output->layer;
    RefSweep site;
    RefCoats coats;
    bool colored = has_colors_of_lands(layer), sees = reads_habitat(settings, layer);
    if (colored || layer >= RW_LAYER_FIRST_STEP || splat_start(layer) >= 0)
        run_steps(settings, spot, &site);
    spot.fields = site.fields;
    spot.seen = site.measures;
    if (sees || (layer == RW_LAYER_TERRAIN && spot.look->style == LOOK_NATURAL))
        spot.openness = ref_min(ref_openness(spot, ref_light_inverse_root), MOST_OPENNESS);
    if (sees) ref_habitat(spot, &site);
    if (reads_materials(settings, layer)) {
        ref_coats(&site, &coats);
        if (!colored) return put_weights(settings, &coats, output, sample);
        spot.coats = &coats;
    }
    if (output->encoding == RW_DATA) return put_data(spot, layer, (void *)sample);
    size_t bytes = put_picture(spot, layer, sample);
    if (colored) recolor(settings, spot, layer, sample);
    return bytes;
}

bool ref_shade(const Settings *settings, rw_region region, const RefGround *ground,
               ptrdiff_t stride, const rw_output *output) {
    const World *world = &settings->world;
    RefShading *shadings = calloc(1 + settings->step_count, sizeof *shadings);
    bool ready = shadings && prepare(world, &settings->look, shadings);
    for (size_t index = 0; ready && index < settings->step_count; index++) {
        const Step *step = &settings->steps[index];
        if (step->sets_look) ready = prepare(world, &step->look, &shadings[1 + index]);
    }
    bool grounded = ref_shade_halo(settings, output->layer, output->encoding) >= 0;
    for (int64_t j = 0; ready && j < region.height; j++) {
        uint8_t *next = (uint8_t *)output->samples + (size_t)j * output->row_bytes;
        for (int64_t i = 0; i < region.width; i++) {
            RefSpot spot = {world,
                            &settings->land,
                            &settings->look,
                            shadings,
                            grounded ? ground + j * stride + i : ground,
                            stride,
                            region.x + i,
                            region.y + j,
                            .coats = NULL};
            next += put_sample(settings, spot, output, next);
        }
    }
    for (size_t index = 0; shadings && index <= settings->step_count; index++)
        free(shadings[index].stops);
    free(shadings);
    return ready;
}
