#include "recipe/print.h"

#include "recipe/fields.h"
#include "recipe/migrate.h"
#include "recipe/parameters.h"
#include "recipe/recipe.h"
#include "recipe/resolve.h"
#include "recipe/settings.h"
#include "recipe/steps/kind.h"

#include <stdio.h>
#include <string.h>

Value shown_value(const Section *section, const Settings *settings, const Parameter *parameter) {
    Value value = section_value(section, parameter);
    if (value.count > 0 || value.worded || section->kind) return value;
    if (section_derives(section, parameter)) {
        value.count = field_numbers(settings, parameter, value.numbers);
    } else if (settings->land.source != SOURCE_FILE) {
        (void)value_from_text(parameter, parameter->row.default_value, &value, NULL);
    }
    return value;
}

size_t rw_recipe_get(const rw_recipe *recipe, const char *key, char *text, size_t capacity) {
    Writer writer = writer_into(text, capacity);
    StepName name;
    const char *bare = split_key(key, &name);
    const Section *typed = bare && same_name(bare, "type") ? find_section(recipe, name.text) : NULL;
    if (typed) write_text(&writer, typed->kind->row.name);
    RecipeKey found;
    if (find_key(recipe, key, &found, NULL) != RW_OK) return writer.length;
    /* A step has the erosion and the colors of the base until it sets its own. */
    bool inherits = !found.parameter->of_step &&
                    (IS_PART(found.parameter, erosion) || IS_PART(found.parameter, look));
    if (inherits && !section_entry(found.section, found.parameter)) found.section = &recipe->base;
    Value value = shown_value(found.section, recipe_settings(recipe), found.parameter);
    write_value(&writer, found.parameter, &value);
    return writer.length;
}

static void write_file_name(Writer *writer, const char *name) {
    bool plain = true;
    for (const char *letter = name; *letter; letter++) {
        char folded = fold_letter(*letter);
        plain &= (folded >= 'a' && folded <= 'z') || strchr("0123456789-./", folded);
    }
    if (!plain) write_letter(writer, '"');
    for (; *name; name++) {
        if (*name == '"') write_letter(writer, '"');
        write_letter(writer, *name);
    }
    if (!plain) write_letter(writer, '"');
}

void write_stated_value(Writer *writer, const Parameter *parameter, const Value *value) {
    if (value->file) {
        write_file_name(writer, value->file->name);
    } else {
        write_value(writer, parameter, value);
    }
}

void write_content_note(Writer *writer, const Section *section, const Parameter *parameter,
                        const Value *value, const char *line_end) {
    if (!value->file || !value->file->content) return;
    char note[128];
    (void)snprintf(note, sizeof note, CONTENT_NOTE "%s%s%s: %016llx%s", section->name,
                   section->kind ? "." : "", parameter->row.key,
                   (unsigned long long)value->file->image.identity, line_end);
    write_text(writer, note);
}

void write_setting(Writer *writer, const Section *section, const Parameter *parameter, Value value,
                   const char *line_end) {
    write_text(writer, parameter->row.key);
    write_text(writer, " = ");
    write_stated_value(writer, parameter, &value);
    write_text(writer, line_end);
    write_content_note(writer, section, parameter, &value, line_end);
}

/* A preset may change, so its keys are written out, and its name becomes a comment. */
static void write_step(Writer *writer, const Section *step) {
    write_text(writer, "\n[");
    write_text(writer, step->name);
    write_text(writer, "]\ntype = ");
    write_text(writer, step->kind->row.name);
    write_letter(writer, '\n');
    const Parameter *parameter;
    for (size_t cursor = 0; (parameter = kind_next_parameter(step->kind, &cursor));) {
        const Entry *entry = section_entry(step, parameter);
        if (entry && same_name(parameter->row.key, "preset")) write_text(writer, "# ");
        if (entry) write_setting(writer, step, parameter, entry->value, "\n");
    }
}

size_t rw_recipe_print(const rw_recipe *recipe, char *text, size_t capacity) {
    Writer writer = writer_into(text, capacity);
    const Settings *settings = recipe_settings(recipe);
    write_text(&writer, "version = " PRESENT_VERSION "\n");
    const char *stage = "";
    const Parameter *parameter;
    for (size_t index = 0; (parameter = parameter_at(index)); index++) {
        if (section_derives(&recipe->base, parameter)) continue;
        if (strcmp(stage, parameter->row.stage) != 0) {
            stage = parameter->row.stage;
            write_text(&writer, "\n# ");
            write_text(&writer, stage);
            write_letter(&writer, '\n');
        }
        write_setting(&writer, &recipe->base, parameter,
                      shown_value(&recipe->base, settings, parameter), "\n");
    }
    for (size_t index = 0; index < recipe->step_count; index++)
        write_step(&writer, &recipe->steps[index]);
    return writer.length;
}
