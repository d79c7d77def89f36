#include "recipe/values/points.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/text.h"
#include "model/steps/curve.h"

#include <stdlib.h>
#include <string.h>

#define FARTHEST 2e9

/* Nearer than this, two points are one. */
#define SAME_PLACE 1e-4

typedef struct PointList {
    int32_t count;
    rw_point points[RW_MAX_POINTS + 1];
    size_t offsets[RW_MAX_POINTS + 1]; /* in the text */
} PointList;

static const char *skip_signs(const char *text, const char *signs) {
    for (text += leading_blanks(text); *text && strchr(signs, *text);)
        text += 1 + leading_blanks(text + 1);
    return text;
}

/* Brackets may stand around it and around the list, as in JSON and Python. */
static const char *read_point(const char *text, rw_point *point) {
    text = read_number(skip_signs(text, "(["), &point->x);
    if (!text || text[leading_blanks(text)] != ',') return NULL;
    text += leading_blanks(text) + 1;
    text = read_number(text + leading_blanks(text), &point->y);
    if (!text) return NULL;
    size_t blanks = leading_blanks(text);
    if (text[blanks] == ')' || text[blanks] == ']') return skip_signs(text, ")],;");
    /* A comma may follow a point only before a blank, as 1,5,2,5 could be one point or two. */
    bool marked =
        text[blanks] == ';' || (*text == ',' && (!text[1] || leading_blanks(text + 1) > 0));
    if (marked) return text + blanks + 1;
    return blanks > 0 || !*text ? text : NULL;
}

static rw_status read_list(const char *text, PointList *list, size_t *fault, rw_error *error) {
    list->count = 0;
    for (const char *rest = text; *(rest += leading_blanks(rest));) {
        *fault = (size_t)(rest - text);
        rw_point point;
        rest = read_point(rest, &point);
        if (!rest) {
            return fail(error, RW_INVALID,
                        "cannot read %s; write points as X,Y with blanks between them",
                        excerpt(text + *fault).text);
        }
        if (!(fabs(point.x) <= FARTHEST && fabs(point.y) <= FARTHEST)) {
            return fail(error, RW_INVALID, "a point lies more than 2e9 m out; use a nearer one");
        }
        if (list->count > 0 && distance_between(point, list->points[list->count - 1]) < SAME_PLACE)
            continue;
        if (list->count == RW_MAX_POINTS) {
            return fail(error, RW_INVALID, "there are too many points; use at most %d",
                        RW_MAX_POINTS);
        }
        list->offsets[list->count] = *fault;
        list->points[list->count++] = point;
    }
    *fault = 0;
    return RW_OK;
}

static double turn(rw_point a, rw_point b, rw_point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Each edge runs from a point to the next. Edges that only touch do not cross. */
static bool edges_cross(const rw_point *a, const rw_point *b) {
    return turn(a[0], a[1], b[0]) * turn(a[0], a[1], b[1]) < 0 &&
           turn(b[0], b[1], a[0]) * turn(b[0], b[1], a[1]) < 0;
}

static rw_status close_polygon(PointList *list, size_t *fault, rw_error *error) {
    rw_point *points = list->points;
    if (list->count > 1 && distance_between(points[0], points[list->count - 1]) < SAME_PLACE)
        list->count--;
    if (list->count < 3)
        return fail(error, RW_INVALID, "a polygon needs at least 3 points, as X,Y X,Y X,Y");
    points[list->count] = points[0];
    double area = 0;
    for (int32_t edge = 1; edge < list->count; edge++) {
        area += turn(points[0], points[edge], points[edge + 1]);
        for (int32_t earlier = 0; earlier < edge - 1; earlier++) {
            if (!edges_cross(&points[edge], &points[earlier])) continue;
            *fault = list->offsets[edge];
            return fail(error, RW_INVALID,
                        "the polygon's edge from point %d crosses the one from point %d; list the "
                        "points in order around it",
                        (int)edge + 1, (int)earlier + 1);
        }
    }
    list->count++;
    return area != 0
               ? RW_OK
               : fail(error, RW_INVALID, "the polygon's points lie in a row; use line for that");
}

static rw_status make_parsed(const char *text, const PointList *list, bool curved, Parsed **parsed,
                             rw_error *error) {
    int32_t count = curved ? flatten_curve(list->points, list->count, NULL) : list->count;
    if (count > MAX_SEGMENTS) {
        return fail(error, RW_INVALID,
                    "the line has so many sharp turns that it needs over %d pieces; use fewer",
                    MAX_SEGMENTS);
    }
    *parsed = parsed_create(text, count, sizeof(rw_point));
    if (!*parsed) return fail_no_memory(error);
    size_t bytes = (size_t)list->count * sizeof(rw_point);
    (*parsed)->identity = hash_bytes(list->points, bytes, 0);
    if (curved) {
        flatten_curve(list->points, list->count, (rw_point *)(*parsed)->items);
    } else {
        memcpy((*parsed)->items, list->points, bytes);
    }
    return RW_OK;
}

static rw_status read_points(const char *text, bool closed, Parsed **parsed, size_t *fault,
                             rw_error *error) {
    PointList *list = malloc(sizeof *list);
    if (!list) return fail_no_memory(error);
    rw_status status = read_list(text, list, fault, error);
    if (status == RW_OK && closed) status = close_polygon(list, fault, error);
    if (status == RW_OK && list->count < 2)
        status = fail(error, RW_INVALID, "a line needs at least 2 points, as X,Y X,Y");
    if (status == RW_OK) status = make_parsed(text, list, !closed, parsed, error);
    free(list);
    return status;
}

size_t listed_points(const char *text, bool closed, rw_point *points, size_t capacity) {
    PointList *list = malloc(sizeof *list);
    size_t fault, count = 0;
    if (list && read_list(text, list, &fault, NULL) == RW_OK) count = (size_t)list->count;
    if (closed && count > 1 &&
        distance_between(list->points[0], list->points[count - 1]) < SAME_PLACE)
        count--;
    for (size_t index = 0; index < count && index < capacity; index++)
        points[index] = list->points[index];
    free(list);
    return count;
}

rw_status read_polygon(const char *text, Parsed **parsed, size_t *fault, rw_error *error) {
    return read_points(text, true, parsed, fault, error);
}

rw_status read_line(const char *text, Parsed **parsed, size_t *fault, rw_error *error) {
    return read_points(text, false, parsed, fault, error);
}
