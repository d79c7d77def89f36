/* Blender. X runs east and Y north, in meters. */
#include "export/targets/target.h"

static json_t *settings(const TiledTerrain *terrain) {
    rw_region tile = tiling_tile(&terrain->tiling, 0);
    double spacing = recipe_number(terrain->recipe, "spacing");
    return json_pack("{s[ii] s[ff] sf sf}", "Grid Subdivisions", (int)tile.width - 1,
                     (int)tile.height - 1, "Grid Dimensions", (tile.width - 1) * spacing,
                     (tile.height - 1) * spacing, "Strength", 1.0, "Midlevel", 0.0);
}

static bool fits(Axis across, Axis down) {
    return axis_even_side(across) > 1 && axis_even_side(down) > 1;
}

static rw_status check(const TiledTerrain *terrain, rw_error *error) {
    if (fits(tiling_across(&terrain->tiling), tiling_down(&terrain->tiling))) return RW_OK;
    return refuse_size(terrain, fits, "Blender's grids need equal tiles of 2 samples or more",
                       error);
}

/* As a mesh lies, from the first sample of the whole image. */
static Placement placement(const TiledTerrain *terrain) {
    return (Placement){1, sample_place(terrain, 0, 0), .north_positive = true, .turns_left = true};
}

const Target blender_target = {
    .name = "blender",
    .help = "A mesh and displacement for Blender",
    .sides = (const uint32_t[]){513, 1025, 2049, 0},
    .shared_edges = true,
    .files =
        (const TargetFile[]){
            {.stem = "height", .output = {.layer = RW_LAYER_HEIGHT, .format = FORMAT_EXR}},
            {.stem = "terrain", .output = {.layer = RW_LAYER_HEIGHT, .format = FORMAT_GLB}},
            {0}},
    .usual_format = FORMAT_PNG,
    .level_format = FORMAT_EXR,
    .usual_layers = ENGINE_LAYERS,
    .height_formats = BIT(FORMAT_EXR) | BIT(FORMAT_GLB) | BIT(FORMAT_OBJ),
    .exr_as_rgb = true,
    .check = check,
    .steps =
        "Blender: choose File > Import > glTF 2.0, and pick the terrain file; it needs no\n"
        "numbers. Or give a Grid a Displace modifier with UV coordinates, and the height file\n"
        "as a Non-Color image texture with Clamp and Interpolation off, Extension Extend.",
    .settings = settings,
    .placement = placement,
};
