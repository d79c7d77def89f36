#include "formats/geo/tiff_stream.h"

#include "os/disk.h"

#include <string.h>

static __attribute__((format(printf, 4, 0))) int
keep_error(TIFF *tiff, void *user, const char *module, const char *format, va_list arguments) {
    (void)tiff, (void)module;
    rw_error *problem = user;
    if (!*problem->message) vsnprintf(problem->message, sizeof problem->message, format, arguments);
    return 1;
}

/* A tag beyond the end of the file draws only a warning, though it may hold the place or scale. */
static __attribute__((format(printf, 4, 0))) int
keep_warning(TIFF *tiff, void *user, const char *module, const char *format, va_list arguments) {
    if (!strstr(format, "IO error")) return 1;
    ((rw_error *)user)->status = RW_INVALID;
    return keep_error(tiff, user, module, format, arguments);
}

TIFFOpenOptions *tiff_quiet_options(rw_error *problem) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return NULL;
    *problem = (rw_error){0};
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_error, problem);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_warning, problem);
    return options;
}

static tmsize_t read_bytes(thandle_t stream, void *bytes, tmsize_t size) {
    return (tmsize_t)fread(bytes, 1, (size_t)size, stream);
}

static tmsize_t write_nothing(thandle_t stream, void *bytes, tmsize_t size) {
    (void)stream, (void)bytes, (void)size;
    return -1;
}

static toff_t seek_bytes(thandle_t stream, toff_t offset, int whence) {
    return (toff_t)(fseeko(stream, (int64_t)offset, whence) == 0 ? ftello(stream) : -1);
}

static int leave_open(thandle_t stream) {
    (void)stream;
    return 0;
}

static toff_t stream_size(thandle_t stream) {
    FileFacts facts;
    return file_facts(fileno(stream), &facts) ? facts.size : 0;
}

TIFF *tiff_open(FILE *stream, const char *name, TIFFOpenOptions *options) {
    rewind(stream);
    return TIFFClientOpenExt(name, "rm", stream, read_bytes, write_nothing, seek_bytes, leave_open,
                             stream_size, NULL, NULL, options);
}
