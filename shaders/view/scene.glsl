// What the 3D view's shaders share. Points are in meters from the eye: x east, y south and z up.
// Colors are worked on as squares of their display values, which is close to linear light.
layout(binding = 0) uniform Scene {
    vec3 forward;
    float spread_x;
    vec3 right;
    float spread_y;
    vec3 up;
    float near;
    vec3 sun;
    float altitude; // of the eye
    vec4 frame;     // the image's west, north, east and south
    vec2 phase;     // the eye's place in the grain
    float grain_scale;
    float floor; // of a block
    vec2 chart_center;
    vec2 chart_down; // the way that shadows fall
    float chart_core, chart_span;
    float chart_share; // of its texture's side
    float above, reach;
    float fade_start; // the share of the reach where the land begins to fade into the sky
    float sky_depth;
    float air; // 0 on the moon, and otherwise 1
    bool scenic;
    bool surroundings; // otherwise the image stands alone, as a block
    bool outlined;
} scene;

// As PatchPass in src/view/draw/patches.h.
layout(constant_id = 0) const int PASS = 0;
const bool FINE = PASS == 1, CHARTING = PASS == 2;

// The chart of heights and the map of sunshine cover the land from -1 to 1. Their texels grow with
// the distance from the center along each axis alone, so a column stays one ray of the sun.
vec2 chart_place(vec2 point) {
    vec2 offset = (point - scene.chart_center) / scene.chart_core, down = scene.chart_down;
    offset = vec2(offset.x * down.y - offset.y * down.x, dot(offset, down));
    return sign(offset) * asinh(abs(offset)) / scene.chart_span;
}

vec2 sunshine_place(vec2 point) {
    return (clamp(chart_place(point), -0.995, 0.995) * 0.5 + 0.5) * scene.chart_share;
}

// 0 for a sun on the horizon, and 1 for a high one.
float daylight() {
    return smoothstep(-0.1, 0.55, scene.sun.z);
}

vec3 sunlight() {
    return mix(vec3(1.05), mix(vec3(1.25, 0.62, 0.28), vec3(1.08, 0.98, 0.84), daylight()), scene.air);
}

// The air at the horizon, which is brighter toward the sun.
vec3 haze(vec3 direction) {
    float toward = max(dot(direction, scene.sun), 0.0);
    toward *= toward;
    return mix(vec3(0.50, 0.44, 0.50), vec3(0.56, 0.68, 0.84), daylight()) +
           0.35 * toward * toward * sunlight();
}

vec3 clear_sky(vec3 direction) {
    float rise = max(direction.z + 0.06, 0.0);
    vec3 zenith = mix(vec3(0.06, 0.10, 0.28), vec3(0.07, 0.22, 0.60), daylight());
    return scene.air * mix(haze(direction), zenith, rise / (rise + 0.16));
}

// Rolls off highlights, so that sunlit snow keeps its shape, and adds a little contrast.
vec4 display(vec3 color) {
    vec3 over = max(color - 0.6, 0.0);
    vec3 shown = sqrt(max(color - over + 0.4 * over / (over + 0.4), 0.0));
    return vec4(mix(shown, smoothstep(0.0, 1.0, shown), 0.3), 1.0);
}

vec3 light_on(vec3 normal, float sunny) {
    float direct = max(dot(normal, scene.sun), 0.0) * sunny / max(scene.sun.z + 0.08, 0.5);
    // Level ground sees the sky, and a steep face also the sunlit ground across from it.
    vec3 ambient = mix(vec3(0.24, 0.26, 0.33), vec3(0.19, 0.25, 0.38), normal.z);
    return 0.84 * sunlight() * direct + mix(vec3(0.04), ambient, scene.air);
}

// The pixel for a point, multiplied by its alpha. The sky is drawn under it afterwards, so land
// that has faded away hides no cloud.
vec4 through_air(vec3 seen, vec3 point, vec3 ray, float range) {
    if (!scene.surroundings) return display(seen);
    // The air is measured from the land below, so that rising does not fog it, and thins upward.
    float air = max(range - scene.above, 0.0) / scene.reach;
    air *= exp2(-clamp(20.0 * (point.z + scene.above) / scene.reach, -0.6, 1.0));
    air *= scene.air * (scene.scenic ? 1.0 : 0.25);
    seen = mix(clear_sky(ray), seen, exp2(-air * (air + 0.1) * vec3(1.0, 1.3, 1.9)));
    float fade = smoothstep(scene.fade_start, 0.99, length(point.xy) / scene.reach);
    return display(seen) * (1.0 - fade);
}

// It repeats after 256 cells, which lets the grain's phase wrap around.
float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) & 255) * uvec2(0x9E3779B1u, 0x85EBCA6Bu);
    uint mixed = bits.x ^ bits.y;
    return float(((mixed ^ mixed >> 15) * 0xC2B2AE35u) >> 8) / 16777216.0;
}

// Value noise in 0 to 1, and its gradient.
vec3 noise(vec2 place) {
    vec2 cell = floor(place), part = place - cell;
    vec2 fade = part * part * (3.0 - 2.0 * part);
    float a = hash(cell), b = hash(cell + vec2(1, 0));
    float c = hash(cell + vec2(0, 1)), d = hash(cell + 1.0);
    return vec3(mix(mix(a, b, fade.x), mix(c, d, fade.x), fade.y),
                6.0 * part * (1.0 - part) * (vec2(b, c) - a + (a - b - c + d) * fade.yx));
}
