/* The colors of the materials and the water: unlit, and as the natural terrain picture. */
#include "model/look/covers.h"
#include "ref/look/spot.h"

#include <math.h>

static RefColor hex(uint32_t color) {
    return (RefColor){{(float)(color >> 16), (float)(color >> 8 & 255), (float)(color & 255), 255}};
}

static RefColor times(RefColor color, float factor) {
    for (int k = 0; k < 3; k++) color.part[k] *= factor;
    return color;
}

static RefColor soil_color(RefSpot spot) {
    const Landscape *land = &spot.shading->land;
    const float *seen = spot.seen;
    float wander =
        seen[MEASURE_PATCHES] * ref_limit(seen[MEASURE_RISE], 0, SOIL_WANDER_TOP) *
            SOIL_WANDER_PATCHES +
        ref_limit(seen[MEASURE_RISE] * seen[MEASURE_SILT] * SOIL_CLIMB_SILT, 0, SOIL_MOST_CLIMB);
    float past_beach = land->sea + ref_min(seen[MEASURE_COAST], SOIL_BEACH) * land->relief;
    float height = ref_max(ref_height_near(spot, 0, 0) + wander * land->relief, past_beach);
    RefColor soil =
        ref_ramp_color(spot.shading, ref_max(ref_min(height, land->ceiling), land->shore));
    float parched = ref_saturate(SOIL_PARCHED - seen[MEASURE_HOLLOW] * SOIL_MOIST_HOLLOW -
                                 seen[MEASURE_PATCHES] * SOIL_MOIST_PATCHES);
    soil = ref_blend(soil, hex(look_scenery(spot.look)->straw), parched * SOIL_MOST_STRAW);
    return times(soil, 1 + seen[MEASURE_SPECKS] * SOIL_BRIGHT_SPECKS);
}

static RefColor wood_color(const Scenery *scenery, const float *seen) {
    float pale = WOOD_PALE + seen[MEASURE_SPECKS] * WOOD_PALE_SPECKS -
                 seen[MEASURE_PATCHES] * WOOD_DARK_PATCHES - seen[MEASURE_NORTH] * WOOD_DARK_NORTH;
    RefColor canopy =
        ref_blend(hex(scenery->dark_wood), hex(scenery->pale_wood), ref_saturate(pale));
    return times(canopy, 1 + seen[MEASURE_GRAIN] * WOOD_BRIGHT_GRAIN);
}

static RefColor rock_color(const Scenery *scenery, const float *seen) {
    float bed = seen[MEASURE_RISE] * ROCK_BEDS + seen[MEASURE_PATCHES] * ROCK_BEDS_PATCHES;
    float stripe = fabsf(bed - floorf(bed) - 0.5f);
    float pale = ROCK_PALE + seen[MEASURE_LEDGE] * ROCK_PALE_LEDGE +
                 seen[MEASURE_PATCHES] * ROCK_PALE_PATCHES +
                 seen[MEASURE_SPECKS] * ROCK_PALE_SPECKS + stripe * ROCK_STRIPE;
    return ref_blend(hex(scenery->dark_rock), hex(scenery->pale_rock), ref_saturate(pale));
}

static RefColor pigment_color(RefSpot spot, Pigment pigment) {
    switch (pigment.kind) {
    case PIGMENT_RAMP: return ref_ramp_color(spot.shading, ref_height_near(spot, 0, 0));
    case PIGMENT_SOIL: return soil_color(spot);
    case PIGMENT_WOODS: return wood_color(look_scenery(spot.look), spot.seen);
    case PIGMENT_ROCK: return rock_color(look_scenery(spot.look), spot.seen);
    default: break;
    }
    float spots = spot.seen[MEASURE_PATCHES] * FLAT_SPOTS_PATCHES + spot.seen[MEASURE_SPECKS];
    return times((RefColor){{pigment.color[0], pigment.color[1], pigment.color[2], 255}},
                 1 + spots * pigment.mottle);
}

static RefColor land_color(RefSpot spot) {
    if (!spot.coats) return ref_ramp_color(spot.shading, ref_height_near(spot, 0, 0));
    const RefCoat *coats = spot.coats->items;
    RefColor color = pigment_color(spot, look_pigment(spot.look, coats->finish));
    for (const RefCoat *coat = coats + 1; coat < coats + spot.coats->count; coat++) {
        Pigment pigment = look_pigment(spot.look, coat->finish);
        color = ref_blend(color, pigment_color(spot, pigment), coat->cover * pigment.opacity);
    }
    return color;
}

static float sunshine(RefSpot spot) {
    float horizon = -1e9f;
    for (int index = 0; index < SHADOW_STEPS; index++) {
        ShadowStep step = spot.shading->shadow[index];
        float there = ref_lerp(ref_height_near(spot, step.tap.dx, step.tap.dy),
                               ref_height_near(spot, step.other_dx, step.other_dy), step.share);
        horizon = ref_limit((there - ref_height_near(spot, 0, 0)) * step.tap.rate, horizon, 1e9f);
    }
    float sine = horizon * ref_light_inverse_root(horizon * horizon + 1);
    return ref_ease(ref_saturate((spot.shading->sun.toward[2] - sine) * 3.5f + 0.5f));
}

/* A surface, and how much of the sun and of the sky it sees, and how much air lies over it. */
typedef struct Exposed {
    RefColor color;
    RefFacet facet;
    float sun, sky;
    float haze;
} Exposed;

/* Rivers and lakes are level, and darken with depth from a stream's color toward the open sea's. */
static Exposed watered(RefSpot spot, Exposed ground) {
    const Landscape *land = &spot.shading->land;
    float deep = 1 - ref_reciprocal(1 + spot.ground->depth * 0.2f), cover = spot.ground->cover;
    RefColor sea = ref_ramp_color(spot.shading, land->sea - ref_reciprocal(land->per_depth) * 0.5f);
    RefColor water = ref_blend(hex(look_scenery(spot.look)->stream), sea, 0.3f + 0.7f * deep);
    ground.color = ref_blend(ground.color, water, cover);
    ground.facet =
        ref_facet_of(ground.facet.fall[0] * (1 - cover), ground.facet.fall[1] * (1 - cover));
    return ground;
}

static Exposed flooded(RefSpot spot, Exposed ground) {
    const Landscape *land = &spot.shading->land;
    float height = ref_height_near(spot, 0, 0), depth = land->sea - height;
    float water = ref_saturate(
        depth * land->per_spacing * ref_reciprocal(spot.seen[MEASURE_STEEP] + 1e-6f) + 0.5f);
    if (spot.look->drained)
        water *= 1 - spot.ground->cover * ref_saturate(spot.ground->depth - depth);
    float calm = water * ref_limit(depth * land->per_depth + 0.7f, 0.7f, 0.96f);
    return (Exposed){
        ref_blend(ground.color, ref_ramp_color(spot.shading, ref_min(height, land->sea)), water),
        ref_facet_of(ground.facet.fall[0] * (1 - calm), ground.facet.fall[1] * (1 - calm)),
        ref_lerp(ground.sun, 1, water),
        ref_lerp(ground.sky, 1, calm),
        0.15f - ref_saturate(spot.seen[MEASURE_RISE] * 1.5f) * 0.12f,
    };
}

static RefColor lit(RefSpot spot, Exposed surface) {
    RefColor color = surface.color;
    if (spot.look->material != 0) {
        RefColor light = ref_material(spot, surface.facet);
        for (int k = 0; k < 3; k++) color.part[k] *= light.part[k];
        return times(color, 0.4f + surface.sun * 0.2f + surface.sky * 0.4f);
    }
    const Scenery *scenery = look_scenery(spot.look);
    const Sun *sun = &spot.shading->sun;
    const float *fall = surface.facet.fall;
    float up = ref_light_inverse_root(fall[0] * fall[0] + fall[1] * fall[1] + 1);
    RefFacet facet = {.normal = {fall[0] * up, fall[1] * up, up}};
    float direct = ref_max(ref_facing(facet, sun->toward), 0) * surface.sun * sun->gain;
    RefColor sunlight = times(hex(scenery->sun), direct * (0.5f + 0.5f * direct));
    RefColor skylight = times(hex(scenery->sky), surface.sky * (0.5f + 0.5f * up));
    for (int k = 0; k < 3; k++) {
        color.part[k] *= ref_light_root(sunlight.part[k] + skylight.part[k]) / 16;
        color.part[k] += hex(scenery->sky).part[k] * surface.haze;
    }
    return color;
}

static Exposed colored(RefSpot spot, Exposed surface) {
    surface.color = land_color(spot);
    if (is_bare(spot.look)) return surface;
    return flooded(spot, spot.look->drained ? watered(spot, surface) : surface);
}

RefColor ref_albedo(RefSpot spot) {
    RefColor color = colored(spot, (Exposed){.haze = 0}).color;
    color.part[3] = 255;
    return color;
}

RefColor ref_natural(RefSpot spot) {
    Exposed ground = {
        .facet = ref_facet(spot), .sun = sunshine(spot), .sky = spot.openness * spot.openness};
    RefColor color = lit(spot, colored(spot, ground));
    for (int k = 0; k < 3; k++) {
        float excess = ref_limit(color.part[k] - 210, 0, 90);
        color.part[k] = ref_min(color.part[k], 300) - excess * excess * (1.0f / 180);
    }
    return color;
}
