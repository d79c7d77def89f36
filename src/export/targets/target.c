#include "export/targets/target.h"

#include <inttypes.h>

enum { POSITIONS_SHOWN = 64 };

rw_point sample_place(const TiledTerrain *terrain, double column, double row) {
    double origin[RW_MAX_COMPONENTS], spacing = recipe_number(terrain->recipe, "spacing");
    rw_recipe_numbers(terrain->recipe, "origin", origin);
    return (rw_point){origin[0] + column * spacing, origin[1] + row * spacing};
}

/* The first size that fits, going by `step` from the axis's own; 0 for none. The axis runs down
   beside `across`, or without that both ways. */
static uint32_t search_size(Axis axis, const Axis *across, int step, SizeRule fits) {
    int64_t limit = (int64_t)rw_parameter_find("size")->components[0].maximum;
    for (int64_t size = axis.samples; size > axis.tiles && size <= limit; size += step) {
        axis.samples = (uint32_t)size;
        if (fits(across ? *across : axis, axis)) return axis.samples;
    }
    return 0;
}

/* The width leads. The height makes the tiles square if it can.
   With an input, a single number would keep the input's proportions. */
static Phrase name_size(const TiledTerrain *terrain, int step, SizeRule fits) {
    const Tiling *tiling = &terrain->tiling;
    Axis across = tiling_across(tiling), down = tiling_down(tiling);
    across.samples = search_size(across, NULL, step, fits);
    if (!across.samples) return phrase("%s", "");
    down.samples = (axis_even_side(across) - down.shared) * down.tiles + down.shared;
    down.samples = search_size(down, &across, step, fits);
    if (!down.samples) return phrase("%s", "");
    if (down.samples == across.samples && !rw_recipe_uses(terrain->recipe, "input"))
        return phrase("%" PRIu32, across.samples);
    return phrase("%" PRIu32 "x%" PRIu32, across.samples, down.samples);
}

rw_status refuse_size(const TiledTerrain *terrain, SizeRule fits, const char *rule,
                      rw_error *error) {
    const Tiling *tiling = &terrain->tiling;
    Phrase size = tiling_describe(tiling);
    Phrase smaller = name_size(terrain, -1, fits), larger = name_size(terrain, 1, fits);
    if (*smaller.text && fits(tiling_across(tiling), tiling_across(tiling)))
        larger = phrase("%s", "");
    if (!*smaller.text && !*larger.text)
        return fail(error, RW_INVALID, "size is %s, but %s; no size near it suits these --tiles",
                    size.text, rule);
    rw_region whole = rw_recipe_region(terrain->recipe);
    bool windowed = whole.width != tiling->region.width || whole.height != tiling->region.height;
    return fail(error, RW_INVALID, "size is %s, but %s; use %s %s%s%s", size.text, rule,
                windowed ? "a --window of" : "--size", smaller.text,
                *smaller.text && *larger.text ? " or " : "", larger.text);
}

static void print_value(const json_t *value, FILE *stream) {
    if (json_is_string(value)) (void)fputs(json_string_value(value), stream);
    if (json_is_number(value)) (void)fprintf(stream, "%.10g", json_number_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        (void)fprintf(stream, "%s%.10g", i ? ", " : "",
                      json_number_value(json_array_get(value, i)));
}

/* The viewer finds such lines by their indentation, and the value by the spaces before it. */
static void print_label(const char *label, FILE *stream) {
    (void)fprintf(stream, "  %-32s", label);
}

static void print_setting(const char *label, const json_t *value, FILE *stream) {
    print_label(label, stream);
    print_value(value, stream);
    (void)fputc('\n', stream);
}

static Phrase label_materials(const Target *target, size_t first, size_t last) {
    if (target->material_form == WEIGHT_MAPS) return phrase(WEIGHT_STEM "NAME");
    if (target->material_form == CONTROL_MAP) return phrase("Texture ids %zu to %zu", first, last);
    return phrase("%s, %.*s", splat_name(first), (int)(last - first) + 1, "RGBA");
}

/* Four to a line. */
static void print_materials(const Target *target, const rw_recipe *recipe, FILE *stream) {
    size_t count = rw_recipe_material_count(recipe);
    for (size_t first = 0; first < count; first += 4) {
        size_t last = first + 3 < count ? first + 3 : count - 1;
        print_label(label_materials(target, first, last).text, stream);
        for (size_t i = first; i <= last; i++)
            (void)fprintf(stream, "%s%s", rw_recipe_material_name(recipe, i),
                          i < last ? ", " : "\n");
    }
}

rw_status target_explain(const Target *target, const TiledTerrain *terrain, FILE *stream,
                         rw_error *error) {
    json_t *settings = target->settings(terrain), *value;
    if (!settings) return fail_no_memory(error);
    (void)fprintf(stream, "%s\n", target->steps);
    const char *label;
    json_object_foreach(settings, label, value) print_setting(label, value, stream);
    json_decref(settings);
    double unit = target->placement ? target->placement(terrain).unit : 1;
    print_label("Sea Level", stream);
    (void)fprintf(stream, "%.10g\n", unit * recipe_number(terrain->recipe, "sea-level"));
    print_materials(target, terrain->recipe, stream);

    uint32_t count = target->position ? tiling_count(&terrain->tiling) : 0;
    for (uint32_t index = 0; index < count && index < POSITIONS_SHOWN; index++) {
        value = target->position(terrain, tiling_tile(&terrain->tiling, index));
        if (!value) return fail_no_memory(error);
        uint32_t columns = terrain->tiling.columns;
        Phrase tile = {""};
        if (terrain->tiling.tiled)
            tile = phrase(" of x%" PRIu32 "_y%" PRIu32, index % columns, index / columns);
        print_setting(phrase("%s%s", target->position_label, tile.text).text, value, stream);
        json_decref(value);
    }
    if (count > POSITIONS_SHOWN) (void)fputs("  The manifest has the other tiles.\n", stream);
    return RW_OK;
}
