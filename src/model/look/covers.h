/* The materials of a recipe that has none, and what the reference and the planner both need to know
   of any materials. */
#ifndef MODEL_LOOK_COVERS_H
#define MODEL_LOOK_COVERS_H

#include "kernels/cover/pigment_numbers.h"
#include "model/settings.h"

/* A built-in material, as its keys would be written. */
typedef struct CoverRule {
    const char *name;
    int32_t channel; /* of `splat`, that its weight is added to */
    Finish finish;
    bool needs_erosion; /* without which its formula is 0 */
    const char *where;  /* NULL for the first, which lies under all */
} CoverRule;

enum { COVER_RULES = 8, SPLAT_CHANNELS = 4 };

extern const CoverRule cover_rules[COVER_RULES];
extern const char *const splat_names[SPLAT_CHANNELS];

/* A finish under one ramp. */
typedef enum PigmentKind {
    PIGMENT_FLAT,
    PIGMENT_RAMP,
    PIGMENT_SOIL,
    PIGMENT_WOODS,
    PIGMENT_ROCK
} PigmentKind;

typedef struct Pigment {
    PigmentKind kind;
    float opacity;
    float color[3], mottle; /* of a flat one */
} Pigment;

Pigment look_pigment(const Look *look, const Finish *finish);

/* The first of the four channels that a layer of weights shows, or -1 for any other layer. */
int32_t splat_start(rw_layer layer);

/* Whether a layer depends on the materials, and on what the picture sees around a sample. */
bool reads_materials(const Settings *settings, rw_layer layer);
bool reads_habitat(const Settings *settings, rw_layer layer);

#endif
