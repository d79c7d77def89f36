#include "model/look/scenery.h"

#include <math.h>

/* Beaches grow with the relief up to so many meters of it, where they are 5 m high. */
#define COAST_RELIEF 500.0

Landscape look_landscape(const World *world, const Look *look) {
    Zones zones = look_zones(world, look);
    const Scenery *scenery = look_scenery(look);
    float sea = look_threshold(world->sea_level);
    return (Landscape){
        .sea = sea,
        .shore = fmaxf(nextafterf(sea, INFINITY), sea + 0x1p-60f),
        .ceiling = look_threshold(zones.foot + scenery->ceiling * zones.relief),
        .snow_line = look_threshold(look->snow_line),
        .relief = look_threshold(zones.relief),
        .per_relief = look_rate(zones.relief),
        .per_depth = look_rate(zones.depth),
        .per_spacing = look_rate(world->spacing),
        .woods = scenery->woods,
        .snowfall = scenery->bare ? 1 : scenery->snowfall,
        .per_coast = look_rate(fmin(zones.relief, COAST_RELIEF)),
        .per_deposit = look_rate(0.05 * look->erosion_cell),
    };
}

const Scenery *look_scenery(const Look *look) {
    return &palettes[look->ramp < 0 ? PALETTE_GRAY : look->ramp].scenery;
}

Mottle look_mottle(const World *world, const Look *look, int octave) {
    double cell = fmax(look_zones(world, look).relief, look->breadth / 4) / 5;
    for (int finer = 0; finer < octave; finer++) cell /= 3;
    /* The last octave is a grain, which stays fine however near the view comes. */
    while (octave == MOTTLE_OCTAVES - 1 && cell > 2 * world->spacing) cell /= 2;
    return (Mottle){fmax(cell, world->spacing / 4),
                    (float)fmax(fmin(cell / world->spacing, 1), 0.25)};
}

static uint32_t line_hash(uint32_t key, int64_t line) {
    uint32_t hash = (uint32_t)line * 0x9e3779b1u + key;
    hash = (hash ^ hash >> 16) * 0x85ebca6bu;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35u;
    return hash ^ hash >> 16;
}

MottleLines look_mottle_lines(const World *world, int octave, double cell, int axis,
                              double meters) {
    double period = world->seamless ? fmax(round(world->span[axis] / cell), 1) : 0;
    double place =
        (period > 0 ? meters / world->span[axis] * period : meters / cell) + 0.37 * octave;
    int64_t before = (int64_t)floor(place), after = before + 1;
    double t = place - (double)before, share = t * t * (3 - 2 * t);
    if (period > 0) {
        before %= (int64_t)period;
        after %= (int64_t)period;
    }
    uint32_t key = line_hash(0, 2 * octave + axis + 1);
    return (MottleLines){line_hash(key, before), line_hash(key, after),
                         share < 0x1p-24 ? 0 : (float)share};
}

void look_shadow_steps(const World *world, const Look *look, ShadowStep steps[SHADOW_STEPS]) {
    Sun sun = look_sun(look);
    double east = sun.bearing[0], south = -sun.bearing[1];
    double major = fmax(fabs(east), fabs(south));
    for (int index = 0; index < SHADOW_STEPS; index++) {
        double step = fmin(index + 1, look->shade_reach);
        double x = east / major * step, y = south / major * step;
        steps[index] = (ShadowStep){
            {(int32_t)floor(x), (int32_t)floor(y), look_rate(step / major * world->spacing)},
            (int32_t)ceil(x),
            (int32_t)ceil(y),
            (float)((x - floor(x)) + (y - floor(y))),
        };
    }
}
