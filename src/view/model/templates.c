#include "view/model/templates.h"

#include "view/model/framing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Shares of a new region's breadth. */
#define FEATHER_SHARE 0.4
#define ROUGHEN_SHARE 0.1
#define SHORE_ROUGHEN_SHARE 0.17
#define LARGEST_SCALE_SHARE 0.45 /* with larger features, one valley could fill the region */

/* Shares of the export area's width: the breadth of a land along a line, and of one with no
   geometry. */
#define LINE_BREADTH 0.5
#define PAINTED_BREADTH 0.4

/* A preset's image is shrunk to this many breadths of its region, if it is larger. */
#define PRESET_BREADTHS 1.3

#define DRAINING_EROSION "0.3"

// clang-format off
static const StepTemplate templates[] = {
    {"Mountains", "Sharp ridges and deep valleys", TOOL_LAND, "land", "mountains",
     .keys = "preset=alpine;erosion-angle=37;erosion-thermal=0.8", .relief = 0.36, .lift = 0.34},
    {"Hills", "Round and green", TOOL_LAND, "land", "hills",
     .keys = "preset=hills", .relief = 0.18, .lift = 0.12},
    {"Mesas", "A desert of flat tops and cliffs", TOOL_LAND, "land", "mesas",
     .keys = "preset=mesa"},
    {"Badlands", "A maze of gullies", TOOL_LAND, "land", "badlands", .keys = "preset=badlands"},
    {"Dunes", "A sea of sand", TOOL_LAND, "land", "dunes", .keys = "preset=dunes"},
    {"Rise", "Lifts the ground that is there", TOOL_LAND, "land", "rise",
     .keys = "blend=add;height=0", .lift = 0.04},
    {"Sea", "Sinks the ground", TOOL_LAND, "land", "sea",
     .keys = "blend=min;scale=700;base=-40;height=60"},
    {"Volcano", "A cone with a crater", TOOL_STAMP, "land", "volcano",
     .keys = "source=volcano;blend=add;erosion=0.25", .relief = 0.17},
    {"Crater", "A bowl with a rim", TOOL_STAMP, "land", "crater",
     .keys = "source=crater;blend=add;stage=after", .relief = 0.09},
    {"Heightmap", "The heights in a file", TOOL_STAMP, "land", "stamp",
     .keys = "blend=add", .relief = 0.1, .file = "input"},
    {"Region", "Marks an area for other steps to use", TOOL_REGION, "shape", "region", .keys = ""},
    {"Pad", "Level ground for a town", TOOL_PAD, "pad", "pad", .keys = ""},
    {"Road", "Keeps its grade with cuttings and embankments", TOOL_ROAD, "road", "road",
     .keys = "width=12;grade=0.1"},
    {"River", "Runs where you draw it", TOOL_RIVER, "river", "river", .keys = "width=16"},
    {"Lake", "Fills an outline", TOOL_LAKE, "lake", "lake", .keys = ""},
    {"Mask", "Marks an area with a brush", TOOL_BRUSH, "image", "mask", .keys = ""},
    {"Material", "A ground cover", TOOL_SELECT, "material", "cover", .keys = "color=176,168,96"},
    {"Scatter", "Points for trees and rocks", TOOL_SELECT, "scatter", "trees",
     .keys = "distance=15"},
    {"Coast", "Beaches and sea cliffs", TOOL_SELECT, "coast", "coast", .keys = ""},
    {"Noise", "Marks endless patches", TOOL_SELECT, "noise", "patches",
     .keys = "scale=800;octaves=3"},
    {"Continents", "Marks endless land masses", TOOL_SELECT, "continents", "continents",
     .keys = ""},
    {"Picture", "Marks an area with an image file", TOOL_SELECT, "image", "picture",
     .keys = "", .file = "file"},
    {"Formula", "Computes with other steps", TOOL_SELECT, "formula", "rule", .keys = "value=1"},
};
// clang-format on

const StepTemplate *step_template_at(size_t index) {
    return index < COUNT_OF(templates) ? &templates[index] : NULL;
}

const StepTemplate *step_template_named(const char *name) {
    for (size_t index = 0; index < COUNT_OF(templates); index++)
        if (strcmp(templates[index].name, name) == 0) return &templates[index];
    return NULL;
}

/* ---- Where it goes in the list ---- */

/* The order in which steps act. Those that only mark an area have 0, since any may use them. */
static size_t rank_of(const char *type) {
    static const char *const types[] = {"land", "coast",   "river",    "lake",   "pad",
                                        "road", "formula", "material", "scatter"};
    for (size_t index = 0; index < COUNT_OF(types); index++)
        if (strcmp(types[index], type) == 0) return index + 1;
    return 0;
}

static size_t place_of(const rw_recipe *recipe, const NewStep *step) {
    size_t own = rank_of(step->pattern->type), place = 0;
    for (size_t index = 0; index < rw_recipe_step_count(recipe); index++) {
        const char *name = rw_recipe_step_at(recipe, index).name;
        if (step->limits && strcmp(name, step->limits) == 0) break;
        size_t rank = rank_of(step_type(recipe, name).text);
        bool precedes = rank == 0 ? place == index : rank <= own;
        if (precedes || (step->within && strcmp(name, step->within) == 0)) place = index + 1;
    }
    return place;
}

/* ---- Its keys ---- */

/* A step whose keys are being set. After a failure, setting does nothing. */
typedef struct Making {
    rw_recipe *recipe;
    const char *name;
    rw_status status;
    rw_error *error;
} Making;

static void set_text(Making *making, const char *key, const char *value) {
    if (making->status == RW_OK)
        making->status =
            rw_recipe_set(making->recipe, step_key(making->name, key).text, value, making->error);
}

static void set_round(Making *making, const char *key, double number) {
    set_text(making, key, phrase("%.9g", round_to_digits(number, 2)).text);
}

static double number_of(const Making *making, const char *key) {
    return recipe_number(making->recipe, step_key(making->name, key).text);
}

static void set_keys(Making *making, const char *keys) {
    Phrase list = phrase("%s", keys);
    for (char *rest = list.text, *value; (value = strsep(&rest, ";")) && *value;) {
        const char *key = strsep(&value, "=");
        set_text(making, key, value);
    }
}

/* Shrinks a preset's landform as a whole, so that its slopes and its colors stay. */
static void shrink_preset(Making *making, double breadth) {
    static const char *const lengths[] = {"scale",  "base",     "height",
                                          "detail", "terraces", "snow-line"};
    Phrase name;
    rw_recipe_get(making->recipe, step_key(making->name, "preset").text, name.text,
                  sizeof name.text);
    rw_recipe *preset = NULL;
    if (rw_recipe_create(&preset, NULL) == RW_OK &&
        rw_recipe_preset(preset, name.text, NULL) == RW_OK) {
        double factor = PRESET_BREADTHS * breadth / recipe_number(preset, "extent");
        for (size_t index = 0; factor < 1 && index < COUNT_OF(lengths); index++)
            if (rw_recipe_is_set(preset, lengths[index]))
                set_round(making, lengths[index], factor * recipe_number(preset, lengths[index]));
        double range[RW_MAX_COMPONENTS];
        rw_recipe_numbers(preset, "display-range", range);
        if (factor < 1)
            set_text(making, "display-range",
                     phrase("%.9g,%.9g", round_to_digits(factor * range[0], 2),
                            round_to_digits(factor * range[1], 2))
                         .text);
    }
    rw_recipe_destroy(preset);
}

static double breadth_of(const rw_recipe *recipe, const NewStep *step) {
    Figure figure = step->figure ? figure_copy(step->figure)
                                 : figure_of_step(recipe, step->within ? step->within : "");
    GroundRectangle bounds = figure_bounds(&figure);
    double extent = recipe_number(recipe, "extent");
    double breadth = figure.form == FIGURE_NONE   ? PAINTED_BREADTH * extent
                     : figure.form == FIGURE_LINE ? LINE_BREADTH * extent
                                                  : fmin(fmin(bounds.width, bounds.height), extent);
    figure_destroy(&figure);
    return breadth;
}

static void suit_to_place(Making *making, const NewStep *step, double breadth) {
    const StepTemplate *pattern = step->pattern;
    Tool tool = pattern->tool;
    if (making->status != RW_OK) return;
    bool has_preset = rw_recipe_is_set(making->recipe, step_key(making->name, "preset").text);
    double height = has_preset ? number_of(making, "height") : INFINITY;
    double base = has_preset ? number_of(making, "base") : INFINITY;
    if (has_preset) shrink_preset(making, breadth);
    if (pattern->relief > 0) set_round(making, "height", fmin(pattern->relief * breadth, height));
    if (pattern->lift > 0) set_round(making, "base", fmin(pattern->lift * breadth, base));
    if (has_preset && number_of(making, "scale") > LARGEST_SCALE_SHARE * breadth)
        set_round(making, "scale", LARGEST_SCALE_SHARE * breadth);
    if (!step->figure) return;
    bool is_line = step->figure->form == FIGURE_LINE;
    if (tool == TOOL_PAD && is_line) set_round(making, "width", breadth / 50);
    if (tool == TOOL_LAKE) set_round(making, "roughen", SHORE_ROUGHEN_SHARE * breadth);
    if (tool != TOOL_LAND && tool != TOOL_REGION) return;
    if (is_line) set_round(making, "width", (1 - 2 * FEATHER_SHARE) * breadth);
    set_round(making, "feather", FEATHER_SHARE * breadth);
    set_round(making, "roughen", ROUGHEN_SHARE * breadth);
}

static void lay_blank_mask(Making *making, Stash *stash) {
    GroundRectangle ground = image_ground(making->recipe);
    set_text(
        making, "rectangle",
        phrase("%.12g,%.12g,%.12g,%.12g", ground.x, ground.y, ground.width, ground.height).text);
    PaintedMask mask = mask_blank(ground.width, ground.height);
    Path path = {""};
    if (making->status == RW_OK) making->status = mask_stash(&mask, stash, &path, making->error);
    set_text(making, "file", path.text);
    free(mask.levels);
}

/* ---- What it needs of the rest ---- */

static bool has_materials(const rw_recipe *recipe) {
    for (size_t index = 0; index < rw_recipe_step_count(recipe); index++)
        if (strcmp(rw_recipe_step_at(recipe, index).type, "material") == 0) return true;
    return false;
}

static rw_status prepare(rw_recipe *recipe, NewStep *step, rw_error *error) {
    Making base = {recipe, "", RW_OK, error};
    Tool tool = step->pattern->tool;
    if (tool == TOOL_RIVER || tool == TOOL_LAKE) {
        bool erodes = recipe_number(recipe, "erosion") > 0;
        if (!erodes || !recipe_says(recipe, "drainage", "frame"))
            step->remark =
                phrase("Drawn water needs streams, so the base land now has drainage = frame%s",
                       erodes ? "" : " and erosion = " DRAINING_EROSION);
        set_text(&base, "drainage", "frame");
        if (!erodes) set_text(&base, "erosion", DRAINING_EROSION);
    }
    if (strcmp(step->pattern->type, "material") != 0 || has_materials(recipe)) return base.status;
    /* Materials replace the built-in covers, which would take the rock and the snow away. */
    if (rw_recipe_add_materials(recipe, NULL) != RW_OK)
        return rw_recipe_add_step(recipe, unused_step_name(recipe, "soil").text, "material", error);
    step->remark =
        phrase("The built-in covers are now steps too, so you can change or delete them");
    return RW_OK;
}

rw_status steps_add(Document *document, NewStep *step, rw_error *error) {
    const StepTemplate *pattern = step->pattern;
    rw_recipe *recipe = recipe_copy(document->recipe);
    Making making = {recipe, step->name.text, prepare(recipe, step, error), error};
    step->name = unused_step_name(recipe, pattern->stem);
    size_t place = place_of(recipe, step);
    double breadth = breadth_of(recipe, step);
    set_text(&making, "type", pattern->type);
    set_keys(&making, pattern->keys);
    if (step->within) set_text(&making, "where", formula_name(step->within).text);
    if (strcmp(pattern->type, "image") == 0) lay_blank_mask(&making, &document->stash);
    suit_to_place(&making, step, breadth);

    rw_status status = making.status;
    if (status == RW_OK && step->figure)
        status = figure_store(step->figure, recipe, making.name, error);
    if (status == RW_OK) status = rw_recipe_move_step(recipe, making.name, place, error);
    if (status == RW_OK && step->limits)
        status = limit_step(recipe, step->limits, formula_name(making.name).text, error);
    return document_commit(document, recipe, step->gesture ? step->gesture : "", status, error);
}
