/* The list of steps, and the menu that adds one. */
#ifndef VIEW_UI_EDIT_STEP_LIST_H
#define VIEW_UI_EDIT_STEP_LIST_H

#include "view/ui/app.h"

/* The height that would show all of it. */
float step_list_height(const App *app);

/* `roomy` is for a column of its own, where it also says how to begin. */
void layout_step_list(App *app, ScreenBox box, bool roomy);

#endif
