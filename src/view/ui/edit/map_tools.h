/* The editor's part of the viewport. */
#ifndef VIEW_UI_EDIT_MAP_TOOLS_H
#define VIEW_UI_EDIT_MAP_TOOLS_H

#include "view/ui/app.h"

/* It has the pointer first, and leaves in `touch` what the frame, camera and probe may use. */
void map_tools(App *app, Touch *touch);

#endif
