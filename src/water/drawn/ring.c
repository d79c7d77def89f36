#include "water/drawn/ring.h"

#include "base/integers.h"
#include "model/angle.h"

#include <stdlib.h>
#include <string.h>

enum { RING_POINTS = 192, ROUGH_OCTAVES = 3 };

/* Cells around its shore that a lake can mark. */
#define SHORE_MARGIN 2.0f

/* Of its breadth, so that a lake in gentle land is no puddle. */
#define LEAST_DEPTH 0.008f

/* Of the noise that roughens a shore, in units of `roughen`: its largest features, and its push. */
#define ROUGH_BREADTH 3.0
#define ROUGH_STRENGTH 1.0

static double value_noise(uint32_t key, rw_point place) {
    double cell[] = {floor(place.x), floor(place.y)},
           share[] = {place.x - cell[0], place.y - cell[1]}, sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        uint32_t hash = key;
        double weight = 1;
        for (int axis = 0; axis < 2; axis++) {
            int side = corner >> axis & 1;
            double t = side ? share[axis] : 1 - share[axis];
            hash = stir(hash + (uint32_t)((int64_t)cell[axis] + side));
            weight *= t * t * (3 - 2 * t);
        }
        sum += weight * drawn(hash, DRAW_SHORE);
    }
    return sum;
}

/* `point` is in meters from the lake's middle. The push is eased to stay below `roughen`. */
static rw_point roughened(const Outline *outline, rw_point point) {
    rw_point push = {0, 0};
    double cell = ROUGH_BREADTH * outline->roughen, strength = ROUGH_STRENGTH;
    for (uint32_t octave = 0; outline->roughen > 0 && octave < ROUGH_OCTAVES; octave++) {
        rw_point place = {point.x / cell, point.y / cell};
        push.x += strength * value_noise(stir(outline->rough.seed + 2 * octave), place);
        push.y += strength * value_noise(stir(outline->rough.seed + 2 * octave + 1), place);
        cell /= 2.5;
        strength /= 2.5;
    }
    double gain = outline->roughen / sqrt(1 + push.x * push.x + push.y * push.y);
    return (rw_point){point.x + gain * push.x, point.y + gain * push.y};
}

static int32_t pieces_of_edge(const Polyline *line, int32_t edge, double perimeter) {
    return (int32_t)ceil(
        RING_POINTS * distance_between(polyline_point(line, edge), polyline_point(line, edge + 1)) /
        perimeter);
}

static void add_point(const WaterRates *rates, const Outline *outline, rw_point from_middle,
                      DrawnShore *ring) {
    rw_point point = roughened(outline, from_middle);
    const Box *box = &outline->line.box;
    Offset place = {
        (float)((box_middle(*box, 0) + point.x) / rates->axes[0].cell - (double)ring->cell[0]),
        (float)((box_middle(*box, 1) + point.y) / rates->axes[1].cell - (double)ring->cell[1])};
    if (ring->count == 0) ring->least = ring->most = place;
    ring->least = (Offset){fminf(ring->least.x, place.x), fminf(ring->least.y, place.y)};
    ring->most = (Offset){fmaxf(ring->most.x, place.x), fmaxf(ring->most.y, place.y)};
    ring->points[ring->count++] = place;
}

static void add_polygon(const WaterRates *rates, const Outline *outline, DrawnShore *ring) {
    const Polyline *line = &outline->line;
    double perimeter = 0;
    for (int32_t edge = 0; edge + 1 < line->count; edge++) {
        perimeter += distance_between(polyline_point(line, edge), polyline_point(line, edge + 1));
    }
    for (int32_t edge = 0; edge + 1 < line->count; edge++) {
        rw_point from = polyline_point(line, edge), to = polyline_point(line, edge + 1);
        for (int32_t piece = 0, pieces = pieces_of_edge(line, edge, perimeter); piece < pieces;
             piece++) {
            double t = (double)piece / pieces;
            add_point(rates, outline,
                      (rw_point){from.x - box_middle(line->box, 0) + t * (to.x - from.x),
                                 from.y - box_middle(line->box, 1) + t * (to.y - from.y)},
                      ring);
        }
    }
}

/* Positive when the points run clockwise on the map. */
static double ring_area(const DrawnShore *ring) {
    double twice = 0;
    for (int32_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
        twice += (double)ring->points[before].x * ring->points[i].y -
                 (double)ring->points[i].x * ring->points[before].y;
    }
    return twice / 2;
}

bool make_ring(const WaterRates *rates, const Step *lake, DrawnShore *ring) {
    const Outline *outline = &lake->outline;
    *ring = (DrawnShore){
        .points = calloc((size_t)RING_POINTS + (size_t)outline->line.count, sizeof(Offset))};
    if (!ring->points) return false;
    for (int axis = 0; axis < 2; axis++) {
        ring->cell[axis] =
            (int64_t)floor(box_middle(outline->line.box, axis) / rates->axes[axis].cell + 0.5);
    }
    if (outline->closed) add_polygon(rates, outline, ring);
    for (int32_t i = 0; !outline->closed && i < RING_POINTS; i++) {
        double degrees = 360.0 * i / RING_POINTS;
        add_point(rates, outline,
                  (rw_point){outline->radius * sine(90 - degrees), outline->radius * sine(degrees)},
                  ring);
    }
    for (int32_t i = 0, last = ring_area(ring) < 0 ? ring->count - 1 : 0; i < last; i++, last--) {
        Offset point = ring->points[i];
        ring->points[i] = ring->points[last];
        ring->points[last] = point;
    }
    return true;
}

bool ring_holds(const DrawnShore *ring, Offset point) {
    bool inside = false;
    for (int32_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
        Offset a = ring->points[before], b = ring->points[i];
        if ((a.y <= point.y) == (b.y <= point.y)) continue;
        inside ^= point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static bool add_lake(const WaterRates *rates, const DrawnShore *ring, float level,
                     Network *network) {
    float area = (float)ring_area(ring);
    int32_t first = network->shores.count;
    Offset *shore = pile_add(&network->shores, ring->count, sizeof *shore);
    Lake *lake = shore ? pile_add(&network->lakes, 1, sizeof *lake) : NULL;
    if (!lake) return false;
    memcpy(shore, ring->points, (size_t)ring->count * sizeof *shore);
    *lake = (Lake){
        .least = {ring->least.x - SHORE_MARGIN, ring->least.y - SHORE_MARGIN},
        .most = {ring->most.x + SHORE_MARGIN, ring->most.y + SHORE_MARGIN},
        .level = level,
        .depth = fmaxf(lake_depth(rates, area), LEAST_DEPTH * sqrtf(area) * (float)rates->cell),
        .first = first,
        .count = ring->count};
    for (int axis = 0; axis < 2; axis++) {
        int64_t period = rates->axes[axis].period, cell = ring->cell[axis];
        lake->cell[axis] = period ? modulo(cell, period) : cell;
    }
    return true;
}

bool trace_drawn_lakes(const Settings *settings, const Catchment *land, Network *network) {
    bool done = true;
    for (int32_t cell = 0; done && land->courses && cell < box_cells(land->box); cell++) {
        if (land->courses[cell].lake == NO_STEP) continue;
        DrawnShore ring;
        done = make_ring(land->rates, &settings->steps[land->courses[cell].lake], &ring) &&
               add_lake(land->rates, &ring, land->plots[cell].bed, network);
        free(ring.points);
    }
    return done;
}
