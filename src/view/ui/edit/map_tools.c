#include "view/ui/edit/map_tools.h"

#include "view/ui/edit/commands.h"
#include "view/ui/edit/painting.h"
#include "view/ui/edit/rescue_card.h"
#include "view/ui/edit/selecting.h"
#include "view/ui/edit/sketching.h"
#include "view/ui/edit/tool_panel.h"

static bool use_tool(App *app, Touch touch) {
    MapView view = map_view(app);
    if (!tool_is_in_hand(&app->editor)) return select_and_drag(app, &view, touch);
    mark_other_steps(app, &view);
    return (app->editor.tool == TOOL_BRUSH ? paint_mask : sketch_figure)(app, &view, touch);
}

void map_tools(App *app, Touch *touch) {
    Editor *editor = &app->editor;
    app->scene.overlay = (Phrase){""};
    app->input.keeps_moves = editor->tool == TOOL_BRUSH;
    if (app->tour.step || !app->shows_panels) return;
    editor_follow(app);
    if (app->scene.camera == CAMERA_MAP) {
        bool taken = use_tool(app, *touch);
        if (taken && !touch->turned_aside) *touch = (Touch){.wheel = touch->wheel};
        if (tool_is_in_hand(editor)) touch->hovered = false;
        layout_tool_strip(app, app->scene.viewport);
    } else if (tool_is_in_hand(editor)) {
        editor_use_tool(app, TOOL_SELECT);
    }
    layout_rescue_card(app, app->scene.viewport);
    if (editor_shows_weight(app)) app->scene.overlay = editor->chosen;
}
