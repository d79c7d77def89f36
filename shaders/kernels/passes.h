/* Every pass, as X(name, arguments), and every variant that the CPU compiles a copy for, as
   X(label, name, .field = IS(value), ...). */
#ifndef KERNELS_PASSES_H
#define KERNELS_PASSES_H

#include "kernels/cover_passes.h"
#include "kernels/erosion_passes.h"
#include "kernels/field_passes.h"
#include "kernels/landform_passes.h"
#include "kernels/shade_passes.h"
#include "kernels/step_passes.h"
#include "kernels/water_passes.h"

/* A hot variant leaves fields that it does not name to run time. The first that fits is used. */
#define IS(value) ((value) + 1)
#define WITHOUT(flags) (~(flags))

#define ALL_PASSES(X)                                                                              \
    FIELD_PASSES(X)                                                                                \
    LANDFORM_PASSES(X)                                                                             \
    EROSION_PASSES(X) WATER_PASSES(X) COVER_PASSES(X) SHADE_PASSES(X) STEP_PASSES(X)
#define ALL_HOT(X) FIELD_HOT(X) LANDFORM_HOT(X) EROSION_HOT(X) COVER_HOT(X) SHADE_HOT(X) STEP_HOT(X)

/* The passes that are written with EACH_VECTOR. */
#define ABREAST_PASSES(X) X(lie) X(program) X(openness) X(natural)

#endif
