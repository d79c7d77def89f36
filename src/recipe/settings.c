#include "recipe/settings.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/suggest.h"
#include "recipe/fields.h"
#include "recipe/resolve.h"
#include "recipe/steps/resolve.h"

const Settings *recipe_settings(const rw_recipe *recipe) {
    Resolved *resolved = recipe->resolved;
    if (resolved->current) return &resolved->settings;
    FloatMode mode = float_mode_enter();
    mutex_lock(&resolved->lock);
    if (!resolved->current)
        resolved->settings =
            resolve_recipe(&recipe->base, recipe->steps, recipe->step_count, NULL, resolved->steps);
    resolved->current = true;
    mutex_unlock(&resolved->lock);
    float_mode_leave(mode);
    return &resolved->settings;
}

static const Step *step_of(const rw_recipe *recipe, const Settings *settings, RecipeKey key) {
    return key.section->kind ? &settings->steps[key.section - recipe->steps] : NULL;
}

bool key_is_used(const rw_recipe *recipe, RecipeKey key) {
    const Settings *settings = recipe_settings(recipe);
    const Step *step = step_of(recipe, settings, key);
    if (!step)
        return !section_derives(key.section, key.parameter) &&
               settings_use(settings, key.parameter);
    if (is_muted(key.section)) return same_name(key.parameter->row.key, "mute");
    if (key.parameter->of_step) return !key.parameter->step_uses || key.parameter->step_uses(step);
    Settings view = step_view(settings, step);
    return settings_use(&view, key.parameter);
}

bool rw_recipe_uses(const rw_recipe *recipe, const char *key) {
    RecipeKey found;
    return find_key(recipe, key, &found, NULL) == RW_OK && key_is_used(recipe, found);
}

bool is_measured(const rw_recipe *recipe, const char *key) {
    RecipeKey found;
    if (find_key(recipe, key, &found, NULL) != RW_OK || !found.parameter->measured) return false;
    const Settings *settings = recipe_settings(recipe);
    return found.parameter->of_step ? step_of(recipe, settings, found)->needs_survey
                                    : has_fit(&settings->fit);
}

size_t recipe_numbers(const rw_recipe *recipe, const Settings *settings, const char *key,
                      double numbers[RW_MAX_COMPONENTS]) {
    RecipeKey found;
    if (find_key(recipe, key, &found, NULL) != RW_OK) return 0;
    const Parameter *parameter = found.parameter;
    if (parameter->row.type == RW_PARAMETER_FILE) return 0;
    const Step *step = step_of(recipe, settings, found);
    if (parameter->of_step && parameter->row.type == RW_PARAMETER_CHOICE) {
        /* A formula's key `stage` says when it reads, but its Step's field when it acts. */
        numbers[0] = section_value(found.section, parameter).numbers[0];
        return 1;
    }
    if (parameter->of_step) return field_numbers(step, parameter, numbers);
    Settings view = step ? step_view(settings, step) : *settings;
    return field_numbers(&view, parameter, numbers);
}

size_t rw_recipe_step_count(const rw_recipe *recipe) {
    return recipe->step_count;
}

rw_step rw_recipe_step_at(const rw_recipe *recipe, size_t index) {
    if (index >= recipe->step_count) return (rw_step){NULL, NULL};
    const Section *step = &recipe->steps[index];
    return (rw_step){step->name, is_muted(step) ? "formula" : step->kind->row.name};
}

rw_status find_step_of_type(const rw_recipe *recipe, const char *name, const char *type,
                            size_t *index, rw_error *error) {
    const Section *section = find_section(recipe, name);
    if (!section) return fail_section(error, recipe, name);
    if (!same_name(section->kind->row.name, type))
        return fail(error, RW_INVALID, "[%s] has the type %s, not %s", section->name,
                    section->kind->row.name, type);
    if (is_muted(section)) return fail(error, RW_INVALID, "[%s] is muted", section->name);
    *index = (size_t)(section - recipe->steps);
    return RW_OK;
}

rw_status rw_recipe_find_layer(const rw_recipe *recipe, const char *name, rw_layer *layer,
                               rw_error *error) {
    const char *names[RW_LAYER_COUNT + RW_MAX_STEPS + 1] = {NULL};
    for (size_t index = 0; index < RW_LAYER_COUNT + recipe->step_count; index++) {
        size_t step = index - RW_LAYER_COUNT;
        names[index] = index < RW_LAYER_COUNT ? rw_layer_describe((rw_layer)index)->name
                                              : recipe->steps[step].name;
        if (!same_name(name, names[index])) continue;
        *layer = (rw_layer)(index < RW_LAYER_COUNT ? index : RW_LAYER_FIRST_STEP + step);
        return RW_OK;
    }
    return fail_choice(error, "layer", name, names);
}

rw_region rw_recipe_region(const rw_recipe *recipe) {
    const World *world = &recipe_settings(recipe)->world;
    return (rw_region){.width = world->size[0], .height = world->size[1]};
}
