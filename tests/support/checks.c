#include "support.h"

#include <stdlib.h>
#include <string.h>

void fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_ok(rw_status status, const rw_error *error, const char *file, int line) {
    if (status != RW_OK) fail_at(file, line, "status %d: %s", (int)status, error->message);
}

void check_between(double value, double low, double high, const char *text, const char *file,
                   int line) {
    if (value >= low && value <= high) return;
    fail_at(file, line, "%s is %.9g, not from %.9g to %.9g", text, value, low, high);
}

void check_says(const char *message, const char *phrase, const char *file, int line) {
    if (!strstr(message, phrase)) fail_at(file, line, "\"%s\" lacks \"%s\"", message, phrase);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) fail_test("out of memory");
    return memory;
}
