#include "model/land/lattice.h"

#include "base/stir.h"
#include "kernels/field_passes.h"
#include "model/land/coast.h"
#include "model/land/placement.h"

#include <math.h>

enum { ROLE_SOURCE, ROLE_WARP, ROLE_COAST, ROLE_SUBDIVISION, ROLE_LANDFORM };

/* The coast's noise with `island-mode = fade`, as COAST_OCTAVES and COAST_CELLS. */
enum { FADE_OCTAVES = 5, FADE_CELLS = 6 };

/* Simplex triangles have sides of one cell, so their rows are closer than that. */
#define SIMPLEX_ROWS_PER_CELL 1.1547005383792515

typedef struct Spectrum {
    uint32_t role, level;
    double scale;
    int32_t count;
    double lacunarity, gain;
    bool simplex;
} Spectrum;

/* Finer octaves are stretched less, or slopes would look brushed. */
double octave_stretch(const Land *land, double frequency) {
    return 1 + (land->stretch - 1) / sqrt(frequency);
}

static inline LatticeAxis octave_axis(const World *world, const Land *land,
                                      const Spectrum *spectrum, uint32_t octave, uint32_t axis,
                                      double frequency) {
    uint64_t name = spectrum->role << 24 | spectrum->level << 16 | octave << 8 | axis;
    uint64_t bits = stir_long(stir_long((uint64_t)land->seed << 32 | name));
    bool in_pairs = spectrum->simplex && axis == 1;
    bool stretches = spectrum->role == ROLE_SOURCE || spectrum->role == ROLE_WARP ||
                     spectrum->role == ROLE_SUBDIVISION;
    if (axis == 1 && stretches && land->stretch != 1) frequency /= octave_stretch(land, frequency);
    LatticeAxis result = {.length = spectrum->scale,
                          .cells = in_pairs ? frequency * SIMPLEX_ROWS_PER_CELL : frequency,
                          .shift = (double)(bits >> 40) * 0x1p-24,
                          .key = (uint32_t)bits};
    /* Simplex noise reads a row's parity, which adding the key must not change. */
    if (in_pairs) result.key &= ~1u;
    if (world->seamless) {
        double unit = in_pairs ? 2 : 1;
        result.length = period_along(world, land, (int)axis);
        double wanted = result.length / spectrum->scale * result.cells;
        result.cells = unit * fmax(1, floor(wanted / unit + 0.5));
    }
    return result;
}

/* Every tile asks for its octaves anew, so they are written once, straight into the result. */
static Octaves divided_octaves(const World *world, const Land *land, Spectrum spectrum,
                               double divisor) {
    Octaves octaves;
    octaves.count = spectrum.count;
    double frequency = 1, amplitude = 1;
    for (uint32_t octave = 0; octave < (uint32_t)spectrum.count; octave++) {
        octaves.lattices[octave].axes[0] =
            octave_axis(world, land, &spectrum, octave, 0, frequency);
        octaves.lattices[octave].axes[1] =
            octave_axis(world, land, &spectrum, octave, 1, frequency);
        octaves.lattices[octave].amplitude = amplitude / divisor;
        octaves.lattices[octave].framed = false;
        frequency *= spectrum.lacunarity;
        amplitude *= spectrum.gain;
    }
    return octaves;
}

/* The first amplitude is 1. */
static Octaves spread_octaves(const World *world, const Land *land, Spectrum spectrum) {
    return divided_octaves(world, land, spectrum, 1);
}

static Octaves normalized_octaves(const World *world, const Land *land, Spectrum spectrum) {
    double total = 0, amplitude = 1;
    for (int32_t i = 0; i < spectrum.count; i++) {
        total += amplitude;
        amplitude *= spectrum.gain;
    }
    return divided_octaves(world, land, spectrum, total);
}

Octaves source_octaves(const World *world, const Land *land) {
    Spectrum spectrum = {.role = ROLE_SOURCE,
                         .scale = land->scale,
                         .count = land->octaves,
                         .lacunarity = land->lacunarity,
                         .gain = land->gain,
                         .simplex = land->noise == NOISE_SIMPLEX};
    if (land->fractal != FRACTAL_HETERO) return normalized_octaves(world, land, spectrum);
    /* Musgrave's factor 1 + a * (offset + n), divided by its mean. */
    Octaves octaves = spread_octaves(world, land, spectrum);
    for (int32_t i = 0; i < octaves.count; i++) {
        octaves.lattices[i].amplitude /= 1 + NOISE_BOUND * octaves.lattices[i].amplitude;
    }
    return octaves;
}

Octaves warp_octaves(const World *world, const Land *land, int32_t level) {
    return normalized_octaves(
        world, land,
        (Spectrum){ROLE_WARP, (uint32_t)level, land->scale, land->warp_octaves, 2, 0.5, false});
}

Octaves coast_octaves(const World *world, const Land *land) {
    double sides = land->frame[2] + land->frame[3];
    if (land->island_mode == ISLAND_FADE) {
        return normalized_octaves(
            world, land,
            (Spectrum){ROLE_COAST, 0, sides / FADE_CELLS, FADE_OCTAVES, 2, 0.5, false});
    }
    Octaves octaves = normalized_octaves(
        world, land,
        (Spectrum){ROLE_COAST, 0, sides / COAST_CELLS, COAST_OCTAVES, 2, COAST_GAIN, false});
    for (Lattice *lattice = octaves.lattices; lattice < octaves.lattices + octaves.count;
         lattice++) {
        lattice->framed = true;
        for (int axis = 0; axis < 2; axis++) lattice->axes[axis].start = land->frame[axis];
    }
    return octaves;
}

Octaves subdivision_levels(const World *world, const Land *land) {
    Octaves levels = spread_octaves(
        world, land,
        (Spectrum){ROLE_SUBDIVISION, 0, land->scale, land->octaves + 1, 2, land->roughness, false});
    levels.lattices[0].axes[0].shift = levels.lattices[0].axes[1].shift = 0;
    return levels;
}

Lattice landform_lattice(const World *world, const Land *land, int32_t number, double frequency) {
    Spectrum spectrum = {.role = ROLE_LANDFORM, .scale = land->scale};
    Lattice lattice = {.amplitude = 1};
    for (uint32_t axis = 0; axis < 2; axis++) {
        lattice.axes[axis] = octave_axis(world, land, &spectrum, (uint32_t)number, axis, frequency);
    }
    return lattice;
}

Lattice image_lattice(const World *world, const Land *land, const Image *image) {
    Lattice lattice = {.amplitude = 1, .framed = true};
    for (int axis = 0; axis < 2; axis++) {
        lattice.axes[axis].start = wrap_position(world, axis, land->frame[axis]);
        lattice.axes[axis].length = land->frame[2 + axis];
        lattice.axes[axis].cells = axis == 0 ? image->width : image->height;
    }
    return lattice;
}

void note_lattice(LandFacts *facts, const Land *land, const Lattice *lattice, bool moved,
                  double refinement) {
    for (int index = 0; index < 2; index++) {
        const LatticeAxis *axis = &lattice->axes[index];
        facts->finest_cell = fmin(facts->finest_cell, axis->length / axis->cells);
        facts->period_cells = fmax(facts->period_cells, axis->cells * refinement);
        if (moved)
            facts->finest_moved = fmax(facts->finest_moved, lattice_frequency(land->scale, axis));
    }
}
