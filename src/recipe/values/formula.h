/* Reads a formula into Term items. Whether the steps that it names exist is the recipe's affair. */
#ifndef RECIPE_VALUES_FORMULA_H
#define RECIPE_VALUES_FORMULA_H

#include "model/steps/formula.h"
#include "recipe/values/parsed.h"

/* Of the names in a formula. A step's own name may also have `-`, which is written `_` there. */
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

rw_status read_formula(const char *text, Parsed **parsed, size_t *fault, rw_error *error);

/* Whether formulas use this name for something of their own. */
bool is_formula_word(const char *name);

/* Those of the words that stand for a value; NULL past the last. */
const char *formula_name_at(size_t index);

/* The same for all spellings of a name. */
uint64_t name_hash(const char *name, size_t length);

/* As read_formula, into the caller's memory. */
rw_status read_terms(const char *text, Term terms[MAX_FORMULA_TERMS], int32_t *count, size_t *fault,
                     rw_error *error);

#endif
