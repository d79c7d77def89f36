/* The passes from heights and displacements to layers. */
#ifndef KERNELS_SHADE_PASSES_H
#define KERNELS_SHADE_PASSES_H

#include "kernels/abi.h"

/* Stores `variant.count` channels of data, or of zeros when Variant.product is COPY_ZEROS. */
#define COPY_SOURCE 0
#define COPY_ZEROS 1

STRUCT(CopyPass) {
    Plane source;
    Plane result;
};

/* Turns data into the levels of a gray picture. */
STRUCT(LevelsPass) {
    Plane source;
    float low;
    float rate;
    float bias;
    float top;
    Plane result;
};

/* Variant.product of a pass that gives either. */
#define AS_DATA 0
#define AS_PICTURE 1

STRUCT(DetjPass) {
    Plane warp;
    Plane result;
};

/* A vector of the world, or a direction in it. */
STRUCT(Direction) {
    float east;
    float north;
    float up;
};

/* Heights with a halo. */
STRUCT(Surface) {
    Plane heights;
    float rate; /* 1 / (2 * spacing) */
};

/* Variant.product of the relief pass: what it derives from a sample's four neighbors. */
#define RELIEF_NORMAL 0
#define RELIEF_NORMAL_MAP 1
#define RELIEF_SLOPE 2
#define RELIEF_HILLSHADE 3
#define RELIEF_CURVATURE 4
#define RELIEF_CURVATURE_MAP 5

STRUCT(ReliefPass) {
    Surface surface;
    Direction sun;
    float green; /* levels of green for a normal that points north */
    Plane result;
};

/* A tap is a sample near another: the words from one to the other in the plane of heights, and
   1 / meters between them. */
#define TAP_OFFSET 0
#define TAP_RATE 1
#define TAP_WORDS 2

#define RAY_TAPS 4

/* Variant.count is rays, and Variant.product is AS_PICTURE if a rough result will do. It is 1 on a
   plane, less in a hollow, and up to `most` on a ridge. */
STRUCT(OpennessPass) {
    Plane heights;
    int taps;
    float ray_share;
    float most;
    Plane result;
};

/* Tables by column, or by row, that lie `size` words apart. */
STRUCT(LineTables) {
    int table;
    int size;
};

/* The tables hold the node at or before a sample, and the samples from it and from the next. */
STRUCT(ArrowsPass) {
    Plane gray;
    Plane warp; /* at the nodes */
    LineTables columns;
    LineTables rows;
    float gain;
    float longest;
    Plane result;
};

/* A ramp is a table of spans, lowest first. */
#define SPAN_START 0
#define SPAN_RATE 1
#define SPAN_FROM 2
#define SPAN_TO 3
#define SPAN_WORDS 4

STRUCT(Ramp) {
    int table;
    int count;
    int leap; /* a binary search's first step, or 0 to try each span in turn */
};

STRUCT(ColorPass) {
    Plane heights;
    Ramp ramp;
    Plane result;
};

/* Variant.light: how the passes light the ground. */
#define LIGHT_MATTE 0
#define LIGHT_MATERIAL 1
#define LIGHT_SPHERE 2

/* Words of a material's table; each term has three, for red, green and blue. */
#define MATERIAL_AMBIENT 0
#define MATERIAL_DIFFUSE 3
#define MATERIAL_GLOSS 6
#define MATERIAL_RIM 9
#define MATERIAL_WRAP 12
#define MATERIAL_WRAP_RATE 13
#define MATERIAL_HALFWAY 14
#define MATERIAL_WORDS 17

STRUCT(Lighting) {
    Direction sun;
    int material;
    uint sphere_width;
    uint sphere_height;
    int asset;
};

STRUCT(PlainPass) {
    Surface surface;
    Ramp ramp;
    Lighting lighting;
    Plane result;
};

/* Words of a scene's table; src/model/look/scenery.h and src/model/look/palettes.h explain them. */
#define SCENE_SEA 0
#define SCENE_SHORE 1
#define SCENE_CEILING 2
#define SCENE_RELIEF 3
#define SCENE_PER_DEPTH 4
#define SCENE_PER_SPACING 5
#define SCENE_GAIN 6
#define SCENE_COLORS 7 /* three words each */
#define SCENE_WORDS (SCENE_COLORS + 3 * COLOR_COUNT)

#define COLOR_STRAW 0
#define COLOR_DARK_WOOD 1
#define COLOR_PALE_WOOD 2
#define COLOR_DARK_ROCK 3
#define COLOR_PALE_ROCK 4
#define COLOR_STREAM 5
#define COLOR_SUN 6
#define COLOR_SKY 7
#define COLOR_COUNT 8

/* Words for each material, the lowest first. */
#define COAT_COVER 0 /* two, for load_cover */
#define COAT_KIND 2
#define COAT_OPACITY 3
#define COAT_MOTTLE 4
#define COAT_COLOR 5
#define COAT_WORDS 8

#define COAT_FLAT 0
#define COAT_RAMP 1
#define COAT_SOIL 2
#define COAT_WOODS 3
#define COAT_ROCK 4

/* What the ground's colors are read from. */
STRUCT(Scene) {
    Surface surface;
    Plane traces;
    Plane openness;
    Plane habitat;
    int constants;
    int coats; /* words of their table */
    int coats_end;
};

/* Variant.flags */
#define NATURAL_BARE 1 /* no water and no air lie over the ground */
#define SCENE_WATERS 2 /* the traces have rivers and lakes */

STRUCT(AlbedoPass) {
    Scene scene;
    Ramp ramp;
    Plane result;
};

/* Variant.count steps lead toward the sun. Each is a tap, another offset, and a share between. */
#define SHADOW_OTHER 2
#define SHADOW_SHARE 3
#define SHADOW_WORDS 4

STRUCT(NaturalPass) {
    Scene scene;
    Ramp ramp;
    Lighting lighting;
    int shadow;
    Plane result;
};

/* Draws over the picture in place. */
STRUCT(ContoursPass) {
    Plane heights;
    float rate; /* lines a meter */
    Plane picture;
};

#define SHADE_PASSES(X)                                                                            \
    X(copy, CopyPass)                                                                              \
    X(levels, LevelsPass)                                                                          \
    X(detj, DetjPass)                                                                              \
    X(relief, ReliefPass)                                                                          \
    X(openness, OpennessPass)                                                                      \
    X(arrows, ArrowsPass)                                                                          \
    X(color, ColorPass)                                                                            \
    X(plain, PlainPass)                                                                            \
    X(albedo, AlbedoPass)                                                                          \
    X(natural, NaturalPass)                                                                        \
    X(contours, ContoursPass)

#define SHADE_HOT(X)                                                                               \
    X(matte, plain, .light = IS(LIGHT_MATTE))                                                      \
    X(daylight, natural, .light = IS(LIGHT_MATTE), .flags = WITHOUT(NATURAL_BARE))                 \
    X(sky, openness, .product = IS(AS_PICTURE))

#endif
