#include "export/products.h"

#include <string.h>
#include <strings.h>

rw_status refuse_product_count(rw_error *error) {
    return fail(error, RW_INVALID, "too many outputs; use at most %d", EXPORT_MAX_OUTPUTS);
}

rw_status add_product(Batch *batch, const char *pattern, ExportOutput output, rw_error *error) {
    if (batch->product_count == EXPORT_MAX_OUTPUTS) return refuse_product_count(error);
    Product *product = &batch->products[batch->product_count++];
    *product = (Product){.pattern = path_format("%s", pattern), .output = output};
    if (!batch->target) return RW_OK;
    product->trims_edge = is_splat(output.layer) && batch->target->trims_textures;
    if (output.layer != RW_LAYER_HEIGHT) return RW_OK;
    bool r16 = output.format == FORMAT_R16;
    product->output.flip_rows = r16 && batch->target->r16_flipped;
    product->output.as_rgb = output.format == FORMAT_EXR && batch->target->exr_as_rgb;
    product->has_unreal_sidecar = r16 && batch->target->r16_sidecar && !is_stream(pattern);
    return RW_OK;
}

const char *tile_suffix(const Batch *batch) {
    return batch->tiling.tiled ? "_x{x}_y{y}" : "";
}

rw_status add_unnamed(Batch *batch, const char *pattern, ExportOutput output, rw_error *error) {
    rw_status status = add_product(batch, pattern, output, error);
    if (!status) batch->products[batch->product_count - 1].unnamed = true;
    return status;
}

bool step_is(const rw_recipe *recipe, size_t index, const char *type) {
    return strcmp(rw_recipe_step_at(recipe, index).type, type) == 0;
}

static bool is_spelled(const char *typed, const char *name) {
    for (; *typed && *name; typed++, name++)
        if (strncasecmp(*typed == '-' ? "_" : typed, name, 1) != 0) return false;
    return !*typed && !*name;
}

/* A step may be named `water_mask`, and then has that name for its field or its points. */
rw_status find_content(const Batch *batch, const char *name, bool lists, ExportOutput *output,
                       rw_error *error) {
    rw_status status = rw_recipe_find_layer(batch->recipe, name, &output->layer, error);
    if (!status && lists && output->layer >= RW_LAYER_FIRST_STEP &&
        step_is(batch->recipe, output->layer - RW_LAYER_FIRST_STEP, "scatter"))
        output->content = CONTENT_POINTS;
    if (!status && (!lists || output->content == CONTENT_POINTS)) return RW_OK;
    for (Content content = 0; content < CONTENT_COUNT; content++) {
        if (!content_name(content) || !is_spelled(name, content_name(content))) continue;
        output->content = content;
        output->layer = content == CONTENT_WATER_LEVEL ? RW_LAYER_HEIGHT : RW_LAYER_WATER;
        return RW_OK;
    }
    for (size_t first = 4; status && first < rw_recipe_material_count(batch->recipe); first += 4) {
        if (!is_spelled(name, splat_name(first))) continue;
        output->layer = splat_layer(first);
        return RW_OK;
    }
    return status;
}
