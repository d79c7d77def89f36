/* The calls of the GNU C library that we use, and that MinGW lacks. The build puts this before
   every source of the files library and the programs. */
#ifndef OS_WINDOWS_LIBC_H
#define OS_WINDOWS_LIBC_H

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

char *strndup(const char *text, size_t most);
char *strcasestr(const char *text, const char *part);
char *strsep(char **rest, const char *separators);
void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);
void *memrchr(const void *bytes, int byte, size_t size);
ptrdiff_t getdelim(char **line, size_t *capacity, int end, FILE *stream);
ptrdiff_t getline(char **line, size_t *capacity, FILE *stream);

#ifdef __cplusplus
}
#endif

#endif
