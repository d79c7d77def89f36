/* Heights and gradients at arbitrary points, in batches of neighbors. */
#ifndef API_BATCHES_H
#define API_BATCHES_H

#include "api/reference.h"

/* It checks nothing. There is at least one point. */
rw_status query_points(rw_context *context, const Settings *settings, const rw_point *points,
                       size_t count, rw_sample *samples, rw_error *error);

/* The same, with the depth of water in place of the first derivative. */
rw_status query_depths(rw_context *context, const Settings *settings, const rw_point *points,
                       size_t count, rw_sample *samples, rw_error *error);

/* The level of the water over such a sample, or of the `sea` where it is dry. */
static inline float water_level(float sea, float height, float depth) {
    return depth > 0 && depth > sea - height ? height + depth : sea;
}

/* As query_points, for the darts of a scatter step. */
rw_status query_footings(rw_context *context, const Settings *settings, size_t step,
                         const rw_point *points, size_t count, Footing *footings, rw_error *error);

#endif
