/* What a solve leaves: the coarse ground, the links of its streams, and its lakes. Lengths are in
   cells of the coarsest lattice, and heights in meters. */
#ifndef WATER_NETWORK_H
#define WATER_NETWORK_H

#include "model/water/rates.h"

typedef struct Offset {
    float x, y;
} Offset;

static inline float offset_length(Offset way) {
    return sqrtf(way.x * way.x + way.y * way.y);
}

/* A stream where it passes a cell. */
typedef struct Gauge {
    Offset place;   /* of its valley's axis, from the link's cell */
    Offset heading; /* a unit vector, downstream */
    float level;    /* of the water */
    float area;     /* cells drained */
    float width;    /* of the water */
    float bank;     /* the height of its banks above the water; negative under the sea */
    float plain;    /* from the axis to the edge of its flood plain */
    float swing;    /* how far it meanders from the axis */
    float phase;    /* of the meanders, in turns */
} Gauge;

typedef enum LinkEnd {
    END_ONWARD, /* the next cell's link goes on from it */
    END_RIVER,  /* it joins a larger one */
    END_LAKE,
    END_SEA,
    END_EDGE
} LinkEnd;

/* A stream from one cell to the next. It marks the ground within LINK_REACH cells of its own. */
typedef struct Link {
    Gauge from, to;
    Offset shift;     /* from the axis at `to`, to the channel that it joins there */
    float bow, twist; /* bend the axis to one side, and to both */
    float falling;    /* the share of the way after which the water has the level of `to` */
    uint8_t toward;   /* the direction of the next cell */
    uint8_t end;      /* a LinkEnd */
    bool wet;         /* a river, and not just a valley */
} Link;

enum { LINK_REACH = 6, NO_LINK = -1 };

typedef struct CoarseCell {
    float lift; /* from the uneroded height to the solved one */
    float area, sediment;
    int32_t link; /* an index, or NO_LINK */
} CoarseCell;

/* A shore. Those of its islands follow that of a lake, and differ from it only in their points. */
typedef struct Lake {
    int64_t cell[2];      /* that its shore is measured from */
    Offset least, most;   /* the corners of a box around the shore */
    float level, depth;   /* a dry lake bed has no depth */
    int32_t first, count; /* of the shore's points, which run with the water on their right */
    int32_t island;       /* counted from 1, or 0 for the outer shore */
} Lake;

/* Of a lake that covers so many cells. */
static inline float lake_depth(const WaterRates *rates, float area) {
    return 0.03f * rates->gentle * sqrtf(sqrtf(fabsf(area)));
}

/* An array that grows. */
typedef struct Pile {
    void *items;
    int32_t count, capacity;
} Pile;

/* Adds `count` items that are not yet set, and returns the first; NULL when memory runs out. */
void *pile_add(Pile *pile, int32_t count, size_t item_bytes);

typedef struct Network {
    Pile links, lakes, shores; /* of Link, Lake and Offset */
} Network;

size_t network_bytes(const Network *network);
void network_free(Network *network);

#endif
