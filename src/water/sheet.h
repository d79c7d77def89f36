/* The drawing of one coarsest cell, kept for the points and small grids that come back to it. To
   draw the rivers around a cell takes far longer than to mark a few points with them. */
#ifndef WATER_SHEET_H
#define WATER_SHEET_H

#include "base/shelf.h"
#include "water/mark.h"

typedef struct WaterSheet {
    ShelfItem item;
    Drawing drawing;
    Marker marker; /* for single points; threads share its bins, and bring their own row */
} WaterSheet;

/* The hash of all that the drawings of this pen follow from. */
uint64_t sheet_identity(const Settings *settings, Pen pen);

/* The caller returns its item to the shelf. NULL when memory runs out. */
WaterSheet *borrow_sheet(Shelf *shelf, ShelfKey cell, const Settings *settings, Pen pen);

#endif
