#include "recipe/steps/kinds.h"

#include "base/suggest.h"

// clang-format off
#define KINDS(X) \
    X(shape) X(image) X(noise) X(continents) X(formula) \
    X(land) X(river) X(lake) X(coast) X(pad) X(road) \
    X(material) X(scatter)
// clang-format on

#define DECLARE(name) extern const StepKind name##_step;
#define LIST(name) &name##_step,
#define NAME(name) #name,
KINDS(DECLARE)
static const StepKind *const kinds[] = {KINDS(LIST)};
static const char *const names[] = {KINDS(NAME) NULL};

const StepKind *find_kind(const char *type, rw_error *error) {
    for (size_t index = 0; names[index]; index++) {
        if (same_name(type, names[index])) return kinds[index];
    }
    (void)fail_choice(error, "type", type, names);
    return NULL;
}

const rw_step_type *rw_step_type_at(size_t index) {
    return index < sizeof names / sizeof *names - 1 ? &kinds[index]->row : NULL;
}

const rw_parameter *rw_step_parameter_at(const char *type, size_t index) {
    const StepKind *kind = find_kind(type, NULL);
    size_t cursor = 0;
    const Parameter *parameter = kind ? kind_next_parameter(kind, &cursor) : NULL;
    while (parameter && index-- > 0) parameter = kind_next_parameter(kind, &cursor);
    return parameter ? &parameter->row : NULL;
}
