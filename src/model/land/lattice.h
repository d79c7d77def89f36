/* How each octave's lattice lies in the world, worked out in double precision. */
#ifndef MODEL_LAND_LATTICE_H
#define MODEL_LAND_LATTICE_H

#include "model/land/land.h"
#include "model/world.h"

/* sqrt(1/2), rounded up: no octave of any noise goes further from zero. */
#define NOISE_BOUND 0.7072

/* A position is ((meters - start) / length) * cells + shift lattice cells along the axis. When
   seamless, `length` is the period and `cells` a whole number. */
typedef struct LatticeAxis {
    double start, length, cells, shift;
    uint32_t key;
} LatticeAxis;

typedef struct Lattice {
    LatticeAxis axes[2];
    double amplitude;
    bool framed; /* it turns about the frame's center */
} Lattice;

typedef struct Octaves {
    int32_t count;
    Lattice lattices[MAX_OCTAVES + 1];
} Octaves;

Octaves source_octaves(const World *world, const Land *land);
Octaves warp_octaves(const World *world, const Land *land, int32_t level);
Octaves coast_octaves(const World *world, const Land *land);

/* The coarsest lattice, then one for each refinement, of which only keys and amplitude count. */
Octaves subdivision_levels(const World *world, const Land *land);

/* One of a landform's lattices, numbered from 0 to 255, with `frequency` cells in `scale`. */
Lattice landform_lattice(const World *world, const Land *land, int32_t number, double frequency);

/* Meters along one side of a cell. */
static inline double cell_side(const Lattice *lattice, int axis) {
    return lattice->axes[axis].length / lattice->axes[axis].cells;
}

/* The samples of an image that covers the frame. */
Lattice image_lattice(const World *world, const Land *land, const Image *image);

/* How many times longer than wide the cells of an octave are. */
double octave_stretch(const Land *land, double frequency);

/* Cells per unit of `scale`. */
static inline double lattice_frequency(double scale, const LatticeAxis *axis) {
    return axis->cells * (scale / axis->length);
}

/* Adds a lattice to the facts: one that the warp has `moved` or not, and whose cells are each cut
   into so many along an axis. */
void note_lattice(LandFacts *facts, const Land *land, const Lattice *lattice, bool moved,
                  double refinement);

/* A constant for the kernels: one so small that it could breed denormals becomes 0. */
static inline float kernel_constant(double value) {
    return fabs(value) < 0x1p-50 ? 0 : (float)value;
}

#endif
