/* How land sinks into the sea toward the edges of its frame. */
#include "model/land/coast.h"
#include "ref/land/curves.h"
#include "ref/land/sources.h"

#include <math.h>

static const RefShift no_shift;

/* The way from the frame's center along one of the land's axes: 1 at the frame's edge. */
static RefDual off_center(const World *world, const Land *land, rw_point point, int axis) {
    const Turn *turn = &land->turn;
    double half = land->frame[2 + axis] / 2;
    float way = ref_radii(world, axis, axis ? point.y : point.x, turn->center[axis], half);
    if (is_turned(land)) {
        double longer = fmax(land->frame[2], land->frame[3]), gain = longer / land->frame[2 + axis];
        float east = ref_radii(world, 0, point.x, turn->center[0], longer / 2);
        float south = ref_radii(world, 1, point.y, turn->center[1], longer / 2);
        ref_turn(turn->cosine * gain, -turn->sine * gain, &east, &south);
        way = ref_tidy(axis ? south : east);
    }
    float rate = ref_constant(land->scale / half);
    return (RefDual){way, axis ? 0 : rate, axis ? rate : 0};
}

/* Toward the ellipse that fits the frame. */
static RefDual faded(const World *world, const Land *land, rw_point point, RefDual height) {
    RefSpectrum spectrum = {.role = REF_COAST,
                            .scale = (land->frame[2] + land->frame[3]) / 6,
                            .lacunarity = 2,
                            .gain = 0.5,
                            .octaves = 5};
    RefDual coast =
        ref_plus(ref_times(ref_fractal(world, land, spectrum, point, no_shift), 5), 0.8f);
    RefDual x = off_center(world, land, point, 0), y = off_center(world, land, point, 1);
    RefDual r2 = ref_within(ref_sum(ref_product(x, x), ref_product(y, y)), 0, 1);
    RefDual band = ref_chain(r2, r2.value * (1 - r2.value), 1 - 2 * r2.value);
    RefDual t = ref_within(ref_sum(r2, ref_product(band, coast)), 0, 1);
    RefDual sunk = ref_eased(t);
    RefDual kept = ref_plus(ref_times(sunk, -ref_constant(land->island)), 1);
    float sea_floor = ref_constant(land->sea_level - land->island_depth);
    return ref_plus(ref_product(ref_plus(height, -sea_floor), kept), sea_floor);
}

static RefDual inlandness(const World *world, const Land *land, rw_point point) {
    RefSpectrum spectrum = {.role = REF_COAST,
                            .scale = (land->frame[2] + land->frame[3]) / COAST_CELLS,
                            .lacunarity = 2,
                            .gain = COAST_GAIN,
                            .octaves = COAST_OCTAVES,
                            .framed = true};
    RefDual noise = ref_fractal(world, land, spectrum, point, no_shift);
    RefDual gain = ref_within(ref_plus(ref_times(noise, COAST_SWAY), 1), 0, 8);
    RefDual arches[2];
    for (int axis = 0; axis < 2; axis++) {
        RefDual way = off_center(world, land, point, axis);
        arches[axis] = ref_within(ref_chain(way, 1 - way.value * way.value, -2 * way.value), 0, 2);
    }
    RefDual result = ref_product(ref_product(arches[0], arches[1]), ref_product(gain, gain));
    result.value = ref_tidy(result.value);
    return result;
}

/* Meters above the sea, which are negative outside the coast and positive inside it. */
static RefDual by_share(const World *world, const Land *land, rw_point point, RefDual height) {
    const LandFacts *facts = &land->facts;
    RefDual inland = inlandness(world, land, point);
    float shore = ref_constant(facts->shore), least = ref_constant(facts->least);
    if (inland.value <= shore) {
        RefDual near = ref_within(ref_times(inland, ref_constant(1 / facts->shore)), 0, 1);
        RefDual away = ref_plus(ref_times(ref_product(near, near), -1), 1);
        float square = away.value * away.value;
        RefDual cube = ref_chain(away, square * away.value, square * 3);
        RefDual fall = ref_sum(cube, ref_times(ref_difference(away, cube), COAST_SHOAL));
        return ref_times(fall, -ref_constant(land->island_depth));
    }
    RefDual above = ref_plus(height, ref_constant(facts->lift - land->sea_level));
    if (above.value < least) {
        float share = ref_reciprocal(least + (least - above.value)) * least;
        above = ref_chain(above, share * least, share * share);
    }
    float per_ascent = ref_constant(1 / (facts->summit - facts->shore));
    RefDual t = ref_within(ref_times(ref_plus(inland, -shore), per_ascent), 0, 1);
    float rest = 1 - t.value, foot = rest * COAST_FOOT;
    return ref_product(above, ref_chain(t, ref_ease(t.value) + foot * rest * t.value,
                                        t.value * rest * 6 + foot * (1 - t.value * 3)));
}

RefDual ref_island(const World *world, const Land *land, rw_point point, RefDual height) {
    if (land->island_mode == ISLAND_FADE) return faded(world, land, point, height);
    return ref_plus(by_share(world, land, point, height), ref_constant(land->sea_level));
}
