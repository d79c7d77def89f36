#include "view/ui/edit/selecting.h"

#include "view/ui/edit/commands.h"

#include <math.h>
#include <stdlib.h>

#define GESTURE "reshape"
#define TURN_ARM 22.0 /* points */

/* A figure that spans more of the view than this is moved by its edge, so that a drag inside it
   still pans. */
#define LARGEST_HELD_INSIDE 0.6

#define COLOR_OTHER 0xFFFFFF90u

static bool is_inside(const StepFigure *step, rw_point point) {
    return step->figure.form != FIGURE_LINE && outline_encloses(&step->outline, point);
}

/* The nearest outline in reach, or else the smallest area around the cursor; or the count. */
static size_t step_at_cursor(const App *app, const MapView *view) {
    const Editor *editor = &app->editor;
    size_t nearest = editor->figure_count, smallest = nearest;
    double least_distance = POINTER_REACH * view->meters, least_area = INFINITY;
    for (size_t index = 0; index < editor->figure_count; index++) {
        const StepFigure *step = &editor->figures[index];
        if (step->is_image) continue;
        double distance = outline_distance(&step->outline, view->cursor),
               area = step->bounds.width * step->bounds.height;
        if (distance < least_distance) {
            least_distance = distance;
            nearest = index;
        }
        if (area < least_area && is_inside(step, view->cursor)) {
            least_area = area;
            smallest = index;
        }
    }
    return nearest < editor->figure_count ? nearest : smallest;
}

static Handle handle_at_cursor(const MapView *view, const StepFigure *step) {
    double least = POINTER_REACH * view->meters;
    Handle nearest = {.kind = HANDLE_NONE}, handle;
    for (size_t index = 0;
         (handle = figure_handle(&step->figure, index, TURN_ARM * view->meters)).kind; index++) {
        double distance = hypot(handle.place.x - view->cursor.x, handle.place.y - view->cursor.y);
        if (distance >= least || (handle.kind == HANDLE_NEW_POINT && nearest.kind == HANDLE_POINT))
            continue;
        least = distance;
        nearest = handle;
    }
    if (nearest.kind != HANDLE_NONE || step->is_image) return nearest;
    bool small = step->bounds.width < LARGEST_HELD_INSIDE * view->ground.width ||
                 step->bounds.height < LARGEST_HELD_INSIDE * view->ground.height;
    bool holds = outline_distance(&step->outline, view->cursor) < least ||
                 (small && is_inside(step, view->cursor));
    return (Handle){holds ? HANDLE_WHOLE : HANDLE_NONE, 0, view->cursor};
}

void mark_other_steps(const App *app, const MapView *view) {
    for (size_t index = 0; index < app->editor.figure_count; index++)
        if (!app->editor.figures[index].is_image)
            mark_outline(view, &app->editor.figures[index].outline, COLOR_OTHER, 1);
}

static void mark_chosen(const MapView *view, const StepFigure *step, Handle lit) {
    mark_outline(view, &step->outline, COLOR_ACCENT, lit.kind == HANDLE_WHOLE ? 2.6f : 1.6f);
    Handle handle;
    for (size_t index = 0;
         (handle = figure_handle(&step->figure, index, TURN_ARM * view->meters)).kind; index++)
        mark_handle(view, handle, handle.kind == lit.kind && handle.index == lit.index);
}

/* Where the recipe refuses a place, the step stays at the last one that it took. */
static void drag_handle(App *app, const MapView *view, Touch touch) {
    FigureGrab *grab = &app->editor.grab;
    grab->moved |= touch.drag.x != 0 || touch.drag.y != 0;
    if (!grab->moved) return;
    Figure figure = figure_copy(&grab->figure);
    figure_drag(&figure, grab->handle,
                (rw_point){view->cursor.x - grab->start.x, view->cursor.y - grab->start.y},
                view->meters);
    if (touch.moved.x != 0 || touch.moved.y != 0)
        grab->refusal.status =
            steps_reshape(&app->own, app->editor.chosen.text, &figure, GESTURE, &grab->refusal);
    if (grab->refusal.status != RW_OK) {
        PointRow outline = figure_outline(&figure);
        mark_outline(view, &outline, COLOR_ERROR, 1.6f);
        free(outline.points);
    }
    figure_destroy(&figure);
}

static void remove_point(App *app, const StepFigure *step, size_t index) {
    Figure figure = figure_copy(&step->figure);
    point_row_remove(&figure.list, index);
    rw_error error;
    accepted(app, steps_reshape(&app->own, app->editor.chosen.text, &figure, "", &error), &error);
    figure_destroy(&figure);
}

/* Returns the handle that is held or under the cursor. */
static Handle work_on_chosen(App *app, const MapView *view, Touch touch) {
    FigureGrab *grab = &app->editor.grab;
    const StepFigure *step = chosen_figure(&app->editor);
    if (!touch.held || touch.pressed) {
        figure_destroy(&grab->figure);
        *grab = (FigureGrab){0};
    }
    if (grab->handle.kind != HANDLE_NONE) drag_handle(app, view, touch);
    if (!step || !touch.hovered || (touch.held && !touch.pressed)) return grab->handle;
    Handle handle = handle_at_cursor(view, step);
    if (touch.pressed && !touch.turned_aside)
        *grab = (FigureGrab){handle, view->cursor, .figure = figure_copy(&step->figure)};
    if (touch.other_clicked && handle.kind == HANDLE_POINT) remove_point(app, step, handle.index);
    return handle;
}

static const char *handle_hint(HandleKind kind) {
    switch (kind) {
    case HANDLE_POINT: return "Drag, or right-click to remove";
    case HANDLE_NEW_POINT: return "Drag to add a point";
    case HANDLE_TURN: return "Drag to turn";
    default: return NULL;
    }
}

bool select_and_drag(App *app, const MapView *view, Touch touch) {
    Editor *editor = &app->editor;
    Handle handle = work_on_chosen(app, view, touch);
    editor_follow(app);
    bool points = touch.hovered && !touch.held,
         on_handle = handle.kind != HANDLE_NONE && handle.kind != HANDLE_WHOLE;
    size_t under = points && !on_handle ? step_at_cursor(app, view) : editor->figure_count;
    const char *name = rw_recipe_step_at(app->own.recipe, under).name;
    if (*editor->chosen.text) mark_other_steps(app, view);
    if (name && under != editor->chosen_index)
        mark_outline(view, &editor->figures[under].outline, COLOR_TEXT, 1.4f);
    if (handle.kind == HANDLE_NEW_POINT && editor->grab.moved) handle.kind = HANDLE_POINT;
    if (chosen_figure(editor)) mark_chosen(view, chosen_figure(editor), handle);

    const char *hint = name && under != editor->chosen_index ? name : handle_hint(handle.kind);
    if (editor->grab.refusal.status != RW_OK)
        mark_cursor(view, editor->grab.refusal.message, COLOR_ERROR);
    if (points && hint) mark_cursor(view, hint, COLOR_TEXT);
    if (touch.clicked && !on_handle && (name || handle.kind == HANDLE_NONE))
        editor_choose(app, name ? name : "");
    return handle.kind != HANDLE_NONE;
}
