#include "plan/steps/pruning.h"

/* Of a road's level and leeway, far more than floats lose. */
#define ROUNDING 1e-5

/* Rounding may move a point a little farther than its `wander`. */
#define WANDER_EXCESS 1.001

/* A box, grown by all that can move a point, and the best that any segment is sure to do in it. */
typedef struct Contest {
    rw_point center, half;
    double radius, slack;
    rw_point nearest; /* the shortest `away` */
    double ceiling, bottom;
} Contest;

static double greater(double a, double b) {
    return a > b ? a : b;
}

static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double squared(rw_point way) {
    return way.x * way.x + way.y * way.y;
}

/* The most that a position along this direction differs from the center's. */
static double half_along(const Contest *contest, double east, double south) {
    return contest->half.x * fabs(east) + contest->half.y * fabs(south);
}

/* Follows `leeway` in kernels/steps/road.h, with an interval for each length. */
static void bound_level(Contest *contest, BedRates rates, NearSegment *near, double forward,
                        double across) {
    const Segment *segment = &near->segment;
    double ahead = half_along(contest, segment->east, segment->south);
    double aside = half_along(contest, segment->south, segment->east);
    double past = greater(forward - segment->length, -forward);
    double level = near->level + near->grade * lesser(greater(forward, 0), segment->length);
    double least = rates.bank * (greater(fabs(across) - aside, 0) + 2 * greater(past - ahead, 0));
    double most = rates.bank * (fabs(across) + aside + 2 * greater(past + ahead, 0));
    double doubt =
        fabsf(near->grade) * lesser(ahead, segment->length) + ROUNDING * (fabs(level) + most);
    near->ceiling = level + least - doubt;
    near->bottom = level - least + doubt;
    double farthest = sqrt(squared(near->away)) + contest->radius;
    if (farthest * farthest >= rates.far) return;
    most += (1 + ROUNDING) * rates.loss * greater(farthest * farthest - rates.near, 0);
    contest->ceiling = lesser(contest->ceiling, level + most + doubt);
    contest->bottom = greater(contest->bottom, level - most - doubt);
}

static void enter(Contest *contest, const BedRates *rates, NearSegment *near) {
    const Segment *segment = &near->segment;
    double dx = contest->center.x - segment->x, dy = contest->center.y - segment->y;
    double forward = dx * segment->east + dy * segment->south;
    double along = lesser(greater(forward, 0), segment->length);
    near->away = (rw_point){dx - along * segment->east, dy - along * segment->south};
    if (squared(near->away) < squared(contest->nearest)) contest->nearest = near->away;
    if (rates)
        bound_level(contest, *rates, near, forward, dy * segment->east - dx * segment->south);
}

/* A squared distance is convex, so it lies above its tangent plane at the center; and that of the
   nearest segment lies below the squared distance to one of its points. */
static bool may_be_nearest(const Contest *contest, rw_point away) {
    double gap = squared(away) - squared(contest->nearest) -
                 2 * half_along(contest, away.x - contest->nearest.x, away.y - contest->nearest.y);
    double length = fabs(away.x) + fabs(away.y) + contest->radius;
    return gap <= squared(contest->half) + 4 * contest->slack * length;
}

static bool may_cross_ray(const Contest *contest, Segment segment) {
    return lesser(segment.y, segment.end_y) <= contest->center.y + contest->half.y &&
           greater(segment.y, segment.end_y) >= contest->center.y - contest->half.y;
}

int32_t prune_segments(const Polyline *line, SegmentUse use, NearSegment *near, Box box,
                       const int32_t *listed, int32_t count, int32_t *kept) {
    double slack = polyline_slack(line), margin = WANDER_EXCESS * use.wander + slack;
    Contest contest = {{box_middle(box, 0), box_middle(box, 1)},
                       {box_side(box, 0) / 2 + margin, box_side(box, 1) / 2 + margin},
                       .slack = slack,
                       .nearest = {INFINITY, INFINITY},
                       INFINITY,
                       -INFINITY};
    contest.radius = sqrt(squared(contest.half));
    BedRates rates = use.bed ? bed_rates(use.bed) : (BedRates){0};
    int32_t entered = 0, needed = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!boxes_meet(near[listed[i]].box, box)) continue;
        enter(&contest, use.bed ? &rates : NULL, &near[listed[i]]);
        kept[entered++] = listed[i];
    }
    /* Past its banks a road leaves the ground as it is. */
    if (use.bed && sqrt(squared(contest.nearest)) - contest.radius > sqrtf(rates.near)) return 0;
    for (int32_t i = 0; i < entered; i++) {
        const NearSegment *one = &near[kept[i]];
        if (may_be_nearest(&contest, one->away) ||
            (use.closed && may_cross_ray(&contest, one->segment)) ||
            (use.bed && (one->ceiling <= contest.ceiling || one->bottom >= contest.bottom)))
            kept[needed++] = kept[i];
    }
    return needed;
}
