/* The finished ground: the lands, erosion, `fit`, what is built on it, and the beds of water. */
#include "ref/erosion/erosion.h"
#include "ref/steps/steps.h"
#include "ref/steps/terms.h"
#include "ref/water/water.h"

enum { POINTS_A_WATCH = 64 };

static RefDual fitted(RefDual value, float gain, float offset) {
    const RefDual none = {0, 0, 0};
    return ref_term(TERM_ADD, ref_term(TERM_MULTIPLY, value, (RefDual){gain, 0, 0}, none),
                    (RefDual){offset, 0, 0}, none);
}

static void finish(const Settings *settings, rw_point point, RefGround *ground) {
    const Fit *fit = &settings->fit;
    if (fit->surveyed) {
        ground->height = fitted(ground->height, fit->gain, fit->offset);
        ground->wear = fitted((RefDual){ground->wear, 0, 0}, fit->gain, 0).value;
        ground->deposit = fitted((RefDual){ground->deposit, 0, 0}, fit->gain, 0).value;
    }
    if (settings->step_count == 0) return;
    RefSweep site;
    ground->unbuilt = ground->height.value;
    ref_uneroded(settings, point, &site);
    ref_build(&site, ground->height, ground->valley);
    ground->height = site.ground;
}

bool ref_ground(const Settings *settings, const rw_point *points, size_t count, RefGround *ground,
                RefWatch watch) {
    for (size_t i = 0; i < count; i++) {
        if ((i + 1) % POINTS_A_WATCH == 0 && !watch.go_on(watch.user)) return false;
        RefSweep site;
        ref_uneroded(settings, points[i], &site);
        ground[i] = (RefGround){.height = site.ground};
    }
    if (is_eroded(settings) && !ref_erode(settings, points, count, ground, watch)) return false;
    if (is_drained(settings) && !ref_find_valleys(settings, points, count, ground, watch))
        return false;
    for (size_t i = 0; i < count; i++) {
        if ((i + 1) % POINTS_A_WATCH == 0 && !watch.go_on(watch.user)) return false;
        finish(settings, points[i], &ground[i]);
    }
    return !is_drained(settings) || ref_carve(settings, points, count, ground, watch);
}
