/* What a person reads while a program runs. */
#ifndef OS_TERMINAL_H
#define OS_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

bool is_terminal(FILE *stream);

/* Prints to standard error in one write, so that shards can share a log line by line. */
void print_error_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
