#include "view/draw/shadows.h"

#include <math.h>

enum { SWEEP_GROUP = 32 };

/* The core, in the eye's heights over the land, and at least as a share of its reach. */
#define CORE_HEIGHTS 2.5
#define LEAST_CORE (1.0 / 600)

ShadowChart shadow_chart(const Outlook *outlook, double side) {
    const Eye *eye = &outlook->eye;
    ShadowChart chart = {.side = SWEEP_GROUP * (uint32_t)(fmin(side, CHART_SIDE) / SWEEP_GROUP)};
    GroundRectangle block = outlook->block;
    if (block.width > 0) {
        chart.center = ground_center(block);
        chart.core = hypot(block.width, block.height);
        chart.reach = 0.51 * chart.core;
        return chart;
    }
    chart.core = fmax(CORE_HEIGHTS * eye->above, LEAST_CORE * eye->reach);
    chart.center = (rw_point){eye->place.x + chart.core * eye->forward.x,
                              eye->place.y + chart.core * eye->forward.y};
    chart.reach = eye->reach + chart.core;
    return chart;
}

bool shadow_chart_serves(ShadowChart chart, ShadowChart wanted) {
    return chart.side >= wanted.side && fabs(log2(chart.core / wanted.core)) < 0.5 &&
           fabs(log2(chart.reach / wanted.reach)) < 0.25 &&
           hypot(chart.center.x - wanted.center.x, chart.center.y - wanted.center.y) < chart.core;
}

double shadow_chart_span(ShadowChart chart) {
    return asinh(chart.reach / chart.core);
}

void shadows_create(ShadowCaster *caster, TileAtlas *atlas) {
    DrawingDevice *device = atlas->textures->device;
    caster->atlas = atlas;
    caster->pass =
        pass_create(device, (PassForm){.color = HEIGHT_FORMAT,
                                       .final_layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    caster->framebuffer = framebuffer_create(device, caster->pass, atlas->chart.view,
                                             VK_NULL_HANDLE, atlas->chart.size);
    caster->sweep = pipeline_create(
        device, (PipelineForm){.compute = &shadows_comp_spv, .set_layout = atlas->set_layout});
}

void shadows_destroy(ShadowCaster *caster) {
    DrawingDevice *device = caster->atlas->textures->device;
    pipeline_destroy(device, &caster->sweep);
    vkDestroyFramebuffer(device->handle, caster->framebuffer, NULL);
    vkDestroyRenderPass(device->handle, caster->pass, NULL);
}

void shadows_cast(ShadowCaster *caster, const PatchPainter *painter, const TileTree *tree,
                  Outlook outlook, ShadowChart chart) {
    DrawingDevice *device = caster->atlas->textures->device;
    /* Far from the center, a texel spans this angle. Heights are read for each texel, so the mesh
       only has to follow the chart's stretching. */
    double texel = 2 * shadow_chart_span(chart) / chart.side;
    outlook.angle = outlook.hidden_angle = fmax(outlook.angle, texel / 2);
    outlook_patches(&outlook, tree, &caster->patches);
    PatchStyle style = {PATCHES_CHART, tree, &outlook, 0.04, 3 * texel};

    VkCommandBuffer commands = device_commands(device);
    pass_begin(commands, caster->pass, caster->framebuffer, (VkExtent2D){chart.side, chart.side},
               (VkClearColorValue){{-1e30f}});
    paint_patches(painter, &style, &caster->patches, 0, INFINITY);
    vkCmdEndRenderPass(commands);
    pipeline_bind(commands, &caster->sweep, caster->atlas->set);
    vkCmdDispatch(commands, chart.side / SWEEP_GROUP, 1, 1);
    device_barrier(device);
}
