/* The 3D view's memory on the device, and the one descriptor set through which its shaders see it.
   The library writes tiles into the bays, and a shader moves them into three layered images. */
#ifndef VIEW_DRAW_ATLAS_H
#define VIEW_DRAW_ATLAS_H

#include "view/draw/pass.h"
#include "view/work/tiler.h"

enum { CHART_SIDE = 2048, SCENE_CONSTANT_BYTES = 256 };

/* A zeroed one is empty, and may be destroyed. */
typedef struct TileAtlas {
    Textures *textures;
    uint32_t layer_count;
    Texture heights, colors, normals;
    Texture chart, sunshine; /* the heights as seen from above, and the share of the sun on them */
    DeviceBuffer bays;
    DeviceBuffer constants, summaries, props; /* mapped */
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    ShaderPipeline unloader;
    uint64_t bytes_read_back;
} TileAtlas;

void atlas_create(TileAtlas *atlas, Textures *textures);
void atlas_destroy(TileAtlas *atlas);

/* Adds a batch's tiles to the tree. Afterwards the bays are free. */
void atlas_unload(TileAtlas *atlas, TileTree *tree, const TileBatch *batch);

#endif
