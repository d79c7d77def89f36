#include "view/ui/dialog/box.h"

#include "os/error.h"
#include "view/model/saving.h"
#include "view/ui/dialog/export.h"

#include <math.h>
#include <string.h>

#define BUTTON_HEIGHT 30.0f
#define ENTRY_HEIGHT 23.0f

/* Where the list is of, with its start left out if it is long, and which files it shows. */
static void show_place(App *app, ScreenBox row) {
    Dialog *dialog = &app->dialog;
    FileFilter filter = dialog_filter(dialog);
    const MenuItem items[] = {{filter.name.text, NULL}, {"All files", NULL}};
    ControlText field = {.id = "filter", .name = "Show", .value = items[dialog->shows_all].name};
    Edit edit = menu(&app->widgets, cut_right(&row, 256, 8), field, items, COUNT_OF(items));
    if (edit.kind == EDIT_CHOSEN) dialog->shows_all = dialog->focusing = edit.choice == 1;
    dialog_list_folder(dialog);
    const char *place = *dialog->whole_folder.text ? dialog->whole_folder.text : "No such folder";
    bool fits = gui_text_size(FONT_SMALL, place, 0).x <= row.width;
    label(row, FONT_SMALL, COLOR_FAINT, fits ? 0 : 1, place);
}

static void show_folder(Dialog *dialog, ScreenBox box) {
    gui_fill(box, COLOR_PANEL, ROUNDING);
    box = inset(box, ROW_GAP, ROW_GAP);
    float scroll = gui_begin_list(dialog->folder.text, box);
    size_t end = (size_t)fminf((scroll + box.height) / ENTRY_HEIGHT + 1, (float)dialog->row_count);
    for (size_t index = (size_t)(scroll / ENTRY_HEIGHT); index < end; index++) {
        FolderRow entry = dialog->rows[index];
        ScreenBox row = {box.x, box.y - scroll + (float)index * ENTRY_HEIGHT, box.width - MARGIN,
                         ENTRY_HEIGHT};
        Touch touch = gui_touch(phrase("file=%s", entry.name).text, row);
        if (touch.hovered) gui_fill(row, COLOR_HOVER, ROUNDING);
        uint32_t color = entry.is_folder ? COLOR_TEXT : COLOR_LABEL;
        if (strcmp(entry.name, path_name(dialog->path.text)) == 0) color = COLOR_ACCENT;
        label(inset(row, 8, 0), FONT_BODY, color, 0,
              phrase("%s%s", entry.name, entry.is_folder ? "/" : "").text);
        if (touch.clicked) dialog_pick_entry(dialog, entry.name);
    }
    gui_end_list((float)dialog->row_count * ENTRY_HEIGHT);
}

static rw_status write_file(App *app, const char *path, rw_error *message) {
    Dialog *dialog = &app->dialog;
    bool saves = dialog->kind == DIALOG_SAVE;
    if (!saves && exporter_submit(NULL, app->document, dialog->export, path, message) != RW_OK)
        return RW_INVALID;
    if (path_exists(path) && strcmp(path, dialog->replacing.text) != 0) {
        dialog->replacing = path_of(path);
        if (dialog_wants_folder(dialog))
            return fail(message, RW_CANCELLED,
                        "That folder exists. Replace an earlier export in it, if it has one?");
        return fail(message, RW_CANCELLED, "%s exists. Replace it%s?", path_name(path),
                    saves ? ", and any comments in it" : "");
    }
    rw_status status = saves ? app_save(app, path, message) : app_export(app, path, message);
    if (status == RW_OK && dialog->then_quit) app_ask_to_quit(app);
    return status;
}

static void confirm(App *app) {
    Dialog *dialog = &app->dialog;
    DialogKind kind = dialog->kind;
    Path path = dialog_typed_path(dialog);
    dialog->focusing = true;
    if (!*path.text) return;
    if (path_is_folder(path.text) && !dialog_wants_folder(dialog)) {
        dialog_enter_folder(dialog, path.text, "");
        return;
    }
    if (kind == DIALOG_SAVE) path = document_save_name(&app->own, path.text);
    rw_status status = dialog_writes(dialog) ? write_file(app, path.text, &dialog->message)
                       : kind == DIALOG_OPEN
                           ? app_open(app, path.text, &dialog->message)
                           : document_set(&app->own, dialog->key, path.text, &dialog->message);
    if (status == RW_OK && dialog->kind == kind) dialog_close(dialog);
}

static Phrase export_title(const App *app) {
    rw_recipe *recipe = recipe_copy(app->document->shown);
    (void)export_choice_apply(app->dialog.export, recipe, NULL);
    rw_region region = rw_recipe_region(recipe);
    Phrase spacing = distance_phrase(recipe_number(recipe, "spacing"));
    rw_recipe_destroy(recipe);
    return phrase("Export %u × %u samples, %s apart", region.width, region.height, spacing.text);
}

static Phrase dialog_title(const App *app) {
    switch (app->dialog.kind) {
    case DIALOG_OPEN: return phrase("Open a recipe or a heightmap");
    case DIALOG_CHOOSE: return phrase("Choose the %s file", app->dialog.key);
    case DIALOG_SAVE: return phrase("Save the recipe");
    case DIALOG_EXPORT: return export_title(app);
    case DIALOG_REPORT: return phrase("Exported to %s", path_name(app->exporting.path.text));
    default: return phrase(app->own.unsaved ? "Save before quitting?" : "Quit during the export?");
    }
}

static void ask_for_file(App *app, ScreenBox box, ScreenBox buttons) {
    Dialog *dialog = &app->dialog;
    if (dialog->kind == DIALOG_EXPORT) layout_export_choices(app, &box);
    bool focuses = dialog->focusing;
    dialog->focusing = false;
    Typing typing = gui_text_field("path", cut_top(&box, BUTTON_HEIGHT, 8), dialog->path.text,
                                   sizeof dialog->path.text, focuses);
    if (typing == TYPING_CHANGED) *dialog->message.message = *dialog->replacing.text = '\0';

    show_place(app, cut_top(&box, ROW_HEIGHT, 6));
    const char *message = dialog->message.message;
    float height = *message ? gui_text_size(FONT_BODY, message, box.width).y + 8 : 0;
    show_folder(dialog, cut_top(&box, fmaxf(box.height - height, 40), 8));
    bool warns = *message && dialog->message.status == RW_CANCELLED;
    paragraph(&box, FONT_BODY, warns ? COLOR_ACCENT : COLOR_ERROR, message, 0);

    static const char *const verbs[] = {[DIALOG_OPEN] = "Open",
                                        [DIALOG_CHOOSE] = "Choose",
                                        [DIALOG_SAVE] = "Save",
                                        [DIALOG_EXPORT] = "Export"};
    const char *verb = warns ? "Replace" : verbs[dialog->kind];
    if (button(buttons, BUTTON_PRIMARY, verb, NULL) || typing == TYPING_ENTERED) confirm(app);
}

static void ask_to_quit(App *app, ScreenBox box, ScreenBox main_button, ScreenBox other_button) {
    bool unsaved = app->own.unsaved;
    Phrase text =
        phrase("%s%s", unsaved ? "The recipe has changes that are not saved. " : "",
               app->exporting.running ? "Quitting cancels the export that is running." : "");
    paragraph(&box, FONT_BODY, COLOR_LABEL, text.text, 0);
    Widgets *widgets = &app->widgets;
    if (button(unsaved ? other_button : main_button, BUTTON_PLAIN, unsaved ? "Discard" : "Quit",
               NULL))
        app->quitting = true;
    if (unsaved && (button(main_button, BUTTON_PRIMARY, "Save first", NULL) ||
                    key_pressed(widgets, GLFW_KEY_ENTER))) {
        dialog_close(&app->dialog);
        app_ask_to_save(app, true);
    }
}

static void show_report(App *app, ScreenBox box, ScreenBox buttons) {
    layout_export_report(app, box);
    Widgets *widgets = &app->widgets;
    if (button(cut_right(&buttons, 96, 8), BUTTON_PRIMARY, "Close", NULL) ||
        key_pressed(widgets, GLFW_KEY_ENTER) || key_pressed(widgets, GLFW_KEY_ESCAPE))
        dialog_close(&app->dialog);
    label(buttons, FONT_SMALL, COLOR_FAINT, 0, "This is also in the folder's import.txt.");
}

static void ask(App *app, ScreenBox box, ScreenBox buttons) {
    ScreenBox main_button = cut_right(&buttons, 96, 8), cancel_button = cut_right(&buttons, 84, 0);
    if (app->dialog.kind == DIALOG_QUIT)
        ask_to_quit(app, box, main_button, cut_left(&buttons, 84, 0));
    else
        ask_for_file(app, box, main_button);
    if (button(cancel_button, BUTTON_PLAIN, "Cancel", NULL) ||
        key_pressed(&app->widgets, GLFW_KEY_ESCAPE))
        dialog_close(&app->dialog);
}

void layout_dialog(App *app) {
    Dialog *dialog = &app->dialog;
    if (dialog->kind == DIALOG_NONE) return;
    Point window = app->widgets.window;
    bool quits = dialog->kind == DIALOG_QUIT;
    Point size = {fminf(quits ? 420 : 560, window.x), fminf(quits ? 160 : 460, window.y)};
    ScreenBox box = {floorf((window.x - size.x) / 2), floorf((window.y - size.y) / 2), size.x,
                     size.y};

    if (dialog->opening) gui_open_popup("question");
    dialog->opening = false;
    if (gui_begin_popup("question", box, true, NULL)) {
        box = inset(box, 20, 18);
        label(cut_top(&box, 24, 12), FONT_TITLE, COLOR_TEXT, 0, dialog_title(app).text);
        box.height -= BUTTON_HEIGHT + MARGIN;
        ScreenBox row = {box.x, box.y + box.height + MARGIN, box.width, BUTTON_HEIGHT};
        (dialog->kind == DIALOG_REPORT ? show_report : ask)(app, box, row);
        if (dialog->kind == DIALOG_NONE) gui_close_popup();
        gui_end_popup(0);
    }
}
