#include "recipe/keys/table.h"

// clang-format off
#define STAGE "Erosion"
static const Parameter rows[] = {
    {FOUNDING_KEY("erosion", "0", "Strength of all erosion; 0 for none."),
     IN(erosion.strength), REAL("", WHOLE(0, 1))},
    {FOUNDING_KEY("erosion-scale", "auto",
      "Size of the coarsest cell, about a quarter of the distance between main valleys; by "
      "default an eighth of scale, 1/32 of a sketch's frame, or two cells of an elevation model."),
     IN(erosion.scale), .allows_auto = true, .used = asks_for_erosion,
     REAL("m", RATIOS(NULL, 1e-3, 1e7, 16, 2048))},
    {FOUNDING_KEY("erosion-levels", "auto",
      "Number of times the cell is halved to cut finer valleys; by default 5, or down to half a "
      "cell of an elevation model. The word spacing makes the finest cell follow the samples."),
     IN(erosion.levels), .allows_auto = true, .word = "spacing", .used = asks_for_erosion,
     INTEGER("", WHOLE(0, MAX_EROSION_LEVELS - 1))},
    {FOUNDING_KEY("erosion-stream", "1", "How deeply running water cuts."),
     IN(erosion.stream), .used = asks_for_erosion, REAL("", WHOLE(0, 2))},
    {FOUNDING_KEY("erosion-thermal", "1",
      "How much steep rock crumbles into scree; low values keep cliffs."),
     IN(erosion.thermal), .used = asks_for_erosion, REAL("", WHOLE(0, 2))},
    {FOUNDING_KEY("erosion-angle", "35", "The angle of rest of loose rock."),
     IN(erosion.angle), .used = asks_for_erosion, REAL("degrees", LINEAR(NULL, 5, 80, 15, 70))},
    {FOUNDING_KEY("erosion-sediment", "0.5",
      "How much sediment fills valley floors and builds fans."),
     IN(erosion.sediment), .used = asks_for_erosion, REAL("", WHOLE(0, 1))},
    {FOUNDING_KEY("erosion-detail", "0.3", "How much of the source's finer relief is kept."),
     IN(erosion.detail), .used = asks_for_erosion, REAL("", WHOLE(0, 1))},
    {KEY("erosion-glacial", "0", "How far ice has widened the large valleys into U-shaped troughs."),
     IN(erosion.glacial), .used = asks_for_erosion, REAL("", WHOLE(0, 1))},
    {KEY("sea-rise", "0",
      "How far the sea has risen since the valleys were cut, which drowns them as fjords and rias."),
     IN(erosion.sea_rise), .used = asks_for_erosion, REAL("m", LINEAR(NULL, 0, 1e6, 0, 1000))},
    {KEY("erosion-base", "sea",
      "How deep streams may cut: to sea-level, which keeps land dry (sea), or to the lowest "
      "height that the land can have, which then also bounds the result (bounds)."),
     IN(erosion.base), .used = asks_for_erosion, .version_1 = "bounds", CHOICE("sea", "bounds")},
    {KEY("erosion-finest", "0",
      "For a draft or a far view, ends erosion at the level whose cells are nearest to this, and "
      "leaves it out past twice erosion-scale. The fit, pads and roads stay as they are, except "
      "at 1e9, a sketch, where they follow the uneroded ground."),
     IN(erosion.finest), .used = asks_for_erosion, REAL("m", LINEAR(NULL, 0, RW_SKETCH, 0, 512))},
};
// clang-format on

const KeyGroup erosion_keys = KEY_GROUP(rows);
