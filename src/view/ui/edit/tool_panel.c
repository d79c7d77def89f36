#include "view/ui/edit/tool_panel.h"

#include "view/model/typed.h"
#include "view/ui/actions.h"
#include "view/ui/edit/commands.h"
#include "view/ui/edit/icons.h"
#include "view/ui/edit/sketching.h"

#include <math.h>
#include <stdlib.h>

#define TOOL_SIDE 32.0f
#define STRIP_TOP 86.0f    /* leaves room for the view bar and its badge */
#define STRIP_BOTTOM 62.0f /* and for the scale bar */

/* What the brush's slider spans, in widths of the export area, and what a key changes it by. */
#define LEAST_RADIUS 0.001
#define MOST_RADIUS 0.3
#define RADIUS_STEP 1.25

static const struct {
    const char *name, *icon;
    int key;
    const char *tip;
} tools[TOOL_COUNT] = {
    [TOOL_SELECT] = {"Select", "select", 'V',
                     "Click a step on the map to choose it, and drag it or its handles."},
    [TOOL_LAND] = {"Land", "land", 'G', "Draw mountains, hills, a desert or a sea."},
    [TOOL_STAMP] = {"Stamp", "stamp", 'C', "Place a volcano, a crater or a heightmap."},
    [TOOL_REGION] = {"Region", "shape", 'R', "Mark an area for other steps to use."},
    [TOOL_PAD] = {"Pad", "pad", 'U', "Level the ground for a town."},
    [TOOL_ROAD] = {"Road", "road", 'O', "Draw a road, which keeps its grade."},
    [TOOL_RIVER] = {"River", "river", 'I', "Draw a river, from its source toward the sea."},
    [TOOL_LAKE] = {"Lake", "lake", 'K', "Draw the shore of a lake."},
    [TOOL_BRUSH] = {"Brush", "image", 'M', "Paint a mask for other steps to use."}};

bool tool_is_in_hand(const Editor *editor) {
    return editor->tool != TOOL_SELECT || editor->sketch.replaces;
}

void layout_tool_strip(App *app, ScreenBox viewport) {
    float side = fminf(
        TOOL_SIDE, floorf((viewport.height - STRIP_TOP - STRIP_BOTTOM - 2 * ROW_GAP) / TOOL_COUNT));
    ScreenBox box = {viewport.x + MARGIN, viewport.y + STRIP_TOP, side + 2 * ROW_GAP,
                     TOOL_COUNT * side + 2 * ROW_GAP};
    gui_begin_list("tools", box);
    gui_fill(box, COLOR_CARD, ROUNDING + 2);
    box = inset(box, ROW_GAP, ROW_GAP);
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        if (icon_button(cut_top(&box, side, 0),
                        tool == app->editor.tool ? BUTTON_CHOSEN : BUTTON_QUIET, tools[tool].icon,
                        tools[tool].name, phrase("%s (%c)", tools[tool].tip, tools[tool].key).text))
            editor_use_tool(app, tool);
    gui_end_list(0);
}

/* ---- Drawing ---- */

static void layout_forms(App *app, ScreenBox *column) {
    Editor *editor = &app->editor;
    if (!tool_draws(editor->tool, FIGURE_CIRCLE)) return;
    ScreenBox row = cut_top(column, ROW_HEIGHT + 2, 8);
    float width = floorf((row.width + ROW_GAP) / (FIGURE_FORMS - 1)) - ROW_GAP;
    for (FigureForm form = FIGURE_CIRCLE; form < FIGURE_FORMS; form++) {
        if (!tool_draws(editor->tool, form)) continue;
        if (!icon_button(cut_left(&row, width, ROW_GAP),
                         form == editor->sketch.form ? BUTTON_CHOSEN : BUTTON_PLAIN,
                         form_keys[form], form_keys[form], sketch_instructions(form)))
            continue;
        editor->sketch.form = form;
        editor->sketch.points.count = 0;
    }
}

static void layout_patterns(App *app, ScreenBox *column) {
    Editor *editor = &app->editor;
    if (editor->tool != TOOL_LAND && editor->tool != TOOL_STAMP) return;
    const StepTemplate *pattern;
    for (size_t index = 0; (pattern = step_template_at(index)); index++) {
        if (pattern->tool != editor->tool) continue;
        ScreenBox row = cut_top(column, ROW_HEIGHT, 0);
        bool chosen = pattern == editor->pattern;
        if (list_entry(row, pattern->name, chosen, NULL).kind == EDIT_CHOSEN)
            editor->pattern = pattern;
        row = inset(row, 8, 0);
        label(cut_left(&row, 78, 0), FONT_BODY, chosen ? COLOR_ACCENT : COLOR_TEXT, 0,
              pattern->name);
        label(row, FONT_SMALL, chosen ? COLOR_LABEL : COLOR_FAINT, 0, pattern->note);
    }
    column->y += 8;
}

/* ---- Painting ---- */

static void share_slider(App *app, ScreenBox *column, const char *name, double *share) {
    Phrase value = phrase("%.0f", 100 * *share);
    ControlText field = {.id = name, .name = name, .value = value.text, .unit = "%"};
    Edit edit = slider(&app->widgets, cut_top(column, ROW_HEIGHT, ROW_GAP), field, *share,
                       round(100 * *share));
    if (edit.kind == EDIT_DRAGGED) *share = clamp(edit.position, 0, 1);
    if (edit.kind == EDIT_TYPED) *share = clamp(strtod(edit.text, NULL) / 100, 0, 1);
}

static void set_radius(App *app, double radius) {
    double width = recipe_number(app->own.recipe, "extent");
    app->editor.painting.brush.radius =
        round_to_digits(clamp(radius, LEAST_RADIUS * width, MOST_RADIUS * width), 2);
}

static void radius_slider(App *app, ScreenBox *column) {
    double radius = app->editor.painting.brush.radius, span = log(MOST_RADIUS / LEAST_RADIUS);
    double least = LEAST_RADIUS * recipe_number(app->own.recipe, "extent");
    Phrase value = distance_phrase(radius);
    ControlText field = {.id = "Radius",
                         .name = "Radius",
                         .value = value.text,
                         .tip_title = "Radius",
                         .tip = "The keys [ and ] change it too."};
    Edit edit = slider(&app->widgets, cut_top(column, ROW_HEIGHT, ROW_GAP), field,
                       log(radius / least) / span, radius);
    if (edit.kind == EDIT_DRAGGED) set_radius(app, least * exp(edit.position * span));
    if (edit.kind == EDIT_TYPED) set_radius(app, typed_distance(edit.text, radius));
}

static void layout_brush(App *app, ScreenBox *column) {
    PaintBrush *brush = &app->editor.painting.brush;
    ScreenBox row = cut_top(column, ROW_HEIGHT + 2, 8),
              half = cut_left(&row, (row.width - ROW_GAP) / 2, ROW_GAP);
    const char *tip = "X changes between the two.";
    if (button(half, brush->erases ? BUTTON_PLAIN : BUTTON_CHOSEN, "Paint", tip))
        brush->erases = false;
    if (button(row, brush->erases ? BUTTON_CHOSEN : BUTTON_PLAIN, "Erase", tip))
        brush->erases = true;
    radius_slider(app, column);
    share_slider(app, column, "Softness", &brush->softness);
    share_slider(app, column, "Strength", &brush->strength);
    column->y += ROW_GAP;
}

static Phrase panel_title(const App *app) {
    const Editor *editor = &app->editor;
    if (editor->sketch.replaces) return phrase("Redraw %s", editor->chosen.text);
    if (editor->tool != TOOL_BRUSH) return phrase("%s", tools[editor->tool].name);
    return phrase("Paint %s", step_is(app->own.recipe, editor->chosen.text, "image")
                                  ? editor->chosen.text
                                  : "a new mask");
}

void layout_tool_panel(App *app, ScreenBox *column) {
    Editor *editor = &app->editor;
    bool paints = editor->tool == TOOL_BRUSH;
    column->y += ROW_GAP;
    ScreenBox row = cut_top(column, ROW_HEIGHT + 2, 8);
    bool ends =
        button(cut_right(&row, 68, ROW_GAP), BUTTON_PLAIN, paints ? "Done" : "Cancel", "Escape");
    label(row, FONT_TITLE, COLOR_TEXT, 0, panel_title(app).text);
    layout_forms(app, column);
    layout_patterns(app, column);
    if (paints) layout_brush(app, column);
    paragraph(column, FONT_SMALL, COLOR_LABEL,
              paints ? "Drag to paint, and with the right button to pan. A mask changes nothing "
                       "until a step uses it: when you are done, choose Fill with."
                     : sketch_instructions(editor->sketch.form),
              0);
    if (ends) editor_use_tool(app, TOOL_SELECT);
}

/* ---- Keys ---- */

static void handle_brush_shortcut(App *app) {
    PaintBrush *brush = &app->editor.painting.brush;
    if (shortcut_pressed(app, GLFW_KEY_LEFT_BRACKET, 0))
        set_radius(app, brush->radius / RADIUS_STEP);
    if (shortcut_pressed(app, GLFW_KEY_RIGHT_BRACKET, 0))
        set_radius(app, brush->radius * RADIUS_STEP);
    if (shortcut_pressed(app, 'X', 0)) brush->erases = !brush->erases;
}

void handle_editor_shortcut(App *app) {
    Editor *editor = &app->editor;
    if (app->input.held[0]) return;
    for (Tool tool = 0; tool < TOOL_COUNT && app->scene.camera == CAMERA_MAP; tool++)
        if (shortcut_pressed(app, tools[tool].key, 0)) editor_use_tool(app, tool);
    if (editor->tool == TOOL_BRUSH) handle_brush_shortcut(app);
    if (shortcut_pressed(app, 'H', 0)) editor_toggle_weight(app);
    if (shortcut_pressed(app, GLFW_KEY_ESCAPE, 0))
        editor_choose(app, tool_is_in_hand(editor) ? editor->chosen.text : "");
    if (!*editor->chosen.text || tool_is_in_hand(editor)) return;
    if (shortcut_pressed(app, GLFW_KEY_DELETE, 0)) editor_delete(app);
    if (shortcut_pressed(app, 'D', GLFW_MOD_CONTROL)) editor_duplicate(app);
    if (shortcut_pressed(app, GLFW_KEY_F2, 0)) editor->starts_naming = true;
}
