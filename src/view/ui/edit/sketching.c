#include "view/ui/edit/sketching.h"

#include "view/ui/actions.h"
#include "view/ui/edit/commands.h"

#include <math.h>
#include <stdlib.h>

/* Half the side, in points, of a figure that is placed with a click. */
#define CLICKED_HALF 36.0

const char *sketch_instructions(FigureForm form) {
    switch (form) {
    case FIGURE_CIRCLE: return "Drag on the map, from the circle's center outward.";
    case FIGURE_RECTANGLE: return "Drag on the map, from one corner to the opposite one.";
    default:
        return "Click each point on the map. Double-click or press Enter to finish; Backspace "
               "takes a point back. Dragging pans.";
    }
}

static double distance(rw_point from, rw_point to) {
    return hypot(to.x - from.x, to.y - from.y);
}

static void finish(App *app, const Figure *figure) {
    Editor *editor = &app->editor;
    rw_error error;
    if (!editor->sketch.replaces)
        editor_add(app, (NewStep){.pattern = editor->pattern, .figure = figure});
    else if (accepted(app, steps_reshape(&app->own, editor->chosen.text, figure, "", &error),
                      &error))
        editor_use_tool(app, TOOL_SELECT);
}

static void mark_figure(const MapView *view, const Figure *figure) {
    PointRow outline = figure_outline(figure);
    mark_outline(view, &outline, COLOR_ACCENT, 2);
    free(outline.points);
}

/* ---- With one drag ---- */

static Figure dragged_figure(const MapView *view, FigureForm form, rw_point start) {
    rw_point end = rounded_point(view->cursor, view->meters);
    double radius = distance(start, end);
    bool clicked = radius < POINTER_REACH * view->meters;
    if (clicked || form == FIGURE_CIRCLE) {
        radius = round_to_step(clicked ? CLICKED_HALF * view->meters : radius, view->meters);
        return (Figure){form, start, .half = {radius, radius}};
    }
    return (Figure){form,
                    {(start.x + end.x) / 2, (start.y + end.y) / 2},
                    .half = {fmax(fabs(end.x - start.x), view->meters) / 2,
                             fmax(fabs(end.y - start.y), view->meters) / 2}};
}

static bool drag_out(App *app, const MapView *view, Touch touch) {
    Sketch *sketch = &app->editor.sketch;
    if (touch.pressed && !touch.turned_aside)
        point_row_insert(&sketch->points, 0, rounded_point(view->cursor, view->meters));
    if (sketch->points.count == 0) return false;
    Figure figure = dragged_figure(view, sketch->form, sketch->points.points[0]);
    mark_figure(view, &figure);
    Phrase width = distance_phrase(2 * figure.half.x), height = distance_phrase(2 * figure.half.y);
    mark_cursor(view,
                figure.form == FIGURE_CIRCLE ? phrase("%s across", width.text).text
                                             : phrase("%s × %s", width.text, height.text).text,
                COLOR_TEXT);
    if (touch.held) return true;
    sketch->points.count = 0;
    finish(app, &figure);
    return true;
}

/* ---- Point by point ---- */

/* The last point ends a figure, and so does a polygon's first. */
static bool is_on_end(const MapView *view, const Sketch *sketch) {
    const PointRow *row = &sketch->points;
    double reach = POINTER_REACH * view->meters;
    return row->count > 0 &&
           (distance(view->cursor, row->points[row->count - 1]) < reach ||
            (sketch->form == FIGURE_POLYGON && distance(view->cursor, row->points[0]) < reach));
}

static void mark_points(const MapView *view, const Sketch *sketch, bool follows_cursor) {
    Figure figure = figure_copy(&(Figure){sketch->form, .list = sketch->points});
    if (follows_cursor) point_row_insert(&figure.list, figure.list.count, view->cursor);
    mark_figure(view, &figure);
    for (size_t index = 0; index < sketch->points.count; index++)
        mark_handle(view, (Handle){HANDLE_POINT, index, sketch->points.points[index]}, false);
    figure_destroy(&figure);
}

static void click_out(App *app, const MapView *view, Touch touch) {
    Sketch *sketch = &app->editor.sketch;
    PointRow *row = &sketch->points;
    bool on_end = is_on_end(view, sketch),
         enough = row->count >= (sketch->form == FIGURE_LINE ? 2u : 3u);
    mark_points(view, sketch, touch.hovered && !on_end);
    if (touch.hovered && on_end && enough) mark_cursor(view, "Click to finish", COLOR_TEXT);
    if (touch.clicked && !on_end)
        point_row_insert(row, row->count, rounded_point(view->cursor, view->meters));
    if (row->count > 0 && shortcut_pressed(app, GLFW_KEY_BACKSPACE, 0)) row->count--;
    if (enough &&
        ((touch.clicked && on_end) || touch.other_clicked ||
         shortcut_pressed(app, GLFW_KEY_ENTER, 0) || shortcut_pressed(app, GLFW_KEY_KP_ENTER, 0)))
        finish(app, &(Figure){sketch->form, .list = *row});
}

bool sketch_figure(App *app, const MapView *view, Touch touch) {
    FigureForm form = app->editor.sketch.form;
    if (form == FIGURE_CIRCLE || form == FIGURE_RECTANGLE) return drag_out(app, view, touch);
    click_out(app, view, touch);
    return false;
}
