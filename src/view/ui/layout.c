#include "view/ui/layout.h"

#include "view/ui/actions.h"
#include "view/ui/dialog/box.h"
#include "view/ui/sidebar.h"
#include "view/ui/status.h"
#include "view/ui/toolbar.h"
#include "view/ui/tour/panel.h"
#include "view/ui/viewport.h"

void layout_window(App *app) {
    Widgets *widgets = &app->widgets;
    handle_shortcut(app);
    ScreenBox box = {0, 0, widgets->window.x, widgets->window.y};

    /* A tiling window manager may ignore the window's least size. */
    if (app->shows_panels && box.width > 1.5f * SIDEBAR_WIDTH && box.height > 5 * TOOLBAR_HEIGHT) {
        layout_toolbar(app, cut_top(&box, TOOLBAR_HEIGHT, 0));
        box.height -= STATUS_HEIGHT;
        layout_status(app, (ScreenBox){0, box.y + box.height, box.width, STATUS_HEIGHT});
        if (app->tour.step) {
            key_states_refresh(&app->key_states, app->document, "", app->input.held[0]);
            layout_tour(app, cut_left(&box, SIDEBAR_WIDTH, 0));
        } else {
            layout_sidebar(app, &box);
        }
    }
    layout_viewport(app, box);
    layout_dialog(app);
    if (widgets->event.kind == EVENT_BUTTON && widgets->event.action == GLFW_RELEASE)
        document_end_gesture(app->document);
}
