/* The share of the sun that the land sees, found on the device: the heights are charted from above,
   and swept along the sun's rays. */
#ifndef VIEW_DRAW_SHADOWS_H
#define VIEW_DRAW_SHADOWS_H

#include "view/draw/patches.h"

/* Where the chart lies. Its texels are finest within `core` meters of the center. */
typedef struct ShadowChart {
    rw_point center;
    double core, reach;
    uint32_t side; /* in texels; 0 for no chart */
} ShadowChart;

/* `side` is rounded to what the device can sweep. */
ShadowChart shadow_chart(const Outlook *outlook, double side);

/* Whether a chart is still about as good as one that is made anew. */
bool shadow_chart_serves(ShadowChart chart, ShadowChart wanted);

/* The chart's half width, as the inverse hyperbolic sine of so many cores. */
double shadow_chart_span(ShadowChart chart);

typedef struct ShadowCaster {
    TileAtlas *atlas;
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    ShaderPipeline sweep;
    Patches patches;
} ShadowCaster;

void shadows_create(ShadowCaster *caster, TileAtlas *atlas);
void shadows_destroy(ShadowCaster *caster);

/* The scene's constants must describe this chart. */
void shadows_cast(ShadowCaster *caster, const PatchPainter *painter, const TileTree *tree,
                  Outlook outlook, ShadowChart chart);

#endif
