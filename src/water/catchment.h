/* The cells of one province while it is being solved. */
#ifndef WATER_CATCHMENT_H
#define WATER_CATCHMENT_H

#include "base/integers.h"
#include "base/stir.h"
#include "water/network.h"

#include <math.h>

typedef enum PlotKind {
    PLOT_FOREIGN, /* another province's */
    PLOT_LAND,
    PLOT_LAKE,  /* land that lies level with the cell that it drains to */
    PLOT_DELTA, /* sea that a river has filled, to just above its level */
    PLOT_EDGE,  /* land from which water leaves the province, unless it has a way down within */
    PLOT_SINK,  /* the lowest cell of land that has no other outlet */
    PLOT_SEA
} PlotKind;

/* Directions 0 to 7 run clockwise from the east, so the odd ones are corners. */
enum { DIRECTIONS = 8, NO_WAY = DIRECTIONS };

static const int8_t step_east[] = {1, 1, 0, -1, -1, -1, 0, 1, 0};
static const int8_t step_south[] = {0, 1, 1, 1, 0, -1, -1, -1, 0};

typedef struct Plot {
    float source; /* the uneroded height, with any fan */
    float height; /* so far */
    float bed;    /* what the last round of cutting gave */
    float area;   /* cells drained, with this one */
    float wear;   /* meters that those cells have lost, summed */
    float cap;    /* the highest bed that still drains them all */
    float buried; /* meters of `source` that are a fan... */
    float fan;    /* ...and the slope of that */
    float forked; /* cells of area that a fork of a delta hands to it, or takes from it */
    uint32_t hash;
    uint8_t kind;   /* a PlotKind */
    uint8_t toward; /* the direction of its receiver */
    uint8_t from;   /* and of its largest donor */
    uint8_t fork;   /* and of the channel that its own branches from */
    bool dry;       /* its water ends at no sea, lake or frame, so it makes no river */
    bool fed;       /* a river flows into it */
    bool offshore;  /* sea with no land of the province beside it */
} Plot;

enum { NO_CELL = -1, NO_STEP = -1 };
#define NO_LEVEL INFINITY

/* What a drawn river or lake says of a cell. */
typedef struct Course {
    bool laid;      /* the cell is on a course */
    bool placed;    /* its stream passes (x, y), in cells from its middle */
    bool spring;    /* a stream starts there, however little it drains */
    uint8_t toward; /* the direction of its receiver */
    uint8_t kind;   /* the plot's, kept while it is routed as an outlet */
    int16_t lake;   /* the step of the lake whose mouth it is, or NO_STEP */
    float x, y;
    float width; /* the least, in cells */
    float level; /* of its water, or NO_LEVEL */
} Course;

/* Unless it wraps, the outermost cells of the box are all foreign. */
typedef struct Catchment {
    const WaterRates *rates;
    CellBox box;
    bool wraps;
    Plot *plots;
    Bedrock *rocks;  /* for each cell, or NULL if all have that of the rates */
    int32_t *order;  /* its own cells, each after its receiver */
    int32_t count;   /* of those */
    Course *courses; /* for each cell; NULL when no water is drawn */
} Catchment;

/* NULL for a cell that is on no course. */
static inline const Course *course_at(const Catchment *land, int32_t cell) {
    return land->courses && land->courses[cell].laid ? &land->courses[cell] : NULL;
}

/* The index of a cell of the world's lattice, or NO_CELL if it is not the catchment's own. */
static inline int32_t own_cell(const Catchment *land, int64_t x, int64_t y) {
    int64_t place[] = {x - land->box.first[0], y - land->box.first[1]};
    for (int axis = 0; axis < 2; axis++) {
        int64_t count = land->box.count[axis];
        if (land->wraps) place[axis] = modulo(place[axis], count);
        if (place[axis] < 0 || place[axis] >= count) return NO_CELL;
    }
    int32_t cell = (int32_t)(place[1] * land->box.count[0] + place[0]);
    return land->plots[cell].kind == PLOT_FOREIGN ? NO_CELL : cell;
}

/* NO_WAY gives the cell itself. */
static inline int32_t beside(const Catchment *land, int32_t cell, int direction) {
    int32_t width = land->box.count[0], height = land->box.count[1];
    if (!land->wraps) return cell + step_south[direction] * width + step_east[direction];
    return (cell / width + step_south[direction] + height) % height * width +
           (cell % width + step_east[direction] + width) % width;
}

static inline Plot *plot_beside(const Catchment *land, int32_t cell, int direction) {
    return &land->plots[beside(land, cell, direction)];
}

static inline const Bedrock *rock_at(const Catchment *land, int32_t cell) {
    return land->rocks ? &land->rocks[cell] : &land->rates->rock;
}

static inline int opposite(int direction) {
    return direction ^ 4;
}

static inline float step_length(int direction) {
    return direction % 2 ? 1.41421356f : 1;
}

/* In cells, and at most one. */
static inline float river_width(const WaterRates *rates, float area) {
    float root = sqrtf(sqrtf(area)), width = rates->width * root * sqrtf(root);
    return width < 1 ? width : 1;
}

/* The last cell of a stream before a lake has the lake's level, since the shore may reach it. */
static inline bool is_inlet(const Catchment *land, int32_t cell) {
    const Plot *plot = &land->plots[cell];
    if (plot->area < land->rates->stream_area || plot->kind != PLOT_LAND) return false;
    return plot_beside(land, cell, plot->toward)->kind == PLOT_LAKE;
}

static inline bool is_drowned_by_sea(const Catchment *land, const Plot *plot) {
    return plot->bed <= land->rates->tide && land->rates->tide > land->rates->sea;
}

static inline bool is_river(const Catchment *land, const Plot *plot) {
    return plot->area >= land->rates->river_area && !plot->dry;
}

/* What a cell's hash is asked for. */
typedef enum Draw {
    DRAW_HARDNESS = 1,
    DRAW_EAST,
    DRAW_SOUTH,
    DRAW_BOW,
    DRAW_TWIST,
    DRAW_SWING,
    DRAW_WAVES,
    DRAW_LAKE,
    DRAW_LAKE_SIZE,
    DRAW_SHORE,
    DRAW_DELTA,
    DRAW_SILT,
    DRAW_ISLAND,
    DRAW_ISLAND_SIZE
} Draw;

/* A random number from -1 up to 1. */
static inline float drawn(uint32_t hash, uint32_t draw) {
    return (float)(stir(hash + draw * 0x9e3779b9U) >> 16) * 0x1p-15f - 1;
}

/* Routing takes cells in the order of their heights, told apart to this many steps between the
   lowest and the highest. */
enum { HEIGHT_STEPS = 1 << 16 };

#endif
