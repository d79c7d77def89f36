#include "plan/erosion/regions.h"

#include "plan/land/heights.h"
#include "plan/land/landforms.h"

_Static_assert(RATE_COUNT == BLENDED_RATES, "the kernels name every blended rate");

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
static Regions plan_rates(const Sweep *sweep, int32_t level, int32_t count, bool whole) {
    const Settings *settings = sweep->settings;
    Plan *plan = sweep->cells.plan;
    Grid grid = sweep->cells.grid;
    Regions regions = {.base = land_rates(settings, NULL, level, false), .level = level};
    bool varies[RATE_COUNT] = {false};
    note_land(&regions, settings, NULL, varies);
    whole |= has_shelter(&settings->land) || has_strata(&settings->land);
    for (size_t index = 0; sweep->fields && index < settings->step_count; index++) {
        if (erodes_here(sweep, index))
            note_land(&regions, settings, &settings->steps[index], varies);
    }
    int32_t table = regions.rates.table = plan_rate_table(plan, &regions.base), channels = 0;
    for (int32_t index = 0; index < RATE_COUNT; index++) {
        bool has_plane = varies[index] && index < count;
        plan_put_word(plan, table + RATE_CHANNELS + index, (uint32_t)(has_plane ? channels : -1));
        if (has_plane) plan_put_word(plan, table + RATE_VARYING + ++channels, (uint32_t)index);
    }
    plan_put_word(plan, table + RATE_VARYING, (uint32_t)channels);
    if (channels == 0) return regions;
    regions.flags = EROSION_REGIONAL;
    plan_rate_rows(sweep, &regions, channels, whole);
    plan_blend_rates_pass(plan, (Variant){0}, grid.width, grid.height,
                          with_strata(sweep->cells, &regions, &settings->land,
                                      (BlendRatesPass){regions.rates, table, .weighted = false}));
    return regions;
}

static void plan_blending(StepSite site, const Regions *regions, Plane weight, bool idle) {
    Plan *plan = site.cells.plan;
    ErosionRates own = land_rates(site.sweep->settings, site.step, regions->level, idle);
    const Land *land = site.step ? &site.step->land : &site.sweep->settings->land;
    BlendRatesPass pass = {rates_at(regions->rates, site.window.x, site.window.y),
                           plan_rate_table(plan, &own), true, .weight = weight};
    plan_blend_rates_pass(plan, (Variant){0}, site.window.width, site.window.height,
                          with_strata(site.cells, regions, land, pass));
}

/* The weight of the idle rates is the land's own, times 1 less its exposure. */
static void plan_sheltering(StepSite site, const Regions *regions, const Land *land,
                            Operand weight) {
    Plan *plan = site.cells.plan;
    Grid grid = site.cells.grid;
    size_t mark = plan_mark(plan);
    Warp warp = plan_warp(plan, land, grid, false);
    Plane exposure =
        plan_exposure(plan, land, grid, warp.plane, field_flags(plan, grid, warp.present, false));
    site.cells.gradient = false;
    plan_operation(site.cells, OPERATION_MIX, weight, number_operand(0), plane_operand(exposure),
                   exposure);
    plan_blending(site, regions, exposure, true);
    plan_release(plan, mark);
}

static void blend_land(StepSite site, Operand weight, void *user) {
    const Regions *regions = user;
    if (!site.step->sets_erosion || !weight.varies) return;
    if (regions->exposure.varies) {
        plan_mix(site.cells, plane_at(regions->exposure.plane, site.window.x, site.window.y),
                 number_operand(site.step->erosion.strength > 0), weight);
    }
    if (regions->flags == 0) return;
    plan_blending(site, regions, weight.plane, false);
    if (has_shelter(&site.step->land)) plan_sheltering(site, regions, &site.step->land, weight);
}

static void run_lands(Sweep *sweep, Regions *regions) {
    const Land *base = &sweep->settings->land;
    StepSite whole = {sweep->cells, NULL, sweep, .window = whole_window(sweep->cells.grid)};
    if (regions->flags != 0 && has_shelter(base))
        plan_sheltering(whole, regions, base, number_operand(1));
    sweep->acted = blend_land;
    sweep->user = regions;
    sweep_run(sweep, STAGE_BEFORE);
    sweep->acted = NULL;
    sweep->user = NULL;
}

static Regions plan_regions(Sweep *sweep, int32_t level, bool whole) {
    Regions regions = plan_rates(sweep, level, RATE_COUNT, whole);
    size_t mark = plan_mark(sweep->cells.plan);
    run_lands(sweep, &regions);
    plan_release(sweep->cells.plan, mark);
    return regions;
}

Regions plan_level_regions(Sweep *sweep, int32_t level) {
    return plan_regions(sweep, level, false);
}

Regions plan_whole_regions(Sweep *sweep) {
    return plan_regions(sweep, 0, true);
}

Regions plan_sample_regions(Sweep *sweep) {
    const Settings *settings = sweep->settings;
    Regions regions = plan_rates(sweep, settings->erosion.levels, DETAIL_RATES, false);
    bool base_erodes = settings->erosion.strength > 0, mixed = false;
    for (size_t index = 0; sweep->fields && index < settings->step_count; index++) {
        mixed |= erodes_here(sweep, index) &&
                 (settings->steps[index].erosion.strength > 0) != base_erodes;
    }
    regions.exposure = number_operand(base_erodes);
    if (mixed) {
        Plane plane = field_plane(sweep->cells);
        plan_fill(sweep->cells, plane, regions.exposure);
        regions.exposure = plane_operand(plane);
    }
    run_lands(sweep, &regions);
    return regions;
}
