#include "plan/steps/sweep.h"

#include "plan/land/heights.h"

#include <string.h>

static Sweep empty_sweep(Cells cells, const Settings *settings) {
    Sweep sweep = {cells, settings, .fields = NULL};
    size_t bytes = settings->step_count * sizeof *sweep.fields;
    if (bytes > 0) sweep.fields = plan_scratch(cells.plan, bytes);
    if (sweep.fields) memset(sweep.fields, 0, bytes);
    return sweep;
}

Sweep sweep_begin_bare(Cells cells, const Settings *settings) {
    Sweep sweep = empty_sweep(cells, settings);
    sweep.bare = true;
    return sweep;
}

Sweep sweep_begin_warped(Cells cells, const Settings *settings, Warp warp) {
    Sweep sweep = empty_sweep(cells, settings);
    sweep.ground =
        plan_heights(cells.plan, &settings->land, cells.grid, warp, cells.gradient, NULL);
    return sweep;
}

/* The first step to touch the ground, if it may hide the base land anywhere in the world. */
static const Step *find_blanket(const Settings *settings) {
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        if (step->ready == STAGE_BEFORE && reads_height(&step->formula)) return NULL;
        if (step->stage != STAGE_BEFORE) continue;
        bool hides = step->type == STEP_LAND && step->blend == BLEND_REPLACE;
        return hides && !has_outline(&step->outline) ? step : NULL;
    }
    return NULL;
}

Sweep sweep_begin(Cells cells, const Settings *settings) {
    const Step *blanket = find_blanket(settings);
    if (!blanket)
        return sweep_begin_warped(
            cells, settings, plan_warp(cells.plan, &settings->land, cells.grid, cells.gradient));
    Sweep sweep = empty_sweep(cells, settings);
    sweep.ground = field_plane(cells);
    sweep.blanket = blanket;
    return sweep;
}

void sweep_want(Sweep *sweep, size_t step, GridWindow window) {
    if (!sweep->fields || window_is_empty(window)) return;
    sweep->fields[step].window = window_union(sweep->fields[step].window, window);
    sweep->fields[step].readers++;
}

void sweep_want_materials(Sweep *sweep, size_t first, size_t end, GridWindow window) {
    for (size_t step = first; step < end; step++) {
        if (sweep->settings->steps[step].type == STEP_MATERIAL) sweep_want(sweep, step, window);
    }
}

static bool is_felt(Grid grid, Box extent, GridWindow window, Box support) {
    return !window_is_empty(window) && boxes_meet(extent, support) &&
           !window_is_empty(window_over(grid_within(grid, window), support));
}

/* From the last step to the first, since a step reads only earlier ones. */
void sweep_prepare(Sweep *sweep, int32_t last_stage) {
    if (!sweep->fields) return;
    Grid grid = sweep->cells.grid;
    Box extent = grid_box(grid);
    for (size_t index = sweep->settings->step_count; index-- > 0;) {
        const Step *step = &sweep->settings->steps[index];
        SweptField *field = &sweep->fields[index];
        bool in_turn = step->stage <= last_stage && !(sweep->bare && step->stage == STAGE_BEFORE);
        if (in_turn && step_acts(sweep->settings, index) && boxes_meet(extent, step->effect)) {
            field->acting = window_over(grid, step->effect);
            if (!step->planner->weightless) sweep_want(sweep, index, field->acting);
        }
        if (!is_felt(grid, extent, field->window, step->support)) field->window = (GridWindow){0};
        if (!window_is_empty(field->window) && step->formula.measures) {
            sweep->wanted |= step->formula.measures;
            sweep->measured = window_union(sweep->measured, field->window);
        }
        for (int32_t term = 0; term < step->formula.count; term++) {
            if (step->formula.terms[term].kind != TERM_STEP) continue;
            size_t read = (size_t)step->formula.steps[term];
            sweep_want(sweep, read, field->window);
            if (sweep->settings->steps[read].type == STEP_MATERIAL)
                sweep_want_materials(sweep, read + 1, index, field->window);
        }
    }
}

Operand sweep_field(const Sweep *sweep, size_t step, int32_t x, int32_t y) {
    if (!sweep->fields || window_is_empty(sweep->fields[step].window)) return number_operand(0);
    const SweptField *field = &sweep->fields[step];
    return plane_operand(plane_at(field->plane, x - field->window.x, y - field->window.y));
}

static StepSite site_of(const Sweep *sweep, size_t index, GridWindow window) {
    Cells cells = sweep->cells;
    cells.grid = grid_within(cells.grid, window);
    return (StepSite){cells, &sweep->settings->steps[index], sweep, window,
                      plane_at(sweep->ground, window.x, window.y)};
}

/* Takes the room of a field that has had its last reader, if one is large enough. */
static void reserve_field(Sweep *sweep, SweptField *field, Cells cells) {
    Plan *plan = cells.plan;
    size_t mark = plan_mark(plan), peak = plan->arena_words;
    field->plane = field_plane(cells);
    field->words = plan_mark(plan) - mark;
    for (SweptField *other = sweep->fields; other < sweep->fields + sweep->settings->step_count;
         other++) {
        if (other->readers > 0 || other->words < field->words) continue;
        field->plane.offset = other->plane.offset;
        field->words = other->words;
        other->words = 0;
        plan_release(plan, mark);
        plan->arena_words = peak;
        return;
    }
}

static void compute_field(Sweep *sweep, size_t index) {
    SweptField *field = &sweep->fields[index];
    StepSite site = site_of(sweep, index, field->window);
    const Formula *formula = &site.step->formula;
    reserve_field(sweep, field, site.cells);
    size_t mark = plan_mark(site.cells.plan);
    site.step->planner->field(site, field->plane);
    plan_release(site.cells.plan, mark);
    for (int32_t term = 0; term < formula->count; term++) {
        if (formula->terms[term].kind == TERM_STEP) sweep->fields[formula->steps[term]].readers--;
    }
}

static void act(Sweep *sweep, size_t index) {
    SweptField *field = &sweep->fields[index];
    StepSite site = site_of(sweep, index, field->acting);
    bool weighted = !site.step->planner->weightless;
    Operand weight =
        weighted ? sweep_field(sweep, index, site.window.x, site.window.y) : number_operand(1);
    size_t mark = plan_mark(site.cells.plan);
    site.step->planner->act(site, weight);
    if (sweep->acted) sweep->acted(site, weight, sweep->user);
    plan_release(site.cells.plan, mark);
    field->readers -= weighted;
}

static void lay_base(Sweep *sweep, size_t blanket) {
    Cells cells = sweep->cells;
    const Land *base = &sweep->settings->land;
    GridWindow acting = sweep->fields[blanket].acting;
    Operand weight = sweep_field(sweep, blanket, 0, 0);
    size_t mark = plan_mark(cells.plan);
    if (weight.varies && acting.width == cells.grid.width && acting.height == cells.grid.height)
        cells.plan->gate = (Gate){true, weight.plane, .shut = 1};
    Warp warp = plan_warp(cells.plan, base, cells.grid, cells.gradient);
    (void)plan_heights(cells.plan, base, cells.grid, warp, cells.gradient, &sweep->ground);
    cells.plan->gate.present = false;
    plan_release(cells.plan, mark);
}

void sweep_run(Sweep *sweep, int32_t stage) {
    for (size_t index = 0; index < sweep->settings->step_count; index++) {
        if (!sweep->fields || sweep->cells.plan->status != RW_OK) return;
        const Step *step = &sweep->settings->steps[index];
        const SweptField *field = &sweep->fields[index];
        if (step->ready == stage && !window_is_empty(field->window)) compute_field(sweep, index);
        if (step == sweep->blanket && stage == STAGE_BEFORE) lay_base(sweep, index);
        if (step->stage == stage && !window_is_empty(field->acting)) act(sweep, index);
    }
}
