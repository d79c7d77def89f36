#include "ref/exact.h"

#include <math.h>
#include <string.h>

uint32_t ref_bits(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

float ref_from_bits(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

float ref_min(float a, float b) {
    return a < b ? a : b;
}

float ref_max(float a, float b) {
    return a > b ? a : b;
}

float ref_limit(float x, float low, float high) {
    return ref_min(ref_max(x, low), high);
}

float ref_lerp(float from, float to, float share) {
    return from + share * (to - from);
}

float ref_ease(float t) {
    return t * t * (3 - 2 * t);
}

/* 6t^5 - 15t^4 + 10t^3 */
float ref_fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

float ref_fade_slope(float t) {
    return (t - t * t) * (t - t * t) * 30;
}

float ref_reciprocal(float x) {
    float y = ref_from_bits(0x7ef311c7 - ref_bits(x));
    for (int step = 0; step < 2; step++) y *= 2 - x * y;
    return y + y * (1 - x * y);
}

float ref_inverse_root(float x) {
    float y = ref_from_bits(0x5f375a86 - ref_bits(x) / 2);
    for (int step = 0; step < 2; step++) y *= 1.5f - 0.5f * x * y * y;
    return y + y * (0.5f - 0.5f * x * y * y);
}

float ref_root(float x) {
    return x * ref_inverse_root(ref_max(x, 1e-30f));
}

float ref_light_inverse_root(float x) {
    float y = ref_from_bits(0x5f1ffff9 - ref_bits(x) / 2);
    return y * 0.703952253f * (2.38924456f - x * y * y);
}

float ref_light_root(float x) {
    return x * ref_light_inverse_root(ref_max(x, 1e-30f));
}

float ref_tidy(float x) {
    return fabsf(x) < 0x1p-60f ? 0 : x;
}
