/* Render passes, framebuffers and pipelines, in the few forms that the viewer needs. */
#ifndef VIEW_DRAW_PASS_H
#define VIEW_DRAW_PASS_H

#include "view/draw/assets.h"
#include "view/draw/texture.h"

typedef struct PassForm {
    VkFormat color, depth; /* depth may be VK_FORMAT_UNDEFINED */
    VkImageLayout final_layout;
    bool resumes; /* it goes on with what an earlier pass left, and does not clear */
} PassForm;

/* Passes with the same formats are compatible. */
VkRenderPass pass_create(DrawingDevice *device, PassForm form);

/* `depth` may be null. */
VkFramebuffer framebuffer_create(DrawingDevice *device, VkRenderPass pass, VkImageView color,
                                 VkImageView depth, VkExtent2D size);

/* Begins a pass, with the viewport and scissor on all of it. Depth is 0 at infinity. */
void pass_begin(VkCommandBuffer commands, VkRenderPass pass, VkFramebuffer framebuffer,
                VkExtent2D size, VkClearColorValue background);

#define PIPELINE_STAGES                                                                            \
    (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT)

typedef struct PipelineForm {
    VkRenderPass pass;
    const Asset *vertex, *fragment;
    const Asset *compute; /* in place of those three */
    uint32_t variant;     /* the shaders' constant 0 */
    VkDescriptorSetLayout set_layout;
    uint32_t constant_bytes;
    bool tests_depth; /* and culls back faces */
    bool goes_under;  /* it shows as far as the alpha of what is there already lets it */
} PipelineForm;

typedef struct ShaderPipeline {
    VkPipeline handle;
    VkPipelineLayout layout;
    PipelineForm form;
} ShaderPipeline;

/* One for graphics draws triangle lists whose vertices come from their indices alone. */
ShaderPipeline pipeline_create(DrawingDevice *device, PipelineForm form);
void pipeline_destroy(DrawingDevice *device, ShaderPipeline *pipeline);

void pipeline_bind(VkCommandBuffer commands, const ShaderPipeline *pipeline, VkDescriptorSet set);
void pipeline_push(VkCommandBuffer commands, const ShaderPipeline *pipeline, const void *constants);

#endif
