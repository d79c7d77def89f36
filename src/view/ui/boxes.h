/* Cutting a box into rows and columns, and putting text in them. */
#ifndef VIEW_UI_BOXES_H
#define VIEW_UI_BOXES_H

#include "view/ui/gui.h"

ScreenBox inset(ScreenBox box, float across, float down);

/* Each takes a strip off a box, and then a gap, and returns the strip. */
ScreenBox cut_left(ScreenBox *box, float width, float gap);
ScreenBox cut_right(ScreenBox *box, float width, float gap);
ScreenBox cut_top(ScreenBox *box, float height, float gap);

/* One line, centered vertically and clipped. `align` is 0 for left, 0.5 for center, 1 for right. */
void label(ScreenBox box, Font font, uint32_t color, float align, const char *text);

/* Wrapped text at the top of a box, which it is then cut from. */
void paragraph(ScreenBox *box, Font font, uint32_t color, const char *text, float gap);

#endif
