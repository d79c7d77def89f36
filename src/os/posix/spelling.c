#include "os/spelling.h"

#include <string.h>

bool is_separator(char letter) {
    return letter == '/';
}

size_t path_root_length(const char *path) {
    return *path == '/';
}

bool path_is_remote(const char *path) {
    (void)path;
    return false;
}

void fold_case(char *path, size_t size) {
    (void)path, (void)size;
}

const char *spelling_flaw(const char *path) {
    (void)path;
    return NULL;
}

const char *null_device(void) {
    return "/dev/null";
}

bool is_null_device(const char *path) {
    return strcmp(path, null_device()) == 0;
}

bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool names_open_file(const char *path) {
    static const char *const prefixes[] = {"/dev/fd/", "/dev/std", "/proc/"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(path, prefixes[i], strlen(prefixes[i])) == 0) return true;
    return false;
}

void write_shell_word(FILE *line, const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "+,-./_";
    const char *quote = word[strspn(word, PLAIN)] ? "'" : "";
    (void)fputs(quote, line);
    for (; *word; word++) (void)(*word == '\'' ? fputs("'\\''", line) : fputc(*word, line));
    (void)fputs(quote, line);
}
