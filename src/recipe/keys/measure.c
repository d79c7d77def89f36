#include "model/steps/measure.h"
#include "recipe/keys/table.h"

static bool measures_ground(const Settings *settings) {
    return node_margin(measures_in_use(settings)) > 0;
}

// clang-format off
#define STAGE "Cover"
static const Parameter rows[] = {
    {KEY("measure-distance", "auto",
      "How far to each side formulas look for slope, northness and curvature; shore looks 15 times "
      "as far. By default erosion-scale / 32, or the spacing of an elevation model."),
     IN(measure_distance), .allows_auto = true, .used = measures_ground, .shapes = never,
     REAL("m", RATIOS(NULL, 0.01, 1e5, 1, 200))},
};
// clang-format on

const KeyGroup measure_keys = KEY_GROUP(rows);
