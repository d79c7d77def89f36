#include "model/water/rates.h"
#include "recipe/keys/table.h"

static bool has_streams(const Settings *settings) {
    return is_eroded(settings) && has_running_water(settings);
}

static bool has_provinces(const Settings *settings) {
    return is_drained(settings) && settings->water.drainage == DRAINAGE_WORLD &&
           !settings->world.seamless;
}

// clang-format off
#define STAGE "Water"
static const Parameter rows[] = {
    {KEY("drainage", "auto",
      "What is drained as a whole, so that rivers reach an outlet: the frame, provinces of the "
      "endless world, or nothing (local), which leaves closed basins and no rivers or lakes. "
      "auto is frame if something is laid over the frame, and otherwise world."),
     IN(water.drainage), .used = has_streams, .version_1 = "local",
     CHOICE("auto", "local", "frame", "world")},
    {KEY("province", "auto",
      "Distance across a province, which bounds the length of a river; by default the scale of a "
      "continents step, or else 192 times erosion-scale, or more for a land with large features."),
     IN(water.province), .allows_auto = true, .used = has_provinces, REAL("m", RATIOS(NULL, 1e-2, 1e10, 1e4, 1e6))},
    {KEY("rivers", "0.5", "How far up the valleys there is water; 0 for no rivers."),
     IN(water.rivers), .used = is_drained, REAL("", WHOLE(0, 1))},
    {KEY("river-width", "1",
      "Multiplies the width of rivers, which is 6 m where one drains a square kilometer."),
     IN(water.river_width), .used = is_drained, REAL("", RATIOS(NULL, 0.05, 20, 0.25, 4))},
    {KEY("meanders", "1", "How much rivers wind where their valleys are flat."),
     IN(water.meanders), .used = is_drained, REAL("", WHOLE(0, 1.5))},
    {KEY("lakes", "0.3", "How many lakes lie along the valleys; 0 for none."),
     IN(water.lakes), .used = is_drained, REAL("", WHOLE(0, 1))},
    {KEY("deltas", "0.5",
      "How much land large rivers build where they meet shallow sea, and fork across; 0 for none. "
      "An elevation model and a drawn river get none."),
     IN(water.deltas), .used = is_drained, REAL("", WHOLE(0, 1))},
};
// clang-format on

const KeyGroup water_keys = KEY_GROUP(rows);
