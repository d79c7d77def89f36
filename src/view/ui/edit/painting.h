/* The brush on the map. */
#ifndef VIEW_UI_EDIT_PAINTING_H
#define VIEW_UI_EDIT_PAINTING_H

#include "view/ui/edit/marks.h"

/* Paints the chosen step, or a new one if that is no image. Returns whether it took the pointer. */
bool paint_mask(App *app, const MapView *view, Touch touch);

#endif
