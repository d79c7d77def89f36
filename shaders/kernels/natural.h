/* The natural terrain picture: the ground's colors, lit by sun and sky. */
#ifndef KERNELS_NATURAL_H
#define KERNELS_NATURAL_H

#include "kernels/albedo.h"
#include "kernels/lighting.h"

/* The tangent of the ground's elevation toward the sun, at one of the steps that lead there. */
KERNEL Real sun_horizon(Site at, Plane heights, int tap) {
    Real there = load_tap(at, heights, tap + TAP_OFFSET);
    if (table_uint(at, tap + SHADOW_SHARE) != 0u) {
        there = lerp(there, load_tap(at, heights, tap + SHADOW_OTHER),
                     splat(table_float(at, tap + SHADOW_SHARE)));
    }
    return (there - load(at, heights)) * table_float(at, tap + TAP_RATE);
}

/* 0 in the shadow of nearby ground and 1 in full sun, with a wide penumbra. */
KERNEL Real sunshine(Real horizon, Direction sun) {
    return ease(saturate((sun.up - sine_of(horizon, true)) * 3.5f + 0.5f));
}

/* How a sample's surface lies, and how much of the sun and of the sky it sees. */
STRUCT(Exposure) {
    Real fall_east;
    Real fall_north;
    Real sun;
    Real sky;
};

/* Water is level; the relief of its bed shows only in the shallows. */
KERNEL Exposure expose(Site at, Scene scene, Albedo albedo, Real sun, int flags) {
    Real open = load(at, scene.openness);
    Exposure exposure;
    exposure.fall_east = fall_toward(at, scene.surface, 1, 0);
    exposure.fall_north = fall_toward(at, scene.surface, 0, -1);
    exposure.sun = sun;
    exposure.sky = open * open;
    if (has(flags, NATURAL_BARE)) return exposure;
    Real depth = scene_value(at, scene, SCENE_SEA) - load(at, scene.surface.heights);
    Real calm =
        albedo.sea * limit(depth * scene_value(at, scene, SCENE_PER_DEPTH) + 0.7f, 0.7f, 0.96f);
    exposure.fall_east = exposure.fall_east * (1.0f - albedo.fresh) * (1.0f - calm);
    exposure.fall_north = exposure.fall_north * (1.0f - albedo.fresh) * (1.0f - calm);
    exposure.sun = lerp(sun, splat(1.0f), albedo.sea);
    exposure.sky = lerp(exposure.sky, splat(1.0f), calm);
    return exposure;
}

KERNEL Color daylight(Site at, NaturalPass pass, Facet facet, Exposure exposure) {
    Real direct = maximum(facing(facet, pass.lighting.sun), splat(0.0f)) * exposure.sun *
                  scene_value(at, pass.scene, SCENE_GAIN);
    return add_colors(
        dim(scene_color(at, pass.scene, COLOR_SUN), direct * (0.5f + 0.5f * direct)),
        dim(scene_color(at, pass.scene, COLOR_SKY), exposure.sky * (0.5f + 0.5f * facet.up)));
}

/* Sun and sky add as light does; the root brings their sum to the scale of a picture's bytes. More
   air lies over low ground. */
KERNEL Color in_daylight(Site at, Scene scene, Color color, Color light, int flags) {
    color =
        tint(color, dim(rgb(light_root(light.red), light_root(light.green), light_root(light.blue)),
                        splat(0.0625f)));
    if (has(flags, NATURAL_BARE)) return color;
    Real haze = 0.15f - saturate(seen(at, scene, HABITAT_RISE) * 1.5f) * 0.12f;
    return add_colors(color, dim(scene_color(at, scene, COLOR_SKY), haze));
}

KERNEL Color in_material(Site at, NaturalPass pass, Color color, Facet facet, Exposure exposure,
                         int kind) {
    return dim(tint(color, material_light(at, pass.lighting, facet, kind)),
               0.4f + exposure.sun * 0.2f + exposure.sky * 0.4f);
}

/* Eases bright levels toward white, so that sunlit snow keeps its form. */
KERNEL Real shoulder(Real level) {
    Real excess = limit(level - 210.0f, 0.0f, 90.0f);
    return minimum(level, splat(300.0f)) - excess * excess * 0.0055555557f;
}

KERNEL void natural_pass(Site at, NaturalPass pass, Variant variant) {
    Scene scene = pass.scene;
    Real sun[ABREAST];
    EACH_VECTOR(k) sun[k] = splat(-1e9f);
    for (int index = 0; index < variant.count; index++) {
        int tap = pass.shadow + index * SHADOW_WORDS;
        EACH_VECTOR(k)
            sun[k] = maximum(sun[k], sun_horizon(beside(at, k), scene.surface.heights, tap));
    }
    EACH_VECTOR(k) sun[k] = sunshine(sun[k], pass.lighting.sun);

    Color color[ABREAST];
    EACH_VECTOR(k) color[k] = paint(0.0f, 0.0f, 0.0f);
    for (int word = scene.coats; word < scene.coats_end; word += COAT_WORDS)
        EACH_VECTOR(k) color[k] = coated(beside(at, k), scene, pass.ramp, word, color[k]);
    Exposure exposure[ABREAST];
    EACH_VECTOR(k) {
        Albedo albedo = watered(beside(at, k), scene, pass.ramp, color[k], variant.flags);
        color[k] = albedo.color;
        exposure[k] = expose(beside(at, k), scene, albedo, sun[k], variant.flags);
    }

    Facet facet[ABREAST];
    EACH_VECTOR(k)
        facet[k] =
            facet_with(exposure[k].fall_east, exposure[k].fall_north, variant.light == LIGHT_MATTE);
    if (variant.light == LIGHT_MATTE) {
        Color light[ABREAST];
        EACH_VECTOR(k) light[k] = daylight(at, pass, facet[k], exposure[k]);
        EACH_VECTOR(k)
            color[k] = in_daylight(beside(at, k), scene, color[k], light[k], variant.flags);
    } else {
        EACH_VECTOR(k)
            color[k] = in_material(at, pass, color[k], facet[k], exposure[k], variant.light);
    }
    EACH_VECTOR(k) {
        store_opaque(
            beside(at, k), pass.result,
            rgb(shoulder(color[k].red), shoulder(color[k].green), shoulder(color[k].blue)));
    }
}

#endif
