#version 450
#extension GL_GOOGLE_include_directive : require
// Each thread sweeps one column of the chart away from the sun, carrying the tops of the shadows
// that the sun's lower and upper edges cast, and letting them sink.
#include "scene.glsl"

layout(local_size_x = 32) in;
layout(binding = 5) uniform sampler2D chart;
layout(binding = 9, rgba8) uniform writeonly image2D sunshine;

// Half the angle over which a shadow fades.
const float PENUMBRA = radians(3.0);

void main() {
    float altitude = min(asin(scene.sun.z), radians(89.0) - PENUMBRA);
    vec2 slopes = tan(vec2(max(altitude - PENUMBRA, 0.0), altitude + PENUMBRA));
    int side = int(gl_NumWorkGroups.x * gl_WorkGroupSize.x);
    vec2 tops = vec2(-1e30);
    float last = -scene.chart_core * sinh(scene.chart_span);
    for (ivec2 texel = ivec2(gl_GlobalInvocationID.x, 0); texel.y < side; texel.y++) {
        float down = (2.0 * float(texel.y) + 1.0) / float(side) - 1.0;
        float here = scene.chart_core * sinh(down * scene.chart_span);
        float height = texelFetch(chart, texel, 0).r;
        tops -= (here - last) * slopes;
        last = here;
        imageStore(sunshine, texel, vec4((height - tops.y) / max(tops.x - tops.y, 1e-9)));
        tops = max(tops, height);
    }
}
