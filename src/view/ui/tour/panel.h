/* The tour's text and its one control, in the sidebar's place. */
#ifndef VIEW_UI_TOUR_PANEL_H
#define VIEW_UI_TOUR_PANEL_H

#include "view/ui/app.h"

void layout_tour(App *app, ScreenBox box);

#endif
