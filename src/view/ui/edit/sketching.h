/* Drawing a new figure on the map. */
#ifndef VIEW_UI_EDIT_SKETCHING_H
#define VIEW_UI_EDIT_SKETCHING_H

#include "view/ui/edit/marks.h"

const char *sketch_instructions(FigureForm form);

/* Returns whether it took the pointer. */
bool sketch_figure(App *app, const MapView *view, Touch touch);

#endif
