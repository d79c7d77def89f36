#include "water/imprint.h"

#include "water/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A grid is drawn in parts of at most so many cells a side, so that memory stays small. */
enum { PART_CELLS = 64 };

/* So few points, or a grid within so many cells a side, are drawn cell by cell on kept sheets. More
   of them share the cost of one drawing. */
enum { MOST_SHEET_POINTS = 256, MOST_SHEETS_ACROSS = 3 };

typedef struct Press {
    const Settings *settings;
    const WaterRates *rates; /* NULL with sheets */
    Shelf *shelf;            /* NULL without */
    uint64_t identity;       /* of the sheets */
    Pen pen;
    CoarseGrid grid;
    Imprint *imprint;
} Press;

/* Consecutive columns or rows. */
typedef struct Stretch {
    int32_t first, end;
} Stretch;

static float *add_run(Imprint *imprint) {
    float *run = pile_add(&imprint->values, MARK_RUN * imprint->channels, sizeof *run);
    if (run) memset(run, 0, MARK_RUN * (size_t)imprint->channels * sizeof *run);
    return run;
}

static float flushed(double value) {
    return fabs(value) < 0x1p-40 ? 0 : (float)value;
}

/* Of the cell's run, where its first channel is; NULL when memory runs out. */
static float *values_of(Imprint *imprint, int32_t column, int32_t row) {
    int32_t *run =
        &imprint->runs[(size_t)row * (size_t)imprint->stride + (size_t)column / MARK_RUN];
    if (*run == 0) {
        *run = imprint->values.count;
        if (!add_run(imprint)) return NULL;
    }
    return (float *)imprint->values.items + *run + (size_t)column % MARK_RUN;
}

static void put_channel(float *values, size_t channel, double value) {
    values[channel * MARK_RUN] = flushed(value);
}

/* For the points of a row that have a share, which have their runs by now. */
static bool press_slopes(const Press *press, Marker *marker, Stretch columns, int32_t row,
                         double y) {
    int32_t count = columns.end - columns.first;
    WaterMark *here = calloc(2 * (size_t)count, sizeof *here);
    if (!here) return false;
    WaterMark *after = here + count;
    bool shared = false;
    for (int32_t i = 0; i < count; i++) {
        here[i] = mark_of_point(marker, i);
        shared |= here[i].share > 0;
    }
    for (size_t axis = 0; shared && axis < 2; axis++) {
        rw_point step = {axis == 0 ? SLOPE_STEP : 0, axis == 1 ? SLOPE_STEP : 0};
        double meters =
            2 * SLOPE_STEP *
            erosion_axis(&press->settings->world, &press->settings->erosion, 0, (int)axis).cell;
        mark_row(marker, y, step);
        for (int32_t i = 0; i < count; i++) after[i] = mark_of_point(marker, i);
        mark_row(marker, y, (rw_point){-step.x, -step.y});
        for (int32_t i = 0; i < count; i++) {
            if (here[i].share == 0) continue;
            WaterMark before = mark_of_point(marker, i);
            float *values = values_of(press->imprint, columns.first + i, row);
            put_channel(values, MARK_SHARE_SLOPE + axis, (after[i].share - before.share) / meters);
            put_channel(values, MARK_GROUND_SLOPE + axis,
                        (after[i].share * after[i].ground - before.share * before.ground) / meters);
        }
    }
    free(here);
    return true;
}

static bool press_row(const Press *press, Marker *marker, Stretch columns, int32_t row, double y) {
    int32_t channels = press->imprint->channels, count = columns.end - columns.first;
    bool finished = marker->drawing->finished, marked = false;
    mark_row(marker, y, (rw_point){0, 0});
    for (int32_t i = next_marked(marker, 0); i < count; i = next_marked(marker, i + 1)) {
        WaterMark mark = mark_of_point(marker, i);
        if (mark.share == 0 && mark.cover == 0) continue;
        float *values = values_of(press->imprint, columns.first + i, row);
        if (!values) return false;
        marked = true;
        put_channel(values, MARK_SHARE, mark.share);
        put_channel(values, MARK_GROUND, finished ? mark.ground * mark.share : mark.ground);
        if (channels > MARK_DEPTH) put_channel(values, MARK_DEPTH, mark.depth);
        if (channels > MARK_COVER) put_channel(values, MARK_COVER, mark.cover);
    }
    return !marked || channels < MARK_CHANNELS || press_slopes(press, marker, columns, row, y);
}

static double in_box(CellBox box, int axis, CoarsePlace place) {
    return (double)(place.cell - box.first[axis]) + place.fraction;
}

static bool press_rows(const Press *press, const Drawing *drawing, Stretch columns, Stretch rows) {
    int32_t count = columns.end - columns.first;
    double *x = malloc((size_t)count * sizeof *x);
    for (int32_t i = 0; x && i < count; i++)
        x[i] = in_box(drawing->box, 0, press->grid.x[columns.first + i]);
    Marker marker = {0};
    bool done = x && marker_init(&marker, drawing, x, count, rows.end - rows.first);
    for (int32_t row = rows.first; done && row < rows.end; row++)
        done = press_row(press, &marker, columns, row, in_box(drawing->box, 1, press->grid.y[row]));
    marker_free(&marker);
    free(x);
    return done;
}

static bool is_in(CellBox box, CoarsePlace x, CoarsePlace y) {
    return x.cell >= box.first[0] && x.cell < box.first[0] + box.count[0] &&
           y.cell >= box.first[1] && y.cell < box.first[1] + box.count[1];
}

static bool press_points(const Press *press, const Drawing *drawing, Stretch points) {
    Marker marker;
    bool done = marker_init(&marker, drawing, NULL, 1, points.end - points.first);
    for (int32_t index = points.first; done && index < points.end; index++) {
        CoarsePlace x = press->grid.x[index], y = press->grid.y[index];
        if (!is_in(drawing->box, x, y)) continue;
        marker_move(&marker, in_box(drawing->box, 0, x));
        done =
            press_row(press, &marker, (Stretch){index, index + 1}, 0, in_box(drawing->box, 1, y));
    }
    marker_free(&marker);
    return done;
}

static bool is_blank(const Drawing *drawing) {
    return drawing->strokes.count == 0 && drawing->clipping.network.lakes.count == 0;
}

static bool press_sheet_point(const Press *press, const WaterSheet *sheet, int32_t index) {
    MarkTally tally;
    bool begun;
    Marker marker = sheet->marker;
    marker.row = (TallyRow){&tally, &begun, .count = 1};
    size_t corners = (size_t)sheet->drawing.clipping.network.shores.count;
    marker.crossings = corners > 0 ? malloc(corners * sizeof *marker.crossings) : NULL;
    marker_move(&marker, press->grid.x[index].fraction);
    bool done =
        (marker.crossings || corners == 0) &&
        press_row(press, &marker, (Stretch){index, index + 1}, 0, press->grid.y[index].fraction);
    free(marker.crossings);
    return done;
}

/* One point, or the columns and rows within one cell. */
static bool press_sheet(const Press *press, Stretch columns, Stretch rows) {
    CoarseGrid grid = press->grid;
    ShelfKey cell = {press->identity, grid.x[columns.first].cell, grid.y[rows.first].cell};
    WaterSheet *sheet = borrow_sheet(press->shelf, cell, press->settings, press->pen);
    if (!sheet) return false;
    bool done = is_blank(&sheet->drawing) ||
                (grid.scattered ? press_sheet_point(press, sheet, columns.first)
                                : press_rows(press, &sheet->drawing, columns, rows));
    shelf_return(press->shelf, &sheet->item);
    return done;
}

static bool press_part(const Press *press, CellBox box, Stretch columns, Stretch rows) {
    if (press->shelf) return press_sheet(press, columns, rows);
    Drawing drawing;
    bool done = draw_water(press->settings, press->rates, press->pen, box, &drawing);
    if (done && !is_blank(&drawing)) {
        done = press->grid.scattered ? press_points(press, &drawing, columns)
                                     : press_rows(press, &drawing, columns, rows);
    }
    drawing_free(&drawing);
    return done;
}

/* It ends where the positions drop back at a seam. */
static Stretch stretch_from(const CoarsePlace *places, int32_t first, int32_t count,
                            int32_t cells) {
    int32_t end = first + 1;
    while (end < count && places[end].cell - places[first].cell < cells) {
        CoarsePlace before = places[end - 1], next = places[end];
        if ((double)(next.cell - before.cell) + next.fraction < before.fraction) break;
        end++;
    }
    return (Stretch){first, end};
}

static bool press_grid(const Press *press) {
    CoarseGrid grid = press->grid;
    int32_t cells = press->shelf ? 1 : PART_CELLS;
    for (Stretch rows = {0, 0}; rows.end < grid.height;) {
        rows = stretch_from(grid.y, rows.end, grid.height, cells);
        for (Stretch columns = {0, 0}; columns.end < grid.width;) {
            columns = stretch_from(grid.x, columns.end, grid.width, cells);
            int64_t west = grid.x[columns.first].cell, north = grid.y[rows.first].cell;
            CellBox box = {{west, north},
                           {(int32_t)(grid.x[columns.end - 1].cell - west + 1),
                            (int32_t)(grid.y[rows.end - 1].cell - north + 1)}};
            if (!press_part(press, box, columns, rows)) return false;
        }
    }
    return true;
}

/* Takes each point that is left together with all those near it. */
static bool press_scattered(const Press *press) {
    CoarseGrid grid = press->grid;
    bool *pressed = calloc((size_t)grid.width, sizeof *pressed);
    bool done = pressed;
    for (int32_t first = 0; done && first < grid.width; first++) {
        if (pressed[first]) continue;
        CellBox box = {{grid.x[first].cell, grid.y[first].cell}, {1, 1}};
        CellBox near = box_widened(box, PART_CELLS / 2);
        for (int32_t index = first; index < grid.width; index++) {
            if (pressed[index] || !is_in(near, grid.x[index], grid.y[index])) continue;
            pressed[index] = true;
            int64_t cell[2] = {grid.x[index].cell, grid.y[index].cell};
            for (int axis = 0; axis < 2; axis++) {
                int64_t end = box.first[axis] + box.count[axis];
                if (cell[axis] < box.first[axis]) box.first[axis] = cell[axis];
                box.count[axis] =
                    (int32_t)((cell[axis] < end ? end : cell[axis] + 1) - box.first[axis]);
            }
        }
        done = press_part(press, box, (Stretch){first, grid.width}, (Stretch){0, 1});
    }
    free(pressed);
    return done;
}

static bool suits_sheets(CoarseGrid grid) {
    if (grid.scattered) return grid.width <= MOST_SHEET_POINTS;
    return stretch_from(grid.x, 0, grid.width, MOST_SHEETS_ACROSS).end == grid.width &&
           stretch_from(grid.y, 0, grid.height, MOST_SHEETS_ACROSS).end == grid.height;
}

static bool press_sheets(const Press *press) {
    if (!press->grid.scattered) return press_grid(press);
    bool done = true;
    for (Stretch point = {0, 1}; done && point.first < press->grid.width; point.first = point.end++)
        done = press_sheet(press, point, point);
    return done;
}

bool imprint_water(const Settings *settings, Shelf *shelf, Pen pen, CoarseGrid grid,
                   int32_t channels, Imprint *imprint) {
    *imprint = (Imprint){.channels = channels, .stride = (grid.width + MARK_RUN - 1) / MARK_RUN};
    imprint->runs = calloc((size_t)imprint->stride * (size_t)grid.height, sizeof *imprint->runs);
    if (!imprint->runs || !add_run(imprint)) return false;
    if (shelf && suits_sheets(grid))
        return press_sheets(
            &(Press){settings, NULL, shelf, sheet_identity(settings, pen), pen, grid, imprint});
    WaterRates rates = water_rates(settings);
    Press press = {settings, &rates, .pen = pen, .grid = grid, .imprint = imprint};
    return grid.scattered ? press_scattered(&press) : press_grid(&press);
}

void imprint_free(Imprint *imprint) {
    free(imprint->runs);
    free(imprint->values.items);
}
