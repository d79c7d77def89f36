/* .csv and .geojson: the points of a scatter step, rivers, lakes or roads. */
#include "formats/vector/roads.h"
#include "os/error.h"

#include <stdlib.h>

static rw_status plan_vector(Sink *sink, rw_error *error) {
    if (is_listed(sink->output->content)) return RW_OK;
    return fail(error, RW_INVALID,
                "%s: %s holds a scatter step, rivers, lakes or roads; write -o NAME=%s", sink->name,
                format_describe(sink->output->format)->name, sink->output->path);
}

static bool enter_points(const rw_instance *instances, size_t count, void *user) {
    Ledger *ledger = user;
    for (size_t i = 0; i < count; i++) ledger_point(ledger, &instances[i]);
    return !ledger->sink->failure;
}

static bool enter_river(Ledger *ledger, const rw_river *river) {
    LinePoint *points = calloc(river->point_count, sizeof *points);
    if (!points) return false;
    for (size_t i = 0; i < river->point_count; i++) {
        rw_river_point point = river->points[i];
        points[i] = (LinePoint){point.x, point.y, point.level, point.width, .area = point.area};
    }
    ledger_line(ledger, NULL, points, river->point_count);
    free(points);
    return true;
}

static bool enter_lake(Ledger *ledger, const rw_lake *lake) {
    size_t count = lake->point_count;
    for (size_t k = 0; k < lake->island_count; k++) count += lake->islands[k].point_count;
    LinePoint *points = calloc(count, sizeof *points), *next = points;
    if (!points) return false;
    for (size_t k = 0; k <= lake->island_count; k++) {
        rw_island ring = k ? lake->islands[k - 1] : (rw_island){lake->shore, lake->point_count};
        for (size_t i = 0; i < ring.point_count; i++) {
            *next++ = (LinePoint){ring.shore[i].x, ring.shore[i].y, .level = lake->level,
                                  .island = k > 0 && i == 0};
        }
    }
    ledger_line(ledger, NULL, points, count);
    free(points);
    return true;
}

static rw_status list_water(Ledger *ledger, rw_context *context, rw_error *error) {
    const Sink *sink = ledger->sink;
    rw_waters *waters;
    rw_status status = rw_waters_create(context, sink->job->recipe, sink->region, &waters, error);
    if (status) return status;
    bool rivers = sink->output->content == CONTENT_RIVERS, entered = true;
    for (size_t i = 0; entered && i < (rivers ? waters->river_count : waters->lake_count); i++)
        entered = rivers ? enter_river(ledger, &waters->rivers[i])
                         : enter_lake(ledger, &waters->lakes[i]);
    rw_waters_destroy(waters);
    return entered ? RW_OK : fail_no_memory(error);
}

static rw_status list_vector(Sink *sink, rw_context *context, rw_error *error) {
    const rw_recipe *recipe = sink->job->recipe;
    const char *name = output_name(recipe, sink->output);
    Ledger ledger = ledger_begin(sink, name);
    rw_status status;
    switch (sink->output->content) {
    case CONTENT_POINTS:
        status = rw_scatter(context, recipe, name, sink->region, enter_points, &ledger, error);
        break;
    case CONTENT_ROADS: status = list_roads(&ledger, context, error); break;
    default: status = list_water(&ledger, context, error);
    }
    if (!status) ledger_end(&ledger);
    return sink->failure ? sink_status(sink, error) : status;
}

const FormatWriter vector_writer = {.plan = plan_vector, .list = list_vector};
