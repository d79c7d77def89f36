#include "view/work/props.h"

#include <math.h>
#include <stdlib.h>

/* A tree of size 1 is this many times as tall as its step's distance, up to so many meters. */
#define TREE_DISTANCES 1.9
#define TALLEST_TREE 20.0

/* A step is shown on the tiles that have at most this many of its places, were it endless. */
#define MOST_TILE_PLACES 2048.0
#define AREA_PER_PLACE 2.2 /* in squares of the step's distance */

typedef struct Planter {
    TileProps *props;
    uint32_t count;
    GroundRectangle tile;
    Prop pattern; /* with the height at size 1 */
} Planter;

static uint16_t share_of(double offset, double whole) {
    return (uint16_t)clamp(offset / whole * 65536, 0, 65535);
}

static bool plant_some(const rw_instance *instances, size_t count, void *user) {
    Planter *planter = user;
    for (size_t index = 0; index < count && planter->count < MAX_TILE_PROPS; index++) {
        const rw_instance *instance = &instances[index];
        Prop prop = planter->pattern;
        prop.place[0] = share_of(instance->x - planter->tile.x, planter->tile.width);
        prop.place[1] = share_of(instance->y - planter->tile.y, planter->tile.height);
        prop.flags |= (uint8_t)((unsigned)(instance->yaw / 360 * 64) << PROP_YAW_SHIFT);
        prop.height *= instance->size;
        planter->props->list[planter->count++] = prop;
    }
    return true;
}

/* A recipe does not say what stands on its points, so green ones are taken for trees. False means
   that the tile does not show the step. */
static bool choose_pattern(const rw_recipe *recipe, const char *step, double spacing,
                           Prop *pattern) {
    double color[RW_MAX_COMPONENTS], sizes[RW_MAX_COMPONENTS];
    rw_recipe_numbers(recipe, phrase("%s.color", step).text, color);
    rw_recipe_numbers(recipe, phrase("%s.size", step).text, sizes);
    double distance = recipe_number(recipe, phrase("%s.distance", step).text);
    bool tree = color[1] > color[0] && color[1] > color[2];
    double height = tree ? fmin(TREE_DISTANCES * distance, TALLEST_TREE) : 1;
    double coarsest =
        fmin(height * sizes[1], distance * sqrt(MOST_TILE_PLACES * AREA_PER_PLACE) / TILE_CELLS);
    *pattern = (Prop){
        .color = {(uint8_t)color[0], (uint8_t)color[1], (uint8_t)color[2]},
        .flags = (uint8_t)((tree ? PROP_IS_TREE : 0) | (2 * spacing > coarsest ? PROP_IS_NEW : 0)),
        .height = (float)height};
    return spacing <= coarsest;
}

static int quarter_of(const Prop *prop) {
    return (prop->place[0] >> 15) + 2 * (prop->place[1] >> 15);
}

static int compare_quarters(const void *first, const void *second) {
    return quarter_of(first) - quarter_of(second);
}

rw_status find_props(rw_context *context, const rw_recipe *recipe, rw_region region,
                     TileProps *props, rw_error *error) {
    double origin[RW_MAX_COMPONENTS], spacing = recipe_number(recipe, "spacing");
    rw_recipe_numbers(recipe, "origin", origin);
    Planter planter = {.props = props,
                       .tile = {origin[0] + region.x * spacing, origin[1] + region.y * spacing,
                                region.width * spacing, region.height * spacing}};
    rw_status status = RW_OK;
    for (size_t step = 0; status == RW_OK && step < rw_recipe_step_count(recipe); step++) {
        const char *name = rw_recipe_step_at(recipe, step).name;
        if (rw_scatter_places(recipe, name, region) > 0 &&
            choose_pattern(recipe, name, spacing, &planter.pattern))
            status = rw_scatter(context, recipe, name, region, plant_some, &planter, error);
    }
    qsort(props->list, planter.count, sizeof(Prop), compare_quarters);
    for (uint32_t quarter = 0, end = 0; quarter < 4; quarter++) {
        while (end < planter.count && quarter_of(&props->list[end]) == (int)quarter) end++;
        props->ends[quarter] = end;
    }
    return status;
}
