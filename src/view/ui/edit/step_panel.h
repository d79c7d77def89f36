/* The controls of the chosen step. */
#ifndef VIEW_UI_EDIT_STEP_PANEL_H
#define VIEW_UI_EDIT_STEP_PANEL_H

#include "view/ui/app.h"

void layout_step_panel(App *app, ScreenBox *column);

#endif
