/* What a person reads while a program runs. */
#ifndef OS_TERMINAL_H
#define OS_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

bool is_terminal(FILE *stream);

/* Prints to standard error in one write, so that the lines of shards that share a log stay whole.
 */
void print_error_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
