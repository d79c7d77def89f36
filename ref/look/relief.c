/* The shape of the ground around a sample. */
#include "ref/look/spot.h"

#include <math.h>

RefFacet ref_facet_of(float fall_east, float fall_north) {
    float up = ref_inverse_root(fall_east * fall_east + fall_north * fall_north + 1);
    return (RefFacet){{fall_east, fall_north}, {fall_east * up, fall_north * up, up}};
}

RefFacet ref_facet(RefSpot spot) {
    float rate = look_rate(2 * spot.world->spacing);
    float east = (ref_height_near(spot, -1, 0) - ref_height_near(spot, 1, 0)) * rate;
    float north = (ref_height_near(spot, 0, 1) - ref_height_near(spot, 0, -1)) * rate;
    return ref_facet_of(ref_limit(east, -1e9f, 1e9f), ref_limit(north, -1e9f, 1e9f));
}

float ref_facing(RefFacet facet, const float toward[3]) {
    return facet.normal[0] * toward[0] + facet.normal[1] * toward[1] + facet.normal[2] * toward[2];
}

static float steepness(RefFacet facet) {
    float east = ref_tidy(facet.fall[0]), north = ref_tidy(facet.fall[1]);
    return ref_root(east * east + north * north);
}

/* An odd polynomial for the arctangent in degrees, from 0 to 1. */
static float low_angle(float tangent) {
    static const float terms[] = {57.295555f, -19.089445f, 11.349035f, -7.5821185f,
                                  4.5620475f, -1.925333f,  0.3902711f};
    float sum = 0;
    for (int k = 6; k >= 0; k--) sum = terms[k] + tangent * tangent * sum;
    return tangent * sum;
}

float ref_slope(RefFacet facet) {
    float tangent = steepness(facet);
    return tangent > 1 ? 90 - low_angle(ref_reciprocal(tangent)) : low_angle(tangent);
}

float ref_convexity(RefSpot spot) {
    float here = ref_height_near(spot, 0, 0);
    float across = (here - ref_height_near(spot, -1, 0)) + (here - ref_height_near(spot, 1, 0));
    float down = (here - ref_height_near(spot, 0, -1)) + (here - ref_height_near(spot, 0, 1));
    return (across + down) * look_rate(2 * spot.world->spacing) * 2;
}

float ref_openness(RefSpot spot, float (*inverse_root)(float)) {
    float hidden = 0;
    for (int ray = 0; ray < SKY_RAYS; ray++) {
        float horizon = -1e9f;
        for (int step = 0; step < SKY_STEPS; step++) {
            Tap tap = spot.shading->sky[ray][step];
            float rise = ref_height_near(spot, tap.dx, tap.dy) - ref_height_near(spot, 0, 0);
            horizon = ref_limit(rise * tap.rate, horizon, 1e9f);
        }
        hidden += horizon * inverse_root(horizon * horizon + 1);
    }
    return ref_max(1 - hidden * (1.0f / SKY_RAYS), 0);
}

float ref_squash(float x) {
    return x * ref_reciprocal(fabsf(x) + 1);
}
