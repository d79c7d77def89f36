#include "plan/water/water.h"

#include "model/look/light.h"
#include "plan/erosion/held.h"
#include "water/imprint.h"

#include <string.h>

static void put_seeds(Plan *plan, const Settings *settings, CellBox box, SeedPass pass,
                      int32_t first) {
    WaterRates rates = water_rates(settings);
    Clipping clipping;
    if (!read_clipping(settings, &rates, box, false, &clipping)) plan->status = RW_NO_MEMORY;
    const CoarseCell *cell = clipping.cells;
    for (int32_t y = 0; plan->status == RW_OK && y < box.count[1]; y++) {
        int32_t row = pass.table + first + y * pass.stride;
        for (int32_t word = row; word < row + box.count[0]; word++, cell++) {
            plan_put_float(plan, word, cell->lift);
            plan_put_float(plan, word + pass.depth, cell->area);
            plan_put_float(plan, word + 2 * pass.depth, cell->sediment);
        }
    }
    clipping_free(&clipping);
}

void plan_seeding(Plan *plan, const Settings *settings, const CellLine lines[2],
                  ErodedLevel level) {
    int32_t width = lines[0].count, height = lines[1].count;
    int32_t table = plan_table(plan, 3 * (size_t)width * (size_t)height + MAX_LANES);
    SeedPass pass = {table, width, width * height, level.source, level.state, level.rock};
    for (int32_t y = 0, rows = 0; plan->status == RW_OK && y < height; y += rows) {
        rows = unbroken_cells(lines[1], y, height);
        for (int32_t x = 0, columns = 0; plan->status == RW_OK && x < width; x += columns) {
            columns = unbroken_cells(lines[0], x, width);
            CellBox box = {{lines[0].cells[x], lines[1].cells[y]}, {columns, rows}};
            put_seeds(plan, settings, box, pass, y * width + x);
        }
    }
    plan_seed_pass(plan, (Variant){0}, width, height, pass);
}

static int32_t plan_words(Plan *plan, const void *words, size_t count) {
    int32_t table = plan_table(plan, count);
    if (plan->status == RW_OK) memcpy(plan->tables + table, words, count * sizeof *plan->tables);
    return table;
}

/* Returns whether any cell has a mark. */
static bool plan_marks(Plan *plan, const Settings *settings, Pen pen, CoarseGrid grid,
                       int32_t channels, MarkTables *marks) {
    if (plan->status != RW_OK) return false;
    /* A level's guide is drawn once for each block. */
    const HeldGround *held = pen.level < 0 ? settings->erosion.held : NULL;
    Shelf *shelf = held && held->count > 0 ? held->shelf : NULL;
    Imprint imprint;
    if (!imprint_water(settings, shelf, pen, grid, channels, &imprint)) plan->status = RW_NO_MEMORY;
    bool marked = imprint.values.count > MARK_RUN * channels;
    /* With no marks, one row serves for all. */
    *marks = (MarkTables){.stride = marked ? imprint.stride : 0};
    marks->runs =
        plan_words(plan, imprint.runs, (size_t)imprint.stride * (size_t)(marked ? grid.height : 1));
    marks->values = plan_words(plan, imprint.values.items, (size_t)imprint.values.count);
    imprint_free(&imprint);
    return marked;
}

Guide plan_guide(Plan *plan, const Settings *settings, int32_t level, const CellLine lines[2]) {
    CoarsePlace *places[2];
    for (int axis = 0; axis < 2; axis++) {
        places[axis] = plan_scratch(plan, (size_t)lines[axis].count * sizeof(CoarsePlace));
        for (int32_t i = 0; places[axis] && i < lines[axis].count; i++) {
            places[axis][i] = level_place(level, lines[axis].cells[i]);
        }
    }
    CoarseGrid grid = {lines[0].count, lines[1].count, places[0], places[1], false};
    Guide guide = {.present = true,
                   .width = grid.width,
                   .height = grid.height,
                   .sea = (float)settings->erosion.base_level,
                   .silt = floor_silt(settings)};
    (void)plan_marks(plan, settings, (Pen){.level = level}, grid, MARK_FLOW + 1, &guide.marks);
    return guide;
}

void plan_guiding(Plan *plan, Guide guide, ErodedLevel level, int32_t margin) {
    if (!guide.present) return;
    guide.marks.runs += margin * guide.marks.stride;
    guide.marks.left = (uint32_t)margin;
    plan_guide_pass(plan, (Variant){.flags = margin == 0 ? WATER_ANCHORING : 0},
                    guide.width - 2 * margin, guide.height - 2 * margin,
                    (GuidePass){guide.marks, plane_at(level.source, margin, margin),
                                plane_at(level.state, margin, margin),
                                plane_at(level.rock, margin, margin), guide.sea, guide.silt});
    plan_overlap(plan, 1);
}

static void plan_pressing(Plan *plan, const Settings *settings, int32_t drawn, Grid grid,
                          Ground ground, bool gradient, bool traces) {
    CoarsePlace *places[2];
    for (int axis = 0; axis < 2; axis++) {
        ErosionAxis coarsest = erosion_axis(&settings->world, &settings->erosion, 0, axis);
        int32_t count = axis == 0 ? grid.width : grid_rows(grid);
        places[axis] = plan_scratch(plan, (size_t)count * sizeof(CoarsePlace));
        for (int32_t i = 0; places[axis] && i < count; i++) {
            places[axis][i] = coarse_place(coarsest, axis == 0 ? grid.x[i] : grid.y[i]);
        }
    }
    CoarseGrid coarse = {grid.width, grid.height, places[0], places[1], grid.scattered};
    Pen pen = {drawn, traces ? settings->world.spacing : 0};
    int32_t channels = gradient ? MARK_CHANNELS : traces ? MARK_COVER + 1 : MARK_GROUND + 1;
    CarvePass pass = {.height = ground.height, .traces = ground.traces};
    if (!plan_marks(plan, settings, pen, coarse, channels, &pass.marks) && !traces) return;
    Variant variant = {.flags = (gradient ? WATER_GRADIENT : 0) | (traces ? WATER_TRACES : 0)};
    plan_carve_pass(plan, variant, grid.width, grid.height, pass);
}

void plan_carving(Plan *plan, const Settings *settings, Grid grid, Ground ground, bool gradient,
                  bool traces) {
    plan_pressing(plan, settings, FINISHED_GROUND, grid, ground, gradient, traces);
}

void plan_sparing_valleys(Plan *plan, const Settings *settings, Grid grid, Plane change,
                          bool gradient) {
    plan_pressing(plan, settings, SPARED_VALLEYS, grid, (Ground){.height = change}, gradient,
                  false);
}

void plan_water_depth(Plan *plan, int32_t width, int32_t height, Ground ground, bool fresh,
                      Plane result) {
    plan_depth_pass(
        plan, (Variant){.flags = fresh ? WATER_TRACES : 0}, width, height,
        (DepthPass){ground.height, ground.traces, look_threshold(plan->world->sea_level), result});
}
