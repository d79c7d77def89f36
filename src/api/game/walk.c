#include "api/game/walk.h"

#include <math.h>

double mesh_place(const World *world, int axis, rw_position position) {
    return ((axis == 0 ? position.x : position.y) - world->origin[axis]) / world->spacing;
}

RayWalk walk_begin(const World *world, const rw_ray *ray, double ceiling) {
    double from = ray->from.height, to = ray->to.height;
    if (from > ceiling && to > ceiling) return (RayWalk){.over = true};
    double enter = from > ceiling ? (from - ceiling) / (from - to) : 0;
    RayWalk walk = {.end = to > ceiling ? (ceiling - from) / (to - from) : 1};
    double cell[2], within[2];
    for (int axis = 0; axis < 2; axis++) {
        walk.start[axis] = mesh_place(world, axis, ray->from);
        walk.way[axis] = mesh_place(world, axis, ray->to) - walk.start[axis];
        double place = walk.start[axis] + enter * walk.way[axis];
        cell[axis] = floor(place);
        within[axis] = place - cell[axis];
    }
    walk.next = (Crossing){{(int32_t)cell[0], (int32_t)cell[1]}, within[0] >= within[1], enter, 0};
    return walk;
}

/* When a ray leaves by an edge that is `distance` ahead of its start, at a `speed` toward it. */
static double exit_time(double distance, double speed) {
    return speed > 0 ? distance / speed : INFINITY;
}

/* The south-western half of a cell is the north-eastern one, turned about. */
Crossing walk_step(RayWalk *walk) {
    Crossing crossing = walk->next;
    int32_t turn = crossing.north_east ? 1 : -1;
    double x = walk->start[0] - crossing.cell.column, y = walk->start[1] - crossing.cell.row;
    double sideways = exit_time(crossing.north_east ? 1 - x : x, turn * walk->way[0]);
    double lengthways = exit_time(crossing.north_east ? y : 1 - y, -turn * walk->way[1]);
    double diagonal = exit_time(turn * (x - y), turn * (walk->way[1] - walk->way[0]));
    double first = sideways < lengthways ? sideways : lengthways;
    if (diagonal <= first) {
        first = diagonal;
    } else if (sideways == first) {
        walk->next.cell.column += turn;
    } else {
        walk->next.cell.row -= turn;
    }
    walk->over = first >= walk->end;
    crossing.leave = walk->over ? walk->end : first > crossing.enter ? first : crossing.enter;
    walk->next.north_east = !crossing.north_east;
    walk->next.enter = crossing.leave;
    return crossing;
}

MeshVertex crossing_corner(const Crossing *crossing, int corner) {
    bool east = corner == SOUTH_EAST || (corner == ASIDE && crossing->north_east);
    bool south = corner == SOUTH_EAST || (corner == ASIDE && !crossing->north_east);
    return (MeshVertex){crossing->cell.column + east, crossing->cell.row + south};
}

Contact find_contact(const RayWalk *walk, const rw_ray *ray, const Crossing *crossing,
                     const float heights[TRIANGLE_CORNERS]) {
    Contact contact = {.time = INFINITY};
    contact.rise[!crossing->north_east] = (double)heights[ASIDE] - heights[NORTH_WEST];
    contact.rise[crossing->north_east] = (double)heights[SOUTH_EAST] - heights[ASIDE];
    double times[] = {crossing->enter, crossing->leave}, clearance[2];
    for (int i = 0; i < 2; i++) {
        double x = (walk->start[0] - crossing->cell.column) + times[i] * walk->way[0];
        double y = (walk->start[1] - crossing->cell.row) + times[i] * walk->way[1];
        double height = ray->from.height + times[i] * (ray->to.height - ray->from.height);
        clearance[i] = height - (heights[NORTH_WEST] + x * contact.rise[0] + y * contact.rise[1]);
    }
    if (clearance[0] <= 0) {
        contact.time = times[0];
    } else if (clearance[1] <= 0) {
        double share = clearance[0] / (clearance[0] - clearance[1]);
        contact.time = times[0] + share * (times[1] - times[0]);
    }
    return contact;
}
