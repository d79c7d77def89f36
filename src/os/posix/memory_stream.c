#include "os/memory_stream.h"

#include "os/file.h"

#include <stdlib.h>
#include <sys/mman.h>

FILE *memory_stream_open(MemoryStream *memory) {
    *memory = (MemoryStream){0};
    return memory->stream = open_memstream(&memory->bytes, &memory->size);
}

char *memory_stream_close(MemoryStream *memory) {
    if (!memory->stream) return NULL;
    bool complete = !ferror(memory->stream);
    complete &= fclose(memory->stream) == 0;
    memory->stream = NULL;
    if (complete) return memory->bytes;
    free(memory->bytes);
    return NULL;
}

FILE *memory_file(void) {
    return file_stream(memfd_create("ridgewarp", MFD_CLOEXEC), "w+b");
}
