// What is drawn for one quarter of a tile: its ground, or its trees and rocks.
#include "scene.glsl"
#include "tiles.glsl"

layout(push_constant) uniform Patch {
    vec2 corner;    // of the tile, from the eye
    vec2 quarter;   // the patch's corner in the tile, 0 or 0.5
    vec2 in_parent; // the tile's corner in its parent
    ivec2 quads;    // of the mesh
    float side;
    float handover; // the distance at which the parent takes over
    float layer, parent_layer;
    int first_prop; // negative for the ground
} tile;

layout(binding = 1) uniform sampler2DArray heights;

// A place runs from 0 to 1 over the tile.
vec3 own_texel(vec2 place) {
    return vec3((place * float(TILE_CELLS) + 0.5) / float(TILE_SIDE), tile.layer);
}

vec3 parent_texel(vec2 place) {
    return vec3(own_texel(tile.in_parent + 0.5 * place).xy, tile.parent_layer);
}

// Above the eye.
float ground_height(vec2 place, float parent_share) {
    float height = textureLod(heights, own_texel(place), 0.0).r;
    if (FINE) height = mix(height, textureLod(heights, parent_texel(place), 0.0).r, parent_share);
    return height - scene.altitude;
}

// A tile turns into its parent before that takes over, so that no seam shows and nothing pops.
float parent_share(vec2 place) {
    if (!FINE) return 0.0;
    vec3 point = vec3(tile.corner + place * tile.side, ground_height(place, 0.0));
    return clamp(length(point) / tile.handover * 3.0 - 2.0, 0.0, 1.0);
}

vec4 project(vec3 point) {
    if (CHARTING) return vec4(chart_place(point.xy), 0.0, 1.0);
    return vec4(dot(point, scene.right) / scene.spread_x, -dot(point, scene.up) / scene.spread_y,
                scene.near, dot(point, scene.forward));
}
