#include "ref/lattice.h"

#include "model/land/lattice.h"
#include "model/land/placement.h"

#include <math.h>

float ref_constant(double value) {
    return value > -0x1p-50 && value < 0x1p-50 ? 0 : (float)value;
}

static double within_period(double meters, double period) {
    double rest = fmod(meters, period);
    if (rest < 0) rest += period;
    return rest;
}

rw_point ref_wrap(const World *world, rw_point point) {
    if (!world->seamless) return point;
    return (rw_point){within_period(point.x, world->span[0]),
                      within_period(point.y, world->span[1])};
}

int64_t ref_modulo(int64_t number, int64_t period) {
    return period == 0 ? number : (number % period + period) % period;
}

rw_point ref_position(const World *world, int64_t column, int64_t row) {
    rw_point origin = ref_wrap(world, (rw_point){world->origin[0], world->origin[1]});
    if (world->seamless) {
        column = ref_modulo(column, world->size[0]);
        row = ref_modulo(row, world->size[1]);
    }
    return ref_wrap(world, (rw_point){origin.x + (double)column * world->spacing,
                                      origin.y + (double)row * world->spacing});
}

uint64_t ref_split_mix(uint64_t state) {
    uint64_t z = state + 0x9e3779b97f4a7c15;
    z ^= z >> 30;
    z *= 0xbf58476d1ce4e5b9;
    z ^= z >> 27;
    z *= 0x94d049bb133111eb;
    return z ^ z >> 31;
}

/* With `seamless` the cell count snaps to the nearest positive multiple of `multiple`. */
static RefAxis make_axis(const World *world, const Land *land, uint64_t stream, uint32_t axis,
                         double scale, double frequency, uint32_t multiple) {
    uint64_t bits = ref_split_mix(ref_split_mix(stream + axis));
    RefAxis result = {.length = scale,
                      .cells = frequency,
                      .shift = (double)(bits >> 40) / 16777216,
                      .key = (uint32_t)bits - (uint32_t)bits % multiple};
    if (!world->seamless) return result;
    result.length = world->span[land->turn.sine == 0 ? axis : 1 - axis];
    double groups = floor(result.length / scale * frequency / multiple + 0.5);
    result.cells = (groups < 1 ? 1 : groups) * multiple;
    result.period = (uint32_t)fmin(result.cells, UINT32_MAX);
    return result;
}

RefLattice ref_lattice(const World *world, const Land *land, RefRole role, int32_t level,
                       int32_t octave, double scale, double frequency, bool simplex) {
    uint64_t stream = ((uint64_t)land->seed << 32) + ((uint64_t)role << 24) +
                      ((uint64_t)level << 16) + ((uint64_t)octave << 8);
    bool stretches = role == REF_SOURCE || role == REF_WARP || role == REF_SUBDIVISION;
    double rows = stretches ? frequency / octave_stretch(land, frequency) : frequency;
    if (simplex) rows *= 1.1547005383792515; /* 2 / sqrt(3) */
    return (RefLattice){.x = make_axis(world, land, stream, 0, scale, frequency, 1),
                        .y = make_axis(world, land, stream, 1, scale, rows, simplex ? 2 : 1)};
}

static float frequency_of(const Land *land, RefAxis axis) {
    return ref_constant(axis.cells * (land->scale / axis.length));
}

/* To 24 binary places. */
static RefPlace rounded_place(double cells) {
    double rounded = nearbyint(cells * 16777216) / 16777216;
    return (RefPlace){(int64_t)floor(rounded), (float)(rounded - floor(rounded))};
}

/* A turned coordinate is what the world's same axis gives it, in meters from the lattice's start,
   and what the other axis does. */
static RefPlace place_on(const Land *land, RefAxis axis, double along, double across,
                         float displacement) {
    RefPlace first = rounded_place(along / axis.length * axis.cells + axis.shift);
    RefPlace second = rounded_place(across / axis.length * axis.cells);
    float moved = (first.fraction + second.fraction) + displacement * frequency_of(land, axis);
    return (RefPlace){first.cell + second.cell + (int64_t)floorf(moved), moved - floorf(moved)};
}

static double held(double meters, double most) {
    return fmax(-most, fmin(meters, most));
}

RefPlaces ref_places(const Land *land, const RefLattice *lattice, rw_point point, float east,
                     float south) {
    RefAxis x = lattice->x, y = lattice->y;
    double width = x.length / x.cells, height = y.length / y.cells;
    if (!is_turned(land)) {
        /* Far outside a frame only the side matters. */
        double far = lattice->framed ? 0x1p40 : INFINITY;
        return (RefPlaces){place_on(land, x, held(point.x - x.start, far * width), 0, east),
                           place_on(land, y, held(point.y - y.start, far * height), 0, south)};
    }
    Turn turn = land->turn;
    rw_point pivot = {0, 0}, way = point;
    if (lattice->framed) {
        pivot = (rw_point){turn.center[0], turn.center[1]};
        double far = farthest_framed(width, height);
        way = (rw_point){held(point.x - pivot.x, far), held(point.y - pivot.y, far)};
    }
    return (RefPlaces){
        place_on(land, x, turn.cosine * way.x + (pivot.x - x.start), turn.sine * way.y, east),
        place_on(land, y, turn.cosine * way.y + (pivot.y - y.start), -turn.sine * way.x, south)};
}

void ref_turn(double cosine, double sine, float *x, float *y) {
    float east = *x, south = *y;
    *x = east * ref_constant(cosine) - south * ref_constant(sine);
    *y = east * ref_constant(sine) + south * ref_constant(cosine);
}

RefDual ref_per_scale(const Land *land, const RefLattice *lattice, RefDual a) {
    a.dx *= frequency_of(land, lattice->x);
    a.dy *= frequency_of(land, lattice->y);
    return a;
}

static uint32_t mix_words(uint32_t x, uint32_t y) {
    return (x * 0x9e3779b1 ^ y * 0x85ebca77) * 0xc2b2ae3d;
}

static uint32_t keyed(RefAxis axis, int64_t cell) {
    return (uint32_t)ref_modulo(cell, axis.period) + axis.key;
}

uint32_t ref_hash(const RefLattice *lattice, int64_t x, int64_t y) {
    return mix_words(keyed(lattice->x, x), keyed(lattice->y, y));
}

uint32_t ref_word_hash(uint32_t x, uint32_t y) {
    uint32_t hash = mix_words(x, y);
    return (hash ^ hash >> 15) * 0x27d4eb2f;
}

uint32_t ref_full_hash(const RefLattice *lattice, int64_t x, int64_t y) {
    return ref_word_hash(keyed(lattice->x, x), keyed(lattice->y, y));
}
