/* Godot's Terrain3D 1.0, after its importer.gd and Terrain3DData::import_images. X runs east and Z
   south. Its world is 32x32 square regions around the origin. The importer takes a position in
   whole meters, and starts the file at the corner of the region that holds it. */
#include "export/targets/target.h"

#include <math.h>
#include <stdlib.h>

enum { REGION = 256, REGIONS_EACH_WAY = 16, LARGEST_SIDE = 16384, FARTHEST_POSITION = 8192 };

static uint32_t region_for(uint32_t samples) {
    return samples > 2 * REGIONS_EACH_WAY * REGION ? 2 * REGION : REGION;
}

static uint32_t region_size(const Tiling *tiling) {
    rw_region whole = tiling->region;
    return region_for(whole.width > whole.height ? whole.width : whole.height);
}

static bool fills_regions(Axis axis, uint32_t region) {
    uint32_t side = axis_even_side(axis);
    return side && side % region == 0 && axis.samples <= LARGEST_SIDE;
}

static bool fits(Axis across, Axis down) {
    uint32_t region = region_for(across.samples > down.samples ? across.samples : down.samples);
    return fills_regions(across, region) && fills_regions(down, region);
}

static bool fits_large_regions(Axis across, Axis down) {
    return fills_regions(across, 2 * REGION) && fills_regions(down, 2 * REGION);
}

static rw_status check(const TiledTerrain *terrain, rw_error *error) {
    const Tiling *tiling = &terrain->tiling;
    if (tiling->shared)
        return fail(error, RW_INVALID,
                    "Terrain3D's regions abut, but these tiles share their edges; "
                    "use --tile-edges abut");
    if (!fits(tiling_across(tiling), tiling_down(tiling)))
        return refuse_size(terrain, region_size(tiling) == REGION ? fits : fits_large_regions,
                           "Terrain3D pads each file to a multiple of 256 samples (512 in a world "
                           "past 8192), and imports up to 16384",
                           error);
    double spacing = recipe_number(terrain->recipe, "spacing");
    if (spacing < 0.25 || spacing > 100)
        return fail(error, RW_INVALID,
                    "spacing is %g, but Terrain3D takes 0.25 to 100 meters; change "
                    "--spacing, --extent or --size",
                    spacing);
    return RW_OK;
}

/* The importer's settings that decide where a file lands. It computes in floats. */
typedef struct Importer {
    int region;
    float spacing;
} Importer;

/* Whether a file of `side` samples, given this position, fills the regions from sample `start`. */
static bool lands(Importer importer, int position, int start, int side) {
    float samples = (float)position / importer.spacing;
    float limit = (float)(REGIONS_EACH_WAY * importer.region);
    if (abs(position) > FARTHEST_POSITION || samples < -limit || samples + (float)side > limit)
        return false;
    for (int slice = 0; slice < side; slice += importer.region) {
        float meters = (samples + (float)slice) * importer.spacing;
        float region = floorf(meters / importer.spacing / (float)importer.region);
        if ((int)region * importer.region != start + slice) return false;
    }
    return true;
}

/* At a region's corner, rounding may put a slice in the region before; a meter on, it cannot. */
static bool find_position(Importer importer, int start, int side, int *position) {
    *position = (int)ceil(start * (double)importer.spacing);
    if (!lands(importer, *position, start, side)) ++*position;
    return lands(importer, *position, start, side);
}

/* Where the first tile starts, in samples: at the origin if all tiles then land, else centered. */
static bool find_start(Importer importer, Axis axis, int *start) {
    int side = (int)axis_even_side(axis), region = importer.region;
    const int starts[] = {0, -(((int)axis.samples / 2 + region - 1) / region * region)};
    bool found = false;
    for (size_t i = 0; i < 2 && !found; i++) {
        *start = starts[i];
        found = true;
        for (int tile = 0, position; found && tile < (int)axis.tiles; tile++)
            found = find_position(importer, *start + tile * side, side, &position);
    }
    return found;
}

typedef struct ImportPlan {
    Importer importer;
    int start[2];
    bool respaced; /* the true spacing is set after the import */
} ImportPlan;

/* Tiles farther out than a position can say are imported 1 m apart, which every checked size
   allows. Regions hold no spacing, so changing it afterward stretches them into place. */
static ImportPlan plan_import(const TiledTerrain *terrain) {
    const Tiling *tiling = &terrain->tiling;
    const float spacings[] = {(float)recipe_number(terrain->recipe, "spacing"), 1};
    ImportPlan plan = {0};
    for (size_t i = 0; i < 2; i++) {
        plan = (ImportPlan){{(int)region_size(tiling), spacings[i]}, .respaced = i > 0};
        if (find_start(plan.importer, tiling_across(tiling), &plan.start[0]) &&
            find_start(plan.importer, tiling_down(tiling), &plan.start[1]))
            break;
    }
    return plan;
}

static json_t *settings(const TiledTerrain *terrain) {
    ImportPlan plan = plan_import(terrain);
    double spacing = recipe_number(terrain->recipe, "spacing");
    return json_pack("{si sf sf sf so*}", "Region Size", plan.importer.region, //
                     "Vertex Spacing", plan.respaced ? 1.0 : spacing,          //
                     "Import Scale", 1.0, "Height Offset", 0.0,                //
                     "Vertex Spacing after importing", plan.respaced ? json_real(spacing) : NULL);
}

static json_t *position(const TiledTerrain *terrain, rw_region tile) {
    ImportPlan plan = plan_import(terrain);
    rw_region whole = terrain->tiling.region;
    int x, z;
    find_position(plan.importer, plan.start[0] + tile.x - whole.x, (int)tile.width, &x);
    find_position(plan.importer, plan.start[1] + tile.y - whole.y, (int)tile.height, &z);
    return json_pack("[ii]", x, z);
}

static Placement placement(const TiledTerrain *terrain) {
    ImportPlan plan = plan_import(terrain);
    rw_region whole = terrain->tiling.region;
    rw_point origin =
        sample_place(terrain, (double)whole.x - plan.start[0], (double)whole.y - plan.start[1]);
    return (Placement){1, origin, .y_up = true, .turns_left = true};
}

/* Terrain3D blends two textures a sample: the heaviest, as base, and the next. */
static uint32_t control_word(const uint8_t *weights, size_t count) {
    uint32_t base = 0;
    for (uint32_t id = 1; id < count; id++)
        if (weights[id] > weights[base]) base = id;
    uint32_t overlay = base == 0;
    for (uint32_t id = overlay + 1; id < count; id++)
        if (id != base && weights[id] > weights[overlay]) overlay = id;
    if (!weights[overlay]) return base << 27 | base << 22;
    uint32_t sum = (uint32_t)weights[base] + weights[overlay];
    return base << 27 | overlay << 22 | (255u * weights[overlay] + sum / 2) / sum << 14;
}

/* Godot reads only EXR files that have R, G and B. */
const Target godot_target = {
    .name = "godot",
    .help = "Regions for Godot's Terrain3D",
    .sides = (const uint32_t[]){512, 1024, 2048, 4096, 0},
    .recipe = "version = 2\nsize = 1024\n",
    .side_step = 256,
    .files = (const TargetFile[]){{.stem = "height",
                                   .output = {.layer = RW_LAYER_HEIGHT, .format = FORMAT_EXR}},
                                  {.stem = "control",
                                   .output = {.layer = RW_LAYER_SPLAT,
                                              .format = FORMAT_EXR,
                                              .as_rgb = true,
                                              .pack = control_word}},
                                  {0}},
    .usual_format = FORMAT_PNG,
    .level_format = FORMAT_EXR,
    .material_form = CONTROL_MAP,
    .usual_layers = ENGINE_LAYERS,
    .height_formats = BIT(FORMAT_EXR),
    .exr_as_rgb = true,
    .check = check,
    .steps = "Godot: open Terrain3D's addons/terrain_3d/tools/importer.tscn, pick the height and\n"
             "control files, and choose Run Import. For Terrain3D 1.0, set Region Size and Vertex\n"
             "Spacing first. A color file tints the textures, so it is for a terrain without any.",
    .settings = settings,
    .placement = placement,
    .position_label = "Import Position",
    .position = position,
};
