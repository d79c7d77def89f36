#include "plan/erosion/level.h"

#include "base/hash.h"
#include "base/integers.h"
#include "plan/erosion/regions.h"
#include "plan/water/water.h"

#include <math.h>

/* A step's row y is row y + 1 of the step before, and it reads the row after that too. */
enum { STEP_LAG = 2 };

typedef struct PlannedLevel {
    int32_t index;
    ErosionAxis axes[2];
    ErosionRates rates;
    Regions regions;
    CellLine lines[2];   /* with the halo that the steps use up */
    CellLine parents[2]; /* what the level before hands down */
    AxisTables tables;
    Plane source, rock;
    Plane state, spare;
    Plane unfilled; /* the state before its pits were filled */
    size_t end;     /* of those planes; what lies beyond is free once the level is done */
    Guide guide;
    int32_t margin; /* cells of the halo used so far */
} PlannedLevel;

static int64_t wrap(int64_t index, int64_t period) {
    return period > 0 ? modulo(index, period) : index;
}

static uint32_t hash_line(int axis, int64_t index, uint32_t key) {
    return ((uint32_t)index + key) * (axis == 0 ? 0x9e3779b1U : 0x85ebca77U);
}

AxisTables plan_axis_tables(Plan *plan, int32_t count, int32_t size) {
    AxisTables tables = {.size = (size / MAX_LANES + 2) * MAX_LANES};
    tables.columns = plan_table(plan, (size_t)count * (size_t)tables.size);
    tables.rows = plan_table(plan, (size_t)count * (size_t)tables.size);
    return tables;
}

/* Fills the tables of one axis, and returns the positions of its cells. */
static const double *plan_axis(Plan *plan, const PlannedLevel *level, int axis) {
    ErosionAxis lattice = level->axes[axis];
    const int64_t *cells = level->lines[axis].cells;
    int32_t count = level->lines[axis].count, size = level->tables.size;
    double *positions = plan_scratch(plan, (size_t)count * sizeof *positions);
    if (!positions) return NULL;

    int64_t bend_period = (lattice.period + EROSION_BEND_CELLS - 1) / EROSION_BEND_CELLS;
    double bend_rate =
        lattice.period ? (double)bend_period / (double)lattice.period : 1.0 / EROSION_BEND_CELLS;
    for (int32_t i = 0; i < count; i++) {
        int32_t entry = (axis == 0 ? level->tables.columns : level->tables.rows) + i;
        int64_t cell = wrap(cells[i], lattice.period);
        double bend = (double)cell * bend_rate;
        int64_t line = (int64_t)floor(bend);
        float t = (float)(bend - (double)line);
        positions[i] = (double)cell * lattice.cell;
        plan_put_word(plan, entry + AXIS_LINE * size, hash_line(axis, cell, lattice.key));
        for (int32_t side = 0; side < 2; side++) {
            plan_put_word(plan, entry + (AXIS_BEND_LINE + side) * size,
                          hash_line(axis, wrap(line + side, bend_period), ~lattice.key));
        }
        plan_put_float(plan, entry + AXIS_BEND_SHARE * size, t * t * (3 - 2 * t));
        int64_t parent = parent_cell(cells[i]);
        int32_t halves = 2 * cell_index(level->parents[axis], parent) + (cells[i] != 2 * parent);
        plan_put_word(plan, entry + AXIS_PARENT * size, (uint32_t)halves);
    }
    return positions;
}

static void plan_refining(Plan *plan, const Settings *settings, PlannedLevel *level,
                          ErodedLevel parent) {
    const int32_t count[] = {level->lines[0].count, level->lines[1].count};
    level->tables = plan_axis_tables(plan, AXIS_TABLES, count[count[1] > count[0]]);
    Grid grid = {.width = count[0], .height = count[1]};
    grid.x = plan_axis(plan, level, 0);
    grid.y = plan_axis(plan, level, 1);
    if (plan->status != RW_OK) return;
    Sweep sweep = sweep_begin((Cells){plan, grid, false}, settings);
    level->source = sweep.ground;
    level->rock = plan_plane(plan, count[0], count[1], ROCK_CHANNELS);
    level->state = plan_plane(plan, count[0], count[1], STATE_CHANNELS);
    level->spare = plan_plane(plan, count[0], count[1], STATE_CHANNELS);
    level->end = plan_mark(plan);
    sweep_prepare(&sweep, STAGE_BEFORE);
    level->regions = plan_level_regions(&sweep, level->index);
    Variant variant = {.flags = level->regions.flags | (level->index == 0 ? EROSION_COARSEST : 0)};
    plan_refine_pass(plan, variant, count[0], count[1],
                     (RefinePass){level->tables, parent, level->source, level->state, level->rock,
                                  level->regions.rates});
    if (level->regions.flags != 0) plan_overlap(plan, 1);
}

static void plan_holding(Plan *plan, const PlannedLevel *level) {
    plan_guiding(plan, level->guide, (ErodedLevel){level->source, level->state, level->rock},
                 level->margin);
}

static void plan_draining(Plan *plan, const Settings *settings, PlannedLevel *level) {
    if (level->index == 0) {
        plan_seeding(plan, settings, level->lines,
                     (ErodedLevel){level->source, level->state, level->rock});
        return;
    }
    level->guide = plan_guide(plan, settings, level->index, level->lines);
    plan_holding(plan, level);
}

static int32_t inner(const PlannedLevel *level, int axis) {
    return level->lines[axis].count - 2 * level->margin;
}

static StencilPass next_step(PlannedLevel *level) {
    int32_t margin = ++level->margin;
    StencilPass step = {plane_at(level->state, margin, margin),
                        plane_at(level->spare, margin, margin),
                        plane_at(level->rock, margin, margin),
                        rates_at(level->regions.rates, margin, margin), level->rates.sea};
    Plane written = level->spare;
    level->spare = level->state;
    level->state = written;
    return step;
}

/* Cutting does not copy the sediment, but an even number of steps ends in the plane that has it. */
static void plan_cutting(Plan *plan, PlannedLevel *level) {
    const ErosionRates *rates = &level->rates;
    Variant variant = {.flags = level->regions.flags |
                                (level->regions.layered ? EROSION_LAYERED : 0) |
                                (level->regions.bedded ? EROSION_BEDDED : 0)};
    for (int32_t index = 0; index < rates->cuts; index++) {
        CutPass pass = {level->tables,
                        next_step(level),
                        erosion_breach(rates, index),
                        erosion_head_slope(rates, index),
                        erosion_fading(rates, index),
                        rates->base_level};
        pass.tables.columns += level->margin;
        pass.tables.rows += level->margin;
        plan_cut_pass(plan, variant, inner(level, 0), inner(level, 1), pass);
        plan_overlap(plan, STEP_LAG);
    }
}

/* The trough takes turns in two channels of the spare plane. The kth widening of a parabola rises
   by 2k - 1. */
static void plan_ice(Plan *plan, PlannedLevel *level) {
    int32_t widenings = level->rates.widenings;
    for (int32_t k = 0; widenings > 0 && k <= widenings + 1; k++) {
        int product = k == 0 ? TROUGH_SEED : k <= widenings ? TROUGH_WIDEN : TROUGH_CARVE;
        int32_t margin = level->margin += product == TROUGH_WIDEN;
        Plane spare = plane_at(level->spare, margin, margin);
        plan_trough_pass(plan, (Variant){.flags = level->regions.flags, .product = product},
                         inner(level, 0), inner(level, 1),
                         (TroughPass){plane_at(level->state, margin, margin),
                                      plane_channel(spare, 1 - k % 2), plane_channel(spare, k % 2),
                                      rates_at(level->regions.rates, margin, margin),
                                      (float)(k == 0 ? 1 : 2 * k - 1)});
    }
}

static void plan_settling(Plan *plan, PlannedLevel *level) {
    const ErosionRates *rates = &level->rates;
    Variant variant = {.flags = level->regions.flags};
    StencilPass step = next_step(level);
    plan_supply_pass(plan, variant, inner(level, 0), inner(level, 1), step);
    plan_overlap(plan, STEP_LAG);
    plan_holding(plan, level);
    for (int32_t index = 0; index < rates->settlings; index++) {
        step = next_step(level);
        plan_settle_pass(plan, variant, inner(level, 0), inner(level, 1), step);
        plan_overlap(plan, STEP_LAG);
    }
}

/* A level that is kept also hands on its state from before, so no step may write over that. */
static void plan_filling(Plan *plan, PlannedLevel *level, bool kept) {
    const ErosionRates *rates = &level->rates;
    Variant variant = {.flags = level->regions.flags};
    level->unfilled = level->state;
    for (int32_t index = 0; index < rates->drainings; index++) {
        StencilPass step = next_step(level);
        if (kept && index == 0)
            level->spare =
                plan_plane(plan, level->lines[0].count, level->lines[1].count, STATE_CHANNELS);
        plan_drain_pass(plan, variant, inner(level, 0), inner(level, 1),
                        (DrainPass){step, rates->flow_scale});
        plan_overlap(plan, STEP_LAG);
    }
}

/* The levels from `first` to `last`, and what the first is refined from. */
typedef struct Pyramid {
    PlannedLevel levels[MAX_EROSION_LEVELS];
    int32_t first, last;
    bool kept; /* the last is for blocks */
    ErodedLevel eroded;
    CellLine lines[2]; /* that `eroded` holds */
} Pyramid;

static ErosionRates kept_rates(const Settings *settings, int32_t index) {
    ErosionRates rates = land_rates(settings, NULL, index, false);
    rates.drainings = FINEST_DRAININGS;
    return rates;
}

int32_t kept_level_halo(const Settings *settings, int32_t index) {
    ErosionRates rates = kept_rates(settings, index);
    return erosion_reach(&rates);
}

/* Ice carves a coarse level only where that is the finest, and a survey may move the base level. */
uint64_t level_identity(const Settings *settings, int32_t index) {
    const Erosion *erosion = &settings->erosion;
    const double parts[] = {index, ice_carves(erosion, index), erosion->base_level};
    return hash_bytes(parts, sizeof parts, erosion->identity);
}

/* Finds the cells of each level from the last one up, until it comes to one that is held. */
static void lay_out_levels(Plan *plan, const Settings *settings, Pyramid *pyramid) {
    CellLine *needed = pyramid->lines;
    for (int32_t index = pyramid->last; index >= 0; index--) {
        bool last = index == pyramid->last;
        if (index == held_level(settings) &&
            plan_held_level(plan, settings, last ? AS_FINEST : AS_PARENT, needed,
                            &pyramid->eroded)) {
            pyramid->first = index + 1;
            return;
        }
        PlannedLevel *level = &pyramid->levels[index];
        *level = (PlannedLevel){.index = index,
                                .rates = last ? kept_rates(settings, index)
                                              : land_rates(settings, NULL, index, false)};
        int32_t reach = erosion_reach(&level->rates);
        for (int axis = 0; axis < 2; axis++) {
            level->axes[axis] = erosion_axis(&settings->world, &settings->erosion, index, axis);
            level->lines[axis] = plan_cells_around(plan, needed[axis], reach, reach);
            needed[axis] = plan_cells_around(plan, plan_parent_cells(plan, level->lines[axis]),
                                             PARENT_BEFORE, PARENT_AFTER);
        }
    }
    pyramid->first = 0;
}

static void plan_next_level(Plan *plan, const Settings *settings, Pyramid *pyramid,
                            PlannedLevel *level) {
    for (int axis = 0; level->index > 0 && axis < 2; axis++)
        level->parents[axis] = pyramid->lines[axis];
    plan_refining(plan, settings, level, pyramid->eroded);
    if (is_drained(settings)) plan_draining(plan, settings, level);
    plan_cutting(plan, level);
    plan_ice(plan, level);
    plan_settling(plan, level);
    bool kept = pyramid->kept && level->index == pyramid->last;
    plan_filling(plan, level, kept);
    if (!kept) plan_release(plan, level->end);
    int32_t margin = level->margin;
    pyramid->eroded = (ErodedLevel){plane_at(level->source, margin, margin),
                                    plane_at(level->state, margin, margin),
                                    plane_at(level->rock, margin, margin)};
    for (int axis = 0; axis < 2; axis++) {
        CellLine whole = level->lines[axis];
        pyramid->lines[axis] = (CellLine){whole.cells + margin, whole.count - 2 * margin};
    }
    const HeldGround *held = settings->erosion.held;
    if (held)
        shelf_count_cells(held->shelf,
                          (uint64_t)level->lines[0].count * (uint64_t)level->lines[1].count);
}

/* Most of a pyramid stays unused where its last level is held, so it is not cleared. */
static void plan_pyramid(Plan *plan, const Settings *settings, int32_t last,
                         const CellLine lines[2], Pyramid *pyramid) {
    pyramid->last = last;
    pyramid->eroded = (ErodedLevel){0};
    for (int axis = 0; axis < 2; axis++) pyramid->lines[axis] = lines[axis];
    lay_out_levels(plan, settings, pyramid);
    for (int32_t index = pyramid->first; plan->status == RW_OK && index <= last; index++)
        plan_next_level(plan, settings, pyramid, &pyramid->levels[index]);
}

ErodedLevel plan_erosion_levels(Plan *plan, const Settings *settings, CellLine lines[2]) {
    Pyramid pyramid;
    pyramid.kept = false;
    plan_pyramid(plan, settings, settings->erosion.levels, lines, &pyramid);
    for (int axis = 0; axis < 2; axis++) lines[axis] = pyramid.lines[axis];
    return pyramid.eroded;
}

void plan_kept_level(Plan *plan, const Settings *settings, int32_t index, const CellLine lines[2],
                     Plane planes[KEPT_CHANNELS]) {
    Pyramid pyramid = {.kept = true};
    plan_pyramid(plan, settings, index, lines, &pyramid);
    const PlannedLevel *level = &pyramid.levels[index];
    ErodedLevel eroded = pyramid.eroded;
    planes[KEPT_SOURCE] = eroded.source;
    planes[KEPT_SEDIMENT] = plane_channel(eroded.state, STATE_SEDIMENT);
    planes[KEPT_HEIGHT] = plane_at(level->unfilled, level->margin, level->margin);
    planes[KEPT_HARDNESS] = plane_channel(eroded.rock, ROCK_HARDNESS);
    planes[KEPT_FLOW] = plane_channel(eroded.rock, ROCK_FLOW);
    planes[KEPT_FILLED_HEIGHT] = eroded.state;
    planes[KEPT_STREAMS] = plane_channel(eroded.rock, ROCK_STREAMS);
}
