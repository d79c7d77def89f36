#include "base/suggest.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 40 };

static size_t lesser(size_t first, size_t second) {
    return first < second ? first : second;
}

/* Insertions, deletions, changes and swaps of neighbors that turn one word into the other. */
static size_t edit_distance(const char *word, size_t rows, const char *name, size_t columns) {
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                char letter = fold_letter(word[i - 1]);
                best = lesser(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = lesser(best, cost[i - 1][j - 1] + (size_t)(letter != name[j - 1]));
                bool swapped = i > 1 && j > 1 && letter == name[j - 2] &&
                               fold_letter(word[i - 2]) == name[j - 1];
                if (swapped) best = lesser(best, cost[i - 2][j - 2] + (size_t)1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

const char *rw_nearest_name(const char *word, const char *const *names) {
    size_t length = strlen(word);
    if (length > LONGEST_WORD) return NULL;
    const char *nearest = NULL, *completion = NULL;
    size_t least = 2 + length / 5;
    for (; *names; names++) {
        size_t name_length = lesser(strlen(*names), LONGEST_WORD);
        size_t distance = edit_distance(word, length, *names, name_length);
        if (distance < least && distance < length) {
            least = distance;
            nearest = *names;
        }
        bool begins = length >= 3 && length < name_length && distance == name_length - length &&
                      edit_distance(word, length, *names, length) == 0;
        if (begins && !completion) completion = *names;
    }
    return nearest ? nearest : completion;
}

Suggestion suggestion(const char *word, const char *const *names) {
    Suggestion result = {""};
    const char *nearest = rw_nearest_name(word, names);
    if (nearest) (void)snprintf(result.text, sizeof result.text, "; did you mean %s?", nearest);
    return result;
}

rw_status fail_choice(rw_error *error, const char *subject, const char *word,
                      const char *const *names) {
    char advice[512];
    Writer writer = writer_into(advice, sizeof advice);
    const char *nearest = rw_nearest_name(word, names);
    if (nearest) {
        write_text(&writer, "did you mean ");
        write_text(&writer, nearest);
        write_text(&writer, "? ");
    }
    write_text(&writer, nearest ? "Use " : "use ");
    for (size_t index = 0; names[index]; index++) {
        if (index > 0) write_text(&writer, names[index + 1] ? ", " : " or ");
        write_text(&writer, names[index]);
    }
    return fail(error, RW_INVALID, "%s is %s; %s", subject, excerpt(*word ? word : "empty").text,
                advice);
}
