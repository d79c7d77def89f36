/* There are two routes. The kernels refine a window around each sample, wherever it lies. Under an
   unwarped grid that is about as fine as the last lattice, the CPU refines whole lattices instead,
   in the textbook way, and hashes each point once. */
#include "plan/land/subdivision.h"

#include "base/integers.h"
#include "plan/land/routes.h"
#include "plan/streams.h"

#include <string.h>

enum {
    LEVEL_WORDS = 3,
    OFFSET_SPAN = 510,             /* a random offset is a whole number from minus this to this */
    MOST_LATTICE_POINTS = 1 << 21, /* 14 MiB of planes */
    FEWEST_LATTICE_SAMPLES = 64,
    /* Points of the last lattice that cost as much as taking one sample's window down one level. */
    DIAMOND_WINDOW_POINTS = 4,
    MIDPOINT_WINDOW_POINTS = 1
};

/* Lines `first` to `last` of one level's lattice. */
typedef struct LineRun {
    int64_t first, last;
} LineRun;

typedef struct Subdivider {
    Plan *plan;
    const Land *land;
    const Octaves *levels;
    SubdividePass pass;
} Subdivider;

static int32_t line_count(LineRun run) {
    return (int32_t)(run.last - run.first + 1);
}

/* The lines of the level above that these depend on. */
static LineRun coarser_lines(LineRun run) {
    return (LineRun){divide_down(run.first, 2) - 1, divide_down(run.last, 2) + 1};
}

/* The cells of one axis of a stream. As many fractions follow. */
static uint32_t *stream_cells(const Plan *plan, Streams streams, int axis) {
    return plan->tables + streams.first + STREAM_HEADER + 2 * axis * streams.columns;
}

/* Where a column or row lies on the last lattice. Each step is exact, as in the kernels. */
static void fine_place(const Subdivider *own, int axis, int32_t index, int64_t *line,
                       float *fraction) {
    Streams streams = own->pass.streams;
    const uint32_t *cells = stream_cells(own->plan, streams, axis);
    int64_t cell = (int32_t)(cells[index] - cells[0]);
    memcpy(fraction, cells + (axis == 0 ? streams.columns : streams.rows) + index, sizeof(float));
    int64_t per_cell = (int64_t)1 << own->pass.refinements;
    float scaled = *fraction * (float)per_cell;
    int32_t whole = (int32_t)scaled;
    *fraction = scaled - (float)whole;
    *line = (cells[0] + cell) * per_cell + whole;
}

/* Fills one axis of `places`, and gives the lines of the last lattice that its samples lie between.
   Where a seamless grid drops back, the lines go on into the next period. */
static LineRun place_samples(const Subdivider *own, Streams places, int axis, int32_t count) {
    int64_t period = own->plan->world->seamless ? (int64_t)own->levels->lattices[0].axes[axis].cells
                                                      << own->pass.refinements
                                                : 0;
    uint32_t *cells = stream_cells(own->plan, places, axis);
    uint32_t *fractions = cells + (axis == 0 ? places.columns : places.rows);
    LineRun run = {0};
    for (int32_t i = 0; i < count; i++) {
        int64_t line;
        float fraction;
        fine_place(own, axis, i, &line, &fraction);
        if (i == 0) run = (LineRun){line, line};
        if (line < run.first) line += period;
        if (line < run.first) return (LineRun){0, MOST_LATTICE_POINTS};
        if (line >= run.last) run.last = line + 1;
        cells[i] = (uint32_t)(line - run.first);
        memcpy(fractions + i, &fraction, sizeof fraction);
    }
    return run;
}

/* A table of so many keyed lines of a level, `step` apart. */
static int32_t plan_keyed_lines(const Subdivider *own, int32_t depth, int axis, int64_t first,
                                int32_t step, int32_t count) {
    Plan *plan = own->plan;
    int32_t table = plan_table(plan, (size_t)count + MAX_LANES);
    if (plan->status != RW_OK) return table;
    uint32_t key = own->levels->lattices[depth].axes[axis].key, *lines = plan->tables + table;
    if (!plan->world->seamless) {
        for (int32_t i = 0; i < count; i++) lines[i] = (uint32_t)(first + step * i) + key;
        return table;
    }
    int64_t period = (int64_t)own->levels->lattices[0].axes[axis].cells << depth;
    int64_t line = modulo(first, period);
    for (int32_t i = 0; i < count; i++, line += step) {
        if (line >= period) line -= period;
        lines[i] = (uint32_t)line + key;
    }
    return table;
}

static KeyedLines plan_both_lines(const Subdivider *own, int32_t depth, LineRun x, LineRun y,
                                  int32_t step, int32_t offset) {
    return (KeyedLines){
        plan_keyed_lines(own, depth, 0, step * x.first + offset, step, line_count(x)),
        plan_keyed_lines(own, depth, 1, step * y.first + offset, step, line_count(y))};
}

static Plane plan_seeds(const Subdivider *own, LineRun x, LineRun y) {
    SeedLattice pass = {own->pass.levels, plan_both_lines(own, 0, x, y, 1, 0),
                        plan_plane(own->plan, line_count(x), line_count(y), 1)};
    plan_seed_lattice_pass(own->plan, (Variant){0}, line_count(x), line_count(y), pass);
    return pass.result;
}

/* The points on lines x and y of a level, from those on its coarser_lines. */
static Plane plan_refinement(const Subdivider *own, int32_t depth, Plane coarse, LineRun x,
                             LineRun y) {
    Plan *plan = own->plan;
    LineRun across = coarser_lines(x), down = coarser_lines(y);
    int32_t width = line_count(across) - 1, height = line_count(down) - 1;
    Refinement pass = {.level = own->pass.levels + LEVEL_WORDS * depth,
                       .diamonds = own->land->source == SOURCE_DIAMOND_SQUARE,
                       .coarse = coarse};
    pass.even = plan_both_lines(own, depth, across, down, 2, 0);
    pass.odd = plan_both_lines(own, depth, across, down, 2, 1);
    pass.fine = plan_plane(plan, 2 * (width - 1), 2 * (height - 1), 1);
    size_t mark = plan_mark(plan);
    pass.centers = plan_plane(plan, width, height, 1);
    plan_refine_centers_pass(plan, (Variant){0}, width, height, pass);

    /* The first column and row of cells only lend their centers. */
    pass.even = (KeyedLines){pass.even.columns + 1, pass.even.rows + 1};
    pass.odd = (KeyedLines){pass.odd.columns + 1, pass.odd.rows + 1};
    pass.coarse = plane_at(pass.coarse, 1, 1);
    pass.centers = plane_at(pass.centers, 1, 1);
    plan_refine_sides_pass(plan, (Variant){0}, width - 1, height - 1, pass);
    plan_release(plan, mark);
    return plane_at(pass.fine, (int32_t)(x.first & 1), (int32_t)(y.first & 1));
}

/* The points on lines x and y of the last lattice. */
static Plane plan_lattices(const Subdivider *own, LineRun x, LineRun y) {
    int32_t last = own->pass.refinements;
    LineRun across[MAX_OCTAVES + 1], down[MAX_OCTAVES + 1];
    across[last] = x;
    down[last] = y;
    for (int32_t depth = last; depth > 0; depth--) {
        across[depth - 1] = coarser_lines(across[depth]);
        down[depth - 1] = coarser_lines(down[depth]);
    }
    Plane points = plan_seeds(own, across[0], down[0]);
    for (int32_t depth = 1; depth <= last; depth++)
        points = plan_refinement(own, depth, points, across[depth], down[depth]);
    return points;
}

/* False, with no pass planned, where windows would cost less. */
static bool plan_whole_lattices(const Subdivider *own, Grid grid) {
    Plan *plan = own->plan;
    double samples = (double)grid.width * grid.height;
    if (samples < FEWEST_LATTICE_SAMPLES) return false;
    SampleLattice pass = {.places = own->pass.streams, .result = own->pass.result};
    pass.places.first = plan_table(plan, (size_t)pass.places.size);
    if (plan->status != RW_OK) return false;
    LineRun x = place_samples(own, pass.places, 0, grid.width);
    LineRun y = place_samples(own, pass.places, 1, grid.height);
    double points = (double)(x.last - x.first + 1) * (double)(y.last - y.first + 1);
    double window =
        own->land->source == SOURCE_MIDPOINT ? MIDPOINT_WINDOW_POINTS : DIAMOND_WINDOW_POINTS;
    if (points > MOST_LATTICE_POINTS || points > samples * window * own->levels->count)
        return false;
    size_t mark = plan_mark(plan);
    pass.points = plan_lattices(own, x, y);
    plan_sample_lattice_pass(plan, (Variant){0}, grid.width, grid.height, pass);
    plan_release(plan, mark);
    return true;
}

static int32_t plan_level_words(Plan *plan, const Octaves *levels) {
    int32_t table = plan_table(plan, LEVEL_WORDS * (size_t)levels->count);
    for (int32_t depth = 0; depth < levels->count; depth++) {
        const Lattice *level = &levels->lattices[depth];
        int32_t words = table + LEVEL_WORDS * depth;
        plan_put_word(plan, words, level->axes[0].key);
        plan_put_word(plan, words + 1, level->axes[1].key);
        plan_put_float(plan, words + 2, kernel_constant(level->amplitude / OFFSET_SPAN));
    }
    return table;
}

Plane plan_subdivision(Plan *plan, const Land *land, Grid grid, Plane warp, int flags) {
    Octaves levels = subdivision_levels(plan->world, land);
    SubdividePass pass = {
        .refinements = land->octaves, .warp = warp, .result = plan_dual(plan, grid, flags)};
    pass.streams = plan_streams(plan, grid, land->scale, levels.lattices, 1, CELLS_PLAIN);
    pass.levels = plan_level_words(plan, &levels);
    if (shares_lattice_rows(plan, flags) &&
        plan_whole_lattices(&(Subdivider){plan, land, &levels, pass}, grid)) {
        return pass.result;
    }
    Variant variant = {.flags = flags};
    if (land->source == SOURCE_MIDPOINT) {
        plan_midpoint_pass(plan, variant, grid.width, grid.height, pass);
    } else {
        plan_diamond_square_pass(plan, variant, grid.width, grid.height, pass);
    }
    return pass.result;
}
