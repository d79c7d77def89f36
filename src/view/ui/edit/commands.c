#include "view/ui/edit/commands.h"

#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

#define REFUSAL_SECONDS 8.0

/* A first brush: its radius in widths of the export area, its softness and its strength. */
#define BRUSH_SHARE 0.05
#define BRUSH_SOFTNESS 0.8
#define BRUSH_STRENGTH 0.4

#define BIT(form) (1u << (form))
#define AREAS (BIT(FIGURE_CIRCLE) | BIT(FIGURE_RECTANGLE) | BIT(FIGURE_POLYGON))

static const struct {
    unsigned forms;
    FigureForm first;
} tool_forms[TOOL_COUNT] = {
    [TOOL_LAND] = {AREAS | BIT(FIGURE_LINE), FIGURE_CIRCLE},
    [TOOL_STAMP] = {BIT(FIGURE_CIRCLE) | BIT(FIGURE_RECTANGLE), FIGURE_CIRCLE},
    [TOOL_REGION] = {AREAS | BIT(FIGURE_LINE), FIGURE_POLYGON},
    [TOOL_PAD] = {AREAS | BIT(FIGURE_LINE), FIGURE_RECTANGLE},
    [TOOL_ROAD] = {BIT(FIGURE_LINE), FIGURE_LINE},
    [TOOL_RIVER] = {BIT(FIGURE_LINE), FIGURE_LINE},
    [TOOL_LAKE] = {AREAS, FIGURE_POLYGON}};

bool tool_draws(Tool tool, FigureForm form) {
    return tool_forms[tool].forms & BIT(form);
}

bool accepted(App *app, rw_status status, const rw_error *error) {
    if (succeeded(app, status, error)) return true;
    app->notice.until = clock_seconds() + REFUSAL_SECONDS;
    return false;
}

static void forget_figures(Editor *editor) {
    for (size_t index = 0; index < editor->figure_count; index++) {
        figure_destroy(&editor->figures[index].figure);
        free(editor->figures[index].outline.points);
    }
    free(editor->figures);
}

static void read_figures(Editor *editor, const rw_recipe *recipe) {
    forget_figures(editor);
    editor->figure_count = rw_recipe_step_count(recipe);
    editor->figures = allocate((editor->figure_count + 1) * sizeof *editor->figures);
    for (size_t index = 0; index < editor->figure_count; index++) {
        rw_step step = rw_recipe_step_at(recipe, index);
        Figure figure = figure_of_step(recipe, step.name);
        editor->figures[index] =
            (StepFigure){figure, figure_outline(&figure), figure_bounds(&figure),
                         strcmp(step.type, "image") == 0};
    }
}

/* Drops what the pointer had begun. */
static void let_go(Editor *editor) {
    figure_destroy(&editor->grab.figure);
    editor->grab.handle.kind = HANDLE_NONE;
    editor->sketch.points.count = 0;
    free(editor->painting.mask.levels);
    editor->painting.mask.levels = NULL;
    editor->painting.due = 0;
}

void editor_destroy(Editor *editor) {
    let_go(editor);
    forget_figures(editor);
    free(editor->sketch.points.points);
}

void editor_follow(App *app) {
    Editor *editor = &app->editor;
    const rw_recipe *recipe = app->own.recipe;
    size_t count = rw_recipe_step_count(recipe), index = step_index(recipe, editor->chosen.text);
    /* An undo may have given the step another name, or taken it away. */
    if (*editor->chosen.text && index == count) {
        index = count == editor->figure_count ? editor->chosen_index : count;
        editor->chosen = phrase("%s", index < count ? rw_recipe_step_at(recipe, index).name : "");
        let_go(editor);
        if (editor->sketch.replaces) editor_use_tool(app, TOOL_SELECT);
    }
    editor->chosen_index = index;
    if (editor->revision != app->own.revision) read_figures(editor, recipe);
    editor->revision = app->own.revision;
}

const StepFigure *chosen_figure(const Editor *editor) {
    return *editor->chosen.text ? &editor->figures[editor->chosen_index] : NULL;
}

void editor_choose(App *app, const char *step) {
    app->editor.chosen = phrase("%s", step);
    app->editor.reveals_chosen = true;
    app->editor.naming = app->editor.weight_is_aside = false;
    if (*step) app->shows_probe = false;
    editor_use_tool(app, TOOL_SELECT);
    editor_follow(app);
}

bool editor_shows_weight(const App *app) {
    const Editor *editor = &app->editor;
    if (editor->tool == TOOL_BRUSH) return step_is(app->own.recipe, editor->chosen.text, "image");
    return editor->tool == TOOL_SELECT && !editor->weight_is_off && !editor->weight_is_aside;
}

void editor_toggle_weight(App *app) {
    app->editor.weight_is_off = editor_shows_weight(app);
    app->editor.weight_is_aside = false;
}

void editor_note_edit(App *app, const char *key) {
    bool weighs =
        strcmp(key, "where") == 0 || strcmp(key, "feather") == 0 || strcmp(key, "roughen") == 0;
    app->editor.weight_is_aside =
        !weighs && !step_only_marks(app->own.recipe, app->editor.chosen.text);
}

static void show_map(App *app) {
    scene_use_camera(&app->scene, app->document, CAMERA_MAP);
}

void editor_use_tool(App *app, Tool tool) {
    Editor *editor = &app->editor;
    let_go(editor);
    editor->tool = tool;
    editor->sketch.form = tool_forms[tool].first;
    editor->sketch.replaces = false;
    if (tool == TOOL_SELECT) return;
    app->shows_probe = false; /* its card would cover the map */
    show_map(app);
    size_t first = 0;
    while (step_template_at(first)->tool != tool) first++;
    editor->pattern = step_template_at(first);
    double width = recipe_number(app->own.recipe, "extent"), radius = editor->painting.brush.radius;
    if (radius < width / 1e4 || radius > width)
        editor->painting.brush = (PaintBrush){round_to_digits(BRUSH_SHARE * width, 1),
                                              BRUSH_SOFTNESS, BRUSH_STRENGTH, false};
}

void editor_redraw(App *app, FigureForm form) {
    editor_use_tool(app, TOOL_SELECT);
    app->editor.sketch.form = form;
    app->editor.sketch.replaces = true;
    show_map(app);
}

void editor_ask_for_file(App *app, const char *key) {
    app->editor.asked_key = phrase("%s", key);
    app_ask(app, DIALOG_CHOOSE, app->editor.asked_key.text);
}

bool editor_add(App *app, NewStep step) {
    rw_error error;
    if (!accepted(app, steps_add(&app->own, &step, &error), &error)) return false;
    *app->notice.text = '\0';
    if (*step.remark.text) notify(app, "%s", step.remark.text);
    editor_choose(app, step.name.text);
    editor_note_edit(app, "type");
    if (step.pattern->tool == TOOL_BRUSH) editor_use_tool(app, TOOL_BRUSH);
    if (step.pattern->file)
        editor_ask_for_file(app, step_key(step.name.text, step.pattern->file).text);
    return true;
}

void editor_offer(App *app, const StepTemplate *pattern) {
    if (pattern->tool == TOOL_SELECT || pattern->tool == TOOL_BRUSH) {
        editor_add(app, (NewStep){.pattern = pattern});
        return;
    }
    editor_use_tool(app, pattern->tool);
    app->editor.pattern = pattern;
}

void editor_duplicate(App *app) {
    rw_error error;
    Phrase name;
    if (accepted(app, steps_duplicate(&app->own, app->editor.chosen.text, &name, &error), &error))
        editor_choose(app, name.text);
}

/* The step above it is chosen next, so that a run of them can be deleted. */
void editor_delete(App *app) {
    rw_error error;
    size_t index = app->editor.chosen_index;
    if (accepted(app, steps_delete(&app->own, app->editor.chosen.text, &error), &error))
        editor_choose(app, index > 0 ? rw_recipe_step_at(app->own.recipe, index - 1).name : "");
}

void editor_move(App *app, size_t index) {
    rw_error error;
    if (index >= rw_recipe_step_count(app->own.recipe)) return;
    accepted(app, steps_move(&app->own, app->editor.chosen.text, index, &error), &error);
    app->editor.reveals_chosen = true;
    editor_follow(app);
}
