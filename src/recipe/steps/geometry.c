#include "recipe/steps/geometry.h"

#include "base/error.h"
#include "model/angle.h"
#include "model/land/facts.h"
#include "recipe/limits.h"

#include <string.h>

/* The noise that roughens an edge: its largest features, in units of `roughen`; how hard it pushes
   toward that limit; and its octaves. */
#define ROUGH_BREADTH 4.0
#define ROUGH_STRENGTH 3.5
enum { ROUGH_OCTAVES = 5 };

/* Of the geometry's shorter side. */
#define DEFAULT_FEATHER 0.25

/* Periods of a seamless world that one outline may touch, along an axis. */
enum { MAX_LAPS = 5 };

bool is_line(const Step *step) {
    return step->outline.line.points && !step->outline.closed;
}

static void place_rectangle(Outline *outline) {
    const double *rectangle = outline->rectangle;
    double half[] = {rectangle[2] / 2, rectangle[3] / 2};
    double along = sine(90 - outline->rotation), across = sine(outline->rotation);
    for (int corner = 0; corner < 5; corner++) {
        double x = corner % 4 == 1 || corner % 4 == 2 ? half[0] : -half[0];
        double y = corner % 4 >= 2 ? half[1] : -half[1];
        outline->line.corners[corner] =
            (rw_point){rectangle[0] + half[0] + (x * along - y * across),
                       rectangle[1] + half[1] + (x * across + y * along)};
    }
    outline->line.count = 5;
}

static void place_form(Outline *outline, const Section *section) {
    const Parsed *polygon = named_value(section, "polygon").parsed,
                 *line = named_value(section, "line").parsed;
    const Parsed *points = polygon ? polygon : line;
    outline->closed = polygon || outline->rectangle[2] > 0;
    outline->radius = line ? outline->width / 2 : outline->circle[2];
    if (points) {
        outline->line = (Polyline){(const rw_point *)points->items, .count = points->count};
    } else if (outline->closed) {
        place_rectangle(outline);
    } else if (outline->circle[2] > 0) {
        rw_point center = {outline->circle[0], outline->circle[1]};
        outline->line = (Polyline){.corners = {center, center}, .count = 2};
    }
}

void outline_frame(const Outline *outline, double frame[4]) {
    Box box = box_grown(outline->line.box, fmax(outline->radius, LEAST_FEATHER));
    if (outline->closed) box = outline->line.box;
    double own[] = {box.low[0], box.low[1], box_side(box, 0), box_side(box, 1)};
    memcpy(frame, outline->rectangle[2] > 0 ? outline->rectangle : own, sizeof own);
}

static double breadth(const Outline *outline) {
    double frame[4];
    outline_frame(outline, frame);
    return outline->closed ? fmin(frame[2], frame[3]) : 2 * outline->radius;
}

static void resolve_roughness(Outline *outline, const World *world) {
    Land *rough = &outline->rough;
    rough->scale = ROUGH_BREADTH * outline->roughen;
    rough->octaves = 1;
    rough->warp = ROUGH_STRENGTH;
    rough->warp_octaves = ROUGH_OCTAVES;
    rough->facts = land_facts(world, rough);
}

void resolve_outline(Step *step, const Section *section, const World *world) {
    Outline *outline = &step->outline;
    place_form(outline, section);
    if (!has_outline(outline)) return;
    if (section_value(section, kind_parameter(section->kind, "feather")).count == 0) {
        polyline_place(world, &outline->line, 0);
        outline->feather = DEFAULT_FEATHER * breadth(outline);
    }
    if (outline->roughen > 0) resolve_roughness(outline, world);
    polyline_place(world, &outline->line, outline_farthest(outline) + 1.001 * outline->roughen);
    step->support = box_intersection(step->support, polyline_support(world, &outline->line));
    step->work += 2 + outline->rough.facts.work;
}

rw_status check_any_outline(const Step *step, const World *world, rw_error *error) {
    const Outline *outline = &step->outline;
    if (!has_outline(outline)) return RW_OK;
    if (is_line(step) && outline->width + outline->feather == 0) {
        return fail(error, RW_INVALID, "a line needs a width");
    }
    if (outline->line.laps[0] > MAX_LAPS || outline->line.laps[1] > MAX_LAPS) {
        return fail(error, RW_INVALID,
                    "with seamless, a step may reach across at most %d copies of the image; make "
                    "it smaller",
                    MAX_LAPS);
    }
    return outline->roughen > 0 ? check_land(world, &outline->rough, error) : RW_OK;
}

rw_status check_outline(const Step *step, const World *world, rw_error *error) {
    if (has_outline(&step->outline)) return check_any_outline(step, world, error);
    return fail(error, RW_INVALID, "it needs a circle, a rectangle, a polygon or a line");
}

rw_status check_line(const Step *step, const World *world, rw_error *error) {
    if (has_outline(&step->outline)) return check_any_outline(step, world, error);
    return fail(error, RW_INVALID, "it needs a line");
}
