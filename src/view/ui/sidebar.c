#include "view/ui/sidebar.h"

#include "view/ui/edit/commands.h"
#include "view/ui/edit/step_list.h"
#include "view/ui/edit/step_panel.h"
#include "view/ui/edit/tool_panel.h"

#include <math.h>

/* From this width of the window, the list has a column of its own. Below it, the list lies above
   the controls, and takes at most a share of their height. */
#define WIDE_WINDOW 1400.0f
#define LIST_SHARE 0.39f

/* The first stage says where the image lies, which one line can tell. */
static void layout_base(App *app, ScreenBox *column) {
    key_states_refresh(&app->key_states, app->document, "", app->input.held[0]);
    ScreenBox box = cut_top(column, HEADING_HEIGHT, 0);
    bool open = heading(box, rw_parameter_at(0)->stage, false);
    const rw_recipe *recipe = app->document->shown;
    rw_region region = rw_recipe_region(recipe);
    if (!open)
        label(box, FONT_SMALL, COLOR_FAINT, 1,
              phrase("seed %.0f · %u × %u · %s", recipe_number(recipe, "seed"), region.width,
                     region.height, distance_phrase(recipe_number(recipe, "extent")).text)
                  .text);
    layout_stages(app, column, layout_stage(app, column, 0, open));
}

/* Each type of step has an area of its own, and so its own scroll and folded headings. */
static void layout_controls(App *app, ScreenBox box) {
    Editor *editor = &app->editor;
    bool has_tool = tool_is_in_hand(editor);
    Phrase id = phrase("controls %s",
                       has_tool ? "tool" : step_type(app->own.recipe, editor->chosen.text).text);
    float top = box.y - gui_begin_area(id.text, box);
    ScreenBox column = {box.x + MARGIN, top + ROW_GAP, box.width - 2 * MARGIN - 2, 0};
    (has_tool               ? layout_tool_panel
     : *editor->chosen.text ? layout_step_panel
                            : layout_base)(app, &column);
    gui_end_area(column.y - top + MARGIN);
}

void layout_sidebar(App *app, ScreenBox *window) {
    editor_follow(app);
    handle_editor_shortcut(app);
    bool wide = window->width >= WIDE_WINDOW;
    if (wide) layout_step_list(app, cut_left(window, STEPS_WIDTH, 0), true);
    ScreenBox box = cut_left(window, SIDEBAR_WIDTH, 0);
    if (!wide && !tool_is_in_hand(&app->editor))
        layout_step_list(
            app, cut_top(&box, fminf(step_list_height(app), roundf(LIST_SHARE * box.height)), 0),
            false);
    editor_follow(app);
    layout_controls(app, box);
}
