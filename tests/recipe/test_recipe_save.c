/* Recipes saved as files and as command lines come back the same. */
#include "formats/text_file.h"
#include "load/load.h"
#include "os/atomic.h"
#include "ridgewarp_files.h"
#include "support/folder.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wordexp.h>

static const char RAMP[] = "0 red\n100 blue\n";
#define AWKWARD "it's \"$(a)\" #1.txt"

static rw_recipe *recipe_with_ramp(const char *keys, const char *path) {
    rw_error error;
    rw_recipe *recipe = make_recipe("%s", keys);
    assert_ok(atomic_write(path, RAMP, strlen(RAMP), &error), &error);
    assert_ok(rw_recipe_set(recipe, "ramp", path, &error), &error);
    assert_ok(recipe_attach_files(recipe, NULL, &error), &error);
    return recipe;
}

static void assert_loads_as(const RecipeOptions *options, const rw_recipe *expected) {
    LoadedRecipe loaded;
    rw_error error;
    assert_ok(recipe_load(options, &loaded, &error), &error);
    assert_int_equal(rw_recipe_identity(loaded.recipe), rw_recipe_identity(expected));
    loaded_recipe_release(&loaded);
}

/* wordexp splits the line as a shell does, and fails on anything that would run. */
static void the_command_line_gives_the_same_recipe(void **state) {
    (void)state;
    static const char *const KEYS[] = {"seed=1", "preset=alpine origin=-5,3 spacing=8",
                                       "preset=lesson seamless=true range=-1,1 size=7x9"};
    for (size_t index = 0; index < COUNT_OF(KEYS); index++) {
        rw_recipe *recipe = recipe_with_ramp(KEYS[index], AWKWARD);
        char *line = recipe_command_line(recipe);
        wordexp_t words;
        assert_int_equal(wordexp(line, &words, WRDE_NOCMD | WRDE_UNDEF), 0);
        assert_string_equal(words.we_wordv[1], "render");
        RecipeFlag flags[64];
        RecipeOptions options = {.flags = flags};
        for (size_t word = 2; word < words.we_wordc; word += 2) {
            flags[options.flag_count++] =
                (RecipeFlag){words.we_wordv[word] + 2, words.we_wordv[word + 1]};
        }
        assert_loads_as(&options, recipe);
        if (index == 0) assert_int_equal(options.flag_count, 2); /* source and ramp */
        wordfree(&words);
        free(line);
        rw_recipe_destroy(recipe);
    }
    assert_int_equal(remove(AWKWARD), 0);
}

static void a_saved_recipe_moves_with_its_folder(void **state) {
    (void)state;
    assert_int_equal(mkdir("old", 0700), 0);
    rw_recipe *recipe = recipe_with_ramp("preset=lesson", "old/" AWKWARD);
    rw_error error;
    assert_ok(rw_recipe_save(recipe, "old/a.ini", &error), &error);
    assert_int_equal(rw_recipe_save(recipe, "old/../old/" AWKWARD, NULL), RW_INVALID);
    assert_int_equal(rename("old", "new"), 0);
    assert_loads_as(&(RecipeOptions){.file = "new/a.ini"}, recipe);
    assert_int_equal(remove("new/a.ini") || remove("new/" AWKWARD) || remove("new"), 0);
    rw_recipe_destroy(recipe);
}

static void a_revision_keeps_a_files_name_and_no_recipe_takes_an_images(void **state) {
    (void)state;
    static const char ORIGINAL[] = "version = 2\nramp = ../colors.txt # shared\n";
    assert_int_equal(mkdir("worlds", 0700), 0);
    rw_recipe *recipe = recipe_with_ramp("seed=4", "colors.txt");
    rw_error error;
    char *text;
    assert_ok(rw_recipe_save_revised(recipe, ORIGINAL, "worlds/a.ini", &error), &error);
    assert_ok(read_text_file("worlds/a.ini", &text, &error), &error);
    assert_string_equal(text, "version = 2\nramp = ../colors.txt # shared\nseed = 4\n");
    assert_int_equal(rw_recipe_save(recipe, "worlds/a.png", NULL), RW_INVALID);
    assert_int_equal(remove("worlds/a.ini") || remove("worlds") || remove("colors.txt"), 0);
    free(text);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_command_line_gives_the_same_recipe),
        cmocka_unit_test(a_saved_recipe_moves_with_its_folder),
        cmocka_unit_test(a_revision_keeps_a_files_name_and_no_recipe_takes_an_images),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
