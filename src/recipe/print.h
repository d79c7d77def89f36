/* Writes recipe files. */
#ifndef RECIPE_PRINT_H
#define RECIPE_PRINT_H

#include "recipe/section.h"

#define CONTENT_NOTE "# content of "

/* The value to show for a row. Size and extent are "auto" only where an input can decide them. */
Value shown_value(const Section *section, const Settings *settings, const Parameter *parameter);

/* As it stands after the = in a file. */
void write_stated_value(Writer *writer, const Parameter *parameter, const Value *value);

/* For a value with a file's content, a comment that lets a later reader tell whether the file is
   still the same. */
void write_content_note(Writer *writer, const Section *section, const Parameter *parameter,
                        const Value *value, const char *line_end);

/* A key's line, and that comment. */
void write_setting(Writer *writer, const Section *section, const Parameter *parameter, Value value,
                   const char *line_end);

#endif
