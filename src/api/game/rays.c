/* Casts rays in rounds. Each round takes every open ray a leg further, and asks for the corners of
   all those triangles in one query, which has the bits of a render on any back end. */
#include "api/batches.h"
#include "api/game/walk.h"
#include "api/portion.h"
#include "api/survey.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "model/look/light.h"
#include "recipe/limits.h"

#include <stdlib.h>

/* Legs, in triangles, double from round to round, so little is computed beyond an early hit. */
enum { FIRST_LEG = 32, LONGEST_LEG = 1024, ROUND_TRIANGLES = 8192 };
enum { RAYS_AT_ONCE = ROUND_TRIANGLES / FIRST_LEG };

#define FARTHEST_SAMPLE 0x1p30
#define HIGHEST_END 1e12 /* meters */

typedef struct OpenRay {
    const rw_ray *ray;
    rw_hit *hit;
    RayWalk walk;
    size_t leg_end; /* in the round's triangles */
} OpenRay;

typedef struct RayTriangle {
    Crossing crossing;
    uint32_t corners[TRIANGLE_CORNERS]; /* among the round's points */
} RayTriangle;

typedef struct RayRound {
    const Settings *settings;
    RayTriangle *triangles;
    rw_point *points;
    rw_sample *samples; /* with water, the first derivative is its depth */
    size_t triangle_count, point_count;
} RayRound;

/* ---- Listing a leg ---- */

/* Neighboring triangles share two corners. `before` is NULL for the first of a leg. */
static uint32_t list_vertex(RayRound *round, const RayTriangle *before, MeshVertex vertex) {
    for (int corner = 0; before && corner < TRIANGLE_CORNERS; corner++) {
        MeshVertex known = crossing_corner(&before->crossing, corner);
        if (known.column == vertex.column && known.row == vertex.row)
            return before->corners[corner];
    }
    const World *world = &round->settings->world;
    round->points[round->point_count] =
        (rw_point){world->origin[0] + vertex.column * world->spacing,
                   world->origin[1] + vertex.row * world->spacing};
    return (uint32_t)round->point_count++;
}

static void list_leg(RayRound *round, OpenRay *open, size_t leg) {
    const RayTriangle *before = NULL;
    for (size_t step = 0; step < leg && !open->walk.over; step++) {
        RayTriangle *triangle = &round->triangles[round->triangle_count++];
        triangle->crossing = walk_step(&open->walk);
        for (int corner = 0; corner < TRIANGLE_CORNERS; corner++) {
            triangle->corners[corner] =
                list_vertex(round, before, crossing_corner(&triangle->crossing, corner));
        }
        before = triangle;
    }
    open->leg_end = round->triangle_count;
}

/* ---- Testing it ---- */

/* Whether any corner is wet. Toward a dry corner the water goes on level, under the bank. */
static bool water_corners(const RayRound *round, const RayTriangle *triangle,
                          float levels[TRIANGLE_CORNERS]) {
    float sea = look_threshold(round->settings->world.sea_level), highest = -INFINITY;
    for (int corner = 0; corner < TRIANGLE_CORNERS; corner++) {
        rw_sample sample = round->samples[triangle->corners[corner]];
        float depth = sample.gradient[0];
        levels[corner] = depth > 0 ? water_level(sea, sample.height, depth) : sample.height;
        if (depth > 0 && levels[corner] > highest) highest = levels[corner];
    }
    for (int corner = 0; corner < TRIANGLE_CORNERS; corner++) {
        if (levels[corner] > highest) levels[corner] = highest;
    }
    return highest > -INFINITY;
}

static rw_hit hit_along(const rw_ray *ray, rw_hit_kind kind, double time) {
    rw_position from = ray->from;
    double x = ray->to.x - from.x, y = ray->to.y - from.y, up = ray->to.height - from.height;
    rw_position between = {from.x + time * x, from.y + time * y, from.height + time * up};
    return (rw_hit){.kind = kind,
                    .position = time == 1 ? ray->to : between,
                    .distance = time * sqrt(x * x + y * y + up * up)};
}

static void put_normal(float normal[3], Contact contact, double spacing) {
    double way[] = {-contact.rise[0], -contact.rise[1], spacing};
    double length = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    for (int axis = 0; axis < 3; axis++) normal[axis] = (float)(way[axis] / length);
}

static bool strikes(const RayRound *round, const OpenRay *open, const RayTriangle *triangle) {
    float heights[TRIANGLE_CORNERS];
    for (int corner = 0; corner < TRIANGLE_CORNERS; corner++)
        heights[corner] = round->samples[triangle->corners[corner]].height;
    Contact first = find_contact(&open->walk, open->ray, &triangle->crossing, heights);
    rw_hit_kind kind = RW_HIT_GROUND;
    if (open->ray->water && water_corners(round, triangle, heights)) {
        Contact wet = find_contact(&open->walk, open->ray, &triangle->crossing, heights);
        if (wet.time < first.time) {
            first = wet;
            kind = RW_HIT_WATER;
        }
    }
    if (first.time == INFINITY) return false;
    *open->hit = hit_along(open->ray, kind, first.time);
    put_normal(open->hit->normal, first, round->settings->world.spacing);
    return true;
}

/* Returns how many rays are still open, which it moves to the front. */
static size_t test_legs(const RayRound *round, OpenRay *rays, size_t count) {
    size_t kept = 0, start = 0;
    for (const OpenRay *open = rays; open < rays + count; open++) {
        size_t triangle = start;
        while (triangle < open->leg_end && !strikes(round, open, &round->triangles[triangle]))
            triangle++;
        start = open->leg_end;
        if (triangle == open->leg_end && !open->walk.over) rays[kept++] = *open;
    }
    return kept;
}

/* ---- Rounds ---- */

static rw_status run_round(rw_context *context, const Settings *settings, OpenRay *rays,
                           size_t *count, size_t leg, rw_error *error) {
    size_t most_points = *count * (leg + TRIANGLE_CORNERS - 1);
    RayRound round = {.settings = settings,
                      .triangles = malloc(*count * leg * sizeof(RayTriangle)),
                      .points = malloc(most_points * sizeof(rw_point)),
                      .samples = malloc(most_points * sizeof(rw_sample))};
    rw_status status;
    if (round.triangles && round.points && round.samples) {
        bool water = false;
        for (OpenRay *open = rays; open < rays + *count; open++) {
            list_leg(&round, open, leg);
            water |= open->ray->water;
        }
        status = (water ? query_depths : query_points)(context, settings, round.points,
                                                       round.point_count, round.samples, error);
        if (status == RW_OK) *count = test_legs(&round, rays, *count);
    } else {
        status = fail_no_memory(error);
    }
    free(round.triangles);
    free(round.points);
    free(round.samples);
    return status;
}

/* Above this a ray can meet nothing. Drawn water stands at whatever level it is given. */
static double ray_ceiling(const Settings *settings, const rw_ray *ray) {
    const double rounding = 1e-3;
    double top = settings->bounds.high;
    if (ray->water)
        top = has_drawn_water(settings) ? INFINITY : fmax(top, settings->world.sea_level);
    return top + rounding * (1 + fabs(top));
}

static rw_status cast_some(rw_context *context, const Settings *settings, const rw_ray *rays,
                           size_t count, rw_hit *hits, rw_error *error) {
    OpenRay *open = malloc(count * sizeof *open);
    if (!open) return fail_no_memory(error);
    size_t open_count = 0;
    for (size_t i = 0; i < count; i++) {
        hits[i] = hit_along(&rays[i], RW_HIT_NOTHING, 1);
        RayWalk walk = walk_begin(&settings->world, &rays[i], ray_ceiling(settings, &rays[i]));
        if (!walk.over) open[open_count++] = (OpenRay){&rays[i], &hits[i], walk, 0};
    }
    rw_status status = RW_OK;
    for (size_t leg = FIRST_LEG; status == RW_OK && open_count > 0;) {
        status = run_round(context, settings, open, &open_count, leg, error);
        if (leg < LONGEST_LEG && 2 * leg * open_count <= ROUND_TRIANGLES) leg *= 2;
    }
    free(open);
    return status;
}

static rw_status check_end(const Settings *settings, rw_position end, rw_error *error) {
    if (!isfinite(end.x) || !isfinite(end.y) || !isfinite(end.height))
        return fail(error, RW_INVALID, "an end of a ray is not a finite number");
    if (fabs(end.height) > HIGHEST_END)
        return fail(error, RW_INVALID, "a ray's height is not within 1e12 m of 0");
    for (int axis = 0; axis < 2; axis++) {
        if (fabs(mesh_place(&settings->world, axis, end)) <= FARTHEST_SAMPLE) continue;
        return fail(error, RW_INVALID,
                    "an end of a ray is not within 2^30 samples of the origin; use a shorter ray, "
                    "a larger spacing or a nearer origin");
    }
    return check_reach(settings, fmax(fabs(end.x), fabs(end.y)) + settings->world.spacing, error);
}

static rw_status cast(rw_context *context, const Settings *settings, const rw_ray *rays,
                      size_t count, rw_hit *hits, rw_error *error) {
    rw_status status = RW_OK;
    for (size_t i = 0; status == RW_OK && i < count; i++) {
        status = check_end(settings, rays[i].from, error);
        if (status == RW_OK) status = check_end(settings, rays[i].to, error);
    }
    Portion portion;
    portion_begin(&portion, context);
    for (size_t first = 0; status == RW_OK && first < count; first += RAYS_AT_ONCE) {
        size_t some = count - first < RAYS_AT_ONCE ? count - first : RAYS_AT_ONCE;
        portion.done = (double)first / (double)count;
        status = cast_some(context, settings, rays + first, some, hits + first, error);
    }
    return portion_end(&portion, status, error);
}

rw_status rw_raycast(rw_context *context, const rw_recipe *recipe, const rw_ray *rays, size_t count,
                     rw_hit *hits, rw_error *error) {
    FloatMode mode = float_mode_enter();
    Settings settings;
    rw_status status = surveyed_settings(context, recipe, &settings, error);
    if (status == RW_OK) status = cast(context, &settings, rays, count, hits, error);
    float_mode_leave(mode);
    return status;
}
