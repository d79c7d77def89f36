#include "model/steps/outline.h"

rw_point outline_center(const Outline *outline) {
    const Polyline *line = &outline->line;
    if (line->points && !outline->closed) return line->points[line->count / 2];
    return (rw_point){box_middle(line->box, 0), box_middle(line->box, 1)};
}

double outline_distance(const Outline *outline, rw_point point, double limit) {
    const Polyline *line = &outline->line;
    Box near = box_grown(box_including(NOWHERE, point), outline->radius + limit);
    if (!has_outline(outline) || !boxes_meet(near, line->box)) return INFINITY;
    double nearest = INFINITY;
    bool inside = false;
    for (int32_t i = 1; i < line->count; i++) {
        rw_point from = polyline_point(line, i - 1), to = polyline_point(line, i);
        rw_point way = {to.x - from.x, to.y - from.y}, own = {point.x - from.x, point.y - from.y};
        double square = way.x * way.x + way.y * way.y;
        double t = square > 0 ? fmin(fmax((own.x * way.x + own.y * way.y) / square, 0), 1) : 0;
        nearest = fmin(nearest, distance_between(own, (rw_point){t * way.x, t * way.y}));
        if ((from.y <= point.y) != (to.y <= point.y)) inside ^= own.x < way.x * own.y / way.y;
    }
    return outline->closed && inside ? 0 : nearest - outline->radius;
}
