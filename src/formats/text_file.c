#include "formats/text_file.h"

#include "os/error.h"
#include "os/file.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static rw_status read_bytes(const char *path, FILE *file, char *text, rw_error *error) {
    size_t length = fread(text, 1, MAX_TEXT_BYTES + 1, file);
    if (ferror(file)) return fail_errno(error, RW_INVALID, "read", path);
    if (length > MAX_TEXT_BYTES) {
        return fail(error, RW_INVALID, "%s is too large; a recipe or ramp may have at most 1 MiB",
                    path);
    }
    text[length] = '\0';
    if (strlen(text) < length) {
        return fail(error, RW_INVALID, "%s is binary or UTF-16; save it as UTF-8 text", path);
    }
    if (strspn(text, " \t\r\n\xef\xbb\xbf") == length) {
        return fail(error, RW_INVALID, "%s is empty", path);
    }
    return RW_OK;
}

rw_status read_text_file(const char *path, char **text, rw_error *error) {
    *text = NULL;
    FILE *file = file_open_stream(path, FILE_TO_READ);
    if (!file) return fail_errno(error, RW_INVALID, "read", path);
    char *bytes = malloc(MAX_TEXT_BYTES + 1);
    rw_status status = bytes ? read_bytes(path, file, bytes, error) : fail_no_memory(error);
    (void)fclose(file);
    if (status == RW_OK) {
        *text = bytes;
    } else {
        free(bytes);
    }
    return status;
}

json_t *read_json_file(const char *path) {
    FILE *file = path_size(path) ? file_open_stream(path, FILE_TO_READ) : NULL;
    json_t *json = file ? json_loadf(file, 0, NULL) : NULL;
    if (file) (void)fclose(file);
    return json;
}
