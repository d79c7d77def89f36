/* Where the user looks from. Nothing here is part of the document. */
#ifndef VIEW_MODEL_CAMERA_H
#define VIEW_MODEL_CAMERA_H

#include "view/model/eye.h"
#include "view/model/tile_tree.h"

typedef enum Camera { CAMERA_MAP, CAMERA_3D, CAMERA_FLY, CAMERA_WALK, CAMERA_COUNT } Camera;

extern const char *const camera_names[CAMERA_COUNT + 1];

#define LEAST_PITCH 2.0
#define MOST_PITCH 89.0
#define LEAST_DISTANCE 0.001
#define MOST_DISTANCE 64.0
#define FARTHEST_PLACE 1e9 /* meters from the world's middle, each way */
#define HIGHEST_FLIGHT 1e6

/* Around the middle of a focus. Angles are degrees clockwise from north, and down from level. */
typedef struct Orbit {
    double heading, pitch;
    double distance; /* in lengths of the focus's longer side */
} Orbit;

Orbit orbit_home(bool surroundings);

/* By a drag in points, and by notches of the wheel. */
void orbit_turn(Orbit *orbit, Point drag);
void orbit_zoom(Orbit *orbit, double notches);

/* What both kinds of camera need to know of the world and the window. */
typedef struct Stage {
    const TileTree *tree;
    GroundRectangle image;
    ScreenBox viewport;
    bool block; /* the image stands alone */
} Stage;

/* It rises as far as it must to clear the ground. */
Eye orbit_eye(Orbit orbit, GroundRectangle focus, const Stage *stage);

/* Of one who flies or walks. */
typedef struct Pose {
    rw_point place;
    double above; /* the ground or the water there */
    double heading, pitch;
} Pose;

/* About where the orbit's eye is. */
Pose pose_of_orbit(Orbit orbit, GroundRectangle focus);
void pose_turn(Pose *pose, Point drag);

/* The height of a walker's eyes, below which no one flies. */
double standing_height(const Stage *stage);

/* Goes on for some seconds to the right (x), ahead (y) and up (z); 1 is the usual pace. */
void pose_fly(Pose *pose, Vector3 pace, double seconds, const Stage *stage);
void pose_walk(Pose *pose, Vector3 pace, double seconds, const Stage *stage);

Eye pose_eye(Pose pose, const Stage *stage);

/* Between the ground and the viewport. False means behind the eye, or in the sky. */
bool stage_project(const Stage *stage, const Eye *eye, rw_point world, Point *point);
bool stage_pick(const Stage *stage, const Eye *eye, Point point, rw_point *world);

#endif
