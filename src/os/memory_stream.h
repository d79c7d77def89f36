/* Streams whose bytes stay in memory. */
#ifndef OS_MEMORY_STREAM_H
#define OS_MEMORY_STREAM_H

#include <stdbool.h>
#include <stdio.h>

typedef struct MemoryStream {
    FILE *stream; /* NULL if it could not be opened, or is closed */
    char *bytes;
    size_t size;
} MemoryStream;

/* Gives its stream, to be written. `memory` must stay at its address. */
FILE *memory_stream_open(MemoryStream *memory);

/* Gives the bytes, to free, with a NUL after them, and sets `size`. NULL if any was lost. */
char *memory_stream_close(MemoryStream *memory);

/* An empty file to write and read, for fclose; or NULL. */
FILE *memory_file(void);

#endif
