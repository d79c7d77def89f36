/* What the files that define the layers share. */
#ifndef REF_LOOK_SPOT_H
#define REF_LOOK_SPOT_H

#include "model/look/ramp.h"
#include "model/look/scenery.h"
#include "ref/land/height.h"
#include "ref/steps/coats.h"

/* What is worked out once for all samples. */
typedef struct RefShading {
    Sun sun;
    Tap sky[SKY_RAYS][SKY_STEPS];
    ShadowStep shadow[SHADOW_STEPS];
    Landscape land;
    Mottle mottles[MOTTLE_OCTAVES];
    RampStop *stops;
    size_t stop_count;
} RefShading;

/* One sample and the ground around it. */
typedef struct RefSpot {
    const World *world;
    const Land *land;
    const Look *look;
    const RefShading *shading;
    const RefGround *ground;
    ptrdiff_t stride;
    int64_t column, row;

    /* The rest are there where a layer reads them. */
    const RefDual *fields; /* of the steps */
    float openness;
    const float *seen; /* by Measure */
    const RefCoats *coats;
} RefSpot;

static inline float ref_height_near(RefSpot spot, int dx, int dy) {
    return spot.ground[dy * spot.stride + dx].height.value;
}

/* Red, green, blue and alpha, from 0 to 255. */
typedef struct RefColor {
    float part[4];
} RefColor;

static inline RefColor ref_blend(RefColor from, RefColor to, float share) {
    for (int k = 0; k < 4; k++) from.part[k] = ref_lerp(from.part[k], to.part[k], share);
    return from;
}

static inline float ref_saturate(float x) {
    return ref_limit(x, 0, 1);
}

static inline uint8_t ref_byte(float level) {
    return (uint8_t)ref_limit(level + 0.5f, 0, 255);
}

static inline uint16_t ref_gray_level(Levels levels, float value) {
    return (uint16_t)ref_limit((value - levels.low) * levels.rate + levels.bias, 0, levels.top);
}

/* How far the ground falls in a meter to the east and to the north, and its unit normal. */
typedef struct RefFacet {
    float fall[2], normal[3];
} RefFacet;

RefFacet ref_facet_of(float fall_east, float fall_north);
RefFacet ref_facet(RefSpot spot);
float ref_facing(RefFacet facet, const float toward[3]);

/* In degrees. */
float ref_slope(RefFacet facet);

/* How much the slope falls off from one sample to the next, summed over both axes. */
float ref_convexity(RefSpot spot);

/* 1 on a plane, less in a hollow, and more on a ridge. */
float ref_openness(RefSpot spot, float (*inverse_root)(float));

/* x / (|x| + 1) */
float ref_squash(float x);

RefShift ref_shift_at(RefSpot spot, int64_t column, int64_t row);
float ref_detj(RefShift shift);
RefColor ref_detj_color(float detj);
RefColor ref_arrows(RefSpot spot);

RefColor ref_ramp_color(const RefShading *shading, float height);

/* What the material multiplies a color by. */
RefColor ref_material(RefSpot spot, RefFacet facet);

RefColor ref_albedo(RefSpot spot);
RefColor ref_natural(RefSpot spot);
RefColor ref_terrain(RefSpot spot);

#endif
