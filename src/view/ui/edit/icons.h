/* The editor's small pictures. */
#ifndef VIEW_UI_EDIT_ICONS_H
#define VIEW_UI_EDIT_ICONS_H

#include "view/ui/widgets.h"

/* `name` is a type of step, a form, or what a button does. */
void draw_icon(const char *name, Point center, uint32_t color);

/* `title` is the id, and heads the tooltip. */
bool icon_button(ScreenBox box, ButtonStyle style, const char *icon, const char *title,
                 const char *tip);

#endif
