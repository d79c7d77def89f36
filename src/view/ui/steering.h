/* Moves the camera by the pointer and the keys. Looking around never changes the document. */
#ifndef VIEW_UI_STEERING_H
#define VIEW_UI_STEERING_H

#include "view/ui/app.h"

void steer(App *app, Touch touch);

#endif
