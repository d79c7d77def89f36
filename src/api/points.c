/* The calls that evaluate arbitrary points. */
#include "api/batches.h"
#include "api/survey.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "model/look/light.h"
#include "recipe/limits.h"

#include <stdlib.h>

/* As settings_for_region. */
static rw_status settings_for_points(rw_context *context, const rw_recipe *recipe,
                                     const rw_point *points, size_t count, Settings *settings,
                                     rw_error *error) {
    rw_status status = surveyed_settings(context, recipe, settings, error);
    if (status != RW_OK) return status;
    double reach = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(points[i].x) || !isfinite(points[i].y)) {
            return fail(error, RW_INVALID, "a point's position is not a finite number");
        }
        reach = fmax(reach, fmax(fabs(points[i].x), fabs(points[i].y)));
    }
    return check_reach(settings, reach, error);
}

rw_status rw_query(rw_context *context, const rw_recipe *recipe, const rw_point *points,
                   size_t count, rw_sample *samples, rw_error *error) {
    FloatMode mode = float_mode_enter();
    Settings settings;
    rw_status status = settings_for_points(context, recipe, points, count, &settings, error);
    if (status == RW_OK && count > 0) {
        status = query_points(context, &settings, points, count, samples, error);
    }
    float_mode_leave(mode);
    return status;
}

static rw_status find_water(rw_context *context, const Settings *settings, const rw_point *points,
                            size_t count, rw_water_sample *waters, rw_error *error) {
    rw_sample *samples = calloc(count, sizeof *samples);
    if (!samples) return fail_no_memory(error);
    rw_status status = query_depths(context, settings, points, count, samples, error);
    float sea = look_threshold(settings->world.sea_level);
    for (size_t i = 0; status == RW_OK && i < count; i++) {
        float height = samples[i].height, depth = samples[i].gradient[0];
        waters[i] = (rw_water_sample){water_level(sea, height, depth), depth};
    }
    free(samples);
    return status;
}

rw_status rw_query_water(rw_context *context, const rw_recipe *recipe, const rw_point *points,
                         size_t count, rw_water_sample *samples, rw_error *error) {
    FloatMode mode = float_mode_enter();
    Settings settings;
    rw_status status = settings_for_points(context, recipe, points, count, &settings, error);
    if (status == RW_OK && count > 0)
        status = find_water(context, &settings, points, count, samples, error);
    float_mode_leave(mode);
    return status;
}
