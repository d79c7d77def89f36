#include "export/sheet.h"

#include "formats/image/picture.h"
#include "formats/image/read.h"
#include "os/file.h"

#include <inttypes.h>
#include <math.h>
#include <stb_easy_font.h>
#include <stb_image_resize.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 6, LABEL_HEIGHT = 22, FONT_SCALE = 2, PAPER = 24, INK = 240, CHANNELS = 3 };

/* Rendering finer than the picture and averaging keeps fine relief from turning into noise. */
enum { OVERSAMPLING = 2 };

typedef struct SheetLayout {
    double size[2];   /* of the recipe's image, made small */
    rw_region region; /* the job's region, in that image */
    uint32_t picture_width, picture_height;
    uint32_t step_x, step_y, columns;
    uint32_t width, height;
} SheetLayout;

static uint32_t scaled(uint32_t samples, double factor) {
    return (uint32_t)fmax(1, round(samples * factor));
}

static Phrase label_of(const Batch *batch, uint32_t index) {
    return phrase("%" PRIu32, batch->first_seed + index);
}

static SheetLayout lay_out(const Batch *batch) {
    rw_region whole = rw_recipe_region(batch->recipe), part = batch->tiling.region;
    double shrink = batch->sheet.cell / fmax(part.width, part.height);
    double factor = fmin(1, OVERSAMPLING * shrink);
    SheetLayout layout = {
        .size = {scaled(whole.width, factor), scaled(whole.height, factor)},
        .region = {(int32_t)lround(part.x * factor), (int32_t)lround(part.y * factor),
                   scaled(part.width, factor), scaled(part.height, factor)},
        .picture_width = scaled(part.width, shrink),
        .picture_height = scaled(part.height, shrink),
        .columns = (uint32_t)ceil(sqrt(batch->seed_count)),
    };
    int label = FONT_SCALE * stb_easy_font_width(label_of(batch, batch->seed_count - 1).text);
    layout.step_x = (uint32_t)fmax(layout.picture_width, label) + GAP;
    layout.step_y = layout.picture_height + LABEL_HEIGHT + GAP;
    layout.width = GAP + layout.columns * layout.step_x;
    layout.height = GAP + (batch->seed_count + layout.columns - 1) / layout.columns * layout.step_y;
    return layout;
}

rw_status sheet_read(SettingList settings, Batch *batch, rw_error *error) {
    ContactSheet *sheet = &batch->sheet;
    const char *path = setting_text(settings, "sheet");
    if (!path && batch->seeded && !batch->tiling.tiled && !batch->target &&
        !setting_text(settings, "output") && !setting_text(settings, "format"))
        sheet->unnamed = true;
    if (sheet->unnamed) path = "seeds.png";
    if (path && !batch->seeded)
        return fail(error, RW_INVALID, "--sheet shows a range of seeds; add --seeds A-B");
    const char *layer = setting_text(settings, "sheet-layer");
    if (!path && (layer || setting_text(settings, "sheet-cell")))
        return fail(error, RW_INVALID, "--sheet-%s needs --sheet FILE", layer ? "layer" : "cell");

    int64_t cell = 192;
    rw_status status =
        value_integer("sheet-cell", setting_text(settings, "sheet-cell"), 16, 2048, &cell, error);
    if (!status && path) status = pattern_check(path, error);
    sheet->path = path_with_slashes(path ? path : "");
    sheet->cell = (uint32_t)cell;
    if (!status)
        status =
            rw_recipe_find_layer(batch->recipe, layer ? layer : "terrain", &sheet->layer, error);
    if (sheet->layer == RW_LAYER_HEIGHT) sheet->layer = RW_LAYER_GRAY;
    return status;
}

rw_status sheet_check(const Batch *batch, rw_error *error) {
    SheetLayout layout = lay_out(batch);
    if (layout.width > RW_MAX_IMAGE_SIDE || layout.height > RW_MAX_IMAGE_SIDE)
        return fail(error, RW_INVALID,
                    "the sheet would be %" PRIu32 "x%" PRIu32 " pixels, past the limit of "
                    "%d; use fewer --seeds or a smaller --sheet-cell",
                    layout.width, layout.height, RW_MAX_IMAGE_SIDE);
    if (pattern_placeholder(batch->sheet.path.text))
        return fail(error, RW_INVALID,
                    "--sheet is %s, but there is one sheet for all seeds and tiles",
                    batch->sheet.path.text);
    return picture_check(batch->sheet.path.text, layout.width, layout.height, error);
}

/* A sheet has no signature. It is laid out as by stb_image_write, with our paper all round. */
bool sheet_is_ours(const char *path) {
    char start[44];
    read_part(path, 0, start, sizeof start);
    if (memcmp(start + 24, "\x08\x02", 2) != 0 || memcmp(start + 37, "IDAT\x78\x5e", 6) != 0)
        return false;
    Picture picture;
    if (read_picture(path, (ReadOptions){0}, &picture, NULL) != RW_OK) return false;
    bool paper = picture.width > 2 * GAP && picture.height > 2 * GAP + LABEL_HEIGHT;
    for (size_t y = 0; paper && y < picture.height; y++)
        for (size_t x = 0; x < picture.width; x++)
            if (y < GAP || x < GAP || y >= picture.height - GAP || x >= picture.width - GAP)
                paper &= memcmp(picture.rgba + 4 * (y * picture.width + x),
                                (uint8_t[]){PAPER, PAPER, PAPER}, CHANNELS) == 0;
    free(picture.rgba);
    return paper;
}

double sheet_samples(const Batch *batch) {
    return region_samples(lay_out(batch).region) * batch->seed_count;
}

/* The font gives each stroke as a rectangle's four corners, clockwise from the top left. */
static void draw_label(char *text, uint8_t *corner, size_t row_bytes) {
    struct {
        float x, y, z;
        uint8_t color[4];
    } vertices[1024];
    size_t strokes = (size_t)stb_easy_font_print(0, 2, text, NULL, vertices, sizeof vertices);
    for (size_t i = 0; i < 4 * strokes; i += 4) {
        size_t left = (size_t)vertices[i].x * FONT_SCALE, top = (size_t)vertices[i].y * FONT_SCALE;
        size_t right = (size_t)vertices[i + 2].x * FONT_SCALE;
        for (size_t y = top; y < (size_t)vertices[i + 2].y * FONT_SCALE; y++)
            memset(corner + y * row_bytes + left * CHANNELS, INK, (right - left) * CHANNELS);
    }
}

/* Turns gray or RGBA samples into RGB, in the same buffer. */
static void convert_to_rgb(uint8_t *samples, size_t count, uint32_t channels) {
    if (channels == 1)
        for (size_t i = count; i-- > 0;) memset(samples + i * CHANNELS, samples[i], CHANNELS);
    else
        for (size_t i = 0; i < count; i++)
            memmove(samples + i * CHANNELS, samples + i * channels, CHANNELS);
}

/* The same ground in fewer samples. */
static rw_status render_small(const Batch *batch, const SheetLayout *layout, rw_context *context,
                              uint8_t *samples, rw_error *error) {
    rw_recipe *recipe;
    rw_status status = rw_recipe_clone(batch->recipe, &recipe, error);
    if (status) return status;
    double extent = recipe_number(batch->recipe, "extent"), frame[RW_MAX_COMPONENTS];
    size_t frame_count = rw_recipe_numbers(recipe, "frame", frame);
    if (rw_recipe_uses(recipe, "frame") && recipe_number(batch->recipe, "seamless") == 0)
        status = rw_recipe_set_numbers(recipe, "frame", frame, frame_count, error);
    double width = recipe_number(batch->recipe, "resample-width");
    if (!status) status = rw_recipe_set_numbers(recipe, "resample-width", &width, 1, error);
    if (!status) status = rw_recipe_set_numbers(recipe, "extent", &extent, 1, error);
    if (!status) status = rw_recipe_set_numbers(recipe, "size", layout->size, 2, error);
    rw_output output = {.layer = batch->sheet.layer, .encoding = RW_PICTURE, .samples = samples};
    if (!status) status = rw_render(context, recipe, layout->region, &output, 1, error);
    rw_recipe_destroy(recipe);
    return status;
}

static rw_status draw_cell(const Batch *batch, const SheetLayout *layout, uint32_t index,
                           uint8_t *samples, uint8_t *pixels, rw_error *error) {
    rw_region region = layout->region;
    convert_to_rgb(samples, (size_t)region.width * region.height,
                   rw_layer_describe(batch->sheet.layer)->picture_channels);
    size_t row_bytes = (size_t)layout->width * CHANNELS;
    size_t x = GAP + index % layout->columns * layout->step_x;
    size_t y = GAP + index / layout->columns * layout->step_y;
    uint8_t *corner = pixels + y * row_bytes + x * CHANNELS;
    if (!stbir_resize_uint8(samples, (int)region.width, (int)region.height, 0, corner,
                            (int)layout->picture_width, (int)layout->picture_height, (int)row_bytes,
                            CHANNELS))
        return fail_no_memory(error);
    draw_label(label_of(batch, index).text, corner + layout->picture_height * row_bytes, row_bytes);
    return RW_OK;
}

rw_status sheet_draw(Batch *batch, rw_context *context, WorkTally *tally, uint64_t *bytes,
                     rw_error *error) {
    SheetLayout layout = lay_out(batch);
    size_t size = (size_t)layout.width * layout.height * CHANNELS;
    uint8_t *pixels = malloc(size), *samples = malloc((size_t)region_samples(layout.region) * 4);
    rw_status status = RW_OK;
    if (pixels && samples) {
        memset(pixels, PAPER, size);
        rw_context_set_progress(context, tally_report, tally);
        for (uint32_t index = 0; !status && index < batch->seed_count; index++) {
            tally_step(tally, region_samples(layout.region));
            status = batch_select_seed(batch, index, error);
            if (!status) status = render_small(batch, &layout, context, samples, error);
            if (!status) status = draw_cell(batch, &layout, index, samples, pixels, error);
        }
        rw_context_set_progress(context, NULL, NULL);
    } else {
        status = fail_no_memory(error);
    }
    if (!status)
        status = picture_write(batch->sheet.path.text, pixels, layout.width, layout.height,
                               CHANNELS, error);
    if (!status) *bytes += path_size(batch->sheet.path.text);
    free(samples);
    free(pixels);
    return status;
}
