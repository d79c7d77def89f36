/* Random stacks of steps. A type of step joins them with a function and a row in `drawers`. */
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FEWEST_STEPS = 3, MOST_STEPS = 9, ATTEMPTS = 20 };

/* The step being drawn, which is the recipe's last. */
typedef struct Drawing {
    rw_recipe *recipe;
    Random *random;
    const char *name;
    rw_point origin;
    double spacing;
    bool eroded;
} Drawing;

#define SET(drawing, format, ...)                                                                  \
    change_recipe((drawing)->recipe, "[%s] " format, (drawing)->name, __VA_ARGS__)

static bool one_in(const Drawing *drawing, uint32_t count) {
    return random_below(drawing->random, count) == 0;
}

static double between(const Drawing *drawing, double low, double high) {
    return random_between(drawing->random, low, high);
}

static const char *one_of(const Drawing *drawing, const char *const *words) {
    uint32_t count = 1;
    while (words[count]) count++;
    return words[random_below(drawing->random, count)];
}

#define ONE_OF(drawing, ...) one_of(drawing, (const char *const[]){__VA_ARGS__, NULL})

static void draw(const Drawing *drawing, const char *key, double low, double high) {
    SET(drawing, "%s=%.17g", key, between(drawing, low, high));
}

static void draw_whole(const Drawing *drawing, const char *key, uint32_t low, uint32_t high) {
    SET(drawing, "%s=%u", key, low + random_below(drawing->random, high - low + 1));
}

static void draw_choice(const Drawing *drawing, const char *key) {
    char full[96];
    (void)snprintf(full, sizeof full, "%s.%s", drawing->name, key);
    SET(drawing, "%s=%s", key,
        one_of(drawing, rw_recipe_parameter(drawing->recipe, full)->choices));
}

/* ---- Geometry ---- */

/* Half of the lengths are whole samples, so that edges and corners fall exactly on some. */
static double draw_length(const Drawing *drawing, double low, double high) {
    double samples = between(drawing, low, high);
    return drawing->spacing * (one_in(drawing, 2) ? ceil(samples) : samples);
}

/* Among the samples that the tests look at. */
static rw_point draw_place(const Drawing *drawing) {
    double x = draw_length(drawing, -15, 45), y = draw_length(drawing, -15, 45);
    return (rw_point){drawing->origin.x + x, drawing->origin.y + y};
}

/* The points go around a center, so that a polygon seldom crosses itself. */
static void draw_points(const Drawing *drawing, const char *key, uint32_t fewest, double turns) {
    char text[512];
    rw_point center = draw_place(drawing);
    uint32_t count = fewest + random_below(drawing->random, 10 - fewest);
    double start = between(drawing, 0, 1), way = one_in(drawing, 2) ? turns : -turns;
    for (uint32_t index = 0, length = 0; index < count; index++) {
        double angle = 2 * M_PI * (start + way * index / count), radius = between(drawing, 5, 35);
        length += (uint32_t)snprintf(text + length, sizeof text - length, "%.17g,%.17g;",
                                     center.x + drawing->spacing * round(radius * cos(angle)),
                                     center.y + drawing->spacing * round(radius * sin(angle)));
    }
    SET(drawing, "%s=%s", key, text);
}

static void draw_rectangle(const Drawing *drawing) {
    rw_point corner = draw_place(drawing);
    double width = draw_length(drawing, 4, 35), height = draw_length(drawing, 4, 35);
    SET(drawing, "rectangle=%.17g,%.17g,%.17g,%.17g", corner.x - width / 2, corner.y - height / 2,
        width, height);
}

static void draw_edge(const Drawing *drawing) {
    if (one_in(drawing, 2)) draw(drawing, "rotation", -360, 360);
    if (!one_in(drawing, 3))
        SET(drawing, "feather=%.17g", one_in(drawing, 5) ? 0 : draw_length(drawing, 0.2, 20));
}

static void draw_outline(const Drawing *drawing) {
    rw_point center = draw_place(drawing);
    switch (random_below(drawing->random, 4)) {
    case 0:
        SET(drawing, "circle=%.17g,%.17g,%.17g", center.x, center.y, draw_length(drawing, 2, 20));
        break;
    case 1: draw_rectangle(drawing); break;
    case 2: draw_points(drawing, "polygon", 3, 1); break;
    default:
        draw_points(drawing, "line", 2, 0.8);
        SET(drawing, "width=%.17g", draw_length(drawing, 0.5, 12));
    }
    draw_edge(drawing);
    if (one_in(drawing, 3)) SET(drawing, "roughen=%.17g", draw_length(drawing, 1, 8));
    if (one_in(drawing, 3)) draw_whole(drawing, "seed", 0, 1000);
}

/* ---- Formulas ---- */

/* Patterns, in which each _ becomes a formula and each # a number. Their values are near 0 to 1. */
static const char *const leaves[] = {"#", "height/900", "above(height,#*300,200)", NULL};
static const char *const operations[] = {
    "(_+_)",        "(_-_)",        "_*_",          "_/#",          "-_",           "abs(_-#)",
    "min(_,_)",     "max(_,_,#)",   "clamp(_*2-#)", "clamp(_,_,_)", "(1-_)",        "mix(_,_,_)",
    "above(_,_,#)", "below(_,#,_)", "above(_,#,0)", "below(_,_,#)", "clamp(_,0,#)", NULL};

static void write_formula(const Drawing *drawing, int depth, FILE *text) {
    uint32_t earlier = (uint32_t)rw_recipe_step_count(drawing->recipe) - 1;
    bool leaf = depth == 0 || one_in(drawing, 5);
    if (leaf && earlier > 0 && !one_in(drawing, 4)) {
        uint32_t index = random_below(drawing->random, earlier);
        (void)fputs(rw_recipe_step_at(drawing->recipe, index).name, text);
        return;
    }
    for (const char *sign = one_of(drawing, leaf ? leaves : operations); *sign; sign++) {
        if (*sign == '_') {
            write_formula(drawing, depth - 1, text);
        } else if (*sign == '#') {
            (void)fprintf(text, "%.2f", between(drawing, 0.1, 1));
        } else {
            (void)fputc(*sign, text);
        }
    }
}

static void draw_formula(const Drawing *drawing, const char *key) {
    char formula[400];
    FILE *text = fmemopen(formula, sizeof formula, "w");
    if (!text) fail_test("out of memory");
    write_formula(drawing, 2, text);
    assert_int_equal(fclose(text), 0);
    SET(drawing, "%s=%s", key, formula);
}

/* ---- The types ---- */

static void draw_image(const Drawing *drawing) {
    SET(drawing, "file=%s", ONE_OF(drawing, "@sketch", "@painting"));
    if (!one_in(drawing, 3)) draw_rectangle(drawing);
    draw_edge(drawing);
}

static void draw_noise(const Drawing *drawing) {
    if (one_in(drawing, 2)) draw_choice(drawing, "noise");
    if (one_in(drawing, 2)) draw_choice(drawing, "fractal");
    if (one_in(drawing, 3)) draw_choice(drawing, "ridge");
    if (one_in(drawing, 3)) draw(drawing, "warp", 0, 1);
    if (one_in(drawing, 3)) draw(drawing, "rotation", -360, 360);
    SET(drawing, "scale=%.17g", draw_length(drawing, 10, 80));
    draw_whole(drawing, "octaves", 1, 3);
}

static void draw_continents(const Drawing *drawing) {
    SET(drawing, "scale=%.17g", draw_length(drawing, 20, 120));
    draw(drawing, "share", 0.02, 0.7);
    draw(drawing, "gain", 0.3, 0.8);
    draw_whole(drawing, "octaves", 1, 3);
}

static void draw_formula_step(const Drawing *drawing) {
    draw_formula(drawing, "value");
    if (one_in(drawing, 3)) draw_choice(drawing, "stage");
}

static void draw_land(const Drawing *drawing) {
    if (one_in(drawing, 2)) draw_choice(drawing, "source");
    if (one_in(drawing, 6)) SET(drawing, "input=%s", ONE_OF(drawing, "@sketch", "@survey"));
    draw_noise(drawing);
    draw(drawing, "base", -200, 400);
    draw(drawing, "height", 20, 900);
    if (one_in(drawing, 6)) SET(drawing, "mask=%s", "@painting");
    if (one_in(drawing, 6)) draw(drawing, "island", 0.2, 1);
    if (one_in(drawing, 4)) draw(drawing, "terraces", 5, 200);
    if (!one_in(drawing, 3)) draw_outline(drawing);
    if (one_in(drawing, 2)) draw_formula(drawing, "where");
    draw_choice(drawing, "blend");
    if (one_in(drawing, 2)) draw_choice(drawing, "stage");
    if (one_in(drawing, 3)) draw_choice(drawing, "ramp");
    if (one_in(drawing, 8)) SET(drawing, "ramp=%s", "@sample");
    if (one_in(drawing, 4)) draw(drawing, "snow-line", 0, 600);
    if (!drawing->eroded || one_in(drawing, 2)) return;
    draw(drawing, "erosion", 0, one_in(drawing, 3) ? 0 : 1);
    if (one_in(drawing, 2)) draw(drawing, "erosion-angle", 10, 60);
    if (one_in(drawing, 2)) draw(drawing, "erosion-sediment", 0, 1);
    if (one_in(drawing, 3)) draw(drawing, "erosion-glacial", 0, 1);
    if (one_in(drawing, 4)) draw(drawing, "erosion-stream", 0, 2);
}

static void draw_coast(const Drawing *drawing) {
    if (one_in(drawing, 2)) draw_formula(drawing, "where");
    draw(drawing, "beach", 0, one_in(drawing, 4) ? 0 : 150);
    draw(drawing, "cliffs", 0, one_in(drawing, 4) ? 0 : 200);
    SET(drawing, "scale=%.17g", draw_length(drawing, 10, 80));
}

static void draw_pad(const Drawing *drawing) {
    draw_outline(drawing);
    if (one_in(drawing, 2)) draw(drawing, "level", -100, 400);
}

static void draw_road(const Drawing *drawing) {
    draw_points(drawing, "line", 2, one_in(drawing, 3) ? 1.6 : 0.6);
    SET(drawing, "width=%.17g", draw_length(drawing, 3, 6));
    draw(drawing, "grade", 0, 0.3);
    draw(drawing, "bank-angle", 20, 80);
}

static void draw_river(const Drawing *drawing) {
    draw_points(drawing, "line", 2, 1.2);
    draw(drawing, "width", 2, 80);
    if (one_in(drawing, 3)) draw(drawing, "level", -100, 400);
}

static void draw_lake(const Drawing *drawing) {
    draw_points(drawing, "polygon", 3, 1);
    if (one_in(drawing, 2)) draw(drawing, "roughen", 1, 100);
    if (one_in(drawing, 3)) draw(drawing, "level", -100, 400);
}

/* The first lies everywhere. */
static void draw_material(const Drawing *drawing) {
    static const char *const rules[] = {"above(slope,25,20)",
                                        "northness+curvature*30",
                                        "flow*2+deposit-wear/40",
                                        "below(shore,90,80)-water/50",
                                        "look_hollow+look_patches+look_frost",
                                        NULL};
    if (strcmp(rw_recipe_material_name(drawing->recipe, 0), drawing->name) == 0) return;
    if (one_in(drawing, 3)) {
        draw_formula(drawing, "where");
    } else {
        SET(drawing, "where=%s", one_of(drawing, rules));
    }
    if (one_in(drawing, 2)) SET(drawing, "color=%u,140,60", random_below(drawing->random, 256));
    if (one_in(drawing, 2)) draw(drawing, "opacity", 0, 1);
    draw(drawing, "mottle", 0, 1);
    draw_choice(drawing, "like");
}

static void draw_scatter(const Drawing *drawing) {
    SET(drawing, "distance=%.17g", fmax(draw_length(drawing, 0.7, 3), 0.05));
    if (!one_in(drawing, 4)) draw_formula(drawing, "where");
    if (one_in(drawing, 3)) draw_outline(drawing);
    draw_choice(drawing, "in-water");
    draw_choice(drawing, "on-roads");
}

static const struct {
    const char *type;
    void (*draw)(const Drawing *drawing);
} drawers[] = {
    {"material", draw_material}, /* first, for random_stack to add more of */
    {"shape", draw_outline},     {"image", draw_image},
    {"noise", draw_noise},       {"formula", draw_formula_step},
    {"land", draw_land},         {"land", draw_land}, /* twice, as it has the most keys */
    {"coast", draw_coast},       {"pad", draw_pad},
    {"road", draw_road},         {"river", draw_river},
    {"lake", draw_lake},         {"continents", draw_continents},
    {"scatter", draw_scatter}, /* last, for random_stack to end with */
};

/* ---- Stacks ---- */

/* Some combinations are refused by name, and are drawn again. */
static void add_step(Drawing drawing, size_t drawer) {
    char name[16];
    (void)snprintf(name, sizeof name, "s%zu", rw_recipe_step_count(drawing.recipe));
    drawing.name = name;
    rw_error error;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        assert_ok(rw_recipe_add_step(drawing.recipe, name, drawers[drawer].type, &error), &error);
        drawers[drawer].draw(&drawing);
        if (rw_recipe_check(drawing.recipe, &error) == RW_OK) return;
        assert_ok(rw_recipe_remove_step(drawing.recipe, name, &error), &error);
    }
}

static size_t count_of_type(const rw_recipe *recipe, const char *type) {
    size_t count = 0;
    for (size_t step = 0; step < rw_recipe_step_count(recipe); step++)
        count += strcmp(rw_recipe_step_at(recipe, step).type, type) == 0;
    return count;
}

/* A road between pads that are too far apart in height is refused, and only a survey tells. */
static void let_roads_join_pads(rw_recipe *recipe) {
    if (count_of_type(recipe, "road") == 0 || count_of_type(recipe, "pad") < 2) return;
    for (size_t step = 0; step < rw_recipe_step_count(recipe); step++) {
        if (strcmp(rw_recipe_step_at(recipe, step).type, "pad") == 0)
            change_recipe(recipe, "[s%zu] level=120", step);
    }
}

rw_recipe *random_stack(uint64_t seed, bool eroded) {
    Random random = {~seed};
    rw_recipe *recipe = random_recipe(seed, eroded);
    Drawing drawing = {
        recipe, &random,
        .origin = {recipe_number(recipe, "origin", 0), recipe_number(recipe, "origin", 1)},
        .spacing = recipe_number(recipe, "spacing", 0), .eroded = eroded};
    if (eroded && one_in(&drawing, 3))
        change_recipe(recipe, "sea-rise=%g", between(&drawing, 0, 200));
    if (eroded && one_in(&drawing, 3))
        change_recipe(recipe, "erosion-glacial=%g", between(&drawing, 0, 1));
    uint32_t count = FEWEST_STEPS + random_below(&random, MOST_STEPS - FEWEST_STEPS + 1);
    while (count-- > 0) add_step(drawing, random_below(&random, COUNT_OF(drawers) - 1));
    let_roads_join_pads(recipe);
    change_recipe(recipe, "measure-distance=%.17g", drawing.spacing * between(&drawing, 0.7, 3));
    bool painted = strcmp(rw_recipe_material_name(recipe, 0), "rock") != 0;
    for (int more = 0; painted && more < 2; more++) add_step(drawing, 0);
    Drawing sowing = drawing;
    sowing.random = &(Random){seed};
    if (one_in(&sowing, 3)) add_step(sowing, COUNT_OF(drawers) - 1);
    if (!one_in(&drawing, 7)) return recipe;
    if (!one_in(&drawing, 3)) change_recipe(recipe, "fit=-150,%g", between(&drawing, 0, 1500));
    if (!one_in(&drawing, 3)) change_recipe(recipe, "sea-share=%g", between(&drawing, 0, 1));
    return recipe;
}
