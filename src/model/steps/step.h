/* One named section of a recipe, as plain values. Each type uses its own part of them. */
#ifndef MODEL_STEPS_STEP_H
#define MODEL_STEPS_STEP_H

#include "model/erosion/erosion.h"
#include "model/look/finish.h"
#include "model/look/look.h"
#include "model/steps/bed.h"
#include "model/steps/coast.h"
#include "model/steps/continents.h"
#include "model/steps/formula.h"
#include "model/steps/outline.h"
#include "model/steps/scatter.h"

typedef enum StepType {
    STEP_SHAPE,
    STEP_IMAGE,
    STEP_NOISE,
    STEP_CONTINENTS,
    STEP_FORMULA,
    STEP_LAND,
    STEP_RIVER,
    STEP_LAKE,
    STEP_COAST,
    STEP_PAD,
    STEP_ROAD,
    STEP_MATERIAL,
    STEP_SCATTER
} StepType;

/* The steps are gone through once for each stage, in the order of the file. Erosion follows the
   first. Roads change the ground last, so that nothing can spoil their grade. The next stage only
   reads it, and the last reads what a picture sees around its samples too. */
enum {
    STAGE_BEFORE,
    STAGE_AFTER,
    STAGE_ROADS,
    STAGE_COVER,
    STAGE_PICTURE,
    STAGE_COUNT,
    STAGE_NEVER = STAGE_COUNT
};

/* Choices, in the order of the parameter table. */
enum { BLEND_REPLACE, BLEND_ADD, BLEND_MAX, BLEND_MIN, BLEND_KEEP };

typedef struct StepPlanner StepPlanner;

typedef struct Step {
    StepType type;
    const StepPlanner *planner;
    uint64_t name; /* as its hash */
    uint32_t seed;

    /* Every step has a field, which for one that changes the ground is its weight. */
    Outline outline;
    Formula formula;
    Continents continents;
    int32_t ready; /* the stage in which the field is computed */
    Box support;   /* outside which it is 0 */

    int32_t stage;   /* in which the ground is changed, or STAGE_NEVER */
    Box effect;      /* outside which it is not */
    Interval bounds; /* of the ground there, once it has been */
    double work;     /* as LandFacts.work */

    Land land;
    int32_t blend;
    bool sets_erosion, sets_look; /* whether the ground under it takes these two */
    bool sets_levels;             /* and whether its valleys end above the finest level */
    Erosion erosion;
    Look look;

    double level;
    bool pinned;       /* drawn water has that level */
    bool firm;         /* a pad that no road may change */
    bool needs_survey; /* its level or bed follows the ground */
    Bed bed;
    Coast coast;

    Scatter scatter;

    int32_t material; /* how many come before this one */
    Finish finish;

    bool shapes; /* whether any height depends on it */
} Step;

static inline bool is_drawn_water(const Step *step) {
    return step->type == STEP_RIVER || step->type == STEP_LAKE;
}

/* Of a material: whether its formula is 1. */
static inline bool lies_everywhere(const Step *step) {
    const Formula *where = &step->formula;
    return where->count == 0 || (where->count == 1 && where->terms->number >= 1);
}

static inline int32_t measure_stage(Measure measure) {
    return measure < FIRST_SEEN_MEASURE ? STAGE_COVER : STAGE_PICTURE;
}

#endif
