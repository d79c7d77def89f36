/* The box in which the window asks its question. */
#ifndef VIEW_UI_DIALOG_BOX_H
#define VIEW_UI_DIALOG_BOX_H

#include "view/ui/app.h"

void layout_dialog(App *app);

#endif
