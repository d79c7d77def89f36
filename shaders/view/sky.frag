#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

layout(location = 0) in vec3 view;
layout(location = 0) out vec4 pixel;

// A flat layer of cloud, lit on the side that faces the sun.
vec3 with_clouds(vec3 sky, vec3 ray) {
    vec2 place = ray.xy / (ray.z + 0.11) * 0.9 + 7.0;
    vec3 cover = vec3(0.0);
    float weight = 0.5;
    for (int octave = 0; octave < (FINE ? 8 : 4); octave++) {
        cover += weight * noise(place);
        place = mat2(1.7, 1.3, -1.3, 1.7) * place;
        weight *= 0.52;
    }
    float thickness = smoothstep(0.54, 0.78, cover.x + weight);
    vec3 cloud = 0.72 * sunlight() + 0.42 * haze(ray) - 0.16 * dot(cover.yz, scene.sun.xy);
    return mix(sky, cloud, 0.85 * thickness * smoothstep(-0.03, 0.05, ray.z));
}

void main() {
    vec3 ray = normalize(view);
    vec3 sky = clear_sky(ray);
    float aside = 1.0 - dot(ray, scene.sun);
    sky += sunlight() * (0.4 * scene.air * exp2(-150.0 * aside) + 8.0 * exp2(-12000.0 * aside));
    // Lavapipe would compile this shader anew in each frame if it branched on a uniform alone.
    if (scene.air * (ray.z + 0.03) > 0.0) sky = with_clouds(sky, ray);
    // A block stands before a plain backdrop, since there is no ground to meet the horizon.
    vec3 backdrop = mix(vec3(0.012, 0.016, 0.024), vec3(0.06, 0.08, 0.11),
                        exp2(-7.0 * (1.0 - dot(ray, scene.forward))));
    sky = mix(backdrop, sky, float(scene.surroundings));
    pixel = display(sky);
}
