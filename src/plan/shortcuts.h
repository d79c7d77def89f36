/* Passes that only the CPU has. Each reaches the bits of a pass of kernels/field_passes.h by
   sharing work among the samples of a grid, where a GPU would rather do it again for each. Their
   code is in cpu/shortcuts, and they take the variant of the pass that they stand for. */
#ifndef PLAN_SHORTCUTS_H
#define PLAN_SHORTCUTS_H

#include "kernels/field_passes.h"

#include <stdbool.h>

/* A shortcut shares work within a strip of one vector's width and so many rows. It may be run on
   any rows, but fewer at a time waste that work. The warped ones take a shorter strip, a patch,
   which lies in few enough lattice cells in more octaves. */
enum { STRIP_ROWS = 64, PATCH_ROWS = 16 };

/* For each octave, `row_weights` has two tables as long as a stream's row tables: each row's
   fraction less 1, and the fade of that fraction. */
typedef struct UnwarpedNoise {
    NoisePass pass;
    int row_weights;
} UnwarpedNoise;

typedef struct UnwarpedLevel {
    WarpPass pass;
    int row_weights;
} UnwarpedLevel;

/* Tables of the lattice line of each column and row of a pass, with the key added. */
typedef struct KeyedLines {
    int columns, rows;
} KeyedLines;

/* The points of a subdivision's coarsest lattice. `level` is where its words start in the table
   SubdividePass.levels. */
typedef struct SeedLattice {
    int level;
    KeyedLines lines;
    Plane result;
} SeedLattice;

/* One refinement, in two passes whose cell (i, j) is the coarse cell with point (i, j) at its
   north-west corner. `even` lines are its north and west sides on the fine lattice, and `odd` lines
   cross its center. The first pass fills `centers`, and the second 2 x 2 points of `fine`. */
typedef struct Refinement {
    int level;
    bool diamonds; /* the middle of a side depends on the centers beside it */
    KeyedLines even, odd;
    Plane coarse, centers, fine;
} Refinement;

/* Interpolates a plane of lattice points. The tables are laid out as those of one stream, and their
   cells count from the plane's first point. */
typedef struct SampleLattice {
    Streams places;
    Plane points;
    Plane result;
} SampleLattice;

#define SHORTCUTS(X)                                                                               \
    X(unwarped_noise, UnwarpedNoise)                                                               \
    X(unwarped_level, UnwarpedLevel)                                                               \
    X(warped_noise, NoisePass)                                                                     \
    X(warped_level, WarpPass)                                                                      \
    X(seed_lattice, SeedLattice)                                                                   \
    X(refine_centers, Refinement)                                                                  \
    X(refine_sides, Refinement)                                                                    \
    X(sample_lattice, SampleLattice)

#endif
