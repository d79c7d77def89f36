#include "recipe/steps/kind.h"

#include "base/error.h"
#include "base/suggest.h"
#include "recipe/parameters.h"

// clang-format off
/* Every type has it, after its own rows. */
static const Parameter mute_row = {
    KEY("mute", "false", "Leaves the step out; in formulas its name is then 0."),
    BY_HAND, .of_step = true, BOOLEAN};
// clang-format on

static const Parameter *own_parameter(const StepKind *kind, const char *key) {
    for (size_t index = 0; index < kind->keys.count; index++) {
        if (same_name(key, kind->keys.rows[index].row.key)) return &kind->keys.rows[index];
    }
    return same_name(key, mute_row.row.key) ? &mute_row : NULL;
}

static bool is_borrowed(const StepKind *kind, const Parameter *parameter) {
    return kind->borrows && kind->borrows(parameter) && !own_parameter(kind, parameter->row.key);
}

const Parameter *kind_next_parameter(const StepKind *kind, size_t *cursor) {
    if (*cursor < kind->keys.count) return &kind->keys.rows[(*cursor)++];
    if (*cursor == kind->keys.count) {
        ++*cursor;
        return &mute_row;
    }
    const Parameter *parameter;
    while ((parameter = parameter_at((*cursor)++ - kind->keys.count - 1))) {
        if (is_borrowed(kind, parameter)) break;
    }
    return parameter;
}

const Parameter *kind_parameter(const StepKind *kind, const char *key) {
    const Parameter *own = own_parameter(kind, key);
    if (own) return own;
    const Parameter *parameter = parameter_find(key);
    return parameter && is_borrowed(kind, parameter) ? parameter : NULL;
}

rw_status fail_step_key(rw_error *error, const StepKind *kind, const char *key) {
    const char *keys[MOST_KEYS + 1] = {NULL};
    const Parameter *parameter;
    for (size_t cursor = 0, count = 0;
         count < MOST_KEYS && (parameter = kind_next_parameter(kind, &cursor));) {
        keys[count++] = parameter->row.key;
    }
    if (parameter_find(key)) {
        return fail(error, RW_INVALID,
                    "a step of type %s has no key %s; set it before the first section",
                    kind->row.name, key);
    }
    return fail(error, RW_INVALID, "a step of type %s has no key %s%s", kind->row.name,
                excerpt(key).text, suggestion(key, keys).text);
}
