#include "plan/look/shade.h"

#include "model/look/covers.h"
#include "model/look/scenery.h"
#include "plan/look/cover.h"
#include "plan/look/natural.h"
#include "plan/look/recolor.h"
#include "plan/look/terrain.h"
#include "plan/water/water.h"

static bool is_trace(rw_layer layer) {
    return layer == RW_LAYER_FLOW || layer == RW_LAYER_WEAR || layer == RW_LAYER_DEPOSIT;
}

/* Those of the layer's own passes. */
static ShadeNeeds own_needs(const Settings *settings, const rw_output *output) {
    const Look *look = &settings->look;
    bool eroded = look->eroded;
    if (output->layer >= RW_LAYER_FIRST_STEP) {
        bool late = settings->steps[output->layer - RW_LAYER_FIRST_STEP].ready >= STAGE_COVER;
        return (ShadeNeeds){.heights = late, .traces = late && eroded};
    }
    if (splat_start(output->layer) >= 0) return (ShadeNeeds){.heights = true, .traces = eroded};
    if (is_trace(output->layer)) return (ShadeNeeds){.heights = eroded, .traces = eroded};
    switch (output->layer) {
    case RW_LAYER_HEIGHT:
    case RW_LAYER_GRAY: return (ShadeNeeds){.heights = true};
    case RW_LAYER_WATER: return (ShadeNeeds){.heights = true, .traces = look->drained};
    case RW_LAYER_OCCLUSION: return (ShadeNeeds){.heights = true, .halo = look->shade_reach};
    case RW_LAYER_DISPLACEMENT:
        return (ShadeNeeds){.heights = output->encoding == RW_PICTURE,
                            .warp = output->encoding == RW_DATA};
    case RW_LAYER_COLOR: return (ShadeNeeds){.heights = true, .colors = true};
    case RW_LAYER_ALBEDO:
    case RW_LAYER_TERRAIN:
        if (look->style == LOOK_PLAIN)
            return (ShadeNeeds){.heights = true, .colors = true, .halo = 1};
        return (ShadeNeeds){.heights = true, .traces = eroded, .openness = true, .colors = true};
    case RW_LAYER_DETJ: return (ShadeNeeds){.warp = true, .jacobian = true};
    default: return (ShadeNeeds){.heights = true, .halo = 1};
    }
}

ShadeNeeds shade_needs(const Settings *settings, const rw_output *outputs, size_t count) {
    ShadeNeeds all = {0};
    for (size_t index = 0; index < count; index++) {
        ShadeNeeds one = own_needs(settings, &outputs[index]);
        all.heights |= one.heights;
        all.traces |= one.traces;
        all.warp |= one.warp;
        all.jacobian |= one.jacobian;
        all.coats |= reads_materials(settings, outputs[index].layer);
        all.habitat |= reads_habitat(settings, outputs[index].layer);
        all.openness |= one.openness || all.habitat;
        all.colors |= one.colors || all.habitat;
        if (one.halo > all.halo) all.halo = one.halo;
    }
    if (all.openness) all.halo = settings->look.shade_reach;
    return all;
}

void want_fields(Sweep *sweep, ShadeNeeds needs, const rw_output *outputs, size_t count) {
    Grid grid = sweep->cells.grid;
    GridWindow tile = {needs.halo, needs.halo, grid.width - 2 * needs.halo,
                       grid.height - 2 * needs.halo};
    for (const rw_output *output = outputs; output < outputs + count; output++) {
        if (output->layer >= RW_LAYER_FIRST_STEP)
            sweep_want(sweep, output->layer - RW_LAYER_FIRST_STEP, tile);
    }
    if (needs.coats) sweep_want_materials(sweep, 0, sweep->settings->step_count, tile);
    if (needs.colors) want_colors(sweep);
}

static Plane plan_copy(const Canvas *canvas, int kind, Plane source, int32_t channels) {
    CopyPass pass = {source, canvas_plane(canvas, channels)};
    plan_copy_pass(canvas->plan, (Variant){.product = kind, .count = channels}, canvas->width,
                   canvas->height, pass);
    return pass.result;
}

static Plane plan_levels(const Canvas *canvas, Plane source, rw_layer layer) {
    Levels levels = look_levels(canvas->look, layer);
    LevelsPass pass = {source,      levels.low, levels.rate,
                       levels.bias, levels.top, canvas_plane(canvas, 1)};
    plan_levels_pass(canvas->plan, (Variant){0}, canvas->width, canvas->height, pass);
    return pass.result;
}

static Plane plan_detj(const Canvas *canvas, int kind) {
    DetjPass pass = {canvas->input->warp, canvas_plane(canvas, 1)};
    plan_detj_pass(canvas->plan, (Variant){.product = kind}, canvas->width, canvas->height, pass);
    return pass.result;
}

static Plane plan_relief(const Canvas *canvas, int kind) {
    ReliefPass pass = {
        .surface = canvas->surface,
        .sun = direction_of(look_sun(canvas->look).toward),
        .green = canvas->look->normal_green == GREEN_UP ? 127.5f : -127.5f,
        .result = canvas_plane(canvas, kind == RELIEF_NORMAL ? 3 : 1),
    };
    plan_relief_pass(canvas->plan, (Variant){.product = kind}, canvas->width, canvas->height, pass);
    return pass.result;
}

static Plane plan_water(const Canvas *canvas) {
    Plane depth = canvas_plane(canvas, 1);
    plan_water_depth(canvas->plan, canvas->width, canvas->height, canvas->input->ground,
                     canvas->look->drained, depth);
    return depth;
}

static Plane plan_data(const Canvas *canvas, rw_layer layer) {
    const ShadeInput *input = canvas->input;
    if (layer >= RW_LAYER_FIRST_STEP) {
        Operand field =
            sweep_field(&input->steps, layer - RW_LAYER_FIRST_STEP, input->halo, input->halo);
        return plan_copy(canvas, field.varies ? COPY_SOURCE : COPY_ZEROS, field.plane, 1);
    }
    switch (layer) {
    case RW_LAYER_HEIGHT:
    case RW_LAYER_GRAY: return input->ground.height;
    case RW_LAYER_DISPLACEMENT: return plan_copy(canvas, COPY_SOURCE, input->warp, 2);
    case RW_LAYER_DETJ: return plan_detj(canvas, AS_DATA);
    case RW_LAYER_NORMAL: return plan_relief(canvas, RELIEF_NORMAL);
    case RW_LAYER_SLOPE: return plan_relief(canvas, RELIEF_SLOPE);
    case RW_LAYER_CURVATURE: return plan_relief(canvas, RELIEF_CURVATURE);
    case RW_LAYER_WATER: return plan_water(canvas);
    case RW_LAYER_OCCLUSION: return plan_openness(canvas, AS_DATA);
    default:
        if (!canvas->look->eroded) return plan_copy(canvas, COPY_ZEROS, (Plane){0}, 1);
        return plan_copy(canvas, COPY_SOURCE,
                         plane_channel(input->ground.traces, (int32_t)layer - RW_LAYER_FLOW), 1);
    }
}

static Plane plan_picture(const Canvas *canvas, rw_layer layer) {
    switch (layer) {
    case RW_LAYER_DETJ: return plan_detj(canvas, AS_PICTURE);
    case RW_LAYER_DISPLACEMENT:
        return plan_arrows(canvas, plan_levels(canvas, canvas->surface.heights, RW_LAYER_GRAY));
    case RW_LAYER_COLOR: return plan_recolored(canvas, plan_color);
    case RW_LAYER_TERRAIN: return plan_recolored(canvas, plan_terrain);
    case RW_LAYER_ALBEDO: return plan_recolored(canvas, plan_albedo);
    case RW_LAYER_NORMAL: return plan_relief(canvas, RELIEF_NORMAL_MAP);
    case RW_LAYER_HILLSHADE: return plan_relief(canvas, RELIEF_HILLSHADE);
    case RW_LAYER_CURVATURE: return plan_relief(canvas, RELIEF_CURVATURE_MAP);
    default: return plan_levels(canvas, plan_data(canvas, layer), layer);
    }
}

static Plane plan_output(const Canvas *canvas, const Settings *settings, const rw_output *output) {
    rw_layer layer = output->layer;
    Shares shares = {splat_start(layer), SPLAT_CHANNELS};
    if (layer >= RW_LAYER_FIRST_STEP && reads_materials(settings, layer)) {
        shares = (Shares){settings->steps[layer - RW_LAYER_FIRST_STEP].material,
                          output->encoding == RW_PICTURE};
    }
    if (shares.channel >= 0)
        return plan_shares(canvas->plan, canvas->width, canvas->height, &canvas->input->coats,
                           shares);
    return output->encoding == RW_DATA ? plan_data(canvas, layer) : plan_picture(canvas, layer);
}

void plan_shade(Plan *plan, const Settings *settings, ShadeInput *input, const rw_output *outputs,
                size_t count, Plane *results) {
    Canvas canvas = canvas_over(plan, &settings->land, &settings->look, input);
    ShadeNeeds needs = shade_needs(settings, outputs, count);
    if (needs.openness) input->openness = plan_openness(&canvas, AS_PICTURE);
    if (needs.habitat) plan_habitat(&canvas, settings, input);
    if (needs.coats) plan_coats(&canvas, settings, input);
    for (size_t index = 0; index < count; index++)
        results[index] = plan_output(&canvas, settings, &outputs[index]);
}
