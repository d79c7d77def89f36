/* Choosing steps on the map, and dragging them and their handles. */
#ifndef VIEW_UI_EDIT_SELECTING_H
#define VIEW_UI_EDIT_SELECTING_H

#include "view/ui/edit/marks.h"

/* Returns whether the pointer is on something of the chosen step's, or holds it. */
bool select_and_drag(App *app, const MapView *view, Touch touch);

/* The outlines of all steps, faintly. */
void mark_other_steps(const App *app, const MapView *view);

#endif
