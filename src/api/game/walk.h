/* A ray's way over the mesh of samples, from triangle to triangle, after Amanatides and Woo, "A
   Fast Voxel Traversal Algorithm for Ray Tracing". It only ever steps over an edge, so rounding can
   neither skip a triangle nor lead it back. */
#ifndef API_GAME_WALK_H
#define API_GAME_WALK_H

#include "model/world.h"
#include "ridgewarp_game.h"

/* The corners of a triangle. The second is in the north-east or the south-west of its cell. */
enum { NORTH_WEST, ASIDE, SOUTH_EAST, TRIANGLE_CORNERS };

typedef struct MeshVertex {
    int32_t column, row;
} MeshVertex;

/* A triangle, and the part of a ray that lies over it. A ray's time runs from 0 to 1. */
typedef struct Crossing {
    MeshVertex cell;
    bool north_east; /* which half of the cell */
    double enter, leave;
} Crossing;

typedef struct RayWalk {
    double start[2], way[2]; /* of the whole ray, in samples */
    double end;              /* the time at which the walk ends */
    Crossing next;           /* whose `leave` is not known yet */
    bool over;
} RayWalk;

/* Where a position lies along an axis, in samples. */
double mesh_place(const World *world, int axis, rw_position position);

/* Walks the part of a ray that is not above `ceiling`, which may be none. */
RayWalk walk_begin(const World *world, const rw_ray *ray, double ceiling);

/* Only for a walk that is not over. */
Crossing walk_step(RayWalk *walk);

MeshVertex crossing_corner(const Crossing *crossing, int corner);

/* A triangle's plane, and when the ray first touches it from above: INFINITY for not in that
   crossing. */
typedef struct Contact {
    double time;
    double rise[2]; /* meters per sample */
} Contact;

Contact find_contact(const RayWalk *walk, const rw_ray *ray, const Crossing *crossing,
                     const float heights[TRIANGLE_CORNERS]);

#endif
