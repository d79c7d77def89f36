#include "cli/verify/capture.h"
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

enum { POINT_COLUMNS = 7, POINT_ROWS = 5, POINT_COUNT = POINT_COLUMNS * POINT_ROWS };
enum { INSTANCE_CHANNELS = 6 };

_Static_assert(sizeof(rw_sample) == 3 * sizeof(float), "points are compared as three floats");

static bool is_scatter(const rw_recipe *recipe, rw_layer layer) {
    return layer >= RW_LAYER_FIRST_STEP &&
           strcmp(rw_recipe_step_at(recipe, layer - RW_LAYER_FIRST_STEP).type, "scatter") == 0;
}

Capture capture_layout(const rw_recipe *recipe, rw_region region) {
    Capture capture = {0};
    for (rw_layer layer = 0; layer < RW_LAYER_COUNT; layer++) {
        const rw_layer_info *info = rw_layer_describe(layer);
        for (rw_encoding encoding = RW_DATA; encoding <= RW_PICTURE; encoding++) {
            uint32_t channels = encoding == RW_DATA ? info->data_channels : info->picture_channels;
            if (channels == 0) continue;
            size_t bytes = rw_sample_bytes(layer, encoding) / channels;
            capture.sheets[capture.sheet_count++] = (CapturedSheet){
                info->name, layer, encoding, region.width, region.height, channels, bytes, NULL};
        }
    }
    capture.sheets[capture.sheet_count++] = (CapturedSheet){
        "points", RW_LAYER_COUNT, RW_DATA, POINT_COLUMNS, POINT_ROWS, 3, sizeof(float), NULL};
    for (size_t step = 0; recipe && step < rw_recipe_step_count(recipe); step++) {
        capture.sheets[capture.sheet_count++] = (CapturedSheet){
            rw_recipe_step_at(recipe, step).name,
            (rw_layer)(RW_LAYER_FIRST_STEP + step),
            RW_DATA,
            region.width,
            region.height,
            is_scatter(recipe, (rw_layer)(RW_LAYER_FIRST_STEP + step)) ? INSTANCE_CHANNELS : 1,
            sizeof(float),
            NULL};
    }
    return capture;
}

const char *sheet_encoding(const CapturedSheet *sheet) {
    return sheet->encoding == RW_DATA ? "data" : "picture";
}

/* Points between the samples, near the window's first one, so that with erosion they are one
   cluster. */
static rw_status query_points(rw_context *context, const rw_recipe *recipe, rw_region region,
                              rw_sample *samples, rw_error *error) {
    double origin[RW_MAX_COMPONENTS];
    double spacing[RW_MAX_COMPONENTS];
    rw_recipe_numbers(recipe, "origin", origin);
    rw_recipe_numbers(recipe, "spacing", spacing);
    rw_point points[POINT_COUNT];
    for (int index = 0; index < POINT_COUNT; index++) {
        int column = index % POINT_COLUMNS;
        int row = index / POINT_COLUMNS;
        points[index].x = origin[0] + (region.x + column * 4.37 + row * 0.11) * spacing[0];
        points[index].y = origin[1] + (region.y + row * 3.61 + column * 0.23) * spacing[0];
    }
    return rw_query(context, recipe, points, POINT_COUNT, samples, error);
}

typedef struct InstanceSheet {
    const CapturedSheet *sheet;
    double origin[RW_MAX_COMPONENTS];
    size_t count;
} InstanceSheet;

static bool enter_instances(const rw_instance *instances, size_t count, void *user) {
    InstanceSheet *list = user;
    size_t room = (size_t)list->sheet->width * list->sheet->height;
    for (const rw_instance *each = instances; each < instances + count && list->count < room;
         each++) {
        const float row[INSTANCE_CHANNELS] = {(float)(each->x - list->origin[0]),
                                              (float)(each->y - list->origin[1]),
                                              each->height,
                                              each->yaw,
                                              each->size,
                                              (float)(each->id & 0xffffff)};
        memcpy((char *)list->sheet->samples + list->count++ * sizeof row, row, sizeof row);
    }
    return true;
}

/* A scatter step's sheet has one of its points in each texel, as far as they last. */
static rw_status list_instances(rw_context *context, const rw_recipe *recipe, rw_region region,
                                const CapturedSheet *sheet, rw_error *error) {
    InstanceSheet list = {.sheet = sheet};
    rw_recipe_numbers(recipe, "origin", list.origin);
    return rw_scatter(context, recipe, sheet->layer, region, enter_instances, &list, error);
}

rw_status capture_take(rw_context *context, const rw_recipe *recipe, rw_region region,
                       Capture *capture, rw_error *error) {
    *capture = capture_layout(recipe, region);
    for (size_t index = 0; index < capture->sheet_count; index++) {
        CapturedSheet *sheet = &capture->sheets[index];
        size_t bytes = sheet->channel_bytes * sheet->channels * sheet->width * sheet->height;
        sheet->samples = malloc(bytes);
        if (!sheet->samples) return fail_no_memory(error);
        /* A sample that is never written must not pass with the value of an earlier capture. */
        memset(sheet->samples, 0xa5, bytes);
    }
    rw_output outputs[RW_MAX_OUTPUTS];
    rw_status status = RW_OK;
    /* A warp takes other routes when no layer needs its Jacobian. */
    bool heights_alone = rw_recipe_uses(recipe, "warp-octaves");
    for (size_t index = 0, count = 0; status == RW_OK && index < capture->sheet_count; index++) {
        const CapturedSheet *sheet = &capture->sheets[index];
        if (sheet->number == RW_LAYER_COUNT) {
            status = query_points(context, recipe, region, sheet->samples, error);
        } else if (is_scatter(recipe, sheet->number)) {
            status = list_instances(context, recipe, region, sheet, error);
        } else if (heights_alone && sheet->number == RW_LAYER_HEIGHT &&
                   sheet->encoding == RW_DATA) {
            rw_output heights = {sheet->number, sheet->encoding, sheet->samples, 0};
            status = rw_render(context, recipe, region, &heights, 1, error);
        } else {
            outputs[count++] = (rw_output){sheet->number, sheet->encoding, sheet->samples, 0};
        }
        bool due = count == RW_MAX_OUTPUTS || (count > 0 && index + 1 == capture->sheet_count);
        if (status != RW_OK || !due) continue;
        status = rw_render(context, recipe, region, outputs, count, error);
        count = 0;
    }
    if (status != RW_OK) return status;
    return rw_measure(context, recipe, region, RW_LAYER_TERRAIN, &capture->stats, error);
}

void capture_release(Capture *capture) {
    while (capture->sheet_count > 0) free(capture->sheets[--capture->sheet_count].samples);
}
