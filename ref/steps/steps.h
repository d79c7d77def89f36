/* The steps of a recipe, at one point. Derivatives are by the meter. */
#ifndef REF_STEPS_STEPS_H
#define REF_STEPS_STEPS_H

#include "ref/ref.h"
#include "ref/steps/coats.h"

/* A point on its way through the steps. */
typedef struct RefSweep {
    const Settings *settings;
    rw_point point;
    size_t step; /* that is being run */
    RefDual ground, valley;
    float measures[MEASURE_COUNT];
    RefDual fields[RW_MAX_STEPS];
} RefSweep;

/* Starts with the base land, and runs the stage before erosion. */
void ref_uneroded(const Settings *settings, rw_point point, RefSweep *site);

/* Runs the later stages, over the ground that erosion has left. */
void ref_build(RefSweep *site, RefDual eroded, RefDual valley);

/* Runs the stage that reads the finished ground, which has been through ref_measure. */
void ref_cover(RefSweep *site, const RefGround *ground);

void ref_run_stage(RefSweep *site, int32_t stage);

/* A formula, held from 0 to 1; one with no terms is 1. */
RefDual ref_where(const RefSweep *site, const Formula *where);

/* The materials among the steps from `first` to before `end`. */
void ref_swept_coats(const RefSweep *site, size_t first, size_t end, RefCoats *coats);

#endif
