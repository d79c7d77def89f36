/* Drainage, rivers and lakes, as plain values. */
#ifndef MODEL_WATER_WATER_H
#define MODEL_WATER_WATER_H

#include "ridgewarp.h"

/* Choices, in the order of the parameter table. */
enum { DRAINAGE_AUTO, DRAINAGE_LOCAL, DRAINAGE_FRAME, DRAINAGE_WORLD };

typedef struct Atlas Atlas;

typedef struct Water {
    int32_t drainage;
    double province; /* meters across */
    double rivers, river_width, meanders, lakes, deltas;

    /* For the length of a call: where solved provinces are kept, and the name of this terrain
       there. Neither changes a sample. */
    Atlas *atlas;
    uint64_t identity;
} Water;

#endif
