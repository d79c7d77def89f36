/* Shares an endless world among provinces. Each has a site, near a point of a square lattice. A
   cell runs downhill on the smoothed land, and belongs to the site nearest to where it comes to
   rest, so borders follow the land's own divides. */
#ifndef WATER_DIVIDE_H
#define WATER_DIVIDE_H

#include "water/catchment.h"

typedef struct ProvinceName {
    int64_t column, row;
} ProvinceName;

typedef struct ProvinceSite {
    int64_t x, y;
} ProvinceSite;

ProvinceSite province_site(const WaterRates *rates, ProvinceName name);

/* The land is smoothed so many times, each of which reads one cell further. */
enum { SMOOTHINGS = 4 };

/* The most steps that a cell takes downhill: a power of two. */
int32_t longest_descent(const WaterRates *rates);

/* The province whose site is nearest. Its box holds the cell, which it may not own. */
ProvinceName nearest_province(const WaterRates *rates, int64_t x, int64_t y);

/* Holds all of a province's cells, and at least one more on each side. */
CellBox province_box(const WaterRates *rates, ProvinceName name);

/* The cells whose heights decide who owns those of the box. */
CellBox deciding_box(const WaterRates *rates, CellBox box);

/* An owner is one of the 5 by 5 provinces around the one that names it. */
enum { AROUND = 5, OWN_CELL = 12 };

ProvinceName owning_province(ProvinceName name, int owner);

/* A Solver's `divide`. ref/water/divide.c is the definition. */
bool find_owners(const WaterRates *rates, ProvinceName name, CellBox box, const float *heights,
                 uint8_t *owners);

#endif
