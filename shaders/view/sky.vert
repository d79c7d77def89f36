#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

layout(location = 0) out vec3 view;

// One triangle covers the viewport, nearer than any land that fades.
void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    view = scene.forward + corner.x * scene.spread_x * scene.right -
           corner.y * scene.spread_y * scene.up;
    gl_Position = vec4(corner, scene.sky_depth, 1.0);
}
