/* Records the drawing of patches: their ground, and the trees and rocks on it. */
#ifndef VIEW_DRAW_PATCHES_H
#define VIEW_DRAW_PATCHES_H

#include "view/draw/atlas.h"

/* The fine pass blends between levels, and adds detail that is finer than any tile. The chart is
   the view from above that shadows are cast from. */
typedef enum PatchPass { PATCHES_QUICK, PATCHES_FINE, PATCHES_CHART, PATCH_PASS_COUNT } PatchPass;

enum { GROUND_MESH_COUNT = 6, PROP_MESH_COUNT = 3 };

/* A grid of quads, whose vertices the shaders place. */
typedef struct GridMesh {
    uint32_t columns, rows, first_index;
} GridMesh;

typedef struct PatchPainter {
    TileAtlas *atlas;
    ShaderPipeline ground[PATCH_PASS_COUNT], props[PATCH_PASS_COUNT];
    DeviceBuffer indices;
    GridMesh ground_meshes[GROUND_MESH_COUNT], prop_meshes[PROP_MESH_COUNT]; /* ever finer */
} PatchPainter;

void painter_create(PatchPainter *painter, TileAtlas *atlas, VkRenderPass view, VkRenderPass chart);
void painter_destroy(PatchPainter *painter);

/* Angles are in radians. */
typedef struct PatchStyle {
    PatchPass pass;
    const TileTree *tree;
    const Outlook *outlook; /* that chose the patches */
    double quad_angle;      /* the most that a quad of the ground should span */
    double prop_angle;      /* props that span less are left out */
} PatchStyle;

/* Draws from patch `first` on, until about so many triangles are drawn, and returns the next. */
uint32_t paint_patches(const PatchPainter *painter, const PatchStyle *style, const Patches *patches,
                       uint32_t first, double most_triangles);

#endif
