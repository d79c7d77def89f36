#include "view/model/camera.h"

#include <math.h>

/* Half the field of view along the viewport's shorter side, in degrees. */
#define ORBIT_FIELD 22.0
#define POSE_FIELD 28.0

/* The land reaches at least so many image widths, up to a clear day's meters, and farther for an
   eye that is far off or high up. */
#define REACH_IMAGES 2.5
#define CLEAR_DAY 48000.0
#define REACH_DISTANCES 4.0
#define REACH_HEIGHTS 12.0

/* Of an orbit's distance: how far its eye stays over the ground. */
#define CLEARANCE 0.06

/* In the finest cells, so that a tiny world has a tiny walker; 1.75 m in any other. */
#define STANDING_CELLS 7.0

/* A second's way: a walker's in standing heights, and a flyer's in heights over the ground. */
#define WALKING_SPEED 3.0
#define FLYING_SPEED 1.2
#define SLOWEST_FLIGHT 10.0 /* in standing heights */

/* Degrees for each point of a drag, and what a notch of the wheel does to an orbit's distance. */
#define ORBIT_TURN 0.25
#define ORBIT_TILT 0.2
#define POSE_TURN 0.15
#define NOTCH_FACTOR 1.15

const char *const camera_names[] = {"map", "3d", "fly", "walk", NULL};

Orbit orbit_home(bool surroundings) {
    return surroundings ? (Orbit){32, 16, 0.66} : (Orbit){32, 30, 1.5};
}

void orbit_turn(Orbit *orbit, Point drag) {
    orbit->heading = remainder(orbit->heading + ORBIT_TURN * drag.x, 360);
    orbit->pitch = clamp(orbit->pitch + ORBIT_TILT * drag.y, LEAST_PITCH, MOST_PITCH);
}

void orbit_zoom(Orbit *orbit, double notches) {
    orbit->distance =
        clamp(orbit->distance * pow(NOTCH_FACTOR, -notches), LEAST_DISTANCE, MOST_DISTANCE);
}

static double least_reach(const Stage *stage) {
    return fmin(REACH_IMAGES * fmax(stage->image.width, stage->image.height), CLEAR_DAY);
}

/* Coarse tiles come first and stay, so the eye holds still while finer ones arrive. */
static double mean_height(const TileTree *tree, rw_point center, double width) {
    enum { SIDE = 7 };
    double sum = 0, count = 0;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            rw_point place = {center.x + width * ((column + 0.5) / SIDE - 0.5),
                              center.y + width * ((row + 0.5) / SIDE - 0.5)};
            KnownHeight known = tile_tree_height(tree, place, width / TILE_CELLS);
            sum += known.height;
            count += known.spacing > 0;
        }
    }
    return count > 0 ? sum / count : 0;
}

/* The altitude from which the nearer half of the way to the target is clear. */
static double clear_altitude(const Stage *stage, rw_point from, rw_point target, double aim,
                             double distance) {
    enum { STEPS = 8 };
    double altitude = -INFINITY;
    for (int step = 0; step <= STEPS; step++) {
        double share = 0.5 * step / STEPS;
        rw_point place = {from.x + share * (target.x - from.x),
                          from.y + share * (target.y - from.y)};
        KnownHeight known = tile_tree_height(stage->tree, place, distance / 256);
        double margin = CLEARANCE * distance * (1 - 2 * share);
        if (known.spacing > 0)
            altitude = fmax(altitude, aim + (known.height + margin - aim) / (1 - share));
    }
    return altitude;
}

Pose pose_of_orbit(Orbit orbit, GroundRectangle focus) {
    double distance = orbit.distance * fmax(focus.width, focus.height);
    double heading = orbit.heading * RADIANS_PER_DEGREE, pitch = orbit.pitch * RADIANS_PER_DEGREE;
    double back = distance * cos(pitch);
    rw_point target = ground_center(focus);
    return (Pose){{target.x - back * sin(heading), target.y + back * cos(heading)},
                  distance * sin(pitch),
                  orbit.heading,
                  orbit.pitch};
}

Eye orbit_eye(Orbit orbit, GroundRectangle focus, const Stage *stage) {
    double width = fmax(focus.width, focus.height), distance = orbit.distance * width;
    Pose pose = pose_of_orbit(orbit, focus);
    rw_point target = ground_center(focus);
    double back = hypot(target.x - pose.place.x, target.y - pose.place.y);
    double land = mean_height(stage->tree, target, fmin(distance, width));

    /* A block's near corner looms larger than its far one, so the eye aims below its center. */
    double aim = land - (stage->block ? 0.09 * back / fmax(orbit.distance, 1) : 0);
    Eye eye = {.place = pose.place, .reach = fmax(least_reach(stage), REACH_DISTANCES * distance)};
    eye.altitude = fmax(aim + pose.above, clear_altitude(stage, eye.place, target, aim, distance));
    eye.above = eye.altitude - aim;
    eye_aim(&eye, orbit.heading, atan2(eye.above, back) / RADIANS_PER_DEGREE, ORBIT_FIELD,
            stage->viewport);
    return eye;
}

void pose_turn(Pose *pose, Point drag) {
    pose->heading = remainder(pose->heading + POSE_TURN * drag.x, 360);
    pose->pitch = clamp(pose->pitch + POSE_TURN * drag.y, -MOST_PITCH, MOST_PITCH);
}

double standing_height(const Stage *stage) {
    return STANDING_CELLS * stage->tree->grid.finest;
}

static KnownHeight ground_under(Pose pose, const Stage *stage) {
    return tile_tree_height(stage->tree, pose.place, pose.above / 64);
}

static void stride(Pose *pose, double right, double ahead) {
    double heading = pose->heading * RADIANS_PER_DEGREE;
    rw_point to = {pose->place.x + right * cos(heading) + ahead * sin(heading),
                   pose->place.y + right * sin(heading) - ahead * cos(heading)};
    pose->place = (rw_point){clamp(to.x, -FARTHEST_PLACE, FARTHEST_PLACE),
                             clamp(to.y, -FARTHEST_PLACE, FARTHEST_PLACE)};
}

void pose_fly(Pose *pose, Vector3 pace, double seconds, const Stage *stage) {
    double least = standing_height(stage), pitch = pose->pitch * RADIANS_PER_DEGREE;
    double way = seconds * fmax(FLYING_SPEED * pose->above, SLOWEST_FLIGHT * least);
    KnownHeight before = ground_under(*pose, stage);
    stride(pose, way * pace.x, way * pace.y * cos(pitch));
    KnownHeight after = ground_under(*pose, stage);
    double rise = way * (pace.z - pace.y * sin(pitch));
    if (before.spacing > 0 && after.spacing > 0) rise -= after.height - before.height;
    pose->above = clamp(pose->above + rise, least, HIGHEST_FLIGHT);
}

void pose_walk(Pose *pose, Vector3 pace, double seconds, const Stage *stage) {
    double way = seconds * WALKING_SPEED * standing_height(stage);
    stride(pose, way * pace.x, way * pace.y);
}

Eye pose_eye(Pose pose, const Stage *stage) {
    /* A coarse tile's summary may lie below its ground, by about one of its cells. */
    KnownHeight ground = ground_under(pose, stage);
    Eye eye = {.place = pose.place, .above = fmax(pose.above, standing_height(stage))};
    eye.altitude = ground.height + fmax(eye.above, ground.spacing);
    eye.reach = fmax(least_reach(stage), REACH_HEIGHTS * eye.above);
    eye_aim(&eye, pose.heading, pose.pitch, POSE_FIELD, stage->viewport);
    return eye;
}

bool stage_project(const Stage *stage, const Eye *eye, rw_point world, Point *point) {
    ScreenBox viewport = stage->viewport;
    Vector3 view = eye_view(eye, world, tile_tree_height(stage->tree, world, 0).height);
    if (view.z < eye->above / 100) return false;
    *point = (Point){viewport.x + viewport.width * (1 + view.x / view.z) / 2,
                     viewport.y + viewport.height * (1 - view.y / view.z) / 2};
    return true;
}

static rw_point along(const Eye *eye, Vector3 ray, double length) {
    return (rw_point){eye->place.x + ray.x * length, eye->place.y + ray.y * length};
}

static bool is_underground(const Stage *stage, const Eye *eye, Vector3 ray, double length) {
    rw_point place = along(eye, ray, length);
    GroundRectangle image = stage->image;
    if (stage->block && (place.x < image.x || place.x > image.x + image.width ||
                         place.y < image.y || place.y > image.y + image.height))
        return false;
    KnownHeight known = tile_tree_height(stage->tree, place, length / 2048);
    return known.spacing > 0 && eye->altitude + ray.z * length < known.height;
}

bool stage_pick(const Stage *stage, const Eye *eye, Point point, rw_point *world) {
    Vector3 ray = eye_ray(eye, stage->viewport, point);
    double near = 0, far = eye->above / 16;
    while (!is_underground(stage, eye, ray, far)) {
        near = far;
        far *= 1.01;
        if (far > eye->reach) return false;
    }
    for (int halving = 0; halving < 12; halving++) {
        double middle = (near + far) / 2;
        *(is_underground(stage, eye, ray, middle) ? &far : &near) = middle;
    }
    *world = along(eye, ray, far);
    return true;
}
