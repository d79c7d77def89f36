/* What ridgewarp_files.h promises beyond what the command line shows. */
#include "os/path.h"
#include "ridgewarp_files.h"
#include "support/folder.h"
#include "support/support.h"

#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static rw_export *plan(const rw_setting *settings, size_t count) {
    const rw_setting keys[] = {{"source", "noise"}, {"size", "40"}, {"spacing", "0.3"}};
    rw_recipe *recipe;
    rw_export *job;
    rw_error error;
    assert_ok(rw_recipe_load(NULL, keys, COUNT_OF(keys), NULL, &recipe, &error), &error);
    assert_ok(rw_export_create(recipe, NULL, settings, count, &job, &error), &error);
    rw_recipe_destroy(recipe);
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_CPU;
    rw_export_set_options(job, &options);
    return job;
}

static bool until_the_third_tile(double fraction, void *user) {
    double *latest = user;
    assert_true(fraction >= *latest && fraction <= 1);
    *latest = fraction;
    return fraction <= 0.5;
}

static void a_cancelled_export_runs_again_from_its_finished_tiles(void **state) {
    (void)state;
    const rw_setting settings[] = {{"output", "t{x}.png"}, {"tiles", "4x1"}, {"resume", "true"}};
    rw_export *job = plan(settings, COUNT_OF(settings));
    double latest = 0;
    rw_export_set_progress(job, until_the_third_tile, &latest);
    assert_int_equal(rw_export_run(job, NULL, NULL), RW_CANCELLED);
    assert_string_equal(rw_export_describe(job)->summary, "");
    assert_int_not_equal(access("t.manifest.json", F_OK), 0);

    rw_export_set_progress(job, NULL, NULL);
    assert_int_equal(rw_export_run(job, NULL, NULL), RW_OK);
    assert_int_equal(rw_export_describe(job)->reused, 2);
    assert_int_equal(rw_export_describe(job)->written, 2);
    assert_int_equal(access("t.manifest.json", F_OK), 0);
    rw_export_destroy(job);
}

static void a_file_that_appears_after_the_plan_is_not_replaced(void **state) {
    (void)state;
    rw_export *job = plan(NULL, 0);
    FILE *mine = fopen("height.png", "w+");
    assert_true(mine && fputs("mine", mine) >= 0 && fclose(mine) == 0);
    assert_int_equal(rw_export_run(job, NULL, NULL), RW_INVALID);
    assert_false(rw_is_image_file("height.png") || access("terrain.png", F_OK) == 0);
    rw_export_destroy(job);
}

static void settings_are_checked_and_names_may_be_literal(void **state) {
    (void)state;
    rw_recipe *recipe = make_recipe("size=8");
    rw_export *job = NULL;
    rw_error error;
    assert_int_equal(rw_export_create(recipe, NULL, &(rw_setting){"tilse", "2x2"}, 1, &job, &error),
                     RW_INVALID);
    assert_says(error.message, "did you mean tiles?");
    const rw_setting settings[] = {{"output", "{x}{draft}.png"}, {"literal-names", "true"}};
    assert_int_equal(rw_export_create(recipe, NULL, settings, 1, &job, NULL), RW_INVALID);
    rw_recipe_destroy(recipe);
    job = plan(settings, 2);
    assert_int_equal(rw_export_run(job, NULL, NULL), RW_OK);
    assert_true(rw_is_image_file("{x}{draft}.png"));
    rw_export_destroy(job);
}

static size_t export_mesh(char *text, size_t capacity) {
    rw_export *job = plan(&(rw_setting){"output", "a.obj"}, 1);
    assert_int_equal(rw_export_run(job, NULL, NULL), RW_OK);
    rw_export_destroy(job);
    FILE *file = fopen("a.obj", "rb");
    assert_non_null(file);
    size_t size = fread(text, 1, capacity, file);
    (void)fclose(file);
    return size;
}

static void the_caller_s_locale_and_rounding_change_no_byte(void **state) {
    (void)state;
    static char usual[1 << 16], foreign[1 << 16];
    size_t size = export_mesh(usual, sizeof usual);
    assert_non_null(setlocale(LC_ALL, "tr_TR.UTF-8"));
    assert_int_equal(fesetround(FE_UPWARD), 0);
    assert_int_equal(export_mesh(foreign, sizeof foreign), size);
    assert_int_equal(fegetround(), FE_UPWARD);
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_memory_equal(usual, foreign, size);
}

static void check_size(const char *target, uint32_t samples, uint32_t tiles) {
    Path size = path_format("%u", samples), grid = path_format("%ux%u", tiles, tiles);
    const rw_setting keys[] = {
        {"source", "noise"}, {"spacing", "1"}, {"size", size.text}, {"target", target}};
    const rw_setting settings[] = {{"target", target}, {"layers", "height"}, {"tiles", grid.text}};
    rw_recipe *recipe;
    rw_export *job;
    rw_error error;
    assert_ok(rw_recipe_load(NULL, keys, COUNT_OF(keys), NULL, &recipe, &error), &error);
    assert_ok(rw_export_create(recipe, NULL, settings, COUNT_OF(settings), &job, &error), &error);
    rw_export_destroy(job);
    rw_recipe_destroy(recipe);
}

static void each_target_takes_the_sizes_that_it_offers(void **state) {
    (void)state;
    for (size_t index = 0; rw_target_name(index); index++) {
        for (const uint32_t *side = rw_target_describe(index).sides; *side; side++) {
            for (uint32_t tiles = 1; tiles <= 8 && *side * tiles < 10000; tiles *= 2)
                check_size(rw_target_name(index), rw_target_tiled_side(index, *side, tiles), tiles);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cancelled_export_runs_again_from_its_finished_tiles),
        cmocka_unit_test(a_file_that_appears_after_the_plan_is_not_replaced),
        cmocka_unit_test(settings_are_checked_and_names_may_be_literal),
        cmocka_unit_test(each_target_takes_the_sizes_that_it_offers),
        cmocka_unit_test(the_caller_s_locale_and_rounding_change_no_byte),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
