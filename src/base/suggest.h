/* Help with a misspelled name. Lists of names end with NULL. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "ridgewarp.h"

/* The end of a message: "; did you mean NAME?", or nothing if no name is near. */
typedef struct Suggestion {
    char text[RW_MAX_STEP_NAME + sizeof "; did you mean ?"];
} Suggestion;
Suggestion suggestion(const char *word, const char *const *names);

/* Refuses `word` as the value of `subject`, listing the names and suggesting the nearest. */
rw_status fail_choice(rw_error *error, const char *subject, const char *word,
                      const char *const *names);

#endif
