#include "view/ui/key_rows.h"

#include "view/model/typed.h"
#include "view/ui/edit/commands.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CHOICES = 32 };

/* A drag rounds to about this share of a slider's span, and with Shift to a tenth of that. */
#define SLIDER_STEP 0.005

static const char choose_file[] = "Choose a file…";

static const KeyState *key_state(App *app, const rw_parameter *parameter) {
    return key_state_of(&app->key_states, app->document, parameter);
}

/* "warp-levels" becomes "Warp levels", and a component's name follows it. */
static Phrase plain_name(const char *key, const char *component) {
    Phrase name = phrase("%s%s%s", key, component ? " " : "", component ? component : "");
    bool is_letter = component && !component[1];
    for (char *letter = name.text; *letter && !(is_letter && !letter[1]); letter++)
        *letter = (char)(*letter == '-' ? ' ' : tolower((unsigned char)*letter));
    *name.text = (char)toupper((unsigned char)*name.text);
    return name;
}

static double slider_position(const rw_component *component, double number) {
    double least = component->usual_minimum, most = component->usual_maximum;
    if (!component->logarithmic) return (number - least) / (most - least);
    return log(fmax(number, least / 2) / least) / log(most / least);
}

/* A drag may leave the usual span, where the key allows it. */
static double slider_number(const rw_parameter *parameter, const rw_component *component,
                            double position) {
    double least = component->usual_minimum, most = component->usual_maximum;
    double step = (most - least) * SLIDER_STEP / (gui_shift_is_held() ? 10 : 1);
    double number = component->logarithmic ? round_to_digits(least * pow(most / least, position), 3)
                                           : round_to_step(least + position * (most - least), step);
    if (parameter->type == RW_PARAMETER_INTEGER) number = round(number);
    return clamp(number, component->minimum, component->maximum);
}

static Phrase full_key(const App *app, const rw_parameter *parameter) {
    return step_key(app->key_states.step.text, parameter->key);
}

static void set_key(App *app, const rw_parameter *parameter, const char *value) {
    rw_error error;
    accepted(app, document_set(app->document, full_key(app, parameter).text, value, &error),
             &error);
}

/* A step's key goes back to its preset or its default. */
static void reset_key(App *app, const rw_parameter *parameter) {
    rw_error error;
    if (*app->key_states.step.text) {
        accepted(app, document_unset(app->document, full_key(app, parameter).text, &error), &error);
        return;
    }
    char *value = present(recipe_value_text(app->document->baseline, parameter->key));
    set_key(app, parameter, value);
    free(value);
}

/* The table's spans for distances suit a landscape; in a tiny world one step would leave it. */
static rw_component fit_component(const KeyStates *states, const rw_parameter *parameter,
                                  size_t index) {
    rw_component component = parameter->components[index];
    if (is_distance(parameter, index) && !component.logarithmic) {
        component.usual_minimum *= states->smallness;
        component.usual_maximum *= states->smallness;
    }
    return component;
}

static void number_row(App *app, ScreenBox row, const rw_parameter *parameter, size_t index,
                       ControlText field) {
    KeyState state = *key_state(app, parameter);
    rw_component fitted = fit_component(&app->key_states, parameter, index), *component = &fitted;
    if (state.count == 1) fitted.name = NULL;
    double number = state.numbers[index];
    Phrase name = plain_name(parameter->key, component->name);
    Phrase id =
        component->name ? phrase("%s %s", field.id, component->name) : phrase("%s", field.id);
    bool whole = parameter->type == RW_PARAMETER_INTEGER || fabs(number) >= 1e5;
    Phrase value = phrase(whole ? "%.0f" : "%.5g", number);
    Phrase unit = strcmp(parameter->unit, "degrees") == 0
                      ? phrase("°")
                      : phrase("%s%s", *parameter->unit ? " " : "", parameter->unit);
    field.id = id.text;
    field.name = name.text;
    field.value = state.unknown ? "auto" : value.text;
    field.unit = state.unknown ? "" : unit.text;

    Edit edit = slider(&app->widgets, row, field,
                       state.unknown ? 0 : slider_position(component, number), number);
    if (edit.kind == EDIT_RESET) reset_key(app, parameter);
    if (edit.kind == EDIT_TYPED)
        set_key(app, parameter,
                typed_value(parameter, state.numbers, state.count, index, edit.text).text);
    if (edit.kind != EDIT_DRAGGED) return;

    /* The slider stops where a value is refused, as a minimum is at its maximum. */
    state.numbers[index] = slider_number(parameter, component, edit.position);
    (void)document_drag(app->document, full_key(app, parameter).text, state.numbers, state.count,
                        NULL);
}

static void choice_row(App *app, ScreenBox row, const rw_parameter *parameter, ControlText field) {
    MenuItem items[MAX_CHOICES + 1];
    size_t count = 0;
    for (; count < MAX_CHOICES && parameter->choices[count]; count++)
        items[count] = (MenuItem){parameter->choices[count], NULL};
    items[count] = (MenuItem){choose_file, NULL};
    Edit edit = parameter->type == RW_PARAMETER_BOOLEAN
                    ? toggle(row, field, key_state(app, parameter)->numbers[0] != 0)
                    : menu(&app->widgets, row, field, items,
                           count + (parameter->type == RW_PARAMETER_FILE));
    if (edit.kind == EDIT_RESET) reset_key(app, parameter);
    if (edit.kind != EDIT_CHOSEN) return;
    if (edit.choice == count)
        editor_ask_for_file(app, full_key(app, parameter).text);
    else
        set_key(app, parameter, parameter->choices[edit.choice]);
}

static bool is_color(const rw_parameter *parameter) {
    return parameter->component_count == 3 && strcmp(parameter->components[0].name, "RED") == 0;
}

static void color_row(App *app, ScreenBox row, const rw_parameter *parameter, ControlText field) {
    KeyState state = *key_state(app, parameter);
    Edit edit = color_field(&app->widgets, row, field, state.numbers);
    if (edit.kind == EDIT_RESET) reset_key(app, parameter);
    if (edit.kind == EDIT_DRAGGED)
        (void)document_drag(app->document, full_key(app, parameter).text, state.numbers,
                            state.count, NULL);
}

void layout_key(App *app, ScreenBox *column, const rw_parameter *parameter) {
    KeyState state = *key_state(app, parameter);
    Phrase name = plain_name(parameter->key, NULL),
           title = phrase("--%s", full_key(app, parameter).text);
    char tip[1024];
    (void)snprintf(tip, sizeof tip, "%s\n\n%sRight-click to reset.", parameter->help,
                   parameter->choices || is_color(parameter)
                       ? ""
                       : "Drag, with Shift for fine steps, or click to type. ");
    ControlText field = {.id = parameter->key,
                         .name = name.text,
                         .value = state.text.text,
                         .tip_title = title.text,
                         .tip = app->tour.step ? NULL : tip,
                         .changed = state.changed && !app->tour.step,
                         .derived = strcmp(state.text.text, "auto") == 0};
    uint64_t revision = app->own.revision;
    if (parameter->choices || is_color(parameter)) {
        (parameter->choices ? choice_row : color_row)(app, cut_top(column, ROW_HEIGHT, ROW_GAP),
                                                      parameter, field);
    } else {
        for (size_t index = 0; index < state.count; index++)
            if (state.applies[index])
                number_row(app, cut_top(column, ROW_HEIGHT, ROW_GAP), parameter, index, field);
    }
    if (app->own.revision != revision) editor_note_edit(app, parameter->key);
}

bool layout_heading(ScreenBox *column, const char *text, bool starts_open) {
    column->y += ROW_GAP;
    gui_fill((ScreenBox){column->x - MARGIN, column->y, SIDEBAR_WIDTH, 1}, COLOR_RULE, 0);
    column->y += ROW_GAP;
    return heading(cut_top(column, HEADING_HEIGHT, 0), text, starts_open);
}

/* The stages that say how the image is read and stored matter least at first sight. */
static bool starts_open(const char *stage) {
    return strcmp(stage, "Encoding") != 0 && strcmp(stage, "Reading") != 0;
}

size_t layout_stage(App *app, ScreenBox *column, size_t first, bool open) {
    const KeyStates *states = &app->key_states;
    size_t index = first;
    for (; index < states->count &&
           strcmp(states->keys[index].parameter->stage, states->keys[first].parameter->stage) == 0;
         index++)
        if (open && key_state(app, states->keys[index].parameter)->used)
            layout_key(app, column, states->keys[index].parameter);
    return index;
}

void layout_stages(App *app, ScreenBox *column, size_t first) {
    const KeyStates *states = &app->key_states;
    while (first < states->count) {
        const char *stage = states->keys[first].parameter->stage;
        bool used = false;
        for (size_t index = layout_stage(app, column, first, false); index-- > first;)
            used |= states->keys[index].used;
        first = layout_stage(app, column, first,
                             used && layout_heading(column, stage, starts_open(stage)));
    }
}
