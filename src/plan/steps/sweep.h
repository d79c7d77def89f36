/* Takes one grid through the steps of a recipe. A step is computed only over the window where it
   has an effect, or where a later step reads its field. */
#ifndef PLAN_STEPS_SWEEP_H
#define PLAN_STEPS_SWEEP_H

#include "model/settings.h"
#include "plan/land/warp.h"
#include "plan/steps/operate.h"
#include "plan/window.h"

typedef struct Sweep Sweep;

/* One step, over one window. */
typedef struct StepSite {
    Cells cells;
    const Step *step;
    const Sweep *sweep;
    GridWindow window;
    Plane ground; /* so far */
} StepSite;

/* How a type of step is planned. Whatever planes these two reserve are released after them. */
struct StepPlanner {
    void (*field)(StepSite site, Plane result);
    void (*act)(StepSite site, Operand weight); /* changes the ground; NULL for a mere field */
    bool weightless;                            /* `act` does not read the field */
};

typedef struct SweptField {
    GridWindow window; /* that is needed; empty if the field is 0 all over it */
    GridWindow acting;
    int32_t readers; /* that are still to come */
    Plane plane;
    size_t words;
} SweptField;

struct Sweep {
    Cells cells;
    const Settings *settings;
    Plane ground;
    bool bare;           /* there is none until erosion gives it, and no step acts before then */
    const Step *blanket; /* if not NULL, the base land waits for this step's weight */
    SweptField *fields;  /* one for each step */

    MeasureSet wanted;               /* by the fields that will be computed */
    GridWindow measured;             /* holds the cells where they are */
    Operand measures[MEASURE_COUNT]; /* over the whole grid, once the ground is finished */

    /* If not NULL, this is called as each step has acted. */
    void (*acted)(StepSite site, Operand weight, void *user);
    void *user;
};

/* Begin with one of these three. Then say which fields are wanted besides, call sweep_prepare, and
   run the stages in order. A plan that fails on the way makes the rest do nothing. */
Sweep sweep_begin(Cells cells, const Settings *settings);
Sweep sweep_begin_warped(Cells cells, const Settings *settings, Warp warp); /* of the base land */
Sweep sweep_begin_bare(Cells cells, const Settings *settings);

void sweep_want(Sweep *sweep, size_t step, GridWindow window);
void sweep_want_materials(Sweep *sweep, size_t first, size_t end, GridWindow window);
void sweep_prepare(Sweep *sweep, int32_t last_stage);
void sweep_run(Sweep *sweep, int32_t stage);

/* A field that has been computed, with cell (x, y) of the grid as its (0, 0). */
Operand sweep_field(const Sweep *sweep, size_t step, int32_t x, int32_t y);

#endif
