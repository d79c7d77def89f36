/* The colors of the ground and the water, before any light. */
#ifndef KERNELS_ALBEDO_H
#define KERNELS_ALBEDO_H

#include "kernels/cover/listed.h"
#include "kernels/cover/pigment_numbers.h"
#include "kernels/cover_passes.h"
#include "kernels/erosion_passes.h"
#include "kernels/ramp.h"
#include "kernels/water_passes.h"

KERNEL Real scene_value(Site at, Scene scene, int word) {
    return splat(table_float(at, scene.constants + word));
}

KERNEL Color scene_color(Site at, Scene scene, int index) {
    return table_color(at, scene.constants + SCENE_COLORS + 3 * index);
}

KERNEL Real seen(Site at, Scene scene, int index) {
    return load_foreseeing(at, channel(scene.habitat, index));
}

/* Soil is past the ramp's beach as soon as it is past that of the coast. */
KERNEL Color soil_color(Site at, Scene scene, Ramp ramp) {
    Real rise = seen(at, scene, HABITAT_RISE);
    Real patches = seen(at, scene, HABITAT_PATCHES);
    Real relief = scene_value(at, scene, SCENE_RELIEF);
    Real wander =
        patches * limit(rise, 0.0f, SOIL_WANDER_TOP) * SOIL_WANDER_PATCHES +
        limit(rise * seen(at, scene, HABITAT_SILT) * SOIL_CLIMB_SILT, 0.0f, SOIL_MOST_CLIMB);
    Real ashore = minimum(seen(at, scene, HABITAT_COAST), splat(SOIL_BEACH)) * relief;
    Real height = maximum(load(at, scene.surface.heights) + wander * relief,
                          scene_value(at, scene, SCENE_SEA) + ashore);
    height = maximum(minimum(height, scene_value(at, scene, SCENE_CEILING)),
                     scene_value(at, scene, SCENE_SHORE));
    Color soil = mixed_color(find_mixture(at, ramp, height));
    Real parched = saturate(SOIL_PARCHED - seen(at, scene, HABITAT_HOLLOW) * SOIL_MOIST_HOLLOW -
                            patches * SOIL_MOIST_PATCHES);
    soil = blend(soil, scene_color(at, scene, COLOR_STRAW), parched * SOIL_MOST_STRAW);
    return dim(soil, 1.0f + seen(at, scene, HABITAT_SPECKS) * SOIL_BRIGHT_SPECKS);
}

KERNEL Color wood_color(Site at, Scene scene) {
    Real pale = WOOD_PALE + seen(at, scene, HABITAT_SPECKS) * WOOD_PALE_SPECKS -
                seen(at, scene, HABITAT_PATCHES) * WOOD_DARK_PATCHES -
                seen(at, scene, HABITAT_NORTH) * WOOD_DARK_NORTH;
    Color wood = blend(scene_color(at, scene, COLOR_DARK_WOOD),
                       scene_color(at, scene, COLOR_PALE_WOOD), saturate(pale));
    return dim(wood, 1.0f + seen(at, scene, HABITAT_GRAIN) * WOOD_BRIGHT_GRAIN);
}

KERNEL Color rock_color(Site at, Scene scene) {
    Real patches = seen(at, scene, HABITAT_PATCHES);
    Real bed = seen(at, scene, HABITAT_RISE) * ROCK_BEDS + patches * ROCK_BEDS_PATCHES;
    Real stripe = absolute(bed - floor_of(bed) - 0.5f);
    Real pale = ROCK_PALE + seen(at, scene, HABITAT_LEDGE) * ROCK_PALE_LEDGE +
                patches * ROCK_PALE_PATCHES + seen(at, scene, HABITAT_SPECKS) * ROCK_PALE_SPECKS +
                stripe * ROCK_STRIPE;
    return blend(scene_color(at, scene, COLOR_DARK_ROCK), scene_color(at, scene, COLOR_PALE_ROCK),
                 saturate(pale));
}

KERNEL Color coat_color(Site at, Scene scene, Ramp ramp, int word) {
    int kind = table_int(at, word + COAT_KIND);
    if (kind == COAT_FLAT) {
        Real spots =
            seen(at, scene, HABITAT_PATCHES) * FLAT_SPOTS_PATCHES + seen(at, scene, HABITAT_SPECKS);
        return dim(table_color(at, word + COAT_COLOR),
                   1.0f + spots * table_float(at, word + COAT_MOTTLE));
    }
    if (kind == COAT_SOIL) return soil_color(at, scene, ramp);
    if (kind == COAT_WOODS) return wood_color(at, scene);
    if (kind == COAT_ROCK) return rock_color(at, scene);
    return mixed_color(find_mixture(at, ramp, load(at, scene.surface.heights)));
}

KERNEL Color coated(Site at, Scene scene, Ramp ramp, int word, Color under) {
    Real cover = load_cover(at, word + COAT_COVER);
    if (table_int(at, word + COAT_KIND) != COAT_FLAT && !some_lane(less(splat(0.0f), cover)))
        return under;
    return blend(under, coat_color(at, scene, ramp, word),
                 cover * table_float(at, word + COAT_OPACITY));
}

/* From a stream's color in the shallows to that of the sea at the same depth and more. */
KERNEL Color fresh_color(Site at, Scene scene, Ramp ramp) {
    Real depth = load(at, channel(scene.traces, TRACE_DEPTH));
    Real deep = 1.0f - reciprocal(1.0f + depth * 0.2f);
    Real below = reciprocal(scene_value(at, scene, SCENE_PER_DEPTH)) * 0.5f;
    Color sea = mixed_color(find_mixture(at, ramp, scene_value(at, scene, SCENE_SEA) - below));
    return blend(scene_color(at, scene, COLOR_STREAM), sea, 0.3f + 0.7f * deep);
}

/* A color, and the shares of the sample that are fresh water and sea. */
STRUCT(Albedo) {
    Color color;
    Real fresh;
    Real sea;
};

KERNEL Albedo watered(Site at, Scene scene, Ramp ramp, Color land, int flags) {
    Albedo albedo;
    albedo.color = land;
    albedo.fresh = splat(0.0f);
    albedo.sea = splat(0.0f);
    if (has(flags, NATURAL_BARE)) return albedo;
    if (has(flags, SCENE_WATERS)) {
        albedo.fresh = load(at, channel(scene.traces, TRACE_COVER));
        if (some_lane(less(splat(0.0f), albedo.fresh)))
            albedo.color = blend(albedo.color, fresh_color(at, scene, ramp), albedo.fresh);
    }
    Real height = load(at, scene.surface.heights);
    Real level = scene_value(at, scene, SCENE_SEA);
    Real offshore = (level - height) * scene_value(at, scene, SCENE_PER_SPACING) *
                    reciprocal(seen(at, scene, HABITAT_STEEP) + 1e-6f);
    albedo.sea = saturate(offshore + 0.5f);
    if (has(flags, SCENE_WATERS)) {
        /* A lake that stands a meter above the sea is no sea, however deep its bed. */
        Real above_sea = load(at, channel(scene.traces, TRACE_DEPTH)) - (level - height);
        albedo.sea = albedo.sea * (1.0f - albedo.fresh * saturate(above_sea));
    }
    if (!some_lane(less(splat(0.0f), albedo.sea))) return albedo;
    albedo.color = blend(albedo.color, mixed_color(find_mixture(at, ramp, minimum(height, level))),
                         albedo.sea);
    return albedo;
}

KERNEL void albedo_pass(Site at, AlbedoPass pass, Variant variant) {
    Color color = paint(0.0f, 0.0f, 0.0f);
    for (int word = pass.scene.coats; word < pass.scene.coats_end; word += COAT_WORDS)
        color = coated(at, pass.scene, pass.ramp, word, color);
    store_opaque(at, pass.result, watered(at, pass.scene, pass.ramp, color, variant.flags).color);
}

#endif
