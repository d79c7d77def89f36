#include "plan/erosion/regions.h"

#include "plan/land/heights.h"
#include "plan/land/landforms.h"

_Static_assert(RATE_COUNT == BLENDED_RATES, "the kernels name every blended rate");

/* The planes of rates are too many for the cache. So passes over them wait, and then go down the
   grid together. Each holds on to a plane of weights meanwhile. */
enum { MOST_WAITING = 8 };

typedef struct Blending {
    BlendRatesPass pass;
    GridWindow window;
    SweptField *weights; /* NULL if they are not a step's */
} Blending;

typedef struct Blender {
    Regions regions;
    Blending waiting[MOST_WAITING];
    int32_t count;
} Blender;

static void plan_waiting(Plan *plan, Blender *blender) {
    for (const Blending *own = blender->waiting; own < blender->waiting + blender->count; own++) {
        plan_blend_rates_pass(plan, (Variant){0}, own->window.width, own->window.height, own->pass);
        if (own > blender->waiting && own->window.y == own[-1].window.y) plan_overlap(plan, 1);
        if (own->weights) own->weights->readers--;
    }
    blender->count = 0;
}

static void add_blending(Plan *plan, Blender *blender, Blending blending) {
    if (blender->count == MOST_WAITING) plan_waiting(plan, blender);
    if (blending.weights) blending.weights->readers++;
    blender->waiting[blender->count++] = blending;
}

/* With room for the channels. */
static int32_t plan_rate_table(Plan *plan, const ErosionRates *rates) {
    int32_t table = plan_table(plan, RATE_TABLE_WORDS);
    for (int32_t index = 0; index < RATE_COUNT; index++)
        plan_put_float(plan, table + index, rates->blended[index]);
    return table;
}

static void note_land(Regions *regions, const Settings *settings, const Step *step, bool *varies) {
    const Land *land = step ? &step->land : &settings->land;
    bool shelters = has_shelter(land);
    regions->bedded |= has_strata(land);
    varies[RATE_STRATA_OFFSET] |= has_strata(land) && land->terrace_dip > 0;
    for (int idle = 0; idle <= shelters; idle++) {
        ErosionRates own =
            step || idle ? land_rates(settings, step, regions->level, idle) : regions->base;
        regions->layered |= own.caprock > 0;
        for (int index = 0; index < RATE_COUNT; index++)
            varies[index] |= own.blended[index] != regions->base.blended[index];
    }
}

static bool erodes_here(const Sweep *sweep, size_t index) {
    return sweep->settings->steps[index].sets_erosion &&
           !window_is_empty(sweep->fields[index].acting);
}

static BlendRatesPass with_strata(Cells cells, const Regions *regions, const Land *land,
                                  BlendRatesPass pass) {
    if (!regions->bedded) return pass;
    Strata strata = has_strata(land) ? land_strata(cells.plan->world, land) : (Strata){0};
    pass.strata_columns = plan_strata_offsets(cells.plan, &strata, cells.grid, 0);
    pass.strata_rows = plan_strata_offsets(cells.plan, &strata, cells.grid, 1);
    return pass;
}

/* Adds the columns in which a vector can start and still touch the window. */
static void cover_window(Plan *plan, int32_t rows, GridWindow window) {
    uint32_t first = (uint32_t)(window.x > MAX_LANES ? window.x - MAX_LANES : 0);
    uint32_t end = (uint32_t)(window.x + window.width + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
    for (int32_t y = window.y; y < window.y + window.height; y++) {
        uint32_t *row = plan->tables + rows + (ptrdiff_t)RATE_ROW_WORDS * y;
        if (row[RATE_ROW_END] == 0 || first < row[RATE_ROW_FIRST]) row[RATE_ROW_FIRST] = first;
        if (end > row[RATE_ROW_END]) row[RATE_ROW_END] = end;
    }
}

/* The covered parts of the rows follow one another in each channel. */
static void plan_rate_rows(const Sweep *sweep, Regions *regions, int32_t channels, bool whole) {
    Plan *plan = sweep->cells.plan;
    Grid grid = sweep->cells.grid;
    int32_t rows = plan_table(plan, RATE_ROW_WORDS * (size_t)grid.height), words = 0;
    if (plan->status != RW_OK) return;
    if (whole) cover_window(plan, rows, whole_window(grid));
    for (size_t index = 0; !whole && index < sweep->settings->step_count; index++) {
        if (erodes_here(sweep, index)) cover_window(plan, rows, sweep->fields[index].acting);
    }
    for (int32_t y = 0; y < grid.height; y++) {
        uint32_t *row = plan->tables + rows + (ptrdiff_t)RATE_ROW_WORDS * y;
        if (row[RATE_ROW_END] == 0) continue;
        row[RATE_ROW_STORED_END] = row[RATE_ROW_END] + MAX_LANES;
        row[RATE_ROW_OFFSET] = (uint32_t)plan_mark(plan) + (uint32_t)words - row[RATE_ROW_FIRST];
        words += (int32_t)(row[RATE_ROW_STORED_END] - row[RATE_ROW_FIRST]);
    }
    regions->planes = plan_plane(plan, words, 1, channels);
    regions->planes.stride = words / grid.height;
    regions->rates.rows = rows;
    regions->rates.depth = regions->planes.depth;
}

/* Gives planes to those of the first `count` rates that vary, and fills them with the base's. */
static void plan_rates(const Sweep *sweep, int32_t level, int32_t count, bool whole,
                       Blender *blender) {
    const Settings *settings = sweep->settings;
    Plan *plan = sweep->cells.plan;
    Regions *regions = &blender->regions;
    *regions = (Regions){.base = land_rates(settings, NULL, level, false), .level = level};
    blender->count = 0;
    bool varies[RATE_COUNT] = {false};
    note_land(regions, settings, NULL, varies);
    whole |= has_shelter(&settings->land) || has_strata(&settings->land);
    for (size_t index = 0; sweep->fields && index < settings->step_count; index++) {
        if (erodes_here(sweep, index))
            note_land(regions, settings, &settings->steps[index], varies);
    }
    int32_t table = regions->rates.table = plan_rate_table(plan, &regions->base), channels = 0;
    for (int32_t index = 0; index < RATE_COUNT; index++) {
        bool has_plane = varies[index] && index < count;
        plan_put_word(plan, table + RATE_CHANNELS + index, (uint32_t)(has_plane ? channels : -1));
        if (has_plane) plan_put_word(plan, table + RATE_VARYING + ++channels, (uint32_t)index);
    }
    plan_put_word(plan, table + RATE_VARYING, (uint32_t)channels);
    if (channels == 0) return;
    regions->flags = EROSION_REGIONAL;
    plan_rate_rows(sweep, regions, channels, whole);
    BlendRatesPass fill = {regions->rates, table, .weighted = false};
    add_blending(plan, blender,
                 (Blending){with_strata(sweep->cells, regions, &settings->land, fill),
                            whole_window(sweep->cells.grid), NULL});
}

static Blending blending_of(StepSite site, const Regions *regions, Plane weight, bool idle) {
    ErosionRates own = land_rates(site.sweep->settings, site.step, regions->level, idle);
    const Land *land = site.step ? &site.step->land : &site.sweep->settings->land;
    BlendRatesPass pass = {rates_at(regions->rates, site.window.x, site.window.y),
                           plan_rate_table(site.cells.plan, &own), true, .weight = weight};
    return (Blending){with_strata(site.cells, regions, land, pass), site.window, NULL};
}

/* The weight of the idle rates is the land's own, times 1 less its exposure. */
static void plan_sheltering(StepSite site, Blender *blender, const Land *land, Operand weight) {
    Plan *plan = site.cells.plan;
    Grid grid = site.cells.grid;
    size_t mark = plan_mark(plan);
    Warp warp = plan_warp(plan, land, grid, false);
    Plane exposure =
        plan_exposure(plan, land, grid, warp.plane, field_flags(plan, grid, warp.present, false));
    site.cells.gradient = false;
    plan_operation(site.cells, OPERATION_MIX, weight, number_operand(0), plane_operand(exposure),
                   exposure);
    add_blending(plan, blender, blending_of(site, &blender->regions, exposure, true));
    plan_waiting(plan, blender);
    plan_release(plan, mark);
}

static void blend_land(StepSite site, Operand weight, void *user) {
    Blender *blender = user;
    const Regions *regions = &blender->regions;
    if (!site.step->sets_erosion || !weight.varies) return;
    if (regions->exposure.varies) {
        plan_mix(site.cells, plane_at(regions->exposure.plane, site.window.x, site.window.y),
                 number_operand(site.step->erosion.strength > 0), weight);
    }
    if (regions->flags == 0) return;
    Plan *plan = site.cells.plan;
    Blending blending = blending_of(site, regions, weight.plane, false);
    blending.weights = &site.sweep->fields[site.step - site.sweep->settings->steps];
    add_blending(plan, blender, blending);
    if (plan->for_gpu) plan_waiting(plan, blender); /* whose arena is small */
    if (has_shelter(&site.step->land)) plan_sheltering(site, blender, &site.step->land, weight);
}

static void run_lands(Sweep *sweep, Blender *blender) {
    const Land *base = &sweep->settings->land;
    StepSite whole = {sweep->cells, NULL, sweep, .window = whole_window(sweep->cells.grid)};
    if (blender->regions.flags != 0 && has_shelter(base))
        plan_sheltering(whole, blender, base, number_operand(1));
    sweep->acted = blend_land;
    sweep->user = blender;
    sweep_run(sweep, STAGE_BEFORE);
    sweep->acted = NULL;
    sweep->user = NULL;
    plan_waiting(sweep->cells.plan, blender);
}

static Regions plan_regions(Sweep *sweep, int32_t level, bool whole) {
    Blender blender;
    plan_rates(sweep, level, RATE_COUNT, whole, &blender);
    size_t mark = plan_mark(sweep->cells.plan);
    run_lands(sweep, &blender);
    plan_release(sweep->cells.plan, mark);
    return blender.regions;
}

Regions plan_level_regions(Sweep *sweep, int32_t level) {
    return plan_regions(sweep, level, false);
}

Regions plan_whole_regions(Sweep *sweep) {
    return plan_regions(sweep, 0, true);
}

Regions plan_sample_regions(Sweep *sweep) {
    const Settings *settings = sweep->settings;
    Blender blender;
    plan_rates(sweep, settings->erosion.levels, DETAIL_RATES, false, &blender);
    bool base_erodes = settings->erosion.strength > 0, mixed = false;
    for (size_t index = 0; sweep->fields && index < settings->step_count; index++) {
        mixed |= erodes_here(sweep, index) &&
                 (settings->steps[index].erosion.strength > 0) != base_erodes;
    }
    Operand *exposure = &blender.regions.exposure;
    *exposure = number_operand(base_erodes);
    if (mixed) {
        Plane plane = field_plane(sweep->cells);
        plan_fill(sweep->cells, plane, *exposure);
        *exposure = plane_operand(plane);
    }
    run_lands(sweep, &blender);
    return blender.regions;
}
