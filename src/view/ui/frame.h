/* The recipe's image as a frame on the map: its edges move it, and its corners resize it. */
#ifndef VIEW_UI_FRAME_H
#define VIEW_UI_FRAME_H

#include "view/ui/app.h"

/* Says whether the frame has the pointer. */
bool drag_frame(App *app, Touch touch);
void draw_frame(const App *app);

/* Moves the frame to the middle of the view, and on the map makes it fill the view. */
void frame_the_view(App *app);
bool frame_can_move(const App *app);

#endif
