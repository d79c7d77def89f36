#include "water/drawn/courses.h"

#include "water/drawn/ring.h"
#include "water/route.h"

#include <stdlib.h>

/* A line is followed in steps of this share of a cell. */
#define STRIDE 0.125

/* How far within its shore a lake takes a river in, in cells. */
#define INSHORE 0.06

typedef struct Draftsman {
    Catchment *land;
    int32_t *queue; /* room for every cell */
    bool *marks;    /* likewise; false between uses */
} Draftsman;

static bool is_outlet(const Plot *plot) {
    return plot->kind == PLOT_SEA || plot->kind == PLOT_EDGE || plot->kind == PLOT_SINK;
}

static int32_t next_on_course(const Catchment *land, int32_t cell) {
    return land->courses[cell].toward == NO_WAY ? NO_CELL
                                                : beside(land, cell, land->courses[cell].toward);
}

static bool drains_to(const Catchment *land, int32_t cell, int32_t end) {
    while (cell != NO_CELL && cell != end) cell = next_on_course(land, cell);
    return cell == end;
}

/* NO_WAY unless they are neighbors. */
static uint8_t way_between(const Catchment *land, int32_t from, int32_t to) {
    uint8_t way = 0;
    while (way < DIRECTIONS && beside(land, from, way) != to) way++;
    return way;
}

static rw_point in_cells(const Catchment *land, rw_point meters) {
    return (rw_point){meters.x / land->rates->axes[0].cell, meters.y / land->rates->axes[1].cell};
}

static int32_t cell_under(const Catchment *land, rw_point place) {
    return own_cell(land, (int64_t)floor(place.x + 0.5), (int64_t)floor(place.y + 0.5));
}

/* Adds a cell to a path, cutting any corner or loop from an earlier cell that touches it. */
static int32_t extend_path(const Draftsman *draft, int32_t count, int32_t cell) {
    const Catchment *land = draft->land;
    if (count > 0 && draft->queue[count - 1] == cell) return count;
    while (draft->marks[cell] ||
           (count > 1 && way_between(land, draft->queue[count - 2], cell) != NO_WAY)) {
        draft->marks[draft->queue[--count]] = false;
    }
    draft->marks[cell] = true;
    draft->queue[count] = cell;
    return count + 1;
}

/* A cell keeps the place that is nearest to its middle. */
static void note_place(Course *course, rw_point place) {
    float x = (float)(place.x - floor(place.x + 0.5)), y = (float)(place.y - floor(place.y + 0.5));
    if (course->placed && x * x + y * y >= course->x * course->x + course->y * course->y) return;
    course->placed = true;
    course->x = x;
    course->y = y;
}

/* Lists the cells of the line's first stretch within the frame, and counts them. */
static int32_t find_path(const Draftsman *draft, const Polyline *line) {
    Catchment *land = draft->land;
    int32_t count = 0;
    bool left = false;
    for (int32_t i = 1; i < line->count && !left; i++) {
        rw_point from = in_cells(land, line->points[i - 1]), to = in_cells(land, line->points[i]);
        int64_t steps = (int64_t)(distance_between(from, to) / STRIDE) + 1;
        for (int64_t step = 0; step <= steps && !left; step++) {
            double t = (double)step / (double)steps;
            rw_point place = {from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)};
            int32_t cell = cell_under(land, place);
            left = cell == NO_CELL && count > 1;
            if (cell == NO_CELL) continue;
            if (count == 1 && way_between(land, draft->queue[0], cell) == NO_WAY)
                draft->marks[draft->queue[--count]] = false;
            if (!land->courses[cell].laid) note_place(&land->courses[cell], place);
            count = extend_path(draft, count, cell);
        }
    }
    for (int32_t i = 0; i < count; i++) draft->marks[draft->queue[i]] = false;
    return count;
}

/* It runs from its higher end, and stops where it meets the sea or joins an earlier river. */
static void lay_river(const Draftsman *draft, const Step *river) {
    Catchment *land = draft->land;
    int32_t count = find_path(draft, &river->outline.line);
    if (count == 0) return;
    bool backward =
        land->plots[draft->queue[0]].source < land->plots[draft->queue[count - 1]].source;
    bool begun = false;
    for (int32_t i = 0; i < count; i++) {
        int32_t cell = draft->queue[backward ? count - 1 - i : i];
        int32_t next = i + 1 < count ? draft->queue[backward ? count - 2 - i : i + 1] : NO_CELL;
        Course *course = &land->courses[cell];
        if (is_outlet(&land->plots[cell]) || course->toward != NO_WAY) {
            if (begun) return;
            continue;
        }
        if (!begun) {
            course->spring = true;
            course->level = river->pinned ? (float)river->level : NO_LEVEL;
        }
        begun = course->laid = true;
        course->width = (float)(river->outline.width / land->rates->cell);
        if (next == NO_CELL || drains_to(land, next, cell)) return;
        course->toward = way_between(land, cell, next);
    }
}

/* Marks and lists the cells of land within the shore, and counts them. A pond takes the nearest. */
static int32_t find_basin(const Draftsman *draft, const DrawnShore *ring) {
    Catchment *land = draft->land;
    int32_t count = 0;
    for (int32_t y = (int32_t)ring->least.y; y <= (int32_t)ring->most.y; y++) {
        for (int32_t x = (int32_t)ring->least.x; x <= (int32_t)ring->most.x; x++) {
            int32_t cell = own_cell(land, ring->cell[0] + x, ring->cell[1] + y);
            if (cell == NO_CELL || draft->marks[cell] || land->plots[cell].kind != PLOT_LAND)
                continue;
            if (!ring_holds(ring, (Offset){(float)x, (float)y})) continue;
            Course *course = &land->courses[cell];
            course->x = course->y = 0;
            course->placed = draft->marks[cell] = true;
            draft->queue[count++] = cell;
        }
    }
    int32_t nearest = own_cell(land, ring->cell[0], ring->cell[1]);
    if (count > 0 || nearest == NO_CELL || land->plots[nearest].kind != PLOT_LAND) return count;
    Course *course = &land->courses[nearest];
    course->x = (ring->least.x + ring->most.x) / 2;
    course->y = (ring->least.y + ring->most.y) / 2;
    course->placed = draft->marks[nearest] = true;
    draft->queue[0] = nearest;
    return 1;
}

/* Adds the cells that the shore passes through, each with a place in the water. A stream from one
   of them to the next would otherwise cut through the lake at a level of its own. */
static int32_t add_shore_cells(const Draftsman *draft, const DrawnShore *ring, int32_t count) {
    Catchment *land = draft->land;
    for (int32_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
        Offset from = ring->points[before], to = ring->points[i];
        rw_point run = {to.x - from.x, to.y - from.y};
        double length = distance_between(run, (rw_point){0, 0});
        for (int32_t step = 0; step * STRIDE < length; step++) {
            double along = step * STRIDE / length, inward = INSHORE / length;
            Offset own = {(float)(from.x + along * run.x - inward * run.y),
                          (float)(from.y + along * run.y + inward * run.x)};
            rw_point place = {(double)ring->cell[0] + own.x, (double)ring->cell[1] + own.y};
            int32_t cell = cell_under(land, place);
            if (cell == NO_CELL || land->plots[cell].kind != PLOT_LAND || !ring_holds(ring, own))
                continue;
            Course *course = &land->courses[cell];
            if (!draft->marks[cell]) {
                draft->marks[cell] = true;
                draft->queue[count++] = cell;
                course->placed = false;
            }
            note_place(course, place);
        }
    }
    return count;
}

/* Where a drawn river leaves the lake for good, or else its lowest cell. */
static int32_t find_mouth(const Draftsman *draft, int32_t count) {
    const Catchment *land = draft->land;
    int32_t lowest = draft->queue[0];
    for (int32_t i = 0; i < count; i++) {
        int32_t last = draft->queue[i];
        if (land->plots[last].source < land->plots[lowest].source) lowest = last;
        for (int32_t cell = last; cell != NO_CELL; cell = next_on_course(land, cell)) {
            if (draft->marks[cell]) last = cell;
        }
        if (land->courses[last].toward != NO_WAY) return last;
    }
    land->courses[lowest].toward = NO_WAY;
    return lowest;
}

/* All its cells drain to its mouth, and so lie level with it. */
static bool lay_lake(const Draftsman *draft, const Step *lake, size_t index) {
    Catchment *land = draft->land;
    DrawnShore ring;
    if (!make_ring(land->rates, lake, &ring)) return false;
    int32_t count = add_shore_cells(draft, &ring, find_basin(draft, &ring));
    free(ring.points);
    if (count == 0) return true;
    int32_t mouth = draft->queue[0] = find_mouth(draft, count);
    land->courses[mouth].spring = true;
    land->courses[mouth].level = lake->pinned ? (float)lake->level : NO_LEVEL;
    land->courses[mouth].lake = (int16_t)index;
    draft->marks[mouth] = false;
    for (int32_t done = 0, found = 1; done < found; done++) {
        int32_t cell = draft->queue[done];
        land->plots[cell].kind = PLOT_LAKE;
        land->courses[cell].laid = true;
        for (int way = 0; way < DIRECTIONS; way++) {
            int32_t other = beside(land, cell, way);
            if (!draft->marks[other]) continue;
            draft->marks[other] = false;
            land->courses[other].toward = (uint8_t)opposite(way);
            land->courses[other].level = NO_LEVEL;
            draft->queue[found++] = other;
        }
    }
    for (int32_t cell = 0; cell < box_cells(land->box); cell++) draft->marks[cell] = false;
    return true;
}

/* Routes with the courses as outlets, except that those which drain to `loose` are walls. */
static bool route_past(const Solver *solver, Catchment *land, int32_t loose) {
    int32_t cells = box_cells(land->box);
    for (int32_t cell = 0; cell < cells; cell++) {
        Plot *plot = &land->plots[cell];
        land->courses[cell].kind = plot->kind;
        if (!land->courses[cell].laid) continue;
        plot->kind = cell == loose                                      ? PLOT_LAND
                     : loose != NO_CELL && drains_to(land, cell, loose) ? PLOT_FOREIGN
                                                                        : PLOT_SEA;
        plot->toward = NO_WAY;
    }
    bool done = solver->route(land);
    for (int32_t cell = 0; cell < cells; cell++) land->plots[cell].kind = land->courses[cell].kind;
    return done;
}

/* Carries a course that ends on dry land on to an outlet or to another course. */
static bool lead_out(const Solver *solver, Catchment *land, int32_t loose) {
    if (!solver->go_on(solver->user) || !route_past(solver, land, loose)) return false;
    if (land->plots[loose].toward == NO_WAY) land->plots[loose].kind = PLOT_SINK;
    for (int32_t cell = loose; land->plots[cell].toward != NO_WAY;
         cell = next_on_course(land, cell)) {
        if (cell != loose && (land->courses[cell].laid || is_outlet(&land->plots[cell]))) break;
        land->courses[cell].toward = land->plots[cell].toward;
        land->courses[cell].laid = true;
        land->courses[cell].placed &= cell == loose;
    }
    return true;
}

static bool lay_all(const Settings *settings, const Solver *solver, const Draftsman *draft) {
    Catchment *land = draft->land;
    int32_t cells = box_cells(land->box);
    for (int32_t cell = 0; cell < cells; cell++)
        land->courses[cell] = (Course){.level = NO_LEVEL, .lake = NO_STEP, .toward = NO_WAY};
    for (size_t index = 0; index < settings->step_count; index++) {
        if (settings->steps[index].type == STEP_RIVER) lay_river(draft, &settings->steps[index]);
    }
    for (size_t index = 0; index < settings->step_count; index++) {
        if (settings->steps[index].type == STEP_LAKE &&
            !lay_lake(draft, &settings->steps[index], index))
            return false;
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        const Course *course = &land->courses[cell];
        if (course->laid && course->toward == NO_WAY && !lead_out(solver, land, cell)) return false;
    }
    /* A lake's outflow starts at its level, and falls only beyond the shore. */
    for (int32_t cell = 0; cell < cells; cell++) {
        int32_t outflow =
            land->courses[cell].lake == NO_STEP ? NO_CELL : next_on_course(land, cell);
        if (outflow != NO_CELL && land->plots[outflow].kind == PLOT_LAND)
            land->courses[outflow].level = land->courses[cell].level;
    }
    return true;
}

bool lay_courses(const Settings *settings, const Solver *solver, Catchment *land) {
    if (!has_drawn_water(settings)) return true;
    size_t cells = (size_t)box_cells(land->box);
    land->courses = calloc(cells, sizeof *land->courses);
    Draftsman draft = {land, malloc(cells * sizeof(int32_t)), calloc(cells, sizeof(bool))};
    bool done = land->courses && draft.queue && draft.marks && lay_all(settings, solver, &draft);
    free(draft.queue);
    free(draft.marks);
    return done;
}

bool route_to_courses(const Solver *solver, Catchment *land) {
    if (!land->courses) return solver->route(land);
    if (!route_past(solver, land, NO_CELL)) return false;
    for (int32_t cell = 0; cell < box_cells(land->box); cell++) {
        const Course *course = &land->courses[cell];
        if (course->laid) land->plots[cell].toward = course->toward;
        /* A river that is drawn to the frame's edge leaves there. */
        int32_t next = course->laid ? next_on_course(land, cell) : NO_CELL;
        if (next != NO_CELL && land->plots[next].kind == PLOT_EDGE)
            land->plots[next].toward = NO_WAY;
    }
    return restore_order(land); /* the flood took the courses by their heights */
}
