/* Small text files: recipes and ramps. */
#ifndef FORMATS_TEXT_FILE_H
#define FORMATS_TEXT_FILE_H

#include "ridgewarp.h"

enum { MAX_TEXT_BYTES = 1 << 20 };

/* Reads a file or pipe into a string to free. Refuses one that is too long, binary or blank. */
rw_status read_text_file(const char *path, char **text, rw_error *error);

/* NULL for anything but a plain file that holds JSON. */
struct json_t *read_json_file(const char *path);

#endif
