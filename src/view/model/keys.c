#include "view/model/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_EXTENT 5000.0

/* The window cannot wait for a survey, so until a worker has made it, `fit` is left out. */
static size_t read_numbers(KeyStates *states, const rw_recipe *recipe, const char *key,
                           double *numbers) {
    if (!rw_recipe_awaits_survey(recipe, key)) return rw_recipe_numbers(recipe, key, numbers);
    states->awaited = key;
    rw_recipe *unfitted = recipe_copy(recipe);
    (void)rw_recipe_set(unfitted, "fit", "auto", NULL);
    (void)rw_recipe_set(unfitted, "sea-share", "auto", NULL);
    size_t count = rw_recipe_numbers(unfitted, key, numbers);
    rw_recipe_destroy(unfitted);
    return count;
}

void key_states_refresh(KeyStates *states, const Document *document, bool dragging) {
    if (states->dragging && !dragging) states->revision = 0;
    states->dragging = dragging;
    if (states->awaited && !rw_recipe_awaits_survey(document->recipe, states->awaited))
        states->revision = 0;
}

/* The other components of a value with a RADIUS of 0 have no effect. */
static bool applies(const rw_parameter *parameter, const KeyState *state, size_t component) {
    for (size_t index = 0; index < parameter->component_count; index++) {
        const char *name = parameter->components[index].name;
        if (name && strcmp(name, "RADIUS") == 0 && state->numbers[index] == 0)
            return index == component;
    }
    return true;
}

static void read_keys(KeyStates *states, const Document *document) {
    if (states->revision == document->revision) return;
    states->awaited = NULL;
    states->revision = document->revision;
    states->smallness =
        pow(10, fmin(round(log10(recipe_number(document->baseline, "extent") / USUAL_EXTENT)), 0));
    for (size_t index = 0; index < MAX_KEYS && rw_parameter_at(index); index++) {
        const char *key = rw_parameter_at(index)->key;
        KeyState *state = &states->keys[index];
        char *text = present(recipe_value_text(document->recipe, key));
        char *baseline = present(recipe_value_text(document->baseline, key));
        state->text = phrase("%s", path_name(text));
        state->changed = strcmp(text, baseline) != 0;
        state->count = read_numbers(states, document->recipe, key, state->numbers);
        if (strcmp(key, "size") == 0 && !strchr(text, 'x')) state->count = 1;
        if (!states->dragging) state->used = rw_recipe_uses(document->recipe, key);
        for (size_t part = 0; !states->dragging && part < state->count; part++)
            state->applies[part] = applies(rw_parameter_at(index), state, part);
        free(text);
        free(baseline);
    }
}

const KeyState *key_state_of(KeyStates *states, const Document *document,
                             const rw_parameter *parameter) {
    read_keys(states, document);
    size_t index = 0;
    while (index + 1 < MAX_KEYS && rw_parameter_at(index) != parameter) index++;
    return &states->keys[index];
}
