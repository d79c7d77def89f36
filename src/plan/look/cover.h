/* Plans what lies on the ground of a tile: its habitat, and its materials. */
#ifndef PLAN_LOOK_COVER_H
#define PLAN_LOOK_COVER_H

#include "plan/look/canvas.h"

/* Both add their planes to the canvas's input, which they are handed again for writing. The first
   needs its openness, and also runs the steps that waited for the habitat. */
void plan_habitat(const Canvas *canvas, const Settings *settings, ShadeInput *input);
void plan_coats(const Canvas *canvas, const Settings *settings, ShadeInput *input);

#endif
