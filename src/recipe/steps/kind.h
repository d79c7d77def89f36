/* A type of step, as one unit: its keys, its facts, and how it is planned. Each is a file here. */
#ifndef RECIPE_STEPS_KIND_H
#define RECIPE_STEPS_KIND_H

#include "plan/steps/sweep.h"
#include "recipe/section.h"

struct StepKind {
    rw_step_type row;
    StepType type;
    int32_t late_stage; /* of a type that always acts after erosion, or else 0 */
    KeyGroup keys;
    bool (*borrows)(const Parameter *parameter); /* the base's keys that it has too; or NULL */

    /* Finishes a step whose keys have been placed, and whose formula has its names looked up. The
       settings hold the steps before it. */
    void (*resolve)(Step *step, const Section *section, const Settings *settings);

    /* The next two may be NULL. The first gives the ground's bounds from those under the step. */
    Interval (*bound)(const Step *step, const World *world, Interval under);
    rw_status (*check)(const Step *step, const World *world, rw_error *error);

    StepPlanner planner;
};

/* Goes through its own rows, and then the borrowed ones. `cursor` starts at 0. NULL past the last,
   and for an unknown key. */
const Parameter *kind_next_parameter(const StepKind *kind, size_t *cursor);
const Parameter *kind_parameter(const StepKind *kind, const char *key);

/* Refuses a key that the kind does not have. */
rw_status fail_step_key(rw_error *error, const StepKind *kind, const char *key);

/* Whether a row of the base is a field of this part of Settings. */
#define IS_PART(parameter, part)                                                                   \
    ((parameter)->field - offsetof(Settings, part) < sizeof(((Settings *)0)->part))

#define STAGE "Step"
#define OF_STEP(member) .field = offsetof(Step, member), .of_step = true
#define TEXT(reader)                                                                               \
    .row.type = RW_PARAMETER_TEXT, .row.unit = "", .read = (reader), .field = NO_FIELD,            \
    .of_step = true

// clang-format off
#define SEED_ROW \
    {KEY("seed", "0", "Chooses other noise for this step alone."), \
     OF_STEP(seed), INTEGER("", LINEAR(NULL, 0, 4294967295.0, 0, 1000))}
// clang-format on

#endif
