/* The facts of an island by share, from a survey of its inlandness on a grid over the frame. */
#include "model/land/coast.h"

#include "model/angle.h"
#include "model/land/stages.h"

#include <stdlib.h>

enum { SURVEY_SIDE = 48, SURVEY_POINTS = SURVEY_SIDE * SURVEY_SIDE, SURVEYED_OCTAVES = 5 };

/* This share of the land has its full height. */
#define SUMMIT_SHARE 0.1

/* Land lower than this share of the typical relief levels out, rather than going under the sea. */
#define LEVELING_SHARE 0.1

typedef struct Gradients {
    double along[16][2];
} Gradients;

static Gradients list_gradients(void) {
    Gradients gradients;
    for (int choice = 0; choice < 16; choice++) {
        double degrees = 11.25 + 22.5 * (choice % 4), sign = choice & 8 ? -1 : 1;
        gradients.along[choice][0] = (choice & 4 ? -sign : sign) * sine(90 - degrees);
        gradients.along[choice][1] = sign * sine(degrees);
    }
    return gradients;
}

/* The kernels' gradient noise, but for rounding, at a place from the lattice's start. */
static double noise_at(const Gradients *gradients, const Lattice *lattice, const double meters[2]) {
    uint32_t lines[2];
    double fractions[2], fades[2], sum = 0;
    for (int index = 0; index < 2; index++) {
        const LatticeAxis *axis = &lattice->axes[index];
        double place = meters[index] / axis->length * axis->cells + axis->shift;
        double t = fractions[index] = place - floor(place);
        /* Not fmod, for which Clang emits a fused operation on Arm. Both are exact. */
        lines[index] = (uint32_t)(place - floor(place * 0x1p-32) * 0x1p32) + axis->key;
        fades[index] = t * t * t * (t * (t * 6 - 15) + 10);
    }
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t east = corner % 2, south = corner / 2;
        uint32_t mixed = (lines[0] + east) * 0x9e3779b1U ^ (lines[1] + south) * 0x85ebca77U;
        const double *along = gradients->along[mixed * 0xc2b2ae3dU >> 28];
        sum += (east ? fades[0] : 1 - fades[0]) * (south ? fades[1] : 1 - fades[1]) *
               (along[0] * (fractions[0] - east) + along[1] * (fractions[1] - south));
    }
    return sum;
}

static int ascending(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

static void survey_inlandness(const Land *land, const Octaves *octaves, float *values) {
    Gradients gradients = list_gradients();
    for (int point = 0; point < SURVEY_POINTS; point++) {
        int indices[] = {point % SURVEY_SIDE, point / SURVEY_SIDE};
        double meters[2], dome = 1, noise = 0;
        for (int axis = 0; axis < 2; axis++) {
            double share = (indices[axis] + 0.5) / SURVEY_SIDE;
            meters[axis] = share * land->frame[2 + axis];
            dome *= 4 * share * (1 - share);
        }
        for (int octave = 0; octave < SURVEYED_OCTAVES; octave++) {
            const Lattice *lattice = &octaves->lattices[octave];
            noise += lattice->amplitude * noise_at(&gradients, lattice, meters);
        }
        double gain = fmax(1 + COAST_SWAY * noise, 0);
        values[point] = (float)(dome * gain * gain);
    }
    qsort(values, SURVEY_POINTS, sizeof *values, ascending);
}

static double quantile(const float *sorted, double share) {
    return sorted[(int)(share * (SURVEY_POINTS - 1) + 0.5)];
}

static double above_sea(const LandFacts *facts, double meters) {
    return fmax(meters + facts->lift, facts->least);
}

void island_facts(const World *world, const Land *land, LandFacts *facts) {
    const double least_inlandness = 1e-4, highest_gain = 1 + COAST_SWAY;
    Octaves octaves = coast_octaves(world, land);
    float values[SURVEY_POINTS];
    survey_inlandness(land, &octaves, values);
    facts->shore = land->island < 1 ? fmax(quantile(values, land->island), least_inlandness)
                                    : highest_gain * highest_gain;
    facts->summit =
        fmax(quantile(values, 1 - SUMMIT_SHARE * (1 - land->island)), 1.1 * facts->shore);

    double sea = land->sea_level;
    facts->lift = fmax(sea - facts->typical.low, 0);
    facts->least = fmax(LEVELING_SHARE * (facts->typical.high - facts->typical.low), 1);
    facts->bounds =
        (Interval){sea - land->island_depth, sea + above_sea(facts, facts->bounds.high - sea)};
    facts->typical =
        (Interval){sea - land->island_depth, sea + above_sea(facts, facts->typical.high - sea)};
    facts->work += COAST_OCTAVES * 0.25;
}
