/* Renaming, copying and muting steps, and writing the result into the file that it came from. */
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#define OK(call) assert_ok(call, &error)

static rw_error error;

static const char WORLD[] = "# My world\n"
                            "version = 2\n"
                            "Extent:  2e3   # two kilometers\n"
                            "size = 24\n"
                            "\n"
                            "# Where the hills are\n"
                            "[far-north]   ; cold\n"
                            "type = shape\n"
                            "line = 0,0 500,100  # west\n"
                            "       # the pass\n"
                            "       2000,0       # east\n"
                            "width = 900\n"
                            "\n"
                            "[hills]\n"
                            "preset = hills\n"
                            "type = land\n"
                            "where = \"Far_North*far_north\" # squared\n"
                            "erosion = 0\n"
                            "# base = 300\n"
                            "\n"
                            "# ---- Built ----\n"
                            "\n"
                            "# The town\n"
                            "[town]\n"
                            "type = pad\n"
                            "circle = 900, 900, 200 # by the river\n"
                            "\n"
                            "# The end";

/* Also checks that the text says what the recipe does. */
static char *revised(const rw_recipe *recipe, const char *original) {
    size_t capacity = rw_recipe_revise(recipe, original, NULL, 0) + 1;
    char *text = allocate(capacity, 1);
    assert_int_equal(rw_recipe_revise(recipe, original, text, capacity), capacity - 1);
    rw_recipe *again = parse_recipe(text);
    if (rw_recipe_identity(again) != rw_recipe_identity(recipe)) fail_test("it differs:\n%s", text);
    rw_recipe_destroy(again);
    return text;
}

static void assert_revised(const rw_recipe *recipe, const char *original, const char *expected) {
    char *text = revised(recipe, original);
    assert_string_equal(text, expected);
    free(text);
}

static void a_file_that_was_not_edited_keeps_every_byte(void **state) {
    (void)state;
    const char *texts[] = {WORLD, "\xef\xbb\xbfversion = 2\r\nseed = 3;three\r\n\r\n"};
    for (size_t index = 0; index < COUNT_OF(texts) || rw_preset_at(index - COUNT_OF(texts));
         index++) {
        const char *text =
            index < COUNT_OF(texts) ? texts[index] : rw_preset_at(index - COUNT_OF(texts))->text;
        rw_recipe *recipe = parse_recipe(text);
        if (strstr(text, "version = 2")) assert_revised(recipe, text, text);
        free(revised(recipe, text));
        rw_recipe_destroy(recipe);
    }
}

static void edits_keep_the_comments_and_the_order(void **state) {
    (void)state;
    rw_recipe *recipe = parse_recipe(WORLD);
    OK(rw_recipe_rename_step(recipe, "far-north", "high-land", &error));
    OK(rw_recipe_add_step(recipe, "far-north", "noise", &error));
    OK(rw_recipe_remove_step(recipe, "town", &error));
    OK(rw_recipe_unset(recipe, "hills.erosion", &error));
    OK(rw_recipe_set(recipe, "high-land.line", "0,0 9,9", &error));
    change_recipe(recipe, "extent=3000 seed=5 hills.height=70 hills.preset=mesa");
    assert_revised(
        recipe, WORLD,
        "# My world\nversion = 2\nExtent:  3000   # two kilometers\nsize = 24\nseed = 5\n"
        "\n# Where the hills are\n[high-land]   ; cold\ntype = shape\n"
        "# west\n# the pass\nline = 0,0 9,9       # east\nwidth = 900\n"
        "\n[hills]\npreset = mesa\ntype = land\nwhere = high_land*high_land # squared\n"
        "height = 70\n# base = 300\n"
        "\n# ---- Built ----\n"
        "\n[far-north]\ntype = noise\n"
        "\n# The end");
    rw_recipe_destroy(recipe);
}

static void a_step_moves_with_its_comments(void **state) {
    (void)state;
    const char *original = "version = 2\r\n# A\r\n[a]\r\ntype = pad\r\ncircle = 1,2,3 # round\r\n"
                           "\r\n# B\r\n[b]\r\ntype = noise";
    rw_recipe *recipe = parse_recipe(original);
    OK(rw_recipe_move_step(recipe, "b", 0, &error));
    change_recipe(recipe, "a.rectangle=1,2,3,4 spacing=2");
    assert_revised(recipe, original,
                   "version = 2\r\nspacing = 2\r\n\r\n# B\r\n[b]\r\ntype = noise\r\n"
                   "# A\r\n[a]\r\ntype = pad\r\n# round\r\nrectangle = 1,2,3,4\r\n");
    rw_recipe_destroy(recipe);
}

static void a_layout_that_cannot_be_kept_costs_no_value(void **state) {
    (void)state;
    /* The mark of a second file's start, as cat leaves it, may not follow a list. */
    const char *joined =
        "version = 2\n\xef\xbb\xbf[a]\ntype = noise\n[b]\ntype = pad\ncircle = 1,2,3\n";
    rw_recipe *recipe = parse_recipe(joined);
    OK(rw_recipe_move_step(recipe, "b", 0, &error));
    free(revised(recipe, joined));
    free(revised(recipe, "no recipe at all"));
    rw_recipe_destroy(recipe);
}

static void a_version_1_file_gains_steps_and_keeps_its_ground(void **state) {
    (void)state;
    const char *original = "# Old\n[Shape]\nheight = 50 # low\n[Erosion]\nerosion = 0.5\n";
    rw_recipe *recipe = parse_recipe(original);
    OK(rw_recipe_add_step(recipe, "shape", "noise", &error));
    char *text = revised(recipe, original);
    assert_non_null(
        strstr(text, "# Old\nversion = 2\n# [Shape]\nheight = 50 # low\n# [Erosion]\n"));
    free(text);
    rw_recipe_destroy(recipe);
}

static void any_recipe_can_be_written_over_any_file(void **state) {
    (void)state;
    char *before = NULL;
    for (uint64_t seed = 0; seed < 40; seed++) {
        rw_recipe *drawn = random_stack(seed, seed % 2);
        size_t capacity = rw_recipe_print(drawn, NULL, 0) + 1;
        char *printed = allocate(capacity, 1);
        (void)rw_recipe_print(drawn, printed, capacity);
        rw_recipe *recipe = parse_recipe(printed);
        free(revised(recipe, WORLD));
        char *text = revised(recipe, before ? before : "");
        free(before);
        before = text;
        free(printed);
        rw_recipe_destroy(recipe);
        rw_recipe_destroy(drawn);
    }
    free(before);
}

static uint64_t fingerprint(const rw_recipe *recipe, rw_backend backend) {
    rw_context *context = make_context(backend);
    rw_stats stats;
    OK(rw_measure(context, recipe, rw_recipe_region(recipe), RW_LAYER_TERRAIN, &stats, &error));
    rw_context_destroy(context);
    return stats.fingerprint;
}

static void a_muted_step_is_as_if_it_were_not_there(void **state) {
    (void)state;
    rw_recipe *muted = parse_recipe(WORLD), *without = parse_recipe(WORLD);
    uint64_t whole = fingerprint(muted, RW_BACKEND_CPU);
    change_recipe(muted, "town.mute=true far-north.mute=true road.type=road road.mute=true");
    change_recipe(without, "hills.where=0");
    OK(rw_recipe_remove_step(without, "town", &error));
    uint64_t expected = fingerprint(without, RW_BACKEND_CPU);
    assert_int_not_equal(whole, expected);
    assert_int_equal(fingerprint(muted, RW_BACKEND_CPU), expected);
    assert_int_equal(fingerprint(muted, RW_BACKEND_REFERENCE), expected);
    assert_string_equal(rw_recipe_step_at(muted, 3).type, "formula");
    free(revised(muted, WORLD));

    change_recipe(muted, "town.mute=false far-north.mute=false");
    assert_int_equal(fingerprint(muted, RW_BACKEND_CPU), whole);
    rw_recipe_destroy(without);
    rw_recipe_destroy(muted);
}

static void copies_and_unset_keys_follow_the_preset(void **state) {
    (void)state;
    rw_recipe *recipe = parse_recipe(WORLD), *preset = make_recipe("preset=hills");
    OK(rw_recipe_copy_step(recipe, "hills", "downs", &error));
    assert_string_equal(rw_recipe_step_at(recipe, 2).name, "downs");
    assert_true(rw_recipe_step_reads(recipe, "downs", "far-north"));
    assert_false(rw_recipe_step_reads(recipe, "downs", "hills"));
    assert_true(rw_recipe_is_set(recipe, "downs.erosion"));
    OK(rw_recipe_unset(recipe, "downs.erosion", &error));
    assert_false(rw_recipe_is_set(recipe, "downs.erosion"));
    assert_near(recipe_number(recipe, "downs.erosion", 0), recipe_number(preset, "erosion", 0), 0);
    assert_near(recipe_number(recipe, "hills.erosion", 0), 0, 0);

    uint64_t identity = rw_recipe_identity(recipe);
    const char *taken[] = {"Town", "slope", "2nd", ""};
    for (size_t index = 0; index < COUNT_OF(taken); index++) {
        assert_int_equal(rw_recipe_rename_step(recipe, "hills", taken[index], NULL), RW_INVALID);
        assert_int_equal(rw_recipe_copy_step(recipe, "hills", taken[index], NULL), RW_INVALID);
    }
    assert_int_equal(rw_recipe_identity(recipe), identity);
    rw_recipe_destroy(preset);
    rw_recipe_destroy(recipe);
}

static void a_curve_passes_through_the_points_of_its_key(void **state) {
    (void)state;
    rw_recipe *recipe = parse_recipe(WORLD);
    rw_point points[3], curve[200];
    assert_int_equal(rw_recipe_points(recipe, "far-north.line", points, 3), 3);
    assert_int_equal(rw_recipe_points(recipe, "hills.where", NULL, 0), 0);
    size_t count = rw_curve_points(points, 3, curve, COUNT_OF(curve)), passes = 0;
    assert_in_range(count, 4, COUNT_OF(curve));
    for (size_t index = 0; index < count; index++)
        passes += curve[index].x == 500 && curve[index].y == 100;
    assert_int_equal(passes, 1);
    assert_near(curve[count - 1].x, 2000, 0);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_was_not_edited_keeps_every_byte),
        cmocka_unit_test(edits_keep_the_comments_and_the_order),
        cmocka_unit_test(a_step_moves_with_its_comments),
        cmocka_unit_test(a_layout_that_cannot_be_kept_costs_no_value),
        cmocka_unit_test(a_version_1_file_gains_steps_and_keeps_its_ground),
        cmocka_unit_test(any_recipe_can_be_written_over_any_file),
        cmocka_unit_test(a_muted_step_is_as_if_it_were_not_there),
        cmocka_unit_test(copies_and_unset_keys_follow_the_preset),
        cmocka_unit_test(a_curve_passes_through_the_points_of_its_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
