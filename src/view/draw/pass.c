#include "view/draw/pass.h"

static const char action[] = "making a pipeline";

VkRenderPass pass_create(DrawingDevice *device, PassForm form) {
    const VkImageLayout depth_layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    VkAttachmentDescription attachments[2];
    for (int index = 0; index < 2; index++) {
        VkImageLayout layout = index ? depth_layout : form.final_layout;
        attachments[index] = (VkAttachmentDescription){
            .format = index ? form.depth : form.color,
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .loadOp = form.resumes ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .initialLayout = form.resumes ? layout : VK_IMAGE_LAYOUT_UNDEFINED,
            .finalLayout = layout};
    }
    bool has_depth = form.depth != VK_FORMAT_UNDEFINED;
    VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    VkAttachmentReference depth = {1, depth_layout};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments = &color,
                                    .pDepthStencilAttachment = has_depth ? &depth : NULL};

    /* Each pass waits for all that came before, and all that follows waits for it. */
    const VkPipelineStageFlags outside = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkPipelineStageFlags inside = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
    const VkAccessFlags writes = VK_ACCESS_MEMORY_WRITE_BIT;
    const VkAccessFlags any = writes | VK_ACCESS_MEMORY_READ_BIT;
    VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, outside, inside, writes, any, 0},
        {0, VK_SUBPASS_EXTERNAL, inside, outside, writes, any, 0}};
    VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = has_depth ? 2 : 1,
                                   .pAttachments = attachments,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass,
                                   .dependencyCount = COUNT_OF(dependencies),
                                   .pDependencies = dependencies};
    VkRenderPass pass;
    vulkan_check(vkCreateRenderPass(device->handle, &info, NULL, &pass), action);
    return pass;
}

VkFramebuffer framebuffer_create(DrawingDevice *device, VkRenderPass pass, VkImageView color,
                                 VkImageView depth, VkExtent2D size) {
    VkImageView views[] = {color, depth};
    VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = pass,
                                    .attachmentCount = depth ? 2 : 1,
                                    .pAttachments = views,
                                    .width = size.width,
                                    .height = size.height,
                                    .layers = 1};
    VkFramebuffer framebuffer;
    vulkan_check(vkCreateFramebuffer(device->handle, &info, NULL, &framebuffer),
                 "making a framebuffer");
    return framebuffer;
}

void pass_begin(VkCommandBuffer commands, VkRenderPass pass, VkFramebuffer framebuffer,
                VkExtent2D size, VkClearColorValue background) {
    VkClearValue clears[] = {{.color = background}, {.depthStencil = {0, 0}}};
    VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = pass,
                                  .framebuffer = framebuffer,
                                  .renderArea.extent = size,
                                  .clearValueCount = COUNT_OF(clears),
                                  .pClearValues = clears};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    VkViewport viewport = {0, 0, (float)size.width, (float)size.height, 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

static VkPipelineShaderStageCreateInfo shader_stage(DrawingDevice *device,
                                                    VkShaderStageFlagBits stage, const Asset *code,
                                                    const VkSpecializationInfo *variant) {
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code->size,
                                     .pCode = code->bytes};
    VkPipelineShaderStageCreateInfo result = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .pName = "main",
        .pSpecializationInfo = variant};
    vulkan_check(vkCreateShaderModule(device->handle, &info, NULL, &result.module), action);
    return result;
}

static VkPipelineLayout layout_create(DrawingDevice *device, PipelineForm form) {
    VkPushConstantRange constants = {PIPELINE_STAGES, 0, form.constant_bytes};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = 1,
                                       .pSetLayouts = &form.set_layout,
                                       .pushConstantRangeCount = form.constant_bytes > 0,
                                       .pPushConstantRanges = &constants};
    VkPipelineLayout layout;
    vulkan_check(vkCreatePipelineLayout(device->handle, &info, NULL, &layout), action);
    return layout;
}

static const VkPipelineVertexInputStateCreateInfo no_vertices = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
static const VkPipelineInputAssemblyStateCreateInfo triangles = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
static const VkPipelineMultisampleStateCreateInfo one_sample = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
static const VkDynamicState window_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
static const VkPipelineDynamicStateCreateInfo any_window = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = COUNT_OF(window_states),
    .pDynamicStates = window_states};

static VkPipelineColorBlendAttachmentState blending(PipelineForm form) {
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = form.goes_under,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

static VkPipeline create_graphics(DrawingDevice *device, PipelineForm form,
                                  VkPipelineLayout layout) {
    const VkSpecializationMapEntry entry = {0, 0, sizeof form.variant};
    const VkSpecializationInfo variant = {1, &entry, sizeof form.variant, &form.variant};
    VkPipelineShaderStageCreateInfo stages[] = {
        shader_stage(device, VK_SHADER_STAGE_VERTEX_BIT, form.vertex, &variant),
        shader_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, form.fragment, &variant)};
    VkPipelineColorBlendAttachmentState attachment = blending(form);
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment};
    VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = form.tests_depth ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1};
    VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = form.tests_depth,
        .depthWriteEnable = form.tests_depth,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = COUNT_OF(stages),
                                         .pStages = stages,
                                         .pVertexInputState = &no_vertices,
                                         .pInputAssemblyState = &triangles,
                                         .pViewportState = &one_viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &one_sample,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &any_window,
                                         .layout = layout,
                                         .renderPass = form.pass};
    VkPipeline handle;
    vulkan_check(vkCreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, &handle),
                 action);
    for (size_t index = 0; index < COUNT_OF(stages); index++)
        vkDestroyShaderModule(device->handle, stages[index].module, NULL);
    return handle;
}

static VkPipeline create_compute(DrawingDevice *device, PipelineForm form,
                                 VkPipelineLayout layout) {
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = shader_stage(device, VK_SHADER_STAGE_COMPUTE_BIT, form.compute, NULL),
        .layout = layout};
    VkPipeline handle;
    vulkan_check(vkCreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, &handle),
                 action);
    vkDestroyShaderModule(device->handle, info.stage.module, NULL);
    return handle;
}

ShaderPipeline pipeline_create(DrawingDevice *device, PipelineForm form) {
    VkPipelineLayout layout = layout_create(device, form);
    return (ShaderPipeline){(form.compute ? create_compute : create_graphics)(device, form, layout),
                            layout, form};
}

void pipeline_destroy(DrawingDevice *device, ShaderPipeline *pipeline) {
    vkDestroyPipeline(device->handle, pipeline->handle, NULL);
    vkDestroyPipelineLayout(device->handle, pipeline->layout, NULL);
}

void pipeline_bind(VkCommandBuffer commands, const ShaderPipeline *pipeline, VkDescriptorSet set) {
    VkPipelineBindPoint point =
        pipeline->form.compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindPipeline(commands, point, pipeline->handle);
    vkCmdBindDescriptorSets(commands, point, pipeline->layout, 0, 1, &set, 0, NULL);
}

void pipeline_push(VkCommandBuffer commands, const ShaderPipeline *pipeline,
                   const void *constants) {
    vkCmdPushConstants(commands, pipeline->layout, PIPELINE_STAGES, 0,
                       pipeline->form.constant_bytes, constants);
}
