/* How this system spells paths and commands. Nothing here touches the disk. */
#ifndef OS_SPELLING_H
#define OS_SPELLING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

bool is_separator(char letter);

/* The length of what stands before the first folder's name: "/", and on Windows also "C:/", "C:"
   and "//server/share/". It is 0 for a relative path. */
size_t path_root_length(const char *path);

/* Whether merely looking at this path could call on another machine that it names. */
bool path_is_remote(const char *path);

/* Gives one case to the letters, if the system takes either. `size` is the room at `path`. */
void fold_case(char *path, size_t size);

/* Why no file can have this path, or NULL. */
const char *spelling_flaw(const char *path);

/* The file that swallows what is written to it. */
const char *null_device(void);
bool is_null_device(const char *path);

bool is_standard_output(const char *path);

/* Whether the path stands for a file that is open, beside which nothing can be put. */
bool names_open_file(const char *path);

/* Quotes the word, if it needs it, for a POSIX shell or for PowerShell. */
void write_shell_word(FILE *line, const char *word);

#endif
