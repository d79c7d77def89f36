/* One landform, as plain values: a source, seen through a warp, and shaped into meters. */
#ifndef MODEL_LAND_LAND_H
#define MODEL_LAND_LAND_H

#include "model/image.h"
#include "model/interval.h"

enum { MAX_OCTAVES = 20, MAX_WARP_OCTAVES = 8 };
enum { MAX_VENTS = 12, MAX_CRATER_SIZES = 14, MAX_DUNE_LEVELS = 6 };

/* Choices, in the order of the parameter table. */
enum {
    SOURCE_NOISE,
    SOURCE_DIAMOND_SQUARE,
    SOURCE_MIDPOINT,
    SOURCE_FILE,
    SOURCE_VOLCANO,
    SOURCE_CRATERS,
    SOURCE_CRATER,
    SOURCE_DUNES
};
enum { WARP_CHAIN, WARP_NESTED };
enum { ISLAND_SHARE, ISLAND_FADE };

/* What can be known of a land before any sample is computed. Each stage adds its own part. */
typedef struct LandFacts {
    Interval bounds;  /* that no height passes */
    Interval typical; /* between which nearly all heights lie */
    double steepness; /* of the land as a whole, where 1 is a high mountain range */
    double breadth;   /* meters across its largest features */
    double work;      /* of one sample, in octaves of warped noise */
    bool framed;      /* something in it is laid over the frame */

    double displacement; /* the farthest that a point is moved, in units of `scale` */
    double stretch;      /* the most that the warp magnifies a step */
    double finest_cell;  /* meters, among all its lattices */
    double finest_moved; /* cells per unit of `scale`, among the lattices that the warp moves */
    double period_cells; /* the most cells across the image, when seamless */
    /* Of an island by share. */
    double shore, summit; /* the inlandness at its coast, and of full height */
    double lift, least; /* meters that its land is raised, and above the sea where it levels out */
} LandFacts;

typedef struct VolcanoKeys {
    double crater, crater_depth; /* shares of the cone's radius and height */
    double gullies;
    int32_t vents;
} VolcanoKeys;

typedef struct CraterKeys {
    int32_t sizes;
    double density, collapse, age;
} CraterKeys;

typedef struct DuneKeys {
    double wind; /* degrees clockwise from north that it blows from */
    double cover, sinuosity;
    int32_t levels;
} DuneKeys;

/* A land's own axes. Its east lies along (cosine, sine) in the world, where y runs south. Noise
   turns about the world's origin, so that it is the same under any frame, and what is laid over the
   frame turns about `center`. */
typedef struct Turn {
    double cosine, sine;
    double center[2];
} Turn;

typedef struct Land {
    uint32_t seed;
    double sea_level; /* as it was set, before any `fit` */
    double frame[4];  /* X, Y, width and height in meters that input, mask and island cover */

    double stretch, rotation;
    Turn turn;
    bool stamped; /* with `seamless`, it does not repeat but is laid once in each period */

    int32_t source;
    int32_t noise;   /* gradient, simplex, value, cellular */
    int32_t fractal; /* fbm, billow, ridged, hybrid, hetero */
    double scale;
    int32_t octaves;
    double lacunarity, gain, roughness;
    Image input;
    double input_scale; /* multiplies an input that is in meters */
    double detail;      /* meters of the fractal that are added to an input or a landform */
    VolcanoKeys volcano;
    CraterKeys craters;
    DuneKeys dunes;

    double warp;
    int32_t warp_levels, warp_octaves, warp_mode;
    double bump[4]; /* X, Y, radius, scale */

    int32_t ridge; /* off, abs, squared */
    double base, height;
    Image mask;
    double island, island_depth;
    int32_t island_mode;
    double terraces, terrace_sharpness;
    double terrace_dip, terrace_direction, terrace_unevenness;

    LandFacts facts;
} Land;

static inline bool is_landform(const Land *land) {
    return land->source >= SOURCE_VOLCANO;
}

/* Whether the source is an input or a landform, to which the fractal is only `detail`. */
static inline bool has_elevation(const Land *land) {
    return land->source == SOURCE_FILE || is_landform(land);
}

/* Whether the input was measured: its heights are meters, and its cells have a size. */
static inline bool is_elevation_model(const Land *land) {
    return land->input.in_meters && land->input.has_cell_size;
}

static inline bool has_fractal(const Land *land) {
    return !has_elevation(land) || land->detail > 0;
}

/* Whether the source keeps erosion off a part of itself. */
static inline bool has_shelter(const Land *land) {
    return land->source == SOURCE_VOLCANO;
}

static inline bool is_subdivision(const Land *land) {
    return land->source == SOURCE_DIAMOND_SQUARE || land->source == SOURCE_MIDPOINT;
}

static inline bool is_turned(const Land *land) {
    return land->turn.sine != 0 || land->turn.cosine < 0;
}

static inline bool has_warp(const Land *land) {
    return land->warp > 0 && land->warp_levels > 0;
}

static inline bool has_bump(const Land *land) {
    return land->bump[2] > 0 && land->bump[3] != 0;
}

/* Meters for a value of 1 from the fractal, and from the input or the landform. */
static inline double fractal_meters(const Land *land) {
    return has_elevation(land) ? land->detail : land->height;
}

static inline double input_meters(const Land *land) {
    return land->input.in_meters ? land->input_scale : land->height;
}

#endif
