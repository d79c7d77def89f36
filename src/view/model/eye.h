/* A view into the world, where x is east, y south and z up, in meters. */
#ifndef VIEW_MODEL_EYE_H
#define VIEW_MODEL_EYE_H

#include "view/model/base.h"

/* Floats serve for offsets from the eye, and never for places in the world. */
typedef struct Vector3 {
    float x, y, z;
} Vector3;

typedef struct Eye {
    rw_point place;
    double altitude;
    double above; /* over the land around it, which sets the scale of the air and the shadows */
    double reach; /* over level ground, to where the land has faded into the sky */
    Vector3 forward, right, up;
    Point spread; /* the tangents of half the field of view */
} Eye;

/* In degrees: clockwise from north, down from level, and half the view's shorter side. */
void eye_aim(Eye *eye, double heading, double pitch, double half_field, ScreenBox viewport);

/* Where a point lies to the right of, above and ahead of the eye, with the edges of the view where
   the first two equal the third. */
Vector3 eye_view(const Eye *eye, rw_point place, double height);

/* The direction through a point of the viewport. */
Vector3 eye_ray(const Eye *eye, ScreenBox viewport, Point point);

/* False only if nothing of a box can be in the view. */
bool eye_sees(const Eye *eye, GroundRectangle ground, double low, double high);

#endif
