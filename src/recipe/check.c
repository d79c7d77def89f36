/* Whether a recipe can be rendered. */
#include "recipe/steps/check.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/suggest.h"
#include "kernels/abi.h"
#include "recipe/fields.h"
#include "recipe/limits.h"
#include "recipe/parameters.h"
#include "recipe/recipe.h"
#include "recipe/resolve.h"
#include "recipe/settings.h"
#include "recipe/syntax.h"

static rw_status check_attached(const rw_recipe *recipe, const Section *section, rw_error *error) {
    for (size_t index = 0; index < section->count; index++) {
        const Entry *entry = &section->entries[index];
        const rw_parameter *row = &entry->parameter->row;
        const RecipeFile *file = entry->value.file;
        if (!file || file->content || !key_is_used(recipe, (RecipeKey){section, entry->parameter}))
            continue;
        return fail(error, RW_INVALID, "%s%s%s is %s, which is not attached%s", section->name,
                    section->kind ? "." : "", row->key, excerpt(file->name).text,
                    suggestion(file->name, row->choices).text);
    }
    return RW_OK;
}

static rw_status check_steps(const rw_recipe *recipe, const Settings *settings, rw_error *error) {
    if (settings->step_images > ASSET_COUNT - BASE_IMAGES) {
        return fail(error, RW_INVALID, "the steps use too many different images; use at most %d",
                    ASSET_COUNT - BASE_IMAGES);
    }
    if (recipe->step_count > 0 && rw_recipe_print(recipe, NULL, 0) > MAX_RECIPE_BYTES) {
        return fail(
            error, RW_INVALID,
            "the recipe could not be saved, as it has more than 1 MiB; use fewer points or steps");
    }
    rw_status status = RW_OK;
    for (size_t index = 0; status == RW_OK && index < recipe->step_count; index++) {
        status = check_attached(recipe, &recipe->steps[index], error);
        if (status == RW_OK) status = check_step(recipe, settings, index, error);
    }
    return status;
}

/* A derived size or spacing obeys the limits of one that is set. */
static rw_status check_derived(const Settings *settings, const char *key, const char *origin,
                               rw_error *error) {
    const Parameter *parameter = parameter_find(key);
    double numbers[RW_MAX_COMPONENTS];
    size_t count = field_numbers(settings, parameter, numbers);
    Value value;
    rw_error cause;
    if (value_from_numbers(parameter, numbers, count, &value, &cause) == RW_OK) return RW_OK;
    return fail(error, RW_INVALID, "from %s, %s", origin, cause.message);
}

rw_status rw_recipe_check(const rw_recipe *recipe, rw_error *error) {
    if (recipe->resolved->checked) return RW_OK;
    FloatMode mode = float_mode_enter();
    const Settings *settings = recipe_settings(recipe);
    rw_status status = check_attached(recipe, &recipe->base, error);
    if (status == RW_OK) status = check_input(&settings->land, error);
    if (status == RW_OK) status = check_derived(settings, "size", "the input's ground", error);
    if (status == RW_OK) status = check_derived(settings, "spacing", "extent and size", error);
    if (status == RW_OK) status = check_steps(recipe, settings, error);
    if (status == RW_OK) status = check_limits(settings, error);
    float_mode_leave(mode);
    if (status == RW_OK) recipe->resolved->checked = true;
    return status;
}
