#include "os/windows/libc.h"

#include <stdlib.h>
#include <string.h>

char *strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *strcasestr(const char *text, const char *part) {
    for (size_t length = strlen(part); _strnicmp(text, part, length) != 0; text++)
        if (!*text) return NULL;
    return (char *)text;
}

char *strsep(char **rest, const char *separators) {
    char *start = *rest;
    if (start && (*rest = strpbrk(start, separators))) *(*rest)++ = '\0';
    return start;
}

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size) {
    for (const char *start = bytes; size >= part_size; start++, size--)
        if (memcmp(start, part, part_size) == 0) return (void *)start;
    return NULL;
}

void *memrchr(const void *bytes, int byte, size_t size) {
    for (const char *start = bytes; size-- > 0;)
        if (start[size] == (char)byte) return (void *)(start + size);
    return NULL;
}

ptrdiff_t getdelim(char **line, size_t *capacity, int end, FILE *stream) {
    size_t length = 0;
    for (int letter = EOF; letter != end && (letter = getc(stream)) != EOF;) {
        if (!*line || length + 2 > *capacity) {
            char *longer = realloc(*line, 2 * length + 128);
            if (!longer) return -1;
            *line = longer;
            *capacity = 2 * length + 128;
        }
        (*line)[length++] = (char)letter;
        (*line)[length] = '\0';
    }
    return length ? (ptrdiff_t)length : -1;
}

ptrdiff_t getline(char **line, size_t *capacity, FILE *stream) {
    return getdelim(line, capacity, '\n', stream);
}
