#include "api/cache/demand.h"

#include "model/erosion/cost.h"
#include "model/steps/measure.h"
#include "plan/ground.h"
#include "plan/look/shade.h"

double measuring_reach(const Settings *settings) {
    int32_t margin = node_margin(measures_in_use(settings));
    if (margin == 0) return 0;
    return (margin + 1) * fmax(node_axis(settings, 0).cell, node_axis(settings, 1).cell);
}

/* Whether the outputs show a field that is computed after erosion. */
static bool shows_late_field(const Tiles *tiles, ShadeNeeds needs) {
    const Settings *settings = tiles->settings;
    bool late = false;
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        bool shown = step->type == STEP_MATERIAL ? needs.coats : step->sets_look && needs.colors;
        late |= shown && step->ready > STAGE_BEFORE;
    }
    for (const rw_output *output = tiles->outputs; output < tiles->outputs + tiles->output_count;
         output++) {
        late |= output->layer >= RW_LAYER_FIRST_STEP &&
                settings->steps[output->layer - RW_LAYER_FIRST_STEP].ready > STAGE_BEFORE;
    }
    return late;
}

/* With `seamless` it starts within the period, and may run on past it. */
static Box ground_under(const World *world, rw_region region, int32_t halo) {
    const int64_t first[] = {region.x, region.y}, count[] = {region.width, region.height};
    Box box;
    for (int axis = 0; axis < 2; axis++) {
        box.low[axis] = sample_position(world, axis, first[axis] - halo);
        box.high[axis] =
            box.low[axis] + (double)(count[axis] - 1 + 2 * (int64_t)halo) * world->spacing;
    }
    return box;
}

rw_status hold_tiles(rw_context *context, Tiles *tiles, HeldGround *held, rw_error *error) {
    *held = (HeldGround){0};
    if (!is_eroded(tiles->settings)) return RW_OK;
    tiles->own = *tiles->settings;
    const Settings *settings = tiles->settings = &tiles->own;
    ShadeNeeds needs = shade_needs(settings, tiles->outputs, tiles->output_count);
    bool late = shows_late_field(tiles, needs);
    bool reads =
        tiles->keep || (needs.heights && !tiles->kept) || (late && outgrows_kept_ground(settings));
    Box box = box_grown(ground_under(&settings->world, tiles->region, needs.halo),
                        late ? measuring_reach(settings) : 0);
    GroundDemand demand = {&box, 1, (double)tiles->region.width * tiles->region.height,
                           reads ? finest_unbroken_level(settings) : -1};
    return hold_ground(context, &tiles->own, demand, held, error);
}
