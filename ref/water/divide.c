/* Each cell walks downhill on the smoothed land, and belongs to the site that is nearest to where
   it stops. The deciding box is so wide that no walk reads a cell that its sides have spoiled. */
#include "ref/water/solve.h"

#include <stdlib.h>

/* Each cell becomes the sum of the nine around it, by way of the sums of three in a row. */
static void blur(float *ground, float *rows, int32_t width, int32_t height) {
    for (int32_t y = 0; y < height; y++) {
        for (int32_t i = y * width + 1; i < y * width + width - 1; i++)
            rows[i] = ground[i - 1] + ground[i] + ground[i + 1];
    }
    for (int32_t i = width; i < width * (height - 1); i++)
        ground[i] = rows[i - width] + rows[i] + rows[i + width];
}

/* NO_WAY in a hollow. */
static int way_down(const float *here, int32_t width) {
    int way = NO_WAY;
    float steepest = 0;
    for (int k = 0; k < DIRECTIONS; k++) {
        float drop = *here - here[step_east[k] + width * step_south[k]];
        if (k % 2) drop *= 0.7f;
        if (drop <= steepest) continue;
        steepest = drop;
        way = k;
    }
    return way;
}

/* The first of equals. */
static uint8_t nearest_site(const ProvinceSite *sites, int64_t x, int64_t y) {
    uint8_t nearest = 0;
    int64_t least = INT64_MAX;
    for (int k = 0; k < AROUND * AROUND; k++) {
        int64_t east = sites[k].x - x, south = sites[k].y - y;
        if (east * east + south * south >= least) continue;
        least = east * east + south * south;
        nearest = (uint8_t)k;
    }
    return nearest;
}

bool ref_divide(const WaterRates *rates, ProvinceName name, CellBox box, const float *heights,
                uint8_t *owners) {
    CellBox wide = deciding_box(rates, box);
    int32_t width = wide.count[0], cells = box_cells(wide), steps = longest_descent(rates);
    float *ground = calloc(2 * (size_t)cells, sizeof *ground);
    if (!ground) return false;
    for (int32_t i = 0; i < cells; i++) ground[i] = heights[i];
    for (int pass = 0; pass < SMOOTHINGS; pass++)
        blur(ground, ground + cells, width, wide.count[1]);
    ProvinceSite sites[AROUND * AROUND];
    for (int k = 0; k < AROUND * AROUND; k++)
        sites[k] = province_site(rates, owning_province(name, k));
    for (int32_t i = 0; i < box_cells(box); i++) {
        int64_t x = box.first[0] + i % box.count[0], y = box.first[1] + i / box.count[0];
        for (int step = 0, way = 0; step < steps && way != NO_WAY; step++) {
            way = way_down(&ground[(y - wide.first[1]) * width + x - wide.first[0]], width);
            x += step_east[way];
            y += step_south[way];
        }
        owners[i] = nearest_site(sites, x, y);
    }
    free(ground);
    return true;
}
