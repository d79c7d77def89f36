/* The numbers behind drainage, which follow from the settings alone. It is solved on the coarsest
   lattice of erosion: distances are in its cells, areas in its cells, heights in meters, and a
   slope is the rise in meters over one cell. */
#ifndef MODEL_WATER_RATES_H
#define MODEL_WATER_RATES_H

#include "model/erosion/rates.h"
#include "model/settings.h"

enum {
    MOST_FRAME_CELLS = 1 << 21, /* that are solved as one */
    FEWEST_PROVINCE_CELLS = 48, /* across */
    MOST_PROVINCE_CELLS = 768
};

/* A rectangle of cells. With `seamless` it may lie in any period. */
typedef struct CellBox {
    int64_t first[2];
    int32_t count[2];
} CellBox;

static inline int32_t box_cells(CellBox box) {
    return box.count[0] * box.count[1];
}

static inline CellBox box_widened(CellBox box, int32_t margin) {
    return (CellBox){{box.first[0] - margin, box.first[1] - margin},
                     {box.count[0] + 2 * margin, box.count[1] + 2 * margin}};
}

/* The rates of the coarsest level that may differ from land to land, as in ErosionRates. Ground
   with no power is protected: it keeps its height, and its rain makes no stream. */
typedef struct Bedrock {
    float power, head_slope, talus, slump, caprock, inverse_terrace;
} Bedrock;

enum { BEDROCK_RATES = sizeof(Bedrock) / sizeof(float) };

typedef struct WaterRates {
    ErosionAxis axes[2];
    double cell;      /* meters */
    int32_t province; /* cells across; 0 when `frame` is the one province */
    CellBox frame;

    /* Where each province holds one land mass of a step: the cells between the points of its
       lattice, and the lattice's keys. Otherwise 0. */
    double continent_pitch;
    uint32_t continent_keys[2];

    int32_t rounds;     /* of routing and cutting */
    float wander;       /* how far chance may outweigh the steepest way down, from 0 to 1 */
    float sea;          /* ground below it is an outlet */
    float tide;         /* where rivers end; higher than that if the sea has risen */
    float gentle;       /* a typical slope of the land */
    Bedrock rock;       /* of the base land */
    float threshold;    /* that the root of an area must pass to give power */
    float largest_root; /* of an area that still adds power */
    float variety;      /* of the rock's hardness */
    float least_slope;  /* that any stream keeps */
    float aggrading;    /* the slope that carries off a meter of wear, over the root of the area */

    float unit_area;   /* that rivers and lakes are counted in */
    float stream_area; /* from which a valley is held open in the finer levels */
    bool has_rivers;
    float river_area; /* from which it holds water */
    float width;      /* of a river that drains one cell */
    float flooding;   /* the widest flood plain, in lengths of its river's meanders */
    float meanders;
    float lake_chance; /* that a lake begins at a cell of a river */
    float delta_share; /* of its river's area, that a delta covers at most */
} WaterRates;

WaterRates water_rates(const Settings *settings);

/* Whether streams cut some land. */
bool has_running_water(const Settings *settings);

/* The default of `province`, in meters. */
double usual_province(const Settings *settings);

/* The cells that `drainage = frame` would solve, as a count that may be huge. */
double frame_cells(const Settings *settings);

/* What `fit` and `sea-share` make of a solved level of water, and multiply depths by. */
float finished_level(const Settings *settings, float level);
float finished_gain(const Settings *settings);

/* The most meters that a `coast` step changes the ground by; 0 if there is none. */
double coast_relief(const Settings *settings);

/* Meters of sediment on the floor of a valley. */
float floor_silt(const Settings *settings);

/* Estimated seconds on one CPU thread for a sample. */
double drainage_work(const Settings *settings);

/* Refuses a frame or a province that is too large to solve. */
rw_status check_drainage(const Settings *settings, rw_error *error);

#endif
