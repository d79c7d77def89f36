#include "view/ui/dialog_box.h"

#include "os/error.h"
#include "view/model/saving.h"
#include "view/ui/layer_menu.h"
#include "view/work/exporter.h"

#include <math.h>
#include <string.h>

enum { MAX_FORMATS = 32 };

#define BUTTON_HEIGHT 30.0f
#define ENTRY_HEIGHT 23.0f

static void show_folder(Dialog *dialog, ScreenBox box) {
    dialog_list_folder(dialog);
    gui_fill(box, COLOR_PANEL, ROUNDING);
    box = inset(box, ROW_GAP, ROW_GAP);
    float scroll = gui_begin_list(dialog->folder.text, box);
    int end = (int)fminf((scroll + box.height) / ENTRY_HEIGHT + 1, (float)dialog->listing.count);
    for (int index = (int)(scroll / ENTRY_HEIGHT); index < end; index++) {
        const char *name = folder_entry(&dialog->listing, index);
        bool folder = path_is_folder(path_join(dialog->folder.text, name).text);
        ScreenBox row = {box.x, box.y - scroll + (float)index * ENTRY_HEIGHT, box.width - MARGIN,
                         ENTRY_HEIGHT};
        Touch touch = gui_touch(phrase("file=%s", name).text, row);
        if (touch.hovered) gui_fill(row, COLOR_HOVER, ROUNDING);
        bool chosen = strcmp(name, path_name(dialog->path.text)) == 0;
        label(inset(row, 8, 0), FONT_BODY,
              chosen   ? COLOR_ACCENT
              : folder ? COLOR_TEXT
                       : COLOR_LABEL,
              0, phrase("%s%s", name, folder ? "/" : "").text);
        if (touch.clicked) dialog_pick_entry(dialog, name);
    }
    gui_end_list((float)dialog->listing.count * ENTRY_HEIGHT);
}

static void name_export(App *app, const char *stem, const rw_format *format) {
    Path folder = path_folder(path_typed(app->dialog.path.text).text);
    bool is_extension = strcmp(format->name, format->extension) == 0;
    Phrase ending = phrase("%s%s%s", format->name, is_extension ? "" : ".",
                           is_extension ? "" : format->extension);
    app->dialog.path = unused_name(folder.text, stem, ending.text);
    app->dialog.focusing = true;
    *app->dialog.message.message = '\0';
}

static void export_choices(App *app, ScreenBox row) {
    const char *name = path_name(app->dialog.path.text);
    Phrase stem = phrase("%.*s", (int)strcspn(name, "."), name);
    const rw_format *format = rw_format_of_path(name);
    rw_layer layer = app->scene.layer;
    ScreenBox half = cut_left(&row, row.width / 2 - ROW_GAP, 2 * ROW_GAP);
    if (!tour_holds_layer(&app->tour)) layer_menu(app, half, "export layer");
    const char *layer_name = rw_layer_describe(layer)->name;
    if (layer != app->scene.layer && strncmp(stem.text, layer_name, strlen(layer_name)) == 0)
        name_export(app, rw_layer_describe(app->scene.layer)->name,
                    format ? format : rw_format_of_path("a.png"));

    MenuItem items[MAX_FORMATS];
    size_t count = 0;
    for (; count < MAX_FORMATS && rw_format_at(count) && !rw_format_at(count)->is_vector; count++)
        items[count] = (MenuItem){rw_format_at(count)->name, rw_format_at(count)->help};
    ControlText field = {.id = "format", .name = "Format", .value = format ? format->name : "?"};
    Edit edit = menu(&app->widgets, row, field, items, count);
    if (edit.kind == EDIT_CHOSEN) name_export(app, stem.text, rw_format_at(edit.choice));
}

static rw_status write_file(App *app, const char *path, rw_error *message) {
    Dialog *dialog = &app->dialog;
    bool saves = dialog->kind == DIALOG_SAVE;
    if (!saves && exporter_submit(NULL, app->document, app->scene.layer, path, message) != RW_OK)
        return RW_INVALID;
    if (path_exists(path) && strcmp(path, dialog->replacing.text) != 0) {
        dialog->replacing = path_of(path);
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
    Path path = path_typed(dialog->path.text);
    dialog->focusing = true;
    if (!*path.text) return;
    if (path_is_folder(path.text)) {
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

static Phrase dialog_title(const App *app) {
    rw_region region = rw_recipe_region(app->document->shown);
    switch (app->dialog.kind) {
    case DIALOG_OPEN: return phrase("Open a recipe");
    case DIALOG_CHOOSE: return phrase("Choose the %s file", app->dialog.key);
    case DIALOG_SAVE: return phrase("Save the recipe");
    case DIALOG_EXPORT: return phrase("Export %u × %u samples", region.width, region.height);
    default: return phrase(app->own.unsaved ? "Save before quitting?" : "Quit during the export?");
    }
}

static void ask_for_file(App *app, ScreenBox box, ScreenBox buttons) {
    Dialog *dialog = &app->dialog;
    if (dialog->kind == DIALOG_EXPORT) export_choices(app, cut_top(&box, 28, 10));
    bool focuses = dialog->focusing;
    dialog->focusing = false;
    Typing typing = gui_text_field("path", cut_top(&box, BUTTON_HEIGHT, 8), dialog->path.text,
                                   sizeof dialog->path.text, focuses);
    if (typing == TYPING_CHANGED) *dialog->message.message = *dialog->replacing.text = '\0';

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
    if (button(&app->widgets, buttons, BUTTON_PRIMARY, verb, NULL) || typing == TYPING_ENTERED)
        confirm(app);
}

static void ask_to_quit(App *app, ScreenBox box, ScreenBox main_button, ScreenBox other_button) {
    bool unsaved = app->own.unsaved;
    Phrase text =
        phrase("%s%s", unsaved ? "The recipe has changes that are not saved. " : "",
               app->exporting.running ? "Quitting cancels the export that is running." : "");
    paragraph(&box, FONT_BODY, COLOR_LABEL, text.text, 0);
    Widgets *widgets = &app->widgets;
    if (button(widgets, unsaved ? other_button : main_button, BUTTON_PLAIN,
               unsaved ? "Discard" : "Quit", NULL))
        app->quitting = true;
    if (unsaved && (button(widgets, main_button, BUTTON_PRIMARY, "Save first", NULL) ||
                    key_pressed(widgets, GLFW_KEY_ENTER))) {
        dialog_close(&app->dialog);
        app_ask_to_save(app, true);
    }
}

void layout_dialog(App *app) {
    Dialog *dialog = &app->dialog;
    if (dialog->kind == DIALOG_NONE) return;
    Point window = app->widgets.window;
    bool quits = dialog->kind == DIALOG_QUIT;
    Point size = {fminf(quits ? 420 : 560, window.x), fminf(quits ? 160 : 430, window.y)};
    ScreenBox box = {floorf((window.x - size.x) / 2), floorf((window.y - size.y) / 2), size.x,
                     size.y};

    if (dialog->opening) gui_open_popup("question");
    dialog->opening = false;
    if (gui_begin_popup("question", box, true, NULL)) {
        box = inset(box, 20, 18);
        label(cut_top(&box, 24, 12), FONT_TITLE, COLOR_TEXT, 0, dialog_title(app).text);
        box.height -= BUTTON_HEIGHT + MARGIN;
        ScreenBox row = {box.x, box.y + box.height + MARGIN, box.width, BUTTON_HEIGHT};
        ScreenBox main_button = cut_right(&row, 96, 8), cancel_button = cut_right(&row, 84, 0);
        if (quits)
            ask_to_quit(app, box, main_button, cut_left(&row, 84, 0));
        else
            ask_for_file(app, box, main_button);
        if (button(&app->widgets, cancel_button, BUTTON_PLAIN, "Cancel", NULL) ||
            key_pressed(&app->widgets, GLFW_KEY_ESCAPE))
            dialog_close(dialog);
        if (dialog->kind == DIALOG_NONE) gui_close_popup();
        gui_end_popup(0);
    }
}
