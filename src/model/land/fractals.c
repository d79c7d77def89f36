/* The facts of fractal sources. Typical values come from a model of each fractal's mean and
   standard deviation, fitted to large renders. */
#include "kernels/field_passes.h"
#include "model/land/stages.h"

/* The typical range reaches this many standard deviations from the mean. */
#define TYPICAL_DEVIATIONS 2.4

#define SUBDIVISION_DEVIATION 0.18

static double squared_amplitudes(const Octaves *octaves) {
    double squares = 0;
    for (int32_t i = 0; i < octaves->count; i++) {
        squares += octaves->lattices[i].amplitude * octaves->lattices[i].amplitude;
    }
    return squares;
}

static Interval around(double mean, double deviation, Interval bounds) {
    return (Interval){fmax(bounds.low, mean - TYPICAL_DEVIATIONS * deviation),
                      fmin(bounds.high, mean + TYPICAL_DEVIATIONS * deviation)};
}

static Interval noise_bounds(int32_t fractal, const Octaves *octaves) {
    switch (fractal) {
    case FRACTAL_FBM: return (Interval){-NOISE_BOUND, NOISE_BOUND};
    case FRACTAL_BILLOW: return (Interval){-0.4, 2 * NOISE_BOUND - 0.4};
    case FRACTAL_RIDGED: return (Interval){0, 1};
    case FRACTAL_HYBRID: return (Interval){0, 2 * NOISE_BOUND};
    default: break;
    }
    double most = 2 * NOISE_BOUND;
    for (int32_t i = 1; i < octaves->count; i++) {
        most *= 1 + NOISE_BOUND * octaves->lattices[i].amplitude;
    }
    return (Interval){0, most};
}

static Interval noise_typical(const Land *land, const Octaves *octaves, Interval bounds) {
    static const double octave_deviations[] = {[NOISE_GRADIENT] = 0.22,
                                               [NOISE_SIMPLEX] = 0.27,
                                               [NOISE_VALUE] = 0.27,
                                               [NOISE_CELLULAR] = 0.18};
    double single = octave_deviations[land->noise];
    double squares = squared_amplitudes(octaves), spread = sqrt(squares);
    switch (land->fractal) {
    case FRACTAL_BILLOW: return around(1.64 * single - 0.4, single * spread * 1.15, bounds);
    case FRACTAL_RIDGED:
        return around(0.85 - 2 * single + 0.2 * spread, single * (0.5 + 0.5 * spread), bounds);
    case FRACTAL_HYBRID:
        return around(NOISE_BOUND - 0.55 * (1 - spread) * (1 - spread),
                      single * (0.6 + 0.4 * spread), bounds);
    case FRACTAL_HETERO: return around(NOISE_BOUND, single * sqrt(0.4 + 1.7 * squares), bounds);
    default: return around(0, single * spread, bounds);
    }
}

/* Whether the samples of a grid share most of their work along lattice rows. */
static bool shares_work(const Land *land) {
    return !has_warp(land) && !is_turned(land);
}

void noise_facts(const World *world, const Land *land, LandFacts *facts) {
    Octaves octaves = source_octaves(world, land);
    facts->bounds = noise_bounds(land->fractal, &octaves);
    facts->typical = noise_typical(land, &octaves, facts->bounds);
    note_lattice(facts, land, &octaves.lattices[octaves.count - 1], true, 1);

    static const double shared[] = {[NOISE_GRADIENT] = 0.25,
                                    [NOISE_SIMPLEX] = 0.9,
                                    [NOISE_VALUE] = 0.2,
                                    [NOISE_CELLULAR] = 1.4};
    double alone = land->noise == NOISE_CELLULAR ? 3 : 1;
    facts->work += land->octaves * (shares_work(land) ? shared[land->noise] : alone);
}

void subdivision_facts(const World *world, const Land *land, LandFacts *facts) {
    Octaves levels = subdivision_levels(world, land);
    bool diamonds = land->source == SOURCE_DIAMOND_SQUARE;
    /* A diamond-square edge point also inherits half of its two centers' offsets. */
    double share = diamonds ? 1.5 : 1, most = 1;
    for (int32_t i = 1; i < levels.count; i++) most += share * levels.lattices[i].amplitude;
    facts->bounds = (Interval){-most, most};
    facts->typical =
        around(0, SUBDIVISION_DEVIATION * sqrt(squared_amplitudes(&levels)), facts->bounds);
    note_lattice(facts, land, levels.lattices, true, ldexp(1, land->octaves));
    double windows = land->octaves * (diamonds ? 6 : 1);
    double points = ldexp(world->spacing / land->scale, land->octaves); /* along a sample's side */
    facts->work += shares_work(land) ? fmin(windows, 1 + 1.5 * points * points) : windows;
}
