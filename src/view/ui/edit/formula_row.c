#include "view/ui/edit/formula_row.h"

#include "view/ui/edit/commands.h"

#include <stdlib.h>
#include <string.h>

#define NEW_MASK "A new mask…"

/* What a rule can ask of the ground. All but the heights are known only once it is finished. */
static const struct {
    const char *name, *term;
    bool late;
} conditions[] = {{"Flat ground", "below(slope, 7, 3)", true},
                  {"Slopes", "above(slope, 12, 4)", true},
                  {"Cliffs", "above(slope, 38, 6)", true},
                  {"Northern slopes", "above(northness, 0.1, 0.1)", true},
                  {"Shores", "below(shore, 25, 15)", true},
                  {"Low ground", "below(height, 150, 50)", false},
                  {"High ground", "above(height, 600, 100)", false}};

static bool covers_ground(const rw_recipe *recipe, const char *step) {
    return step_is(recipe, step, "material") || step_is(recipe, step, "scatter");
}

/* Returns their number. A condition's note is its term, and a step has none. */
static size_t list_limits(const App *app, bool within, MenuItem *items) {
    const rw_recipe *recipe = app->own.recipe;
    bool late = covers_ground(recipe, app->editor.chosen.text);
    size_t count = 0;
    if (within) items[count++] = (MenuItem){NEW_MASK, "Paint it with a brush"};
    for (size_t index = 0; index < COUNT_OF(conditions); index++)
        if (late || !conditions[index].late)
            items[count++] = (MenuItem){conditions[index].name, conditions[index].term};
    for (size_t index = 0; index < app->editor.chosen_index; index++) {
        const char *name = rw_recipe_step_at(recipe, index).name;
        if (late || !covers_ground(recipe, name)) items[count++] = (MenuItem){name, NULL};
    }
    return count;
}

static void apply_limit(App *app, MenuItem item, bool within) {
    Phrase step = app->editor.chosen;
    if (strcmp(item.name, NEW_MASK) == 0) {
        editor_add(app, (NewStep){.pattern = step_template_named("Mask"), .limits = step.text});
        return;
    }
    Phrase term = item.note ? phrase("%s", item.note) : formula_name(item.name);
    if (!within) term = phrase("(1 - %s)", term.text);
    editor_note_edit(app, "where");
    rw_recipe *recipe = recipe_copy(app->own.recipe);
    rw_error error;
    rw_status status = limit_step(recipe, step.text, term.text, &error);
    accepted(app, document_commit(&app->own, recipe, "", status, &error), &error);
}

static void limit_menu(App *app, ScreenBox box, bool within) {
    MenuItem *items =
        allocate((app->editor.chosen_index + COUNT_OF(conditions) + 1) * sizeof *items);
    const char *name = within ? "Only on" : "Not on";
    ControlText field = {.id = name,
                         .name = name,
                         .value = "",
                         .tip_title = name,
                         .tip = "Multiplies the formula by a condition, or by an earlier step."};
    Edit edit = menu(&app->widgets, box, field, items, list_limits(app, within, items));
    if (edit.kind == EDIT_CHOSEN) apply_limit(app, items[edit.choice], within);
    free(items);
}

/* False for a formula that is too long for the field. */
static bool follow_recipe(FormulaField *field, const Document *document, const char *key) {
    if (rw_recipe_get(document->recipe, key, NULL, 0) >= sizeof field->text) return false;
    if (field->revision == document->revision && strcmp(field->key.text, key) == 0) return true;
    *field = (FormulaField){phrase("%s", key), .revision = document->revision};
    rw_recipe_get(document->recipe, key, field->text, sizeof field->text);
    return true;
}

/* Without the name of the step or of the key, which the panel shows already. */
static const char *plain_problem(const char *message, const char *key) {
    const char *colon = strstr(message, ": ");
    return colon && (*message == '[' || strncmp(message, key, strlen(key)) == 0) ? colon + 2
                                                                                 : message;
}

static void show_verdict(const FormulaField *field, ScreenBox *column, const char *key) {
    ScreenBox text = inset(*column, 2, 0);
    if (field->problem.status != RW_OK)
        paragraph(&text, FONT_SMALL, COLOR_ERROR, plain_problem(field->problem.message, key),
                  ROW_GAP + 2);
    else if (gui_text_size(FONT_BODY, field->text, 0).x > text.width - MARGIN)
        paragraph(&text, FONT_SMALL, COLOR_FAINT, field->text, ROW_GAP + 2);
    column->y = text.y;
}

void layout_formula(App *app, ScreenBox *column, const rw_parameter *parameter) {
    FormulaField *field = &app->editor.formula;
    Phrase key = step_key(app->editor.chosen.text, parameter->key);
    bool is_where = strcmp(parameter->key, "where") == 0;
    ScreenBox row = cut_top(column, ROW_HEIGHT, ROW_GAP);
    if (is_where) {
        ScreenBox outside = cut_right(&row, 86, ROW_GAP);
        limit_menu(app, cut_right(&row, 92, ROW_GAP), true);
        limit_menu(app, outside, false);
    }
    offer_tip(gui_touch("formula help", row), phrase("--%s", key.text).text,
              phrase("%s\n\nIt may use earlier steps, height, slope, + - *, min, max, and above or "
                     "below(value, edge, softness).",
                     parameter->help)
                  .text);
    label(inset(row, 9, 0), FONT_BODY, COLOR_LABEL, 0, is_where ? "Where" : "Value");
    if (!follow_recipe(field, &app->own, key.text)) {
        paragraph(column, FONT_SMALL, COLOR_FAINT, "This formula is too long to edit here.",
                  ROW_GAP);
        return;
    }
    row = cut_top(column, ROW_HEIGHT, ROW_GAP);
    Typing typing = gui_text_field(parameter->key, row, field->text, sizeof field->text, false);
    if (typing != TYPING) {
        field->problem.status =
            steps_set_formula(&app->own, key.text, field->text, &field->problem);
        field->revision = app->own.revision;
    }
    if (typing == TYPING_CHANGED) editor_note_edit(app, "where");
    if (typing == TYPING_ENTERED || typing == TYPING_LEFT) {
        document_end_gesture(&app->own);
        if (field->problem.status == RW_OK) field->revision = 0;
    }
    if (field->problem.status != RW_OK) gui_outline(row, COLOR_ERROR, ROUNDING);
    show_verdict(field, column, parameter->key);
}
