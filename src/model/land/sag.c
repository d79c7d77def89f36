/* A function departs from the bilinear blend of a square's corners by at most side^2 / 4 times its
   largest second derivative along a line. That is bounded octave by octave, through the warp. */
#include "model/land/sag.h"

#include "kernels/field_passes.h"
#include "model/land/stages.h"

/* Shares of a value, and of a position in double precision, that rounding stays well within. */
#define FLOAT_ERROR 4e-6
#define DOUBLE_ERROR 0x1p-48

/* The largest first and second derivatives along any line. */
typedef struct Bending {
    double slope, curvature;
} Bending;

/* Of one octave, per cell, with the worst value or gradient at every lattice point. They were found
   by a search over places and directions, and rounded up. */
static const Bending noise_bendings[] = {
    [NOISE_GRADIENT] = {2.1, 9.4}, [NOISE_SIMPLEX] = {3.1, 19}, [NOISE_VALUE] = {2.3, 8.6}};

bool has_known_sag(const World *world, const Land *land) {
    return land->source == SOURCE_NOISE && land->noise != NOISE_CELLULAR &&
           land->fractal == FRACTAL_FBM && !has_bump(land) && !land->mask.words &&
           land->island == 0 && !world->seamless;
}

/* Of an octave that is read along a bent path, by the chain rule, per unit of `scale`. */
static Bending octave_bending(const Land *land, const Lattice *octave, int32_t noise,
                              Bending path) {
    double frequency = fmax(lattice_frequency(land->scale, &octave->axes[0]),
                            lattice_frequency(land->scale, &octave->axes[1]));
    double slope = fabs(octave->amplitude) * noise_bendings[noise].slope * frequency;
    double curvature =
        fabs(octave->amplitude) * noise_bendings[noise].curvature * frequency * frequency;
    return (Bending){slope * path.slope,
                     curvature * path.slope * path.slope + slope * path.curvature};
}

/* Of the path that the warp makes of a straight line. Its field has two channels. */
static Bending warped_path(const World *world, const Land *land) {
    const Bending straight = {1, 0};
    Bending path = straight;
    if (!has_warp(land)) return path;
    Octaves octaves = warp_octaves(world, land, 0);
    for (int32_t level = 0; level < land->warp_levels; level++) {
        Bending next = land->warp_mode == WARP_CHAIN ? path : straight;
        for (int32_t i = 0; i < octaves.count; i++) {
            Bending field = octave_bending(land, &octaves.lattices[i], NOISE_GRADIENT, path);
            next.slope += M_SQRT2 * land->warp * field.slope;
            next.curvature += M_SQRT2 * land->warp * field.curvature;
        }
        path = next;
    }
    return path;
}

double source_sag(const World *world, const Land *land, double side, double reach) {
    Bending path = warped_path(world, land);
    Octaves octaves = source_octaves(world, land);
    double gap = side / land->scale, sag = FLOAT_ERROR;
    double misplacement =
        FLOAT_ERROR * land->facts.displacement + DOUBLE_ERROR * reach / land->scale;
    for (const Lattice *octave = octaves.lattices; octave < octaves.lattices + octaves.count;
         octave++) {
        Bending bending = octave_bending(land, octave, land->noise, path);
        sag += fmin(bending.curvature * gap * gap / 4 + bending.slope * misplacement,
                    2 * NOISE_BOUND * fabs(octave->amplitude));
    }
    return sag;
}

Interval source_heights(const World *world, const Land *land, Interval values) {
    double size = fmax(-land->facts.bounds.low, land->facts.bounds.high) + fabs(land->height);
    Interval rounding = {-FLOAT_ERROR * size, FLOAT_ERROR * size};
    LandFacts facts = {.bounds = values};
    relief_facts(land, &facts);
    facts.bounds = interval_sum(facts.bounds, rounding);
    shape_facts(world, land, &facts);
    return interval_sum(facts.bounds, rounding);
}
