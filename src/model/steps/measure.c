#include "model/steps/measure.h"

#include "base/error.h"
#include "base/integers.h"
#include "base/number.h"

enum { TILE_NODES = 768 };

/* An image may need this many nodes, or this many for each of its samples. */
#define MOST_NODES 268435456.0
#define MOST_NODES_PER_SAMPLE 64.0

NodeAxis node_axis(const Settings *settings, int axis) {
    if (!settings->world.seamless) return (NodeAxis){settings->measure_distance, 0};
    double span = settings->world.span[axis];
    double period = fmax(round(span / settings->measure_distance), 1);
    return (NodeAxis){span / period, (int64_t)period};
}

NodePlace node_place(NodeAxis axis, double meters) {
    double place = meters / axis.cell, share = place - floor(place);
    return (NodePlace){(int64_t)floor(place), share < 0x1p-24 ? 0 : (float)share};
}

double node_position(NodeAxis axis, int64_t node) {
    if (axis.period > 0) node = modulo(node, axis.period);
    return (double)node * axis.cell;
}

static double least_cell(const Settings *settings) {
    return fmin(node_axis(settings, 0).cell, node_axis(settings, 1).cell);
}

float shore_reach(const Settings *settings) {
    return (float)((SHORE_NODES - 1) * least_cell(settings));
}

float shore_farthest(const Settings *settings) {
    double meters = SHORE_NODES * least_cell(settings);
    return (float)(meters * meters);
}

MeasureSet measures_in_use(const Settings *settings) {
    MeasureSet all = 0;
    for (size_t index = 0; index < settings->step_count; index++)
        all |= settings->steps[index].formula.measures;
    return all;
}

int32_t node_margin(MeasureSet measures) {
    if (measures & MEASURE_BIT(MEASURE_SHORE)) return SHORE_NODES;
    return measures & RELIEF_MEASURES ? 1 : 0;
}

double node_stride(const Settings *settings) {
    int32_t margin = node_margin(measures_in_use(settings));
    if (margin == 0) return 0;
    return fmin(settings->world.spacing / settings->measure_distance, 2 * margin + 2);
}

double measured_tile_meters(const Settings *settings) {
    return TILE_NODES * settings->measure_distance;
}

rw_status check_measures(const Settings *settings, rw_error *error) {
    double samples = (double)settings->world.size[0] * settings->world.size[1];
    double per_sample = node_stride(settings) * node_stride(settings);
    if (per_sample <= MOST_NODES_PER_SAMPLE || per_sample * samples <= MOST_NODES) return RW_OK;
    return fail(error, RW_INVALID,
                "measure-distance is %s, too fine to find the shore over this extent; use at "
                "least %s",
                number_text(settings->measure_distance).text,
                number_text(ceil(settings->world.spacing / sqrt(MOST_NODES_PER_SAMPLE))).text);
}
