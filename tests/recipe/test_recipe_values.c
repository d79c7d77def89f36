/* The table, and what a recipe works out from its values. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static rw_recipe *read_back(const rw_recipe *recipe) {
    char text[8192];
    size_t length = rw_recipe_print(recipe, text, sizeof text);
    rw_recipe *again = make_recipe("preset=lesson spacing=3 frame=1,2,3,4 range=0,1");
    rw_error error;
    assert_ok(rw_recipe_parse(again, text, length, "printed", &error), &error);
    return again;
}

static void every_row_accepts_its_default_and_its_limits(void **state) {
    (void)state;
    const rw_parameter *row;
    for (size_t index = 0; (row = rw_parameter_at(index)); index++) {
        assert_ptr_equal(rw_parameter_find(row->key), row);
        rw_recipe *recipe = make_recipe("seed=1");
        uint64_t identity = rw_recipe_identity(recipe);
        rw_error error;
        assert_ok(rw_recipe_set(recipe, row->key, row->default_value, &error), &error);
        assert_int_equal(rw_recipe_identity(recipe), identity);

        double numbers[RW_MAX_COMPONENTS], again[RW_MAX_COMPONENTS];
        size_t count = row->component_count;
        for (size_t part = 0; part < count; part++) {
            const rw_component *component = &row->components[part];
            assert_between(component->usual_minimum, component->minimum, component->usual_maximum);
            assert_true(component->usual_maximum <= component->maximum);
            assert_true(!component->logarithmic || component->usual_minimum > 0);
            numbers[part] = part + 1 < count ? component->minimum : component->maximum;
        }
        if (count > 0) {
            assert_ok(rw_recipe_set_numbers(recipe, row->key, numbers, count, &error), &error);
            assert_int_equal(rw_recipe_numbers(recipe, row->key, again), count);
            assert_memory_equal(again, numbers, count * sizeof *numbers);
            numbers[count - 1] = nextafter(numbers[count - 1], INFINITY);
            assert_int_equal(rw_recipe_set_numbers(recipe, row->key, numbers, count, NULL),
                             RW_INVALID);
            numbers[count - 1] = NAN;
            assert_int_equal(rw_recipe_set_numbers(recipe, row->key, numbers, count, NULL),
                             RW_INVALID);
        }
        rw_recipe_destroy(recipe);
    }
}

static void every_preset_is_described_and_can_render(void **state) {
    (void)state;
    assert_non_null(rw_preset_at(0));
    const rw_preset *preset;
    for (size_t index = 0; (preset = rw_preset_at(index)); index++) {
        assert_non_null(strstr(preset->text, "version = 2"));
        assert_true(strlen(preset->summary) > 10);
        rw_recipe *recipe = make_recipe("preset=%s", preset->name), *again = read_back(recipe);
        rw_error error;
        assert_ok(rw_recipe_check(recipe, &error), &error);
        assert_int_equal(rw_recipe_identity(again), rw_recipe_identity(recipe));
        rw_recipe_destroy(recipe);
        rw_recipe_destroy(again);
    }
}

static void the_later_of_extent_and_spacing_wins_and_is_the_one_printed(void **state) {
    (void)state;
    char text[8192];
    rw_recipe *recipe = make_recipe("spacing=2 extent=0.3 size=7");
    assert_true(recipe_number(recipe, "extent", 0) == 0.3);
    assert_true(recipe_number(recipe, "spacing", 0) == 0.3 / 7);
    (void)rw_recipe_print(recipe, text, sizeof text);
    assert_true(strstr(text, "\nextent = 0.3\n") && !strstr(text, "spacing"));

    change_recipe(recipe, "spacing=2 size=10");
    assert_true(recipe_number(recipe, "extent", 0) == 20);
    (void)rw_recipe_print(recipe, text, sizeof text);
    assert_true(strstr(text, "\nspacing = 2\n") && !strstr(text, "extent"));
    rw_recipe_destroy(recipe);
}

static void attach_input(rw_recipe *recipe, double spacing) {
    static const float SAMPLES[30 * 20] = {5};
    rw_raster raster = {SAMPLES, 30, 20, .in_meters = true, .spacing = spacing};
    rw_error error;
    assert_ok(rw_recipe_attach_raster(recipe, "input", "dem.tif", &raster, &error), &error);
}

static void an_input_decides_what_was_never_set(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double cell, width, height, spacing, frame_x, frame_width;
    } CASES[] = {
        {"", 0.1, 30, 20, 0.1, 0, 0.1 * 30},     {"size=60", 10, 60, 40, 5, 0, 300},
        {"size=60x60", 10, 60, 60, 5, 0, 300},   {"spacing=2.5", 10, 120, 80, 2.5, 0, 300},
        {"origin=50,0", 10, 30, 20, 10, 0, 300}, {"origin=50,0 extent=60", 10, 30, 20, 2, 50, 60},
        {"", 0, 30, 20, 8192.0 / 30, 0, 8192},   {"spacing=2", 0, 30, 20, 2, 0, 60},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        rw_recipe *recipe = make_recipe("source=file %s", CASES[index].keys);
        attach_input(recipe, CASES[index].cell);
        assert_true(recipe_number(recipe, "size", 0) == CASES[index].width);
        assert_true(recipe_number(recipe, "size", 1) == CASES[index].height);
        assert_true(recipe_number(recipe, "spacing", 0) == CASES[index].spacing);
        assert_true(recipe_number(recipe, "frame", 0) == CASES[index].frame_x);
        assert_true(recipe_number(recipe, "frame", 2) == CASES[index].frame_width);

        rw_recipe *again = read_back(recipe);
        assert_true(rw_recipe_awaits(again, "input"));
        assert_int_equal(rw_recipe_check(again, NULL), RW_INVALID);
        attach_input(again, CASES[index].cell);
        assert_int_equal(rw_recipe_identity(again), rw_recipe_identity(recipe));
        rw_recipe_destroy(recipe);
        rw_recipe_destroy(again);
    }
}

static void identities_follow_effect_and_not_spelling(void **state) {
    (void)state;
    static const struct {
        const char *base, *change;
        bool same_shape, same_whole;
    } CASES[] = {
        {"", "spacing=8 origin=-0,0", true, true},
        {"", "roughness=0.9 erosion-angle=20 warp-levels=3", true, true},
        {"", "ramp=winter light=10,20 sea-level=5 range=0,1", true, false},
        {"", "material=@sample", true, false},
        {"", "seed=2", false, false},
        {"", "mask=@sketch", false, false},
        {"island=0.5", "sea-level=5", false, false},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        rw_recipe *recipe = make_recipe("seed=1 %s", CASES[index].base);
        uint64_t shape = rw_recipe_shape_identity(recipe), whole = rw_recipe_identity(recipe);
        change_recipe(recipe, "%s", CASES[index].change);
        assert_int_equal(rw_recipe_shape_identity(recipe) == shape, CASES[index].same_shape);
        assert_int_equal(rw_recipe_identity(recipe) == whole, CASES[index].same_whole);
        rw_recipe_destroy(recipe);
    }
}

static void attachments_count_by_content_and_outlive_their_first_recipe(void **state) {
    (void)state;
    rw_recipe *first = make_recipe("seed=1"), *second;
    rw_ramp_stop stops[] = {{0, false, {1, 2, 3, 255}}, {9, false, {4, 5, 6, 255}}};
    assert_int_equal(rw_recipe_attach_ramp(first, "a.txt", stops, 2, NULL), RW_OK);
    uint64_t identity = rw_recipe_identity(first);
    assert_int_equal(rw_recipe_clone(first, &second, NULL), RW_OK);
    assert_int_equal(rw_recipe_attach_ramp(first, "winter", stops, 2, NULL), RW_OK);
    assert_int_equal(rw_recipe_identity(first), identity);

    rw_recipe *again = read_back(first); /* a file named like a built-in stays a file */
    assert_true(rw_recipe_awaits(again, "ramp"));
    stops[1].color[2]++;
    assert_int_equal(rw_recipe_attach_ramp(first, "a.txt", stops, 2, NULL), RW_OK);
    assert_int_not_equal(rw_recipe_identity(first), identity);
    rw_recipe_destroy(first);

    assert_int_equal(rw_recipe_identity(second), identity);
    change_recipe(second, "ramp=earth");
    assert_int_equal(rw_recipe_attachment_identity(second, "ramp"), 0);
    rw_recipe_destroy(second);
    rw_recipe_destroy(again);
}

static void bad_attachments_are_refused(void **state) {
    (void)state;
    rw_recipe *recipe = make_recipe("seed=1");
    uint64_t identity = rw_recipe_identity(recipe);
    const float samples[] = {0, 2, NAN};
    const rw_raster rasters[] = {{samples, 2, 1, false, 0},
                                 {samples, 3, 1, true, 0},
                                 {samples, 0, 1, true, 0},
                                 {samples, 1, 1, true, -1},
                                 {samples, RW_MAX_IMAGE_SIDE + 1, 1, true, 0}};
    for (size_t index = 0; index < COUNT_OF(rasters); index++) {
        assert_int_equal(rw_recipe_attach_raster(recipe, "input", "a", &rasters[index], NULL),
                         RW_INVALID);
    }
    rw_ramp_stop stop = {.value = NAN};
    assert_int_equal(rw_recipe_attach_ramp(recipe, "a", &stop, 1, NULL), RW_INVALID);
    assert_int_equal(rw_recipe_attach_ramp(recipe, "a", &stop, RW_MAX_RAMP_STOPS + 1, NULL),
                     RW_INVALID);
    assert_int_equal(rw_recipe_attachment_identity(recipe, "input"), 0);
    assert_int_equal(rw_recipe_identity(recipe), identity);
    rw_recipe_destroy(recipe);
}

/* Moves a key to another value that it allows; false for one that takes nothing but a file. */
static bool nudge(rw_recipe *recipe, const rw_parameter *row) {
    double numbers[RW_MAX_COMPONENTS] = {0};
    size_t count = row->choices ? 1 : row->component_count;
    (void)rw_recipe_numbers(recipe, row->key, numbers);
    for (int attempt = 0; attempt < 2; attempt++) {
        double step = row->type == RW_PARAMETER_REAL ? 0.1 * numbers[0] + 0.05 : 1;
        double moved[RW_MAX_COMPONENTS] = {numbers[0] + (attempt ? -step : step), numbers[1],
                                           numbers[2], numbers[3]};
        if (rw_recipe_set_numbers(recipe, row->key, moved, count, NULL) == RW_OK) return true;
    }
    return false;
}

/* Resumed jobs and kept surfaces rely on this: what an identity leaves out changes no sample. */
static void equal_identities_mean_equal_samples(void **state) {
    (void)state;
    static const char *const BASES[] = {
        "seed=1",
        "source=midpoint warp=0.5 island=0.5",
        "source=diamond-square octaves=4 erosion=0.5 erosion-scale=1024 erosion-levels=1",
        "source=file input=@survey",
        "source=file input=@survey warp=0.5 warp-levels=2 ridge=abs terraces=20 mask=@sketch",
        "source=file input=@survey detail=20 island=0.5",
        "source=file input=@sketch bump=900,900,3000,1 erosion=0.5 erosion-levels=0",
    };
    rw_context *context = make_cpu_context(RW_SIMD_AUTO, 1);
    const rw_region region = {3, 2, 9, 8};
    size_t compared = 0;
    for (size_t base = 0; base < COUNT_OF(BASES); base++) {
        rw_recipe *recipe = make_recipe("size=16 %s", BASES[base]);
        Frame frame = render_frame(context, recipe, region);
        float *heights = render_data(context, recipe, region, RW_LAYER_HEIGHT);
        const rw_parameter *row;
        for (size_t index = 0; (row = rw_parameter_at(index)); index++) {
            rw_recipe *other = clone_recipe(recipe);
            bool same = nudge(other, row) &&
                        rw_recipe_shape_identity(other) == rw_recipe_shape_identity(recipe);
            if (same) {
                Frame changed = render_frame(context, other, region);
                float *again = render_data(context, other, region, RW_LAYER_HEIGHT);
                bool whole = rw_recipe_identity(other) == rw_recipe_identity(recipe);
                if (whole && !frame_matches(&changed, &frame)) {
                    fail_test("%s has an effect on %s", row->key, BASES[base]);
                }
                assert_memory_equal(again, heights, sizeof(float) * region.width * region.height);
                frame_release(&changed);
                free(again);
                compared++;
            }
            rw_recipe_destroy(other);
        }
        frame_release(&frame);
        free(heights);
        rw_recipe_destroy(recipe);
    }
    assert_true(compared > 100);
    rw_context_destroy(context);
}

static void a_formula_gives_its_stage_as_the_index_of_a_choice(void **state) {
    (void)state;
    rw_recipe *recipe = make_recipe("a.type=formula a.value=height a.stage=after");
    assert_true(recipe_number(recipe, "a.stage", 0) == 1);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_accepts_its_default_and_its_limits),
        cmocka_unit_test(every_preset_is_described_and_can_render),
        cmocka_unit_test(the_later_of_extent_and_spacing_wins_and_is_the_one_printed),
        cmocka_unit_test(an_input_decides_what_was_never_set),
        cmocka_unit_test(identities_follow_effect_and_not_spelling),
        cmocka_unit_test(attachments_count_by_content_and_outlive_their_first_recipe),
        cmocka_unit_test(a_formula_gives_its_stage_as_the_index_of_a_choice),
        cmocka_unit_test(bad_attachments_are_refused),
        cmocka_unit_test(equal_identities_mean_equal_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
