#include "recipe/edit.h"

#include "base/error.h"
#include "recipe/steps/kinds.h"
#include "recipe/steps/preset.h"
#include "recipe/steps/resolve.h"
#include "recipe/values/formula.h"

#include <stdlib.h>
#include <string.h>

static rw_status check_name(const char *name, rw_error *error) {
    static const char *const outputs[] = {"albedo", "water", "shore", "northness", "rivers",
                                          "lakes",  "roads", "none",  "auto",      NULL};
    size_t length = strlen(name);
    if (length == 0 || length > RW_MAX_STEP_NAME || strspn(name, NAME_LETTERS "-") < length ||
        strchr("_-0123456789", *name)) {
        return fail(error, RW_INVALID,
                    "a step cannot be named %s; use up to %d letters, digits, _ and -, starting "
                    "with a letter",
                    excerpt(*name ? name : "nothing").text, RW_MAX_STEP_NAME);
    }
    rw_layer layer;
    if (!is_formula_word(name) && rw_layer_find(name, &layer, NULL) != RW_OK &&
        !is_among(name, outputs))
        return RW_OK;
    return fail(error, RW_INVALID,
                "a step cannot be named %s, which means something else in a formula or an output",
                name);
}

rw_status rw_recipe_add_step(rw_recipe *recipe, const char *name, const char *type,
                             rw_error *error) {
    rw_status status = check_name(name, error);
    if (status != RW_OK) return status;
    Section step = {find_kind(type, error), .hash = name_hash(name, strlen(name))};
    if (!step.kind) return RW_INVALID;
    if (find_section(recipe, name))
        return fail(error, RW_INVALID, "there is a step named %s already", name);
    if (recipe->step_count == RW_MAX_STEPS)
        return fail(error, RW_INVALID, "a recipe may have at most %d steps", RW_MAX_STEPS);
    step.first_hash = step.hash;
    memcpy(step.name, name, strlen(name) + 1);
    if (!recipe_reserve(recipe, recipe->step_count + 1)) return fail_no_memory(error);
    recipe->steps[recipe->step_count++] = step;
    return RW_OK;
}

rw_status recipe_set_type(rw_recipe *recipe, const char *name, const char *type, rw_error *error) {
    const Section *found = find_section(recipe, name);
    if (!found) return rw_recipe_add_step(recipe, name, type, error);
    const StepKind *kind = find_kind(type, error);
    if (!kind) return RW_INVALID;
    Section *step = &recipe->steps[found - recipe->steps];
    if (kind != step->kind) section_free(step);
    step->kind = kind;
    recipe_changed(recipe);
    return RW_OK;
}

rw_status rw_recipe_move_step(rw_recipe *recipe, const char *name, size_t index, rw_error *error) {
    const Section *found = find_section(recipe, name);
    if (!found) return fail_section(error, recipe, name);
    if (index >= recipe->step_count)
        return fail(error, RW_INVALID, "the last step has index %zu", recipe->step_count - 1);
    Section *steps = recipe->steps, step = *found;
    size_t from = (size_t)(found - steps);
    for (; from < index; from++) steps[from] = steps[from + 1];
    for (; from > index; from--) steps[from] = steps[from - 1];
    steps[index] = step;
    recipe_changed(recipe);
    return RW_OK;
}

rw_status rw_recipe_remove_step(rw_recipe *recipe, const char *name, rw_error *error) {
    rw_status status = rw_recipe_move_step(recipe, name, recipe->step_count - 1, error);
    if (status == RW_OK) section_free(&recipe->steps[--recipe->step_count]);
    return status;
}

rw_status rw_recipe_copy_step(rw_recipe *recipe, const char *name, const char *new_name,
                              rw_error *error) {
    const Section *found = find_section(recipe, name);
    if (!found) return fail_section(error, recipe, name);
    size_t index = (size_t)(found - recipe->steps);
    Section copy;
    if (!section_copy(found, &copy)) return fail_no_memory(error);
    rw_status status = rw_recipe_add_step(recipe, new_name, copy.kind->row.name, error);
    if (status != RW_OK) {
        section_free(&copy);
        return status;
    }
    Section *added = &recipe->steps[recipe->step_count - 1];
    added->entries = copy.entries;
    added->count = copy.count;
    return rw_recipe_move_step(recipe, added->name, index + 1, error);
}

static bool names_step(const Term *term, const Section *step) {
    return term->kind == TERM_STEP && term->name == step->hash;
}

static bool reads_step(const Entry *formula, const Section *step) {
    const Parsed *parsed = formula ? formula->value.parsed : NULL;
    for (int32_t index = 0; parsed && index < parsed->count; index++) {
        if (names_step((const Term *)parsed->items + index, step)) return true;
    }
    return false;
}

bool rw_recipe_step_reads(const rw_recipe *recipe, const char *reader, const char *name) {
    const Section *own = find_section(recipe, reader), *step = find_section(recipe, name);
    return own && step && reads_step(formula_entry(own), step);
}

/* Names come among a formula's terms in the order of its text. */
static void write_renamed(Writer *writer, const Parsed *formula, const Section *step,
                          const char *new_name) {
    const Term *terms = (const Term *)formula->items;
    const char *rest = formula->text;
    for (const Term *term = terms; term < terms + formula->count; term++) {
        if (!names_step(term, step)) continue;
        while (rest < formula->text + term->start) write_letter(writer, *rest++);
        for (const char *letter = new_name; *letter; letter++)
            write_letter(writer, (char)(*letter == '-' ? '_' : *letter));
        rest += term->length;
    }
    write_text(writer, rest);
}

static rw_status follow_rename(Section *reader, const Section *step, const char *new_name,
                               rw_error *error) {
    const Entry *formula = formula_entry(reader);
    if (!reads_step(formula, step)) return RW_OK;
    const Parsed *parsed = formula->value.parsed;
    size_t capacity = strlen(parsed->text) + (size_t)parsed->count * RW_MAX_STEP_NAME + 1;
    char *text = malloc(capacity);
    if (!text) return fail_no_memory(error);
    Writer writer = writer_into(text, capacity);
    write_renamed(&writer, parsed, step, new_name);
    Entry entry = {formula->parameter, .line = formula->line, .column = formula->column};
    rw_status status = value_from_text(entry.parameter, text, &entry.value, error);
    free(text);
    return status == RW_OK ? section_store(reader, entry, error) : status;
}

rw_status recipe_conclude(rw_recipe *recipe, rw_recipe *changed, rw_status status) {
    if (status == RW_OK) {
        rw_recipe before = *recipe;
        *recipe = *changed;
        *changed = before;
    }
    rw_recipe_destroy(changed);
    return status;
}

rw_status rw_recipe_rename_step(rw_recipe *recipe, const char *name, const char *new_name,
                                rw_error *error) {
    const Section *found = find_section(recipe, name), *other = find_section(recipe, new_name);
    if (!found) return fail_section(error, recipe, name);
    if (other && other != found)
        return fail(error, RW_INVALID, "there is a step named %s already", new_name);
    rw_recipe *changed = NULL;
    rw_status status = check_name(new_name, error);
    if (status == RW_OK) status = rw_recipe_clone(recipe, &changed, error);
    if (status != RW_OK) return status;
    for (size_t index = 0; status == RW_OK && index < changed->step_count; index++)
        status = follow_rename(&changed->steps[index], found, new_name, error);
    Section *step = &changed->steps[found - recipe->steps];
    memcpy(step->name, new_name, strlen(new_name) + 1);
    step->hash = name_hash(new_name, strlen(new_name));
    recipe_changed(changed);
    return recipe_conclude(recipe, changed, status);
}

bool rw_recipe_is_set(const rw_recipe *recipe, const char *key) {
    RecipeKey found;
    if (find_key(recipe, key, &found, NULL) != RW_OK) return false;
    const Entry *entry = section_entry(found.section, found.parameter);
    return entry && !entry->from_preset;
}

rw_status rw_recipe_unset(rw_recipe *recipe, const char *key, rw_error *error) {
    RecipeKey found;
    rw_recipe *changed = NULL;
    rw_status status = find_key(recipe, key, &found, error);
    if (status == RW_OK) status = rw_recipe_clone(recipe, &changed, error);
    if (status != RW_OK) return status;
    Section *section =
        found.section->kind ? &changed->steps[found.section - recipe->steps] : &changed->base;
    section_forget(section, found.parameter);
    recipe_changed(changed);
    return recipe_conclude(recipe, changed, take_preset(section, error));
}

rw_status rw_recipe_set(rw_recipe *recipe, const char *key, const char *value, rw_error *error) {
    StepName step;
    const char *bare = split_key(key, &step);
    if (bare && same_name(bare, "type")) return recipe_set_type(recipe, step.text, value, error);
    RecipeKey found;
    Value checked;
    rw_status status = find_key(recipe, key, &found, error);
    if (status == RW_OK) status = value_from_text(found.parameter, value, &checked, error);
    if (status != RW_OK) return status;
    return recipe_store(recipe, found.section, (Entry){found.parameter, .value = checked}, error);
}

rw_status rw_recipe_set_numbers(rw_recipe *recipe, const char *key, const double *numbers,
                                size_t count, rw_error *error) {
    RecipeKey found;
    Value checked;
    rw_status status = find_key(recipe, key, &found, error);
    if (status == RW_OK)
        status = value_from_numbers(found.parameter, numbers, count, &checked, error);
    if (status != RW_OK) return status;
    return recipe_store(recipe, found.section, (Entry){found.parameter, .value = checked}, error);
}
