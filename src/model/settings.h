/* A recipe as plain values, with every "auto" worked out: all that the samples depend on. */
#ifndef MODEL_SETTINGS_H
#define MODEL_SETTINGS_H

#include "model/erosion/erosion.h"
#include "model/fit.h"
#include "model/land/land.h"
#include "model/look/look.h"
#include "model/steps/step.h"
#include "model/water/water.h"
#include "model/world.h"

typedef struct Settings {
    World world;
    Land land;
    Erosion erosion;
    Water water;
    Look look;
    Fit fit;
    double measure_distance;
    Interval bounds; /* of the finished ground, with room for what erosion may add */

    const Step *steps;
    size_t step_count;
    int32_t step_images; /* how many different ones they attach */
    int32_t material_count;
    const Formula *cover_formulas; /* of the built-in materials, which apply when there is none */

    /* A survey measures ground that is not finished yet. */
    size_t built;  /* of the steps after erosion, only those before this one act */
    bool uncarved; /* leaves out the beds of rivers and lakes */
} Settings;

static inline bool asks_for_erosion(const Settings *settings) {
    return settings->erosion.runs;
}

static inline bool is_eroded(const Settings *settings) {
    return asks_for_erosion(settings) && !settings->erosion.left_out;
}

static inline bool is_drained(const Settings *settings) {
    return is_eroded(settings) && settings->erosion.drained;
}

/* Flow, wear and deposit, and with drainage the depth and cover of rivers and lakes. */
static inline int32_t trace_count(const Settings *settings) {
    return is_drained(settings) ? 5 : is_eroded(settings) ? 3 : 0;
}

/* Whether something is laid over the frame, or measured in it. */
static inline bool is_framed(const Settings *settings) {
    bool framed = settings->land.facts.framed || has_fit(&settings->fit);
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        framed |= is_drawn_water(step) || (step->land.facts.framed && !has_outline(&step->outline));
    }
    return framed;
}

static inline bool has_shaping_steps(const Settings *settings) {
    bool any = false;
    for (size_t index = 0; index < settings->step_count; index++)
        any |= settings->steps[index].shapes;
    return any;
}

static inline bool step_acts(const Settings *settings, size_t index) {
    const Step *step = &settings->steps[index];
    return !box_is_empty(step->effect) && (step->stage == STAGE_BEFORE || index < settings->built);
}

/* The same ground at any size of the image, eroded down to cells of at least `finest` meters. */
static inline Settings ground_to_survey(const Settings *settings, double finest) {
    Settings ground = *settings;
    Erosion *erosion = &ground.erosion;
    *erosion = surveyed_erosion(*erosion);
    while (erosion->levels > 0 && ldexp(erosion->scale, -erosion->levels) < finest)
        erosion->levels--;
    ground.erosion.left_out = erosion->scale < finest || is_sketch(erosion);
    return ground;
}

static inline bool has_drawn_water(const Settings *settings) {
    bool found = false;
    for (size_t index = 0; index < settings->step_count; index++)
        found |= is_drawn_water(&settings->steps[index]);
    return found;
}

#endif
