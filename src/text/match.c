#include "text/match.h"

#include <string.h>
#include <strings.h>

bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcmp(text + length - ending_length, ending) == 0;
}

static bool matches(const char *text, const char *pattern, size_t pattern_length) {
    bool any_start = *pattern == '*', any_end = pattern[pattern_length - 1] == '*';
    size_t length = strlen(text), fixed = pattern_length - (any_start || any_end);
    if (length < fixed || (length > fixed && fixed == pattern_length)) return false;
    return strncasecmp(any_start ? text + length - fixed : text, pattern + any_start, fixed) == 0;
}

bool matches_any(const char *text, const char *patterns) {
    while (*patterns) {
        size_t length = strcspn(patterns, "|");
        if (matches(text, patterns, length)) return true;
        patterns += length + (patterns[length] == '|');
    }
    return false;
}
