#include "view/ui/tour/panel.h"

#include "view/ui/layer_menu.h"
#include "view/ui/sidebar.h"

#define FOOT_HEIGHT 44.0f

static void step_buttons(App *app, ScreenBox row) {
    int step = app->tour.step;
    bool last = step == TOUR_STEP_COUNT;
    bool leaves = button(cut_left(&row, 64, 0), BUTTON_QUIET, "Leave", NULL);
    bool next = button(cut_right(&row, 76, 8), BUTTON_PRIMARY, last ? "Finish" : "Next", NULL);
    if (button(cut_right(&row, 64, 0), step > 1 ? BUTTON_PLAIN : BUTTON_DISABLED, "Back", NULL))
        app_show_tour_step(app, step - 1);
    if (next && !last) app_show_tour_step(app, step + 1);
    if (leaves || (next && last)) app_end_tour(app);
}

void layout_tour(App *app, ScreenBox box) {
    box.height -= FOOT_HEIGHT;
    ScreenBox foot = {box.x, box.y + box.height, box.width, FOOT_HEIGHT};
    float top = box.y - gui_begin_area("tour", box);
    ScreenBox column = {box.x + 18, top + 14, box.width - 36, 0};
    int step = app->tour.step;
    const TourStep *shown = tour_step(&app->tour);
    ScreenBox marks = cut_top(&column, 3, 10);
    float mark_width = (marks.width + ROW_GAP) / TOUR_STEP_COUNT - ROW_GAP;
    for (int mark = 1; mark <= TOUR_STEP_COUNT; mark++)
        gui_fill(cut_left(&marks, mark_width, ROW_GAP), mark <= step ? COLOR_ACCENT : COLOR_RULE,
                 0);
    paragraph(&column, FONT_TITLE, COLOR_TEXT, shown->title, 8);
    paragraph(&column, FONT_BODY, COLOR_LABEL, shown->idea, 12);
    layout_key(app, &column, rw_parameter_find(shown->key));
    if (shown->frees_layer) layer_menu(app, cut_top(&column, ROW_HEIGHT, ROW_GAP), "tour layer");
    column.y += 8;
    paragraph(&column, FONT_BODY, COLOR_TEXT, shown->task, 8);
    double fold = app->tour.study.first_fold;
    if (shown->layer == RW_LAYER_DETJ && recipe_number(app->document->shown, "warp") >= fold)
        paragraph(&column, FONT_BODY, COLOR_ACCENT, phrase("There: it folded at %.2f.", fold).text,
                  8);
    gui_end_area(column.y - top);

    /* Last, since leaving ends the lesson. */
    gui_begin_area("tour steps", foot);
    step_buttons(app, inset(foot, 18, 8));
    gui_end_area(0);
}
