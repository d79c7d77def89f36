/* The sources that are landforms. Each pass stores values, with derivatives by unit of `scale`. */
#ifndef KERNELS_LANDFORM_PASSES_H
#define KERNELS_LANDFORM_PASSES_H

#include "kernels/field_passes.h"
#include "kernels/landform/continent_numbers.h"
#include "kernels/landform/crater_numbers.h"
#include "kernels/landform/dune_numbers.h"
#include "kernels/landform/volcano_numbers.h"

/* One stream lays a single cell over the frame. Each of the stamp's noises has a record in the
   table, so that they move with it. */
#define STAMP_NOISE_KEY 0   /* two words, for x and y */
#define STAMP_NOISE_SHIFT 2 /* likewise, in cells */
#define STAMP_NOISE_WORDS 4

STRUCT(Stamp) {
    Streams streams;
    int noises;
    Plane warp;
};

/* Variant.product of the volcano pass */
#define VOLCANO_HEIGHTS 0
#define VOLCANO_EXPOSURE 1

STRUCT(VolcanoPass) {
    Stamp stamp;
    VolcanoForm form;
    int vents; /* table of records */
    int vent_count;
    Plane result;
};

STRUCT(CraterPass) {
    Stamp stamp;
    CraterForm form;
    float depth; /* the share of it that wear has left */
    Plane result;
};

/* Streams and records run from the smallest craters to the largest. Each size has one stream of
   noise, after the CRATER_FINER_NOISES that come first, and CRATER_EPOCHS swarms. */
STRUCT(CratersPass) {
    Streams noises;
    Streams swarms;
    int records;
    int sizes;
    Plane warp;
    Plane result;
};

/* Streams and records run from the finest level to the coarsest. With `variant.count` 1, barchans
   follow, with one more stream. */
STRUCT(DunesPass) {
    Streams streams;
    int records;
    int levels;
    BarchanForm barchans;
    Plane warp;
    Plane result;
};

/* The field of a step, so its derivatives are by the meter. The one stream's cells have no key. */
STRUCT(ContinentsPass) {
    Streams sites;
    ContinentForm form;
    Plane noise;
    Plane result;
};

#define LANDFORM_PASSES(X)                                                                         \
    X(volcano, VolcanoPass)                                                                        \
    X(crater, CraterPass)                                                                          \
    X(craters, CratersPass)                                                                        \
    X(dunes, DunesPass)                                                                            \
    X(continents, ContinentsPass)

#define LANDFORM_HOT(X)                                                                            \
    X(volcano_grid, volcano, .flags = ON_A_GRID)                                                   \
    X(crater_grid, crater, .flags = ON_A_GRID)                                                     \
    X(craters_grid, craters, .flags = ON_A_GRID)                                                   \
    X(dunes_grid, dunes, .flags = ON_A_GRID)                                                       \
    X(continents_grid, continents, .flags = IS(0))

#endif
