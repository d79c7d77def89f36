#include "plan/water/survey.h"

#include "plan/erosion/regions.h"

static void plan_floats(Plan *plan, Grid grid, Plane plane, float *floats) {
    plan_result(plan, (Result){plane, grid.width, grid.height, 1, sizeof(float), floats,
                               (size_t)grid.width * sizeof(float)});
}

void plan_survey(Plan *plan, const Settings *settings, CellBox box, float *heights, float *rates,
                 size_t depth) {
    double *meters[2];
    for (int axis = 0; axis < 2; axis++) {
        double cell = erosion_axis(&settings->world, &settings->erosion, 0, axis).cell;
        meters[axis] = plan_scratch(plan, (size_t)box.count[axis] * sizeof(double));
        for (int32_t i = 0; meters[axis] && i < box.count[axis]; i++) {
            meters[axis][i] = (double)(box.first[axis] + i) * cell;
        }
    }
    Grid grid = {box.count[0], box.count[1], meters[0], meters[1], .scattered = false};
    if (plan->status != RW_OK) return;
    Sweep sweep = sweep_begin((Cells){plan, grid, false}, settings);
    sweep_prepare(&sweep, STAGE_BEFORE);
    Regions regions = plan_whole_regions(&sweep);
    plan_floats(plan, grid, sweep.ground, heights);
    static const int32_t wanted[BEDROCK_RATES] = {
        RATE_POWER, RATE_HEAD_SLOPE, RATE_TALUS, RATE_SLUMP, RATE_CAPROCK, RATE_INVERSE_TERRACE};
    for (size_t k = 0; rates && plan->status == RW_OK && k < BEDROCK_RATES; k++) {
        int32_t channel = (int32_t)plan->tables[regions.rates.table + RATE_CHANNELS + wanted[k]];
        float *plane = rates + k * depth;
        if (channel >= 0) plan_floats(plan, grid, plane_channel(regions.planes, channel), plane);
        for (int32_t i = 0; channel < 0 && i < box_cells(box); i++)
            plane[i] = regions.base.blended[wanted[k]];
    }
}
