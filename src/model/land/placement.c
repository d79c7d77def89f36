#include "model/land/placement.h"

#include "model/angle.h"
#include "model/land/coast.h"

#include <math.h>

Turn turn_by(double degrees) {
    degrees = fmod(degrees, 360);
    Turn turn = {.cosine = sine(90 - degrees), .sine = sine(degrees)};
    if (turn.sine == 0) turn.cosine = copysign(1, turn.cosine);
    if (turn.cosine == 0) turn.sine = copysign(1, turn.sine);
    return turn;
}

void turn_to_world(Turn turn, double vector[2]) {
    double east = vector[0], south = vector[1];
    vector[0] = turn.cosine * east - turn.sine * south;
    vector[1] = turn.sine * east + turn.cosine * south;
}

bool lies_square(const Land *land) {
    return land->turn.sine == 0 || land->turn.cosine == 0;
}

double period_along(const World *world, const Land *land, int axis) {
    return world->span[land->turn.sine != 0 ? 1 - axis : axis];
}

static bool frame_fits(const World *world, const Land *land) {
    double along = fabs(land->turn.cosine), across = fabs(land->turn.sine);
    return along * land->frame[2] + across * land->frame[3] <= world->span[0] &&
           across * land->frame[2] + along * land->frame[3] <= world->span[1];
}

/* Such a land is level outside its frame, so it meets itself at any seam that lies there. */
static bool is_enclosed(const Land *land) {
    bool alone = land->source == SOURCE_VOLCANO || land->source == SOURCE_CRATER;
    bool bare = !has_fractal(land) && !has_warp(land) && !has_bump(land) && land->island == 0;
    return has_island_share(land) || (alone && bare && !land->mask.words);
}

void place_land(const World *world, Land *land) {
    land->turn = turn_by(land->rotation);
    bool asked = land->stamped;
    land->stamped = world->seamless && (asked || (is_enclosed(land) && frame_fits(world, land)));
    for (int axis = 0; axis < 2; axis++) {
        /* A frame that follows `origin` must give the same land in every period. */
        double corner = asked ? land->frame[axis] : wrap_position(world, axis, land->frame[axis]);
        land->turn.center[axis] = corner + land->frame[2 + axis] / 2;
        if (!land->stamped) continue;
        land->frame[axis] = corner;
        land->bump[axis] = stamp_position(world, land, axis, land->bump[axis]);
    }
}

World land_world(const World *world, const Land *land) {
    World own = *world;
    if (land->stamped) own.seamless = false;
    return own;
}

double stamp_position(const World *world, const Land *land, int axis, double meters) {
    return nearest_copy(world, axis, meters, land->turn.center[axis]);
}

double farthest_framed(double cell_width, double cell_height) {
    return 0x1p28 * fmin(cell_width, cell_height);
}
