/* A recipe and its clones measure one ground once, and the library's calls for steps. */
#include "support/support.h"

#include <stdlib.h>

#define WORLD                                                                                      \
    "size=48 frame=0,0,8192,8192 octaves=3 fit=0,900 sea-share=0.3 erosion=0.5 erosion-levels=0 "  \
    "[hill] type=land input=@sketch blend=add [town] type=pad circle=3000,3000,600 "               \
    "[way] type=road line=0,0;3000,3000;8000,4000 width=200"

static void a_clone_reuses_a_survey_only_for_the_same_ground(void **state) {
    static const struct {
        const char *change;
        bool reuses;
    } cases[] = {
        {"light=10,20 ramp=desert hill.snow-line=5", true},
        {"origin=700,-300 size=40x30 extent=5000", true},
        {"seed=2", false},
        {"frame=0,0,4000,4000", false},
        {"erosion-levels=1", false},
        {"resample-width=900", false},
        {"hill.input=@painting", false},
        {"way.line=0,0;3000,3000;4000,8000", false},
        {"town.circle=5000,3000,600", false},
    };
    rw_recipe *recipe = make_recipe("resample-width=100 " WORLD);
    assert_true(rw_recipe_awaits_survey(recipe, "sea-level"));
    assert_false(rw_recipe_awaits_survey(recipe, "seed"));
    float *heights = render_heights(*state, recipe);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        rw_recipe *clone = clone_recipe(recipe);
        change_recipe(clone, "%s", cases[index].change);
        if (rw_recipe_awaits_survey(clone, "town.level") == cases[index].reuses)
            fail_test("wrong about %s", cases[index].change);
        if (cases[index].reuses) {
            rw_recipe *fresh = make_recipe("resample-width=100 " WORLD);
            change_recipe(fresh, "%s", cases[index].change);
            Frame expected = render_frame(*state, fresh, rw_recipe_region(fresh));
            Frame frame = render_frame(*state, clone, expected.region);
            assert_true(frame_matches(&frame, &expected));
            frame_release(&expected);
            frame_release(&frame);
            rw_recipe_destroy(fresh);
        }
        rw_recipe_destroy(clone);
    }
    free(heights);
    rw_recipe_destroy(recipe);
}

static void the_derived_sea_level_covers_its_share(void **state) {
    rw_recipe *recipe = make_recipe("size=256 fit=0,1200 sea-share=0.3 erosion=1 erosion-levels=2");
    float *heights = render_heights(*state, recipe);
    double sea = recipe_number(recipe, "sea-level", 0);
    assert_near(quantile_of(heights, (size_t)256 * 256, 0.3), sea, 3);
    free(heights);
    rw_recipe_destroy(recipe);
}

static void steps_are_moved_and_removed_by_name(void **state) {
    (void)state;
    rw_recipe *recipe = make_recipe("[a] type=noise [b] type=formula value=a [c] type=noise");
    uint64_t identity = rw_recipe_identity(recipe);
    rw_error error;
    assert_ok(rw_recipe_move_step(recipe, "A", 2, &error), &error);
    assert_string_equal(rw_recipe_step_at(recipe, 2).name, "a");
    assert_int_equal(rw_recipe_check(recipe, &error), RW_INVALID);
    assert_int_equal(rw_recipe_move_step(recipe, "a", 3, &error), RW_INVALID);
    assert_int_equal(rw_recipe_add_step(recipe, "B", "noise", &error), RW_INVALID);
    assert_ok(rw_recipe_move_step(recipe, "a", 0, &error), &error);
    assert_true(rw_recipe_identity(recipe) == identity);
    assert_ok(rw_recipe_remove_step(recipe, "b", &error), &error);
    assert_string_equal(rw_recipe_step_at(recipe, 1).name, "c");
    assert_null(rw_recipe_step_at(recipe, 2).name);
    assert_ok(rw_recipe_check(recipe, &error), &error);
    rw_recipe_destroy(recipe);
}

static void a_preset_does_not_move_a_step_s_heights_in_meters(void **state) {
    const char *stamp = "size=40 [a] type=land rectangle=0,0,8000,8000 erosion=0";
    rw_recipe *plain = make_recipe("%s input=@survey", stamp);
    float *expected = render_heights(*state, plain);
    for (int order = 0; order < 2; order++) {
        rw_recipe *recipe = make_recipe(
            "%s %s", stamp, order ? "input=@survey preset=mesa" : "preset=mesa input=@survey");
        float *heights = render_heights(*state, recipe);
        assert_memory_equal(heights, expected, sizeof(float[40][40]));
        free(heights);
        rw_recipe_destroy(recipe);
    }
    free(expected);
    rw_recipe_destroy(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clone_reuses_a_survey_only_for_the_same_ground),
        cmocka_unit_test(the_derived_sea_level_covers_its_share),
        cmocka_unit_test(steps_are_moved_and_removed_by_name),
        cmocka_unit_test(a_preset_does_not_move_a_step_s_heights_in_meters),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
