#include "recipe/parameters.h"

#include "base/error.h"
#include "base/suggest.h"
#include "base/text.h"

#include <math.h>

/* Each is a file in keys/. */
// clang-format off
#define GROUPS(X) \
    X(world) \
    X(source) \
    X(volcano) \
    X(craters) \
    X(dunes) \
    X(resampling) \
    X(warp) \
    X(shape) \
    X(erosion) \
    X(water) \
    X(fit) \
    X(measure) \
    X(look) \
    X(encoding) \
    X(reading)
// clang-format on

#define DECLARE(name) extern const KeyGroup name##_keys;
#define LIST(name) &name##_keys,
GROUPS(DECLARE)
static const KeyGroup *const groups[] = {GROUPS(LIST) NULL};

const Parameter *parameter_at(size_t index) {
    for (const KeyGroup *const *group = groups; *group; group++) {
        if (index < (*group)->count) return &(*group)->rows[index];
        index -= (*group)->count;
    }
    return NULL;
}

const Parameter *parameter_find(const char *key) {
    const Parameter *parameter;
    for (size_t index = 0; (parameter = parameter_at(index)); index++) {
        if (same_name(key, parameter->row.key)) break;
    }
    return parameter;
}

double within_limits(const char *key, double number) {
    const rw_component *limits = parameter_find(key)->row.components;
    return fmin(fmax(number, limits->minimum), limits->maximum);
}

rw_status fail_key(rw_error *error, const char *key) {
    const char *keys[MOST_KEYS + 1] = {NULL};
    for (size_t index = 0; index < MOST_KEYS && parameter_at(index); index++) {
        keys[index] = parameter_at(index)->row.key;
    }
    return fail(error, RW_INVALID, "unknown key %s%s", excerpt(key).text,
                suggestion(key, keys).text);
}

const rw_parameter *rw_parameter_at(size_t index) {
    const Parameter *parameter = parameter_at(index);
    return parameter ? &parameter->row : NULL;
}

const rw_parameter *rw_parameter_find(const char *key) {
    const Parameter *parameter = parameter_find(key);
    return parameter ? &parameter->row : NULL;
}
