/* What eroded images cost, counted in their plans, and that the savings change no sample. */
#include "api/tiles.h"
#include "recipe/settings.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

/* Cells of all passes of the terrain picture, each counted once more for each octave or tap. */
static double planned_work(const rw_context *context, const rw_recipe *recipe) {
    rw_error error;
    assert_ok(rw_recipe_check(recipe, &error), &error);
    rw_region region = rw_recipe_region(recipe);
    rw_output output = {RW_LAYER_TERRAIN, RW_PICTURE,
                        allocate((size_t)region.width * region.height, 4),
                        4 * (size_t)region.width};
    Tiles tiles = {recipe_settings(recipe), region, &output, .output_count = 1};
    Job job = tiles_job(context, &tiles);
    Plan plan = {0};
    double work = 0;
    for (size_t tile = 0; tile < job.tile_count; tile++) {
        assert_ok(job_plan(&job, tile, false, &plan, &error), &error);
        for (const Pass *pass = plan.passes; pass < plan.passes + plan.pass_count; pass++) {
            work += (double)pass->width * pass->height * (1 + pass->variant.count);
        }
    }
    plan_free(&plan);
    free(output.samples);
    return work;
}

static void a_smaller_image_never_costs_more(void **state) {
    (void)state;
    static const char *const worlds[] = {"preset=alpine", "preset=alpine seamless=true",
                                         "preset=canyon", "preset=alpine erosion-levels=7"};
    static const int sizes[] = {700, 512, 256, 100, 64, 32, 16, 8, 5, 3, 2, 1};
    rw_context *context = make_cpu_context(RW_SIMD_AUTO, 2);
    for (size_t world = 0; world < COUNT_OF(worlds); world++) {
        rw_recipe *recipe = make_recipe("%s size=1024 drainage=local", worlds[world]);
        double whole = planned_work(context, recipe);
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            change_recipe(recipe, "size=%d", sizes[i]);
            double share = planned_work(context, recipe) / whole;
            if (share > 1) fail_test("%s at %d costs %.2f of 1024", worlds[world], sizes[i], share);
        }
        rw_recipe_destroy(recipe);
    }
    rw_context_destroy(context);
}

static void far_samples_are_those_of_the_dense_image(void **state) {
    enum { SIZE = 1024 };
    for (int seamless = 0; seamless < 2; seamless++) {
        rw_recipe *recipe =
            make_recipe("size=%d extent=4096 scale=512 octaves=3 erosion=1 "
                        "erosion-scale=16 erosion-levels=2 origin=-1001,-77 seamless=%d",
                        SIZE, seamless);
        float *dense = render_heights(*state, recipe);
        for (int size = 2; size <= 32; size *= 4) {
            change_recipe(recipe, "size=%d", size);
            float *sparse = render_heights(*state, recipe);
            for (int i = 0; i < size * size; i++) {
                int column = i % size * (SIZE / size), row = i / size * (SIZE / size);
                assert_near(sparse[i], dense[row * SIZE + column], 0);
            }
            free(sparse);
        }
        free(dense);
        rw_recipe_destroy(recipe);
    }
}

static void shading_of_any_reach_is_the_same_in_any_window(void **state) {
    static const int reaches[] = {1, 2, 5};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        rw_recipe *recipe = make_recipe(
            "spacing=200 erosion=1 erosion-levels=0 light=200,5 shade-reach=%d", reaches[i]);
        Frame whole = render_frame(*state, recipe, (rw_region){0, 0, 50, 50});
        Frame part = render_frame(*state, recipe, (rw_region){20, 18, 9, 7});
        assert_true(frame_matches(&part, &whole));
        frame_release(&part);
        frame_release(&whole);
        rw_recipe_destroy(recipe);
    }
}

static void levels_can_follow_the_spacing(void **state) {
    rw_recipe *recipe = make_recipe("preset=alpine erosion-levels=spacing size=256 drainage=local");
    static const double spacings[][2] = {{0.01, 11}, {1, 9}, {14, 5}, {20, 5}, {30, 4}, {1000, 0}};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        change_recipe(recipe, "spacing=%g", spacings[i][0]);
        assert_near(recipe_number(recipe, "erosion-levels", 0), spacings[i][1], 0);
        assert_int_equal(surveyed_erosion(recipe_settings(recipe)->erosion).levels, 5);
    }
    change_recipe(recipe, "spacing=16");
    double usual = planned_work(*state, recipe);
    for (int power = 0; power < 20; power++) {
        change_recipe(recipe, "spacing=%d", 1 << power);
        assert_between(planned_work(*state, recipe) / usual, 0, 4);
    }

    char text[4096];
    assert_true(rw_recipe_print(recipe, text, sizeof text) < sizeof text);
    assert_non_null(strstr(text, "erosion-levels = spacing\n"));
    rw_recipe *again = parse_recipe(text);
    assert_true(rw_recipe_identity(again) == rw_recipe_identity(recipe));
    change_recipe(again, "erosion-levels=0");
    assert_true(rw_recipe_identity(again) != rw_recipe_identity(recipe));
    rw_recipe_destroy(again);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_smaller_image_never_costs_more),
        cmocka_unit_test(far_samples_are_those_of_the_dense_image),
        cmocka_unit_test(shading_of_any_reach_is_the_same_in_any_window),
        cmocka_unit_test(levels_can_follow_the_spacing),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
