/* The grid and the small square that the tour shows the warp by. */
#ifndef VIEW_UI_TOUR_SQUARE_H
#define VIEW_UI_TOUR_SQUARE_H

#include "view/ui/app.h"

/* Over the map, with a card at a corner of the room. */
void draw_tour_square(App *app, ScreenBox room);

#endif
