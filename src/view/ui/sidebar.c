#include "view/ui/sidebar.h"

#include "view/model/typed.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CHOICES = 32 };

#define HEADING_HEIGHT 32.0f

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
    double number = component->logarithmic
                        ? round_to_digits(least * pow(most / least, position), 3)
                        : round_to_step(least + position * (most - least), (most - least) / 200);
    if (parameter->type == RW_PARAMETER_INTEGER) number = round(number);
    return clamp(number, component->minimum, component->maximum);
}

static void set_key(App *app, const char *key, const char *value) {
    rw_error error;
    if (document_set(app->document, key, value, &error) == RW_OK) return;
    notify(app, "%s", error.message);
    app->notice.is_error = true;
}

static void reset_key(App *app, const char *key) {
    char *value = present(recipe_value_text(app->document->baseline, key));
    set_key(app, key, value);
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
    field.value = value.text;
    field.unit = unit.text;

    Edit edit = slider(&app->widgets, row, field, slider_position(component, number), number);
    if (edit.kind == EDIT_RESET) reset_key(app, parameter->key);
    if (edit.kind == EDIT_TYPED)
        set_key(app, parameter->key,
                typed_value(parameter, state.numbers, state.count, index, edit.text).text);
    if (edit.kind != EDIT_DRAGGED) return;

    /* The slider stops where a value is refused, as a minimum is at its maximum. */
    state.numbers[index] = slider_number(parameter, component, edit.position);
    (void)document_drag(app->document, parameter->key, state.numbers, state.count, NULL);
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
    if (edit.kind == EDIT_RESET) reset_key(app, parameter->key);
    if (edit.kind != EDIT_CHOSEN) return;
    if (edit.choice == count)
        app_ask(app, DIALOG_CHOOSE, parameter->key);
    else
        set_key(app, parameter->key, parameter->choices[edit.choice]);
}

void layout_key(App *app, ScreenBox *column, const rw_parameter *parameter) {
    KeyState state = *key_state(app, parameter);
    Phrase name = plain_name(parameter->key, NULL), title = phrase("--%s", parameter->key);
    char tip[1024];
    (void)snprintf(tip, sizeof tip, "%s\n\n%sRight-click to reset.", parameter->help,
                   parameter->choices ? "" : "Drag, with Shift for fine steps, or click to type. ");
    ControlText field = {.id = parameter->key,
                         .name = name.text,
                         .value = state.text.text,
                         .tip_title = title.text,
                         .tip = tip,
                         .changed = state.changed && !app->tour.step,
                         .derived = strcmp(state.text.text, "auto") == 0};
    if (parameter->choices) {
        choice_row(app, cut_top(column, ROW_HEIGHT, ROW_GAP), parameter, field);
        return;
    }
    for (size_t index = 0; index < state.count; index++)
        if (state.applies[index])
            number_row(app, cut_top(column, ROW_HEIGHT, ROW_GAP), parameter, index, field);
}

/* The stages that say where the image lies and how it is stored matter least at first sight. */
static bool starts_open(const char *stage) {
    return strcmp(stage, "World") != 0 && strcmp(stage, "Encoding") != 0 &&
           strcmp(stage, "Reading") != 0;
}

/* Returns whether the stage that begins at this key is open. */
static bool stage_heading(App *app, ScreenBox *column, size_t first) {
    const char *stage = rw_parameter_at(first)->stage;
    if (first > 0) {
        column->y += ROW_GAP;
        gui_fill((ScreenBox){0, column->y, SIDEBAR_WIDTH, 1}, COLOR_RULE, 0);
        column->y += ROW_GAP;
    }
    ScreenBox box = cut_top(column, HEADING_HEIGHT, 0);
    bool open = heading(box, stage, starts_open(stage));
    if (first == 0 && !open) {
        const rw_recipe *recipe = app->document->shown;
        rw_region region = rw_recipe_region(recipe);
        label(box, FONT_SMALL, COLOR_FAINT, 1,
              phrase("seed %.0f · %u × %u · %s", recipe_number(recipe, "seed"), region.width,
                     region.height, distance_phrase(recipe_number(recipe, "extent")).text)
                  .text);
    }
    return open;
}

void layout_sidebar(App *app, ScreenBox box) {
    float top = box.y - gui_begin_area("sidebar", box);
    ScreenBox column = {box.x + MARGIN, top + ROW_GAP, box.width - 2 * MARGIN - 2, 0};
    bool open = false;
    key_states_refresh(&app->key_states, app->document, app->input.held[0]);
    for (size_t index = 0; index < MAX_KEYS && rw_parameter_at(index); index++) {
        const rw_parameter *parameter = rw_parameter_at(index);
        if (index == 0 || strcmp(parameter->stage, rw_parameter_at(index - 1)->stage) != 0)
            open = stage_heading(app, &column, index);
        if (open && key_state(app, parameter)->used) layout_key(app, &column, parameter);
    }
    gui_end_area(column.y - top + MARGIN);
}
