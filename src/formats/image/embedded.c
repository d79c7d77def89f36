#include "formats/image/embedded.h"

#include "os/error.h"
#include "os/file.h"
#include "os/memory_stream.h"
#include "text/recipe_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char window_mark[] = "# window = ";

bool embedded_rgb_range(Format format, double range[2]) {
    if (format != FORMAT_TERRAIN_RGB && format != FORMAT_TERRARIUM) return false;
    range[0] = format == FORMAT_TERRARIUM ? -32768 : -10000;
    range[1] = range[0] + MAX_RGB_CODE / (format == FORMAT_TERRARIUM ? 256.0 : 10.0);
    return true;
}

/* Both paths are absolute. A name never stands bare, as it might be that of a built-in choice. */
static void print_relative(const char *name, const char *path, FILE *stream) {
    size_t shared = 0;
    for (size_t index = path_root_length(name);
         same_root(name, path) && name[index] && name[index] == path[index]; index++)
        if (name[index] == '/') shared = index + 1;
    (void)fputs(shared && !strchr(path + shared, '/') ? "\"./" : "\"", stream);
    for (const char *letter = path + shared; shared && *letter; letter++)
        if (*letter == '/') (void)fputs("../", stream);
    for (name += shared; *name; name++)
        (void)(*name == '"' ? fputs("\"\"", stream) : fputc(*name, stream));
    (void)fputs("\"\n", stream);
}

/* The text is edited, since renaming a file in the recipe would drop the hash of its content. */
static void print_line(const rw_recipe *recipe, const char *prefix, const char *line,
                       const char *path, FILE *stream) {
    int length = (int)strcspn(line, " \n");
    char *name = recipe_file_name(recipe, path_format("%s%.*s", prefix, length, line).text);
    if (name && path_is_absolute(name)) {
        (void)fprintf(stream, "%.*s = ", length, line);
        print_relative(name, path, stream);
    } else {
        (void)fprintf(stream, "%.*s\n", (int)strcspn(line, "\n"), line);
    }
    free(name);
}

char *embedded_print(const rw_recipe *recipe, rw_region region, const char *path) {
    char *lines = recipe_text(recipe);
    char *absolute = absolute_path(".", is_standard_output(path) ? "-" : path);
    MemoryStream memory;
    FILE *stream = lines && absolute ? memory_stream_open(&memory) : NULL;
    Path prefix = {""}; /* of the keys in the present section */
    for (const char *line = lines; stream && *line; line = strchr(line, '\n') + 1) {
        if (*line == '[') prefix = path_format("%.*s.", (int)strcspn(line + 1, "]"), line + 1);
        print_line(recipe, prefix.text, line, absolute, stream);
    }
    free(lines);
    free(absolute);
    if (!stream) return NULL;
    rw_region whole = rw_recipe_region(recipe);
    if (memcmp(&region, &whole, sizeof region) != 0)
        (void)fprintf(stream, "%s%d,%d,%u,%u\n", window_mark, region.x, region.y, region.width,
                      region.height);
    return memory_stream_close(&memory);
}

char *embedded_recipe_text(const rw_recipe *recipe, const char *path) {
    return embedded_print(recipe, rw_recipe_region(recipe), path);
}

bool embedded_numbers(const char *text, double *numbers, size_t count) {
    for (size_t index = 0; index < count; index++) {
        char *end;
        numbers[index] = strtod(text, &end);
        if (end == text || !isfinite(numbers[index])) return false;
        text = *end ? end + 1 : end;
    }
    return !*text;
}

static bool parse_window(const char *text, rw_region *window) {
    double numbers[4];
    if (!embedded_numbers(text, numbers, 4)) return false;
    for (size_t index = 0; index < 4; index++)
        if (numbers[index] < (index < 2 ? INT32_MIN : 1) || numbers[index] > INT32_MAX)
            return false;
    *window = (rw_region){(int32_t)numbers[0], (int32_t)numbers[1], (uint32_t)numbers[2],
                          (uint32_t)numbers[3]};
    return true;
}

rw_status embedded_parse(const char *text, size_t length, EmbeddedRecipe *recipe, rw_error *error) {
    *recipe = (EmbeddedRecipe){.text = strndup(text, length)};
    if (!recipe->text) return fail_no_memory(error);
    for (const char *line = recipe->text; (line = strchr(line, '\n'));)
        if (!strncmp(++line, window_mark, sizeof window_mark - 1))
            parse_window(line + sizeof window_mark - 1, &recipe->window);
    return RW_OK;
}
