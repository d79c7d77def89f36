/* Erosion, as plain values. */
#ifndef MODEL_EROSION_EROSION_H
#define MODEL_EROSION_EROSION_H

#include "model/interval.h"
#include "ridgewarp.h"

enum { MAX_EROSION_LEVELS = 12 };

/* Further than any height. */
#define BOUNDLESS 1e30

/* Choices, in the order of the parameter table. */
enum { BASE_SEA, BASE_BOUNDS };

typedef struct HeldGround HeldGround;

typedef struct Erosion {
    double strength, scale;
    int32_t levels;
    double finest;
    double stream, thermal, angle, sediment, detail, glacial;
    double sea_rise;
    int32_t base;
    bool drained; /* the coarsest level is solved by provinces */

    /* With `erosion-finest` or `erosion-levels = spacing`, these two tell how the image departs
       from its survey. */
    int32_t survey_levels;
    bool left_out; /* the samples are too far apart to show any valley */

    int32_t first_level;       /* of a step's land, whose valleys may start finer than the base's */
    bool has_streams, has_ice; /* in some land */
    bool regional;             /* rates differ from place to place */
    bool runs;                 /* some land has a strength above 0 */
    double base_level;         /* streams cut no lower */
    Interval limits;           /* that eroded heights are held to */

    /* For the length of a call: the hash of all that the levels follow from, and the blocks of them
       that are at hand, or NULL. Neither changes a sample. */
    uint64_t identity;
    const HeldGround *held;
} Erosion;

static inline bool is_wet(const Erosion *erosion) {
    return erosion->strength > 0 && (erosion->stream > 0 || erosion->sediment > 0);
}

static inline bool has_glaciers(const Erosion *erosion) {
    return erosion->strength > 0 && erosion->glacial > 0;
}

static inline bool is_sketch(const Erosion *erosion) {
    return erosion->runs && erosion->finest == RW_SKETCH;
}

/* The erosion under measurements that must not depend on the image's size. */
static inline Erosion surveyed_erosion(Erosion erosion) {
    erosion.levels = erosion.survey_levels;
    erosion.left_out = false;
    return erosion;
}

#endif
