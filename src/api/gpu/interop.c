/* The calls of ridgewarp_vulkan.h. */
#include "gpu/interop.h"

#include "api/gpu/start.h"
#include "api/gpu/tiling.h"
#include "api/render.h"
#include "api/survey.h"
#include "base/error.h"
#include "base/float_mode.h"

#include <stdlib.h>

struct rw_vulkan_surface {
    rw_context *context;
    rw_surface *ground; /* its values are in its store, if it has one */
};

rw_status rw_vulkan_context_create(const rw_vulkan_device *device,
                                   const rw_context_options *options, rw_context **context,
                                   rw_error *error) {
    Gpu *adopted = NULL;
    rw_status status = gpu_adopt(device, &adopted, error);
    return status == RW_OK ? create_context(options, adopted, context, error) : status;
}

rw_vulkan_counts rw_vulkan_count(const rw_context *context) {
    return context->gpu ? gpu_count(context->gpu->device) : (rw_vulkan_counts){0};
}

static rw_status check_context(const rw_context *context, rw_error *error) {
    if (context->gpu && context->gpu->adopted) return RW_OK;
    return fail(error, RW_INVALID, "this call needs a context from rw_vulkan_context_create");
}

static size_t tight_row_bytes(const rw_output *output, rw_region region) {
    return region.width * rw_sample_bytes(output->layer, output->encoding);
}

static rw_status check_room(const rw_vulkan_output *given, const rw_output *checked,
                            rw_region region, rw_error *error) {
    const char *name = rw_layer_describe(checked->layer)->name;
    size_t tight = tight_row_bytes(checked, region);
    if (!given->buffer) return fail(error, RW_INVALID, "the output for %s has no buffer", name);
    if (given->size >= tight && (given->size - tight) / checked->row_bytes >= region.height - 1)
        return RW_OK;
    return fail(error, RW_INVALID, "the output for %s has a size of %.0f bytes, and needs %.0f",
                name, (double)given->size,
                (double)checked->row_bytes * (region.height - 1) + (double)tight);
}

/* A surface that is on the device is out of the CPU's reach, so its ground is made again. */
static rw_status render_and_upload(rw_context *context, const Tiles *stored, rw_error *error) {
    rw_region region = stored->region;
    rw_output outputs[RW_MAX_OUTPUTS];
    HostRows rows[RW_MAX_OUTPUTS];
    rw_status status = RW_OK;
    for (size_t i = 0; i < stored->output_count; i++) {
        outputs[i] = stored->outputs[i];
        outputs[i].row_bytes = tight_row_bytes(&outputs[i], region);
        outputs[i].samples = calloc(region.height, outputs[i].row_bytes);
        if (!outputs[i].samples) status = fail_no_memory(error);
        rows[i] = (HostRows){outputs[i].samples, outputs[i].row_bytes, region.height,
                             stored->places[i], stored->outputs[i].row_bytes};
    }
    Tiles tiles = {stored->settings, region, outputs, .output_count = stored->output_count};
    if (stored->kept && !stored->kept->store) tiles.kept = stored->kept;
    if (status == RW_OK) status = run_tiles_on_host(context, &tiles, error);
    if (status == RW_OK) status = gpu_upload(context->gpu->device, rows, tiles.output_count, error);
    for (size_t i = 0; i < stored->output_count; i++) free(outputs[i].samples);
    return status;
}

static rw_status render(rw_context *context, const rw_recipe *recipe, Tiles tiles,
                        const rw_vulkan_output *given, rw_error *error) {
    Settings settings;
    rw_output outputs[RW_MAX_OUTPUTS], checked[RW_MAX_OUTPUTS];
    Store stores[RW_MAX_OUTPUTS];
    StorePlace places[RW_MAX_OUTPUTS];
    for (size_t i = 0; i < tiles.output_count && i < RW_MAX_OUTPUTS; i++) {
        outputs[i] = (rw_output){given[i].layer, given[i].encoding, NULL, given[i].row_bytes};
        stores[i] = (Store){{.handle = given[i].buffer}};
        places[i] = (StorePlace){&stores[i], given[i].offset};
    }
    tiles.settings = &settings;
    tiles.outputs = outputs;
    tiles.stored = true;
    tiles.places = places;
    rw_status status = check_context(context, error);
    if (status == RW_OK)
        status = settings_for_region(context, recipe, tiles.region, &settings, error);
    if (status == RW_OK) status = check_outputs(&tiles, checked, error);
    for (size_t i = 0; status == RW_OK && i < tiles.output_count; i++)
        status = check_room(&given[i], &checked[i], tiles.region, error);
    tiles.outputs = checked;
    if (status != RW_OK || render_on_gpu(context, tiles, &status, error)) return status;
    return render_and_upload(context, &tiles, error);
}

rw_status rw_vulkan_render(rw_context *context, const rw_recipe *recipe, rw_region region,
                           const rw_vulkan_output *outputs, size_t output_count, rw_error *error) {
    FloatMode mode = float_mode_enter();
    Tiles tiles = {.region = region, .output_count = output_count};
    rw_status status = render(context, recipe, tiles, outputs, error);
    float_mode_leave(mode);
    return status;
}

rw_status rw_vulkan_surface_render(rw_context *context, const rw_vulkan_surface *surface,
                                   const rw_recipe *recipe, const rw_vulkan_output *outputs,
                                   size_t output_count, rw_error *error) {
    if (surface->context != context)
        return fail(error, RW_INVALID, "the surface belongs to another context");
    rw_status status = check_shape(surface->ground, recipe, error);
    if (status != RW_OK) return status;
    FloatMode mode = float_mode_enter();
    Tiles tiles = {
        .region = surface->ground->region, .output_count = output_count, .kept = surface->ground};
    status = render(context, recipe, tiles, outputs, error);
    float_mode_leave(mode);
    return status;
}

static void free_ground(const rw_context *context, rw_surface *ground) {
    if (ground) gpu_store_destroy(context->gpu->device, ground->store);
    rw_surface_destroy(ground);
}

/* It gives no ground, and no error, if the host should keep it instead. */
static rw_status store_ground(rw_context *context, const rw_recipe *recipe, rw_region region,
                              rw_surface **stored, rw_error *error) {
    Settings settings;
    rw_status status = settings_for_region(context, recipe, region, &settings, error);
    if (status == RW_OK) status = allocate_surface(recipe, &settings, region, false, stored, error);
    if (status != RW_OK) return status;
    rw_surface *ground = *stored;
    Tiles tiles = keeping_tiles(&settings, ground);
    tiles.stored = true;
    if (suits_gpu(context, &tiles)) {
        ground->store = gpu_store_create(context->gpu->device,
                                         ground->depth * (size_t)ground->channels * sizeof(float));
    }
    bool settled = ground->store && render_on_gpu(context, tiles, &status, error);
    if (settled && status == RW_OK) return RW_OK;
    free_ground(context, ground);
    *stored = NULL;
    return settled ? status : RW_OK;
}

rw_status rw_vulkan_surface_create(rw_context *context, const rw_recipe *recipe, rw_region region,
                                   rw_vulkan_surface **surface, rw_error *error) {
    rw_status status = check_context(context, error);
    if (status != RW_OK) return status;
    rw_vulkan_surface *made = calloc(1, sizeof *made);
    if (!made) return fail_no_memory(error);
    made->context = context;
    FloatMode mode = float_mode_enter();
    status = store_ground(context, recipe, region, &made->ground, error);
    float_mode_leave(mode);
    if (status == RW_OK && !made->ground)
        status = rw_surface_create(context, recipe, region, &made->ground, error);
    if (status == RW_OK) {
        *surface = made;
    } else {
        free(made);
    }
    return status;
}

void rw_vulkan_surface_destroy(rw_vulkan_surface *surface) {
    if (surface) free_ground(surface->context, surface->ground);
    free(surface);
}
