/* Functions defined by additions and multiplications alone, since those are all that every GPU
   rounds alike. */
#ifndef REF_EXACT_H
#define REF_EXACT_H

#include <stdint.h>

uint32_t ref_bits(float x);
float ref_from_bits(uint32_t bits);
float ref_min(float a, float b);
float ref_max(float a, float b);
float ref_limit(float x, float low, float high);
float ref_lerp(float from, float to, float share);
float ref_ease(float t);
float ref_fade(float t);
float ref_fade_slope(float t);
float ref_reciprocal(float x);
float ref_inverse_root(float x);
float ref_root(float x);

/* Within 0.07%, which is enough for a picture. */
float ref_light_inverse_root(float x);
float ref_light_root(float x);

/* +0 for everything below 2^-60; each float that leaves the library goes through it. */
float ref_tidy(float x);

#endif
