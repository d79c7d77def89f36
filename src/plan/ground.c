#include "plan/ground.h"

#include "model/steps/measure.h"
#include "plan/steps/measures.h"
#include "plan/water/water.h"

/* Ground that no land erodes keeps every bit. */
static void plan_sparing(const Eroded *eroded, Plane source) {
    Cells cells = eroded->cells;
    Ground ground = eroded->ground;
    Operand exposure = eroded->regions.exposure;
    if (!exposure.varies && exposure.number == 1) return;
    plan_operation(cells, OPERATION_MIX, plane_operand(source), plane_operand(ground.height),
                   exposure, ground.height);
    cells.gradient = false;
    for (int32_t trace = TRACE_FLOW; eroded->traces && trace <= TRACE_DEPOSIT; trace++) {
        plan_change(cells, plane_channel(ground.traces, trace), OPERATION_MULTIPLY, exposure);
    }
}

static void plan_fit(Cells cells, const Fit *fit, Ground ground, bool traces) {
    plan_change(cells, ground.height, OPERATION_MULTIPLY, number_operand(fit->gain));
    plan_change(cells, ground.height, OPERATION_ADD, number_operand(fit->offset));
    cells.gradient = false;
    for (int32_t trace = TRACE_WEAR; traces && trace <= TRACE_DEPOSIT; trace++) {
        plan_change(cells, plane_channel(ground.traces, trace), OPERATION_MULTIPLY,
                    number_operand(fit->gain));
    }
}

/* Of a sweep that is prepared. */
static Eroded plan_lands(Sweep *sweep, bool traces) {
    if (is_eroded(sweep->settings))
        return (Eroded){sweep->cells,
                        traces,
                        {.height = sweep->ground},
                        plan_sample_regions(sweep),
                        sweep->bare};
    sweep_run(sweep, STAGE_BEFORE);
    return (Eroded){sweep->cells, .ground.height = sweep->ground};
}

/* All that changes the ground after erosion. */
static void plan_works(Sweep *sweep, const Eroded *eroded) {
    const Settings *settings = sweep->settings;
    if (is_eroded(settings)) plan_sparing(eroded, sweep->ground);
    if (settings->fit.surveyed)
        plan_fit(sweep->cells, &settings->fit, eroded->ground, eroded->traces);
    sweep->ground = eroded->ground.height;
    sweep_run(sweep, STAGE_AFTER);
    sweep_run(sweep, STAGE_ROADS);
    Cells cells = sweep->cells;
    if (is_drained(settings) && !settings->uncarved)
        plan_carving(cells.plan, settings, cells.grid, eroded->ground, cells.gradient,
                     eroded->traces);
}

/* Whether the lands are wanted for more than their erosion: by ground that is spared, or by a field
   that reads them as they are laid. */
static bool needs_lands(const Settings *settings) {
    bool needed = settings->erosion.strength == 0;
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        needed |= step->sets_erosion && step->erosion.strength == 0;
        needed |= step->ready == STAGE_BEFORE && reads_height(&step->formula);
    }
    return needed;
}

/* Erosion lays the lands on its cells, so samples that are such cells need not do it again. */
Sweep ground_begin(Cells cells, const Settings *settings) {
    if (is_eroded(settings) && !cells.gradient && lies_on_finest_cells(settings, cells.grid) &&
        !needs_lands(settings))
        return sweep_begin_bare(cells, settings);
    return sweep_begin(cells, settings);
}

/* The nodes go through the same steps as the cells, and share their erosion. */
static Nodes plan_eroded_nodes(const Sweep *sweep, Eroded *eroded) {
    const Settings *settings = sweep->settings;
    Plan *plan = sweep->cells.plan;
    Nodes nodes = plan_nodes(plan, settings, sweep->cells.grid, node_margin(sweep->wanted));
    if (plan->status != RW_OK) return nodes;
    Sweep own = ground_begin((Cells){plan, nodes.grid, false}, settings);
    sweep_prepare(&own, STAGE_ROADS);
    Eroded beside = plan_lands(&own, sweep->wanted & MEASURE_BIT(MEASURE_SHORE));
    if (is_eroded(settings)) plan_erosion(settings, eroded, &beside);
    plan_works(&own, &beside);
    nodes.ground = beside.ground;
    return nodes;
}

Ground ground_finish(Sweep *sweep, bool traces) {
    sweep_prepare(sweep, STAGE_ROADS);
    Eroded eroded = plan_lands(sweep, traces || sweep->wanted & TRACED_MEASURES);
    Nodes nodes = {.tables.size = 0};
    if (node_margin(sweep->wanted) > 0) {
        nodes = plan_eroded_nodes(sweep, &eroded);
    } else if (is_eroded(sweep->settings)) {
        plan_erosion(sweep->settings, &eroded, NULL);
    }
    plan_works(sweep, &eroded);
    plan_measures(sweep, eroded.ground, &nodes);
    sweep_run(sweep, STAGE_COVER);
    return eroded.ground;
}

bool outgrows_kept_ground(const Settings *settings) {
    bool midway = false;
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count; step++)
        midway |= step->ready > STAGE_BEFORE && step->ready < STAGE_COVER;
    return midway || node_margin(measures_in_use(settings)) > 0;
}

void ground_finish_fields(Sweep *sweep, Ground kept) {
    bool late = false;
    for (size_t index = 0; sweep->fields && index < sweep->settings->step_count; index++)
        late |=
            sweep->fields[index].readers > 0 && sweep->settings->steps[index].ready > STAGE_BEFORE;
    if (late && outgrows_kept_ground(sweep->settings)) {
        (void)ground_finish(sweep, false);
        return;
    }
    sweep_prepare(sweep, STAGE_BEFORE);
    sweep_run(sweep, STAGE_BEFORE);
    if (!late) return;
    sweep->ground = kept.height;
    plan_measures(sweep, kept, NULL);
    sweep_run(sweep, STAGE_COVER);
}

Ground plan_ground(Cells cells, const Settings *settings, bool traces) {
    Sweep sweep = ground_begin(cells, settings);
    return ground_finish(&sweep, traces);
}
