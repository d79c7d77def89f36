#include "view/ui/toolbar.h"

#include "view/ui/actions.h"

#include <math.h>

enum { MAX_PRESETS = 64 };

/* The name gives way first in a narrow window. */
#define BRAND_WINDOW_WIDTH 1080.0f

static void draw_brand(ScreenBox box) {
    float x = box.x + 2, y = box.y + box.height / 2 + 8;
    gui_triangle((Point){x + 9, y}, (Point){x + 17, y - 12}, (Point){x + 25, y}, COLOR_FAINT);
    gui_triangle((Point){x, y}, (Point){x + 9, y - 17}, (Point){x + 18, y}, COLOR_ACCENT);
    cut_left(&box, 34, 0);
    label(box, FONT_TITLE, COLOR_TEXT, 0, "ridgewarp");
}

static void preset_menu(App *app, ScreenBox box) {
    MenuItem items[MAX_PRESETS];
    size_t count = 0;
    for (const rw_preset *preset; count < MAX_PRESETS && (preset = rw_preset_at(count)); count++)
        items[count] = (MenuItem){preset->name, preset->summary};
    const char *preset = app->document->preset;
    ControlText field = {.id = "preset", .name = "Preset", .value = preset ? preset : ""};
    if (button_width(field.name) + button_width(field.value) > box.width) field.name = "";
    Edit edit = menu(&app->widgets, box, field, items, count);
    if (edit.kind != EDIT_CHOSEN) return;
    app_end_tour(app);
    app_use_preset(app, rw_preset_at(edit.choice)->name);
}

static void export_progress(App *app, ScreenBox box) {
    double progress = app->exporting.progress;
    progress_bar(box, progress);
    Touch touch = gui_touch("Cancel export", box);
    label(box, FONT_BODY, COLOR_TEXT, 0.5f,
          touch.hovered ? "Cancel" : phrase("%.0f%%", floor(100 * progress)).text);
    offer_tip(touch, "Exporting", app->exporting.path.text);
    if (touch.clicked) app_cancel_export(app);
}

void layout_toolbar(App *app, ScreenBox box) {
    gui_begin_area("toolbar", box);
    gui_fill((ScreenBox){box.x, box.y + box.height - 1, box.width, 1}, COLOR_RULE, 0);
    ScreenBox row = inset(box, MARGIN, 10);
    if (box.width >= BRAND_WINDOW_WIDTH) draw_brand(cut_left(&row, 132, 0));
    preset_menu(app, cut_left(&row, box.width >= BRAND_WINDOW_WIDTH ? 192 : 136, 8));
    action_button(app, cut_left(&row, action_width(ACTION_NEW_SEED), 8), ACTION_NEW_SEED,
                  BUTTON_PLAIN);
    for (Action action = ACTION_UNDO; action <= ACTION_RESET; action++)
        action_button(app, cut_left(&row, action_width(action), 0), action, BUTTON_QUIET);

    ScreenBox export = cut_right(&row, 76, 8);
    if (app->exporting.running)
        export_progress(app, export);
    else
        action_button(app, export, ACTION_EXPORT, BUTTON_PRIMARY);
    const Action others[] = {ACTION_COPY, ACTION_SAVE, ACTION_OPEN, ACTION_NEW, ACTION_TOUR};
    for (size_t index = 0; index < COUNT_OF(others); index++) {
        bool chosen = others[index] == ACTION_TOUR && app->tour.step;
        action_button(app, cut_right(&row, action_width(others[index]), 0), others[index],
                      chosen ? BUTTON_CHOSEN : BUTTON_QUIET);
    }
    gui_end_area(0);
}
