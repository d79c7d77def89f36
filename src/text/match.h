/* Telling names by their start or their end. */
#ifndef TEXT_MATCH_H
#define TEXT_MATCH_H

#include <stdbool.h>

bool ends_with(const char *text, const char *ending);

/* Whether the text fits, in any case, one of the patterns that `|` parts. A `*` at the start or the
   end of one stands for any text. */
bool matches_any(const char *text, const char *patterns);

#endif
