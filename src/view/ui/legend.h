/* The scale bar, the compass and the legend. */
#ifndef VIEW_UI_LEGEND_H
#define VIEW_UI_LEGEND_H

#include "view/ui/app.h"

#define LEGEND_HEIGHT 60.0f
#define COLOR_FOLD 0xFF00AAFFu /* in the picture of det J */

void draw_scale_bar(const App *app, ScreenBox room);
void draw_compass(const App *app, ScreenBox room);
void draw_legend(const App *app, ScreenBox room);

#endif
