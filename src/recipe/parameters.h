/* The whole parameter table, with the columns that the public rows leave out. */
#ifndef RECIPE_PARAMETERS_H
#define RECIPE_PARAMETERS_H

#include "recipe/keys/table.h"

/* As many as a suggestion is chosen from. */
enum { MOST_KEYS = 255 };

/* NULL past the last row, and for an unknown key. */
const Parameter *parameter_at(size_t index);
const Parameter *parameter_find(const char *key);

/* The nearest number that a known key accepts. */
double within_limits(const char *key, double number);

/* Refuses an unknown key, suggesting the nearest. */
rw_status fail_key(rw_error *error, const char *key);

#endif
