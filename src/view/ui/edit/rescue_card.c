#include "view/ui/edit/rescue_card.h"

#include "os/clock.h"

#include <math.h>

#define CARD_WIDTH 400.0f
#define CARD_HEIGHT 112.0f
#define CARD_TOP 58.0f

double keep_unsaved_work(App *app) {
    Editor *editor = &app->editor;
    rw_error error;
    if (rescue_keep(&editor->rescue, &app->own, clock_seconds(), &error) != RW_OK &&
        !editor->rescue_failed) {
        editor->rescue_failed = true;
        notify(app, "Unsaved work would not survive a crash: %s", error.message);
        app->notice.is_error = true;
    }
    double due = editor->rescue.due > 0 ? editor->rescue.due : INFINITY;
    return editor->painting.due > 0 && !app->minimized ? fmin(due, editor->painting.due) : due;
}

static void restore(App *app) {
    rw_error error;
    bool was_unsaved = app->own.unsaved;
    if (!succeeded(app, rescue_restore(&app->editor.rescue, &app->own, &error), &error)) return;
    scene_go_home(&app->scene);
    notify(app, "Restored the unsaved work%s",
           was_unsaved ? ". Undo brings back what you had." : "");
}

void layout_rescue_card(App *app, ScreenBox viewport) {
    Rescue *rescue = &app->editor.rescue;
    if (!*rescue->found.folder.text) return;
    ScreenBox box = {roundf(viewport.x + (viewport.width - CARD_WIDTH) / 2), viewport.y + CARD_TOP,
                     CARD_WIDTH, CARD_HEIGHT};
    gui_begin_list("rescue", box);
    gui_fill(box, COLOR_POPUP, ROUNDING + 2);
    gui_outline(box, COLOR_ACCENT, ROUNDING + 2);
    box = inset(box, 16, MARGIN);
    Phrase when = {""};
    struct tm local;
    if (localtime_r(&rescue->time, &local))
        (void)strftime(when.text, sizeof when.text, "%Y-%m-%d at %H:%M", &local);
    label(cut_top(&box, 22, 2), FONT_BOLD, COLOR_TEXT, 0, "A window ended with unsaved work");
    label(cut_top(&box, 20, 14), FONT_BODY, COLOR_LABEL, 0,
          phrase("%.100s, changed on %s",
                 *rescue->file.text ? path_name(rescue->file.text) : "An untitled world", when.text)
              .text);
    if (button(cut_right(&box, 88, 8), BUTTON_PRIMARY, "Restore", NULL)) restore(app);
    if (button(cut_right(&box, 72, 8), BUTTON_PLAIN, "Later",
               "It is offered again at the next start."))
        stash_close(&rescue->found);
    if (button(cut_left(&box, 84, 0), BUTTON_QUIET, "Delete it", NULL)) {
        stash_delete(&rescue->found);
        rescue_find(rescue, &app->own);
    }
    gui_end_list(0);
}
