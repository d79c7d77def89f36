#include "view/ui/edit/step_panel.h"

#include "view/ui/edit/commands.h"
#include "view/ui/edit/formula_row.h"
#include "view/ui/edit/icons.h"
#include "view/ui/key_rows.h"

#include <string.h>

enum { MAX_ITEMS = 64 };

#define BUTTON_SIDE 26.0f

static void name_field(App *app, ScreenBox box) {
    Editor *editor = &app->editor;
    if (!editor->naming) editor->name = editor->chosen;
    Typing typing =
        gui_text_field("name", box, editor->name.text, RW_MAX_STEP_NAME + 1, editor->starts_naming);
    editor->starts_naming = false;
    if (typing == TYPING_CHANGED) editor->naming = true;
    if (typing != TYPING_ENTERED && typing != TYPING_LEFT) return;
    editor->naming = false;
    rw_error error;
    if (strcmp(editor->name.text, editor->chosen.text) != 0 &&
        accepted(app, steps_rename(&app->own, editor->chosen.text, &editor->name, &error), &error))
        editor->chosen = editor->name;
}

static void layout_title(App *app, ScreenBox row) {
    Editor *editor = &app->editor;
    size_t index = editor->chosen_index, count = rw_recipe_step_count(app->own.recipe);
    bool deletes = icon_button(cut_right(&row, BUTTON_SIDE, 0), BUTTON_QUIET, "delete", "Delete",
                               "Removes this step. (Delete)");
    bool duplicates = icon_button(cut_right(&row, BUTTON_SIDE, 0), BUTTON_QUIET, "duplicate",
                                  "Duplicate", "Adds a copy of this step. (Ctrl+D)");
    bool lowers = icon_button(
        cut_right(&row, BUTTON_SIDE, 0), index + 1 < count ? BUTTON_QUIET : BUTTON_DISABLED, "down",
        "Move down", "A later step is laid over an earlier one. You can also drag it in the list.");
    bool raises =
        icon_button(cut_right(&row, BUTTON_SIDE, 0), index > 0 ? BUTTON_QUIET : BUTTON_DISABLED,
                    "up", "Move up", "A formula can use only the steps above its own.");
    if (icon_button(cut_right(&row, BUTTON_SIDE, ROW_GAP),
                    editor_shows_weight(app) ? BUTTON_CHOSEN : BUTTON_QUIET, "weight",
                    "Show the weight", "Tints the map where this step counts. (H)"))
        editor_toggle_weight(app);
    name_field(app, row);
    if (deletes) editor_delete(app);
    if (duplicates) editor_duplicate(app);
    if (lowers || raises) editor_move(app, lowers ? index + 1 : index - 1);
}

static const char *type_help(const char *type) {
    for (size_t index = 0; rw_step_type_at(index); index++)
        if (strcmp(rw_step_type_at(index)->name, type) == 0) return rw_step_type_at(index)->help;
    return "";
}

static void form_menu(App *app, ScreenBox *column) {
    const rw_recipe *recipe = app->own.recipe;
    const char *step = app->editor.chosen.text;
    MenuItem items[FIGURE_FORMS];
    FigureForm forms[FIGURE_FORMS];
    size_t count = 0;
    for (FigureForm form = FIGURE_CIRCLE; form < FIGURE_FORMS; form++) {
        if (!step_has_key(recipe, step, form_keys[form])) continue;
        items[count] = (MenuItem){form_keys[form], "Draw it anew"};
        forms[count++] = form;
    }
    if (count == 0) return;
    if (step_has_key(recipe, step, "where")) {
        items[count] = (MenuItem){"none", "Wherever its formula says"};
        forms[count++] = FIGURE_NONE;
    }
    FigureForm own = chosen_figure(&app->editor)->figure.form;
    ControlText field = {
        .id = "form", .name = "Outline", .value = own == FIGURE_NONE ? "none" : form_keys[own]};
    Edit edit = menu(&app->widgets, cut_top(column, ROW_HEIGHT, ROW_GAP), field, items, count);
    if (edit.kind != EDIT_CHOSEN) return;
    rw_error error;
    if (forms[edit.choice] != FIGURE_NONE)
        editor_redraw(app, forms[edit.choice]);
    else
        accepted(app, steps_reshape(&app->own, step, &(Figure){.form = FIGURE_NONE}, "", &error),
                 &error);
}

static void fill_menu(App *app, ScreenBox *column, bool with_lands) {
    MenuItem items[MAX_ITEMS];
    size_t count = 0;
    const StepTemplate *pattern;
    for (size_t index = 0; count < MAX_ITEMS && (pattern = step_template_at(index)); index++)
        if ((with_lands && pattern->tool == TOOL_LAND) || strcmp(pattern->type, "material") == 0 ||
            strcmp(pattern->type, "scatter") == 0)
            items[count++] = (MenuItem){pattern->name, pattern->note};
    ControlText field = {.id = "Fill with",
                         .name = "Fill with",
                         .value = "",
                         .tip_title = "Fill with",
                         .tip = "Adds a step that lies where this one is."};
    Edit edit = menu(&app->widgets, cut_top(column, ROW_HEIGHT, ROW_GAP), field, items, count);
    Phrase within = app->editor.chosen;
    if (edit.kind == EDIT_CHOSEN)
        editor_add(app, (NewStep){.pattern = step_template_named(items[edit.choice].name),
                                  .within = within.text});
}

static void preset_menu(App *app, ScreenBox *column, const KeyState *state) {
    MenuItem items[MAX_ITEMS] = {{"none", "Plain noise"}};
    size_t count = 1;
    const rw_preset *preset;
    for (size_t index = 0; count < MAX_ITEMS && (preset = rw_preset_at(index)); index++)
        if (!strstr(preset->text, "\n["))
            items[count++] = (MenuItem){preset->name, preset->summary};
    ControlText field = {.id = "land preset",
                         .name = "Preset",
                         .value = state->text.text,
                         .tip_title = "Preset",
                         .tip = "Gives the keys that have no dot beside them.",
                         .changed = state->changed};
    Edit edit = menu(&app->widgets, cut_top(column, ROW_HEIGHT, ROW_GAP), field, items, count);
    Phrase key = step_key(app->editor.chosen.text, "preset");
    rw_error error;
    if (edit.kind == EDIT_NONE) return;
    editor_note_edit(app, "preset");
    accepted(app,
             edit.choice > 0 ? document_set(&app->own, key.text, items[edit.choice].name, &error)
                             : document_unset(&app->own, key.text, &error),
             &error);
}

static bool is_form_key(const char *key) {
    for (FigureForm form = FIGURE_CIRCLE; form < FIGURE_FORMS; form++)
        if (strcmp(key, form_keys[form]) == 0) return true;
    return false;
}

/* The keys of an edge mean nothing to a step that has none. */
static bool is_idle(const App *app, const char *key) {
    const char *step = app->editor.chosen.text;
    FigureForm form = chosen_figure(&app->editor)->figure.form;
    if (strcmp(key, "rotation") == 0)
        return form != FIGURE_RECTANGLE && step_has_key(app->own.recipe, step, "circle") &&
               !step_is(app->own.recipe, step, "land");
    return form == FIGURE_NONE && (strcmp(key, "feather") == 0 || strcmp(key, "roughen") == 0);
}

/* Returns the index of the first key that the step has from the base land. */
static size_t layout_own_keys(App *app, ScreenBox *column) {
    KeyStates *states = &app->key_states;
    size_t index = 0;
    for (; index < states->count && strcmp(states->keys[index].parameter->stage, "Step") == 0;
         index++) {
        const KeyState *state = key_state_of(states, &app->own, states->keys[index].parameter);
        const char *key = state->parameter->key;
        if (strcmp(states->step.text, app->editor.chosen.text) != 0) return states->count;
        if (!state->used || is_form_key(key) || is_idle(app, key) || strcmp(key, "mute") == 0)
            continue;
        if (strcmp(key, "preset") == 0)
            preset_menu(app, column, state);
        else if (state->parameter->type == RW_PARAMETER_TEXT)
            layout_formula(app, column, state->parameter);
        else
            layout_key(app, column, state->parameter);
    }
    return index;
}

static void layout_position(App *app, ScreenBox *column) {
    const StepFigure *chosen = chosen_figure(&app->editor);
    FigureForm form = chosen->figure.form;
    if (form != FIGURE_CIRCLE && form != FIGURE_RECTANGLE) return;
    Phrase key = step_key(app->key_states.step.text, form_keys[form]);
    const rw_parameter *parameter = rw_recipe_parameter(app->own.recipe, key.text);
    if (parameter && layout_heading(column, "Position", false)) layout_key(app, column, parameter);
}

void layout_step_panel(App *app, ScreenBox *column) {
    Editor *editor = &app->editor;
    column->y += ROW_GAP;
    layout_title(app, cut_top(column, ROW_HEIGHT + 2, 6));
    editor_follow(app);
    Phrase step = editor->chosen;
    if (!*step.text) return;
    bool muted = step_is_muted(app->own.recipe, step.text);
    paragraph(column, FONT_SMALL, COLOR_FAINT,
              muted ? "Muted: it is left out, and is 0 in formulas. Click its eye in the list to "
                      "bring it back."
                    : type_help(step_type(app->own.recipe, step.text).text),
              8);
    if (muted) return;
    key_states_refresh(&app->key_states, &app->own, step.text, app->input.held[0]);
    if (step_is(app->own.recipe, step.text, "image") &&
        button(cut_top(column, ROW_HEIGHT, ROW_GAP), BUTTON_PLAIN, "Paint",
               "Takes up the brush. (M)"))
        editor_use_tool(app, TOOL_BRUSH);
    bool marks = step_only_marks(app->own.recipe, step.text);
    if (marks) fill_menu(app, column, true);
    form_menu(app, column);
    size_t borrowed = layout_own_keys(app, column);
    if (!marks && chosen_figure(editor)->figure.form != FIGURE_NONE &&
        !step_is(app->own.recipe, step.text, "scatter"))
        fill_menu(app, column, false);
    layout_position(app, column);
    layout_stages(app, column, borrowed);
}
