#include "recipe/steps/covers.h"

#include "model/look/covers.h"
#include "os/threads/threads.h"
#include "recipe/values/formula.h"

static Term terms[COVER_RULES][MAX_FORMULA_TERMS];
static Formula formulas[COVER_RULES];

static void read_rules(void) {
    for (int index = 1; index < COVER_RULES; index++) {
        size_t fault;
        formulas[index].terms = terms[index];
        (void)read_terms(cover_rules[index].where, terms[index], &formulas[index].count, &fault,
                         NULL);
    }
}

const Formula *cover_formulas(void) {
    static Once once = ONCE_INIT;
    run_once(&once, read_rules);
    return formulas;
}
