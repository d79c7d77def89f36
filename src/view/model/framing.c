#include "view/model/framing.h"

#include <math.h>

GroundRectangle image_ground(const rw_recipe *recipe) {
    double origin[RW_MAX_COMPONENTS];
    rw_recipe_numbers(recipe, "origin", origin);
    rw_region region = rw_recipe_region(recipe);
    double width = recipe_number(recipe, "extent");
    return (GroundRectangle){origin[0], origin[1], width, width * region.height / region.width};
}

/* Sets a key to the numbers in effect, so that it no longer follows other keys. */
static void pin(rw_recipe *recipe, const char *key) {
    double numbers[RW_MAX_COMPONENTS];
    size_t count = rw_recipe_numbers(recipe, key, numbers);
    if (rw_recipe_uses(recipe, key)) (void)rw_recipe_set_numbers(recipe, key, numbers, count, NULL);
}

rw_status move_image(rw_recipe *recipe, GroundRectangle ground, double precision, rw_error *error) {
    bool zooms = ground.width != image_ground(recipe).width;
    pin(recipe, "frame");
    double origin[] = {round_to_step(ground.x, precision), round_to_step(ground.y, precision)};
    rw_status status = rw_recipe_set_numbers(recipe, "origin", origin, 2, error);
    if (status == RW_OK && zooms) {
        if (rw_recipe_uses(recipe, "input")) pin(recipe, "size");
        double extent = round_to_step(ground.width, precision);
        status = rw_recipe_set_numbers(recipe, "extent", &extent, 1, error);
    }
    return status == RW_OK ? rw_recipe_check(recipe, error) : status;
}

/* The period is the image, so the image keeps its ground and the region leaves it. */
static void place_among_periods(Sampling *sampling, GroundRectangle image) {
    GroundRectangle asked = sampling->ground;
    double spacing = recipe_number(sampling->recipe, "spacing");
    rw_region *region = &sampling->region;
    region->x = (int32_t)clamp(floor((asked.x - image.x) / spacing + 0.75), INT32_MIN, INT32_MAX);
    region->y = (int32_t)clamp(floor((asked.y - image.y) / spacing + 0.75), INT32_MIN, INT32_MAX);
    sampling->ground = (GroundRectangle){image.x + (region->x - 0.5) * spacing,
                                         image.y + (region->y - 0.5) * spacing,
                                         region->width * spacing, region->height * spacing};
}

/* The view reaches past the image, whose own origin may be at the limit. */
static double origin_near(double first, double spacing, int32_t *skipped) {
    double limit = rw_parameter_find("origin")->components[0].maximum;
    double samples = copysign(ceil(fmax(fabs(first) - limit, 0) / spacing), first);
    *skipped = (int32_t)clamp(samples, INT32_MIN, INT32_MAX);
    return clamp(first - samples * spacing, -limit, limit);
}

rw_status sample_ground(const rw_recipe *recipe, GroundRectangle ground, uint32_t columns,
                        double finest, Sampling *sampling, rw_error *error) {
    rw_detail detail = rw_recipe_detail(recipe, 0);
    double spacing = detail.spacing = ground.width / columns;
    detail.finest = fmax(detail.finest, finest);
    double rows = fmax(ceil(ground.height / spacing - 1e-6), 1);
    ground.height = rows * spacing;
    *sampling = (Sampling){NULL, {0, 0, columns, (uint32_t)rows}, ground};
    bool seamless = recipe_number(recipe, "seamless") != 0;
    if (!seamless)
        detail.origin =
            (rw_point){origin_near(ground.x + spacing / 2, spacing, &sampling->region.x),
                       origin_near(ground.y + spacing / 2, spacing, &sampling->region.y)};
    rw_status status = rw_recipe_at_detail(recipe, detail, &sampling->recipe, error);
    if (status == RW_OK && seamless) place_among_periods(sampling, image_ground(recipe));
    return status;
}

double erosion_levels(const rw_recipe *recipe) {
    bool erodes =
        rw_recipe_uses(recipe, "erosion-levels") &&
        recipe_number(recipe, "erosion-finest") <= 2 * recipe_number(recipe, "erosion-scale");
    return erodes ? recipe_number(recipe, "erosion-levels") : -1;
}
