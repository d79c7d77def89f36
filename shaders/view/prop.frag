#version 450
#extension GL_GOOGLE_include_directive : require
#include "patch.glsl"

layout(location = 0) in vec4 point;
layout(location = 1) in vec4 paint;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec3 own;
layout(location = 0) out vec4 pixel;

// Meters within which twigs are drawn.
const float TWIG_RANGE = 260.0;

void main() {
    float range = length(point.xyz), outward = paint.w;
    if (FINE && range < TWIG_RANGE) {
        vec2 at = own.xy + own.z * vec2(0.7, 0.4);
        float twigs = 0.55 * noise(at * 2.6).x + 0.45 * noise(at.yx * 11.0).x;
        float near = min(2.0 - 2.0 * range / TWIG_RANGE, 1.0);
        if (own.z > 0.0 && twigs < near * (1.5 * outward - 0.8)) discard;
        outward *= 1.0 + near * (1.6 * twigs - 0.8);
    }
    // The inside of a crown is in the shade of its outside.
    vec3 seen = paint.rgb * (0.3 + 0.8 * outward) * light_on(normalize(normal), point.w);
    pixel = through_air(seen, point.xyz, point.xyz / range, range);
}
