/* The lattice and the rates of each erosion level, which follow from the settings alone. Lengths
   are in meters, and a slope is the rise in meters over one cell. */
#ifndef MODEL_EROSION_RATES_H
#define MODEL_EROSION_RATES_H

#include "kernels/erosion/erosion_numbers.h"
#include "model/erosion/erosion.h"
#include "model/land/land.h"
#include "model/world.h"

enum { EROSION_BEND_CELLS = 5 }; /* between the lattice lines of the noise that bends valleys */

enum { ICE_LEVEL = 2 }; /* at which glaciers carve */

enum { FINEST_DRAININGS = 2 }; /* steps that fill the pits of the finest level */

/* Cell i of an axis lies at i * cell meters. */
typedef struct ErosionAxis {
    double cell;
    int64_t period; /* in cells; 0 unless seamless */
    uint32_t key;   /* added to a cell's index before it is hashed */
} ErosionAxis;

ErosionAxis erosion_axis(const World *world, const Erosion *erosion, int32_t level, int axis);

enum { BLENDED_RATES = 32 };

typedef struct ErosionRates {
    int32_t cuts, widenings, settlings, drainings; /* numbers of steps; `cuts` is even */

    /* These may differ from land to land, and are blended by the lands' weights. */
    union {
        float blended[BLENDED_RATES];
        struct {
            float loss;        /* share of the source's finer relief that sediment can hide */
            float exposed;     /* how much of that share bare rock keeps */
            float burial;      /* 1 over the thickness of sediment that hides half of it */
            float brittleness; /* 1 over the height of a step that loses half of it */
            float bend;        /* greatest displacement of the parent, in its cells; below 1 */
            float sharpening;  /* of the crests that the parent's cells were too coarse for */
            float roughness;   /* random relief, as a share of the slope */
            float variety;     /* amplitude of this level's octave of hardness */

            float power;       /* of a stream, for each unit of its flow's root past `threshold` */
            float threshold;   /* below 1 */
            float breach;      /* power that every cell has in the first step, which opens basins */
            float least_slope; /* that any stream needs */
            float head_slope;  /* that a stream needs besides, over the root of its flow */
            float depth;       /* the most that they cut in one level, or fill in one step */
            float talus;       /* the slope at which a bank of average rock stands */
            float slump;       /* how far a bank yields to that slope, from 0 to 1 */
            float caprock;     /* how hard the layer under a terrace's tread is, from 0 to 1 */
            float inverse_terrace;
            float spill; /* how far a filled pit stands above its outlet */

            float load;             /* thickness dropped for each unit of the root of the flow */
            float thickest;         /* and its limit */
            float inverse_steepest; /* 1 over the slope past which streams drop nothing */
            float wetting;          /* wetness for each unit of the root of the flow */
            float repose, cliff;    /* the slopes at which dry sediment and rock start to move */
            float crumbling;        /* the share of the excess over `cliff` that moves */
            float creep;            /* and of any slope */

            float glacial; /* the share of the rock above a glacier's trough that goes */
            float trough;  /* its rise over the first cell from the stream */

            /* See model/land/strata.h. The offset is 0 here, since each cell has its own. */
            float strata_offset, strata_jitter, strata_key;
        };
    };

    float base_level; /* streams cut no lower */
    float sea;        /* ground that starts more than `depth` below it lies still */
    float flow_scale; /* from 2^15 log2(flow) to the flow layer */
    float shore;      /* ground that starts above it stays above it */
    float low, high;  /* what heights are held to */
} ErosionRates;

ErosionRates erosion_rates(const World *world, const Erosion *erosion, const Land *land,
                           int32_t level);

static inline bool ice_carves(const Erosion *erosion, int32_t level) {
    return erosion->has_ice && level == (erosion->levels < ICE_LEVEL ? erosion->levels : ICE_LEVEL);
}

/* The cells along each side that a level's steps use up. */
int32_t erosion_reach(const ErosionRates *rates);

/* In one step of cutting: the share of the first step's breaching power that is left, that power,
   and the head slope. */
float erosion_fading(const ErosionRates *rates, int32_t step);
float erosion_breach(const ErosionRates *rates, int32_t step);
float erosion_head_slope(const ErosionRates *rates, int32_t step);

#endif
