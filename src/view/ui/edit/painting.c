#include "view/ui/edit/painting.h"

#include "os/clock.h"
#include "view/ui/edit/commands.h"

#include <math.h>
#include <stdlib.h>

#define GESTURE "paint"
#define DAB_SPACING 0.25 /* in radii */

/* Between the times that a stroke goes into the recipe, each of which writes a file. */
#define COMMIT_SECONDS 0.5

#define COLOR_PAINT 0xF2AE4C18u
#define COLOR_ERASER 0x10131818u

/* An image with no rectangle covers the frame. */
static Figure mask_place(const rw_recipe *recipe, const char *step) {
    Figure place = figure_of_step(recipe, step);
    if (place.form == FIGURE_RECTANGLE) return place;
    double frame[RW_MAX_COMPONENTS];
    rw_recipe_numbers(recipe, "frame", frame);
    return (Figure){FIGURE_RECTANGLE,
                    {frame[0] + frame[2] / 2, frame[1] + frame[3] / 2},
                    {frame[2] / 2, frame[3] / 2},
                    .rotation = recipe_number(recipe, step_key(step, "rotation").text)};
}

static void dab(Painting *painting, rw_point point) {
    rw_point half = painting->place.half, local = figure_local(&painting->place, point);
    mask_dab(&painting->mask, (rw_point){2 * half.x, 2 * half.y},
             (rw_point){local.x + half.x, local.y + half.y}, painting->brush);
    painting->trail[painting->dab_count++ % TRAIL_LENGTH] = painting->last = point;
    if (painting->due == 0) painting->due = clock_seconds() + COMMIT_SECONDS;
}

static void begin_stroke(App *app, rw_point point) {
    Editor *editor = &app->editor;
    bool has_mask = step_is(app->own.recipe, editor->chosen.text, "image") &&
                    !step_is_muted(app->own.recipe, editor->chosen.text);
    if (!has_mask &&
        !editor_add(app, (NewStep){.pattern = step_template_named("Mask"), .gesture = GESTURE}))
        return;
    Path file;
    rw_recipe_get(app->own.recipe, step_key(editor->chosen.text, "file").text, file.text,
                  sizeof file.text);
    rw_error error;
    Painting *painting = &editor->painting;
    if (!accepted(app, mask_read(file.text, &painting->mask, &error), &error)) return;
    painting->place = mask_place(app->own.recipe, editor->chosen.text);
    painting->dab_count = 0;
    dab(painting, point);
}

/* Dabs lie evenly along the way, however fast the pointer goes. */
static void continue_stroke(Painting *painting, rw_point point) {
    double spacing = DAB_SPACING * painting->brush.radius;
    for (double left;
         (left = hypot(point.x - painting->last.x, point.y - painting->last.y)) >= spacing;)
        dab(painting, (rw_point){painting->last.x + (point.x - painting->last.x) * spacing / left,
                                 painting->last.y + (point.y - painting->last.y) * spacing / left});
}

static void commit_stroke(App *app) {
    Painting *painting = &app->editor.painting;
    rw_error error;
    painting->due = 0;
    accepted(app, steps_paint(&app->own, app->editor.chosen.text, &painting->mask, GESTURE, &error),
             &error);
}

static void mark_brush(const App *app, const MapView *view, bool hovered) {
    const Painting *painting = &app->editor.painting;
    float radius = (float)(painting->brush.radius / view->meters),
          core = radius * (float)(1 - painting->brush.softness);
    for (size_t index = 0;
         painting->mask.levels && index < painting->dab_count && index < TRAIL_LENGTH; index++)
        gui_disc(on_screen(view, painting->trail[index]), (radius + core) / 2,
                 painting->brush.erases ? COLOR_ERASER : COLOR_PAINT);
    if (!hovered) return;
    gui_ring(gui_cursor(), radius, COLOR_SHADE, 3);
    gui_ring(gui_cursor(), radius, painting->brush.erases ? COLOR_ERROR : COLOR_TEXT, 1.2f);
    gui_ring(gui_cursor(), core, COLOR_LABEL, 1);
}

bool paint_mask(App *app, const MapView *view, Touch touch) {
    Painting *painting = &app->editor.painting;
    if (touch.pressed && !touch.turned_aside && !painting->mask.levels)
        begin_stroke(app, view->cursor);
    mark_brush(app, view, touch.hovered);
    if (!painting->mask.levels) return false;
    if (touch.held && touch.hovered) continue_stroke(painting, view->cursor);
    if (painting->due != 0 && (!touch.held || clock_seconds() >= painting->due)) commit_stroke(app);
    if (touch.held) return true;
    free(painting->mask.levels);
    painting->mask.levels = NULL;
    return true;
}
