#version 450
#extension GL_GOOGLE_include_directive : require
#include "patch.glsl"

layout(location = 0) out vec4 point; // w is how far down a block's side it lies
layout(location = 1) out vec4 place; // in the tile, and in the map of sunshine
layout(location = 2) out float blend;

// The mesh's outer nodes hang down as a skirt, which hides the cracks between patches.
void main() {
    ivec2 node = ivec2(gl_VertexIndex % (tile.quads.x + 1), gl_VertexIndex / (tile.quads.x + 1));
    ivec2 inner = clamp(node, ivec2(1), tile.quads - 1), outward = node - inner;
    float quad = 0.5 / float(tile.quads.x - 2);
    place.xy = tile.quarter + vec2(inner - 1) * quad;
    point = vec4(tile.corner + place.xy * tile.side, 0.0, 0.0);

    bool side = false;
    if (!scene.surroundings) {
        vec2 past = point.xy + vec2(outward) * 1e-3 * tile.side;
        side = any(notEqual(vec2(outward) * (past - clamp(past, scene.frame.xy, scene.frame.zw)),
                            vec2(0.0)));
        point.xy = clamp(point.xy, scene.frame.xy, scene.frame.zw);
        place.xy = (point.xy - tile.corner) / tile.side;
    }
    blend = parent_share(place.xy);
    point.z = ground_height(place.xy, blend);
    if (side) point.w = point.z - scene.floor;
    if (outward != ivec2(0))
        point.z = side ? scene.floor : max(point.z - (2.0 * quad + 0.03) * tile.side, scene.floor);
    place.zw = sunshine_place(point.xy);
    gl_Position = project(point.xyz);
}
