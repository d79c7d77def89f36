#include "text/recipe_text.h"

#include "os/memory_stream.h"
#include "os/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *recipe_value_text(const rw_recipe *recipe, const char *key) {
    size_t capacity = rw_recipe_get(recipe, key, NULL, 0) + 1;
    char *text = malloc(capacity);
    if (text) (void)rw_recipe_get(recipe, key, text, capacity);
    return text;
}

char *recipe_text(const rw_recipe *recipe) {
    size_t capacity = rw_recipe_print(recipe, NULL, 0) + 1;
    char *text = malloc(capacity);
    if (text) (void)rw_recipe_print(recipe, text, capacity);
    return text;
}

char *recipe_file_name(const rw_recipe *recipe, const char *key) {
    bool names_file = rw_recipe_awaits(recipe, key) || rw_recipe_attachment_identity(recipe, key);
    return names_file ? recipe_value_text(recipe, key) : NULL;
}

/* `source` is always given, since a command without it starts from the showcase. */
static bool write_flags(FILE *line, const rw_recipe *recipe, rw_recipe *defaults) {
    double source[RW_MAX_COMPONENTS];
    (void)rw_recipe_numbers(recipe, "source", source);
    (void)rw_recipe_set_numbers(defaults, "source", source, 1, NULL);
    const rw_parameter *row;
    for (size_t index = 0; (row = rw_parameter_at(index)); index++) {
        if (!rw_recipe_uses(recipe, row->key)) continue;
        char *value = recipe_value_text(recipe, row->key), standard[128];
        if (!value) return false;
        (void)rw_recipe_get(defaults, row->key, standard, sizeof standard);
        if (strcmp(value, standard) != 0 || strcmp(row->key, "source") == 0 ||
            strcmp(row->key, "spacing") == 0) {
            (void)fprintf(line, " --%s ", row->key);
            write_shell_word(line, value);
        }
        free(value);
    }
    return true;
}

/* The printed recipe says which of a step's keys are set. */
static bool write_step_flags(FILE *line, const rw_recipe *recipe) {
    char *text = recipe_text(recipe);
    bool complete = text;
    const char *step = NULL;
    for (char *rest = text, *row = text ? strtok_r(text, "\n", &rest) : NULL; complete && row;
         row = strtok_r(NULL, "\n", &rest)) {
        row[strcspn(row, " ]")] = '\0';
        if (*row == '[') step = row + 1;
        if (!step || *row == '[' || *row == '#') continue;
        char key[128];
        (void)snprintf(key, sizeof key, "%s.%s", step, row);
        char *value = recipe_value_text(recipe, key);
        complete = value;
        (void)fprintf(line, " --%s ", key);
        if (value) write_shell_word(line, value);
        free(value);
    }
    free(text);
    return complete;
}

char *recipe_command_line(const rw_recipe *recipe) {
    MemoryStream memory;
    FILE *line = memory_stream_open(&memory);
    if (!line) return NULL;
    rw_recipe *defaults = NULL;
    (void)fputs("ridgewarp render", line);
    bool complete = rw_recipe_create(&defaults, NULL) == RW_OK &&
                    write_flags(line, recipe, defaults) && write_step_flags(line, recipe);
    rw_recipe_destroy(defaults);
    char *text = memory_stream_close(&memory);
    if (complete) return text;
    free(text);
    return NULL;
}
