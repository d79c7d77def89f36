/* Cuts the text of a recipe file into statements: INI, as people and their editors write it. */
#ifndef RECIPE_SYNTAX_H
#define RECIPE_SYNTAX_H

#include "ridgewarp.h"

enum { MAX_RECIPE_BYTES = 1 << 20 };

/* A heading or a setting. Its strings lie in the text that it was cut from. */
typedef struct Statement {
    uint32_t line;
    uint32_t column; /* of the value, or of a heading's name */
    char *name;      /* the key, or the name between the brackets */
    char *value;     /* NULL for a heading; it still has its quotes and comment */
} Statement;

typedef struct Statements {
    Statement *items;
    size_t count;
} Statements;

/* Cuts the text in place. A step's value that goes on over several lines gets blanks for what lies
   between them, so that its bytes stay where they are. On failure `line` says where. Release
   `items` with free, in any case. */
rw_status cut_statements(char *text, Statements *statements, uint32_t *line, rw_error *error);

/* The first setting of that key from `first` up to `end`, or NULL. */
Statement *find_setting(Statement *first, const Statement *end, const char *key);

/* The start of the line after this one. Lines end with LF, CR LF or CR. */
const char *next_line(const char *text);

/* Cuts a value down to its meaning. A comment may touch the value, unless it might be part of it,
   as in take#2.png, 512;256 or a list's 0,0; 10,5. `row` is NULL for a plain word. */
rw_status isolate_value(Statement *statement, const rw_parameter *row, rw_error *error);

/* Moves a column that lies past the end of its line, in such a value, to its own line. `cut` is
   what cut_statements made of `text`, and both have `length` bytes. */
void follow_wrapping(const char *text, const char *cut, size_t length, uint32_t *line,
                     uint32_t *column);

#endif
