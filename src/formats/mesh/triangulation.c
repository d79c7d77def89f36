/* Incremental insertion with edge flips (Guibas and Stolfi, 1985), and greedy refinement (Garland
   and Heckbert, "Fast Polygonal Approximation of Terrains and Height Fields", 1995). */
#include "formats/mesh/triangulation.h"

#include <math.h>
#include <stdlib.h>

static int32_t next(int32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

/* Twice the area; positive when counter-clockwise, given that y runs south. */
static int32_t area(GridPoint a, GridPoint b, GridPoint c) {
    return (c.x - a.x) * (b.y - a.y) - (b.x - a.x) * (c.y - a.y);
}

static int64_t distance_squared(GridPoint a, GridPoint b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static bool in_circle(GridPoint a, GridPoint b, GridPoint c, GridPoint point) {
    return distance_squared(a, point) * area(point, b, c) +
               distance_squared(b, point) * area(point, c, a) +
               distance_squared(c, point) * area(point, a, b) >
           0;
}

static void join(Triangulation *mesh, int32_t edge, int32_t twin) {
    mesh->twins[edge] = twin;
    if (twin >= 0) mesh->twins[twin] = edge;
}

/* The edge from `a` to `b` is the triangle's first, and gets `twin`. */
static void set_triangle(Triangulation *mesh, int32_t triangle, GridPoint a, GridPoint b,
                         GridPoint c, int32_t twin) {
    mesh->starts[3 * triangle] = a;
    mesh->starts[3 * triangle + 1] = b;
    mesh->starts[3 * triangle + 2] = c;
    mesh->unchecked[triangle] = true;
    join(mesh, 3 * triangle, twin);
}

/* Flips the first edge of a triangle whose last corner is new, until it is Delaunay. */
static void legalize(Triangulation *mesh, int32_t triangle) {
    for (int32_t twin; (twin = mesh->twins[3 * triangle]) >= 0;) {
        GridPoint a = mesh->starts[3 * triangle], b = mesh->starts[3 * triangle + 1];
        GridPoint point = mesh->starts[3 * triangle + 2], far = mesh->starts[next(next(twin))];
        if (!in_circle(b, a, far, point)) return;
        int32_t other = twin / 3, beside = mesh->twins[3 * triangle + 1];
        int32_t toward_far = mesh->twins[next(twin)], from_far = mesh->twins[next(next(twin))];
        set_triangle(mesh, triangle, a, far, point, toward_far);
        set_triangle(mesh, other, far, b, point, from_far);
        join(mesh, 3 * other + 1, beside);
        join(mesh, 3 * triangle + 1, 3 * other + 2);
        legalize(mesh, other);
    }
}

/* A point on an edge makes a flat triangle, which a flip removes; on the border it is left out. */
static void split(Triangulation *mesh, int32_t triangle, GridPoint point) {
    GridPoint corners[3];
    int32_t twins[3], fan[3];
    for (int32_t side = 0; side < 3; side++) {
        corners[side] = mesh->starts[3 * triangle + side];
        twins[side] = mesh->twins[3 * triangle + side];
        if (!distance_squared(corners[side], point)) return;
    }
    mesh->latest = triangle;
    for (int32_t side = 0, made = 0; side < 3; side++) {
        bool flat_on_border = twins[side] < 0 && !area(corners[side], corners[next(side)], point);
        fan[side] = flat_on_border ? -1 : made++ ? mesh->count++ : triangle;
        if (flat_on_border) continue;
        set_triangle(mesh, fan[side], corners[side], corners[next(side)], point, twins[side]);
        mesh->twins[3 * fan[side] + 1] = mesh->twins[3 * fan[side] + 2] = -1;
    }
    for (int32_t side = 0; side < 3; side++)
        if (fan[side] >= 0 && fan[next(side)] >= 0)
            join(mesh, 3 * fan[side] + 1, 3 * fan[next(side)] + 2);
    for (int32_t side = 0; side < 3; side++)
        if (fan[side] >= 0) legalize(mesh, fan[side]);
}

bool triangulation_create(Triangulation *mesh, uint32_t width, uint32_t height) {
    size_t most = 2 * (size_t)(width - 1) * (height - 1);
    *mesh = (Triangulation){.starts = calloc(3 * most, sizeof(GridPoint)),
                            .twins = calloc(3 * most, sizeof(int32_t)),
                            .unchecked = calloc(most, sizeof(bool)),
                            .count = 2};
    if (!mesh->starts || !mesh->twins || !mesh->unchecked) return false;
    GridPoint south_west = {0, (int16_t)(height - 1)}, north_east = {(int16_t)(width - 1), 0};
    for (size_t edge = 0; edge < 6; edge++) mesh->twins[edge] = -1;
    set_triangle(mesh, 0, south_west, north_east, (GridPoint){0, 0}, -1);
    set_triangle(mesh, 1, north_east, south_west, (GridPoint){north_east.x, south_west.y}, 0);
    return true;
}

void triangulation_release(Triangulation *mesh) {
    free(mesh->starts);
    free(mesh->twins);
    free(mesh->unchecked);
}

void triangulation_add(Triangulation *mesh, GridPoint point) {
    /* Crosses any edge that has the point behind it. In a Delaunay triangulation this ends. */
    int32_t edge = 3 * mesh->latest;
    for (int passed = 0; passed < 3; passed++, edge = next(edge)) {
        if (area(mesh->starts[edge], mesh->starts[next(edge)], point) >= 0) continue;
        edge = mesh->twins[edge];
        passed = 0;
    }
    split(mesh, edge / 3, point);
}

static void bound(const GridPoint corners[3], GridPoint *low, GridPoint *high) {
    *low = *high = corners[0];
    for (size_t index = 1; index < 3; index++) {
        if (corners[index].x < low->x) low->x = corners[index].x;
        if (corners[index].y < low->y) low->y = corners[index].y;
        if (corners[index].x > high->x) high->x = corners[index].x;
        if (corners[index].y > high->y) high->y = corners[index].y;
    }
}

/* Finds the sample in a triangle that is farthest from it, if any is past the tolerance. */
static bool find_worst(const GridPoint corners[3], const float *heights, size_t stride,
                       double tolerance, GridPoint *worst) {
    double levels[3], whole = area(corners[0], corners[1], corners[2]), largest = tolerance * whole;
    for (size_t index = 0; index < 3; index++)
        levels[index] = heights[(size_t)corners[index].y * stride + (size_t)corners[index].x];
    bool found = false;
    GridPoint low, high, point;
    bound(corners, &low, &high);
    for (point.y = low.y; point.y <= high.y; point.y++) {
        for (point.x = low.x; point.x <= high.x; point.x++) {
            int32_t first = area(corners[1], corners[2], point),
                    second = area(corners[2], corners[0], point);
            int32_t third = area(corners[0], corners[1], point);
            if ((first | second | third) < 0) continue;
            double height = heights[(size_t)point.y * stride + (size_t)point.x];
            double error =
                fabs(first * levels[0] + second * levels[1] + third * levels[2] - whole * height);
            if (!(error > largest)) continue;
            largest = error;
            *worst = point;
            found = true;
        }
    }
    return found;
}

void triangulation_refine(Triangulation *mesh, const float *heights, size_t stride,
                          double tolerance) {
    for (int32_t before = 0; before != mesh->count;) {
        before = mesh->count;
        for (int32_t triangle = 0; triangle < before; triangle++) {
            if (!mesh->unchecked[triangle]) continue;
            mesh->unchecked[triangle] = false;
            GridPoint worst = {0, 0};
            if (find_worst(mesh->starts + 3 * triangle, heights, stride, tolerance, &worst))
                split(mesh, triangle, worst);
        }
    }
}
