/* The editor without its window: steps, figures, masks, saving, and work that a crash left. */
#include "os/atomic.h"
#include "os/file.h"
#include "support/folder.h"
#include "view/model/dialog.h"
#include "view/model/rescue.h"
#include "view/model/saving.h"
#include "view/model/templates.h"
#include "view/model/typed.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define OK(call)                                                                                   \
    do {                                                                                           \
        if ((call) != RW_OK) fail_msg("%s", error.message);                                        \
    } while (0)

static const char WORLD[] = "# Mine\nversion = 2\nsize = 32\nextent = 1000 # a kilometer\n\n"
                            "# Up there\n[north]\ntype = shape\ncircle = 500,0,300\n\n"
                            "[hill]\ntype = land\nwhere = north\n";

static rw_error error;
static Document document;

static void write_file(const char *path, const char *text) {
    OK(atomic_write(path, text, strlen(text), &error));
}

static bool file_has(const char *path, const char *part) {
    char text[8192] = "";
    FILE *file = fopen(path, "re");
    if (!file) return false;
    bool read = fread(text, 1, sizeof text - 1, file) > 0;
    return fclose(file) == 0 && read && strstr(text, part);
}

static void open_document(const char *path) {
    document_destroy(&document);
    OK(document_create(&document, &(RecipeRequest){.file = path}, &error));
}

static int begin(void **state) {
    if (enter_folder(state) != 0) return 1;
    write_file("w.ini", WORLD);
    open_document("w.ini");
    return setenv("XDG_STATE_HOME", test_folder(), 1);
}

static int end(void **state) {
    document_destroy(&document);
    return leave_folder(state);
}

static uint64_t identity(void) {
    assert_int_equal(document.fault.status, RW_OK);
    return rw_recipe_identity(document.recipe);
}

static uint64_t identity_of_file(const char *path) {
    rw_recipe *recipe;
    OK(rw_recipe_load(path, NULL, 0, NULL, &recipe, &error));
    uint64_t result = rw_recipe_identity(recipe);
    rw_recipe_destroy(recipe);
    return result;
}

static void render(rw_output output) {
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_CPU;
    rw_context *context;
    OK(rw_context_create(&options, &context, &error));
    OK(rw_render(context, document.shown, rw_recipe_region(document.shown), &output, 1, &error));
    rw_context_destroy(context);
}

static void add(const char *name) {
    OK(steps_add(&document, &(NewStep){.pattern = step_template_named(name)}, &error));
}

/* Returns the recipe's identity after one stroke. */
static uint64_t paint(const char *step, double x) {
    Path file;
    PaintedMask mask;
    rw_recipe_get(document.recipe, step_key(step, "file").text, file.text, sizeof file.text);
    OK(mask_read(file.text, &mask, &error));
    mask_dab(&mask, (rw_point){1000, 1000}, (rw_point){x, 250}, (PaintBrush){100, 0.5, 1, false});
    OK(steps_paint(&document, step, &mask, "", &error));
    free(mask.levels);
    return identity();
}

static void every_template_gives_a_recipe_that_renders_saves_and_undoes(void **state) {
    (void)state;
    uint64_t identities[64] = {identity()};
    rw_point points[] = {{100, 100}, {700, 200}, {500, 800}};
    const Figure line = {FIGURE_LINE, .list = {points, 3}},
                 circle = {FIGURE_CIRCLE, {400, 400}, .half = {200, 200}};
    size_t count = 0;
    for (const StepTemplate *pattern; (pattern = step_template_at(count));) {
        Tool tool = pattern->tool;
        NewStep step = {.pattern = pattern,
                        .figure = tool == TOOL_ROAD || tool == TOOL_RIVER ? &line : &circle};
        if (tool == TOOL_SELECT || tool == TOOL_BRUSH) step.figure = NULL;
        OK(steps_add(&document, &step, &error));
        assert_true(step_is(document.recipe, step.name.text, pattern->type));
        identities[++count] = identity();
    }
    OK(document_save(&document, "w.ini", &error));
    assert_int_equal(identity_of_file("w.ini"), identities[count]);
    while (count-- > 0) {
        document_undo(&document);
        assert_int_equal(identity(), identities[count]);
    }
    OK(document_save(&document, "w.ini", &error));
    assert_true(file_has("w.ini", WORLD));
}

static void no_edit_leaves_a_formula_without_its_step(void **state) {
    (void)state;
    OK(steps_toggle_mute(&document, "hill", &error));
    uint64_t before = identity();
    assert_int_equal(steps_delete(&document, "north", &error), RW_INVALID);
    assert_int_equal(steps_move(&document, "north", 1, &error), RW_INVALID);
    assert_int_equal(identity(), before);

    Phrase name = {" far north "};
    OK(steps_rename(&document, "north", &name, &error));
    OK(steps_toggle_mute(&document, "hill", &error));
    assert_int_equal(steps_set_formula(&document, "hill.where", "far_nroth", &error), RW_INVALID);
    assert_non_null(strstr(error.message, "did you mean far-north"));
    assert_true(document_can_save_in_place(&document));
    OK(document_save(&document, "w.ini", &error));
    assert_true(file_has("w.ini", "# Up there\n[far-north]\n") &&
                file_has("w.ini", "where = far_north\n"));
}

static void dragging_a_turned_rectangles_corner_leaves_the_opposite_one(void **state) {
    (void)state;
    Figure figure = {FIGURE_RECTANGLE, {500, 500}, {200, 100}, .rotation = 30};
    Handle held = figure_handle(&figure, 1, 0), opposite = figure_handle(&figure, 3, 0);
    figure_drag(&figure, held, (rw_point){90, -40}, 0.01);
    OK(steps_reshape(&document, "north", &figure, "", &error));
    figure = figure_of_step(document.recipe, "north");
    rw_point moved = figure_handle(&figure, 1, 0).place, fixed = figure_handle(&figure, 3, 0).place;
    assert_true(hypot(moved.x - held.place.x - 90, moved.y - held.place.y + 40) < 0.02);
    assert_true(hypot(fixed.x - opposite.place.x, fixed.y - opposite.place.y) < 0.02);

    /* The library's weight agrees with what the map draws. */
    float weights[32][32];
    rw_output output = {RW_LAYER_FIRST_STEP, RW_DATA, weights, 0};
    render(output);
    PointRow outline = figure_outline(&figure);
    for (int index = 0; index < 32 * 32; index++) {
        int row = index / 32, column = index % 32;
        rw_point point = {column * 31.25, row * 31.25};
        if (outline_distance(&outline, point) > 1)
            assert_int_equal(weights[row][column] > 0.5f, outline_encloses(&outline, point));
    }
    free(outline.points);
}

static void a_stroke_is_soft_and_lies_where_it_was_painted(void **state) {
    (void)state;
    add("Mask");
    paint("mask", 750);
    float weights[32][32];
    rw_output output = {.encoding = RW_DATA, .samples = weights};
    OK(rw_recipe_find_layer(document.shown, "mask", &output.layer, &error));
    render(output);
    assert_true(weights[8][24] > 0.99f && weights[24][8] == 0 && weights[8][28] < 0.01f);
    assert_true(weights[8][26] > 0.6f && weights[8][26] < 0.95f);
}

static void a_mask_replaces_only_its_own_file_and_undo_reaches_past_that(void **state) {
    (void)state;
    write_file("w-mask.png", "somebody's");
    add("Mask");
    uint64_t first = paint("mask", 200);
    OK(document_save(&document, "w.ini", &error));
    assert_true(file_has("w-mask.png", "somebody's") && file_has("w.ini", "w-mask-2.png"));

    open_document("w.ini");
    assert_int_equal(identity(), first);
    uint64_t second = paint("mask", 600);
    assert_int_equal(identity_of_file("w.ini"), first);
    OK(document_save(&document, "w.ini", &error));
    assert_int_equal(identity_of_file("w.ini"), second);
    assert_false(path_exists("w-mask-3.png"));
    document_undo(&document);
    assert_int_equal(identity(), first);
    document_redo(&document);

    /* A copy of the recipe gets a copy of the mask, and so does a copy of the step. */
    Phrase name;
    OK(document_save(&document, "copy.ini", &error));
    OK(steps_duplicate(&document, "mask", &name, &error));
    uint64_t third = paint("mask", 900);
    OK(document_save(&document, "copy.ini", &error));
    assert_int_equal(identity_of_file("copy.ini"), third);
    assert_int_equal(identity_of_file("w.ini"), second);
}

static void a_picture_from_elsewhere_is_painted_on_but_never_written(void **state) {
    (void)state;
    const uint8_t gray[4 * 4 * 3] = {90, 90, 90};
    OK(rw_picture_save("w-sketch.png", gray, 4, 4, &error));
    write_file("w.ini", "version = 2\n[sketch]\ntype = image\nfile = w-sketch.png # scanned\n");
    open_document("w.ini");
    uint64_t stamp = path_stamp("w-sketch.png"), before = identity(),
             painted = paint("sketch", 600);
    OK(document_save(&document, "w.ini", &error));
    assert_int_not_equal(painted, before);
    assert_int_equal(identity_of_file("w.ini"), painted);
    assert_int_equal(path_stamp("w-sketch.png"), stamp);
    assert_true(file_has("w.ini", "w-sketch-2.png # scanned"));
}

static void saving_adds_an_ending_and_asks_before_it_replaces_another_world(void **state) {
    (void)state;
    add("Mask");
    assert_string_equal(document_save_name(&document, "v1.2").text, "v1.2.ini");
    assert_string_equal(document_save_name(&document, "a.INI").text, "a.INI");
    assert_int_equal(
        document_save(&document, document_save_name(&document, "rec.png").text, &error),
        RW_INVALID);
    assert_false(path_exists("rec.png") || path_exists("rec-mask.png"));

    OK(document_use_preset(&document, "hills", &error));
    assert_false(document_can_save_in_place(&document));
    document_undo(&document);
    assert_true(document_can_save_in_place(&document));
    write_file("w.ini", "seed = broken");
    assert_false(document_can_save_in_place(&document));
}

static void abandoned_work_comes_back_and_a_living_windows_is_left_alone(void **state) {
    (void)state;
    Rescue own = {0}, next = {0};
    add("Mask");
    uint64_t work = paint("mask", 300), saved = identity_of_file("w.ini");
    OK(rescue_keep(&own, &document, 10, &error));
    OK(rescue_keep(&own, &document, own.due, &error));
    assert_false(rescue_find(&next, &document));

    open_document(NULL);
    assert_true(rescue_find(&next, &document));
    OK(rescue_restore(&next, &document, &error));
    assert_true(identity() == work && document.unsaved && same_file(document.path.text, "w.ini"));
    document_undo(&document);
    assert_int_equal(identity(), saved);
    document_redo(&document);
    OK(document_save(&document, "w.ini", &error));
    assert_true(identity_of_file("w.ini") == work && file_has("w.ini", "# a kilometer"));

    OK(rescue_keep(&next, &document, 20, &error));
    open_document(NULL);
    assert_false(rescue_find(&next, &document));
}

static void the_stash_keeps_only_the_masks_that_undo_can_reach(void **state) {
    (void)state;
    Rescue rescue = {0};
    add("Mask");
    uint64_t blank = identity();
    paint("mask", 100);
    document_undo(&document);
    paint("mask", 900);
    OK(rescue_keep(&rescue, &document, 10, &error));
    OK(rescue_keep(&rescue, &document, rescue.due, &error));
    FolderListing listing = folder_list(document.stash.folder.text);
    int masks = 0;
    for (int index = 0; index < listing.count; index++)
        masks += strstr(folder_entry(&listing, index), ".png") != NULL;
    folder_listing_release(&listing);
    assert_int_equal(masks, 2);
    document_undo(&document);
    assert_int_equal(identity(), blank);
}

static void a_field_takes_any_unit_of_its_kind(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"scale", "2km", "2000"},  {"scale", "1200 m", "1200"},     {"scale", " 1.1 KM ", "1100"},
        {"scale", "2 kg", "2 kg"}, {"scale", "1,200 m", "1,200 m"}, {"gain", "45%", "0.45"},
        {"gain", "2km", "2km"},    {"light", "45°", "45,7"},        {"origin", "-3km", "-3000,7"},
        {"size", "64x32", "64x32"}};
    const double numbers[] = {5, 7};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const rw_parameter *parameter = rw_parameter_find(cases[index][0]);
        assert_string_equal(
            typed_value(parameter, numbers, parameter->component_count, 0, cases[index][1]).text,
            cases[index][2]);
    }
}

static void a_files_filter_follows_its_key_and_not_its_steps_name(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"ramp", "Ramps"},
                                           {"hill.ramp", "Ramps"},
                                           {"input", "Images"},
                                           {"ramparts.file", "Images"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Dialog dialog = {.kind = DIALOG_CHOOSE, .key = cases[index][0]};
        assert_string_equal(dialog_filter(&dialog).name.text, cases[index][1]);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_template_gives_a_recipe_that_renders_saves_and_undoes),
        TEST(no_edit_leaves_a_formula_without_its_step),
        TEST(dragging_a_turned_rectangles_corner_leaves_the_opposite_one),
        TEST(a_stroke_is_soft_and_lies_where_it_was_painted),
        TEST(a_mask_replaces_only_its_own_file_and_undo_reaches_past_that),
        TEST(a_picture_from_elsewhere_is_painted_on_but_never_written),
        TEST(saving_adds_an_ending_and_asks_before_it_replaces_another_world),
        TEST(abandoned_work_comes_back_and_a_living_windows_is_left_alone),
        TEST(the_stash_keeps_only_the_masks_that_undo_can_reach),
        TEST(a_field_takes_any_unit_of_its_kind),
        TEST(a_files_filter_follows_its_key_and_not_its_steps_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
