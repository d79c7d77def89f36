#include "model/steps/polyline.h"

/* Offsets are whole numbers of about a micrometer, so that their products are never denormal. */
#define GRAIN 0x1p-20

/* More laps than a recipe may have. */
#define MOST_LAPS 1000.0

double polyline_slack(const Polyline *line) {
    return 1e-5 * (box_side(line->box, 0) + box_side(line->box, 1) + line->reach) + 16 * GRAIN;
}

static double half_width(const Polyline *line, int axis) {
    return box_side(line->box, axis) / 2 + line->reach + polyline_slack(line);
}

void polyline_place(const World *world, Polyline *line, double reach) {
    line->box = NOWHERE;
    line->reach = reach;
    for (int32_t i = 0; i < line->count; i++) {
        line->box = box_including(line->box, polyline_point(line, i));
    }
    for (int axis = 0; axis < 2; axis++) {
        double center = line->center[axis] =
            wrap_position(world, axis, box_middle(line->box, axis));
        double half = half_width(line, axis), period = world->span[axis];
        double before = world->seamless ? fmin(floor((center + half) / period), MOST_LAPS) : 0;
        double after =
            world->seamless ? fmin(floor((period - center + half) / period), MOST_LAPS) : 0;
        line->first_lap[axis] = -(int32_t)before;
        line->laps[axis] = (int32_t)(before + 1 + after);
    }
}

Box polyline_support(const World *world, const Polyline *line) {
    Box support;
    for (int axis = 0; axis < 2; axis++) {
        bool wraps = line->laps[axis] > 1;
        support.low[axis] = wraps ? 0 : line->center[axis] - half_width(line, axis);
        support.high[axis] =
            wraps ? world->span[axis] : line->center[axis] + half_width(line, axis);
    }
    return support;
}

static float grained(double meters) {
    return (float)(floor(meters / GRAIN + 0.5) * GRAIN);
}

float polyline_offset(const Polyline *line, int axis, double meters) {
    return grained(meters - line->center[axis]);
}

int32_t polyline_segments(const Polyline *line) {
    return (line->count - 1) * line->laps[0] * line->laps[1];
}

static rw_point lapped_point(const World *world, const Polyline *line, int32_t index, int32_t lap) {
    rw_point point = polyline_point(line, index);
    int32_t column = lap % line->laps[0], row = lap / line->laps[0];
    double east = (line->first_lap[0] + column) * world->span[0];
    double south = (line->first_lap[1] + row) * world->span[1];
    return (rw_point){grained(point.x - box_middle(line->box, 0) + east),
                      grained(point.y - box_middle(line->box, 1) + south)};
}

Segment polyline_segment(const World *world, const Polyline *line, int32_t index) {
    int32_t lap = index / (line->count - 1), first = index % (line->count - 1);
    rw_point start = lapped_point(world, line, first, lap),
             end = lapped_point(world, line, first + 1, lap);
    double length = distance_between(start, end);
    return (Segment){.x = (float)start.x,
                     .y = (float)start.y,
                     .end_y = (float)end.y,
                     .east = length > 0 ? (float)((end.x - start.x) / length) : 1,
                     .south = length > 0 ? (float)((end.y - start.y) / length) : 0,
                     .length = (float)length,
                     .first_point = first};
}

float segment_grade(Segment segment, const float *levels) {
    double rise = (double)levels[segment.first_point + 1] - levels[segment.first_point];
    return segment.length > 0 && fabs(rise) >= GRAIN ? (float)(rise / segment.length) : 0;
}
