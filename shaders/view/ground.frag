#version 450
#extension GL_GOOGLE_include_directive : require
#include "patch.glsl"

layout(binding = 2) uniform sampler2DArray colors;
layout(binding = 3) uniform sampler2DArray normals;
layout(binding = 4) uniform sampler2D sunshine;
layout(location = 0) in vec4 point;
layout(location = 1) in vec4 place;
layout(location = 2) in float blend;
layout(location = 0) out vec4 pixel;

// Meters beyond which the grain of ground and water is too fine to see.
const float GRAIN_RANGE = 2500.0;

// Octaves from 8 m down, about 0, with their gradient. Each fades as its waves near a pixel's size.
vec3 grain(vec2 at, float range) {
    vec3 sum = vec3(0.0);
    float fading = range / GRAIN_RANGE;
    at *= 0.125;
    for (int octave = 0; octave < 7; octave++) {
        float strength = 0.6 + 0.2 * float(octave);
        sum += strength * clamp(1.5 - 1.5 * fading, 0.0, 1.0) * (noise(at) - vec3(0.5, 0.0, 0.0));
        at = 2.0 * vec2(at.x + at.y, at.y - at.x) + 0.37;
        fading *= sqrt(8.0);
    }
    return sum;
}

vec3 lit_land(vec3 albedo, vec3 normal, float sunny, vec3 rough) {
    // The albedo was lit from overhead, which has dimmed the slopes once already.
    albedo /= 0.35 + 0.65 * normal.z;
    float green = clamp(3.0 * (albedo.g - albedo.b) / (albedo.g + 0.01) - 0.6, 0.0, 1.0);
    float snow = smoothstep(0.45, 0.7, albedo.b);
    albedo *= 1.0 + rough.x * (1.0 - snow) * mix(vec3(0.3), vec3(0.5, 0.36, 0.3), green);
    normal = normalize(normal - vec3(rough.yz, 0.0) * mix(0.26, 0.07, max(green, snow)));
    return albedo * light_on(normal, sunny);
}

vec3 lit_water(vec3 albedo, vec3 ray, float sunny, vec3 rough) {
    vec3 normal = normalize(vec3(rough.yz * 0.025, 1.0));
    vec3 mirrored = reflect(ray, normal);
    float grazing = 1.0 - max(-dot(ray, normal), 0.0);
    float fresnel = 0.03 + 0.6 * grazing * grazing * grazing * grazing * grazing;
    float aside = dot(mirrored, scene.sun) - 1.0;
    float glint = (exp2(700.0 * aside) + 0.06 * exp2(60.0 * aside)) * sunny;
    return mix(albedo * (0.55 + 0.35 * sunny), clear_sky(mirrored), fresnel) + glint * sunlight();
}

vec3 block_side() {
    vec2 middle = 0.5 * (scene.frame.xy + scene.frame.zw), reach = scene.frame.zw - middle;
    float width = 2.0 * max(reach.x, reach.y);
    vec3 at = (point.xyz - vec3(middle, scene.floor)) / width;
    vec2 beyond = abs(at.xy) - reach / width;
    vec2 facing = beyond.x > beyond.y ? vec2(sign(at.x), 0.0) : vec2(0.0, sign(at.y));
    float band = noise(vec2(at.z * 260.0, (at.x + at.y) * 5.0)).x;
    float light = (0.6 + 0.5 * dot(facing, scene.sun.xy)) * (0.6 + min(point.w / width * 8.0, 0.5));
    return vec3(0.30, 0.21, 0.14) * (0.8 + 0.3 * band) * light;
}

void main() {
    vec4 color = textureLod(colors, own_texel(place.xy), 0.0);
    vec3 normal = textureLod(normals, own_texel(place.xy), 0.0).xyz;
    if (FINE) {
        color = mix(color, textureLod(colors, parent_texel(place.xy), 0.0), blend);
        normal = mix(normal, textureLod(normals, parent_texel(place.xy), 0.0).xyz, blend);
    }
    normal = (normal * 2.0 - 1.0) * vec3(1.0, -1.0, 1.0);
    float sunny = textureLod(sunshine, place.zw, 0.0).r;
    float range = length(point.xyz);
    vec3 ray = point.xyz / range;

    vec3 albedo = color.rgb * color.rgb, seen;
    if (scene.scenic) {
        vec3 rough = vec3(0.0);
        // The height skews the grain, which would otherwise run down a cliff in streaks.
        vec2 at = point.xy + (point.z + scene.altitude) * vec2(0.5, -0.4);
        if (FINE && range * scene.grain_scale < GRAIN_RANGE)
            rough = grain(at * scene.grain_scale + scene.phase, range * scene.grain_scale);
        float water = smoothstep(0.1, 0.9, color.a);
        seen = lit_land(albedo, normal, sunny, rough);
        if (water > 0.0) seen = mix(seen, lit_water(albedo, ray, sunny, rough), water);
    } else {
        seen = albedo * (0.45 + 0.65 * max(dot(normal, scene.sun), 0.0) * (0.6 + 0.4 * sunny));
    }
    if (point.w > 1e-4 * tile.side) seen = block_side();

    vec2 beyond = max(scene.frame.xy - point.xy, point.xy - scene.frame.zw) / range;
    if (scene.outlined) seen += 0.5 * max(1.0 - abs(max(beyond.x, beyond.y)) * 450.0, 0.0);
    pixel = through_air(seen, point.xyz, ray, range);
}
