#include "formats/vector/roads.h"

#include "os/error.h"
#include "text/phrase.h"
#include "text/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The world under a region, without its high edges. */
typedef struct Footprint {
    double low[2], high[2];
    double period[2]; /* of a seamless world, or 0 */
} Footprint;

typedef struct RoadLine {
    const char *name;
    float width;
    rw_road_point *points;
    size_t count;
    LinePoint *stretch; /* room for as many */
} RoadLine;

static Footprint footprint_of(const Sink *sink) {
    const rw_recipe *recipe = sink->job->recipe;
    double origin[RW_MAX_COMPONENTS], spacing = recipe_number(recipe, "spacing");
    rw_recipe_numbers(recipe, "origin", origin);
    rw_region part = sink->region, whole = rw_recipe_region(recipe);
    double repeat = recipe_number(recipe, "seamless") * spacing;
    return (Footprint){{origin[0] + part.x * spacing, origin[1] + part.y * spacing},
                       {origin[0] + ((double)part.x + part.width) * spacing,
                        origin[1] + ((double)part.y + part.height) * spacing},
                       {whole.width * repeat, whole.height * repeat}};
}

/* The shares of a segment between which it is inside (Liang and Barsky 1984). */
static bool clip(const Footprint *area, LinePoint from, LinePoint to, double shares[2]) {
    const double starts[] = {from.x, from.y}, runs[] = {to.x - from.x, to.y - from.y};
    shares[0] = 0;
    shares[1] = 1;
    for (int axis = 0; axis < 2; axis++) {
        double low = area->low[axis] - starts[axis], high = area->high[axis] - starts[axis];
        if (runs[axis] == 0 && (low > 0 || high <= 0)) return false;
        if (runs[axis] == 0) continue;
        shares[0] = fmax(shares[0], fmin(low / runs[axis], high / runs[axis]));
        shares[1] = fmin(shares[1], fmax(low / runs[axis], high / runs[axis]));
    }
    return shares[0] < shares[1];
}

static LinePoint between(LinePoint from, LinePoint to, double share) {
    return (LinePoint){from.x + share * (to.x - from.x),
                       from.y + share * (to.y - from.y),
                       (float)(from.level + share * (to.level - from.level)),
                       from.width,
                       0,
                       false};
}

static LinePoint station(const RoadLine *road, size_t index, rw_point shift) {
    rw_road_point point = road->points[index];
    return (LinePoint){point.x + shift.x, point.y + shift.y, point.level, road->width, 0, false};
}

static void enter_stretches(Ledger *ledger, const Footprint *area, const RoadLine *road,
                            rw_point shift) {
    size_t count = 0;
    for (size_t i = 1; i < road->count; i++) {
        LinePoint from = station(road, i - 1, shift), to = station(road, i, shift);
        double shares[2];
        bool inside = clip(area, from, to, shares);
        if (inside && count == 0) road->stretch[count++] = between(from, to, shares[0]);
        if (inside) road->stretch[count++] = between(from, to, shares[1]);
        if (count == 0 || (inside && shares[1] == 1 && i + 1 < road->count)) continue;
        ledger_line(ledger, road->name, road->stretch, count);
        count = 0;
    }
}

/* A seamless world has the road once in each period. */
static void enter_copies(Ledger *ledger, const RoadLine *road) {
    Footprint area = footprint_of(ledger->sink);
    int64_t first[2] = {0, 0}, last[2] = {0, 0};
    for (int axis = 0; axis < 2 && area.period[axis] > 0; axis++) {
        double least = INFINITY, most = -INFINITY;
        for (size_t i = 0; i < road->count; i++) {
            least = fmin(least, axis ? road->points[i].y : road->points[i].x);
            most = fmax(most, axis ? road->points[i].y : road->points[i].x);
        }
        first[axis] = (int64_t)floor((area.low[axis] - most) / area.period[axis]);
        last[axis] = (int64_t)ceil((area.high[axis] - least) / area.period[axis]);
    }
    for (int64_t y = first[1]; y <= last[1] && !ledger->sink->failure; y++)
        for (int64_t x = first[0]; x <= last[0]; x++)
            enter_stretches(ledger, &area, road,
                            (rw_point){(double)x * area.period[0], (double)y * area.period[1]});
}

static rw_status list_road(Ledger *ledger, rw_context *context, const char *name, rw_error *error) {
    const rw_recipe *recipe = ledger->sink->job->recipe;
    RoadLine road = {.name = name,
                     .width = (float)recipe_number(recipe, phrase("%s.width", name).text)};
    rw_status status = rw_road_line(context, recipe, name, NULL, 0, &road.count, error);
    if (status || road.count < 2) return status;
    road.points = calloc(road.count, sizeof *road.points);
    road.stretch = calloc(road.count, sizeof *road.stretch);
    if (road.points && road.stretch) {
        status = rw_road_line(context, recipe, name, road.points, road.count, &road.count, error);
        if (!status) enter_copies(ledger, &road);
    } else {
        status = fail_no_memory(error);
    }
    free(road.points);
    free(road.stretch);
    return status;
}

rw_status list_roads(Ledger *ledger, rw_context *context, rw_error *error) {
    const rw_recipe *recipe = ledger->sink->job->recipe;
    rw_status status = RW_OK;
    for (size_t i = 0; !status && i < rw_recipe_step_count(recipe); i++) {
        rw_step step = rw_recipe_step_at(recipe, i);
        if (strcmp(step.type, "road") == 0) status = list_road(ledger, context, step.name, error);
    }
    return status;
}
