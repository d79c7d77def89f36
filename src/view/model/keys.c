#include "view/model/keys.h"

#include "view/model/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_EXTENT 5000.0

/* The window cannot wait for a survey. Until a worker has made it, `fit` is left out, and a pad has
   no level. */
static size_t read_numbers(KeyStates *states, const rw_recipe *recipe, const char *key,
                           double *numbers) {
    if (!rw_recipe_awaits_survey(recipe, key)) return rw_recipe_numbers(recipe, key, numbers);
    states->awaited = phrase("%s", key);
    numbers[0] = 0;
    if (*states->step.text) return 1;
    rw_recipe *unfitted = recipe_copy(recipe);
    (void)rw_recipe_set(unfitted, "fit", "auto", NULL);
    (void)rw_recipe_set(unfitted, "sea-share", "auto", NULL);
    size_t count = rw_recipe_numbers(unfitted, key, numbers);
    rw_recipe_destroy(unfitted);
    return count;
}

/* The other components of a value with a RADIUS of 0 have no effect. */
static bool applies(const KeyState *state, size_t component) {
    for (size_t index = 0; index < state->parameter->component_count; index++) {
        const char *name = state->parameter->components[index].name;
        if (name && strcmp(name, "RADIUS") == 0 && state->numbers[index] == 0)
            return index == component;
    }
    return true;
}

static void read_key(KeyStates *states, const Document *document, KeyState *state,
                     bool keeps_rows) {
    Phrase key = step_key(states->step.text, state->parameter->key);
    char *text = present(recipe_value_text(document->recipe, key.text));
    state->text = phrase("%s", stash_holds(&document->stash, text) ? "painted, not saved yet"
                                                                   : path_name(text));
    char *baseline = present(recipe_value_text(document->baseline, key.text));
    state->changed = *states->step.text ? rw_recipe_is_set(document->recipe, key.text)
                                        : strcmp(text, baseline) != 0;
    free(baseline);
    state->count = read_numbers(states, document->recipe, key.text, state->numbers);
    state->unknown = *states->step.text && strcmp(text, "auto") == 0 && state->numbers[0] == 0;
    if (strcmp(key.text, "size") == 0 && !strchr(text, 'x')) state->count = 1;
    free(text);
    if (keeps_rows) return;
    state->used = rw_recipe_uses(document->recipe, key.text);
    for (size_t part = 0; part < state->count; part++) state->applies[part] = applies(state, part);
}

static void read_keys(KeyStates *states, const Document *document) {
    if (states->revision == document->revision) return;
    bool keeps_rows = states->dragging && states->revision != 0;
    states->awaited = (Phrase){""};
    states->revision = document->revision;
    states->smallness =
        pow(10, fmin(round(log10(recipe_number(document->baseline, "extent") / USUAL_EXTENT)), 0));
    Phrase type = step_type(document->recipe, states->step.text);
    for (states->count = 0; states->count < MAX_KEYS; states->count++) {
        KeyState *state = &states->keys[states->count];
        state->parameter = *states->step.text ? rw_step_parameter_at(type.text, states->count)
                                              : rw_parameter_at(states->count);
        if (!state->parameter) break;
        read_key(states, document, state, keeps_rows);
    }
}

void key_states_refresh(KeyStates *states, const Document *document, const char *step,
                        bool dragging) {
    bool measured =
        *states->awaited.text && !rw_recipe_awaits_survey(document->recipe, states->awaited.text);
    if ((!dragging && (measured || states->dragging)) || strcmp(step, states->step.text) != 0)
        states->revision = 0;
    states->step = phrase("%s", step);
    states->dragging = dragging;
    read_keys(states, document);
}

const KeyState *key_state_of(KeyStates *states, const Document *document,
                             const rw_parameter *parameter) {
    read_keys(states, document);
    size_t index = 0;
    while (index + 1 < states->count && states->keys[index].parameter != parameter) index++;
    return &states->keys[index];
}
