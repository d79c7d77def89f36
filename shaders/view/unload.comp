#version 450
#extension GL_GOOGLE_include_directive : require
// Moves one tile from the planes that the library wrote into its layer of the atlas. It raises the
// ground to the surface of the water, and writes the summary that the host reads.
#include "tiles.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

struct Summary {
    float heights[SUMMARY_SIDE * SUMMARY_SIDE];
    float values[SUMMARY_SIDE * SUMMARY_SIDE];
    uint colors[SUMMARY_SIDE * SUMMARY_SIDE];
};

layout(binding = 6, r32f) uniform writeonly image2DArray heights;
layout(binding = 7, rgba8) uniform writeonly image2DArray colors;
layout(binding = 8, rgba8) uniform writeonly image2DArray normals;
layout(binding = 10) readonly buffer Bays { uint words[]; };
layout(binding = 11) writeonly buffer Summaries { Summary summaries[]; };

layout(push_constant) uniform Unloading {
    ivec2 first; // the tile's sample among its order's
    ivec2 size;  // of the order
    int heights, colors, normals, depths, values; // where each plane begins
    int layer;
    int gray_bits; // 0 for a picture in color
    bool splat, wet;
} tile;

int index_of(ivec2 place) {
    place = clamp(place, ivec2(0), tile.size - 1);
    return place.y * tile.size.x + place.x;
}

// The ground, and the depth of water over it.
vec2 sounding(ivec2 place) {
    int index = index_of(place);
    return uintBitsToFloat(
        uvec2(words[tile.heights + index], tile.wet ? words[tile.depths + index] : 0u));
}

// How far the water reaches from a wet sample to a dry one beside it, from 0 to 1.
float shore_between(vec2 wet, vec2 dry) {
    return wet.y / max(dry.x - wet.x, wet.y);
}

// A sample owns the ground half the way to its neighbors, so a shore may cover part of it.
float water_cover(ivec2 place, vec2 here) {
    const ivec2 WAYS[4] = ivec2[](ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1));
    bool wet = here.y > 0.0;
    float crossed = 0.0;
    for (int way = 0; way < 4; way++) {
        vec2 there = sounding(place + WAYS[way]);
        if ((there.y > 0.0) == wet) continue;
        crossed = max(crossed, wet ? 0.5 - shore_between(here, there)
                                   : shore_between(there, here) - 0.5);
    }
    return wet ? 1.0 - crossed : crossed;
}

vec3 picture(int index) {
    if (tile.gray_bits > 0) {
        int high_byte = (index + 1) * (tile.gray_bits / 8) - 1;
        return vec3(unpackUnorm4x8(words[tile.colors + high_byte / 4] >> 8 * (high_byte % 4)).x);
    }
    // The weights of a splat sum to 1, so the fourth can be shown as white.
    vec4 color = unpackUnorm4x8(words[tile.colors + index]);
    return color.rgb + (tile.splat ? color.a : 0.0);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID.xy, tile.layer);
    if (texel.x >= TILE_SIDE || texel.y >= TILE_SIDE) return;
    ivec2 place = tile.first + texel.xy;
    int index = index_of(place);
    vec2 here = sounding(place);
    vec4 color = vec4(picture(index), tile.wet ? water_cover(place, here) : 0.0);
    imageStore(heights, texel, vec4(here.x + here.y));
    imageStore(colors, texel, color);
    imageStore(normals, texel, unpackUnorm4x8(words[tile.normals + index]));

    const int STRIDE = TILE_CELLS / SUMMARY_CELLS;
    if (texel.x % STRIDE != 0 || texel.y % STRIDE != 0) return;
    int node = texel.y / STRIDE * SUMMARY_SIDE + texel.x / STRIDE;
    summaries[tile.layer].heights[node] = here.x + here.y;
    summaries[tile.layer].values[node] = uintBitsToFloat(words[tile.values + index]);
    summaries[tile.layer].colors[node] = packUnorm4x8(color);
}
