/* The land that drainage is solved on. */
#include "ref/water/solve.h"

#include "ref/erosion/regions.h"

bool ref_survey(const Settings *settings, CellBox box, float *heights, float *rates, size_t depth) {
    double width = erosion_axis(&settings->world, &settings->erosion, 0, 0).cell;
    double height = erosion_axis(&settings->world, &settings->erosion, 0, 1).cell;
    for (int32_t i = 0; i < box_cells(box); i++) {
        int64_t x = box.first[0] + i % box.count[0], y = box.first[1] + i / box.count[0];
        RefSweep site;
        ref_uneroded(settings, (rw_point){(double)x * width, (double)y * height}, &site);
        heights[i] = site.ground.value;
        if (!rates) continue;
        ErosionRates local = ref_local_rates(&site, 0);
        const float values[BEDROCK_RATES] = {local.power, local.head_slope, local.talus,
                                             local.slump, local.caprock,    local.inverse_terrace};
        for (size_t k = 0; k < BEDROCK_RATES; k++) rates[k * depth + (size_t)i] = values[k];
    }
    return true;
}
