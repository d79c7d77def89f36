/* The C library has no such streams here. Windows keeps a temporary file in memory while it can. */
#include "os/memory_stream.h"

#include "os/draft.h"

#include <stdint.h>
#include <stdlib.h>

FILE *memory_file(void) {
    return temporary_file();
}

FILE *memory_stream_open(MemoryStream *memory) {
    *memory = (MemoryStream){.stream = memory_file()};
    return memory->stream;
}

char *memory_stream_close(MemoryStream *memory) {
    FILE *stream = memory->stream;
    if (!stream) return NULL;
    int64_t size = fflush(stream) || ferror(stream) ? -1 : ftello(stream);
    *memory = (MemoryStream){.bytes = size < 0 ? NULL : calloc((size_t)size + 1, 1),
                             .size = (size_t)size};
    rewind(stream);
    bool complete = memory->bytes && fread(memory->bytes, 1, memory->size, stream) == memory->size;
    (void)fclose(stream);
    if (complete) return memory->bytes;
    free(memory->bytes);
    return NULL;
}
