#include "support.h"

#include "cli/brief_recipe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void apply_words(rw_recipe *recipe, const char *format, va_list arguments) {
    char words[2048];
    assert_in_range(vsnprintf(words, sizeof words, format, arguments), 0, sizeof words - 1);
    rw_error error;
    if (brief_recipe_apply(recipe, words, &error) != RW_OK) {
        fail_test("%s: %s", words, error.message);
    }
}

rw_recipe *make_recipe(const char *format, ...) {
    rw_recipe *recipe = NULL;
    rw_error error;
    assert_ok(rw_recipe_create(&recipe, &error), &error);
    va_list arguments;
    va_start(arguments, format);
    apply_words(recipe, format, arguments);
    va_end(arguments);
    return recipe;
}

void change_recipe(rw_recipe *recipe, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    apply_words(recipe, format, arguments);
    va_end(arguments);
}

rw_recipe *parse_recipe(const char *text) {
    rw_recipe *recipe = NULL;
    rw_error error;
    assert_ok(rw_recipe_create(&recipe, &error), &error);
    assert_ok(rw_recipe_parse(recipe, text, strlen(text), "a.ini", &error), &error);
    return recipe;
}

rw_recipe *clone_recipe(const rw_recipe *recipe) {
    rw_recipe *clone = NULL;
    rw_error error;
    assert_ok(rw_recipe_clone(recipe, &clone, &error), &error);
    return clone;
}

rw_recipe *reprint_recipe(const rw_recipe *recipe) {
    size_t capacity = rw_recipe_print(recipe, NULL, 0) + 1;
    char *text = allocate(capacity, 1);
    rw_recipe_print(recipe, text, capacity);
    rw_recipe *twin = parse_recipe(text);
    free(text);
    return twin;
}

double recipe_number(const rw_recipe *recipe, const char *key, size_t component) {
    double numbers[RW_MAX_COMPONENTS] = {0};
    assert_true(component < rw_recipe_numbers(recipe, key, numbers));
    return numbers[component];
}

void show_recipe(const rw_recipe *recipe) {
    const rw_parameter *row = NULL;
    for (size_t index = 0; (row = rw_parameter_at(index)); index++) {
        char value[256];
        rw_recipe_get(recipe, row->key, value, sizeof value);
        if (rw_recipe_uses(recipe, row->key)) fprintf(stderr, "%s=%s ", row->key, value);
    }
    static char text[1 << 16];
    rw_recipe_print(recipe, text, sizeof text);
    const char *steps = strstr(text, "\n[");
    fputs(steps ? steps : "\n", stderr);
}
