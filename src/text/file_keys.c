#include "text/file_keys.h"

#include <stdio.h>
#include <string.h>

/* A name of "" stands for the base. A muted step has the keys of its own type. */
static void list_rows(FileKeys *keys, const rw_recipe *recipe, const char *step) {
    char type[sizeof keys->type] = "";
    (void)snprintf(keys->key, sizeof keys->key, "%s.type", step);
    if (*step) (void)rw_recipe_get(recipe, keys->key, type, sizeof type);
    if (*step && strcmp(type, keys->type) == 0) return;
    size_t count = 0;
    const rw_parameter *row;
    for (size_t index = 0;
         (row = *type ? rw_step_parameter_at(type, index) : rw_parameter_at(index)); index++) {
        if (row->type == RW_PARAMETER_FILE && count < MOST_FILE_KEYS) keys->rows[count++] = row;
    }
    keys->rows[count] = NULL;
    memcpy(keys->type, type, sizeof type);
}

bool next_file_key(const rw_recipe *recipe, FileKeys *keys) {
    for (;; keys->section++, keys->position = 0) {
        rw_step step =
            keys->section > 0 ? rw_recipe_step_at(recipe, keys->section - 1) : (rw_step){"", ""};
        if (!step.name) return false;
        if (keys->position == 0) list_rows(keys, recipe, step.name);
        const rw_parameter *row = keys->rows[keys->position++];
        if (!row) continue;
        (void)snprintf(keys->key, sizeof keys->key, "%s%s%s", step.name, *step.type ? "." : "",
                       row->key);
        return true;
    }
}

const char *key_in_step(const char *key) {
    const char *dot = strrchr(key, '.');
    return dot ? dot + 1 : key;
}
