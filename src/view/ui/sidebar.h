/* The list of steps, and the controls of the base land, the chosen step or the tool in hand. */
#ifndef VIEW_UI_SIDEBAR_H
#define VIEW_UI_SIDEBAR_H

#include "view/ui/key_rows.h"

/* Takes its place from the left of the window. */
void layout_sidebar(App *app, ScreenBox *window);

#endif
