#include "api/render.h"

#include "api/cache/demand.h"
#include "api/gpu/tiling.h"
#include "api/reference.h"
#include "api/survey.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "plan/look/shade.h"
#include "recipe/settings.h"

#include <stdlib.h>

/* Samples a side that repay the halo of shading. */
enum { UNERODED_PIECE = 128 };

rw_status check_outputs(const Tiles *tiles, rw_output checked[RW_MAX_OUTPUTS], rw_error *error) {
    const rw_output *outputs = tiles->outputs;
    size_t count = tiles->output_count;
    if (count == 0 || count > RW_MAX_OUTPUTS) {
        return fail(error, RW_INVALID, "a render takes 1 to %d outputs", RW_MAX_OUTPUTS);
    }
    for (size_t i = 0; i < count; i++) {
        const rw_layer_info *layer = rw_layer_describe(outputs[i].layer);
        if (!layer || outputs[i].layer >= RW_LAYER_FIRST_STEP + tiles->settings->step_count)
            return fail(error, RW_INVALID, "an output names no layer");
        size_t tight = tiles->region.width * rw_sample_bytes(outputs[i].layer, outputs[i].encoding);
        if (tight == 0) return fail(error, RW_INVALID, "%s is a picture, not data", layer->name);
        checked[i] = outputs[i];
        if (checked[i].row_bytes == 0) checked[i].row_bytes = tight;
        if ((!checked[i].samples && !tiles->stored) || checked[i].row_bytes < tight) {
            return fail(error, RW_INVALID, "the output for %s has no room for a row", layer->name);
        }
    }
    return RW_OK;
}

rw_status run_tiles_on_host(rw_context *context, Tiles *tiles, rw_error *error) {
    HeldGround held;
    rw_status status = hold_tiles(context, tiles, &held, error);
    if (status == RW_OK) {
        Job job = tiles_job(context, tiles);
        status = context->info.backend == RW_BACKEND_REFERENCE
                     ? context_outcome(context, reference_render(&job, tiles, error), error)
                     : context_run(context, &job, error);
    }
    release_ground(&held);
    return status;
}

/* A copy of `tiles`, which holds whole settings, would show in the time of a small chunk. */
static rw_status run_in_place(rw_context *context, Tiles *tiles, rw_error *error) {
    rw_status status = RW_OK;
    bool has_gpu = context->info.backend == RW_BACKEND_VULKAN;
    if (has_gpu && render_on_gpu(context, *tiles, &status, error)) return status;
    return run_tiles_on_host(context, tiles, error);
}

rw_status run_tiles(rw_context *context, Tiles tiles, rw_error *error) {
    return run_in_place(context, &tiles, error);
}

static rw_status render(rw_context *context, const rw_recipe *recipe, Tiles *tiles,
                        rw_error *error) {
    FloatMode mode = float_mode_enter();
    rw_output outputs[RW_MAX_OUTPUTS];
    rw_status status = settings_for_region(context, recipe, tiles->region, &tiles->own, error);
    tiles->settings = &tiles->own;
    if (status == RW_OK) status = check_outputs(tiles, outputs, error);
    tiles->outputs = outputs;
    if (status == RW_OK) status = run_in_place(context, tiles, error);
    tiles->outputs = NULL;
    float_mode_leave(mode);
    return status;
}

rw_status rw_render(rw_context *context, const rw_recipe *recipe, rw_region region,
                    const rw_output *outputs, size_t output_count, rw_error *error) {
    Tiles tiles = {.region = region, .outputs = outputs, .output_count = output_count};
    return render(context, recipe, &tiles, error);
}

rw_status check_shape(const rw_surface *surface, const rw_recipe *recipe, rw_error *error) {
    if (rw_recipe_shape_identity(recipe) == surface->shape) return RW_OK;
    return fail(error, RW_INVALID, "the recipe has another shape than the surface was made with");
}

rw_status rw_surface_render(rw_context *context, const rw_surface *surface, const rw_recipe *recipe,
                            const rw_output *outputs, size_t output_count, rw_error *error) {
    rw_status status = check_shape(surface, recipe, error);
    if (status != RW_OK) return status;
    Tiles tiles = {.region = surface->region,
                   .outputs = outputs,
                   .output_count = output_count,
                   .kept = surface};
    return render(context, recipe, &tiles, error);
}

rw_status allocate_surface(const rw_recipe *recipe, const Settings *settings, rw_region region,
                           bool with_values, rw_surface **allocated, rw_error *error) {
    size_t stride = region.width + 2 * MAX_SHADE_HALO;
    size_t depth = stride * (region.height + 2 * MAX_SHADE_HALO);
    int32_t channels = 1 + trace_count(settings);
    if (depth > SIZE_MAX / 32) return fail_no_memory(error);
    size_t values = with_values ? depth * (size_t)channels : 0;
    rw_surface *surface = *allocated = malloc(sizeof *surface + values * sizeof(float));
    if (!surface) return fail_no_memory(error);
    *surface =
        (rw_surface){rw_recipe_shape_identity(recipe), region, stride, depth, channels, NULL};
    return RW_OK;
}

Tiles keeping_tiles(const Settings *settings, rw_surface *surface) {
    int32_t reach = settings->look.shade_reach;
    rw_region region = surface->region;
    rw_region read = {region.x - reach, region.y - reach, region.width + 2 * (uint32_t)reach,
                      region.height + 2 * (uint32_t)reach};
    return (Tiles){settings, .region = read, .keep = surface};
}

static rw_status create_surface(rw_context *context, const rw_recipe *recipe, rw_region region,
                                rw_surface **created, rw_error *error) {
    Settings settings;
    rw_surface *surface = NULL;
    rw_status status = settings_for_region(context, recipe, region, &settings, error);
    if (status == RW_OK)
        status = allocate_surface(recipe, &settings, region, true, &surface, error);
    if (surface) status = run_tiles(context, keeping_tiles(&settings, surface), error);
    if (status == RW_OK) {
        *created = surface;
    } else {
        free(surface);
    }
    return status;
}

rw_status rw_surface_create(rw_context *context, const rw_recipe *recipe, rw_region region,
                            rw_surface **surface, rw_error *error) {
    FloatMode mode = float_mode_enter();
    rw_status status = create_surface(context, recipe, region, surface, error);
    float_mode_leave(mode);
    return status;
}

void rw_surface_destroy(rw_surface *surface) {
    free(surface);
}

uint32_t rw_recipe_piece_size(const rw_recipe *recipe) {
    FloatMode mode = float_mode_enter();
    const Settings *settings = recipe_settings(recipe);
    uint32_t size = is_eroded(settings) ? eroded_tile_side(settings, false) : UNERODED_PIECE;
    float_mode_leave(mode);
    return size;
}

double rw_work(const rw_recipe *recipe, double sample_count) {
    FloatMode mode = float_mode_enter();
    double seconds = sample_work(recipe_settings(recipe)) * sample_count;
    float_mode_leave(mode);
    return seconds;
}
