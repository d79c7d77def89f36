/* Streams and shores as short straight strokes, from which their mark on the ground is worked out.
   Lengths are in cells of the coarsest lattice, and heights in meters. */
#ifndef WATER_STROKES_H
#define WATER_STROKES_H

#include "water/clipping.h"

/* A position on one axis. Fractions, like the ends of strokes, are whole multiples of 2^-30, so
   their differences are exact whichever cell they are counted from. */
typedef struct CoarsePlace {
    int64_t cell;
    double fraction;
} CoarsePlace;

double on_fine_grid(double cells);
CoarsePlace coarse_place(ErosionAxis coarsest, double meters);
CoarsePlace level_place(int32_t level, int64_t cell);

/* What is drawn: the floors of the valleys, which hold an erosion level to the solved drainage; the
   beds and banks of the finished ground; or the low valleys that a `coast` step spares, whose marks
   have only a share. */
enum { FINISHED_GROUND = -1, SPARED_VALLEYS = -2 };

typedef struct Pen {
    int32_t level;  /* from 1 on, or one of those */
    double spacing; /* meters that a picture's sample covers, or 0 if none is made */
} Pen;

typedef struct StrokeEnd {
    double x, y;  /* from the first cell of the drawing's box */
    float level;  /* of the water */
    float radius; /* of the water; for a shore, how near it counts as near */
    float depth;  /* in the middle; for a valley floor, the flow there in cells of its level */
    float bank;   /* above the water */
    float hold;   /* out to here the stroke alone sets the ground... */
    float reach;  /* ...and from here on it has no say */
} StrokeEnd;

enum { NO_LAKE = -1 };

typedef struct Stroke {
    StrokeEnd from, to;
    int32_t lake;  /* whose shore it is, or NO_LAKE */
    double extent; /* beyond which it can be left out */
    /* The level runs on past each end for the stroke's length, or every joint of a steep stream
       would be a step. It stays between the levels of the link's ends, so that it never rises. */
    float lowest, highest;
} Stroke;

/* Cells from its shore at which a lake has its whole depth. */
#define LAKE_SHELF 0.6

/* A stroke's say in the level of the water falls with the 8th power of the distance in radii, once
   the square of that passes these. A shore so outweighs any river that meets it. */
#define RIVER_CORE 0.05
#define SHORE_CORE 1e-6

/* Derivatives are differences over this many cells to each side. */
#define SLOPE_STEP 0x1p-18

typedef struct Drawing {
    CellBox box;
    Clipping clipping;
    Pile strokes; /* in an order that does not depend on the box */
    double tilt;  /* how much the ground rises in a cell away from the water */
    double pixel; /* the pen's spacing in cells, up to 1 */
    bool finished;
} Drawing;

/* Holds all strokes that can touch the box. False when memory runs out. The caller frees the
   drawing in either case. */
bool draw_water(const Settings *settings, const WaterRates *rates, Pen pen, CellBox box,
                Drawing *drawing);
void drawing_free(Drawing *drawing);

/* Point `index` of a lake's shore, which may be one past the last, in the drawing's coordinates. */
rw_point shore_corner(const Drawing *drawing, const Lake *lake, int32_t index);

#endif
