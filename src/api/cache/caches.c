/* The calls that size, read and share the caches of a context. */
#include "api/context.h"

#include "base/error.h"
#include "water/atlas.h"

void rw_context_set_cache(rw_context *context, rw_cache cache, size_t bytes) {
    if (cache == RW_CACHE_GROUND) shelf_set_budget(context->ground, bytes);
    if (cache == RW_CACHE_PROVINCES) atlas_set_budget(drainage_atlas(context->drainage), bytes);
}

rw_cache_info rw_context_cache(const rw_context *context, rw_cache cache) {
    switch (cache) {
    case RW_CACHE_GROUND: return shelf_describe(context->ground);
    case RW_CACHE_PROVINCES: return atlas_describe(drainage_atlas(context->drainage));
    default: return (rw_cache_info){0};
    }
}

/* The reference checks the others, and an inexact device would spoil their samples. */
static bool keeps_to_itself(const rw_context *context) {
    return context->options.backend == RW_BACKEND_REFERENCE || context->options.allow_inexact;
}

rw_status rw_context_share_caches(rw_context *context, const rw_context *other, rw_error *error) {
    if (keeps_to_itself(context) || keeps_to_itself(other)) {
        return fail(error, RW_INVALID,
                    "a context of the reference, or one with allow_inexact, cannot share caches");
    }
    Shelf *ground = other->ground;
    shelf_retain(ground);
    shelf_release(context->ground);
    context->ground = ground;
    atlas_share(drainage_atlas(context->drainage), drainage_atlas(other->drainage));
    return RW_OK;
}
