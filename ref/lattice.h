/* Lattices in the world, and the hash that gives each of their points its random bits. */
#ifndef REF_LATTICE_H
#define REF_LATTICE_H

#include "ref/ref.h"

typedef enum RefRole { REF_SOURCE, REF_WARP, REF_COAST, REF_SUBDIVISION, REF_LANDFORM } RefRole;

/* One axis: `cells` cells span `length` meters, and cell number `shift` lies at `start`. */
typedef struct RefAxis {
    double start, length, cells, shift;
    uint32_t key;
    uint32_t period; /* in cells; 0 for an endless lattice */
} RefAxis;

typedef struct RefLattice {
    RefAxis x, y;
    bool framed; /* it turns about the frame's center, and not about the world's origin */
} RefLattice;

/* The lattice of one octave, with `frequency` cells in `scale` meters. */
RefLattice ref_lattice(const World *world, const Land *land, RefRole role, int32_t level,
                       int32_t octave, double scale, double frequency, bool simplex);

typedef struct RefPlace {
    int64_t cell;
    float fraction;
} RefPlace;

typedef struct RefPlaces {
    RefPlace x, y;
} RefPlaces;

/* Where a point lies once it is displaced by so many units of `scale` along the land's axes. */
RefPlaces ref_places(const Land *land, const RefLattice *lattice, rw_point point, float east,
                     float south);

/* Turns a vector clockwise. */
void ref_turn(double cosine, double sine, float *x, float *y);

/* Turns derivatives by cell into derivatives by unit of `scale`. */
RefDual ref_per_scale(const Land *land, const RefLattice *lattice, RefDual a);

/* From 0 to below the period; a period of 0 leaves the number as it is. */
int64_t ref_modulo(int64_t number, int64_t period);

/* The first has random high bits only; all bits of the second are random. */
uint32_t ref_hash(const RefLattice *lattice, int64_t x, int64_t y);
uint32_t ref_full_hash(const RefLattice *lattice, int64_t x, int64_t y);

/* The second, of coordinates that are already wrapped and keyed. */
uint32_t ref_word_hash(uint32_t x, uint32_t y);

/* One step of SplitMix64. */
uint64_t ref_split_mix(uint64_t state);

/* A setting as a float, or 0 if it is below 2^-50. */
float ref_constant(double value);

#endif
