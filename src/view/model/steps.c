#include "view/model/steps.h"

#include "base/text.h"
#include "os/error.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t step_index(const rw_recipe *recipe, const char *step) {
    size_t index = 0, count = rw_recipe_step_count(recipe);
    while (index < count && !same_name(rw_recipe_step_at(recipe, index).name, step)) index++;
    return index;
}

Phrase step_type(const rw_recipe *recipe, const char *step) {
    Phrase type = {""};
    rw_recipe_get(recipe, step_key(step, "type").text, type.text, sizeof type.text);
    return type;
}

bool step_is(const rw_recipe *recipe, const char *step, const char *type) {
    return strcmp(step_type(recipe, step).text, type) == 0;
}

bool step_only_marks(const rw_recipe *recipe, const char *step) {
    static const char *const types[] = {"shape", "image", "noise", "continents", "formula"};
    for (size_t index = 0; index < COUNT_OF(types); index++)
        if (step_is(recipe, step, types[index])) return true;
    return false;
}

bool step_is_muted(const rw_recipe *recipe, const char *step) {
    return recipe_says(recipe, step_key(step, "mute").text, "true");
}

bool step_has_key(const rw_recipe *recipe, const char *step, const char *key) {
    return rw_recipe_parameter(recipe, step_key(step, key).text);
}

Phrase formula_name(const char *step) {
    Phrase name = phrase("%s", step);
    for (char *dash = name.text; (dash = strchr(dash, '-'));) *dash = '_';
    return name;
}

Phrase unused_step_name(const rw_recipe *recipe, const char *stem) {
    enum { NUMBER_LETTERS = 5 };
    size_t length = strlen(stem);
    while (length > 1 && isdigit((unsigned char)stem[length - 1])) length--;
    if (length > RW_MAX_STEP_NAME - NUMBER_LETTERS) length = RW_MAX_STEP_NAME - NUMBER_LETTERS;
    Phrase name = phrase("%s", stem);
    for (int number = 2; step_index(recipe, name.text) < rw_recipe_step_count(recipe); number++)
        name = phrase("%.*s%d", (int)length, stem, number);
    return name;
}

rw_status steps_rename(Document *document, const char *step, Phrase *name, rw_error *error) {
    *name = phrase("%s", name->text + leading_blanks(name->text));
    trim_end(name->text);
    for (char *blank = name->text; (blank = strchr(blank, ' '));) *blank = '-';
    rw_recipe *recipe = recipe_copy(document->recipe);
    return document_commit(document, recipe, "",
                           rw_recipe_rename_step(recipe, step, name->text, error), error);
}

rw_status steps_duplicate(Document *document, const char *step, Phrase *name, rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    *name = unused_step_name(recipe, step);
    return document_commit(document, recipe, "",
                           rw_recipe_copy_step(recipe, step, name->text, error), error);
}

/* The first step before `end` whose formula names this one, or NULL. */
static const char *first_reader(const rw_recipe *recipe, const char *step, size_t end) {
    for (size_t index = 0; index < end; index++) {
        const char *reader = rw_recipe_step_at(recipe, index).name;
        if (rw_recipe_step_reads(recipe, reader, step)) return reader;
    }
    return NULL;
}

/* The library's own check passes over muted steps, which would then fail to come back. */
static rw_status check_order(const rw_recipe *recipe, size_t from, size_t to, rw_error *error) {
    for (size_t index = from < to ? from : to; index <= (from < to ? to : from); index++) {
        const char *step = rw_recipe_step_at(recipe, index).name,
                   *reader = first_reader(recipe, step, index);
        if (reader)
            return fail(error, RW_INVALID, "%s must stay above %s, whose formula uses it", step,
                        reader);
    }
    return RW_OK;
}

rw_status steps_move(Document *document, const char *step, size_t index, rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    size_t from = step_index(recipe, step);
    rw_status status = rw_recipe_move_step(recipe, step, index, error);
    if (status == RW_OK) status = check_order(recipe, from, index, error);
    return document_commit(document, recipe, "", status, error);
}

rw_status steps_delete(Document *document, const char *step, rw_error *error) {
    const char *reader =
        first_reader(document->recipe, step, rw_recipe_step_count(document->recipe));
    if (reader)
        return fail(error, RW_INVALID,
                    "The formula of %s uses %s. Change that first, or mute %s instead.", reader,
                    step, step);
    rw_recipe *recipe = recipe_copy(document->recipe);
    return document_commit(document, recipe, "", rw_recipe_remove_step(recipe, step, error), error);
}

rw_status steps_toggle_mute(Document *document, const char *step, rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    Phrase key = step_key(step, "mute");
    rw_status status = step_is_muted(recipe, step) ? rw_recipe_unset(recipe, key.text, error)
                                                   : rw_recipe_set(recipe, key.text, "true", error);
    return document_commit(document, recipe, "", status, error);
}

rw_status steps_reshape(Document *document, const char *step, const Figure *figure,
                        const char *gesture, rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    return document_commit(document, recipe, gesture, figure_store(figure, recipe, step, error),
                           error);
}

rw_status steps_paint(Document *document, const char *step, const PaintedMask *mask,
                      const char *gesture, rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    Path path;
    rw_status status = mask_stash(mask, &document->stash, &path, error);
    if (status == RW_OK)
        status = rw_recipe_set(recipe, step_key(step, "file").text, path.text, error);
    return document_commit(document, recipe, gesture, status, error);
}

rw_status steps_set_formula(Document *document, const char *key, const char *formula,
                            rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->recipe);
    formula += leading_blanks(formula);
    rw_status status =
        *formula ? rw_recipe_set(recipe, key, formula, error) : rw_recipe_unset(recipe, key, error);
    return document_commit(document, recipe, key, status, error);
}

static bool is_sum(const char *formula) {
    for (int depth = 0; *formula; formula++) {
        depth += (*formula == '(') - (*formula == ')');
        if (depth == 0 && (*formula == '+' || *formula == '-')) return true;
    }
    return false;
}

rw_status limit_step(rw_recipe *recipe, const char *step, const char *term, rw_error *error) {
    Phrase key = step_key(step, "where");
    if (recipe_says(recipe, key.text, "1")) return rw_recipe_set(recipe, key.text, term, error);
    char *before = present(recipe_value_text(recipe, key.text)), *formula = NULL;
    if (asprintf(&formula, is_sum(before) ? "(%s) * %s" : "%s * %s", before, term) < 0)
        formula = NULL;
    rw_status status = rw_recipe_set(recipe, key.text, present(formula), error);
    free(formula);
    free(before);
    return status;
}
