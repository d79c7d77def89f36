/* A recipe's life, and finding and storing its keys. */
#include "recipe/recipe.h"

#include "base/error.h"
#include "base/suggest.h"
#include "recipe/parameters.h"
#include "recipe/steps/preset.h"

#include <stdlib.h>
#include <string.h>

const Section *find_section(const rw_recipe *recipe, const char *name) {
    for (size_t index = 0; index < recipe->step_count; index++) {
        if (same_name(name, recipe->steps[index].name)) return &recipe->steps[index];
    }
    return NULL;
}

const char *split_key(const char *key, StepName *step) {
    const char *dot = strchr(key, '.');
    if (!dot) return NULL;
    size_t length =
        (size_t)(dot - key) < sizeof step->text ? (size_t)(dot - key) : sizeof step->text - 1;
    memcpy(step->text, key, length);
    step->text[length] = '\0';
    return dot + 1;
}

rw_status fail_section(rw_error *error, const rw_recipe *recipe, const char *name) {
    const char *names[RW_MAX_STEPS + 1] = {NULL};
    for (size_t index = 0; index < recipe->step_count; index++)
        names[index] = recipe->steps[index].name;
    return fail(error, RW_INVALID, "no step is named %s%s", excerpt(name).text,
                suggestion(name, names).text);
}

const Parameter *section_parameter(const Section *section, const char *key, rw_error *error) {
    const Parameter *parameter =
        section->kind ? kind_parameter(section->kind, key) : parameter_find(key);
    if (!parameter && error)
        (void)(section->kind ? fail_step_key(error, section->kind, key) : fail_key(error, key));
    return parameter;
}

rw_status find_key(const rw_recipe *recipe, const char *name, RecipeKey *key, rw_error *error) {
    StepName step;
    const char *bare = split_key(name, &step);
    *key = (RecipeKey){bare ? find_section(recipe, step.text) : &recipe->base, NULL};
    if (key->section) key->parameter = section_parameter(key->section, bare ? bare : name, error);
    if (!key->section) (void)fail_section(error, recipe, step.text);
    return key->parameter ? RW_OK : RW_INVALID;
}

const rw_parameter *rw_recipe_parameter(const rw_recipe *recipe, const char *key) {
    RecipeKey found;
    return find_key(recipe, key, &found, NULL) == RW_OK ? &found.parameter->row : NULL;
}

void recipe_changed(rw_recipe *recipe) {
    Resolved *resolved = recipe->resolved;
    resolved->current = resolved->checked = false;
    resolved->drainage_identity = resolved->erosion_identity = 0;
    free(resolved->surveyed);
    resolved->surveyed = NULL;
}

/* A preset brings other keys with it, and an input can only mean one source. */
static rw_status store_in_step(Section *step, Entry entry, rw_error *error) {
    const char *key = entry.parameter->row.key;
    const Entry *source = section_entry_named(step, "source");
    bool implies_file =
        same_name(key, "input") && entry.value.file && (!source || source->from_preset);
    rw_status status = section_store(step, entry, error);
    if (status == RW_OK && implies_file) {
        status = section_store(
            step, (Entry){parameter_find("source"), .value = {1, .numbers = {SOURCE_FILE}}}, error);
    }
    if (status != RW_OK || !(same_name(key, "preset") || same_name(key, "input"))) return status;
    return take_preset(step, error);
}

rw_status recipe_store(rw_recipe *recipe, const Section *section, Entry entry, rw_error *error) {
    recipe_changed(recipe);
    if (!section->kind) return section_store(&recipe->base, entry, error);
    Section *step = &recipe->steps[section - recipe->steps], changed;
    if (!section_copy(step, &changed)) {
        value_release(&entry.value);
        return fail_no_memory(error);
    }
    rw_status status = store_in_step(&changed, entry, error);
    section_free(status == RW_OK ? step : &changed);
    if (status == RW_OK) *step = changed;
    return status;
}

bool recipe_reserve(rw_recipe *recipe, size_t count) {
    recipe_changed(recipe);
    Section *sections = realloc(recipe->steps, count * sizeof *sections);
    if (sections) recipe->steps = sections;
    Step *steps = sections ? realloc(recipe->resolved->steps, count * sizeof *steps) : NULL;
    if (steps) recipe->resolved->steps = steps;
    return steps;
}

static bool copy_sections(const rw_recipe *original, rw_recipe *recipe) {
    bool copied = section_copy(&original->base, &recipe->base) &&
                  (original->step_count == 0 || recipe_reserve(recipe, original->step_count));
    for (; copied && recipe->step_count < original->step_count; recipe->step_count++) {
        copied =
            section_copy(&original->steps[recipe->step_count], &recipe->steps[recipe->step_count]);
    }
    return copied;
}

/* It takes over one use of `surveys`. */
static rw_status create(Memo *surveys, rw_recipe **recipe, rw_error *error) {
    Resolved *resolved = calloc(1, sizeof *resolved);
    *recipe = calloc(1, sizeof **recipe);
    if (!surveys || !resolved || !*recipe) {
        memo_release(surveys);
        free(resolved);
        free(*recipe);
        *recipe = NULL;
        return fail_no_memory(error);
    }
    mutex_init(&resolved->lock);
    (*recipe)->resolved = resolved;
    (*recipe)->surveys = surveys;
    /* Loops run to `steps + count`, which C leaves undefined for NULL. */
    if (recipe_reserve(*recipe, 1)) return RW_OK;
    rw_recipe_destroy(*recipe);
    *recipe = NULL;
    return fail_no_memory(error);
}

rw_status rw_recipe_create(rw_recipe **recipe, rw_error *error) {
    return create(memo_create(), recipe, error);
}

rw_status rw_recipe_clone(const rw_recipe *original, rw_recipe **recipe, rw_error *error) {
    memo_retain(original->surveys);
    if (create(original->surveys, recipe, NULL) == RW_OK && *recipe &&
        copy_sections(original, *recipe)) {
        return RW_OK;
    }
    rw_recipe_destroy(*recipe);
    *recipe = NULL;
    return fail_no_memory(error);
}

void rw_recipe_destroy(rw_recipe *recipe) {
    if (!recipe) return;
    section_free(&recipe->base);
    for (size_t index = 0; index < recipe->step_count; index++) section_free(&recipe->steps[index]);
    free(recipe->steps);
    free(recipe->resolved->steps);
    free(recipe->resolved->surveyed);
    mutex_destroy(&recipe->resolved->lock);
    free(recipe->resolved);
    memo_release(recipe->surveys);
    free(recipe);
}
