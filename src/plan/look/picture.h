/* Plans the layers that need tables: the pictures in color, and occlusion. */
#ifndef PLAN_LOOK_PICTURE_H
#define PLAN_LOOK_PICTURE_H

#include "model/look/light.h"
#include "plan/look/canvas.h"

/* These put the way to a nearby height into a table. */
void plan_put_offset(const Canvas *canvas, int32_t index, int32_t dx, int32_t dy);
void plan_put_tap(const Canvas *canvas, int32_t index, Tap tap);

/* 1 on a plane and less in a hollow. AS_DATA, it is never more; AS_PICTURE, it is rough, and up to
   MOST_OPENNESS on a ridge. */
Plane plan_openness(const Canvas *canvas, int product);

/* Arrows over the levels of a gray picture. */
Plane plan_arrows(const Canvas *canvas, Plane gray);

Plane plan_color(const Canvas *canvas);
Ramp plan_ramp(Plan *plan, const Look *look);

#endif
