#include "export/targets/folder.h"

#include <stdlib.h>
#include <string.h>

/* What the folder is to hold, each thing once. Only `layer` and `content` are set. */
typedef struct Wishes {
    ExportOutput items[EXPORT_MAX_OUTPUTS];
    size_t count;
} Wishes;

static rw_status add_file(Batch *batch, const char *stem, ExportOutput output, rw_error *error) {
    const char *extension = format_describe(output.format)->extension;
    if (output.format == FORMAT_R16 && batch->target->r16_extension)
        extension = batch->target->r16_extension;
    Path pattern =
        path_format("%s/%s%s.%s", batch->folder.text, stem, tile_suffix(batch), extension);
    rw_status status = add_unnamed(batch, pattern.text, output, error);
    if (!status && output.layer != RW_LAYER_HEIGHT && !is_listed(output.content))
        batch->products[batch->product_count - 1].trims_edge = batch->target->trims_textures;
    return status;
}

/* A file that is named after what it holds. */
static rw_status add_plain(Batch *batch, ExportOutput output, Format format, rw_error *error) {
    output.format = format;
    const char *prefix = output.content == CONTENT_POINTS ? POINTS_STEM : "";
    return add_file(batch, phrase("%s%s", prefix, output_name(batch->recipe, &output)).text, output,
                    error);
}

static rw_status add_materials(Batch *batch, rw_error *error) {
    const Target *target = batch->target;
    rw_status status = RW_OK;
    for (uint32_t i = 0; !status && i < rw_recipe_material_count(batch->recipe); i++) {
        ExportOutput map = {.layer = splat_layer(i), .format = target->usual_format};
        if (target->material_form == WEIGHT_MAPS) {
            map.channel = 1 + i % 4;
            status = add_file(
                batch, phrase(WEIGHT_STEM "%s", rw_recipe_material_name(batch->recipe, i)).text,
                map, error);
        } else if (i % 4 == 0) {
            status = add_file(batch, splat_name(i), map, error);
        }
    }
    return status;
}

static rw_status add_layer(Batch *batch, ExportOutput output, FormatOption *format,
                           rw_error *error) {
    const Target *target = batch->target;
    if (output.layer == RW_LAYER_HEIGHT && format->text &&
        target->height_formats & BIT(format->format)) {
        format->used = true;
        output.format = format->format;
        return add_file(batch, is_mesh(format->format) ? "terrain" : "height", output, error);
    }
    if (output.layer == RW_LAYER_SPLAT && target->material_form != CONTROL_MAP)
        return add_materials(batch, error);
    size_t before = batch->product_count;
    for (const TargetFile *file = target->files; file->stem; file++)
        if (file->output.layer == output.layer && add_file(batch, file->stem, file->output, error))
            return RW_INVALID;
    return batch->product_count > before ? RW_OK
                                         : add_plain(batch, output, target->usual_format, error);
}

static rw_status add_wish(Batch *batch, ExportOutput output, FormatOption *format,
                          rw_error *error) {
    const Target *target = batch->target;
    if (output.content == CONTENT_LAYER) return add_layer(batch, output, format, error);
    if (is_listed(output.content))
        return add_plain(batch, output, target->placement ? FORMAT_CSV : FORMAT_GEOJSON, error);
    bool level = output.content == CONTENT_WATER_LEVEL;
    return add_plain(batch, output, level ? target->level_format : target->usual_format, error);
}

static int compare_wishes(const void *first, const void *second) {
    const ExportOutput *a = first, *b = second;
    return a->content != b->content ? (int)a->content - (int)b->content
                                    : (int)a->layer - (int)b->layer;
}

/* They stay in the library's order. */
static rw_status wish_for(const Batch *batch, const char *name, Wishes *wishes, rw_error *error) {
    ExportOutput wish = {0};
    rw_status status = find_content(batch, name, true, &wish, error);
    if (status || bsearch(&wish, wishes->items, wishes->count, sizeof wish, compare_wishes))
        return status;
    if (wishes->count == EXPORT_MAX_OUTPUTS) return refuse_product_count(error);
    wishes->items[wishes->count++] = wish;
    qsort(wishes->items, wishes->count, sizeof wish, compare_wishes);
    return RW_OK;
}

static rw_status wish_for_each(const Batch *batch, const char *text, Wishes *wishes,
                               rw_error *error) {
    rw_status status;
    do {
        text += strspn(text, " ");
        int length = (int)strcspn(text, ",");
        status = wish_for(batch, phrase("%.*s", length, text).text, wishes, error);
        text += length;
    } while (!status && *text++);
    return status;
}

static bool has_rivers(const rw_recipe *recipe) {
    const char *const *choices = rw_parameter_find("drainage")->choices;
    return rw_recipe_uses(recipe, "drainage") &&
           strcmp(choices[(size_t)recipe_number(recipe, "drainage")], "local") != 0;
}

static rw_status wish_for_all(const Batch *batch, Wishes *wishes, rw_error *error) {
    const rw_recipe *recipe = batch->recipe;
    rw_status status = wish_for_each(batch, batch->target->usual_layers, wishes, error);
    if (!status && rw_recipe_uses(recipe, "erosion-levels"))
        status = wish_for_each(batch, "flow,wear,deposit", wishes, error);
    if (!status && has_rivers(recipe)) status = wish_for_each(batch, "rivers,lakes", wishes, error);
    for (size_t i = 0; !status && i < rw_recipe_step_count(recipe); i++) {
        if (step_is(recipe, i, "road")) status = wish_for(batch, "roads", wishes, error);
        if (step_is(recipe, i, "scatter"))
            status = wish_for(batch, rw_recipe_step_at(recipe, i).name, wishes, error);
    }
    return status;
}

rw_status fill_folder(SettingList settings, Batch *batch, FormatOption *format, rw_error *error) {
    batch->made_folder = batch->folder;
    if (batch->seeded && !strstr(batch->folder.text, "{seed}"))
        batch->folder = path_format("%s/seed_{seed}", batch->folder.text);
    if (strstr(batch->folder.text, "{x}") || strstr(batch->folder.text, "{y}"))
        return fail(error, RW_INVALID,
                    "the folder %s may hold {seed}, but a target names its own tiles",
                    batch->folder.text);
    const char *chosen = setting_text(settings, "layers");
    Wishes wishes = {0};
    rw_status status =
        chosen ? wish_for_each(batch, chosen, &wishes, error) : wish_for_all(batch, &wishes, error);
    for (size_t i = 0; !status && i < wishes.count; i++)
        status = add_wish(batch, wishes.items[i], format, error);
    return status;
}
