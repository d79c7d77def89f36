/* The same world, sampled elsewhere or more coarsely. */
#include "base/error.h"
#include "base/float_mode.h"
#include "recipe/parameters.h"
#include "recipe/settings.h"

#include <math.h>

typedef struct PinnedKey {
    const char *key;
    double numbers[RW_MAX_COMPONENTS];
    size_t count;
} PinnedKey;

rw_detail rw_recipe_detail(const rw_recipe *recipe, int32_t level) {
    const Settings *settings = recipe_settings(recipe);
    const World *world = &settings->world;
    FloatMode mode = float_mode_enter();
    double spacing = ldexp(world->spacing, level);
    double finest = fmax(level > 0 ? spacing : 0, settings->erosion.finest);
    float_mode_leave(mode);
    return (rw_detail){{world->origin[0], world->origin[1]}, spacing, finest};
}

/* The image covers the same ground, so that the limits on its cost judge it as before. */
static void size_image(const World *world, double spacing, double size[2]) {
    for (int axis = 0; axis < 2; axis++)
        size[axis] = within_limits("size", ceil(world->span[axis] / spacing - 1e-6));
    if (!world->seamless) return;
    size[0] = within_limits("size", round(world->span[0] / spacing));
    size[1] = within_limits("size", round(size[0] * world->size[1] / world->size[0]));
}

/* All that would follow the image keeps the value that it has. */
static rw_status set_detail(rw_recipe *recipe, const Settings *original, rw_detail detail,
                            rw_error *error) {
    const World *world = &original->world;
    double size[2], frame[] = {world->frame[0], world->frame[1], world->frame[2], world->frame[3]};
    size_image(world, detail.spacing, size);
    PinnedKey sampling = {"spacing", {detail.spacing}, 1};
    if (world->seamless && (size[0] != world->size[0] || size[1] != world->size[1])) {
        sampling = (PinnedKey){"extent", {world->span[0]}, 1};
        if (frame[3] == world->span[1]) frame[3] = world->span[0] * (size[1] / size[0]);
    }
    const PinnedKey keys[] = {
        {"frame", {frame[0], frame[1], frame[2], frame[3]}, 4},
        {"resample-width", {world->resampling.width}, 1},
        {"erosion-finest", {detail.finest}, 1},
        {"origin", {detail.origin.x, detail.origin.y}, 2},
        {"size", {size[0], size[1]}, 2},
        sampling,
    };
    /* A period that is already sampled so stays exactly as it was given. */
    size_t count = sizeof keys / sizeof *keys;
    if (world->seamless && size[0] == world->size[0] && size[1] == world->size[1]) count -= 2;
    rw_status status = RW_OK;
    for (const PinnedKey *key = keys; status == RW_OK && key < keys + count; key++)
        status = rw_recipe_set_numbers(recipe, key->key, key->numbers, key->count, error);
    return status;
}

rw_status rw_recipe_at_detail(const rw_recipe *original, rw_detail detail, rw_recipe **recipe,
                              rw_error *error) {
    *recipe = NULL;
    if (!(detail.spacing > 0 && detail.spacing < INFINITY))
        return fail(error, RW_INVALID, "a detail's spacing must be a number above 0");
    FloatMode mode = float_mode_enter();
    rw_status status = rw_recipe_clone(original, recipe, error);
    if (status == RW_OK) status = set_detail(*recipe, recipe_settings(original), detail, error);
    if (status == RW_OK) status = rw_recipe_check(*recipe, error);
    float_mode_leave(mode);
    if (status == RW_OK) return RW_OK;
    rw_recipe_destroy(*recipe);
    *recipe = NULL;
    return status;
}
