#include "support.h"

#include <math.h>

/* SplitMix64 (Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators"). */
static uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)(random_bits(random) % bound);
}

double random_between(Random *random, double low, double high) {
    return low + (high - low) * ldexp((double)(random_bits(random) >> 11), -53);
}

static bool one_in(Random *random, uint32_t count) {
    return random_below(random, count) == 0;
}

static void set_numbers(rw_recipe *recipe, const char *key, const double *numbers) {
    rw_error error;
    size_t count = rw_parameter_find(key)->component_count;
    assert_ok(rw_recipe_set_numbers(recipe, key, numbers, count, &error), &error);
}

/* Draws each of a key's numbers from one interval. */
static void draw(rw_recipe *recipe, Random *random, const char *key, double low, double high) {
    const rw_parameter *row = rw_parameter_find(key);
    double numbers[RW_MAX_COMPONENTS];
    for (size_t index = 0; index < row->component_count; index++) {
        bool whole = row->type == RW_PARAMETER_INTEGER;
        double number = random_between(random, low, whole ? high + 1 : high);
        numbers[index] = whole ? floor(number) : number;
    }
    set_numbers(recipe, key, numbers);
}

static void draw_choice(rw_recipe *recipe, Random *random, const char *key) {
    const char *const *choices = rw_parameter_find(key)->choices;
    uint32_t count = 1;
    while (choices[count]) count++;
    change_recipe(recipe, "%s=%s", key, choices[random_below(random, count)]);
}

static void draw_world(rw_recipe *recipe, Random *random) {
    draw(recipe, random, "seed", 0, UINT32_MAX);
    draw(recipe, random, "size", 40, 300);
    draw(recipe, random, "spacing", 4, 40);
    if (one_in(random, 3)) change_recipe(recipe, "spacing=16");
    double reach = one_in(random, 4) ? 1e9 : 5000;
    if (!one_in(random, 4)) draw(recipe, random, "origin", -reach, reach);
    if (one_in(random, 4)) change_recipe(recipe, "seamless=true");
}

static void draw_source(rw_recipe *recipe, Random *random) {
    if (one_in(random, 2)) draw_choice(recipe, random, "source");
    static const char *const inputs[] = {"@sketch", "@survey", "@painting", "@coast"};
    change_recipe(recipe, "input=%s", inputs[random_below(random, COUNT_OF(inputs))]);
    if (one_in(random, 3)) draw_choice(recipe, random, "resampling");
    if (one_in(random, 3)) draw_choice(recipe, random, "resample-levels");
    if (one_in(random, 2))
        draw(recipe, random, "resample-width", 0, one_in(random, 2) ? 150 : 1500);
    draw(recipe, random, "input-scale", 0.3, 3);
    if (!one_in(random, 3)) draw(recipe, random, "detail", 1, 200);
    if (!one_in(random, 4)) draw_choice(recipe, random, "noise");
    if (!one_in(random, 4)) draw_choice(recipe, random, "fractal");
    draw(recipe, random, "scale", 200, 4000);
    if (one_in(random, 3)) change_recipe(recipe, "scale=1024");
    draw(recipe, random, "octaves", 1, 7);
    if (one_in(random, 2)) draw(recipe, random, "lacunarity", 1.5, 4);
    draw(recipe, random, "gain", 0.2, 0.8);
    draw(recipe, random, "roughness", 0.2, 0.8);
}

static void draw_landform(rw_recipe *recipe, Random *random) {
    static const char *const shares[] = {
        "volcano-crater-depth", "volcano-gullies", "crater-density", "crater-collapse",
        "crater-age",           "dune-cover",      "dune-sinuosity"};
    for (size_t i = 0; i < COUNT_OF(shares); i++) draw(recipe, random, shares[i], 0, 1);
    draw(recipe, random, "volcano-crater", 0.01, 0.6);
    draw(recipe, random, "volcano-vents", 0, 5);
    draw(recipe, random, "crater-sizes", 1, 4);
    draw(recipe, random, "dune-wind", -360, 360);
    draw(recipe, random, "dune-levels", 1, 2);
}

static void draw_warp(rw_recipe *recipe, Random *random) {
    if (!one_in(random, 4)) draw(recipe, random, "warp", 0, 1.5);
    draw(recipe, random, "warp-levels", 0, RW_MAX_WARP_LEVELS);
    draw(recipe, random, "warp-octaves", 1, 3);
    draw_choice(recipe, random, "warp-mode");
    if (one_in(random, 3)) draw(recipe, random, "stretch", 1, 6);
    if (one_in(random, 4)) draw(recipe, random, "rotation", -360, 360);
    if (one_in(random, 6)) change_recipe(recipe, "rotation=%u", 90 * random_below(random, 4));
    if (!one_in(random, 3)) return;
    double bump[4];
    for (size_t axis = 0; axis < 2; axis++) {
        bump[axis] = recipe_number(recipe, "origin", axis) + random_between(random, 0, 300);
    }
    bump[2] = random_between(random, 30, 80) * (recipe_number(recipe, "seamless", 0) != 0 ? 1 : 20);
    bump[3] = random_between(random, -1.5, 1.5);
    set_numbers(recipe, "bump", bump);
}

static void draw_shape(rw_recipe *recipe, Random *random) {
    draw_choice(recipe, random, "ridge");
    draw(recipe, random, "base", -300, 300);
    draw(recipe, random, "height", 50, 2000);
    if (one_in(random, 4)) change_recipe(recipe, "mask=@sketch");
    if (one_in(random, 4)) draw(recipe, random, "island", 0.2, 1);
    draw(recipe, random, "island-depth", 0, 300);
    draw_choice(recipe, random, "island-mode");
    if (one_in(random, 4)) draw(recipe, random, "terraces", 5, 200);
    draw(recipe, random, "terrace-sharpness", 0, 1);
    if (one_in(random, 2)) draw(recipe, random, "terrace-dip", 0, 40);
    draw(recipe, random, "terrace-direction", 0, 360);
    if (one_in(random, 2)) draw(recipe, random, "terrace-unevenness", 0, 1);
}

static void draw_erosion(rw_recipe *recipe, Random *random) {
    draw(recipe, random, "erosion", 0.1, 1);
    draw(recipe, random, "erosion-scale", 160, 400);
    draw(recipe, random, "erosion-levels", 0, 2);
    draw(recipe, random, "erosion-stream", 0, 2);
    draw(recipe, random, "erosion-thermal", 0, 2);
    draw(recipe, random, "erosion-angle", 10, 60);
    draw(recipe, random, "erosion-sediment", 0, 1);
    draw(recipe, random, "erosion-detail", 0, 1);
    if (one_in(random, 8)) change_recipe(recipe, "erosion-stream=0 erosion-sediment=0");
    draw_choice(recipe, random, "drainage");
    draw(recipe, random, "rivers", 0.3, 1);
    draw(recipe, random, "river-width", 1, 20);
    draw(recipe, random, "meanders", 0, 1.5);
    draw(recipe, random, "lakes", 0, 1);
    draw(recipe, random, "deltas", 0, 1);
    set_numbers(recipe, "province", (double[]){50 * recipe_number(recipe, "erosion-scale", 0)});
    /* A short period would squeeze the cells of so many levels. */
    if (recipe_number(recipe, "seamless", 0) != 0 || !one_in(random, 3)) return;
    draw(recipe, random, "erosion-levels", 3, 8);
    double coarsest = ldexp(40, (int)recipe_number(recipe, "erosion-levels", 0));
    draw(recipe, random, "erosion-scale", coarsest, 2 * coarsest);
    set_numbers(recipe, "province", (double[]){50 * recipe_number(recipe, "erosion-scale", 0)});
}

static void draw_look(rw_recipe *recipe, Random *random) {
    draw_choice(recipe, random, "ramp");
    if (one_in(random, 4)) change_recipe(recipe, "ramp=@sample");
    if (one_in(random, 3)) draw_choice(recipe, random, "material");
    if (one_in(random, 6)) change_recipe(recipe, "material=@sample");
    draw_choice(recipe, random, "look");
    if (one_in(random, 3)) draw(recipe, random, "shade-reach", 1, 16);
    draw_choice(recipe, random, "normal-green");
    double light[2] = {random_between(random, -360, 360)};
    light[1] = random_between(random, 0, 90);
    set_numbers(recipe, "light", light);
    draw(recipe, random, "sea-level", -200, 200);
    if (one_in(random, 2)) draw(recipe, random, "snow-line", 0, 1000);
    if (one_in(random, 3)) draw(recipe, random, "contours", 10, 200);
    if (one_in(random, 5)) change_recipe(recipe, "display-range=-120.5,640");
    if (one_in(random, 5)) change_recipe(recipe, "range=-50,333.25");
}

rw_recipe *random_recipe(uint64_t seed, bool eroded) {
    Random random = {seed};
    rw_error error;
    /* Some combinations are refused by name, and are drawn again. */
    for (int attempt = 0; attempt < 20; attempt++) {
        rw_recipe *recipe = make_recipe("erosion=0");
        draw_world(recipe, &random);
        draw_source(recipe, &random);
        draw_landform(recipe, &random);
        draw_warp(recipe, &random);
        draw_shape(recipe, &random);
        if (eroded) draw_erosion(recipe, &random);
        draw_look(recipe, &random);
        if (rw_recipe_check(recipe, &error) == RW_OK) return recipe;
        rw_recipe_destroy(recipe);
    }
    fail_test("no random recipe is accepted: %s", error.message);
}
