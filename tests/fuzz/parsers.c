#include "fuzz/parsers.h"

#include "formats/ramp/parse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *claim, const char *text) {
    if (holds) return;
    (void)fprintf(stderr, "not so: %s, for this text:\n%s\n", claim, text);
    abort();
}

static void require_clear_refusal(rw_status status, const rw_error *error, const char *text) {
    require(status == RW_INVALID && strncmp(error->message, "fuzz", 4) == 0 &&
                !strpbrk(error->message, "\r\n"),
            "a refusal is one line that names the file", text);
}

/* The name of a step's preset is printed as a comment, which is not read back. */
static void drop_preset_names(char *text) {
    for (char *start; (start = strstr(text, "\n# preset = "));) {
        const char *end = strchr(start + 1, '\n');
        memmove(start, end, strlen(end) + 1);
    }
}

static void try_recipe(const char *text, size_t size) {
    static char first[1 << 20], second[1 << 20];
    rw_recipe *recipe, *again;
    require(rw_recipe_create(&recipe, NULL) == RW_OK, "there is memory", text);
    require(rw_recipe_create(&again, NULL) == RW_OK, "there is memory", text);
    rw_error error;
    rw_status status = rw_recipe_parse(recipe, text, size, "fuzz", &error);
    size_t length = rw_recipe_print(recipe, first, sizeof first);
    if (status == RW_OK) {
        (void)rw_recipe_check(recipe, &error);
        require(rw_recipe_parse(again, first, length, "fuzz", NULL) == RW_OK,
                "a printed recipe can be read", text);
    } else {
        require_clear_refusal(status, &error, text);
    }
    (void)rw_recipe_print(again, second, sizeof second);
    drop_preset_names(first);
    require(strcmp(first, second) == 0 && rw_recipe_identity(recipe) == rw_recipe_identity(again),
            "a recipe reads back the same, and a refused one changes nothing", text);
    rw_recipe_destroy(recipe);
    rw_recipe_destroy(again);
}

static void try_ramp(const char *text, const char *name) {
    static RampStops ramp;
    rw_error error;
    rw_status status = ramp_parse(text, name, &ramp, &error);
    if (status == RW_OK) {
        require(ramp.count >= 1 && ramp.count <= RW_MAX_RAMP_STOPS, "a ramp has stops", text);
    } else {
        require_clear_refusal(status, &error, text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) abort();
    memcpy(text, bytes, size);
    try_recipe(text, size);
    try_ramp(text, "fuzz.txt");
    try_ramp(text, "fuzz.cpt");
    free(text);
    return 0;
}
