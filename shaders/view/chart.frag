#version 450
#extension GL_GOOGLE_include_directive : require
// The heights that cast shadows, as seen from above.
#include "patch.glsl"

layout(location = 0) in vec4 point;
layout(location = 1) in vec4 place;
layout(location = 0) out vec4 height;

void main() {
    height = vec4(tile.first_prop < 0 ? ground_height(place.xy, 0.0) : point.z);
}
