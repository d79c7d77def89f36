/* Recipes as text: numbers, files as people save them, refusals and limits. */
#include "support/support.h"

#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char CLEAN[] = "version = 1\nsize = 96x64\norigin = -5.5,3\nwarp = 0.6\n"
                            "warp-levels = 2\nsource = diamond-square\nseamless = true\n"
                            "ramp = winter\n";

typedef struct Text {
    char text[8192];
} Text;

static Text printed(const rw_recipe *recipe) {
    Text result;
    assert_in_range(rw_recipe_print(recipe, result.text, sizeof result.text), 1, sizeof result - 1);
    return result;
}

static Text reprinted(const char *text) {
    rw_recipe *recipe = parse_recipe(text);
    Text result = printed(recipe);
    rw_recipe_destroy(recipe);
    return result;
}

static void assert_same_recipe(const char *text, const char *clean) {
    Text actual = reprinted(text), expected = reprinted(clean);
    assert_string_equal(actual.text, expected.text);
}

static void files_as_people_save_them_read_as_clean_ones(void **state) {
    (void)state;
    static const char *const VARIANTS[] = {
        "\xef\xbb\xbfversion = 1\r\nsize = 96x64\r\norigin = -5.5,3\r\nwarp = 0.6\r\n"
        "warp-levels = 2\r\nsource = diamond-square\r\nseamless = true\r\nramp = winter",
        "size=96X64\rorigin=-5.5 3\rwarp=.6\rwarp_levels=2.0\rsource=diamond_square\rseamless=1\r"
        "ramp=winter\r",
        "[terrain] ; all of it\n  Size = 96 x 64  # samples\n\tORIGIN : -5.5 , +3\n\n"
        "    Warp = 6e-1; strength\n  Warp_Levels = 2# two\n Source = Diamond-Square ; classic\n"
        " seamless = Yes \n ramp = WINTER # cold\n",
        "version = \"1\"\nsize = \"96x64\" # a\norigin = '-5.5,3'\nwarp = \"0.6\";b\n"
        "warp-levels = '2'\nsource = \"diamond-square\"\nseamless = 'on'\nramp = \"winter\"\n",
        "size = 96\xc3\x97"
        "64\norigin = \xe2\x88\x92"
        "5.5,3\nwarp\xc2\xa0=\xc2\xa0"
        "0.6\xc2\xa0\nwarp-levels = 2\nsource = \xe2\x80\x9c"
        "diamond-square\xe2\x80\x9d\nseamless = true\nramp = winter\n",
    };
    for (size_t index = 0; index < COUNT_OF(VARIANTS); index++) {
        assert_same_recipe(VARIANTS[index], CLEAN);
    }
}

static void long_lines_are_read_whole(void **state) {
    (void)state;
    enum { LENGTH = 100000 };
    char *text = allocate(LENGTH * 4, 1);
    (void)sprintf(text, "# %0*d seed = 9\n%*sgain = 0.25%0*d\n", LENGTH, 0, LENGTH, "", LENGTH, 0);
    assert_same_recipe(text, "gain = 0.25");
    free(text);
}

static void assert_refused(const char *text, size_t length, const char *phrase) {
    rw_recipe *recipe = parse_recipe(CLEAN);
    Text before = printed(recipe);
    rw_error error;
    assert_int_equal(rw_recipe_parse(recipe, text, length, "a.ini", &error), RW_INVALID);
    assert_says(error.message, phrase);
    Text after = printed(recipe);
    assert_string_equal(after.text, before.text);
    rw_recipe_destroy(recipe);
}

static void a_fault_is_named_with_its_line_and_changes_nothing(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"seed = 2\r\n\r\noctaves = 40", "a.ini:3: octaves is 40; use 1 to 20"},
        {"seed = 2\nwrap = 1", "a.ini:2: unknown key wrap; did you mean warp?"},
        {"warp_levels = 1\n#\nWarp-Levels = 1", "a.ini:3: Warp-Levels is repeated; it is also set "
                                                "on line 1"},
        {"gain = 0,5", "comma in a number is ambiguous"},
        {"size = 1,024", "comma in a number is ambiguous"},
        {"origin = 1,5,2,5", "comma in a number is ambiguous"},
        {"bump = 1,5 2,5", "a.ini:1: bump is 1,5 2,5"},
        {"size = 1 024", "use N or WxH"},
        {"size = 512;256", "use N or WxH"},
        {"origin = 4", "use the numbers X,Y"},
        {"origin = 0,2e9", "use -1000000000 to 1000000000 for Y"},
        {"octaves = 2.5", "use a whole number from 1 to 20"},
        {"warp = nan", "warp is nan; use a number from 0 to 4"},
        {"warp = 1e999", "use 0 to 4"},
        {"seed = 4294967296", "use 0 to 4294967295"},
        {"seed = 0x10", "use a whole number"},
        {"seed =", "seed is empty"},
        {"noise = simplx", "did you mean simplex?"},
        {"range = 5,5", "use a MIN below the MAX"},
        {"terraces = 1e-9", "use 0, or at least 0.001"},
        {"future = 1\nversion = 3", "a.ini:2: version is 3"},
        {"[north]\ntype = shape", "a.ini:2: steps need version = 2"},
        {"ramp = \"a.cpt", "closing quote is missing"},
        {"ramp = \"a\" b", "b follows the closing quote"},
        {"My alps\n", "a.ini:1: cannot read My alps; write KEY = VALUE"},
        {"caf\xe9 = 1", "unknown key caf?"},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        assert_refused(CASES[index][0], strlen(CASES[index][0]), CASES[index][1]);
    }
    assert_refused("\xff\xfes\0e\0", 6, "save recipes as UTF-8");
}

static void a_recipe_may_have_one_mebibyte(void **state) {
    (void)state;
    enum { LIMIT = 1 << 20 };
    char *text = allocate(LIMIT + 2, 1);
    memset(text, '\n', LIMIT);
    rw_recipe_destroy(parse_recipe(text));
    text[LIMIT] = '\n';
    assert_refused(text, LIMIT + 1, "at most 1 MiB");
    free(text);
}

static void file_names_survive_printing(void **state) {
    (void)state;
    static const char *const NAMES[] = {
        "take#2;b.png", " a # b ", "\"a\" 'b'", "C:\\maps\\a.cpt", "\xe2\x80\x9c\xc3\xa9", "#1=2"};
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) {
        rw_recipe *recipe = parse_recipe("");
        assert_int_equal(rw_recipe_set(recipe, "mask", NAMES[index], NULL), RW_OK);
        Text text = printed(recipe);
        rw_recipe *again = parse_recipe(text.text);
        (void)rw_recipe_get(again, "mask", text.text, sizeof text.text);
        assert_string_equal(text.text, NAMES[index]);
        assert_int_equal(rw_recipe_set(recipe, "mask", "a\nseed = 2", NULL), RW_INVALID);
        rw_recipe_destroy(recipe);
        rw_recipe_destroy(again);
    }
    assert_same_recipe("mask = take#2;b.png ; mine", "mask = 'take#2;b.png'");
}

/* The C library, in the C locale, is the independent reader and writer. */
static void numbers_agree_with_the_c_library(void **state) {
    (void)state;
    rw_recipe *recipe = parse_recipe("");
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        double number = ldexp(random_between(&random, -1, 1), 19 - (int)random_below(&random, 70));
        char text[400];
        assert_int_equal(rw_recipe_set_numbers(recipe, "base", &number, 1, NULL), RW_OK);
        (void)rw_recipe_get(recipe, "base", text, sizeof text);
        assert_true(strtod(text, NULL) == number);
        (void)snprintf(text, sizeof text, round % 2 ? "%.*f" : "%.*E", round % 30, number);
        assert_int_equal(rw_recipe_set(recipe, "base", text, NULL), RW_OK);
        assert_true(recipe_number(recipe, "base", 0) == strtod(text, NULL));
    }
    rw_recipe_destroy(recipe);
}

static void locale_and_rounding_mode_change_nothing(void **state) {
    (void)state;
    static const char TEXT[] =
        "size = 777x333\nextent = 1000.1\norigin = 0.3,-1234567.7\ngain = 0.7";
    rw_recipe *recipe = parse_recipe(TEXT);
    Text expected = printed(recipe);
    uint64_t identity = rw_recipe_identity(recipe);
    rw_recipe_destroy(recipe);

    assert_non_null(setlocale(LC_ALL, "tr_TR.UTF-8")); /* a decimal comma, and a dotless i */
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_int_equal(fesetround(FE_UPWARD), 0);
    recipe = parse_recipe(TEXT);
    assert_int_equal(rw_recipe_set(recipe, "RIDGE", "OFF", NULL), RW_OK);
    Text actual = printed(recipe);
    uint64_t actual_identity = rw_recipe_identity(recipe);
    int mode = fegetround();
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_non_null(setlocale(LC_ALL, "C"));

    assert_int_equal(mode, FE_UPWARD);
    assert_string_equal(actual.text, expected.text);
    assert_int_equal(actual_identity, identity);
    rw_recipe_destroy(recipe);
}

static void printing_behaves_as_snprintf(void **state) {
    (void)state;
    rw_recipe *recipe = parse_recipe(CLEAN);
    char text[8] = "#######";
    Text whole = printed(recipe);
    assert_int_equal(rw_recipe_print(recipe, NULL, 0), strlen(whole.text));
    assert_int_equal(rw_recipe_get(recipe, "origin", text, 4), strlen("-5.5,3"));
    assert_memory_equal(text, "-5.\0###", sizeof text);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_read_as_clean_ones),
        cmocka_unit_test(long_lines_are_read_whole),
        cmocka_unit_test(a_fault_is_named_with_its_line_and_changes_nothing),
        cmocka_unit_test(a_recipe_may_have_one_mebibyte),
        cmocka_unit_test(file_names_survive_printing),
        cmocka_unit_test(numbers_agree_with_the_c_library),
        cmocka_unit_test(locale_and_rounding_mode_change_nothing),
        cmocka_unit_test(printing_behaves_as_snprintf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
