#include "view/ui/dialog/export.h"

#include <string.h>

#include "view/ui/layer_menu.h"

enum { MAX_ITEMS = 32 };

#define CHOICE_HEIGHT 28.0f

static void target_menu(App *app, ScreenBox box) {
    Dialog *dialog = &app->dialog;
    MenuItem items[MAX_ITEMS] = {{"one file", "A single layer, such as the heights"}};
    size_t count = 1;
    for (; count < MAX_ITEMS && rw_target_name(count - 1); count++)
        items[count] = (MenuItem){rw_target_name(count - 1), rw_target_describe(count - 1).help};
    ControlText field = {
        .id = "target", .name = "For", .value = items[dialog->export.target + 1].name};
    Edit edit = menu(&app->widgets, box, field, items, count);
    if (edit.kind != EDIT_CHOSEN) return;
    dialog->export = export_choice_for((int)edit.choice - 1, app->document->shown);
    dialog_name_export(dialog, &app->own);
}

/* Each number is named with the field's unit, but for 0, which leaves the choice to the recipe. */
static void number_menu(App *app, ScreenBox box, ControlText field, const uint32_t *numbers,
                        size_t count, uint32_t *chosen) {
    Phrase names[MAX_ITEMS];
    MenuItem items[MAX_ITEMS];
    field.value = "";
    for (size_t index = 0; index < count; index++) {
        names[index] = numbers[index] ? phrase("%u%s", numbers[index], field.unit)
                                      : phrase("as in the recipe");
        items[index] = (MenuItem){names[index].text, NULL};
        if (numbers[index] == *chosen) field.value = names[index].text;
    }
    field.unit = NULL;
    Edit edit = menu(&app->widgets, box, field, items, count);
    if (edit.kind != EDIT_CHOSEN) return;
    *chosen = numbers[edit.choice];
    dialog_forget_message(&app->dialog);
}

static void size_menu(App *app, ScreenBox box) {
    ExportChoice *choice = &app->dialog.export;
    uint32_t sides[MAX_ITEMS] = {0};
    size_t count = 1;
    for (const uint32_t *side = export_sides(*choice); *side && count < MAX_ITEMS; side++)
        sides[count++] = *side;
    const char *name = choice->tiles > 1 && choice->side ? "Size of a tile, about" : "Size";
    number_menu(app, box, (ControlText){.id = "export size", .name = name, .unit = ""}, sides,
                count, &choice->side);
}

static void tiles_menu(App *app, ScreenBox box) {
    static const uint32_t counts[] = {1, 2, 4, 8};
    number_menu(app, box, (ControlText){.id = "tiles", .name = "Tiles", .unit = " a side"}, counts,
                COUNT_OF(counts), &app->dialog.export.tiles);
}

/* A name that was the layer's follows it. */
static void export_layer_menu(App *app, ScreenBox box) {
    Dialog *dialog = &app->dialog;
    const char *before = rw_layer_describe(dialog->export.layer)->name;
    Edit edit = layer_choice(app, box, (ControlText){.id = "export layer"}, dialog->export.layer);
    if (edit.kind != EDIT_CHOSEN) return;
    dialog->export.layer = (rw_layer)edit.choice;
    dialog_forget_message(dialog);
    const rw_format *format = rw_format_of_path(dialog->path.text);
    if (format && strncmp(file_stem(dialog->path.text).text, before, strlen(before)) == 0)
        dialog_name_file(dialog, rw_layer_describe(dialog->export.layer)->name, format);
}

static void format_menu(App *app, ScreenBox box) {
    Dialog *dialog = &app->dialog;
    const rw_format *format = rw_format_of_path(dialog->path.text);
    MenuItem items[MAX_ITEMS];
    size_t count = 0;
    for (; count < MAX_ITEMS && rw_format_at(count) && !rw_format_at(count)->is_vector; count++)
        items[count] = (MenuItem){rw_format_at(count)->name, rw_format_at(count)->help};
    ControlText field = {.id = "format", .name = "Format", .value = format ? format->name : "?"};
    Edit edit = menu(&app->widgets, box, field, items, count);
    if (edit.kind == EDIT_CHOSEN)
        dialog_name_file(dialog, file_stem(dialog->path.text).text, rw_format_at(edit.choice));
}

static ScreenBox left_half(ScreenBox *row) {
    return cut_left(row, row->width / 2 - ROW_GAP, 2 * ROW_GAP);
}

void layout_export_choices(App *app, ScreenBox *box) {
    ScreenBox upper = cut_top(box, CHOICE_HEIGHT, 6), lower = cut_top(box, CHOICE_HEIGHT, 10);
    target_menu(app, left_half(&upper));
    size_menu(app, upper);
    if (app->dialog.export.target == NO_TARGET) {
        export_layer_menu(app, left_half(&lower));
        format_menu(app, lower);
        return;
    }
    tiles_menu(app, left_half(&lower));
    label(lower, FONT_SMALL, COLOR_FAINT, 0, "With materials, water, points and lines");
}

/* A line of numbers is indented, and has two spaces or more after its label. */
static void number_line(App *app, ScreenBox *column, const char *line) {
    const char *gap = strstr(line, "  ");
    if (!gap) gap = line + strlen(line);
    Phrase name = phrase("%.*s", (int)(gap - line), line);
    const char *value = gap + strspn(gap, " ");
    ScreenBox row = cut_top(column, LINE_HEIGHT + 3, 0);
    Touch touch = gui_touch(name.text, row);
    if (touch.hovered) gui_fill(row, COLOR_HOVER, ROUNDING);
    offer_tip(touch, value, "Click to copy it.");
    if (touch.clicked) glfwSetClipboardString(app->window, value);
    row = inset(row, 8, 0);
    label(cut_left(&row, row.width * 0.36f, 0), FONT_BODY, COLOR_LABEL, 0, name.text);
    label(row, FONT_BOLD, COLOR_TEXT, 0, value);
}

void layout_export_report(App *app, ScreenBox box) {
    ImportAdvice report = app->exporting.report;
    float top = box.y - gui_begin_list("report", box);
    ScreenBox column = {box.x, top, box.width - MARGIN, 0};
    if (*report.warning.text) paragraph(&column, FONT_BODY, COLOR_ACCENT, report.warning.text, 8);

    /* The steps come first, broken into lines for a terminal. */
    char *numbers = strstr(report.steps, "\n  "), *rest = NULL;
    if (numbers) *numbers++ = '\0';
    for (char *end; (end = strchr(report.steps, '\n'));) *end = ' ';
    paragraph(&column, FONT_BODY, COLOR_LABEL, report.steps, 10);
    for (char *line = numbers ? strtok_r(numbers, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest))
        number_line(app, &column, line + strspn(line, " "));
    gui_end_list(column.y - top);
}
