#include "water/divide.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"

enum {
    FIRST_SITE = 16, /* cells from the origin, so that an image there needs one province */
    SCAN_STRIDE = 4
};

int32_t longest_descent(const WaterRates *rates) {
    int32_t steps = 1;
    while (steps * 12 <= rates->province) steps *= 2;
    return steps;
}

static bool holds_continents(const WaterRates *rates) {
    return rates->continent_pitch > 0;
}

ProvinceSite province_site(const WaterRates *rates, ProvinceName name) {
    if (holds_continents(rates)) {
        rw_point center = continent_center(rates->continent_keys, name.column, name.row);
        return (ProvinceSite){(int64_t)floor(center.x * rates->continent_pitch + 0.5),
                              (int64_t)floor(center.y * rates->continent_pitch + 0.5)};
    }
    uint32_t hash =
        stir(stir((uint32_t)name.column + rates->axes[0].key) ^ (uint32_t)name.row * 0x85ebca77U);
    float stray = (float)rates->province / 8;
    return (ProvinceSite){
        FIRST_SITE + name.column * rates->province + (int64_t)(drawn(hash, DRAW_EAST) * stray),
        FIRST_SITE + name.row * rates->province + (int64_t)(drawn(hash, DRAW_SOUTH) * stray)};
}

/* The first of the lattice lines whose sites may be the nearest to a cell. */
static int64_t line_before(const WaterRates *rates, int64_t cell) {
    if (holds_continents(rates)) return (int64_t)floor((double)cell / rates->continent_pitch - 0.5);
    return divide_down(cell - FIRST_SITE, rates->province);
}

/* Sites stray too little for any but the four around a cell to be the nearest; or the nine, if
   they are those of continents. */
ProvinceName nearest_province(const WaterRates *rates, int64_t x, int64_t y) {
    ProvinceName nearest = {0};
    if (rates->province == 0) return nearest;
    int64_t least = INT64_MAX, column = line_before(rates, x), row = line_before(rates, y);
    int lines = holds_continents(rates) ? 3 : 2;
    for (int corner = 0; corner < lines * lines; corner++) {
        ProvinceName name = {column + corner % lines, row + corner / lines};
        ProvinceSite site = province_site(rates, name);
        int64_t square = (site.x - x) * (site.x - x) + (site.y - y) * (site.y - y);
        if (square >= least) continue;
        least = square;
        nearest = name;
    }
    return nearest;
}

/* The cells nearest to a site are a convex shape with no sharp corner, so a coarse scan misses
   less than three strides of it. Around continents it is longer and sharper. */
CellBox province_box(const WaterRates *rates, ProvinceName name) {
    ProvinceSite site = province_site(rates, name);
    int32_t least[2] = {0, 0}, most[2] = {0, 0};
    int32_t reach = rates->province * (holds_continents(rates) ? 10 : 7) / 8;
    int32_t missed = (holds_continents(rates) ? 6 : 3) * SCAN_STRIDE;
    for (int32_t y = -reach; y <= reach; y += SCAN_STRIDE) {
        for (int32_t x = -reach; x <= reach; x += SCAN_STRIDE) {
            if (x >= least[0] && x <= most[0] && y >= least[1] && y <= most[1]) continue;
            ProvinceName nearest = nearest_province(rates, site.x + x, site.y + y);
            if (nearest.column != name.column || nearest.row != name.row) continue;
            if (x < least[0]) least[0] = x;
            if (x > most[0]) most[0] = x;
            if (y < least[1]) least[1] = y;
            if (y > most[1]) most[1] = y;
        }
    }
    CellBox nearest = {{site.x + least[0], site.y + least[1]},
                       {most[0] - least[0] + 1, most[1] - least[1] + 1}};
    return box_widened(nearest, missed + longest_descent(rates) + 1);
}

CellBox deciding_box(const WaterRates *rates, CellBox box) {
    return box_widened(box, longest_descent(rates) + SMOOTHINGS + 1);
}

ProvinceName owning_province(ProvinceName name, int owner) {
    return (ProvinceName){name.column + owner % AROUND - AROUND / 2,
                          name.row + owner / AROUND - AROUND / 2};
}

/* What is near the sides comes out wrong, and is not read. */
static void smooth(float *heights, float *spare, int32_t width, int32_t cells) {
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        for (int32_t i = 1; i < cells - 1; i++) {
            spare[i] = heights[i - 1] + heights[i] + heights[i + 1];
        }
        for (int32_t i = width; i < cells - width; i++) {
            heights[i] = spare[i - width] + spare[i] + spare[i + width];
        }
    }
}

static void point_downhill(const float *heights, int32_t width, int32_t cells, int32_t *next) {
    for (int32_t i = 0; i < cells; i++) {
        int32_t lowest = i;
        float steepest = 0;
        if (i > width && i < cells - width - 1) {
#pragma GCC unroll 8
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                int32_t other = i + step_south[direction] * width + step_east[direction];
                float slope = (heights[i] - heights[other]) * (direction % 2 ? 0.7f : 1);
                lowest = slope > steepest ? other : lowest;
                steepest = slope > steepest ? slope : steepest;
            }
        }
        next[i] = lowest;
    }
}

static void name_owners(const WaterRates *rates, ProvinceName name, CellBox box,
                        const int32_t *rests, uint8_t *owners) {
    CellBox wide = deciding_box(rates, box);
    int32_t margin = (int32_t)(box.first[0] - wide.first[0]), last = -1;
    uint8_t owner = 0;
    for (int32_t y = margin; y < margin + box.count[1]; y++) {
        for (int32_t x = margin; x < margin + box.count[0]; x++) {
            int32_t rest = rests[y * wide.count[0] + x];
            if (rest != last) {
                ProvinceName found = nearest_province(rates, wide.first[0] + rest % wide.count[0],
                                                      wide.first[1] + rest / wide.count[0]);
                owner = (uint8_t)(OWN_CELL + (found.row - name.row) * AROUND + found.column -
                                  name.column);
            }
            last = rest;
            *owners++ = owner;
        }
    }
}

bool find_owners(const WaterRates *rates, ProvinceName name, CellBox box, const float *heights,
                 uint8_t *owners) {
    CellBox wide = deciding_box(rates, box);
    int32_t cells = box_cells(wide);
    float *smoothed = calloc(2 * (size_t)cells, sizeof *smoothed);
    int32_t *steps = calloc(2 * (size_t)cells, sizeof *steps);
    bool room = smoothed && steps;
    if (room) {
        memcpy(smoothed, heights, (size_t)cells * sizeof *heights);
        smooth(smoothed, smoothed + cells, wide.count[0], cells);
        int32_t *next = steps, *further = steps + cells;
        point_downhill(smoothed, wide.count[0], cells, next);
        for (int32_t taken = 1; taken < longest_descent(rates); taken *= 2) {
            for (int32_t i = 0; i < cells; i++) further[i] = next[next[i]];
            int32_t *doubled = further;
            further = next;
            next = doubled;
        }
        name_owners(rates, name, box, next, owners);
    }
    free(smoothed);
    free(steps);
    return room;
}
