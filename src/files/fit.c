#include "files/fit.h"

#include "formats/geo/ground.h"
#include "text/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool has_default_size(const rw_recipe *recipe, const Target *target) {
    char size[32], line[64];
    rw_recipe_get(recipe, "size", size, sizeof size);
    (void)snprintf(line, sizeof line, "\nsize = %s\n", size);
    return strstr(target->recipe, line);
}

rw_status fit_input_to_target(rw_recipe *recipe, const Target *target,
                              const Georeference *georeference, rw_error *error) {
    if (!target || !target->side_step || !rw_recipe_uses(recipe, "input") ||
        !has_default_size(recipe, target) || !recipe_says(recipe, "extent", "auto") ||
        !recipe_says(recipe, "frame", "auto") || !recipe_says(recipe, "seamless", "false"))
        return RW_OK;
    double frame[RW_MAX_COMPONENTS];
    rw_recipe_numbers(recipe, "frame", frame);
    if (georeference && georeference->placed && !ground_size(georeference, frame + 2)) return RW_OK;

    double side = rw_recipe_region(recipe).width, step = target->side_step, size[2];
    double spacing = fmax(frame[2], frame[3]) / side;
    if (round(fmin(frame[2], frame[3]) / spacing) == side) return RW_OK;
    for (int axis = 0; axis < 2; axis++) {
        double spare = side - fmax(round(frame[2 + axis] / spacing), 2);
        size[axis] = side - step * floor(spare / step);
    }
    rw_status status = rw_recipe_set_numbers(recipe, "frame", frame, 4, error);
    if (!status) status = rw_recipe_set_numbers(recipe, "size", size, 2, error);
    return status ? status : rw_recipe_set_numbers(recipe, "spacing", &spacing, 1, error);
}
