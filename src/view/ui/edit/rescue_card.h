/* Keeping unsaved work safe, and offering back that of a window that was killed. */
#ifndef VIEW_UI_EDIT_RESCUE_CARD_H
#define VIEW_UI_EDIT_RESCUE_CARD_H

#include "view/ui/app.h"

/* Call it whenever the window wakes, and by the time that it last returned. */
double keep_unsaved_work(App *app);

void layout_rescue_card(App *app, ScreenBox viewport);

#endif
