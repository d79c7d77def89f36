#include "view/model/export_choice.h"

#include "view/model/base.h"

#include <math.h>

ExportChoice export_choice_default(void) {
    return (ExportChoice){NO_TARGET, RW_LAYER_HEIGHT, 0, 1};
}

const uint32_t *export_sides(ExportChoice choice) {
    static const uint32_t plain[] = {512, 1024, 2048, 4096, 8192, 16384, 0};
    return choice.target == NO_TARGET ? plain : rw_target_describe((size_t)choice.target).sides;
}

static uint32_t nearest_side(const uint32_t *sides, double wanted) {
    while (sides[1] && wanted * wanted > (double)sides[0] * sides[1]) sides++;
    return *sides;
}

ExportChoice export_choice_for(int target, const rw_recipe *recipe) {
    ExportChoice choice = export_choice_default();
    choice.target = target;
    if (target != NO_TARGET)
        choice.side = nearest_side(export_sides(choice), rw_recipe_region(recipe).width);
    return choice;
}

static double tiled_side(ExportChoice choice, uint32_t side) {
    if (choice.target == NO_TARGET) return side;
    return rw_target_tiled_side((size_t)choice.target, side, choice.tiles);
}

/* An oblong image keeps its proportions in a file. A target gets the least of its sides that holds
   the whole frame, and so some ground to the south of it. */
static double rows_for(ExportChoice choice, rw_region image) {
    double rows = fmax(round(tiled_side(choice, choice.side) * image.height / image.width), 1);
    if (choice.target == NO_TARGET) return rows;
    const uint32_t *side = export_sides(choice);
    while (side[1] && tiled_side(choice, *side) < rows) side++;
    return tiled_side(choice, *side);
}

/* Sets a key back if it has followed another. */
static rw_status restore(rw_recipe *recipe, const rw_recipe *before, const char *key,
                         rw_error *error) {
    double wanted[RW_MAX_COMPONENTS] = {0}, now[RW_MAX_COMPONENTS] = {0};
    size_t count = rw_recipe_numbers(before, key, wanted);
    rw_recipe_numbers(recipe, key, now);
    bool same = true;
    for (size_t index = 0; index < count; index++) same &= wanted[index] == now[index];
    return same ? RW_OK : rw_recipe_set_numbers(recipe, key, wanted, count, error);
}

static rw_status resize(ExportChoice choice, rw_recipe *recipe, rw_error *error) {
    rw_recipe *before = recipe_copy(recipe);
    double size[] = {tiled_side(choice, choice.side), rows_for(choice, rw_recipe_region(recipe))};
    /* With an input, one number would mean its proportions. */
    size_t count = size[0] == size[1] && !rw_recipe_uses(recipe, "input") ? 1 : 2;
    rw_status status = rw_recipe_set_numbers(recipe, "size", size, count, error);
    if (status == RW_OK) status = restore(recipe, before, "extent", error);
    if (status == RW_OK && rw_recipe_uses(recipe, "frame"))
        status = restore(recipe, before, "frame", error);
    rw_recipe_destroy(before);
    return status;
}

rw_status export_choice_apply(ExportChoice choice, rw_recipe *recipe, rw_error *error) {
    rw_status status = choice.side ? resize(choice, recipe, error) : RW_OK;
    if (status != RW_OK || choice.target == NO_TARGET) return status;
    bool down = rw_target_describe((size_t)choice.target).green_down;
    return rw_recipe_set(recipe, "normal-green", down ? "down" : "up", error);
}
