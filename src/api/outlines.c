/* The points of a step's geometry, for programs that draw it. */
#include "base/float_mode.h"
#include "model/steps/curve.h"
#include "recipe/recipe.h"
#include "recipe/values/points.h"

#include <stdlib.h>
#include <string.h>

size_t rw_recipe_points(const rw_recipe *recipe, const char *key, rw_point *points,
                        size_t capacity) {
    RecipeKey found;
    if (find_key(recipe, key, &found, NULL) != RW_OK || !found.parameter->is_form) return 0;
    const Parsed *list = key_value(found).parsed;
    if (!list) return 0;
    FloatMode mode = float_mode_enter();
    size_t count =
        listed_points(list->text, found.parameter->read == read_polygon, points, capacity);
    float_mode_leave(mode);
    return count;
}

size_t rw_curve_points(const rw_point *through, size_t count, rw_point *points, size_t capacity) {
    if (count < 2 || count > RW_MAX_POINTS) return 0;
    FloatMode mode = float_mode_enter();
    bool apart = true;
    for (size_t index = 1; index < count; index++)
        apart &= distance_between(through[index - 1], through[index]) > 0;
    size_t total = apart ? (size_t)flatten_curve(through, (int32_t)count, NULL) : 0;
    if (total > 0 && capacity > 0) {
        rw_point *all = malloc(total * sizeof *all);
        total = all ? (size_t)flatten_curve(through, (int32_t)count, all) : 0;
        if (all) memcpy(points, all, (total < capacity ? total : capacity) * sizeof *all);
        free(all);
    }
    float_mode_leave(mode);
    return total;
}
