/* Unity's Terrain. X runs east and Z north, in meters. */
#include "export/targets/target.h"

static bool fits(Axis across, Axis down) {
    uint32_t side = axis_even_side(across);
    return side == axis_even_side(down) && side >= 33 && side <= 4097 &&
           ((side - 1) & (side - 2)) == 0;
}

static rw_status check(const TiledTerrain *terrain, rw_error *error) {
    Axis across = tiling_across(&terrain->tiling), down = tiling_down(&terrain->tiling);
    if (tiling_count(&terrain->tiling) > 1 && !terrain->tiling.shared)
        return fail(error, RW_INVALID,
                    "--tile-edges is abut, which leaves cracks between Unity "
                    "terrains; use shared");
    if (fits(across, down)) return RW_OK;
    return refuse_size(terrain, fits,
                       "a Unity terrain is a square of 2^n+1 samples, from 33 to 4097 (more "
                       "takes more --tiles)",
                       error);
}

/* Unity reads a stored value v as v / 65536 of the terrain's height; ours span 65535 steps. */
static json_t *settings(const TiledTerrain *terrain) {
    double range[RW_MAX_COMPONENTS];
    rw_recipe_numbers(terrain->recipe, "range", range);
    int side = (int)axis_even_side(tiling_across(&terrain->tiling));
    double width = (side - 1) * recipe_number(terrain->recipe, "spacing");
    double height = (range[1] - range[0]) * 65536 / 65535;
    const char *caution = NULL;
    if (width > 100000 || height > 10000)
        caution = "editing Terrain Settings caps width at 100000 and height at 10000; see --range";
    return json_pack("{ss si ss ss s[fff] si ss*}", "Depth", "Bit 16", "Resolution", side,
                     "Byte Order", "Windows", "Flip Vertically", "off", //
                     "Terrain Size", width, height, width,              //
                     "Control Texture Resolution", side - 1, "Caution", caution);
}

/* A terrain's position is that of its southwest corner. */
static json_t *position(const TiledTerrain *terrain, rw_region tile) {
    rw_region whole = terrain->tiling.region;
    double spacing = recipe_number(terrain->recipe, "spacing");
    double north = (double)whole.height - tile.height - (tile.y - whole.y);
    return json_pack("[fff]", (tile.x - whole.x) * spacing, recipe_number(terrain->recipe, "range"),
                     north * spacing);
}

static Placement placement(const TiledTerrain *terrain) {
    rw_region whole = terrain->tiling.region;
    return (Placement){1, sample_place(terrain, whole.x, whole.y + (whole.height - 1.0)),
                       .y_up = true, .north_positive = true};
}

const Target unity_target = {
    .name = "unity",
    .help = "Terrains for Unity",
    .sides = (const uint32_t[]){513, 1025, 2049, 4097, 0},
    .recipe = "version = 2\nsize = 1025\n",
    .side_step = 1024,
    .shared_edges = true,
    .files =
        (const TargetFile[]){
            {.stem = "height", .output = {.layer = RW_LAYER_HEIGHT, .format = FORMAT_R16}}, {0}},
    .usual_format = FORMAT_PNG,
    .level_format = FORMAT_R16,
    .usual_layers = ENGINE_LAYERS,
    .height_formats = BIT(FORMAT_R16),
    .r16_flipped = true,
    .r16_extension = "raw",
    .trims_textures = true,
    .check = check,
    .steps = "Unity: for each terrain choose Terrain Settings > Import Raw, and pick its height\n"
             "file. Add terrain layers in the order below, and import splat files with sRGB off.",
    .settings = settings,
    .placement = placement,
    .position_label = "Position",
    .position = position,
};
