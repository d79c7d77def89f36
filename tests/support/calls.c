#include "support/calls.h"

#include <stdlib.h>

static void absorb(uint64_t *digest, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        *digest = (*digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
}

static bool absorb_instances(const rw_instance *instances, size_t count, void *user) {
    for (size_t i = 0; i < count; i++) {
        absorb(user, &instances[i].id, sizeof instances->id);
        absorb(user, &instances[i].height, sizeof instances->height);
    }
    return true;
}

static rw_status render_call(rw_context *context, const Call *call, uint64_t *digest) {
    static const rw_layer layers[] = {RW_LAYER_HEIGHT, RW_LAYER_FLOW, RW_LAYER_DEPOSIT,
                                      RW_LAYER_TERRAIN};
    size_t bytes = (size_t)4 * call->region.width * call->region.height;
    uint32_t samples[COUNT_OF(layers)][MOST_SIDE * MOST_SIDE];
    rw_output outputs[COUNT_OF(layers)];
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        rw_encoding encoding = layers[i] == RW_LAYER_TERRAIN ? RW_PICTURE : RW_DATA;
        outputs[i] = (rw_output){layers[i], encoding, samples[i], 0};
    }
    rw_surface *surface = NULL;
    rw_status status =
        call->kind == RENDER
            ? rw_render(context, call->recipe, call->region, outputs, COUNT_OF(layers), NULL)
            : rw_surface_create(context, call->recipe, call->region, &surface, NULL);
    if (surface)
        status = rw_surface_render(context, surface, call->recipe, outputs, COUNT_OF(layers), NULL);
    rw_surface_destroy(surface);
    for (size_t i = 0; status == RW_OK && i < COUNT_OF(layers); i++)
        absorb(digest, samples[i], bytes);
    return status;
}

uint64_t make_call(rw_context *context, const Call *call) {
    uint64_t digest = 1;
    rw_sample samples[MOST_POINTS] = {{0}};
    rw_water_sample waters[MOST_POINTS] = {{0}};
    rw_trace trace = {0};
    const rw_recipe *recipe = call->recipe;
    rw_status status;
    switch (call->kind) {
    case QUERY:
        status = rw_query(context, recipe, call->points, call->point_count, samples, NULL);
        break;
    case QUERY_WATER:
        status = rw_query_water(context, recipe, call->points, call->point_count, waters, NULL);
        break;
    case PROBE: status = rw_probe(context, recipe, call->points[0], &trace, NULL); break;
    case SCATTER:
        status =
            rw_scatter(context, recipe, "pines", call->region, absorb_instances, &digest, NULL);
        break;
    default: status = render_call(context, call, &digest);
    }
    absorb(&digest, samples, sizeof samples);
    absorb(&digest, waters, sizeof waters);
    absorb(&digest, &trace.sample, sizeof trace.sample);
    return status == RW_OK ? digest : 0;
}

rw_context *with_budget(uint32_t threads, size_t budget) {
    rw_context *context = make_cpu_context(RW_SIMD_AUTO, threads);
    rw_context_set_cache(context, RW_CACHE_GROUND, budget);
    return context;
}

uint64_t search_rounds(void) {
    const char *asked = getenv("RIDGEWARP_CACHE_ROUNDS");
    return asked ? strtoull(asked, NULL, 10) : 1;
}
