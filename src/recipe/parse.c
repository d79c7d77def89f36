/* Applies a recipe file to a recipe. */
#include "base/error.h"
#include "recipe/edit.h"
#include "recipe/migrate.h"
#include "recipe/presets.h"
#include "recipe/settings.h"
#include "recipe/steps/check.h"
#include "recipe/steps/kinds.h"

#include <stdlib.h>
#include <string.h>

/* The settings under one heading, or before the first. */
typedef struct Paragraph {
    Statement *first, *end;
} Paragraph;

static Paragraph paragraph_from(Statement *first, const Statement *last_end) {
    Paragraph paragraph = {first, first};
    while (paragraph.end < last_end && paragraph.end->value) paragraph.end++;
    return paragraph;
}

static Statement *setting_of(Paragraph paragraph, const char *key) {
    return find_setting(paragraph.first, paragraph.end, key);
}

static rw_status apply_setting(rw_recipe *recipe, const Section *section, Statement *setting,
                               Fault *fault, rw_error *error) {
    const Parameter *parameter = section_parameter(section, setting->name, error);
    if (!parameter) return RW_INVALID;
    rw_status status = isolate_value(setting, &parameter->row, error);
    if (status != RW_OK) return status;
    Entry entry = {parameter, .line = setting->line, .column = setting->column};
    size_t offset;
    status = value_from_source(parameter, setting->value, &entry.value, &offset, error);
    if (status == RW_OK) return recipe_store(recipe, section, entry, error);
    if (parameter->read)
        fault->column =
            setting->column + (uint32_t)letter_count(setting->value, setting->value + offset);
    return status;
}

static rw_status apply_paragraph(rw_recipe *recipe, const Section *section, Paragraph paragraph,
                                 Fault *fault, rw_error *error) {
    const Statement *form = NULL;
    for (Statement *setting = paragraph.first; setting < paragraph.end; setting++) {
        fault->line = setting->line;
        const Statement *first = setting_of(paragraph, setting->name);
        if (first != setting) {
            return fail(error, RW_INVALID, "%s is repeated; it is also set on line %u",
                        setting->name, (unsigned)first->line);
        }
        if (section->kind && same_name(setting->name, "type")) continue;
        rw_status status = apply_setting(recipe, section, setting, fault, error);
        if (status != RW_OK) return status;
        const Entry *entry = section_entry_named(section, setting->name);
        if (!entry || !entry->parameter->is_form || entry->value.count == 0) continue;
        if (form)
            return fail(error, RW_INVALID, "a step has one form, and line %u gives it a %s",
                        (unsigned)form->line, form->name);
        form = setting;
    }
    return RW_OK;
}

/* A step that the recipe has already needs no type. */
static rw_status apply_step(rw_recipe *recipe, const Statement *heading, Paragraph paragraph,
                            Fault *fault, rw_error *error) {
    Statement *type = setting_of(paragraph, "type");
    fault->line = heading->line;
    if (!type && !find_section(recipe, heading->name)) {
        return fail(error, RW_INVALID,
                    "[%s] needs a type, such as type = land; each section is a step",
                    excerpt(heading->name).text);
    }
    rw_status status = type ? isolate_value(type, NULL, error) : RW_OK;
    if (type && (status != RW_OK || !find_kind(type->value, NULL))) fault->line = type->line;
    if (type && status == RW_OK)
        status = recipe_set_type(recipe, heading->name, type->value, error);
    if (status != RW_OK) return status;
    Section *step = &recipe->steps[find_section(recipe, heading->name) - recipe->steps];
    if (step->line > 0)
        return fail(error, RW_INVALID, "[%s] is repeated; it is also on line %u", step->name,
                    (unsigned)step->line);
    step->line = heading->line;
    return apply_paragraph(recipe, step, paragraph, fault, error);
}

/* Naming an input and no source can only mean one thing. */
static rw_status apply_base(rw_recipe *recipe, Paragraph base, Fault *fault, rw_error *error) {
    rw_status status = apply_paragraph(recipe, &recipe->base, base, fault, error);
    if (status != RW_OK || !setting_of(base, "input") || setting_of(base, "source")) return status;
    return named_value(&recipe->base, "input").file ? rw_recipe_set(recipe, "source", "file", error)
                                                    : RW_OK;
}

static rw_status apply(rw_recipe *recipe, Statements statements, Fault *fault, rw_error *error) {
    const Statement *end = statements.items + statements.count;
    Paragraph paragraph = paragraph_from(statements.items, end);
    rw_status status = apply_base(recipe, paragraph, fault, error);
    for (size_t index = 0; index < recipe->step_count; index++) recipe->steps[index].line = 0;
    while (status == RW_OK && paragraph.end < end) {
        const Statement *heading = paragraph.end;
        paragraph = paragraph_from(paragraph.end + 1, end);
        status = apply_step(recipe, heading, paragraph, fault, error);
    }
    for (size_t index = 0; status == RW_OK && index < recipe->step_count; index++) {
        if (recipe->steps[index].line > 0)
            status = check_names(recipe, recipe_settings(recipe), index, fault, error);
    }
    return status;
}

/* `lines` is a copy of the text, which is cut up. */
static rw_status parse(rw_recipe *recipe, const char *text, char *lines, size_t length,
                       const char *name, rw_error *error) {
    Statements statements;
    Fault fault = {1, 0};
    rw_error cause;
    rw_status status = cut_statements(lines, &statements, &fault.line, &cause);
    if (status == RW_OK) status = migrate(&statements, recipe, &fault.line, &cause);
    if (status == RW_OK) status = apply(recipe, statements, &fault, &cause);
    free(statements.items);
    if (status == RW_OK) return RW_OK;
    if (fault.column == 0)
        return fail(error, status, "%s:%u: %s", name, (unsigned)fault.line, cause.message);
    follow_wrapping(text, lines, length, &fault.line, &fault.column);
    return fail(error, status, "%s:%u:%u: %s", name, (unsigned)fault.line, (unsigned)fault.column,
                cause.message);
}

rw_status rw_recipe_parse(rw_recipe *recipe, const char *text, size_t length, const char *name,
                          rw_error *error) {
    if (length > MAX_RECIPE_BYTES) {
        return fail(error, RW_INVALID, "%s: a recipe may have at most 1 MiB", name);
    }
    if (memchr(text, '\0', length)) {
        return fail(error, RW_INVALID, "%s: this is binary or UTF-16; save recipes as UTF-8 text",
                    name);
    }
    rw_recipe *changed;
    char *lines = malloc(length + 1);
    if (!lines || rw_recipe_clone(recipe, &changed, NULL) != RW_OK) {
        free(lines);
        return fail_no_memory(error);
    }
    memcpy(lines, text, length);
    lines[length] = '\0';
    rw_status status = parse(changed, text, lines, length, name, error);
    free(lines);
    return recipe_conclude(recipe, changed, status);
}

rw_status rw_recipe_preset(rw_recipe *recipe, const char *name, rw_error *error) {
    const rw_preset *preset = find_preset(name, error);
    return preset ? rw_recipe_parse(recipe, preset->text, strlen(preset->text), preset->name, error)
                  : RW_INVALID;
}
