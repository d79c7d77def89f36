/* Unreal Engine's Landscape. X runs east and Y south, in centimeters. */
#include "export/targets/target.h"

/* A landscape is a grid of equal square components, each of 1 or 2x2 sections of so many quads. */
typedef struct ComponentLayout {
    int quads, sections;
} ComponentLayout;

/* In order of preference: Epic's recommended sizes all have sections of 63 or 127 quads. */
static const ComponentLayout layouts[] = {{63, 2}, {127, 2}, {63, 1}, {127, 1}, {255, 1}, {255, 2},
                                          {31, 2}, {31, 1},  {15, 2}, {15, 1},  {7, 2},   {7, 1}};
enum { LAYOUT_COUNT = sizeof layouts / sizeof *layouts };

/* Unreal 5 joins abutting tiles into one landscape; Unreal 4 makes one of each shared-edge tile. */
static uint32_t landscape_side(Axis axis) {
    uint32_t side = axis_even_side(axis);
    return side && !axis.shared ? axis.samples : side;
}

/* Components along the axis, or 0 when the layout does not fill it exactly. */
static int component_count(ComponentLayout layout, Axis axis) {
    int quads = (int)landscape_side(axis) - 1, component = layout.quads * layout.sections;
    bool partitioned = axis.tiles > 1 && !axis.shared && layout.quads >= 63;
    if (quads <= 0 || quads % component || quads / component > (partitioned ? 256 : 32)) return 0;
    return quads / component;
}

static const ComponentLayout *find_layout(Axis across, Axis down) {
    for (int i = 0; i < LAYOUT_COUNT; i++)
        if (component_count(layouts[i], across) && component_count(layouts[i], down))
            return &layouts[i];
    return NULL;
}

static bool is_good(Axis across, Axis down) {
    static const uint32_t recommended[] = {127, 253, 505, 1009, 2017, 4033, 8129};
    const ComponentLayout *layout = find_layout(across, down);
    if (!layout || layout->quads < 63) return false;
    if (across.tiles > 1 && !across.shared) return true;
    for (size_t i = 0; i < sizeof recommended / sizeof *recommended; i++)
        if (landscape_side(across) == recommended[i]) return true;
    return false;
}

/* Whole sections of 63 quads, in equal tiles. If no size is both, the check will say so. */
static uint32_t tiled_side(uint32_t side, uint32_t tiles) {
    uint32_t samples = (side - 1) * tiles / 63 * 63 + 1;
    if (tiles == 1) return side;
    for (uint32_t tries = 0; tries < tiles && samples % tiles != 0; tries++) samples += 63;
    return samples;
}

static rw_status check(const TiledTerrain *terrain, rw_error *error) {
    const Tiling *tiling = &terrain->tiling;
    if (find_layout(tiling_across(tiling), tiling_down(tiling))) return RW_OK;
    return refuse_size(terrain, is_good,
                       tiling_count(tiling) > 1 && !tiling->shared
                           ? "Unreal 5 joins equal, abutting tiles into whole landscape components "
                             "(Unreal 4 takes --tile-edges shared)"
                           : "Unreal would resample or pad it to whole landscape components",
                       error);
}

/* A stored value v stands (v - 32768) / 128 * Z scale centimeters above the actor. The dialog's
   Location is the landscape's middle, and is chosen to put its first sample at X 0, Y 0. */
static json_t *settings(const TiledTerrain *terrain) {
    double range[RW_MAX_COMPONENTS];
    rw_recipe_numbers(terrain->recipe, "range", range);
    double cell = recipe_number(terrain->recipe, "spacing") * 100;
    double z_scale = (range[1] - range[0]) * 100 * 128 / 65535;
    Axis across = tiling_across(&terrain->tiling), down = tiling_down(&terrain->tiling);
    ComponentLayout layout = *find_layout(across, down);
    uint32_t middle[] = {(landscape_side(across) - 1) / 2, (landscape_side(down) - 1) / 2};
    return json_pack(
        "{s[fff] s[fff] s[ii] s[ii] s[ii] s[ii]}",                                      //
        "Location", middle[0] * cell, middle[1] * cell, range[0] * 100 + 256 * z_scale, //
        "Scale", cell, cell, z_scale,                                                   //
        "Section Size", layout.quads, layout.quads,                                     //
        "Sections Per Component", layout.sections, layout.sections, "Number of Components",
        component_count(layout, across), component_count(layout, down), //
        "Overall Resolution", (int)landscape_side(across), (int)landscape_side(down));
}

static Placement placement(const TiledTerrain *terrain) {
    rw_region whole = terrain->tiling.region;
    return (Placement){.unit = 100, .origin = sample_place(terrain, whole.x, whole.y)};
}

const Target unreal_target = {
    .name = "unreal",
    .help = "A landscape for Unreal Engine 5",
    .sides = (const uint32_t[]){505, 1009, 2017, 4033, 8129, 0},
    .recipe = "version = 2\nsize = 1009\n",
    .side_step = 63,
    .green_down = true,
    .files = (const TargetFile[]){{0}},
    .usual_format = FORMAT_PNG,
    .level_format = FORMAT_PNG,
    .material_form = WEIGHT_MAPS,
    .usual_layers = ENGINE_LAYERS,
    .height_formats = BIT(FORMAT_PNG) | BIT(FORMAT_R16),
    .r16_sidecar = true,
    .check = check,
    .tiled_side = tiled_side,
    .steps =
        "Unreal: in Landscape mode choose Manage > New > Import from File, and pick the height\n"
        "file (of tiles, x0_y0). Leave Flip Y Axis off. Give each weight-blended layer of the\n"
        "material its weight file.",
    .settings = settings,
    .placement = placement,
};
