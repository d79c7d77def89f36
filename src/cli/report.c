#include "cli/command.h"
#include "os/terminal.h"

#include <stdarg.h>

void note(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    print_error_text("ridgewarp: %s\n", line);
}

rw_status print_json(json_t *value, rw_error *error) {
    if (!value) return fail_no_memory(error);
    (void)json_dumpf(value, stdout, JSON_INDENT(2) | JSON_ENCODE_ANY);
    (void)putchar('\n');
    json_decref(value);
    return RW_OK;
}
