/* The values of options, as users type them. Those of recipe keys are the core library's to read.

   A value_ call names the option as --NAME in its refusal, and leaves `value` alone when `text` is
   NULL. */
#ifndef TEXT_VALUES_H
#define TEXT_VALUES_H

#include "ridgewarp.h"

#include <string.h>

/* Whether `text` is exactly `count` numbers parted by `separator`: finite ones, or whole ones. */
bool parse_reals(const char *text, char separator, double *numbers, size_t count);
bool parse_integers(const char *text, char separator, int64_t *numbers, size_t count);

rw_status value_integer(const char *name, const char *text, int64_t minimum, int64_t maximum,
                        int64_t *value, rw_error *error);
rw_status value_real(const char *name, const char *text, double minimum, double maximum,
                     double *value, rw_error *error);

/* `choices` ends with NULL, and `value` is an index into it. */
rw_status value_choice(const char *name, const char *text, const char *const *choices, int *value,
                       rw_error *error);

/* X,Y,W,H in samples. */
rw_status value_region(const char *name, const char *text, rw_region *value, rw_error *error);

/* "true" or "false". An empty text, as of a bare switch, is true. */
rw_status value_switch(const char *name, const char *text, bool *value, rw_error *error);

/* The first number of a recipe key, as it is in effect. */
static inline double recipe_number(const rw_recipe *recipe, const char *key) {
    double numbers[RW_MAX_COMPONENTS] = {0};
    rw_recipe_numbers(recipe, key, numbers);
    return numbers[0];
}

/* Whether a recipe key is set to this word, such as "auto". */
static inline bool recipe_says(const rw_recipe *recipe, const char *key, const char *word) {
    char text[64] = "";
    rw_recipe_get(recipe, key, text, sizeof text);
    return strcmp(text, word) == 0;
}

#endif
