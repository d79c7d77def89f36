#include "view/ui/layer_menu.h"

Edit layer_choice(App *app, ScreenBox box, ControlText field, rw_layer layer) {
    MenuItem items[RW_LAYER_COUNT];
    for (rw_layer each = 0; each < RW_LAYER_COUNT; each++)
        items[each] = (MenuItem){rw_layer_describe(each)->name, rw_layer_describe(each)->help};
    field.name = "Layer";
    field.value = items[layer].name;
    return menu(&app->widgets, box, field, items, RW_LAYER_COUNT);
}

void layer_menu(App *app, ScreenBox box, const char *id) {
    ControlText field = {.id = id,
                         .tip_title = "Layer (L and Shift+L)",
                         .tip = rw_layer_describe(app->scene.layer)->help};
    Edit edit = layer_choice(app, box, field, app->scene.layer);
    if (edit.kind == EDIT_CHOSEN) app->scene.layer = (rw_layer)edit.choice;
}
