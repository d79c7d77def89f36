#include "os/terminal.h"

#include "os/disk.h"
#include "os/windows/wide.h"

#include <stdarg.h>
#include <stdlib.h>

/* isatty would take NUL for one. */
bool is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(fileno(stream)), &mode);
}

/* The C library writes standard error byte by byte, and has no buffer that ends with a line. */
void print_error_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) return;
    (void)fflush(stdout);
    (void)file_write(fileno(stderr), text, (size_t)length);
    free(text);
}
