/* The strip of tools on the map, their keys, and the panel of the one in hand. */
#ifndef VIEW_UI_EDIT_TOOL_PANEL_H
#define VIEW_UI_EDIT_TOOL_PANEL_H

#include "view/ui/app.h"

/* Whether a tool has the panel to itself. */
bool tool_is_in_hand(const Editor *editor);

void layout_tool_strip(App *app, ScreenBox viewport);
void layout_tool_panel(App *app, ScreenBox *column);
void handle_editor_shortcut(App *app);

#endif
