#include "view/model/figure.h"

#include "os/error.h"
#include "os/memory_stream.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CIRCLE_PIECES = 96, CORNERS = 4 };

const char *const form_keys[FIGURE_FORMS] = {"", "circle", "rectangle", "polygon", "line"};

void point_row_insert(PointRow *list, size_t index, rw_point point) {
    list->points = present(realloc(list->points, (list->count + 1) * sizeof point));
    memmove(list->points + index + 1, list->points + index, (list->count++ - index) * sizeof point);
    list->points[index] = point;
}

void point_row_remove(PointRow *list, size_t index) {
    memmove(list->points + index, list->points + index + 1,
            (--list->count - index) * sizeof(rw_point));
}

static PointRow blank_list(size_t count) {
    return (PointRow){allocate((count + 1) * sizeof(rw_point)), count};
}

Phrase step_key(const char *step, const char *key) {
    return phrase("%s%s%s", step, *step ? "." : "", key);
}

/* ---- In the recipe ---- */

Figure figure_of_step(const rw_recipe *recipe, const char *step) {
    Figure figure = {.form = FIGURE_NONE};
    for (FigureForm form = FIGURE_CIRCLE; form < FIGURE_FORMS; form++) {
        Phrase key = step_key(step, form_keys[form]);
        if (rw_recipe_uses(recipe, key.text) && !recipe_says(recipe, key.text, "none"))
            figure.form = form;
    }
    Phrase key = step_key(step, form_keys[figure.form]);
    double numbers[RW_MAX_COMPONENTS];
    if (figure.form == FIGURE_CIRCLE) {
        rw_recipe_numbers(recipe, key.text, numbers);
        figure.center = (rw_point){numbers[0], numbers[1]};
        figure.half = (rw_point){numbers[2], numbers[2]};
    } else if (figure.form == FIGURE_RECTANGLE) {
        rw_recipe_numbers(recipe, key.text, numbers);
        figure.half = (rw_point){numbers[2] / 2, numbers[3] / 2};
        figure.center = (rw_point){numbers[0] + figure.half.x, numbers[1] + figure.half.y};
        figure.rotation = recipe_number(recipe, step_key(step, "rotation").text);
    } else if (figure.form != FIGURE_NONE) {
        figure.list = blank_list(rw_recipe_points(recipe, key.text, NULL, 0));
        rw_recipe_points(recipe, key.text, figure.list.points, figure.list.count);
    }
    return figure;
}

Figure figure_copy(const Figure *figure) {
    Figure copy = *figure;
    copy.list = blank_list(figure->list.count);
    for (size_t index = 0; index < copy.list.count; index++)
        copy.list.points[index] = figure->list.points[index];
    return copy;
}

void figure_destroy(Figure *figure) {
    free(figure->list.points);
    *figure = (Figure){.form = FIGURE_NONE};
}

/* Twelve digits hide the last bits of a sum, and keep a centimeter at the world's end. */
static char *figure_text(const Figure *figure) {
    MemoryStream memory;
    FILE *stream = present(memory_stream_open(&memory));
    rw_point center = figure->center, half = figure->half;
    if (figure->form == FIGURE_CIRCLE)
        (void)fprintf(stream, "%.12g,%.12g,%.12g", center.x, center.y, half.x);
    if (figure->form == FIGURE_RECTANGLE)
        (void)fprintf(stream, "%.12g,%.12g,%.12g,%.12g", center.x - half.x, center.y - half.y,
                      2 * half.x, 2 * half.y);
    for (size_t index = 0; index < figure->list.count; index++)
        (void)fprintf(stream, "%s%.12g,%.12g", index > 0 ? " " : "", figure->list.points[index].x,
                      figure->list.points[index].y);
    return present(memory_stream_close(&memory));
}

rw_status figure_store(const Figure *figure, rw_recipe *recipe, const char *step, rw_error *error) {
    rw_status status = RW_OK;
    for (FigureForm form = FIGURE_CIRCLE; status == RW_OK && form < FIGURE_FORMS; form++) {
        Phrase key = step_key(step, form_keys[form]);
        if (rw_recipe_is_set(recipe, key.text)) status = rw_recipe_unset(recipe, key.text, error);
    }
    if (status != RW_OK || figure->form == FIGURE_NONE) return status;
    Phrase rotation = step_key(step, "rotation");
    if (figure->form == FIGURE_RECTANGLE &&
        figure->rotation != recipe_number(recipe, rotation.text))
        status = rw_recipe_set_numbers(recipe, rotation.text, &figure->rotation, 1, error);
    char *text = figure_text(figure);
    if (status == RW_OK)
        status = rw_recipe_set(recipe, step_key(step, form_keys[figure->form]).text, text, error);
    free(text);
    /* The library's advice is on how to write the points. */
    if (status == RW_INVALID && figure->form == FIGURE_POLYGON)
        return fail(error, status,
                    "A polygon needs at least three corners, and its edges must not cross");
    return status;
}

/* ---- Its shape ---- */

static rw_point turned(rw_point point, double degrees) {
    double along = cos(degrees * RADIANS_PER_DEGREE), across = sin(degrees * RADIANS_PER_DEGREE);
    return (rw_point){point.x * along - point.y * across, point.x * across + point.y * along};
}

static rw_point in_world(const Figure *figure, rw_point local) {
    local = turned(local, figure->rotation);
    return (rw_point){figure->center.x + local.x, figure->center.y + local.y};
}

rw_point figure_local(const Figure *figure, rw_point point) {
    return turned((rw_point){point.x - figure->center.x, point.y - figure->center.y},
                  -figure->rotation);
}

/* Clockwise from the northwest, in the rectangle's own axes. */
static rw_point corner_at(const Figure *figure, size_t index) {
    index %= CORNERS;
    return (rw_point){index == 1 || index == 2 ? figure->half.x : -figure->half.x,
                      index >= 2 ? figure->half.y : -figure->half.y};
}

static rw_point rim_at(const Figure *figure, size_t index, size_t count) {
    return in_world(figure, turned((rw_point){figure->half.x, 0},
                                   360.0 * (double)(index % count) / (double)count));
}

PointRow figure_outline(const Figure *figure) {
    const PointRow *list = &figure->list;
    if (figure->form == FIGURE_LINE) {
        PointRow curve = blank_list(rw_curve_points(list->points, list->count, NULL, 0));
        rw_curve_points(list->points, list->count, curve.points, curve.count);
        return curve;
    }
    size_t corners = figure->form == FIGURE_CIRCLE      ? CIRCLE_PIECES
                     : figure->form == FIGURE_RECTANGLE ? CORNERS
                                                        : list->count;
    PointRow outline = blank_list(corners > 0 ? corners + 1 : 0);
    for (size_t index = 0; corners > 0 && index <= corners; index++)
        outline.points[index] = figure->form == FIGURE_CIRCLE ? rim_at(figure, index, corners)
                                : figure->form == FIGURE_RECTANGLE
                                    ? in_world(figure, corner_at(figure, index))
                                    : list->points[index % corners];
    return outline;
}

GroundRectangle figure_bounds(const Figure *figure) {
    PointRow outline = figure_outline(figure);
    rw_point low = outline.points[0], high = low;
    for (const rw_point *point = outline.points; point < outline.points + outline.count; point++) {
        low = (rw_point){fmin(low.x, point->x), fmin(low.y, point->y)};
        high = (rw_point){fmax(high.x, point->x), fmax(high.y, point->y)};
    }
    free(outline.points);
    return (GroundRectangle){low.x, low.y, high.x - low.x, high.y - low.y};
}

double outline_distance(const PointRow *outline, rw_point point) {
    double least = INFINITY;
    for (size_t index = 1; index < outline->count; index++) {
        rw_point from = outline->points[index - 1], to = outline->points[index];
        rw_point along = {to.x - from.x, to.y - from.y}, off = {point.x - from.x, point.y - from.y};
        double share = clamp(
            (off.x * along.x + off.y * along.y) / (along.x * along.x + along.y * along.y), 0, 1);
        least = fmin(least, hypot(off.x - share * along.x, off.y - share * along.y));
    }
    return least;
}

/* By the number of edges that lie east of the point. */
bool outline_encloses(const PointRow *outline, rw_point point) {
    bool inside = false;
    for (size_t index = 1; index < outline->count; index++) {
        rw_point from = outline->points[index - 1], to = outline->points[index];
        inside ^= (from.y > point.y) != (to.y > point.y) &&
                  point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
    }
    return inside;
}

/* ---- Handles ---- */

/* On the curve, whose span depends only on the points around it. */
static rw_point span_middle(const Figure *figure, size_t index) {
    const PointRow *list = &figure->list;
    rw_point from = list->points[index], to = list->points[(index + 1) % list->count];
    rw_point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    if (figure->form != FIGURE_LINE) return middle;
    size_t first = index > 0 ? index - 1 : 0,
           end = index + 3 < list->count ? index + 3 : list->count;
    PointRow curve =
        figure_outline(&(Figure){FIGURE_LINE, .list = {list->points + first, end - first}});
    size_t start = 0, stop = 0;
    for (size_t at = 0; at < curve.count; at++) {
        if (curve.points[at].x == from.x && curve.points[at].y == from.y) start = at;
        if (curve.points[at].x == to.x && curve.points[at].y == to.y) stop = at;
    }
    if (stop > start + 1) {
        rw_point before = curve.points[(start + stop) / 2],
                 after = curve.points[(start + stop + 1) / 2];
        middle = (rw_point){(before.x + after.x) / 2, (before.y + after.y) / 2};
    }
    free(curve.points);
    return middle;
}

Handle figure_handle(const Figure *figure, size_t index, double arm) {
    const PointRow *list = &figure->list;
    size_t spans = figure->form == FIGURE_LINE && list->count > 0 ? list->count - 1 : list->count;
    if (index < list->count) return (Handle){HANDLE_POINT, index, list->points[index]};
    if (index < list->count + spans)
        return (Handle){HANDLE_NEW_POINT, index - list->count + 1,
                        span_middle(figure, index - list->count)};
    bool round = figure->form == FIGURE_CIRCLE;
    if (!round && figure->form != FIGURE_RECTANGLE) return (Handle){.kind = HANDLE_NONE};
    if (index == 0) return (Handle){HANDLE_WHOLE, 0, figure->center};
    if (index <= CORNERS)
        return (Handle){HANDLE_SIZE, index,
                        round ? rim_at(figure, index, CORNERS)
                              : in_world(figure, corner_at(figure, index))};
    if (round || index > CORNERS + 1) return (Handle){.kind = HANDLE_NONE};
    return (Handle){HANDLE_TURN, 0, in_world(figure, (rw_point){0, -figure->half.y - arm})};
}

rw_point rounded_point(rw_point point, double precision) {
    return (rw_point){round_to_step(point.x, precision), round_to_step(point.y, precision)};
}

static double rounded_length(double length, double precision) {
    return round_to_step(fmax(fabs(length), precision), precision);
}

/* The opposite corner stays. */
static void drag_corner(Figure *figure, size_t corner, rw_point to, double precision) {
    rw_point fixed = corner_at(figure, corner + 2), moved = figure_local(figure, to);
    rw_point half = {rounded_length(moved.x - fixed.x, precision) / 2,
                     rounded_length(moved.y - fixed.y, precision) / 2};
    rw_point center = in_world(figure, (rw_point){fixed.x + copysign(half.x, moved.x - fixed.x),
                                                  fixed.y + copysign(half.y, moved.y - fixed.y)});
    rw_point start = {center.x - half.x, center.y - half.y};
    if (figure->rotation != 0) start = rounded_point(start, precision);
    figure->center = (rw_point){start.x + half.x, start.y + half.y};
    figure->half = half;
}

static void shift(Figure *figure, rw_point move) {
    figure->center = (rw_point){figure->center.x + move.x, figure->center.y + move.y};
    for (size_t index = 0; index < figure->list.count; index++) {
        figure->list.points[index].x += move.x;
        figure->list.points[index].y += move.y;
    }
}

void figure_drag(Figure *figure, Handle handle, rw_point move, double precision) {
    rw_point to = {handle.place.x + move.x, handle.place.y + move.y};
    rw_point arm = {to.x - figure->center.x, to.y - figure->center.y};
    switch (handle.kind) {
    case HANDLE_WHOLE: shift(figure, rounded_point(move, precision)); break;
    case HANDLE_TURN:
        figure->rotation = round(atan2(arm.x, -arm.y) / RADIANS_PER_DEGREE) + 0.0;
        break;
    case HANDLE_POINT: figure->list.points[handle.index] = rounded_point(to, precision); break;
    case HANDLE_NEW_POINT:
        point_row_insert(&figure->list, handle.index, rounded_point(to, precision));
        break;
    case HANDLE_SIZE:
        if (figure->form == FIGURE_RECTANGLE)
            drag_corner(figure, handle.index, to, precision);
        else
            figure->half.x = figure->half.y = rounded_length(hypot(arm.x, arm.y), precision);
        break;
    default: break;
    }
}
