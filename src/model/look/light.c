#include "model/look/light.h"

#include "base/integers.h"
#include "model/angle.h"

#include <math.h>

#define MAX_RATE 1e15

float look_rate(double meters) {
    return (float)(1 / fmax(meters, 1 / MAX_RATE));
}

float look_threshold(double meters) {
    if (fabs(meters) < 0x1p-60) return meters < 0 ? -0x1p-61f : 0;
    float nearest = (float)meters;
    return nearest > meters ? nextafterf(nearest, -INFINITY) : nearest;
}

static Levels spread(double low, double high, float top) {
    float rate = look_rate((high - low) / top);
    float start = fabs(low) < 0x1p-60 ? 0 : (float)low;
    return (Levels){start, rate, (float)(0.5 + (start - low) * rate), top};
}

/* Meters of water that are white; even a brook is then not black. */
#define DEEPEST_SHOWN 5.0

Levels look_levels(const Look *look, rw_layer layer) {
    const double *display = look->display_range;
    switch (layer) {
    case RW_LAYER_HEIGHT: return spread(look->range[0], look->range[1], 65535);
    case RW_LAYER_GRAY: return spread(display[0], display[1], 255);
    case RW_LAYER_SLOPE: return spread(0, 90, 255);
    case RW_LAYER_WEAR: return spread(0, display[1] - display[0], 255);
    case RW_LAYER_DEPOSIT: return spread(0, look->erosion_cell / 32, 255);
    case RW_LAYER_WATER: return spread(0, DEEPEST_SHOWN, 255);
    default: return spread(0, 1, 255);
    }
}

static void aim(float vector[3], double azimuth, double altitude) {
    double level = sine(90 - altitude);
    vector[0] = (float)(level * sine(azimuth));
    vector[1] = (float)(level * sine(90 - azimuth));
    vector[2] = (float)sine(altitude);
}

Sun look_sun(const Look *look) {
    Sun sun;
    aim(sun.toward, look->light[0], look->light[1]);
    aim(sun.halfway, look->light[0], 45 + look->light[1] / 2);
    sun.bearing[0] = (float)sine(look->light[0]);
    sun.bearing[1] = (float)sine(90 - look->light[0]);
    sun.gain = (float)(1 / (0.45 + 0.55 * sun.toward[2]));
    return sun;
}

Zones look_zones(const World *world, const Look *look) {
    double low = look->display_range[0], high = look->display_range[1];
    double least = 0.15 * (high - low), foot = fmax(world->sea_level, low);
    return (Zones){fmax(world->sea_level - low, least), foot, fmax(high - foot, least)};
}

void look_sky_taps(const World *world, const Look *look, Tap taps[SKY_RAYS][SKY_STEPS]) {
    static const struct {
        int32_t dx, dy, strides[SKY_STEPS];
    } quarter[SKY_RAYS / 4] = {{1, 0, {1, 4, 9, SKY_REACH}},
                               {2, 1, {1, 2, 4, 7}},
                               {1, 1, {1, 2, 5, 11}},
                               {1, 2, {1, 3, 5, 7}}};
    for (int ray = 0; ray < SKY_RAYS / 4; ray++) {
        for (int step = 0; step < SKY_STEPS; step++) {
            int32_t dx = quarter[ray].dx * quarter[ray].strides[step];
            int32_t dy = quarter[ray].dy * quarter[ray].strides[step];
            while (dx > look->shade_reach || dy > look->shade_reach) {
                /* A ray that passes through no sample within reach takes the nearest axis. */
                bool is_first = dx == quarter[ray].dx;
                dx = is_first ? dx / 2 : dx - quarter[ray].dx;
                dy = is_first ? dy / 2 : dy - quarter[ray].dy;
            }
            Tap tap = {dx, dy, look_rate(sqrt(dx * dx + dy * dy) * world->spacing)};
            for (int turn = 0; turn < 4; turn++) {
                taps[4 * ray + turn][step] = tap;
                tap = (Tap){-tap.dy, tap.dx, tap.rate};
            }
        }
    }
}

/* `nodes` arrows share each run of `samples`. */
typedef struct Pitch {
    int64_t samples, nodes;
} Pitch;

static Pitch arrow_pitch(const World *world, int axis) {
    if (!world->seamless) return (Pitch){ARROW_PITCH, 1};
    int64_t size = world->size[axis];
    return (Pitch){size, size < ARROW_PITCH ? 1 : size / ARROW_PITCH};
}

int64_t look_arrow_sample(const World *world, int axis, int64_t node) {
    Pitch pitch = arrow_pitch(world, axis);
    return divide_down((2 * node + 1) * pitch.samples, 2 * pitch.nodes);
}

int64_t look_arrow_node(const World *world, int axis, int64_t sample) {
    Pitch pitch = arrow_pitch(world, axis);
    int64_t node = divide_down(sample * pitch.nodes, pitch.samples);
    return look_arrow_sample(world, axis, node) <= sample ? node : node - 1;
}

/* The gain is fixed, so that a stronger warp shows, until the longest arrows would not fit. */
float look_arrow_gain(const Land *land) {
    const double *bump = land->bump;
    double levels = land->warp_mode == WARP_CHAIN ? land->warp_levels : 1;
    double longest = 0.6 * land->warp * sqrt(levels) + 0.29 * fabs(bump[3]) * bump[2] / land->scale;
    return (float)(ARROW_LENGTH / fmax(longest, 0.6));
}
