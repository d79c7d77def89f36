#include "view/model/eye.h"

#include <math.h>

void eye_aim(Eye *eye, double heading, double pitch, double half_field, ScreenBox viewport) {
    heading *= RADIANS_PER_DEGREE;
    pitch *= RADIANS_PER_DEGREE;
    float east = (float)sin(heading), south = (float)-cos(heading);
    float level = (float)cos(pitch), dip = (float)sin(pitch);
    float aspect = fmaxf(viewport.width, 1) / fmaxf(viewport.height, 1);
    float spread = (float)tan(half_field * RADIANS_PER_DEGREE) / fminf(aspect, 1);
    eye->forward = (Vector3){east * level, south * level, -dip};
    eye->right = (Vector3){-south, east, 0};
    eye->up = (Vector3){east * dip, south * dip, level};
    eye->spread = (Point){spread * aspect, spread};
}

static float dot(Vector3 a, Vector3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Vector3 eye_view(const Eye *eye, rw_point place, double height) {
    Vector3 offset = {(float)(place.x - eye->place.x), (float)(place.y - eye->place.y),
                      (float)(height - eye->altitude)};
    return (Vector3){dot(offset, eye->right) / eye->spread.x, dot(offset, eye->up) / eye->spread.y,
                     dot(offset, eye->forward)};
}

Vector3 eye_ray(const Eye *eye, ScreenBox viewport, Point point) {
    float right = (2 * (point.x - viewport.x) / viewport.width - 1) * eye->spread.x;
    float up = (1 - 2 * (point.y - viewport.y) / viewport.height) * eye->spread.y;
    return (Vector3){eye->forward.x + right * eye->right.x + up * eye->up.x,
                     eye->forward.y + right * eye->right.y + up * eye->up.y,
                     eye->forward.z + up * eye->up.z};
}

bool eye_sees(const Eye *eye, GroundRectangle ground, double low, double high) {
    unsigned all_beyond = ~0u;
    for (int corner = 0; corner < 8 && all_beyond; corner++) {
        rw_point place = {ground.x + (corner & 1 ? ground.width : 0),
                          ground.y + (corner & 2 ? ground.height : 0)};
        Vector3 view = eye_view(eye, place, corner & 4 ? high : low);
        all_beyond &= (view.x > view.z ? 1u : 0) | (view.x < -view.z ? 2u : 0) |
                      (view.y > view.z ? 4u : 0) | (view.y < -view.z ? 8u : 0) |
                      (view.z < 0 ? 16u : 0);
    }
    return all_beyond == 0;
}
