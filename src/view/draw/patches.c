#include "view/draw/patches.h"

#include <math.h>

/* The push constants of shaders/view/patch.glsl. */
typedef struct PatchConstants {
    Point corner, quarter, in_parent;
    uint32_t columns, rows;
    float side, handover, layer, parent_layer;
    int32_t first_prop;
} PatchConstants;

/* A prop is taken to be this many meters tall, and gets the next finer mesh when it spans these
   many times the least angle. */
#define PROP_HEIGHT 15.0
static const double finer_prop_angles[PROP_MESH_COUNT - 1] = {10, 40};
static const GridMesh prop_meshes[PROP_MESH_COUNT] = {{4, 1, 0}, {6, 9, 0}, {14, 23, 0}};

static uint32_t index_count(GridMesh mesh) {
    return 6 * mesh.columns * mesh.rows;
}

static void write_indices(GridMesh mesh, uint16_t *indices) {
    const uint32_t below = mesh.columns + 1, corners[] = {0, 1, below, below, 1, below + 1};
    indices += mesh.first_index;
    for (uint32_t row = 0; row < mesh.rows; row++)
        for (uint32_t column = 0; column < mesh.columns; column++)
            for (size_t corner = 0; corner < COUNT_OF(corners); corner++)
                *indices++ = (uint16_t)(row * below + column + corners[corner]);
}

/* The ground's meshes have 2 to 64 quads a side, and a skirt around those. */
static void create_meshes(PatchPainter *painter, DrawingDevice *device) {
    uint32_t total = 0;
    for (int index = 0; index < GROUND_MESH_COUNT; index++) {
        painter->ground_meshes[index] = (GridMesh){(2u << index) + 2, (2u << index) + 2, total};
        total += index_count(painter->ground_meshes[index]);
    }
    for (int index = 0; index < PROP_MESH_COUNT; index++) {
        painter->prop_meshes[index] = prop_meshes[index];
        painter->prop_meshes[index].first_index = total;
        total += index_count(prop_meshes[index]);
    }
    painter->indices =
        buffer_create_mapped(device, total * sizeof(uint16_t), VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    for (int index = 0; index < GROUND_MESH_COUNT; index++)
        write_indices(painter->ground_meshes[index], painter->indices.bytes);
    for (int index = 0; index < PROP_MESH_COUNT; index++)
        write_indices(painter->prop_meshes[index], painter->indices.bytes);
}

void painter_create(PatchPainter *painter, TileAtlas *atlas, VkRenderPass view,
                    VkRenderPass chart) {
    DrawingDevice *device = atlas->textures->device;
    painter->atlas = atlas;
    for (PatchPass pass = 0; pass < PATCH_PASS_COUNT; pass++) {
        bool charts = pass == PATCHES_CHART;
        PipelineForm form = {.pass = charts ? chart : view,
                             .vertex = &ground_vert_spv,
                             .fragment = charts ? &chart_frag_spv : &ground_frag_spv,
                             .variant = pass,
                             .set_layout = atlas->set_layout,
                             .constant_bytes = sizeof(PatchConstants),
                             .tests_depth = !charts};
        painter->ground[pass] = pipeline_create(device, form);
        form.vertex = &prop_vert_spv;
        form.fragment = charts ? &chart_frag_spv : &prop_frag_spv;
        painter->props[pass] = pipeline_create(device, form);
    }
    create_meshes(painter, device);
}

void painter_destroy(PatchPainter *painter) {
    DrawingDevice *device = painter->atlas->textures->device;
    for (PatchPass pass = 0; pass < PATCH_PASS_COUNT; pass++) {
        pipeline_destroy(device, &painter->ground[pass]);
        pipeline_destroy(device, &painter->props[pass]);
    }
    device_buffer_destroy(device, &painter->indices);
}

static PatchConstants patch_constants(const PatchStyle *style, const Patch *patch, GridMesh mesh) {
    const TileTree *tree = style->tree;
    const Eye *eye = &style->outlook->eye;
    TileKey key = patch->tile->key;
    GroundRectangle ground = tile_ground(tree->grid, key);
    const GroundTile *parent = patch->parent ? patch->parent : patch->tile;
    double handover = tile_spacing(tree->grid, key.level + 1) / style->outlook->angle;
    return (PatchConstants){
        .corner = {(float)(ground.x - eye->place.x), (float)(ground.y - eye->place.y)},
        .quarter = {patch->quarter & 1 ? 0.5f : 0, patch->quarter & 2 ? 0.5f : 0},
        .in_parent = {key.x % 2 ? 0.5f : 0, key.y % 2 ? 0.5f : 0},
        .columns = mesh.columns,
        .rows = mesh.rows,
        .side = (float)ground.width,
        .handover = patch->parent ? (float)handover : 1e30f,
        .layer = (float)(patch->tile - tree->tiles),
        .parent_layer = (float)(parent - tree->tiles),
        .first_prop = -1};
}

static GridMesh ground_mesh(const PatchPainter *painter, const PatchStyle *style,
                            const Patch *patch) {
    double side = tile_ground(style->tree->grid, patch->tile->key).width / 2;
    double quads = side / (style->quad_angle * patch->distance);
    return painter->ground_meshes[(int)clamp(round(log2(quads)) - 1, 0, GROUND_MESH_COUNT - 1)];
}

typedef struct PropRun {
    uint32_t first, count;
    GridMesh mesh;
} PropRun;

static PropRun patch_props(const PatchPainter *painter, const PatchStyle *style,
                           const Patch *patch) {
    const uint32_t *ends = patch->tile->prop_ends;
    uint32_t first = patch->quarter ? ends[patch->quarter - 1] : 0;
    double size = PROP_HEIGHT / (style->prop_angle * patch->distance);
    int mesh = 0;
    while (style->pass != PATCHES_CHART && mesh + 1 < PROP_MESH_COUNT &&
           size > finer_prop_angles[mesh])
        mesh++;
    return (PropRun){(uint32_t)(patch->tile - style->tree->tiles) * MAX_TILE_PROPS + first,
                     size < 1 ? 0 : ends[patch->quarter] - first, painter->prop_meshes[mesh]};
}

uint32_t paint_patches(const PatchPainter *painter, const PatchStyle *style, const Patches *patches,
                       uint32_t first, double most_triangles) {
    const TileAtlas *atlas = painter->atlas;
    VkCommandBuffer commands = device_commands(atlas->textures->device);
    vkCmdBindIndexBuffer(commands, painter->indices.handle, 0, VK_INDEX_TYPE_UINT16);
    const ShaderPipeline *pipeline = &painter->ground[style->pass];
    pipeline_bind(commands, pipeline, atlas->set);
    uint32_t end = first;
    for (double corners = 0; end < patches->count && corners < 3 * most_triangles; end++) {
        const Patch *patch = &patches->list[end];
        GridMesh mesh = ground_mesh(painter, style, patch);
        PatchConstants constants = patch_constants(style, patch, mesh);
        pipeline_push(commands, pipeline, &constants);
        vkCmdDrawIndexed(commands, index_count(mesh), 1, mesh.first_index, 0, 0);
        PropRun props = patch_props(painter, style, patch);
        corners += index_count(mesh) + props.count * index_count(props.mesh);
    }

    pipeline = &painter->props[style->pass];
    pipeline_bind(commands, pipeline, atlas->set);
    for (const Patch *patch = patches->list + first; patch < patches->list + end; patch++) {
        PropRun props = patch_props(painter, style, patch);
        if (props.count == 0) continue;
        PatchConstants constants = patch_constants(style, patch, props.mesh);
        constants.first_prop = (int32_t)props.first;
        pipeline_push(commands, pipeline, &constants);
        vkCmdDrawIndexed(commands, index_count(props.mesh), props.count, props.mesh.first_index, 0,
                         0);
    }
    return end;
}
