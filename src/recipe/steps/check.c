#include "recipe/steps/check.h"

#include "base/error.h"
#include "base/suggest.h"
#include "recipe/steps/resolve.h"
#include "recipe/steps/water/drawn.h"
#include "recipe/values/formula.h"

#include <stdio.h>
#include <string.h>

static rw_status fail_name(const rw_recipe *recipe, size_t index, const char *name,
                           rw_error *error) {
    const Section *section = find_section(recipe, name), *own = &recipe->steps[index];
    if (section == own) return fail(error, RW_INVALID, "%s cannot use itself", name);
    if (section) {
        return fail(error, RW_INVALID, "%s comes later; move [%s] above [%s]", name, section->name,
                    own->name);
    }
    const char *names[RW_MAX_STEPS + MEASURE_COUNT + 2] = {NULL};
    for (size_t earlier = 0; earlier < index; earlier++)
        names[earlier] = recipe->steps[earlier].name;
    for (size_t word = 0; formula_name_at(word); word++)
        names[index + word] = formula_name_at(word);
    Suggestion nearest = suggestion(name, names);
    return fail(error, RW_INVALID, "no step is named %s%s%s", name, nearest.text,
                strchr(nearest.text, '-') ? " In a formula, write _ for its -" : "");
}

rw_status check_names(const rw_recipe *recipe, const Settings *settings, size_t index, Fault *fault,
                      rw_error *error) {
    const Step *step = &settings->steps[index];
    for (int32_t i = 0; i < step->formula.count; i++) {
        const Term *term = &step->formula.terms[i];
        int16_t read = step->formula.steps[i];
        bool unknown = term->kind == TERM_STEP && read < 0;
        int32_t ready = read >= 0 ? field_stage(settings, (size_t)read, index) : STAGE_BEFORE;
        if (term->kind == TERM_MEASURE) ready = measure_stage((Measure)term->name);
        if (!unknown && ready <= step->stage) continue;
        const Entry *entry = formula_entry(&recipe->steps[index]);
        const char *text = entry->value.parsed->text;
        char name[RW_MAX_STEP_NAME + 1];
        (void)snprintf(name, sizeof name, "%.*s", (int)term->length, text + term->start);
        *fault =
            (Fault){entry->line, entry->column + (uint32_t)letter_count(text, text + term->start)};
        if (unknown) return fail_name(recipe, index, name, error);
        if (ready >= STAGE_COVER) {
            return fail(error, RW_INVALID,
                        "%s is known only of the finished ground, so it cannot shape the ground; "
                        "use it for a material or a scatter",
                        name);
        }
        return fail(error, RW_INVALID, "%s is known only after erosion; add stage = after to [%s]",
                    name, recipe->steps[index].name);
    }
    return RW_OK;
}

rw_status check_step(const rw_recipe *recipe, const Settings *settings, size_t index,
                     rw_error *error) {
    const Section *section = &recipe->steps[index];
    if (is_muted(section)) return RW_OK;
    Fault fault;
    rw_error cause;
    rw_status status = check_names(recipe, settings, index, &fault, &cause);
    if (status == RW_OK && section->kind->check)
        status = section->kind->check(&settings->steps[index], &settings->world, &cause);
    if (status == RW_OK) status = check_drawn_water(&settings->steps[index], settings, &cause);
    if (status == RW_OK) return RW_OK;
    if (section->line == 0) return fail(error, status, "[%s]: %s", section->name, cause.message);
    return fail(error, status, "[%s] on line %u: %s", section->name, (unsigned)section->line,
                cause.message);
}
