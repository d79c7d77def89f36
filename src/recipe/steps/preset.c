#include "recipe/steps/preset.h"

#include "base/error.h"
#include "recipe/fields.h"
#include "recipe/presets.h"
#include "recipe/syntax.h"

#include <stdlib.h>
#include <string.h>

rw_status read_preset_name(const char *text, Parsed **parsed, size_t *fault, rw_error *error) {
    *fault = 0;
    const rw_preset *preset = find_preset(text, error);
    if (!preset) return RW_INVALID;
    if (strstr(preset->text, "\n[")) {
        return fail(error, RW_INVALID, "%s has steps of its own; use a preset of one landform",
                    preset->name);
    }
    *parsed = parsed_create(preset->name, 0, 0);
    return *parsed ? RW_OK : fail_no_memory(error);
}

/* Heights in meters are meant as they are, so a preset gives them only its erosion and colors. */
static bool would_move_model(const Section *section, const char *key) {
    static const char *const keys[] = {"base",   "warp",     "bump",          "rotation", "island",
                                       "detail", "terraces", "display-range", NULL};
    const RecipeFile *input = named_value(section, "input").file;
    return input && input->image.in_meters &&
           named_value(section, "source").numbers[0] == SOURCE_FILE && is_among(key, keys);
}

/* The seed and the finest level of erosion belong to the world that the step is in. */
static rw_status take_key(Section *section, Statement *statement, rw_error *error) {
    const Parameter *parameter = kind_parameter(section->kind, statement->name);
    if (!parameter || section_entry(section, parameter) || same_name(statement->name, "seed") ||
        same_name(statement->name, "erosion-levels") ||
        would_move_model(section, statement->name)) {
        return RW_OK;
    }
    Entry entry = {parameter, .from_preset = true};
    rw_status status = isolate_value(statement, NULL, error);
    if (status == RW_OK) status = value_from_text(parameter, statement->value, &entry.value, error);
    return status == RW_OK ? section_store(section, entry, error) : status;
}

/* A preset erodes and looks as it does alone, also by the keys that it leaves at their defaults.
   Those become entries too, or a saved recipe would take them from the base. */
static rw_status take_defaults(Section *section, rw_error *error) {
    rw_status status = RW_OK;
    const Parameter *parameter;
    for (size_t cursor = 0;
         status == RW_OK && (parameter = kind_next_parameter(section->kind, &cursor));) {
        Entry entry = {parameter, default_value(parameter), .from_preset = true};
        bool inherited = IS_PART(parameter, erosion) || same_name(parameter->row.key, "ramp");
        if (!parameter->of_step && inherited && entry.value.count > 0 &&
            !section_entry(section, parameter))
            status = section_store(section, entry, error);
    }
    return status;
}

rw_status take_preset(Section *section, rw_error *error) {
    for (size_t index = section->count; index-- > 0;) {
        if (section->entries[index].from_preset)
            section_forget(section, section->entries[index].parameter);
    }
    const Parsed *name = named_value(section, "preset").parsed;
    if (!name) return RW_OK;
    const char *stored = find_preset(name->text, NULL)->text;
    char *text = malloc(strlen(stored) + 1);
    if (!text) return fail_no_memory(error);
    Statements statements;
    uint32_t line;
    rw_status status =
        cut_statements(memcpy(text, stored, strlen(stored) + 1), &statements, &line, error);
    for (size_t index = 0; status == RW_OK && index < statements.count; index++) {
        status = take_key(section, &statements.items[index], error);
    }
    free(statements.items);
    free(text);
    return status == RW_OK ? take_defaults(section, error) : status;
}
