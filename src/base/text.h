/* Small text helpers that no locale changes. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* A letter as names are compared: in lower case, with `-` for `_`. */
char fold_letter(char letter);
bool same_name(const char *first, const char *second);

/* Whether a list that ends with NULL has the same name. */
bool is_among(const char *name, const char *const *names);

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Blanks are spaces, tabs and no-break spaces. */
size_t leading_blanks(const char *text);
void trim_end(char *text);

/* The letters of UTF-8 text from `start` up to `end`. */
size_t letter_count(const char *start, const char *end);

/* The start of a user's text, as valid UTF-8 that is short enough for a message. */
typedef struct Excerpt {
    char text[128];
} Excerpt;

Excerpt excerpt(const char *text);

/* Builds text as snprintf does: `length` counts also what did not fit. */
typedef struct Writer {
    char *text;
    size_t capacity, length;
} Writer;

Writer writer_into(char *text, size_t capacity);
void write_letter(Writer *writer, char letter);
void write_text(Writer *writer, const char *text);

#endif
