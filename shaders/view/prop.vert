#version 450
#extension GL_GOOGLE_include_directive : require
// A tree or a rock, turned as on a lathe: the mesh's columns go around it, and its rows down.
#include "patch.glsl"

// As in src/view/work/props.h.
struct Prop {
    uint place, color_and_flags;
    float height;
};
const uint IS_TREE = 1u << 24, IS_NEW = 2u << 24;

layout(binding = 4) uniform sampler2D sunshine;
layout(binding = 12) readonly buffer Props { Prop props[]; };
layout(location = 0) out vec4 point; // w is the sunshine
layout(location = 1) out vec4 paint; // the albedo, and how near the tips of the boughs it is
layout(location = 2) out vec3 normal;
layout(location = 3) out vec3 own;   // the place on the prop, for its texture

// These give the radius and the height, in the prop's own heights, and how far out that is.
vec3 rock_profile(float down, float chance) {
    float angle = 2.3 * down;
    return vec3(vec2(0.62 * sin(angle), 0.42 * cos(angle)) * (0.75 + 0.5 * chance) + vec2(0.0, 0.1),
                0.75 - 0.4 * down);
}

// Odd rows are the drooping tips of a whorl of boughs, and even rows its hollow, near the trunk.
vec3 tree_profile(int row, int column, float chance) {
    int rows = tile.quads.y;
    if (rows == 1) return row == 0 ? vec3(0.0, 1.0, 0.95) : vec3(0.27, 0.0, 0.45);
    if (row == 0) return vec3(0.0, 1.0, 0.8);
    if (row >= rows - 1) return vec3(row == rows ? 0.018 : 0.012, row == rows ? -0.15 : 0.26, -1.0);
    float whorl = 0.86 / float(rows / 2), down = float((row + 1) / 2) * whorl;
    float radius = 0.25 * pow(down / 0.86, 0.8);
    if (row % 2 == 0) return vec3(0.3 * radius, 1.0 - down + 0.55 * whorl, 0.1);
    float length = ((column + row / 2) % 2 == 0 ? 0.95 : 0.6) + 0.35 * chance;
    return vec3(radius * length, 1.0 - down - 0.07 * (length - 0.8), 1.0);
}

void main() {
    Prop prop = props[tile.first_prop + gl_InstanceIndex];
    vec2 place = vec2(prop.place & 0xFFFFu, prop.place >> 16) / 65536.0;
    vec2 foot = tile.corner + place * tile.side;
    float blend = parent_share(place), turn = float(prop.color_and_flags >> 26);
    float height = prop.height * ((prop.color_and_flags & IS_NEW) != 0u ? 1.0 - blend : 1.0);
    if (!scene.surroundings && foot != clamp(foot, scene.frame.xy, scene.frame.zw)) height = 0.0;

    int row = gl_VertexIndex / (tile.quads.x + 1);
    int column = gl_VertexIndex % (tile.quads.x + 1) % tile.quads.x;
    float chance = hash(vec2(row == 0 ? 0 : column + 16 * row, turn));
    bool tree = (prop.color_and_flags & IS_TREE) != 0u;
    vec3 profile = tree ? tree_profile(row, column, chance)
                        : rock_profile(float(row) / float(tile.quads.y), chance);
    float angle = -6.2831853 * (float(column) / float(tile.quads.x) + turn / 64.0);
    vec2 outward = vec2(cos(angle), sin(angle));
    vec3 offset = vec3(outward * profile.x, profile.y) * height;
    point.xyz = vec3(foot, ground_height(place, blend)) + offset;
    point.w = CHARTING ? 0.0 : textureLod(sunshine, sunshine_place(foot), 0.0).r;
    own = vec3(offset.xy + turn, tree ? offset.z : -1.0);
    normal = tree ? vec3(outward * 0.8, 0.6) : vec3(outward * profile.x, 2.0 * profile.y);

    // A step's color is that of a dot on a map, which stands for a crown and its shadow.
    vec3 color = unpackUnorm4x8(prop.color_and_flags).rgb;
    color *= tree ? vec3(1.9, 1.5, 1.4) + vec3(0.9, 0.45, 0.2) * hash(vec2(turn, 1.0)) : vec3(1.5);
    paint = profile.z < 0.0 ? vec4(0.05, 0.032, 0.02, 0.3) : vec4(color * color, profile.z);
    gl_Position = project(point.xyz);
}
