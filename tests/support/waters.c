#include "support/waters.h"

const char *const terrains[] = {
    WORLD WIDE,
    WORLD WIDE "origin=1e9,-1e9 base=300",
    WORLD "drainage=frame seamless=true size=128x96 extent=12000 origin=-700,300",
    "preset=island drainage=frame erosion-levels=1 size=96 rivers=0.8 river-width=3",
    WORLD "drainage=frame size=96 extent=12288 fit=-50,400 sea-share=0.2",
    WORLD "size=128 extent=16384 base=450 sea-rise=60",
    DELTAS,
};

rw_waters *waters_of(rw_context *context, const rw_recipe *recipe) {
    rw_waters *waters;
    rw_error error;
    assert_ok(rw_waters_create(context, recipe, rw_recipe_region(recipe), &waters, &error), &error);
    return waters;
}

rw_water_sample *water_at(rw_context *context, const rw_recipe *recipe, const rw_point *points,
                          size_t count) {
    rw_water_sample *samples = allocate(count, sizeof *samples);
    rw_error error;
    assert_ok(rw_query_water(context, recipe, points, count, samples, &error), &error);
    return samples;
}

const rw_river_point *mouth_of(const rw_river *river) {
    return &river->points[river->point_count - 1];
}

bool lies_in(const rw_lake *lake, double x, double y) {
    bool inside = false;
    for (size_t i = 0, j = lake->point_count - 1; i < lake->point_count; j = i++) {
        rw_point a = lake->shore[i], b = lake->shore[j];
        if ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}
