/* The choice of layer, which the viewport, the tour and the export dialog all offer. */
#ifndef VIEW_UI_LAYER_MENU_H
#define VIEW_UI_LAYER_MENU_H

#include "view/ui/app.h"

/* A menu of all layers. `field` needs only its id and its tip. */
Edit layer_choice(App *app, ScreenBox box, ControlText field, rw_layer layer);

/* Chooses the layer that the viewport shows. */
void layer_menu(App *app, ScreenBox box, const char *id);

#endif
