#include "export/outputs.h"

#include "export/products.h"
#include "export/targets/folder.h"

#include <string.h>

/* ---- Files named with -o ---- */

static rw_status choose_format(const char *path, FormatOption *option, ExportOutput *output,
                               rw_error *error) {
    bool named = format_of_path(path, &output->format, error) == RW_OK;
    if (!option->text) {
        if (named) return RW_OK;
        output->format = FORMAT_F32;
        return is_stream(path) ? RW_OK : RW_INVALID;
    }
    /* A name that says its format keeps it, except that heights in a PNG have several codings. */
    bool refines = named && output->layer == RW_LAYER_HEIGHT && output->format == FORMAT_PNG &&
                   strcmp(format_describe(option->format)->extension, "png") == 0;
    if (!named || refines) output->format = option->format;
    option->used |= output->format == option->format;
    return RW_OK;
}

static bool names_folder(const char *path) {
    Format format;
    rw_error ignored;
    return path_is_folder(path) || (!is_stream(path) && format_of_path(path, &format, &ignored));
}

static rw_status read_output(Batch *batch, const char *text, FormatOption *format,
                             rw_error *error) {
    ExportOutput output = {.layer = RW_LAYER_HEIGHT};
    size_t length = strcspn(text, "=/.");
    const char *path = text[length] == '=' ? text + length + 1 : text;
    rw_status status = batch->literal ? name_check(path, error) : pattern_check(path, error);
    if (status) return status;
    Format named = format->format;
    bool lists = (format_of_path(path, &named, NULL) == RW_OK || format->text) && is_vector(named);
    if (path != text &&
        find_content(batch, phrase("%.*s", (int)length, text).text, lists, &output, error))
        return fail(error, RW_INVALID, "%s (for a file of that name, write ./%s)", error->message,
                    text);

    if (path == text && batch->target && names_folder(path)) {
        if (*batch->folder.text)
            return fail(error, RW_INVALID, "-o names two folders, %s and %s; a target fills one",
                        batch->folder.text, path);
        length = strlen(path);
        while (length > 1 && path[length - 1] == '/') length--;
        batch->folder = path_format("%.*s", (int)length, path);
        return RW_OK;
    }
    if (path_is_folder(path) || !*path_name(path))
        return fail(error, RW_INVALID, "%s is a folder; name a file in it, or add --target", path);
    status = choose_format(path, format, &output, error);
    return status ? status : add_product(batch, path, output, error);
}

/* ---- Files that get their names here ---- */

static rw_status add_defaults(Batch *batch, FormatOption *format, rw_error *error) {
    static const rw_layer layers[] = {RW_LAYER_TERRAIN, RW_LAYER_HEIGHT};
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++) {
        /* A layer that the format cannot hold stays a PNG. One mesh holds both layers. */
        ExportOutput output = {.layer = layers[i], .format = format->format, .path = "default"};
        ExportJob trial = batch_export(batch, (rw_region){0, 0, 2, 2}, &output, 1);
        bool takes = format->text && !(format->used && is_mesh(format->format)) &&
                     export_check_formats(&trial, error) == RW_OK;
        if (!takes) output.format = FORMAT_PNG;
        format->used |= takes;
        /* A coding that shares its extension says so in the name: height.terrarium.png. */
        const rw_format *info = format_describe(output.format);
        bool plain = strcmp(info->name, info->extension) == 0;
        Path pattern = path_format("%s%s%s.%s%s%s", output_name(batch->recipe, &output),
                                   batch->seeded ? "_{seed}" : "", tile_suffix(batch), info->name,
                                   plain ? "" : ".", plain ? "" : info->extension);
        rw_status status = add_unnamed(batch, pattern.text, output, error);
        if (status) return status;
    }
    return RW_OK;
}

static rw_status refuse_format(const Batch *batch, const FormatOption *format, rw_error *error) {
    if (!batch->target || !*batch->folder.text)
        return fail(error, RW_INVALID,
                    "--format is %s, which no output takes; a file's extension decides its "
                    "format",
                    format->text);
    Phrase list = {""};
    for (Format each = 0; each < FORMAT_COUNT; each++)
        if (batch->target->height_formats & BIT(each))
            list =
                phrase("%s%s%s", list.text, *list.text ? " or " : "", format_describe(each)->name);
    return fail(error, RW_INVALID, "--format is %s; the heights of --target %s can be %s",
                format->text, batch->target->name, list.text);
}

static rw_status read_mesh_error(SettingList settings, Batch *batch, rw_error *error) {
    if (!setting_text(settings, "mesh-error")) return RW_OK;
    double meters = 0;
    rw_status status =
        value_real("mesh-error", setting_text(settings, "mesh-error"), 0, 1e6, &meters, error);
    for (size_t i = 0; i < batch->product_count; i++)
        if (is_mesh(batch->products[i].output.format))
            batch->products[i].output.mesh_error = meters > 0 ? meters : MESH_UNSIMPLIFIED;
    return status;
}

rw_status batch_read_outputs(SettingList settings, Batch *batch, rw_error *error) {
    FormatOption format = {.text = setting_text(settings, "format")};
    rw_status status = format.text ? format_find(format.text, &format.format, error) : RW_OK;
    for (size_t i = 0; !status && i < settings.count; i++)
        if (strcmp(settings.items[i].key, "output") == 0)
            status =
                read_output(batch, path_with_slashes(settings.items[i].value).text, &format, error);
    if (status) return status;

    if (!setting_text(settings, "output") && !*batch->sheet.path.text) {
        if (batch->target)
            batch->folder = path_format("%s", batch->target->name);
        else
            status = add_defaults(batch, &format, error);
    }
    if (batch->target && *batch->folder.text)
        status = fill_folder(settings, batch, &format, error);
    else if (setting_text(settings, "layers"))
        status = fail(error, RW_INVALID,
                      "--layers chooses the files in a --target's folder; without "
                      "one, use -o LAYER=FILE");
    if (!status && format.text && !format.used) status = refuse_format(batch, &format, error);
    return status ? status : read_mesh_error(settings, batch, error);
}
