/* Hashes of the values in effect, so that recipes which differ only in spelling, in file names or
   in keys without effect are known to be the same. Clients and servers of different releases
   compare them, so a key that came after version 1 counts only once it departs from what version 1
   did. */
#include "recipe/identity.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "model/erosion/regions.h"
#include "recipe/fields.h"
#include "recipe/parameters.h"
#include "recipe/recipe.h"
#include "recipe/settings.h"
#include "recipe/steps/kind.h"

#include <string.h>

static bool is_neutral(const Parameter *parameter, Value value) {
    if (parameter->founding) return false;
    Value neutral = default_value(parameter);
    if (parameter->version_1)
        (void)value_from_text(parameter, parameter->version_1, &neutral, NULL);
    return value.count == neutral.count &&
           memcmp(value.numbers, neutral.numbers, value.count * sizeof *value.numbers) == 0;
}

/* An attachment's own hash is stored in images, so it cannot take in the step between levels. */
static uint64_t content_identity(const Settings *settings, const Image *image) {
    if (!smooths_steps(settings->world.resampling, image)) return image->identity;
    return hash_bytes(&image->step, sizeof image->step, image->identity);
}

static uint64_t hash_key(const Settings *settings, const Parameter *parameter, Value value,
                         uint64_t hash) {
    double numbers[RW_MAX_COMPONENTS];
    size_t count = field_numbers(settings, parameter, numbers);
    /* A key that tells how to read a file counts through the content that was attached. */
    if (count == 0 && parameter->row.type != RW_PARAMETER_FILE) return hash;
    hash = hash_bytes(parameter->row.key, strlen(parameter->row.key), hash);
    hash = hash_bytes(numbers, count * sizeof *numbers, hash);
    if (value.worded) return hash_bytes(parameter->word, strlen(parameter->word), hash);
    if (!value.file) return hash;
    uint64_t content = content_identity(settings, &value.file->image);
    return hash_bytes(&content, sizeof content, hash);
}

/* A step counts by the keys that are set in it, since the rest follow from those and the base. */
static uint64_t hash_step(const rw_recipe *recipe, const Section *step, bool shape_only,
                          uint64_t hash) {
    hash = hash_bytes(step->kind->row.name, strlen(step->kind->row.name), hash + step->hash);
    const Parameter *parameter;
    for (size_t cursor = 0; (parameter = kind_next_parameter(step->kind, &cursor));) {
        const Entry *entry = section_entry(step, parameter);
        if (!entry || !key_is_used(recipe, (RecipeKey){step, parameter})) continue;
        if (same_name(parameter->row.key, "preset") ||
            (shape_only && IS_PART(parameter, look) && !parameter->of_step))
            continue;
        const Value *value = &entry->value;
        uint64_t content = value->file
                               ? content_identity(recipe_settings(recipe), &value->file->image)
                           : value->parsed ? value->parsed->identity
                                           : 0;
        hash = hash_bytes(parameter->row.key, strlen(parameter->row.key), hash);
        hash = hash_bytes(value->numbers, value->count * sizeof *value->numbers, hash + content);
    }
    return hash;
}

typedef enum Coverage { COVERS_ALL, COVERS_SHAPE, COVERS_SURVEY, COVERS_UPSTREAM } Coverage;

static bool only_samples(const Parameter *parameter) {
    static const char *const keys[] = {"size",        "spacing",        "extent",
                                       "origin",      "erosion-levels", "erosion-finest",
                                       "shade-reach", "resample-width", NULL};
    return is_among(parameter->row.key, keys);
}

static uint64_t hash_base(const rw_recipe *recipe, const Settings *settings, Coverage coverage) {
    bool sampled = coverage < COVERS_SURVEY;
    uint64_t hash = hash_bytes(settings->world.span, sizeof settings->world.span, 0);
    if (!sampled && !settings->world.seamless) hash = 0;
    const Parameter *parameter;
    for (size_t index = 0; (parameter = parameter_at(index)); index++) {
        if (!settings_use(settings, parameter)) continue;
        if (coverage != COVERS_ALL && parameter->shapes && !parameter->shapes(settings)) continue;
        if (!sampled && only_samples(parameter)) continue;
        Value value = section_value(&recipe->base, parameter);
        if (!is_neutral(parameter, value)) hash = hash_key(settings, parameter, value, hash);
    }
    return hash;
}

static uint64_t identity(const rw_recipe *recipe, Coverage coverage) {
    bool shape_only = coverage != COVERS_ALL;
    FloatMode mode = float_mode_enter();
    Settings settings = *recipe_settings(recipe);
    if (coverage == COVERS_SURVEY) settings.erosion.left_out = false;
    uint64_t hash = hash_base(recipe, &settings, coverage);
    for (size_t index = 0; index < recipe->step_count; index++) {
        if (shape_only && !settings.steps[index].shapes) continue;
        hash = hash_step(recipe, &recipe->steps[index], shape_only, hash);
    }
    float_mode_leave(mode);
    return hash;
}

uint64_t rw_recipe_identity(const rw_recipe *recipe) {
    return identity(recipe, COVERS_ALL);
}

uint64_t rw_recipe_shape_identity(const rw_recipe *recipe) {
    return identity(recipe, COVERS_SHAPE);
}

uint64_t survey_identity(const rw_recipe *recipe) {
    return identity(recipe, COVERS_SURVEY);
}

/* The steps that act before erosion, those that lay out provinces, and all that these read. A
   material's weight follows the materials over it too. */
static void mark_upstream(const Settings *settings, bool upstream[RW_MAX_STEPS]) {
    for (size_t index = settings->step_count; index-- > 0;) {
        const Step *step = &settings->steps[index];
        upstream[index] |= step->stage == STAGE_BEFORE || step->type == STEP_CONTINENTS;
        for (int32_t term = 0; upstream[index] && term < step->formula.count; term++) {
            if (step->formula.steps[term] < 0) continue;
            size_t read = (size_t)step->formula.steps[term];
            upstream[read] = true;
            for (size_t over = read; settings->steps[read].type == STEP_MATERIAL && over < index;
                 over++) {
                upstream[over] |= settings->steps[over].type == STEP_MATERIAL;
            }
        }
    }
}

/* Provinces read images unfiltered. The levels do not. Where a land's valleys start follows
   `erosion-levels`, which is otherwise left out. */
static void hash_upstream(const rw_recipe *recipe) {
    FloatMode mode = float_mode_enter();
    Settings settings = *recipe_settings(recipe);
    bool upstream[RW_MAX_STEPS] = {false};
    mark_upstream(&settings, upstream);
    uint64_t steps = 0;
    settings.erosion.left_out = false;
    settings.step_images = 0;
    for (size_t index = 0; index < recipe->step_count; index++) {
        const Step *step = &settings.steps[index];
        if (!upstream[index]) continue;
        steps = hash_step(recipe, &recipe->steps[index], true, steps);
        settings.step_images += step->land.input.words || step->land.mask.words;
        if (step->sets_erosion)
            steps += (uint64_t)land_first_level(&settings.erosion, &step->erosion);
    }
    if (steps == 0) settings.step_count = 0; /* or a first pad would bring keys into use */
    uint64_t parts[] = {settings.erosion.drained, hash_base(recipe, &settings, COVERS_UPSTREAM),
                        steps};
    uint64_t drainage = hash_bytes(parts, sizeof parts, 0);
    bool filters = settings_use(&settings, parameter_find("resample-width"));
    double width = filters ? settings.world.resampling.width : 0;
    recipe->resolved->drainage_identity = drainage;
    recipe->resolved->erosion_identity = hash_bytes(&width, sizeof width, drainage);
    float_mode_leave(mode);
}

uint64_t drainage_identity(const rw_recipe *recipe) {
    if (recipe->resolved->drainage_identity == 0) hash_upstream(recipe);
    return recipe->resolved->drainage_identity;
}

uint64_t rw_recipe_erosion_identity(const rw_recipe *recipe) {
    return drainage_identity(recipe);
}

uint64_t erosion_identity(const rw_recipe *recipe) {
    if (recipe->resolved->erosion_identity == 0) hash_upstream(recipe);
    return recipe->resolved->erosion_identity;
}
